//! How the server answers each message.

use super::authority::Server;
use super::connection::{Connection, Stage};
use super::output::{ConnectionId, Output, ServerEvent};
use super::spectators::Spectator;
use crate::net::{
    ClientMessage, Dismissal, MAX_CLIENT_MESSAGE, PROTOCOL_VERSION, PlayerId, Role, ServerMessage, Welcome,
};
use crate::rollback::Game;
use crate::{Digest, SIMULATION_VERSION};
use core::time::Duration;

impl<G: Game> Server<G> {
    /// Takes in a message from a client. Anything that an honest client would not send gets it dropped.
    pub fn receive(&mut self, id: ConnectionId, message: &[u8]) {
        if let Err(reason) = self.handle_message(id, message) {
            self.dismiss(id, reason);
        }
    }

    fn handle_message(&mut self, id: ConnectionId, message: &[u8]) -> Result<(), Dismissal> {
        let (now, window, is_over) = (self.play.tick(), self.config.window_at(self.tick_rate()), self.is_over());
        let Some(Connection { player, role, stage, rollback_depth, .. }) = self.connections.get_mut(&id) else {
            return Ok(());
        };
        let (player, role) = (*player, *role);
        if message.len() > MAX_CLIENT_MESSAGE {
            return Err(Dismissal::Oversized);
        }
        let mut message = ClientMessage::decode(message).map_err(|_| Dismissal::Malformed)?;
        if let (&ClientMessage::NextInput(delta), Stage::Playing { feed, .. }) = (&message, &mut *stage) {
            let (tick, input) = feed.decode_next_input(delta)?;
            message = ClientMessage::Input(tick, input);
        }
        match (message, &mut *stage) {
            (ClientMessage::Hello { .. }, Stage::Greeting | Stage::Returning) if is_over => *stage = Stage::Idle,
            (
                ClientMessage::Hello { protocol, simulation, game, level, tuning },
                Stage::Greeting | Stage::Returning,
            ) => {
                check_versions(protocol, simulation)?;
                let has_verified_rules = !game.is_empty();
                if has_verified_rules {
                    check_rules(self.play.game(), game, tuning)?;
                }
                let seat = if role == Role::Player { Some(self.take_seat(id, player)?) } else { None };
                self.set_stage(id, Stage::Loading { seat, has_verified_rules });
                self.send_welcome(id, seat, window, level);
            }
            (_, Stage::Returning | Stage::Finishing(_) | Stage::Idle) => {}
            (ClientMessage::Ready, &mut Stage::Loading { seat, has_verified_rules: true }) => {
                self.finish_loading(id, player, seat);
            }
            (ClientMessage::Rules { game, tuning }, &mut Stage::Loading { seat, has_verified_rules: false }) => {
                check_rules(self.play.game(), game, tuning)?;
                self.finish_loading(id, player, seat);
            }
            (ClientMessage::Input(tick, input), Stage::Playing { feed, .. }) => {
                let report = feed.accept(tick, input, now, window)?;
                self.late_input_count += u64::from(tick < now);
                report.into_iter().for_each(|report| self.send(id, &report));
            }
            (
                ClientMessage::Resync(tick),
                Stage::Playing { wants_state: needs_state @ false, .. }
                | Stage::Watching(Spectator { needs_state: needs_state @ false, .. }),
            ) => {
                *needs_state = true;
                self.outputs.push_back(Output::Event(ServerEvent::Desynced(player, tick)));
            }
            (ClientMessage::RollbackDepth(depth), Stage::Playing { .. }) => {
                *rollback_depth = Some(depth.min(window as u16));
            }
            _ => return Err(Dismissal::OutOfTurn),
        }
        Ok(())
    }

    fn set_stage(&mut self, id: ConnectionId, stage: Stage<G>) {
        if let Some(connection) = self.connections.get_mut(&id) {
            (connection.stage, connection.overdue) = (stage, Duration::ZERO);
        }
    }

    fn take_seat(&mut self, id: ConnectionId, player: PlayerId) -> Result<usize, Dismissal> {
        if let Some(old) = self.seats.connection_of(player) {
            self.dismiss(old, Dismissal::Replaced);
        }
        self.seats.take(player, id).ok_or(Dismissal::Full)
    }

    fn send_welcome(&mut self, id: ConnectionId, seat: Option<usize>, window: u32, client_level: Option<Digest>) {
        let (level, mode) = (self.play.simulation().level().fingerprint(), self.config.mode);
        let welcome = seat.map(|seat| Welcome { level, seat: seat as u16, mode, window });
        self.send(id, &welcome.map_or(ServerMessage::Spectate(level), ServerMessage::Welcome));
        if client_level != Some(level) {
            self.outputs.push_back(Output::Send(id, self.level_message.to_bytes()));
        }
    }

    fn finish_loading(&mut self, id: ConnectionId, player: PlayerId, seat: Option<usize>) {
        let Some(seat) = seat else { return self.set_stage(id, Stage::Watching(Spectator::JOINING)) };
        self.set_stage(id, Stage::Ready { seat });
        self.outputs.push_back(Output::Event(ServerEvent::Joined(player, seat)));
        self.seat_ready_players();
    }
}

fn check_versions(protocol: u32, simulation: u32) -> Result<(), Dismissal> {
    if protocol != PROTOCOL_VERSION {
        Err(Dismissal::Protocol { client: protocol, server: PROTOCOL_VERSION })
    } else if simulation != SIMULATION_VERSION {
        Err(Dismissal::Simulation { client: simulation, server: SIMULATION_VERSION })
    } else {
        Ok(())
    }
}

fn check_rules(game: &impl Game, name: &str, tuning: Option<Digest>) -> Result<(), Dismissal> {
    if name != game.name() {
        Err(Dismissal::OtherGame)
    } else if tuning != game.tuning_fingerprint() {
        Err(Dismissal::OtherTuning)
    } else {
        Ok(())
    }
}

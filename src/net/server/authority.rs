//! The match loop of the server: its clock, its ticks and its outputs.

use super::config::{ConfigError, ServerConfig};
use super::connection::{Connection, Stage};
use super::feed::Feed;
use super::output::{ConnectionId, Output, ServerEvent};
use super::seats::Seats;
use super::spectators::{DelayedMessage, SpectatorFeed};
use crate::codec;
use crate::net::compression::{LevelMessage, compress_snapshot};
use crate::net::protocol::{Dismissal, LAST_TICK, Mode, ServerMessage};
use crate::net::tick_inputs::TickEncoder;
use crate::net::{PlayerId, Role};
use crate::rollback::{Frame, Game, Match, limit_input};
use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec;
use alloc::vec::Vec;
use bytes::Bytes;
use core::mem;
use core::time::Duration;

/// After a stall the server makes up at most this much. The rest is lost, and the clients' clocks follow.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);
/// Long enough to fetch the largest level.
const LOADING_TIME: Duration = Duration::from_secs(600);
/// A snapshot costs far more to send than to ask for.
const RESYNC_INTERVAL: Duration = Duration::from_secs(1);
/// Time is banked multiplied by the tick rate, so that a tick is exactly this long.
const TICK: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Gathering,
    Running,
    Over,
}

/// Runs a match for its clients, and has the last word on every tick.
///
/// Tell it of connections and messages, call [`update`](Self::update), take [`next_tick`](Self::next_tick) until there
/// is none, and then do each [`next_output`](Self::next_output). No bytes from a client can make it fail: the client is
/// dropped, and the match goes on.
pub struct Server<G: Game> {
    pub(super) play: Match<G>,
    /// The last tick.
    frame: Frame<G>,
    encoder: TickEncoder,
    pub(super) config: ServerConfig,
    pub(super) phase: Phase,
    last_tick: u32,
    pub(super) connections: BTreeMap<ConnectionId, Connection<G>>,
    pub(super) seats: Seats,
    spectator_feed: SpectatorFeed,
    pub(super) level_message: LevelMessage,
    /// Whether it took over players from an earlier match, and so starts as soon as those are ready.
    pub(super) has_adopted_players: bool,
    pub(super) late_input_count: u64,
    pub(super) now: Duration,
    banked: Duration,
    pub(super) outputs: VecDeque<Output>,
}

impl<G: Game> Server<G> {
    /// A server that waits for its players. It compresses the level now, so that no tick waits for that.
    ///
    /// # Errors
    ///
    /// If the configuration is out of range.
    pub fn new(mut play: Match<G>, config: ServerConfig) -> Result<Self, ConfigError> {
        config.validate()?;
        Ok(Self {
            frame: Frame { players: vec![None; config.seats], ..play.blank_frame() },
            last_tick: play.tick().saturating_add(config.ticks.unwrap_or(u32::MAX)).min(LAST_TICK),
            encoder: TickEncoder::default(),
            level_message: LevelMessage::new(play.simulation().level()),
            play,
            config,
            phase: Phase::Gathering,
            connections: BTreeMap::new(),
            seats: Seats::new(config.seats, config.hold_seat),
            spectator_feed: SpectatorFeed::new(config.spectator_delay),
            has_adopted_players: false,
            late_input_count: 0,
            now: Duration::ZERO,
            banked: Duration::ZERO,
            outputs: VecDeque::new(),
        })
    }

    /// The match, as of the last tick.
    pub fn present(&self) -> &Match<G> {
        &self.play
    }

    /// Whether the match has ended. Outputs may still be waiting.
    pub fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    /// Whether enough players have joined, and the match has not ended.
    pub fn is_running(&self) -> bool {
        self.phase == Phase::Running
    }

    /// How it runs its match.
    pub fn config(&self) -> &ServerConfig {
        &self.config
    }

    /// How long after the last [`update`](Self::update) the next tick is due, if the match is running.
    pub fn time_until_tick(&self) -> Option<Duration> {
        let rate = self.tick_rate();
        // Rounded up, so that the tick is due once this has elapsed.
        self.is_running().then(|| (TICK.saturating_sub(self.banked) + Duration::from_nanos((rate - 1).into())) / rate)
    }

    /// How many connections have `role`.
    pub fn count_connections(&self, role: Role) -> usize {
        self.connections.values().filter(|connection| connection.role == role).count()
    }

    /// How many inputs have arrived after their tick.
    pub fn late_input_count(&self) -> u64 {
        self.late_input_count
    }

    /// For each client that has reported since the last call, the most ticks that it re-simulated in one frame.
    pub fn take_rollback_depths(&mut self) -> Vec<u16> {
        self.connections.values_mut().filter_map(|connection| connection.rollback_depth.take()).collect()
    }

    /// Admits a new connection, on behalf of a player whom the transport has authenticated.
    pub fn connect(&mut self, id: ConnectionId, player: PlayerId) {
        self.insert_connection(id, Connection::new(player, Role::Player));
    }

    /// Admits a connection that takes no seat. It causes no `Joined` or `Left` event.
    pub fn connect_spectator(&mut self, id: ConnectionId, spectator: PlayerId) {
        self.insert_connection(id, Connection::new(spectator, Role::Spectator));
    }

    /// Notes that a player has quit on purpose. Their connection is forgotten and their seat is
    /// [released](crate::rollback::Tick::released_seats).
    pub fn quit(&mut self, id: ConnectionId) {
        let player = self.connections.get(&id).filter(|connection| connection.role == Role::Player);
        let player = player.map(|connection| connection.player);
        self.disconnect(id);
        player.into_iter().for_each(|player| self.seats.release_held(player));
    }

    /// Notes that a connection is lost. Its seat is held for the player to come back to.
    pub fn disconnect(&mut self, id: ConnectionId) {
        if let Some((player, Role::Player)) = self.forget(id) {
            self.outputs.push_back(Output::Event(ServerEvent::Left(player)));
        }
    }

    /// Drops a client, and tells it why.
    pub fn dismiss(&mut self, id: ConnectionId, reason: Dismissal) {
        if let Some((player, _)) = self.forget(id) {
            self.send(id, &ServerMessage::Dismissed(reason));
            self.outputs.extend([Output::Close(id), Output::Event(ServerEvent::Dismissed(player, reason))]);
        }
    }

    /// Lets time pass.
    pub fn update(&mut self, elapsed: Duration) {
        // The server's own stall is not held against its clients.
        let elapsed = elapsed.min(MAX_CATCH_UP);
        self.now += elapsed;
        if !self.is_over() {
            self.seats.release_expired(self.now);
        }
        if self.phase == Phase::Running {
            self.banked = (self.banked + elapsed * self.tick_rate()).min(TICK + MAX_CATCH_UP * self.tick_rate());
        }
        let (tick, now, ServerConfig { patience, silence_timeout, .. }) = (self.play.tick(), self.now, self.config);
        let (mut too_slow, mut to_resync) = (Vec::new(), Vec::new());
        for (&id, Connection { stage, overdue, .. }) in &mut self.connections {
            let (late, limit) = match stage {
                Stage::Greeting | Stage::Returning => (true, patience),
                Stage::Loading { .. } => (true, LOADING_TIME),
                Stage::Ready { .. } | Stage::Watching(_) | Stage::Finishing(_) | Stage::Idle => (false, Duration::MAX),
                Stage::Playing { feed, wants_state, next_state, .. } => {
                    if *wants_state && now >= *next_state {
                        (*wants_state, *next_state) = (false, now + RESYNC_INTERVAL);
                        to_resync.push(id);
                    }
                    feed.update_silence(tick, elapsed, silence_timeout);
                    (feed.lacks(tick), patience)
                }
            };
            *overdue = if late { *overdue + elapsed } else { overdue.saturating_sub(elapsed) };
            if *overdue > limit {
                too_slow.push(id);
            }
        }
        self.send_state(&to_resync);
        too_slow.into_iter().for_each(|id| self.dismiss(id, Dismissal::TooSlow));
        if self.phase == Phase::Gathering {
            self.seat_ready_players();
        }
        self.update_spectators();
    }

    /// Runs a tick, if one is due. Record the frames that this returns.
    pub fn next_tick(&mut self) -> Option<&Frame<G>> {
        let tick = self.play.tick();
        if self.phase == Phase::Running && tick >= self.last_tick {
            self.end();
        }
        if self.phase != Phase::Running || self.banked < TICK {
            return None;
        }
        let holds_up = |connection: &Connection<G>| matches!(&connection.stage, Stage::Playing { feed, .. } if feed.holds_up(tick));
        if self.config.mode == Mode::Lockstep && self.connections.values().any(holds_up) {
            self.banked = TICK;
            return None;
        }
        self.banked -= TICK;

        let mut players = vec![None; self.config.seats];
        for connection in self.connections.values_mut() {
            if let Stage::Playing { seat, feed, .. } = &mut connection.stage {
                players[*seat] = Some(feed.take(tick));
            }
        }
        self.frame.released_seats = self.seats.take_released();
        let changes = self.encoder.encode(&players, &self.frame.released_seats);
        self.frame.players = players;
        self.play.advance_into(&mut self.frame);
        self.broadcast(&ServerMessage::Tick { checksum: self.frame.checksums.combined(), changes: &changes });
        self.update_spectators();
        Some(&self.frame)
    }

    /// Ends the match now, and tells every client. Delayed spectators go on receiving it as time passes.
    pub fn end(&mut self) {
        if mem::replace(&mut self.phase, Phase::Over) == Phase::Over {
            return;
        }
        self.outputs.push_back(Output::Event(ServerEvent::Ended));
        if self.config.keep_connections {
            self.broadcast(&ServerMessage::KeepOpen);
        }
        self.broadcast(&ServerMessage::End(self.frame.checksums));
        self.seats.hold_all(self.now);
        for (id, mut connection) in mem::take(&mut self.connections) {
            let backlog = match &mut connection.stage {
                // A spectator who is still watching an earlier match, whose end announced another.
                Stage::Finishing(backlog) => {
                    if !self.config.keep_connections {
                        let dismissal = ServerMessage::<G::Input>::Dismissed(Dismissal::Over).encode();
                        backlog.push_back(DelayedMessage::new(self.now, dismissal.into()));
                    }
                    Some(mem::take(backlog))
                }
                Stage::Playing { .. } => Some(VecDeque::new()),
                Stage::Watching(spectator) => self.spectator_feed.copy_backlog(spectator),
                _ => None,
            };
            match backlog {
                Some(backlog) => connection.stage = Stage::Finishing(backlog),
                None if self.config.keep_connections => connection.suspend(),
                None => {
                    self.send(id, &ServerMessage::Dismissed(Dismissal::Over));
                    self.outputs.push_back(Output::Close(id));
                    continue;
                }
            }
            self.connections.insert(id, connection);
        }
        self.release_backlogs(self.now);
    }

    /// The next thing to do.
    pub fn next_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    pub(super) fn tick_rate(&self) -> u32 {
        self.play.simulation().state().tick_rate()
    }

    fn insert_connection(&mut self, id: ConnectionId, connection: Connection<G>) {
        self.disconnect(id);
        let role = connection.role;
        self.connections.insert(id, connection);
        if self.is_over() && !self.config.keep_connections {
            self.dismiss(id, Dismissal::Over);
        } else if role == Role::Spectator && self.count_connections(role) > self.config.max_spectators {
            self.dismiss(id, Dismissal::Full);
        }
    }

    fn forget(&mut self, id: ConnectionId) -> Option<(PlayerId, Role)> {
        let Connection { player, role, stage, .. } = self.connections.remove(&id)?;
        if let Some(seat) = stage.seat() {
            self.seats.leave(seat, self.is_running().then_some(self.now));
        }
        Some((player, role))
    }

    /// Puts the players who have the level into the match, once there are enough to start it.
    pub(super) fn seat_ready_players(&mut self) {
        let is_ready = |(_, connection): &(_, &Connection<G>)| matches!(connection.stage, Stage::Ready { .. });
        let ready: Vec<_> = self.connections.iter().filter(is_ready).map(|(&id, _)| id).collect();
        let is_starting = self.phase == Phase::Gathering;
        if is_starting {
            let are_all_ready = self.has_adopted_players && ready.len() >= self.count_connections(Role::Player).max(1);
            if ready.len() < self.config.players && !are_all_ready {
                return;
            }
            self.phase = Phase::Running;
            self.outputs.push_back(Output::Event(ServerEvent::Started));
        }
        let (tick, tick_rate) = (self.play.tick(), self.tick_rate());
        for Connection { stage, .. } in self.connections.values_mut() {
            if let Stage::Ready { seat } = *stage {
                let feed = Feed::new(tick, tick_rate, is_starting);
                *stage = Stage::Playing { seat, feed, wants_state: false, next_state: self.now };
                if is_starting {
                    // So that clients predict each other's presence from the first tick.
                    self.frame.players[seat] = Some(limit_input(&G::Input::default()));
                }
            }
        }
        if !ready.is_empty() {
            self.encoder.reset();
        }
        self.send_state(&ready);
        self.update_spectators();
    }

    /// Sends spectators the messages whose delay has passed.
    pub(super) fn update_spectators(&mut self) {
        if self.is_running() && self.config.max_spectators > 0 {
            let needs_state = |connection: &Connection<G>| matches!(&connection.stage, Stage::Watching(spectator) if spectator.needs_state);
            if self.spectator_feed.is_state_due(self.now, self.connections.values().any(needs_state)) {
                self.spectator_feed.push_state(self.now, self.encode_state());
                self.encoder.reset();
            }
        }
        while let Some(entry) = self.spectator_feed.pop_due(self.now) {
            for (&id, connection) in &mut self.connections {
                if let Stage::Watching(spectator) = &mut connection.stage
                    && spectator.accept(&entry)
                {
                    self.outputs.push_back(Output::Send(id, entry.message.clone()));
                }
            }
        }
        self.release_backlogs(self.now);
    }

    /// Sends what is left of an ended match and is due at `time`, and moves on the connections that have had all of it.
    pub(super) fn release_backlogs(&mut self, time: Duration) {
        let (is_over, outputs) = (self.is_over(), &mut self.outputs);
        self.connections.retain(|&id, connection| {
            if let Stage::Finishing(backlog) = &mut connection.stage {
                while let Some(entry) = backlog.pop_front_if(|entry| entry.due_at <= time) {
                    outputs.push_back(Output::Send(id, entry.message));
                }
                if !backlog.is_empty() {
                    return true;
                } else if is_over && !self.config.keep_connections {
                    outputs.push_back(Output::Close(id));
                    return false;
                }
                connection.stage = Stage::Idle;
            }
            if matches!(connection.stage, Stage::Idle) && !is_over {
                (connection.stage, connection.overdue) = (Stage::Returning, Duration::ZERO);
                outputs.push_back(Output::Send(id, ServerMessage::<G::Input>::NextMatch.encode().into()));
            }
            true
        });
    }

    pub(super) fn send(&mut self, id: ConnectionId, message: &ServerMessage<'_, G::Input>) {
        self.outputs.push_back(Output::Send(id, message.encode().into()));
    }

    fn broadcast(&mut self, message: &ServerMessage<'_, G::Input>) {
        let message = Bytes::from(message.encode());
        let playing =
            self.connections.iter().filter(|(_, connection)| matches!(connection.stage, Stage::Playing { .. }));
        self.outputs.extend(playing.map(|(&id, _)| Output::Send(id, message.clone())));
        self.spectator_feed.push_message(self.now, message);
    }

    fn send_state(&mut self, ids: &[ConnectionId]) {
        if ids.is_empty() {
            return;
        }
        let message = self.encode_state();
        self.outputs.extend(ids.iter().map(|&id| Output::Send(id, message.clone())));
    }

    fn encode_state(&self) -> Bytes {
        let snapshot = self.play.simulation().state().to_snapshot();
        let [movement, game] = &[snapshot, codec::encode(self.play.state())].map(|bytes| compress_snapshot(&bytes));
        ServerMessage::State { movement, game, players: self.frame.players.clone() }.encode().into()
    }
}

//! [`Client`]: the handshake, and the sequence of matches on one connection.

use super::event::{ClientError, ClientEvent};
use super::prediction::{Prediction, expect};
use super::rules::RulesSource;
use crate::math::Scalar;
use crate::net::compression::decompress;
use crate::net::{ClientMessage, MAX_WINDOW, PROTOCOL_VERSION, ServerMessage, Welcome};
use crate::rollback::{EventUpdate, Game, History, Match, Snapshot};
use crate::{Digest, Level, SIMULATION_VERSION, Simulation, State, StateError, codec};
use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::string::String;
use alloc::vec::Vec;
use core::time::Duration;

/// The server's answer to a hello.
#[derive(Clone, Copy)]
struct Admission {
    level: Digest,
    /// `None` for a spectator.
    seat_terms: Option<Welcome>,
}

/// What a client knows of its current match.
struct Progress<G: Game> {
    admission: Option<Admission>,
    /// The rules, from when the level is loaded until the match starts.
    game: Option<G>,
    prediction: Option<Prediction<G>>,
    keeps_connection: bool,
    has_ended: bool,
}

impl<G: Game> Progress<G> {
    const NONE: Self =
        Self { admission: None, game: None, prediction: None, keeps_connection: false, has_ended: false };
}

/// Plays one seat of a [`Server`](crate::net::Server)'s match, or watches it, and checks every tick against the server.
///
/// Give it each message, call [`update`](Self::update) once a frame, and send each
/// [`next_message`](Self::next_message).
pub struct Client<G: Game> {
    rules: RulesSource<G>,
    level: Option<Level>,
    progress: Progress<G>,
    outbox: VecDeque<Vec<u8>>,
}

impl<G: Game + Clone> Client<G> {
    /// A client that asks to join. If it has no level, or not the right one, the server sends it.
    pub fn new(game: G, level: Option<Level>) -> Self {
        Self::from_source(RulesSource::Constant(game), level)
    }

    /// As [`new`](Self::new), for rules that depend on the level. `build` is called once for each match, when the
    /// client has its level. The server checks the name and the tuning fingerprint of the result.
    pub fn with_rules_builder(
        level: Option<Level>,
        build: impl Fn(&Level) -> Result<G, String> + Send + Sync + 'static,
    ) -> Self {
        Self::from_source(RulesSource::FromLevel(Box::new(build)), level)
    }

    fn from_source(rules: RulesSource<G>, level: Option<Level>) -> Self {
        let mut client = Self { rules, level, progress: Progress::NONE, outbox: VecDeque::new() };
        client.restart();
        client
    }

    /// Forgets the match and asks to join again, for a new connection. The level is kept, so it is not sent again.
    pub fn restart(&mut self) {
        let (game, tuning) =
            self.get_announced_rules().map_or(("", None), |game| (game.name(), game.tuning_fingerprint()));
        let (protocol, simulation) = (PROTOCOL_VERSION, SIMULATION_VERSION);
        let level = self.level.as_ref().map(Level::fingerprint);
        let hello: ClientMessage<'_, G::Input> = ClientMessage::Hello { protocol, simulation, game, level, tuning };
        self.outbox = [hello.encode()].into();
        self.progress = Progress::NONE;
    }

    /// Its seat, once it has one.
    pub fn seat(&self) -> Option<usize> {
        Some(self.progress.admission?.seat_terms?.seat.into())
    }

    /// Whether the server has admitted it as a spectator, which has no seat and is never asked for an input.
    pub fn is_spectator(&self) -> bool {
        self.progress.admission.is_some_and(|admission| admission.seat_terms.is_none())
    }

    /// Whether the match has ended and the server keeps the connection open. Go on giving the client its messages: it
    /// is [synchronised](ClientEvent::Synchronised) with the next match, or dismissed with
    /// [`Dismissal::Over`](crate::net::Dismissal::Over) if there is none.
    pub fn expects_next_match(&self) -> bool {
        self.progress.has_ended && self.progress.keeps_connection
    }

    /// The level, if it has one.
    pub fn level(&self) -> Option<&Level> {
        self.level.as_ref()
    }

    /// The match, once it has started. Draw [`History::present`].
    pub fn history(&self) -> Option<&History<G>> {
        self.progress.prediction.as_ref().map(|prediction| &prediction.history)
    }

    /// How much of the next tick has passed, from 0 to 1: the fraction to blend the last two states by.
    pub fn fraction(&self) -> Scalar {
        self.progress.prediction.as_ref().map_or(Scalar::ZERO, |prediction| prediction.clock.fraction())
    }

    /// The next message to deliver to the server, whole and in order.
    pub fn next_message(&mut self) -> Option<Vec<u8>> {
        self.outbox.pop_front()
    }

    /// Lets time pass, asks `input` for the player's input in each tick that is due, and brings the prediction up to
    /// date. Returns the news of events.
    pub fn update(&mut self, elapsed: Duration, input: impl FnMut(u32) -> G::Input) -> &[EventUpdate<G::Event>] {
        self.progress.prediction.as_mut().map_or(&[], |prediction| prediction.update(elapsed, input, &mut self.outbox))
    }

    /// Takes in a message from the server.
    ///
    /// # Errors
    ///
    /// If the server has sent the client away, or has sent what no server should. Close the connection.
    pub fn receive(&mut self, message: &[u8]) -> Result<Option<ClientEvent<'_, G>>, ClientError> {
        match (ServerMessage::decode(message)?, self.progress.admission) {
            (ServerMessage::Dismissed(reason), _) => return Err(ClientError::Dismissed(reason)),
            (ServerMessage::NextMatch, _) => self.restart(),
            _ if self.progress.has_ended => return Err(ClientError::Unexpected),
            (ServerMessage::Welcome(welcome), None) => {
                expect((1..=MAX_WINDOW).contains(&welcome.window))?;
                self.accept_admission(Admission { level: welcome.level, seat_terms: Some(welcome) })?;
            }
            (ServerMessage::Spectate(level), None) => self.accept_admission(Admission { level, seat_terms: None })?,
            (ServerMessage::Level(bytes), Some(admission)) if self.level.is_none() => {
                let level = Level::from_bytes(&decompress(bytes)?)?;
                expect(level.fingerprint() == admission.level)?;
                self.finish_loading(level)?;
            }
            (ServerMessage::State { movement, game, players }, Some(admission)) => {
                return self.synchronise(admission, movement, game, players).map(Some);
            }
            (ServerMessage::Tick { checksum, changes }, _) => {
                let prediction = self.progress.prediction.as_mut().ok_or(ClientError::Unexpected)?;
                return prediction.confirm(checksum, changes, &mut self.outbox);
            }
            (ServerMessage::Slack { since, ticks }, _) => {
                self.progress.prediction.as_mut().ok_or(ClientError::Unexpected)?.clock.report(since, ticks);
            }
            (ServerMessage::KeepOpen, Some(_)) => self.progress.keeps_connection = true,
            (ServerMessage::End(checksums), _) => {
                let Prediction { history, seat_terms, .. } =
                    self.progress.prediction.as_mut().ok_or(ClientError::Unexpected)?;
                (self.progress.has_ended, *seat_terms) = (true, None);
                let in_sync = history.checksums_at(history.confirmed_tick()) == Some(checksums);
                history.forget_predictions();
                return Ok(Some(ClientEvent::Ended { in_sync }));
            }
            _ => return Err(ClientError::Unexpected),
        }
        Ok(None)
    }

    /// Changes the confirmed state behind the server's back, to rehearse what the game does about a desync.
    ///
    /// # Errors
    ///
    /// If the changed state belongs to another level.
    ///
    /// # Panics
    ///
    /// If the change moves the state to another tick.
    pub fn corrupt(&mut self, change: impl FnOnce(&mut Snapshot<G::State>)) -> Result<(), StateError> {
        let Some(Prediction { history, .. }) = &mut self.progress.prediction else { return Ok(()) };
        let mut snapshot = history.confirmed().clone();
        change(&mut snapshot);
        assert_eq!(snapshot.movement.tick(), history.confirmed_tick(), "the state must stay at its tick");
        history.restore(&snapshot)
    }

    /// The rules that the hello names. If there are none, a `Rules` message names them later.
    fn get_announced_rules(&self) -> Option<&G> {
        match &self.rules {
            RulesSource::Constant(game) if !game.name().is_empty() => Some(game),
            _ => None,
        }
    }

    fn accept_admission(&mut self, admission: Admission) -> Result<(), ClientError> {
        self.progress.admission = Some(admission);
        let level = self.level.take().filter(|level| level.fingerprint() == admission.level);
        level.map_or(Ok(()), |level| self.finish_loading(level))
    }

    fn finish_loading(&mut self, level: Level) -> Result<(), ClientError> {
        let game = self.rules.build(self.level.insert(level))?;
        let message = match self.get_announced_rules() {
            Some(_) => ClientMessage::<G::Input>::Ready,
            None => ClientMessage::Rules { game: game.name(), tuning: game.tuning_fingerprint() },
        };
        self.outbox.push_back(message.encode());
        self.progress.game = Some(game);
        Ok(())
    }

    fn synchronise(
        &mut self,
        admission: Admission,
        movement: &[u8],
        game: &[u8],
        players: Vec<Option<G::Input>>,
    ) -> Result<ClientEvent<'_, G>, ClientError> {
        let level = self.level.as_ref().ok_or(ClientError::Unexpected)?;
        let movement = State::from_snapshot(&decompress(movement)?, level)?;
        let snapshot = Snapshot { movement, game: codec::decode(&decompress(game)?)? };
        let prediction = match &mut self.progress.prediction {
            // The state comes in order with the ticks, so the predicted inputs and the decoder are still valid.
            Some(prediction) => {
                expect(snapshot.movement.tick() == prediction.history.confirmed_tick())?;
                prediction.history.restore(&snapshot)?;
                prediction.is_in_sync = true;
                prediction
            }
            vacant => {
                let game = self.progress.game.take().ok_or(ClientError::Unexpected)?;
                let play = Match::new(game, snapshot.game, Simulation::from_state(level.clone(), &snapshot.movement)?);
                vacant.insert(Prediction::new(play, admission.seat_terms, players)?)
            }
        };
        Ok(ClientEvent::Synchronised(&prediction.history))
    }
}

//! A host's configuration, and what it reports.

use crate::net::{MatchId, Traffic};
use crate::rollback::{Game, Snapshot};
use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use core::time::Duration;
use std::io;

/// Rules that can move to a match's thread. Every [`Game`] whose types are [`Send`] has this trait.
pub trait HostedGame: Game<Input: Send, State: Send, Event: Send> + Send + 'static {}

impl<G: Game<Input: Send, State: Send, Event: Send> + Send + 'static> HostedGame for G {}

/// What an observer returns to end its match, such as a failure to write the replay.
pub type ObserverError = Box<dyn core::error::Error + Send + Sync>;

/// Called on the thread of the match that it names, so it must not block.
pub type MeasurementSink = Arc<dyn Fn(MatchId, Measurement) + Send + Sync>;

/// How a [`Host`](super::Host) runs its matches.
#[derive(Clone)]
pub struct HostConfig {
    /// A match fails if one iteration of its loop takes this long. Default: 5 s.
    pub stall_timeout: Duration,
    /// Receives the data for metrics. Default: it is discarded.
    pub measure: MeasurementSink,
}

impl Default for HostConfig {
    fn default() -> Self {
        Self { stall_timeout: Duration::from_secs(5), measure: Arc::new(|_, _| {}) }
    }
}

/// One sample for a metric.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measurement {
    /// One iteration of a match's loop that ran at least one tick.
    Tick {
        /// From when the tick was due until the iteration started.
        delay: Duration,
        /// The iteration's wall time: receiving, simulating, the observer and sending.
        duration: Duration,
    },
    /// One connection's last second.
    Traffic(Traffic),
    /// The most ticks that one client re-simulated in a frame of the last second, by its own report.
    RollbackDepth(u16),
    /// How many inputs arrived after their tick in the last second.
    LateInputs(u64),
}

/// A change in the life of a hosted match.
#[derive(Debug)]
#[non_exhaustive]
pub enum HostEvent<S> {
    /// The match has ended, with its final state or its failure, and its observer has been told. If it
    /// [keeps its connections](crate::net::ServerConfig::keep_connections) and has not failed, call
    /// [`start_next_match`](super::Host::start_next_match) or [`close_match`](super::Host::close_match).
    Ended(MatchId, Result<Box<Snapshot<S>>, MatchFailure>),
    /// The match's connections are closed, and its id is free.
    Closed(MatchId),
}

/// Why a match ended early. No other match is affected.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MatchFailure {
    /// The rules or the observer panicked with this message.
    #[error("the match panicked: {0}")]
    Panicked(String),
    /// The rules or the observer did not return within the stall timeout. The thread is abandoned, and uses a core for
    /// as long as it spins.
    #[error("the match stalled")]
    Stalled,
    /// The observer returned this error.
    #[error(transparent)]
    Observer(ObserverError),
}

/// Why a host refused a request.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum HostError {
    /// The host is draining.
    #[error("the host is draining, and starts no new match")]
    Draining,
    /// The id is in use.
    #[error("match {} already exists", .0.0)]
    DuplicateMatch(MatchId),
    /// No match has the id.
    #[error("match {} does not exist", .0.0)]
    NoSuchMatch(MatchId),
    /// The system refused a thread.
    #[error("cannot start a thread for the match: {0}")]
    Thread(#[source] io::Error),
}

/// How far a match has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum MatchPhase {
    /// Too few players have joined.
    #[default]
    Waiting,
    /// It is ticking.
    Running,
    /// It has ended, and its connections are closing or are kept for the next match.
    Ended,
}

/// A match as of its thread's last iteration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchStatus {
    /// How far it has come.
    pub phase: MatchPhase,
    /// The simulation's tick.
    pub tick: u32,
    /// The connected players.
    pub player_count: usize,
    /// The connected spectators.
    pub spectator_count: usize,
    /// Whether it has ended, and its connections are waiting for [`start_next_match`](super::Host::start_next_match).
    pub expects_next_match: bool,
}

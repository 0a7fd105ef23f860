//! How a match is run.

use crate::net::{MAX_SEATS, MAX_WINDOW, Mode};
use core::time::Duration;

/// How a [`Server`](super::Server) runs its match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ServerConfig {
    /// What happens about a late input. Default: rollback.
    pub mode: Mode,
    /// The match starts once this many have joined.
    pub players: usize,
    /// The most that can play at once, up to [`MAX_SEATS`]. Seats beyond `players` are for those who join late.
    pub seats: usize,
    /// The match ends after this many ticks. Default: when [`Server::end`](super::Server::end) is called.
    pub ticks: Option<u32>,
    /// How many ticks past its own the server takes inputs for, up to [`MAX_WINDOW`]. It must cover a client's round
    /// trip, and it bounds a client's rollback. Default: a second's worth, and at least 8.
    pub window: Option<u32>,
    /// A client is dropped once it has been late for this much longer than it has been on time. Default: 15 s.
    pub patience: Duration,
    /// How long a seat waits for its player to reconnect before it is released. Default: 60 s.
    pub hold_seat: Duration,
    /// How long a lockstep match waits for a silent player. It then predicts their inputs until one arrives on time.
    /// Default: 2 s.
    pub silence_timeout: Duration,
    /// The most spectators at once. Default: 64.
    pub max_spectators: usize,
    /// How far spectators are behind the match, so that they cannot tell a player what they see. Default: none.
    pub spectator_delay: Duration,
    /// Whether connections stay open when the match ends, until another server
    /// [adopts](super::Server::adopt_connections) them or this one [closes](super::Server::close_connections) them.
    /// Default: false.
    pub keep_connections: bool,
}

/// A [`ServerConfig`] that cannot be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{field}` is {value}, but must be from {min} to {max}")]
pub struct ConfigError {
    /// The field at fault.
    pub field: &'static str,
    /// What it was.
    pub value: usize,
    /// The least that it may be.
    pub min: usize,
    /// The most that it may be.
    pub max: usize,
}

impl ServerConfig {
    /// The defaults for a match of `players`, with no spare seats.
    pub const fn new(players: usize) -> Self {
        Self {
            mode: Mode::Rollback,
            players,
            seats: players,
            ticks: None,
            window: None,
            patience: Duration::from_secs(15),
            hold_seat: Duration::from_secs(60),
            silence_timeout: Duration::from_secs(2),
            max_spectators: 64,
            spectator_delay: Duration::ZERO,
            keep_connections: false,
        }
    }

    pub(super) fn window_at(&self, tick_rate: u32) -> u32 {
        self.window.unwrap_or(tick_rate.clamp(8, MAX_WINDOW))
    }

    pub(super) fn validate(&self) -> Result<(), ConfigError> {
        let check = |field, value, min, max| {
            if (min..=max).contains(&value) { Ok(()) } else { Err(ConfigError { field, value, min, max }) }
        };
        check("players", self.players, 1, MAX_SEATS)?;
        check("seats", self.seats, self.players, MAX_SEATS)?;
        self.window.map_or(Ok(()), |window| check("window", window as usize, 1, MAX_WINDOW as usize))
    }
}

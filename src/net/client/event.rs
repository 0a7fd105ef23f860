//! What a client tells its game.

use crate::net::Dismissal;
use crate::rollback::{Frame, Game, History};
use crate::{DecodeError, LevelError, StateError};
use alloc::string::String;

/// What a message from the server has brought about.
pub enum ClientEvent<'a, G: Game> {
    /// The client has the server's state, on joining or after a desync. A recording starts from
    /// [`History::confirmed`].
    Synchronised(&'a History<G>),
    /// A tick is final, and its checksum is the server's. Record it.
    Confirmed(&'a Frame<G>),
    /// The last confirmed tick's checksum is not the server's. Write a dump now. The client has asked for the server's
    /// state and plays on meanwhile, but reports no ticks as confirmed.
    Desynced(&'a History<G>),
    /// The match is over.
    Ended {
        /// Whether the client's last state is the server's.
        in_sync: bool,
    },
}

/// Why a client cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ClientError {
    /// The server sent it away.
    #[error("the server closed the connection: {0}")]
    Dismissed(Dismissal),
    /// A message cannot be read.
    #[error("cannot read a message from the server: {0}")]
    Malformed(#[from] DecodeError),
    /// A message makes no sense at this stage, or breaks the protocol's limits.
    #[error("the server broke the protocol")]
    Unexpected,
    /// The level cannot be read.
    #[error("cannot read the server's level: {0}")]
    Level(#[from] LevelError),
    /// The state cannot be restored.
    #[error("cannot use the server's state: {0}")]
    State(#[from] StateError),
    /// The builder given to [`Client::with_rules_builder`](super::Client::with_rules_builder) failed.
    #[error("cannot build the rules from the server's level: {0}")]
    Rules(String),
}

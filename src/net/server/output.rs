//! What a server asks of its transport, and tells its operator.

use crate::net::{Dismissal, PlayerId};
use bytes::Bytes;
use core::fmt;

/// Names one connection. The transport chooses it, and a player who reconnects has a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub u64);

/// Something for the owner of a [`Server`](super::Server) to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// Deliver this message, whole and in order.
    Send(ConnectionId, Bytes),
    /// Close this connection once its messages are delivered. The server has already forgotten it.
    Close(ConnectionId),
    /// Log this, or act on it.
    Event(ServerEvent),
}

/// Something that happened to a match's players. It prints as a line for a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ServerEvent {
    /// A player has the level, and is in this seat.
    Joined(PlayerId, usize),
    /// Enough players have joined.
    Started,
    /// The match is over. No more ticks will come, though the clients may not have been told yet.
    Ended,
    /// A player's checksum differed at this tick. They are being sent the state.
    Desynced(PlayerId, u32),
    /// A player quit, or their connection was lost.
    Left(PlayerId),
    /// A player was refused or dropped.
    Dismissed(PlayerId, Dismissal),
}

impl fmt::Display for ServerEvent {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Joined(PlayerId(player), seat) => write!(formatter, "player {player} joined in seat {seat}"),
            Self::Started => formatter.write_str("the match has started"),
            Self::Ended => formatter.write_str("the match has ended"),
            Self::Desynced(PlayerId(player), tick) => write!(formatter, "player {player} desynced at tick {tick}"),
            Self::Left(PlayerId(player)) => write!(formatter, "player {player} left"),
            Self::Dismissed(PlayerId(player), reason) => write!(formatter, "player {player} was dropped: {reason}"),
        }
    }
}

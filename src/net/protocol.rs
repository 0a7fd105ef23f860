//! The messages between a server and its clients. Each is one byte for its kind and then its fields, as
//! [`codec`] writes them.

use crate::rollback::{Checksums, decode_untrusted};
use crate::{DecodeError, Digest, codec};
use alloc::format;
use alloc::vec::Vec;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The version of these messages.
pub const PROTOCOL_VERSION: u32 = 2;
/// The most seats in a match.
pub const MAX_SEATS: usize = 1000;
/// The most ticks that a server may let its clients run ahead.
pub const MAX_WINDOW: u32 = 1024;
/// The longest message that a client may send, in bytes. It bounds the size of a game's input.
pub const MAX_CLIENT_MESSAGE: usize = 1024;

/// A match ends here at the latest, so that no tick in a window overflows.
pub(super) const LAST_TICK: u32 = u32::MAX - 2 * MAX_WINDOW;

/// What the server does about an input that has not arrived.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// It predicts the input, and its choice is final. Clients predict too, and roll back.
    #[default]
    Rollback,
    /// The tick waits. Clients show only confirmed ticks.
    Lockstep,
}

/// Why the server sent a client away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Dismissal {
    /// The client's [`PROTOCOL_VERSION`] is not the server's.
    #[error("the client speaks protocol version {client}, and the server {server}")]
    Protocol {
        /// The client's version.
        client: u32,
        /// The server's version.
        server: u32,
    },
    /// The client's [`SIMULATION_VERSION`](crate::SIMULATION_VERSION) is not the server's.
    #[error("the client runs simulation version {client}, and the server {server}")]
    Simulation {
        /// The client's version.
        client: u32,
        /// The server's version.
        server: u32,
    },
    /// The rules have different names.
    #[error("the client and the server play different games")]
    OtherGame,
    /// Every seat is taken, or held for a player who may return.
    #[error("the match is full")]
    Full,
    /// The same player has connected again.
    #[error("the player has connected again from elsewhere")]
    Replaced,
    /// The match ended before the client was in it.
    #[error("the match is over")]
    Over,
    /// A message or packet could not be read.
    #[error("the client sent malformed data")]
    Malformed,
    /// A message was longer than [`MAX_CLIENT_MESSAGE`].
    #[error("the client sent an oversized message")]
    Oversized,
    /// A message was repeated, or came at the wrong stage.
    #[error("the client sent a message out of turn")]
    OutOfTurn,
    /// An input was for a tick already given, or too far ahead.
    #[error("the client sent an input for tick {0}, outside its window")]
    OutsideWindow(u32),
    /// Packets came far faster than play needs.
    #[error("the client sent too many packets")]
    Flooding,
    /// It kept the server waiting, or did not take what it was sent.
    #[error("the client fell too far behind")]
    TooSlow,
    /// The rules have different [tuning fingerprints](crate::rollback::Game::tuning_fingerprint).
    #[error("the client's tuning fingerprint differs from the server's")]
    OtherTuning,
    /// The token names a match that the server does not have.
    #[error("the server has no such match")]
    NoSuchMatch,
    /// The match's rules panicked or stalled.
    #[error("the match failed on the server")]
    MatchFailed,
}

impl Dismissal {
    /// Whether the cause may be the network, so that the client may reconnect with the same token.
    pub fn allows_reconnect(self) -> bool {
        self == Self::TooSlow
    }
}

/// The terms on which a client plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Welcome {
    /// The level's fingerprint. The level follows, unless the client said that it has this one.
    pub level: Digest,
    /// The client's seat.
    pub seat: u16,
    /// What happens about late inputs.
    pub mode: Mode,
    /// How many ticks past the server's it may send inputs for.
    pub window: u32,
}

/// From a client. None names a seat or a character: a client can speak only for its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClientMessage<'a, I> {
    /// Asks for a seat. Every version has the same layout up to `level`.
    Hello {
        /// The client's [`PROTOCOL_VERSION`].
        protocol: u32,
        /// The client's [`SIMULATION_VERSION`](crate::SIMULATION_VERSION).
        simulation: u32,
        /// The name of its rules. If it is empty, `Rules` takes the place of `Ready`.
        game: &'a str,
        /// The fingerprint of the level that it has.
        level: Option<Digest>,
        /// The tuning fingerprint of its rules. It is encoded as a bare digest, or omitted.
        tuning: Option<Digest>,
    },
    /// It has the level.
    Ready,
    /// Its input for a tick. Ticks only go up.
    Input(u32, I),
    /// Its checksum differed after this many ticks, and it needs the server's state.
    Resync(u32),
    /// Its input for the tick after its last input's, as the next [delta](crate::delta) frame.
    NextInput(&'a [u8]),
    /// It has the level, and has built these rules from it.
    Rules {
        /// The name of its rules.
        game: &'a str,
        /// The tuning fingerprint of its rules.
        tuning: Option<Digest>,
    },
    /// The most ticks that it re-simulated in one frame of the last second. Only metrics use it.
    RollbackDepth(u16),
}

/// From the server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ServerMessage<'a, I> {
    /// The last message to a client that must go.
    Dismissed(Dismissal),
    /// The answer to a hello.
    Welcome(Welcome),
    /// The baked level, compressed with DEFLATE.
    Level(&'a [u8]),
    /// The state to go on from, on joining or after a desync.
    State {
        /// The simulation's snapshot, compressed with DEFLATE.
        movement: &'a [u8],
        /// The game's own state, compressed with DEFLATE.
        game: &'a [u8],
        /// Each seat's last input.
        players: Vec<Option<I>>,
    },
    /// The next tick, which is final.
    Tick {
        /// The [combined](Checksums::combined) checksums after it.
        checksum: u64,
        /// A [delta](crate::delta) frame of each seat's input and then each released seat. A client's first is a key frame.
        changes: &'a [u8],
    },
    /// How early the client's inputs have been arriving.
    Slack {
        /// The first input measured.
        since: u32,
        /// The fewest ticks to spare: negative if one was late.
        ticks: i16,
    },
    /// The match has ended with these checksums.
    End(Checksums),
    /// The answer to a spectator's hello, with the level's fingerprint.
    Spectate(Digest),
    /// Precedes `End` if the connection stays open for another match.
    KeepOpen,
    /// Another match is ready on this connection. The client starts again with a hello.
    NextMatch,
}

impl<'a, I: Serialize + DeserializeOwned> ClientMessage<'a, I> {
    /// The message's bytes.
    pub fn encode(&self) -> Vec<u8> {
        match self {
            Self::Hello { protocol, simulation, game, level, tuning } => {
                let mut bytes = tagged(0, (protocol, simulation, game, level));
                tuning.iter().for_each(|tuning| codec::encode_into(tuning, &mut bytes));
                bytes
            }
            Self::Ready => tagged(1, ()),
            Self::Input(tick, input) => tagged(2, (tick, input)),
            Self::Resync(tick) => tagged(3, tick),
            Self::NextInput(delta) => [&[4], *delta].concat(),
            Self::Rules { game, tuning } => tagged(5, (game, tuning)),
            Self::RollbackDepth(depth) => tagged(6, depth),
        }
    }

    /// Reads a message. Every `Input` in it is [limited](crate::Input::limited).
    ///
    /// # Errors
    ///
    /// If the bytes are not exactly one message.
    pub fn decode(mut bytes: &'a [u8]) -> Result<Self, DecodeError> {
        match codec::decode_prefix(&mut bytes)? {
            0 => {
                let (protocol, simulation, game, level) = codec::decode_prefix(&mut bytes)?;
                let tuning = if bytes.is_empty() { None } else { Some(codec::decode(bytes)?) };
                Ok(Self::Hello { protocol, simulation, game, level, tuning })
            }
            1 => codec::decode(bytes).map(|()| Self::Ready),
            2 => decode_untrusted(bytes).map(|(tick, input)| Self::Input(tick, input)),
            3 => codec::decode(bytes).map(Self::Resync),
            4 => Ok(Self::NextInput(bytes)),
            5 => codec::decode(bytes).map(|(game, tuning)| Self::Rules { game, tuning }),
            6 => codec::decode(bytes).map(Self::RollbackDepth),
            kind => Err(unknown(kind)),
        }
    }
}

impl<'a, I: Serialize + DeserializeOwned> ServerMessage<'a, I> {
    /// The message's bytes.
    pub fn encode(&self) -> Vec<u8> {
        match self {
            Self::Dismissed(reason) => tagged(0, reason),
            Self::Welcome(welcome) => tagged(1, welcome),
            Self::Level(level) => [&[2], *level].concat(),
            Self::State { movement, game, players } => tagged(3, (movement, game, players)),
            Self::Tick { checksum, changes } => [&tagged(4, checksum), *changes].concat(),
            Self::Slack { since, ticks } => tagged(5, (since, ticks)),
            Self::End(checksums) => tagged(6, checksums),
            Self::Spectate(level) => tagged(7, level),
            Self::KeepOpen => tagged(8, ()),
            Self::NextMatch => tagged(9, ()),
        }
    }

    /// Reads a message. Every `Input` in `players` is [limited](crate::Input::limited).
    ///
    /// # Errors
    ///
    /// If the bytes are not exactly one message.
    pub fn decode(mut bytes: &'a [u8]) -> Result<Self, DecodeError> {
        match codec::decode_prefix(&mut bytes)? {
            0 => codec::decode(bytes).map(Self::Dismissed),
            1 => codec::decode(bytes).map(Self::Welcome),
            2 => Ok(Self::Level(bytes)),
            3 => decode_untrusted(bytes).map(|(movement, game, players)| Self::State { movement, game, players }),
            4 => codec::decode_prefix(&mut bytes).map(|checksum| Self::Tick { checksum, changes: bytes }),
            5 => codec::decode(bytes).map(|(since, ticks)| Self::Slack { since, ticks }),
            6 => codec::decode(bytes).map(Self::End),
            7 => codec::decode(bytes).map(Self::Spectate),
            8 => codec::decode(bytes).map(|()| Self::KeepOpen),
            9 => codec::decode(bytes).map(|()| Self::NextMatch),
            kind => Err(unknown(kind)),
        }
    }
}

fn tagged(kind: u8, fields: impl Serialize) -> Vec<u8> {
    codec::encode(&(kind, fields))
}

fn unknown(kind: u8) -> DecodeError {
    DecodeError::Malformed(format!("no message is of kind {kind}"))
}

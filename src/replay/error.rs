//! Why a replay could not be written or read.

use crate::format::FormatVersion;
use crate::{DecodeError, Digest, LevelError, StateError};
use std::format;
use std::io;
use std::string::String;

/// Why a replay could not be written or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum ReplayError {
    #[error(transparent)]
    Io(io::Error),
    #[error("the replay could not be written{}: {cause}", saved.map_or(String::new(), |tick| format!(" after tick {tick}")))]
    Write { saved: Option<u32>, cause: io::Error },
    #[error("the recording stopped at an earlier error")]
    Stopped,
    #[error("tick {expected} should have been recorded next, not tick {found}")]
    OutOfSequence { expected: u64, found: u32 },
    #[error("{what} takes {bytes} bytes, but a replay has room for {limit}")]
    TooLarge { what: &'static str, bytes: usize, limit: usize },
    #[error("a game's data must be recorded with every tick or with none")]
    MixedGameData,
    #[error("no tick has been kept, so there is nothing to dump")]
    NothingToDump,

    #[error("not a Surefoot replay")]
    NotAReplay,
    #[error("replay format {found} is not one that this build reads, which are 1 to {}", FormatVersion::CURRENT.number())]
    OtherFormat { found: u32 },
    #[error("the replay is damaged: the bytes from offset {offset} do not match their checksum")]
    Damaged { offset: u64 },
    #[error("the replay is cut short before its starting state is whole")]
    NoStart,
    #[error("the replay is cut short after tick {tick}")]
    CutShort { tick: u32 },
    #[error("the replay's header is invalid: {0}")]
    Header(DecodeError),
    #[error("the replay's level is invalid: {0}")]
    Level(#[from] LevelError),
    #[error("the replay holds an invalid state: {0}")]
    State(#[from] StateError),
    #[error("invalid record at tick {tick} (checksum valid): {cause}")]
    Edited { tick: u32, cause: DecodeError },

    #[error("the replay is of {}, not of `{expected}`", found.as_ref().map_or("plain movement".into(), |name| format!("`{name}`")))]
    OtherGame { expected: String, found: Option<String> },
    #[error(
        "the replay was recorded with the tuning fingerprint {recorded:.16}, but the game has {}",
        current.map_or("none".into(), |digest| format!("{digest:.16}"))
    )]
    OtherTuning { recorded: Digest, current: Option<Digest> },
    #[error(
        "the replay is of simulation version {found}, but a game's rules run only on version {}; `Player` plays its movement",
        crate::SIMULATION_VERSION
    )]
    OtherSimulation { found: u32 },
    #[error("the game cannot read its own data at tick {tick}: {cause}")]
    GameData { tick: u32, cause: DecodeError },
    #[error("the simulation parts from the recording at tick {tick}")]
    Desync { tick: u32 },
    #[error("simulating tick {tick} exceeds the limit on {resource} for a replay of this size")]
    LimitExceeded { tick: u32, resource: Resource },
    #[error("the archived simulation version {version} failed at tick {tick}: {cause}")]
    Archive { version: u32, tick: u32, cause: String },
    #[error("there is no tick {tick}: the replay runs from tick {first} to tick {last}")]
    NoSuchTick { tick: u32, first: u32, last: u32 },
}

impl ReplayError {
    /// True if the error is in the file's bytes at one offset, so that the chunks before it are valid.
    pub(super) fn is_damage(&self) -> bool {
        matches!(self, Self::Damaged { .. } | Self::Edited { .. })
    }
}

/// What simulating a replay has a limit on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each name says what its variant means")]
pub enum Resource {
    #[error("work")]
    Work,
    #[error("memory")]
    Memory,
}

pub(super) fn malformed(cause: &str) -> DecodeError {
    DecodeError::Malformed(cause.into())
}

pub(super) fn check_size(what: &'static str, bytes: usize, limit: usize) -> Result<(), ReplayError> {
    if bytes <= limit { Ok(()) } else { Err(ReplayError::TooLarge { what, bytes, limit }) }
}

//! What verifying a replay found.

use super::Header;
use crate::{DecodeError, Difference, Digest};
use core::fmt;
use std::vec::Vec;

/// What verifying a replay found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use = "a replay that was read without an error may still have failed"]
pub struct Verdict {
    /// Whether it holds, and why not.
    pub outcome: Outcome,
    /// What the replay says of itself.
    pub header: Header,
    /// The tick of the starting state.
    pub first_tick: u32,
    /// How many ticks after that were simulated and gave what was recorded.
    pub ticks: u32,
    /// The hash of the state after those ticks, unless there is a mismatch or another version.
    pub hash: Option<Digest>,
    /// The hash of the starting state and of every input, command, state and game checksum in those ticks. It identifies
    /// the match, which `hash` does not: different matches can end in one state.
    pub history_hash: Option<Digest>,
    /// Whether a game's own rules were run. If not, only movement was checked. That is always so when an earlier
    /// simulation version recorded a game with rules of its own.
    pub checked_game: bool,
    /// The offset of the first bytes that fail their checksum, if the outcome is [`Outcome::CutShort`] because the verifier
    /// [stopped at damage](super::Verifier::stop_at_damage).
    pub damage_offset: Option<u64>,
}

impl Verdict {
    /// The last tick that is vouched for.
    pub fn last_good_tick(&self) -> u32 {
        self.first_tick + self.ticks
    }
}

/// Whether a replay holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Every tick and keyframe is what the simulation gives, and the end marker is there.
    Verified,
    /// So is every one that is there, but there is no end marker.
    CutShort,
    /// Its checksums hold, but it was recorded by a simulation version that this build neither is nor has archived.
    OtherVersion,
    /// The recorder was out of sync, or the file has been edited.
    Mismatch(Mismatch),
}

/// Where a replay first parts from the simulation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// The first tick that is not what the simulation gives.
    pub tick: u32,
    /// What is wrong with it.
    pub fault: Fault,
    /// What differs at the next keyframe, with the recording on the left. `None` if there is none, or if reaching
    /// it would take long.
    pub fields: Option<Fields>,
}

/// What is wrong with a tick.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum Fault {
    #[error("the recorded hash is {:016x}, but the simulation gives {:016x}", recorded.swap_bytes(), simulated.swap_bytes())]
    Hash { recorded: u64, simulated: u64 },
    #[error("the keyframe is not the state that the simulation gives")]
    Keyframe,
    #[error("the game's rules do not give the recorded movement")]
    GameMovement,
    #[error("the game's rules do not give the recorded checksum")]
    GameChecksum,
    #[error("invalid record (checksum valid): {0}")]
    Edited(DecodeError),
    #[error("the replay is not signed")]
    Unsigned,
    #[error("the replay is signed with another key")]
    OtherSigner,
    #[error("the signature is not valid for the ticks from here on")]
    Signature,
}

/// The fields in which two states differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fields {
    /// The tick of both states.
    pub tick: u32,
    /// Those of the simulation.
    pub movement: Vec<Difference>,
    /// Those of the game's own state, if its rules were given.
    pub game: Vec<Difference>,
}

impl Fields {
    /// Whether no field differs.
    pub fn is_empty(&self) -> bool {
        self.movement.is_empty() && self.game.is_empty()
    }
}

/// A line break and an indented line for each field: the first 20, or as many as a precision such as `{:.99}` says.
impl fmt::Display for Fields {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = formatter.precision().unwrap_or(20);
        for (half, differences) in [("", &self.movement), ("game's ", &self.game)] {
            differences.iter().take(shown).try_for_each(|difference| write!(formatter, "\n  {half}{difference}"))?;
            if differences.len() > shown {
                write!(formatter, "\n  and {} more", differences.len() - shown)?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "first bad tick {}: {}", self.tick, self.fault)?;
        match &self.fields {
            Some(fields) if fields.is_empty() => {
                write!(formatter, "\nNo field differs at the keyframe of tick {}.", fields.tick)
            }
            Some(fields) => write!(
                formatter,
                "\nAt the keyframe of tick {}, recorded first and simulated second:{fields}",
                fields.tick
            ),
            None => Ok(()),
        }
    }
}

//! A replay's header and keyframes.

use super::ReplayError;
use super::archive::versions::{ARCHIVED_VERSIONS, ArchivedVersion};
use crate::format::FormatVersion;
use crate::format::record::{self, ReplayHeader};
use crate::{DecodeError, Digest, Level, SIMULATION_VERSION, Simulation, State, codec};
use serde::{Deserialize, Serialize};
use std::string::String;
use std::vec::Vec;

/// The first bytes of a replay or a desync dump.
pub const MAGIC: [u8; 8] = *b"SFREPLAY";
/// The version of the file format that this build writes. It reads every earlier version too.
pub const FORMAT_VERSION: u32 = FormatVersion::CURRENT.number();

/// What a replay says of itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Header {
    /// The [`FORMAT_VERSION`] of the file.
    pub format_version: u32,
    /// The [`SIMULATION_VERSION`] that recorded it.
    pub simulation_version: u32,
    /// Ticks per second.
    pub tick_rate: u32,
    /// The level's fingerprint.
    pub level: Digest,
    /// Whether it is a desync dump, with a keyframe at every tick.
    pub dump: bool,
    /// The name of the game's rules, if their input, checksum and state are recorded beside the movement.
    pub game: Option<String>,
    /// The [fingerprint of the game's tuning](crate::rollback::Game::tuning_fingerprint), if one was recorded.
    pub tuning: Option<Digest>,
    /// The Ed25519 public key that the replay claims to be signed with. Only verifying with that key checks the claim.
    pub signer: Option<[u8; 32]>,
}

impl Header {
    /// True if the replay has this build's simulation version and format version.
    pub fn is_current(&self) -> bool {
        (self.simulation_version, self.format_version) == (SIMULATION_VERSION, FORMAT_VERSION)
    }

    /// True if this build can simulate the replay exactly: it is current, or its version is archived.
    pub fn is_supported(&self) -> bool {
        self.is_current() || self.find_archived_version().is_some()
    }

    pub(super) fn find_archived_version(&self) -> Option<&'static ArchivedVersion> {
        let versions = (self.simulation_version, self.format_version);
        let archived = ARCHIVED_VERSIONS
            .iter()
            .find(|archived| (archived.simulation_version, archived.format_version) == versions);
        archived.filter(|_| !self.is_current())
    }

    /// The most ticks from one keyframe to the next.
    pub(super) fn keyframe_interval(&self) -> u32 {
        if self.dump { 1 } else { 10 * self.tick_rate }
    }

    pub(super) fn encode(&self, body: &mut Vec<u8>) {
        let Self { format_version: _, simulation_version, tick_rate, level, dump, game, tuning, signer } = self.clone();
        let (level, tuning) = (level.0, tuning.map(|digest| digest.0));
        codec::encode_into(&ReplayHeader { simulation_version, tick_rate, level, dump, game, tuning, signer }, body);
    }

    pub(super) fn decode(version: FormatVersion, body: &[u8]) -> Result<Self, DecodeError> {
        let ReplayHeader { simulation_version, tick_rate, level, dump, game, tuning, signer } = version.decode(body)?;
        Ok(Self {
            format_version: version.number(),
            simulation_version,
            tick_rate,
            level: Digest(level),
            dump,
            game,
            tuning: tuning.map(Digest),
            signer,
        })
    }
}

/// The whole state at one tick, as recorded. Nothing in it has been checked against the simulation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keyframe {
    /// The tick.
    pub tick: u32,
    /// The hash of the state.
    pub hash: Digest,
    /// The [`State`], encoded in the replay's format version.
    pub state: Vec<u8>,
    /// The game's checksum, or 0.
    pub game_checksum: u64,
    /// The game's own state, or nothing.
    pub game_state: Vec<u8>,
    pub(super) version: FormatVersion,
    /// The length of its chunk's body in the file.
    pub(super) stored_length: usize,
}

impl Keyframe {
    /// Decodes the state, and migrates it if it is of an earlier format version. It is not validated, because a dump
    /// may hold a corrupted one.
    pub fn decode_state(&self) -> Result<State, ReplayError> {
        record::decode_state(self.version, &self.state).map_err(|cause| ReplayError::Edited { tick: self.tick, cause })
    }

    /// A simulation of this build's version that is at this keyframe.
    ///
    /// # Errors
    ///
    /// If the state is not valid for `level`.
    pub fn simulation(&self, level: &Level) -> Result<Simulation, ReplayError> {
        Ok(Simulation::from_state(level.clone(), &self.decode_state()?)?)
    }

    /// Appends the body of a keyframe chunk.
    pub(super) fn encode(state: &State, game_checksum: u64, game_state: &[u8], body: &mut Vec<u8>) {
        codec::encode_into(&(state.hash().0, game_checksum, game_state.len() as u64), body);
        body.extend_from_slice(game_state);
        record::encode_state(state, body);
    }

    pub(super) fn decode(
        version: FormatVersion,
        tick: u32,
        mut body: &[u8],
        stored_length: usize,
    ) -> Result<Self, DecodeError> {
        let (hash, game_checksum, game_state): (_, _, &[u8]) = codec::decode_prefix(&mut body)?;
        let (state, game_state) = (body.to_vec(), game_state.to_vec());
        Ok(Self { tick, hash: Digest(hash), state, game_checksum, game_state, version, stored_length })
    }
}

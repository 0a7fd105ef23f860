//! Snapshots: one state as a file.

use super::envelope::Envelope;
use super::level::compute_v1_fingerprint;
use super::v2;
use super::version::FormatVersion;
use super::wire::Wire;
use crate::codec::{DecodeError, Digest};
use crate::level::Level;
use crate::simulation::{SIMULATION_VERSION, State, StateError};
use alloc::vec::Vec;

const ENVELOPE: Envelope = Envelope { name: "snapshot", magic: State::MAGIC };

fn decode_snapshot(bytes: &[u8]) -> Result<(FormatVersion, v2::Snapshot), DecodeError> {
    let (version, body) = ENVELOPE.decode(bytes)?;
    Ok((version, version.decode(body)?))
}

impl State {
    /// The first bytes of a snapshot.
    pub const MAGIC: [u8; 8] = *b"SFSTATE\0";
    /// The version of the snapshot format that this build writes. It reads every earlier version too.
    pub const FORMAT_VERSION: u32 = FormatVersion::CURRENT.number();

    /// The state as versioned, checksummed bytes that are the same on every machine.
    pub fn to_snapshot(&self) -> Vec<u8> {
        ENVELOPE.encode(&v2::Snapshot { simulation_version: SIMULATION_VERSION, state: self.to_wire() })
    }

    /// Reads a snapshot of this or an earlier release, and validates it against `level`.
    ///
    /// A state from an earlier simulation version continues under this one, so its hash and its future may differ from
    /// what that version gave. [`SnapshotHeader`] says which version wrote it.
    pub fn from_snapshot(bytes: &[u8], level: &Level) -> Result<Self, StateError> {
        let (version, v2::Snapshot { simulation_version, state }) = decode_snapshot(bytes)?;
        if simulation_version > SIMULATION_VERSION {
            return Err(StateError::NewerSimulation { found: simulation_version });
        }
        let mut state = Self::from_wire(state)?;
        // Importing the same source file again may fill in fields that version 1 did not have.
        if version == FormatVersion::V1
            && state.level != level.fingerprint()
            && state.level == compute_v1_fingerprint(level)
        {
            state.level = level.fingerprint();
        }
        state.validate(level)?;
        Ok(Self { trusted: true, ..state })
    }
}

/// What can be read from a snapshot without its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SnapshotHeader {
    /// The version of the file format.
    pub format_version: u32,
    /// The [`SIMULATION_VERSION`] that wrote it.
    pub simulation_version: u32,
    /// The fingerprint of its level.
    pub level: Digest,
    /// Ticks per second.
    pub tick_rate: u32,
    /// The tick of the state.
    pub tick: u32,
}

impl SnapshotHeader {
    /// Validates the checksums and the encoding of a snapshot, and describes it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        let (version, v2::Snapshot { simulation_version, state }) = decode_snapshot(bytes)?;
        let v2::State { level, tick_rate, tick, .. } = state;
        Ok(Self { format_version: version.number(), simulation_version, level: Digest(level), tick_rate, tick })
    }
}

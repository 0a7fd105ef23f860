//! Baked levels, and the fingerprint that the stored form defines.

use super::envelope::Envelope;
use super::migration::project_level_to_v1;
use super::v2;
use super::version::FormatVersion;
use crate::codec::Digest;
use crate::level::{Level, LevelBuilder, LevelError, LevelParts};
use alloc::vec::Vec;
use core::mem;

const ENVELOPE: Envelope = Envelope { name: "level", magic: Level::MAGIC };

impl Level {
    /// The first bytes of a baked level.
    pub const MAGIC: [u8; 8] = *b"SFLEVEL\0";
    /// The version of the baked format that this build writes. It reads every earlier version too.
    pub const FORMAT_VERSION: u32 = FormatVersion::CURRENT.number();

    /// The baked level: exact, versioned and checksummed.
    pub fn to_bytes(&self) -> Vec<u8> {
        ENVELOPE.encode(&v2::Level::from_parts(self.parts()))
    }

    /// Loads a baked level of this or an earlier format version, and validates it as if it were being built.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LevelError> {
        let (version, body) = ENVELOPE.decode(bytes)?;
        Ok(version.decode::<v2::Level>(body)?.into_builder()?.build())
    }
}

impl LevelBuilder {
    /// Builds the bounding-volume hierarchy and computes the fingerprint.
    pub fn build(self) -> Level {
        let parts = self.into_parts();
        let fingerprint = compute_fingerprint(&parts);
        Level::new(parts, fingerprint)
    }
}

/// Hashes the level in the earliest format version that stores all of it. A level therefore keeps its fingerprint in
/// every later release, and the snapshots and replays that name it still match.
fn compute_fingerprint(parts: &LevelParts) -> Digest {
    let mut level = v2::Level::from_parts(parts);
    // The shapes are the bulk of the data, so they are tested by kind and skip the round trip.
    let shapes = mem::take(&mut level.shapes);
    let fits_v1 = !shapes.iter().any(|form| matches!(form, v2::Form::Compound { .. }))
        && v2::Level::from(project_level_to_v1(level.clone())) == level;
    level.shapes = shapes;
    if fits_v1 {
        Digest::of(&project_level_to_v1(level))
    } else {
        Digest::of(&(Level::MAGIC, FormatVersion::V2.number(), level))
    }
}

/// The fingerprint of the part of `level` that format version 1 stores.
pub fn compute_v1_fingerprint(level: &Level) -> Digest {
    Digest::of(&project_level_to_v1(v2::Level::from_parts(level.parts())))
}

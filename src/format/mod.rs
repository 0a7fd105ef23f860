//! The stored form of levels, snapshots and replay records. `docs/formats.md` specifies the bytes, and says how to
//! extend them.
//!
//! Only wire structs are encoded into a file. Each format version has its own, which are frozen once released. Reading
//! decodes the file's version, migrates it to the current one, and converts that to the live types.

mod envelope;
mod level;
mod migration;
#[cfg(feature = "std")]
pub(crate) mod record;
mod snapshot;
#[cfg_attr(not(feature = "std"), allow(dead_code, reason = "only replays use some wire structs"))]
mod v1;
#[cfg_attr(not(feature = "std"), allow(dead_code, unused_imports, reason = "only replays use some wire structs"))]
mod v2;
mod version;
mod wire;

pub use snapshot::SnapshotHeader;

#[cfg(feature = "std")]
pub(crate) use version::FormatVersion;

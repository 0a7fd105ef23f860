//! What each fuzz target does with its bytes. A panic is a finding.

extern crate alloc;

pub mod checksums;
pub mod files;
#[path = "../../tests/harness/mod.rs"]
pub mod harness;
pub mod imports;
pub mod network;
pub mod transport;
pub mod worlds;

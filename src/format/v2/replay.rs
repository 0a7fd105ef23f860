//! The header of a replay.

use super::primitives::Digest;
use alloc::string::String;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct ReplayHeader {
    pub simulation_version: u32,
    pub tick_rate: u32,
    pub level: Digest,
    pub dump: bool,
    pub game: Option<String>,
    pub tuning: Option<Digest>,
    /// An Ed25519 public key.
    pub signer: Option<[u8; 32]>,
}

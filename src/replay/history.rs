//! The history hash: one digest of everything that happened in a match.

use super::Header;
use crate::Digest;
use crate::codec::Hasher;

/// Hashes the start of a match and then each tick. The result does not depend on how the file is divided into chunks,
/// on where its keyframes are, or on whether it is signed.
pub(super) struct HistoryHasher(Hasher);

impl HistoryHasher {
    pub fn new(header: &Header, start_hash: Digest, game_checksum: u64, game_state: &[u8]) -> Self {
        let mut hasher = Hasher::default();
        let Header { simulation_version, tick_rate, level, game, tuning, .. } = header;
        hasher.update_value(&("surefoot history", simulation_version, tick_rate, level.0, game));
        tuning.iter().for_each(|tuning| hasher.update(&tuning.0));
        hasher.update_value(&(start_hash.0, game_checksum, game_state));
        Self(hasher)
    }

    /// `step` is the tick's inputs and commands, as `format::record::decode_step` reads them.
    pub fn add_tick(&mut self, step: &[u8], game_input: &[u8], state_hash: u64, game_checksum: u64) {
        self.0.update(step);
        self.0.update_value(&(game_input.len() as u64));
        self.0.update(game_input);
        self.0.update_value(&(state_hash, game_checksum));
    }

    /// The history hash after the ticks added so far.
    pub fn finalize(&self) -> Digest {
        self.0.finalize()
    }
}

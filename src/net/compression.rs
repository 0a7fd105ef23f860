//! DEFLATE for levels and snapshots.

use super::protocol::ServerMessage;
use crate::{DecodeError, Digest, Level, codec};
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::sync::{Arc, Weak};
use alloc::vec::Vec;
use bytes::Bytes;
use std::sync::{Mutex, OnceLock, PoisonError};

/// Snapshots are compressed between two ticks, so they use the fastest setting.
const SNAPSHOT_EFFORT: u8 = 1;
const LEVEL_EFFORT: u8 = 4;

pub(super) fn compress_snapshot(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec(bytes, SNAPSHOT_EFFORT)
}

pub(super) fn decompress(bytes: &[u8]) -> Result<Vec<u8>, DecodeError> {
    miniz_oxide::inflate::decompress_to_vec_with_limit(bytes, codec::MAX_BYTES)
        .map_err(|error| DecodeError::Malformed(format!("cannot decompress it: {error}")))
}

/// An encoded [`ServerMessage::Level`]. All matches on one level share it, so the level is compressed once.
pub(super) struct LevelMessage {
    bytes: Bytes,
    _cache_entry: Arc<OnceLock<Bytes>>,
}

impl LevelMessage {
    pub fn new(level: &Level) -> Self {
        static CACHE: Mutex<BTreeMap<Digest, Weak<OnceLock<Bytes>>>> = Mutex::new(BTreeMap::new());
        let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        cache.retain(|_, entry| entry.strong_count() > 0);
        let entry = cache.get(&level.fingerprint()).and_then(Weak::upgrade).unwrap_or_default();
        cache.insert(level.fingerprint(), Arc::downgrade(&entry));
        drop(cache);
        let bytes = entry.get_or_init(|| {
            let compressed = miniz_oxide::deflate::compress_to_vec(&level.to_bytes(), LEVEL_EFFORT);
            ServerMessage::<()>::Level(&compressed).encode().into()
        });
        Self { bytes: bytes.clone(), _cache_entry: entry }
    }

    pub fn to_bytes(&self) -> Bytes {
        self.bytes.clone()
    }
}

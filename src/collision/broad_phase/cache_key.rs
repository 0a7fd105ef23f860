//! The hash that tells a cache when its source has changed.

/// Folds `value` into the hash `key`. It is not cryptographic, and never reaches a result.
pub fn mix_cache_key(key: u64, value: u64) -> u64 {
    let product = u128::from(key ^ value) * 0x9E37_79B9_7F4A_7C15;
    (product >> 64) as u64 ^ product as u64 ^ key.rotate_left(17)
}

//! Compressed chunk bodies: the original length as a `u32`, a raw DEFLATE stream (RFC 1951), and any padding.

use super::error::malformed;
use crate::{DecodeError, codec};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use std::format;
use std::vec::Vec;

/// The maximum ratio of a body's original length to its stored length. It keeps a reader's memory and time
/// proportional to the file, where DEFLATE alone allows about 1,000.
const MAX_RATIO: usize = 16;
/// A longer body is compressed at the fastest level, because the recorder runs within a game's tick.
const MAX_THOROUGH_LENGTH: usize = 1 << 16;

/// Compresses `body`, or returns `None` if that does not make it shorter.
pub(super) fn compress(body: &[u8]) -> Option<Vec<u8>> {
    let level = if body.len() <= MAX_THOROUGH_LENGTH { 6 } else { 1 };
    let mut stored = codec::encode(&u32::try_from(body.len()).ok()?);
    stored.append(&mut compress_to_vec(body, level));
    stored.resize(stored.len().max(body.len().div_ceil(MAX_RATIO)), 0);
    (stored.len() < body.len()).then_some(stored)
}

/// Fails before allocating if the original length exceeds `max_length`, or [`MAX_RATIO`] times that of `stored`.
pub(super) fn decompress(mut stored: &[u8], max_length: usize) -> Result<Vec<u8>, DecodeError> {
    let max_length = max_length.min(stored.len().saturating_mul(MAX_RATIO));
    let length = codec::decode_prefix::<u32>(&mut stored)? as usize;
    if length > max_length {
        return Err(malformed(&format!("a chunk expands to {length} bytes, which exceeds its limit of {max_length}")));
    }
    let body = decompress_to_vec_with_limit(stored, length).ok().filter(|body| body.len() == length);
    body.ok_or_else(|| malformed(&format!("a chunk is not a DEFLATE stream of {length} bytes")))
}

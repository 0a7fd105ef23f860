//! Makes checksums match whatever bytes they cover, so that a fuzzer gets past them. It follows docs/formats.md.

use surefoot::{Digest, Level, State};

/// Magic, version, length, digest and checksum.
const ENVELOPE: usize = 8 + 4 + 8 + 32 + 8;
const PREAMBLE: usize = 8 + 4 + 4;
/// Kind, tick, length, checksum and guard.
const CHUNK_HEAD: usize = 1 + 4 + 4 + 8 + 4;

/// Ends `bytes` with the first `count` bytes of the hash of the rest.
fn guard(bytes: &mut [u8], count: usize) {
    let (guarded, end) = bytes.split_at_mut(bytes.len() - count);
    end.copy_from_slice(&Digest::of_bytes(guarded).0[..count]);
}

/// Mends a snapshot or a baked level that runs to the end of `bytes`.
pub fn mend_envelope(bytes: &mut [u8]) {
    if let Some((header, body)) = bytes.split_at_mut_checked(ENVELOPE) {
        header[12..20].copy_from_slice(&(body.len() as u64).to_le_bytes());
        header[20..52].copy_from_slice(&Digest::of_bytes(body).0);
        guard(header, 8);
    }
}

/// Mends each snapshot and baked level within `bytes` that fits there.
pub fn mend_envelopes(bytes: &mut [u8]) {
    for start in 0..bytes.len().saturating_sub(ENVELOPE) {
        let rest = &mut bytes[start..];
        if rest.starts_with(&State::MAGIC) || rest.starts_with(&Level::MAGIC) {
            let length = u32::from_le_bytes(rest[12..16].try_into().unwrap()) as usize;
            rest.get_mut(..length.saturating_add(ENVELOPE)).map(mend_envelope);
        }
    }
}

/// A valid replay with each compressed chunk stored plainly, where a mutation reaches more than the decompressor.
/// Its checksums need mending.
pub fn expand_replay(bytes: &[u8]) -> Vec<u8> {
    let (preamble, mut rest) = bytes.split_at(PREAMBLE);
    let mut expanded = preamble.to_vec();
    while let Some((head, after)) = rest.split_at_checked(CHUNK_HEAD) {
        let (stored, after) = after.split_at(u32::from_le_bytes(head[5..9].try_into().unwrap()) as usize);
        let is_compressed = head[0].is_ascii_lowercase();
        let body =
            if is_compressed { miniz_oxide::inflate::decompress_to_vec(&stored[4..]).unwrap() } else { stored.into() };
        let length = (body.len() as u32).to_le_bytes();
        expanded.extend([&[head[0].to_ascii_uppercase()], &head[1..5], &length, &head[9..], &body].concat());
        rest = after;
    }
    expanded
}

pub fn mend_replay(bytes: &mut [u8]) {
    mend_envelopes(bytes);
    let Some((preamble, mut rest)) = bytes.split_at_mut_checked(PREAMBLE) else { return };
    guard(preamble, 4);
    while let Some((head, after)) = rest.split_at_mut_checked(CHUNK_HEAD) {
        let length = u32::from_le_bytes(head[5..9].try_into().unwrap()) as usize;
        let (body, after) = after.split_at_mut(length.min(after.len()));
        head[9..17].copy_from_slice(&Digest::of_bytes(body).0[..8]);
        guard(head, 4);
        rest = after;
    }
}

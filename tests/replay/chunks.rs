//! A second reader and writer of the file's framing, from `docs/formats.md` alone, to edit replays and mend them.

use surefoot::Digest;

pub const PREAMBLE: usize = 16;
pub const HEAD: usize = 21;

#[derive(Clone)]
pub struct Chunk {
    /// In upper case.
    pub kind: u8,
    pub tick: u32,
    /// Decompressed.
    pub body: Vec<u8>,
    /// The compressed body, which `join` writes while `body` is unedited.
    pub compressed: Option<Vec<u8>>,
}

fn decompress(stored: &[u8]) -> Vec<u8> {
    miniz_oxide::inflate::decompress_to_vec(&stored[4..]).unwrap()
}

pub fn split(file: &[u8]) -> Vec<Chunk> {
    let (mut rest, mut chunks) = (&file[PREAMBLE..], Vec::new());
    while !rest.is_empty() {
        let number = |at: usize| u32::from_le_bytes(rest[at..at + 4].try_into().unwrap());
        let stored = &rest[HEAD..HEAD + number(5) as usize];
        let compressed = rest[0].is_ascii_lowercase().then(|| stored.to_vec());
        let body = compressed.as_deref().map_or_else(|| stored.to_vec(), decompress);
        chunks.push(Chunk { kind: rest[0].to_ascii_uppercase(), tick: number(1), body, compressed });
        rest = &rest[HEAD + stored.len()..];
    }
    chunks
}

pub fn encode_chunk(kind: u8, tick: u32, stored: &[u8]) -> Vec<u8> {
    let length = (stored.len() as u32).to_le_bytes();
    [&guarded(&[&[kind], &tick.to_le_bytes(), &length, &Digest::of_bytes(stored).0[..8]]), stored].concat()
}

pub fn guarded(parts: &[&[u8]]) -> Vec<u8> {
    let bytes = parts.concat();
    [&bytes[..], &Digest::of_bytes(&bytes).0[..4]].concat()
}

pub fn join(chunks: &[Chunk]) -> Vec<u8> {
    join_as_version(surefoot::replay::FORMAT_VERSION, chunks)
}

pub fn join_as_version(format_version: u32, chunks: &[Chunk]) -> Vec<u8> {
    let mut file = guarded(&[b"SFREPLAY", &format_version.to_le_bytes()]);
    for Chunk { kind, tick, body, compressed } in chunks {
        file.extend(match compressed.as_ref().filter(|compressed| decompress(compressed) == *body) {
            Some(compressed) => encode_chunk(kind.to_ascii_lowercase(), *tick, compressed),
            None => encode_chunk(*kind, *tick, body),
        });
    }
    file
}

/// Edits the body of the chunk of this kind that ends at this tick, and mends its checksums.
pub fn edit(file: &[u8], kind: u8, tick: u32, change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut chunks = split(file);
    change(&mut chunks.iter_mut().find(|chunk| (chunk.kind, chunk.tick) == (kind, tick)).unwrap().body);
    join_as_version(u32::from_le_bytes(file[8..12].try_into().unwrap()), &chunks)
}

/// The same recording, as if by the next simulation version.
pub fn of_next_version(file: &[u8]) -> Vec<u8> {
    let mut chunks = split(file);
    chunks[0].body[..4].copy_from_slice(&(surefoot::SIMULATION_VERSION + 1).to_le_bytes());
    join(&chunks)
}

/// One recording's inputs and commands with another's hashes and keyframes: what a forger would make.
pub fn with_hashes_of(honest: &[u8], forged: &[u8]) -> Vec<u8> {
    let (mut chunks, mut from) = (split(honest), 0);
    for (chunk, forged) in chunks.iter_mut().zip(split(forged)) {
        if chunk.kind == b'T' {
            let hashes = 8 * (chunk.tick - from) as usize;
            chunk.body.splice(hashes.., forged.body[hashes..].iter().copied());
        }
        from = chunk.tick;
    }
    join(&chunks)
}

/// The file without its last keyframe and end marker, as a killed recorder leaves it.
pub fn unfinished(file: &[u8]) -> Vec<u8> {
    let chunks = split(file);
    join(&chunks[..chunks.len() - 2])
}

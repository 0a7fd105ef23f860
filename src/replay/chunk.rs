//! The file as a row of checksummed chunks, and the order in which they may come. `docs/formats.md` has the layout.

use super::compression::{compress, decompress};
use super::error::{check_size, malformed};
use super::signature::{ChunkHasher, SIGNATURE_BYTES, Signature, SignatureVerifier, Signer};
use super::{FORMAT_VERSION, Header, Keyframe, MAGIC, ReplayError};
use crate::format::FormatVersion;
use crate::limits::MAX_TICK_RATE;
use crate::{Digest, Level, codec};
use std::boxed::Box;
use std::io::{Read, Seek, SeekFrom};
use std::sync::Arc;
use std::vec::Vec;

/// A keyframe comes early as soon as this many bytes of ticks have gone by without one, which bounds a reader's memory.
pub(super) const KEYFRAME_BYTES: usize = 1 << 24;
/// The most bytes in a chunk's body: the largest level and its envelope.
const MAX_BODY: usize = codec::MAX_BYTES + 1024;

const PREAMBLE: usize = 8 + 4 + 4;
const HEAD: usize = 1 + 4 + 4 + 8 + 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Kind {
    Header = b'H',
    Level = b'L',
    Keyframe = b'K',
    Ticks = b'T',
    End = b'E',
}

/// Whether a chunk's body is likely to be shorter when compressed. Hashes and delta frames are not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Compression {
    Skip,
    Try,
}

/// A chunk that has matched its checksums, with its body decompressed and without its signature.
struct RawChunk {
    kind: u8,
    tick: u32,
    body: Vec<u8>,
    stored_length: usize,
}

/// What follows a preamble or a chunk's head, so that a version or a length is checked before it is used.
fn guard(bytes: &[u8]) -> [u8; 4] {
    (Digest::of_bytes(bytes).short() as u32).to_le_bytes()
}

fn is_guarded(bytes: &[u8]) -> bool {
    bytes.split_last_chunk().is_some_and(|(guarded, found)| guard(guarded) == *found)
}

/// Encodes a replay's chunks, and signs its keyframes and its end marker if it has a key.
pub(super) struct ChunkWriter {
    /// The bytes that have yet to be written.
    pub buffer: Vec<u8>,
    signing: Option<(Box<dyn Signer>, ChunkHasher)>,
}

impl ChunkWriter {
    /// Starts with the preamble.
    pub fn new(signer: Option<Box<dyn Signer>>) -> Self {
        let mut buffer = codec::encode(&(MAGIC, FORMAT_VERSION));
        buffer.extend(guard(&buffer));
        Self { buffer, signing: signer.map(|signer| (signer, ChunkHasher::new(FormatVersion::CURRENT))) }
    }

    /// Appends a chunk, whose body `encode_body` appends, and returns the body's uncompressed length.
    pub fn append(
        &mut self,
        kind: Kind,
        tick: u32,
        compression: Compression,
        encode_body: impl FnOnce(&mut Vec<u8>),
    ) -> Result<usize, ReplayError> {
        let start = self.buffer.len();
        self.buffer.resize(start + HEAD, 0);
        encode_body(&mut self.buffer);
        if let Some((signer, hasher)) = &mut self.signing {
            hasher.add_chunk(kind as u8, tick, &self.buffer[start + HEAD..]);
            if has_signature(kind as u8) {
                self.buffer.extend(signer.sign(&hasher.finalize()));
            }
        }
        let body = &self.buffer[start + HEAD..];
        let length = body.len();
        check_size("a chunk", length, MAX_BODY)?;
        let compressed = (compression == Compression::Try).then(|| compress(body)).flatten();
        if let Some(compressed) = &compressed {
            self.buffer.truncate(start + HEAD);
            self.buffer.extend_from_slice(compressed);
        }
        let (head, body) = self.buffer[start..].split_at_mut(HEAD);
        head[0] = if compressed.is_some() { (kind as u8).to_ascii_lowercase() } else { kind as u8 };
        head[1..5].copy_from_slice(&tick.to_le_bytes());
        head[5..9].copy_from_slice(&(body.len() as u32).to_le_bytes());
        head[9..17].copy_from_slice(&Digest::of_bytes(body).short().to_le_bytes());
        let guard = guard(&head[..17]);
        head[17..].copy_from_slice(&guard);
        Ok(length)
    }
}

/// True if a chunk of this kind ends in a signature, in a signed replay.
fn has_signature(kind: u8) -> bool {
    kind == Kind::Keyframe as u8 || kind == Kind::End as u8
}

/// A chunk from after the start.
pub(super) enum Chunk {
    Ticks(Arc<TickChunk>),
    Keyframe(Keyframe),
    End,
}

/// The ticks that lead from the state at `from` to the state at `to`, still encoded.
#[derive(Default)]
pub(super) struct TickChunk {
    pub from: u32,
    pub to: u32,
    pub after_keyframe: bool,
    pub body: Vec<u8>,
    /// The length of the body in the file.
    pub stored_length: usize,
}

/// What every replay starts with.
pub(super) struct Opening {
    pub header: Header,
    /// The baked level.
    pub level: Vec<u8>,
    /// Its length in the file.
    pub stored_level_length: usize,
    pub start: Keyframe,
}

impl Opening {
    pub fn load_level(&self) -> Result<Level, ReplayError> {
        let level = Level::from_bytes(&self.level)?;
        if self.header.is_supported() && level.fingerprint() != self.header.level {
            return Err(ReplayError::Header(malformed("the fingerprint is not the level's")));
        }
        Ok(level)
    }
}

/// A place between two chunks, and all that is needed to read on from it.
#[derive(Clone, Copy, Default)]
pub(super) struct Bookmark {
    pub offset: u64,
    pub tick: u32,
    ticks_since_keyframe: u32,
    bytes_since_keyframe: usize,
}

/// Reads chunks, and passes on only those that match their checksums and come in a valid order.
pub(super) struct Chunks<R> {
    source: R,
    pub at: Bookmark,
    version: FormatVersion,
    keyframe_ticks: u32,
    /// `None` unless the replay is signed.
    hasher: Option<Box<ChunkHasher>>,
    /// That of the last keyframe or end marker. It is meaningless after [`Self::go_to`].
    signature: Option<Signature>,
}

impl<R> Chunks<R> {
    /// True if `key` signed everything up to the last keyframe or end marker that was read.
    pub fn is_signed_by(&self, key: &dyn SignatureVerifier) -> bool {
        self.signature.is_some_and(|Signature { message, bytes }| key.is_valid(&message, &bytes))
    }
}

impl<R: Read> Chunks<R> {
    pub fn open(source: R) -> Result<(Self, Opening), ReplayError> {
        let mut chunks = Self {
            source,
            at: Bookmark::default(),
            version: FormatVersion::CURRENT,
            keyframe_ticks: 0,
            hasher: None,
            signature: None,
        };
        match chunks.read_opening() {
            Ok(opening) => Ok((chunks, opening)),
            Err(ReplayError::CutShort { .. }) => Err(ReplayError::NoStart),
            Err(ReplayError::Edited { cause, .. }) => Err(ReplayError::Header(cause)),
            Err(error) => Err(error),
        }
    }

    fn read_opening(&mut self) -> Result<Opening, ReplayError> {
        self.version = self.read_preamble()?;
        let RawChunk { tick: first_tick, body: header_body, .. } = self.read_expected(Kind::Header)?;
        let header = Header::decode(self.version, &header_body).map_err(ReplayError::Header)?;
        if header.signer.is_some() {
            self.hasher.insert(ChunkHasher::new(self.version).into()).add_chunk(
                Kind::Header as u8,
                first_tick,
                &header_body,
            );
        }
        let level = self.read_expected(Kind::Level)?;
        let RawChunk { tick, body, stored_length, .. } = self.read_expected(Kind::Keyframe)?;
        if [first_tick, level.tick] != [tick; 2] {
            return Err(ReplayError::Header(malformed("the first chunks are not all at one tick")));
        }
        if !(1..=MAX_TICK_RATE).contains(&header.tick_rate) {
            return Err(ReplayError::Header(malformed("the tick rate is out of range")));
        }
        self.at.tick = tick;
        self.keyframe_ticks = header.keyframe_interval();
        let start = Keyframe::decode(self.version, tick, &body, stored_length).map_err(ReplayError::Header)?;
        Ok(Opening { header, level: level.body, stored_level_length: level.stored_length, start })
    }

    fn read_preamble(&mut self) -> Result<FormatVersion, ReplayError> {
        let preamble = self.read_up_to(PREAMBLE)?;
        if preamble.iter().zip(MAGIC).any(|(found, magic)| *found != magic) {
            return Err(ReplayError::NotAReplay);
        }
        let (_, found, _): ([u8; 8], u32, u32) = codec::decode(&preamble).map_err(|_| ReplayError::NoStart)?;
        if !is_guarded(&preamble) {
            return Err(ReplayError::Damaged { offset: 0 });
        }
        FormatVersion::from_number(found).map_err(|_| ReplayError::OtherFormat { found })
    }

    fn read_expected(&mut self, expected: Kind) -> Result<RawChunk, ReplayError> {
        match self.read_chunk()? {
            chunk if chunk.kind == expected as u8 => Ok(chunk),
            _ => Err(ReplayError::Header(malformed("it does not start with a header, a level and a keyframe"))),
        }
    }

    /// The next chunk. There is none to ask for after [`Chunk::End`] or an error.
    pub fn next(&mut self) -> Result<Chunk, ReplayError> {
        const TICKS: u8 = Kind::Ticks as u8;
        const KEYFRAME: u8 = Kind::Keyframe as u8;
        const END: u8 = Kind::End as u8;

        let RawChunk { kind, tick, body, stored_length } = self.read_chunk()?;
        let (from, at_keyframe) = (self.at.tick, self.at.ticks_since_keyframe == 0);
        let edited = |tick, cause| ReplayError::Edited { tick, cause };
        match kind {
            TICKS if tick > from => {
                let overdue = tick - from > self.keyframe_ticks - self.at.ticks_since_keyframe;
                if overdue || self.at.bytes_since_keyframe >= KEYFRAME_BYTES {
                    return Err(edited(from + 1, malformed("a keyframe is missing")));
                }
                self.at.tick = tick;
                self.at.ticks_since_keyframe += tick - from;
                self.at.bytes_since_keyframe += body.len();
                Ok(Chunk::Ticks(Arc::new(TickChunk {
                    from,
                    to: tick,
                    after_keyframe: at_keyframe,
                    body,
                    stored_length,
                })))
            }
            KEYFRAME if tick == from && !at_keyframe => {
                (self.at.ticks_since_keyframe, self.at.bytes_since_keyframe) = (0, 0);
                let keyframe = Keyframe::decode(self.version, tick, &body, stored_length);
                keyframe.map(Chunk::Keyframe).map_err(|cause| edited(tick, cause))
            }
            END if tick == from && at_keyframe && body.is_empty() => {
                let offset = self.at.offset;
                if self.read_up_to(1)?.is_empty() { Ok(Chunk::End) } else { Err(ReplayError::Damaged { offset }) }
            }
            _ => Err(edited(from.saturating_add(1), malformed("a chunk is out of order"))),
        }
    }

    fn read_chunk(&mut self) -> Result<RawChunk, ReplayError> {
        let damaged = ReplayError::Damaged { offset: self.at.offset };
        let cut_short = ReplayError::CutShort { tick: self.at.tick };
        let head = self.read_up_to(HEAD)?;
        let Ok((mut kind, tick, length, checksum, _)) = codec::decode::<(u8, u32, u32, u64, u32)>(&head) else {
            return Err(cut_short);
        };
        if !is_guarded(&head) {
            return Err(damaged);
        }
        check_size("a chunk", length as usize, MAX_BODY)?;
        let mut body = self.read_up_to(length as usize)?;
        if body.len() < length as usize {
            return Err(cut_short);
        }
        if Digest::of_bytes(&body).short() != checksum {
            return Err(damaged);
        }
        let stored_length = body.len();
        if kind.is_ascii_lowercase() && self.version != FormatVersion::V1 {
            kind.make_ascii_uppercase();
            let tick = tick.min(self.at.tick.saturating_add(1));
            body = decompress(&body, MAX_BODY).map_err(|cause| ReplayError::Edited { tick, cause })?;
        }
        match &mut self.hasher {
            Some(hasher) if has_signature(kind) => {
                let missing = || ReplayError::Edited { tick: self.at.tick, cause: malformed("a signature is missing") };
                let bytes = *body.last_chunk().ok_or_else(missing)?;
                body.truncate(body.len() - SIGNATURE_BYTES);
                hasher.add_chunk(kind, tick, &body);
                self.signature = Some(Signature { message: hasher.finalize(), bytes });
            }
            Some(hasher) => hasher.add_chunk(kind, tick, &body),
            None => {}
        }
        Ok(RawChunk { kind, tick, body, stored_length })
    }

    /// Memory grows with the bytes that arrive, not with the length that a file claims.
    fn read_up_to(&mut self, length: usize) -> Result<Vec<u8>, ReplayError> {
        let mut bytes = Vec::with_capacity(length.min(1 << 16));
        (&mut self.source).take(length as u64).read_to_end(&mut bytes).map_err(ReplayError::Io)?;
        self.at.offset += bytes.len() as u64;
        Ok(bytes)
    }
}

impl<R: Seek> Chunks<R> {
    pub fn go_to(&mut self, bookmark: Bookmark) -> Result<(), ReplayError> {
        // Relative, because the replay need not start where its source does.
        let distance = bookmark.offset.wrapping_sub(self.at.offset) as i64;
        self.source.seek(SeekFrom::Current(distance)).map_err(ReplayError::Io)?;
        self.at = bookmark;
        Ok(())
    }
}

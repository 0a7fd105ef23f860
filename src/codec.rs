//! Values to bytes and back. This is the one module that names `bincode`.
//!
//! Integers are little-endian at their full width, a sequence starts with its length as a `u64`, an enum with its
//! variant as a `u32`, and an option with one byte. The bytes are the same on every machine.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use bincode::config::{Configuration, Fixint, Limit, LittleEndian};
use bincode::enc::write::Writer;
use bincode::error::EncodeError;
use core::fmt;
use serde::{Deserialize, Serialize};

/// The most bytes that one value may decode from: room for the largest level.
pub const MAX_BYTES: usize = 1 << 30;

const CONFIG: Configuration<LittleEndian, Fixint, Limit<MAX_BYTES>> =
    bincode::config::standard().with_fixed_int_encoding().with_limit();

/// Bytes that do not hold the expected value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    /// They start with another kind of file's magic number, or none.
    #[error("not a Surefoot {0}")]
    WrongKind(&'static str),
    /// They end too soon.
    #[error("the data is cut short")]
    Truncated,
    /// A checksum does not match.
    #[error("the data is damaged: a checksum does not match")]
    Damaged,
    /// A later release wrote them.
    #[error("format version {found} is newer than this build, which reads up to version {supported}")]
    NewerFormat {
        /// The version in the data.
        found: u32,
        /// The newest version that this build reads.
        supported: u32,
    },
    /// They are whole, but describe no valid value.
    #[error("the data is malformed: {0}")]
    Malformed(String),
}

/// A blake3 hash: of a tick's state, or of a level as its fingerprint. It prints as 64 hexadecimal digits, or fewer
/// with a precision such as `{:.16}`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Digest(pub [u8; 32]);

impl Digest {
    /// The hash of some bytes.
    pub fn of_bytes(bytes: &[u8]) -> Self {
        Self(blake3::hash(bytes).into())
    }

    /// The hash of a value's encoding, without holding all of it in memory.
    pub fn of<T: Serialize + ?Sized>(value: &T) -> Self {
        let mut hasher = Hasher::default();
        hasher.update_value(value);
        hasher.finalize()
    }

    /// The hash of a node of a Merkle tree. It is keyed, so it never equals the hash of a leaf's bytes.
    pub(crate) fn of_pair(left: &Self, right: &Self) -> Self {
        Self(blake3::keyed_hash(b"Surefoot Merkle tree parent node", [left.0, right.0].as_flattened()).into())
    }

    /// The first eight bytes, little-endian: what a replay keeps of each tick.
    pub const fn short(&self) -> u64 {
        let [a, b, c, d, e, f, g, h, ..] = self.0;
        u64::from_le_bytes([a, b, c, d, e, f, g, h])
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&blake3::Hash::from(self.0).to_hex())
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

struct Appending<'a>(&'a mut Vec<u8>);

impl Writer for Appending<'_> {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) -> Result<(), EncodeError> {
        self.0.extend_from_slice(bytes);
        Ok(())
    }
}

/// A blake3 hasher that buffers its input, because blake3 is many times faster on long runs of bytes.
#[derive(Default)]
pub(crate) struct Hasher {
    hasher: blake3::Hasher,
    buffer: Vec<u8>,
}

impl Hasher {
    #[inline(always)]
    pub fn update(&mut self, bytes: &[u8]) {
        // Enough for the widest vector instructions.
        const BLOCK_BYTES: usize = 1 << 14;
        self.buffer.extend_from_slice(bytes);
        if self.buffer.len() >= BLOCK_BYTES {
            let aligned_length = self.buffer.len() / BLOCK_BYTES * BLOCK_BYTES;
            self.hasher.update(&self.buffer[..aligned_length]);
            self.buffer.drain(..aligned_length);
        }
    }

    /// Hashes the encoding of `value`.
    pub fn update_value<T: Serialize + ?Sized>(&mut self, value: &T) {
        write(value, self);
    }

    pub fn finalize(&self) -> Digest {
        Digest(self.hasher.clone().update(&self.buffer).finalize().into())
    }
}

impl Writer for &mut Hasher {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) -> Result<(), EncodeError> {
        self.update(bytes);
        Ok(())
    }
}

#[inline]
fn write<T: Serialize + ?Sized>(value: &T, writer: impl Writer) {
    bincode::serde::encode_into_writer(value, writer, CONFIG).expect("the value's sequences know their lengths");
}

/// Appends a value's bytes.
///
/// # Panics
///
/// If the type's `Serialize` fails or writes a sequence of unknown length. None of Surefoot's types do.
pub fn encode_into<T: Serialize + ?Sized>(value: &T, bytes: &mut Vec<u8>) {
    write(value, Appending(bytes));
}

/// Encodes `value`, and calls `on_field` with the bytes of each integer, tag, length and string in it.
pub(crate) fn visit_fields<T: Serialize + ?Sized>(value: &T, on_field: impl FnMut(&[u8])) {
    struct FieldWriter<F>(F);
    impl<F: FnMut(&[u8])> Writer for FieldWriter<F> {
        #[inline(always)]
        fn write(&mut self, bytes: &[u8]) -> Result<(), EncodeError> {
            self.0(bytes);
            Ok(())
        }
    }
    write(value, FieldWriter(on_field));
}

/// A value's bytes. See [`encode_into`].
pub fn encode<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    let mut bytes = Vec::new();
    encode_into(value, &mut bytes);
    bytes
}

/// Reads a value from the front of `bytes`, and leaves the rest there.
pub fn decode_prefix<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T, DecodeError> {
    // Borrowing means that a claimed length is checked against the bytes before anything is allocated for it.
    let (value, used) = bincode::serde::borrow_decode_from_slice(bytes, CONFIG).map_err(|error| match error {
        bincode::error::DecodeError::UnexpectedEnd { .. } => DecodeError::Truncated,
        bincode::error::DecodeError::OtherString(cause) => DecodeError::Malformed(cause),
        other => DecodeError::Malformed(other.to_string()),
    })?;
    *bytes = &bytes[used..];
    Ok(value)
}

/// Reads a value that takes up all of `bytes`.
pub fn decode<'a, T: Deserialize<'a>>(mut bytes: &'a [u8]) -> Result<T, DecodeError> {
    let value = decode_prefix(&mut bytes)?;
    expect_end(bytes).map(|()| value)
}

/// Fails unless `remaining`, the bytes after a decoded value, is empty.
pub(crate) fn expect_end(remaining: &[u8]) -> Result<(), DecodeError> {
    if remaining.is_empty() { Ok(()) } else { Err(DecodeError::Malformed("bytes follow the end".into())) }
}

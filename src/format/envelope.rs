//! The checksummed header of a baked level or a snapshot.

use super::version::FormatVersion;
use crate::codec::{self, DecodeError, Digest};
use alloc::vec::Vec;
use serde::Serialize;

/// The magic number, the version, the body's length and the body's digest.
const CHECKED_BYTES: usize = 8 + 4 + 8 + 32;
/// Those fields and their checksum.
const HEADER_BYTES: usize = CHECKED_BYTES + 8;

/// A kind of stored file.
pub struct Envelope {
    /// The kind's name in error messages.
    pub name: &'static str,
    pub magic: [u8; 8],
}

impl Envelope {
    /// Encodes a file of the current format version.
    pub fn encode(&self, body: &impl Serialize) -> Vec<u8> {
        let mut bytes = alloc::vec![0; HEADER_BYTES];
        codec::encode_into(body, &mut bytes);
        let (body, version) = (&bytes[HEADER_BYTES..], FormatVersion::CURRENT.number());
        let mut header = codec::encode(&(self.magic, version, body.len() as u64, Digest::of_bytes(body).0));
        codec::encode_into(&Digest::of_bytes(&header).short(), &mut header);
        bytes[..HEADER_BYTES].copy_from_slice(&header);
        bytes
    }

    /// Validates both checksums, and returns the file's format version and its body.
    pub fn decode<'a>(&self, bytes: &'a [u8]) -> Result<(FormatVersion, &'a [u8]), DecodeError> {
        let mut body = bytes.strip_prefix(&self.magic).ok_or(DecodeError::WrongKind(self.name))?;
        let (version, length, digest, checksum): (u32, u64, [u8; 32], u64) = codec::decode_prefix(&mut body)?;
        if Digest::of_bytes(&bytes[..CHECKED_BYTES]).short() != checksum {
            return Err(DecodeError::Damaged);
        }
        let version = FormatVersion::from_number(version)?;
        if (body.len() as u64) < length {
            Err(DecodeError::Truncated)
        } else if Digest::of_bytes(body).0 != digest {
            Err(DecodeError::Damaged)
        } else {
            Ok((version, body))
        }
    }
}

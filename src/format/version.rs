//! The format versions, and decoding a value of any of them.

use crate::codec::{self, DecodeError};
use serde::de::DeserializeOwned;

/// A version of the file formats. Levels, snapshots and replays share one numbering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormatVersion {
    V1 = 1,
    V2 = 2,
}

/// A wire struct of the current version, with its counterpart in each earlier version.
pub trait Versioned: DeserializeOwned {
    type V1: DeserializeOwned + Into<Self>;
}

impl FormatVersion {
    /// The version that this build writes.
    pub const CURRENT: Self = Self::V2;

    pub const fn number(self) -> u32 {
        self as u32
    }

    pub fn from_number(number: u32) -> Result<Self, DecodeError> {
        match number {
            0 => Err(DecodeError::Malformed("there is no format version 0".into())),
            1 => Ok(Self::V1),
            2 => Ok(Self::V2),
            found => Err(DecodeError::NewerFormat { found, supported: Self::CURRENT.number() }),
        }
    }

    /// Decodes a value of this version from the front of `bytes`, and migrates it to the current version.
    #[inline]
    pub fn decode_prefix<W: Versioned>(self, bytes: &mut &[u8]) -> Result<W, DecodeError> {
        match self {
            Self::V1 => codec::decode_prefix::<W::V1>(bytes).map(Into::into),
            Self::V2 => codec::decode_prefix(bytes),
        }
    }

    /// As [`Self::decode_prefix`], for a value that takes up all of `bytes`.
    #[inline]
    pub fn decode<W: Versioned>(self, mut bytes: &[u8]) -> Result<W, DecodeError> {
        let value = self.decode_prefix(&mut bytes)?;
        codec::expect_end(bytes).map(|()| value)
    }
}

//! A scalar in as few bytes as its value needs. Every keyframe stores all the settings, most of which are small or zero.

use crate::format::wire::map_values;
use crate::math;
use core::fmt;
use serde::de::{Error, SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Each byte holds seven bits, so 64 bits need ten.
const MAX_BYTE_COUNT: u32 = 10;
/// Set in every byte but the last.
const CONTINUATION: u8 = 0x80;

/// The bits of a scalar, zigzag-encoded and then written as unsigned LEB128.
#[derive(Clone, Copy, PartialEq)]
pub struct VarScalar(pub i64);

map_values!(math::Scalar as VarScalar, |scalar| VarScalar(scalar.to_bits()), |wire| Ok(Self::from_bits(wire.0)););

impl From<i64> for VarScalar {
    fn from(bits: i64) -> Self {
        Self(bits)
    }
}

impl Serialize for VarScalar {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let zigzag = ((self.0 << 1) ^ (self.0 >> 63)) as u64;
        let byte_count = (zigzag | 1).ilog2() / 7 + 1;
        let mut bytes = serializer.serialize_tuple(byte_count as usize)?;
        for index in 0..byte_count {
            let flag = if index + 1 < byte_count { CONTINUATION } else { 0 };
            bytes.serialize_element(&((zigzag >> (7 * index)) as u8 & !CONTINUATION | flag))?;
        }
        bytes.end()
    }
}

struct VarScalarVisitor;

impl<'de> Visitor<'de> for VarScalarVisitor {
    type Value = VarScalar;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a 64-bit integer in LEB128")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut bytes: A) -> Result<VarScalar, A::Error> {
        let mut value = 0_u128;
        for index in 0..MAX_BYTE_COUNT {
            let Some(byte) = bytes.next_element::<u8>()? else { break };
            value |= u128::from(byte & !CONTINUATION) << (7 * index);
            if byte & CONTINUATION == 0 {
                let Some(zigzag) = u64::try_from(value).ok().filter(|_| byte != 0 || index == 0) else { break };
                return Ok(VarScalar((zigzag >> 1) as i64 ^ -((zigzag & 1) as i64)));
            }
        }
        Err(A::Error::custom("a setting is not the shortest LEB128 encoding of a 64-bit integer"))
    }
}

impl<'de> Deserialize<'de> for VarScalar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(MAX_BYTE_COUNT as usize, VarScalarVisitor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::{decode, encode};

    #[test]
    fn every_magnitude_round_trips_in_its_shortest_form() {
        for (bits, byte_count) in [(0, 1), (-64, 1), (64, 2), (4 << 20, 4), (i64::MAX, 10), (i64::MIN, 10)] {
            let bytes = encode(&(VarScalar(bits), 7_u8));
            let (decoded, next_byte): (VarScalar, u8) = decode(&bytes).unwrap();
            assert_eq!((bytes.len() - 1, decoded.0, next_byte), (byte_count, bits, 7));
        }
    }

    #[test]
    fn a_padded_oversized_or_truncated_encoding_is_refused() {
        for bytes in [&[0x80, 0][..], &[0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 2], &[0xFF; 11], &[0x80]]
        {
            assert!(decode::<VarScalar>(bytes).is_err(), "{bytes:?}");
        }
    }
}

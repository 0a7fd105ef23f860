//! A stream of bits, lowest first, and the variable-length integer codes in it.

use crate::codec::DecodeError;
use alloc::vec::Vec;

/// A Rice code's quotient is unary below this value, and a wide number from it on.
const MAX_UNARY_QUOTIENT: u32 = 6;

fn reject_number() -> DecodeError {
    DecodeError::Malformed("a number is too large".into())
}

#[derive(Clone, Debug, Default)]
pub struct BitWriter {
    bytes: Vec<u8>,
    pending: u64,
    pending_bit_count: u32,
}

impl BitWriter {
    /// Writes the low `bit_count` bits of `value`, up to 32.
    #[inline]
    pub fn write_bits(&mut self, value: u32, bit_count: u32) {
        self.pending |= (u64::from(value) & ((1 << bit_count) - 1)) << self.pending_bit_count;
        self.pending_bit_count += bit_count;
        if self.pending_bit_count >= 32 {
            self.bytes.extend_from_slice(&(self.pending as u32).to_le_bytes());
            (self.pending, self.pending_bit_count) = (self.pending >> 32, self.pending_bit_count - 32);
        }
    }

    #[inline]
    fn write_wide_bits(&mut self, value: u64, bit_count: u32) {
        self.write_bits(value as u32, bit_count.min(32));
        self.write_bits((value >> 32) as u32, bit_count.saturating_sub(32));
    }

    /// Writes `flag`, and returns it.
    #[inline]
    pub fn write_flag(&mut self, flag: bool) -> bool {
        self.write_bits(flag.into(), 1);
        flag
    }

    /// Writes an exponential Golomb code: one bit for 0, three for 1 and 2, and so on.
    #[inline]
    pub fn write_number(&mut self, number: u32) {
        let successor = u64::from(number) + 1;
        let width = successor.ilog2();
        self.write_bits(0, width);
        self.write_bits(1, 1);
        self.write_bits(successor as u32, width);
    }

    /// Writes the bit length of `number`, and then its bits below the highest.
    pub fn write_wide_number(&mut self, number: u64) {
        let bit_length = u64::BITS - number.leading_zeros();
        self.write_number(bit_length);
        self.write_wide_bits(number, bit_length.saturating_sub(1));
    }

    /// Writes a Rice code (Rice and Plaunt, 1971), whose remainder has `remainder_bits` bits, fewer than 64.
    #[inline]
    pub fn write_rice(&mut self, number: u64, remainder_bits: u32) {
        let quotient = number >> remainder_bits;
        match quotient.checked_sub(MAX_UNARY_QUOTIENT.into()) {
            None => self.write_bits(1 << quotient, quotient as u32 + 1),
            Some(excess) => {
                self.write_bits(0, MAX_UNARY_QUOTIENT);
                self.write_wide_number(excess);
            }
        }
        self.write_wide_bits(number, remainder_bits);
    }

    /// Writes the count of ascending `indices`, and then the gap before each.
    pub fn write_indices(&mut self, indices: &[usize]) {
        self.write_number(indices.len() as u32);
        let mut min_index = 0;
        for &index in indices {
            self.write_number((index - min_index) as u32);
            min_index = index + 1;
        }
    }

    /// The length in bytes, including a partial last byte.
    #[cfg(feature = "std")]
    pub fn len(&self) -> usize {
        self.bytes.len() + self.pending_bit_count.div_ceil(8) as usize
    }

    /// Moves the stream to the end of `output`, padding its last byte with zeros.
    pub fn drain_into(&mut self, output: &mut Vec<u8>) {
        output.append(&mut self.bytes);
        output.extend_from_slice(&self.pending.to_le_bytes()[..self.pending_bit_count.div_ceil(8) as usize]);
        (self.pending, self.pending_bit_count) = (0, 0);
    }
}

pub struct BitReader<'a> {
    pub bytes: &'a [u8],
    /// In bits.
    pub position: u64,
}

impl<'a> BitReader<'a> {
    /// At least the next 57 bits, with zeros past the end.
    #[inline]
    fn peek(&self) -> u64 {
        let rest = &self.bytes[(self.position / 8) as usize..];
        let word = match rest.first_chunk() {
            Some(bytes) => u64::from_le_bytes(*bytes),
            None => rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        word >> (self.position % 8)
    }

    #[inline]
    fn skip(&mut self, bit_count: u32) -> Result<(), DecodeError> {
        if u64::from(bit_count) > self.bytes.len() as u64 * 8 - self.position {
            return Err(DecodeError::Truncated);
        }
        self.position += u64::from(bit_count);
        Ok(())
    }

    /// Reads up to 32 bits.
    #[inline]
    pub fn read_bits(&mut self, bit_count: u32) -> Result<u32, DecodeError> {
        let value = self.peek() & ((1 << bit_count) - 1);
        self.skip(bit_count).map(|()| value as u32)
    }

    #[inline]
    fn read_wide_bits(&mut self, bit_count: u32) -> Result<u64, DecodeError> {
        let low = u64::from(self.read_bits(bit_count.min(32))?);
        Ok(if bit_count > 32 { low | u64::from(self.read_bits(bit_count - 32)?) << 32 } else { low })
    }

    #[inline]
    pub fn read_flag(&mut self) -> Result<bool, DecodeError> {
        self.read_bits(1).map(|bit| bit == 1)
    }

    #[inline]
    pub fn read_number(&mut self) -> Result<u32, DecodeError> {
        let width = self.peek().trailing_zeros();
        self.skip(width + 1)?;
        if width > 32 {
            return Err(reject_number());
        }
        u32::try_from((1 << width | u64::from(self.read_bits(width)?)) - 1).map_err(|_| reject_number())
    }

    pub fn read_wide_number(&mut self) -> Result<u64, DecodeError> {
        match self.read_number()? {
            0 => Ok(0),
            bit_length @ ..=u64::BITS => Ok(1 << (bit_length - 1) | self.read_wide_bits(bit_length - 1)?),
            _ => Err(reject_number()),
        }
    }

    /// Bits of the number above the lowest 64 are discarded.
    #[inline]
    pub fn read_rice(&mut self, remainder_bits: u32) -> Result<u64, DecodeError> {
        let quotient = match self.peek().trailing_zeros() {
            zero_count @ ..MAX_UNARY_QUOTIENT => self.skip(zero_count + 1).map(|()| u64::from(zero_count))?,
            _ => {
                self.skip(MAX_UNARY_QUOTIENT)?;
                self.read_wide_number()?.wrapping_add(MAX_UNARY_QUOTIENT.into())
            }
        };
        Ok(quotient << remainder_bits | self.read_wide_bits(remainder_bits)?)
    }

    /// Replaces `indices` with an ascending list, each of which must be less than `index_count`.
    pub fn read_indices(&mut self, index_count: usize, indices: &mut Vec<usize>) -> Result<(), DecodeError> {
        indices.clear();
        for _ in 0..self.read_number()? {
            let index = indices.last().map_or(0, |last| last + 1).saturating_add(self.read_number()? as usize);
            if index >= index_count {
                return Err(DecodeError::Malformed(alloc::format!("index {index} is not less than {index_count}")));
            }
            indices.push(index);
        }
        Ok(())
    }

    /// Reads the zeros that pad the current byte, and returns the bytes after it.
    pub fn read_padding(&mut self) -> Result<&'a [u8], DecodeError> {
        match self.read_bits((self.position.wrapping_neg() % 8) as u32)? {
            0 => Ok(&self.bytes[(self.position / 8) as usize..]),
            _ => Err(DecodeError::Malformed("the padding bits are not zero".into())),
        }
    }
}

//! Frames to records.

use super::bits::BitReader;
use super::field_set::FieldSet;
use super::layout::read_edits;
use crate::codec::DecodeError;
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem;

/// True if `frame` starts with a key frame, at which a new [`Decoder`] can start.
pub fn is_key_frame(frame: &[u8]) -> bool {
    BitReader { bytes: frame, position: 0 }.read_flag() == Ok(true)
}

/// Decodes the frames of an [`Encoder`](super::Encoder). Its memory, and its time for each frame, are proportional to
/// the length of the record, whatever bytes it is given.
#[derive(Clone, Debug)]
pub struct Decoder {
    max_record_length: usize,
    fields: Box<FieldSet>,
    /// False before the first key frame, and after an error.
    is_synchronized: bool,
    listed_indices: Vec<usize>,
}

impl Decoder {
    /// A decoder that refuses a record of more than `max_record_length` bytes.
    pub fn new(max_record_length: usize) -> Self {
        let (fields, listed_indices) = Default::default();
        Self { max_record_length, fields, is_synchronized: false, listed_indices }
    }

    /// Decodes the frame at the front of `bytes`, leaves the rest there, and returns the bytes of its record.
    ///
    /// # Errors
    ///
    /// If the frame is truncated or malformed. Every frame is then refused until the next key frame.
    pub fn decode(&mut self, bytes: &mut &[u8]) -> Result<&[u8], DecodeError> {
        let mut bits = BitReader { bytes, position: 0 };
        self.read_frame(&mut bits)?;
        *bytes = bits.read_padding().inspect_err(|_| self.is_synchronized = false)?;
        Ok(self.fields.bytes())
    }

    /// As [`Self::decode`], without padding.
    pub(crate) fn read_frame(&mut self, bits: &mut BitReader) -> Result<&[u8], DecodeError> {
        let was_synchronized = mem::replace(&mut self.is_synchronized, false);
        if bits.read_flag()? {
            self.fields.take_fields();
        } else if !was_synchronized {
            return Err(DecodeError::Malformed("a key frame is missing".into()));
        }
        read_edits(&mut self.fields, self.max_record_length, bits)?;
        bits.read_indices(self.fields.field_count(), &mut self.listed_indices)?;
        self.fields.advance(&self.listed_indices, |_, code| code.read(bits))?;
        self.is_synchronized = true;
        Ok(self.fields.bytes())
    }
}

//! The value that one frame encodes.

use crate::codec;
use alloc::vec::Vec;
use serde::Serialize;

/// Encoded values, divided into fields of 1, 2, 4 or 8 bytes.
///
/// Each pushed value is a *part*, which the encoder compares with the previous record's part of the same index. Push
/// each player's input separately, so that a change in the length of one does not disturb the prediction of the others.
#[derive(Clone, Debug, Default)]
pub struct Record {
    bytes: Vec<u8>,
    /// The length in bytes of each field.
    widths: Vec<u8>,
    /// The index in `widths` at which each part ends.
    part_ends: Vec<usize>,
}

impl Record {
    /// Removes every part, and keeps the memory.
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.widths.clear();
        self.part_ends.clear();
    }

    /// Appends the encoding of `value` as a part. It panics if [`codec::encode_into`] would.
    pub fn push<T: Serialize + ?Sized>(&mut self, value: &T) {
        codec::visit_fields(value, |bytes| self.append_fields(bytes, 8));
        self.part_ends.push(self.widths.len());
    }

    /// Appends bytes of unknown structure as a part, in fields of two bytes.
    pub fn push_bytes(&mut self, bytes: &[u8]) {
        self.append_fields(bytes, 2);
        self.part_ends.push(self.widths.len());
    }

    /// Appends a part whose fields have the given `widths`, which sum to the length of `bytes`.
    #[cfg(feature = "std")]
    #[inline]
    pub(crate) fn push_fields(&mut self, bytes: &[u8], widths: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        self.widths.extend_from_slice(widths);
        self.part_ends.push(self.widths.len());
    }

    #[inline(always)]
    fn append_fields(&mut self, bytes: &[u8], max_width: usize) {
        self.bytes.extend_from_slice(bytes);
        let mut remaining_length = bytes.len();
        while remaining_length > 0 {
            let width = 1 << remaining_length.min(max_width).ilog2();
            self.widths.push(width);
            remaining_length -= usize::from(width);
        }
    }

    /// The concatenated parts, as [`Decoder::decode`](super::Decoder::decode) returns them.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The length in bytes of each field.
    pub(crate) fn widths(&self) -> &[u8] {
        &self.widths
    }

    /// The widths of the fields of the part at `index`. A part past the last has none.
    pub(super) fn get_part_widths(&self, index: usize) -> &[u8] {
        let start = || index.checked_sub(1).map_or(0, |previous| self.part_ends[previous]);
        self.part_ends.get(index).map_or(&[], |&end| &self.widths[start()..end])
    }

    pub(super) fn part_count(&self) -> usize {
        self.part_ends.len()
    }

    /// Copies `source`, reusing the memory.
    pub(super) fn copy_from(&mut self, source: &Self) {
        self.bytes.clone_from(&source.bytes);
        self.widths.clone_from(&source.widths);
        self.part_ends.clone_from(&source.part_ends);
    }
}

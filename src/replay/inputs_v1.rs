//! Reading the inputs of format version 1: numbered rows of 16-bit words, stored as the differences of those that changed.
//!
//! A character's input is one row, and a game's input is several.

use super::error::malformed;
use crate::DecodeError;
use crate::delta::BitReader;
use crate::format::record;
use std::collections::BTreeMap;
use std::vec::Vec;

/// The most rows that change in one tick.
const MAX_CHANGES: usize = 1 << 16;
const ROW_BYTES: usize = 16;

/// Each row as it was last stored since the keyframe. A row that has not been stored is all zeros.
struct Rows {
    /// Rows numbered below [`MAX_CHANGES`], indexed by number, because most games number their characters from zero.
    dense: Vec<RowState>,
    sparse: BTreeMap<u32, RowState>,
    used_count: usize,
}

#[derive(Clone, Default)]
struct RowState {
    is_used: bool,
    bytes: [u8; ROW_BYTES],
    /// A bit for each word that changed when the row was last stored.
    change_mask: u32,
}

/// The indices of the set bits of `mask`, lowest first.
fn iterate_set_bits(mut mask: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let index = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        index
    })
}

impl Rows {
    fn new() -> Self {
        Self { dense: Vec::new(), sparse: BTreeMap::new(), used_count: 0 }
    }

    #[inline]
    fn get_or_insert(&mut self, number: u32) -> &mut RowState {
        let index = number as usize;
        if (self.dense.len()..MAX_CHANGES).contains(&index) {
            self.dense.resize(index + 1, RowState::default());
        }
        let row = self.dense.get_mut(index).unwrap_or_else(|| self.sparse.entry(number).or_default());
        self.used_count += usize::from(!core::mem::replace(&mut row.is_used, true));
        row
    }

    /// Reads one tick's changes, and calls `on_change` with the number and bytes of each row.
    fn read(
        &mut self,
        bits: &mut BitReader<'_>,
        mut on_change: impl FnMut(u32, &[u8; ROW_BYTES]) -> Result<(), DecodeError>,
    ) -> Result<(), DecodeError> {
        let count = bits.read_number()?;
        if count as usize > MAX_CHANGES || self.used_count > MAX_CHANGES {
            return Err(malformed("there are too many inputs"));
        }
        let mut min_number = 0;
        for _ in 0..count {
            let number = min_number + u64::from(bits.read_number()?);
            min_number = number + 1;
            let number = u32::try_from(number).map_err(|_| malformed("an input's number is too large"))?;
            let row = self.get_or_insert(number);
            if bits.read_flag()? {
                row.change_mask = bits.read_bits(ROW_BYTES as u32 / 2)?;
            }
            for index in iterate_set_bits(row.change_mask) {
                let width = bits.read_bits(4)?;
                let zigzag = (1 << width | bits.read_bits(width)?) as u16;
                let difference = (zigzag >> 1) ^ (zigzag & 1).wrapping_neg();
                let word = &mut row.bytes.as_chunks_mut().0[index];
                *word = u16::from_le_bytes(*word).wrapping_add(difference).to_le_bytes();
            }
            on_change(number, &row.bytes)?;
        }
        Ok(())
    }
}

/// Decodes the inputs that follow one keyframe.
pub(super) struct InputDecoderV1 {
    character_rows: Rows,
    game_rows: Rows,
}

impl InputDecoderV1 {
    pub fn new() -> Self {
        Self { character_rows: Rows::new(), game_rows: Rows::new() }
    }

    /// Appends one tick's changed inputs to `step`.
    pub fn read_inputs(&mut self, bits: &mut BitReader<'_>, step: &mut Vec<u8>) -> Result<(), DecodeError> {
        let mut changes = Vec::new();
        self.character_rows.read(bits, |id, input| {
            changes.push((id, *input));
            Ok(())
        })?;
        record::encode_step_inputs(&changes, step);
        Ok(())
    }

    /// Applies one tick's changes to the game's `input`.
    pub fn read_game_input(&mut self, bits: &mut BitReader<'_>, input: &mut Vec<u8>) -> Result<(), DecodeError> {
        if bits.read_flag()? {
            let length = bits.read_number()? as usize;
            if length > MAX_CHANGES * ROW_BYTES {
                return Err(malformed("the game's input is too long"));
            }
            input.resize(length, 0);
        }
        self.game_rows.read(bits, |number, row| {
            let part = input.chunks_mut(ROW_BYTES).nth(number as usize);
            let part = part.ok_or_else(|| malformed("a change is past the end of the game's input"))?;
            part.copy_from_slice(&row[..part.len()]);
            Ok(())
        })
    }
}

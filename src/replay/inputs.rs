//! The inputs of a tick, as [delta](crate::delta) frames: one of the game's input, and one of the characters' table.
//!
//! The table has a row for each character that has been given an input since the last keyframe, in order of arrival.

use super::error::malformed;
use super::link::{Link, LinkFinder};
use crate::DecodeError;
use crate::delta::{self, BitReader, BitWriter, Record};
use crate::format::record::{self, EncodedInput};
use crate::limits::MAX_CHARACTERS;
use std::collections::BTreeMap;
use std::vec::Vec;

/// The most bytes of a game's own input in one tick.
pub const MAX_GAME_INPUT: usize = 1 << 20;

/// A keyframe follows the tick that brings the table to more rows than this.
const KEYFRAME_ROW_COUNT: usize = 1 << 16;
/// The fields of a row: the character's id, its link, and its input's vector, yaw, buttons and kind.
const ROW_WIDTHS: [u8; 8] = [4, 4, 4, 4, 4, 2, 1, 1];
const ROW_BYTES: usize = 4 + 4 + size_of::<EncodedInput>();

struct Row {
    id: u32,
    input: EncodedInput,
    link: Link,
    /// True if `input` has changed in the current tick.
    has_changed: bool,
}

/// Encodes the inputs that follow one keyframe.
#[derive(Default)]
pub(super) struct InputEncoder {
    rows: Vec<Row>,
    row_indices: BTreeMap<u32, usize>,
    /// The rows that are given their previous input again, as after a `Stop` or a respawn.
    repeated_indices: Vec<usize>,
    table: Record,
    table_encoder: delta::Encoder,
    game_encoder: delta::Encoder,
}

impl InputEncoder {
    /// True if the table must be cleared by a keyframe, to bound a reader's memory.
    pub fn is_full(&self) -> bool {
        self.rows.len() > KEYFRAME_ROW_COUNT
    }

    /// Writes the `inputs` that were given in one tick, whose ids are distinct.
    pub fn write_inputs(&mut self, inputs: &[(u32, EncodedInput)], game_input: Option<&Record>, bits: &mut BitWriter) {
        self.update_rows(inputs);
        if let Some(game_input) = game_input {
            self.game_encoder.write_frame(game_input, bits);
            let mut finder = LinkFinder::new(game_input);
            for Row { input, link, has_changed, .. } in &mut self.rows {
                if link.is_broken(input, game_input.as_bytes()) || link.0 == 0 && *has_changed {
                    *link = finder.find_link(input);
                }
                *has_changed = false;
            }
        }
        let game_input = game_input.map_or(&[][..], Record::as_bytes);
        self.table.clear();
        for &Row { id, input, link, .. } in &self.rows {
            let mut bytes = [0; ROW_BYTES];
            bytes[..4].copy_from_slice(&id.to_le_bytes());
            bytes[4..8].copy_from_slice(&link.0.to_le_bytes());
            bytes[8..].copy_from_slice(&link.strip(input, game_input));
            self.table.push_fields(&bytes, &ROW_WIDTHS);
        }
        self.table_encoder.write_frame(&self.table, bits);
        bits.write_indices(&self.repeated_indices);
    }

    fn update_rows(&mut self, inputs: &[(u32, EncodedInput)]) {
        self.repeated_indices.clear();
        for &(id, input) in inputs {
            let index = *self.row_indices.entry(id).or_insert(self.rows.len());
            match self.rows.get_mut(index) {
                Some(row) if row.input == input => self.repeated_indices.push(index),
                Some(row) => (row.input, row.has_changed) = (input, true),
                None => self.rows.push(Row { id, input, link: Link::default(), has_changed: true }),
            }
        }
        self.repeated_indices.sort_unstable();
    }
}

/// Decodes the inputs that follow one keyframe.
pub(super) struct InputDecoder {
    /// Each row's id and input after the previous tick.
    rows: Vec<(u32, EncodedInput)>,
    repeated_indices: Vec<usize>,
    given_inputs: Vec<(u32, EncodedInput)>,
    table_decoder: delta::Decoder,
    game_decoder: Option<delta::Decoder>,
}

impl InputDecoder {
    pub fn new(has_game: bool) -> Self {
        let (rows, repeated_indices, given_inputs) = Default::default();
        let table_decoder = delta::Decoder::new((KEYFRAME_ROW_COUNT + MAX_CHARACTERS) * ROW_BYTES);
        let game_decoder = has_game.then(|| delta::Decoder::new(MAX_GAME_INPUT));
        Self { rows, repeated_indices, given_inputs, table_decoder, game_decoder }
    }

    /// Reads one tick: replaces `game_input`, and appends the inputs that were given to `step`, in order of id.
    pub fn read_inputs(
        &mut self,
        bits: &mut BitReader<'_>,
        game_input: &mut Vec<u8>,
        step: &mut Vec<u8>,
    ) -> Result<(), DecodeError> {
        if let Some(decoder) = &mut self.game_decoder {
            game_input.clear();
            game_input.extend_from_slice(decoder.read_frame(bits)?);
        }
        let (table, remainder) = self.table_decoder.read_frame(bits)?.as_chunks::<ROW_BYTES>();
        if !remainder.is_empty() || table.len() < self.rows.len() {
            return Err(malformed("the table of inputs has lost a row, or ends within one"));
        }
        bits.read_indices(self.rows.len(), &mut self.repeated_indices)?;

        self.given_inputs.clear();
        let mut repeated_indices = self.repeated_indices.iter().peekable();
        for (index, &[a, b, c, d, e, f, g, h, input @ ..]) in table.iter().enumerate() {
            let (id, link) = (u32::from_le_bytes([a, b, c, d]), Link(u32::from_le_bytes([e, f, g, h])));
            let row = (id, link.restore(input, game_input)?);
            if repeated_indices.next_if_eq(&&index).is_some() || self.rows.get(index) != Some(&row) {
                self.given_inputs.push(row);
                match self.rows.get_mut(index) {
                    Some(previous) => *previous = row,
                    None => self.rows.push(row),
                }
            }
        }
        self.given_inputs.sort_by_key(|&(id, _)| id);
        record::encode_step_inputs(&self.given_inputs, step);
        Ok(())
    }
}

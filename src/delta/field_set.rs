//! The state that an encoder and a decoder share. A frame visits only the fields that it lists or predicts.

use super::field::{DeltaCode, Field};
use super::predictor::sign_extend;
use alloc::vec::Vec;
use core::mem;

#[derive(Clone, Debug, Default)]
pub(super) struct FieldSet {
    fields: Vec<Field>,
    /// The values of `fields`, as a record.
    bytes: Vec<u8>,
    /// Ascending.
    predicted_indices: Vec<usize>,
    /// Spare memory for the next frame's `predicted_indices`.
    spare_indices: Vec<usize>,
    /// The number of the frame that is being coded.
    frame: u64,
}

impl FieldSet {
    pub fn field_count(&self) -> usize {
        self.fields.len()
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// Removes and returns every field.
    pub fn take_fields(&mut self) -> Vec<Field> {
        self.bytes.clear();
        self.predicted_indices.clear();
        mem::take(&mut self.fields)
    }

    /// Lays out `fields` in order. The set must be empty.
    pub fn set_fields(&mut self, fields: Vec<Field>) {
        self.fields = fields;
        for (index, field) in self.fields.iter_mut().enumerate() {
            field.offset = self.bytes.len();
            self.bytes.extend_from_slice(&field.value.to_le_bytes()[..field.width.into()]);
            self.predicted_indices.extend(field.predictor.is_some().then_some(index));
        }
    }

    /// Replaces `indices` with those of the fields that a frame must list to give `record`, which has this layout.
    pub fn find_listed_indices(&self, record: &[u8], indices: &mut Vec<usize>) {
        indices.clear();
        let (mut offset, mut index) = (0, 0);
        while let Some(distance) = find_mismatch(&self.bytes[offset..], &record[offset..]) {
            // Every field has at least one byte, which bounds the search.
            let candidates = &self.fields[index..self.fields.len().min(index + distance + 1)];
            index += candidates.partition_point(|field| field.offset <= offset + distance) - 1;
            let field = &self.fields[index];
            indices.extend(field.must_list(field.compute_delta(record)).then_some(index));
            (offset, index) = (field.offset + usize::from(field.width), index + 1);
        }
    }

    /// Advances by one frame. `code_delta` writes or reads the delta of each listed or predicted field, in order of
    /// index, and returns it. `listed_indices` is ascending.
    #[inline]
    pub fn advance<E>(
        &mut self,
        listed_indices: &[usize],
        mut code_delta: impl FnMut(&Field, DeltaCode) -> Result<i64, E>,
    ) -> Result<(), E> {
        let Self { fields, bytes, predicted_indices, spare_indices, frame } = self;
        mem::swap(predicted_indices, spare_indices);
        predicted_indices.clear();
        let (mut listed, mut predicted) = (listed_indices.iter().peekable(), spare_indices.iter().peekable());
        while let Some(index) = listed.peek().into_iter().chain(predicted.peek()).map(|&&index| index).min() {
            let (is_listed, _) = (listed.next_if_eq(&&index).is_some(), predicted.next_if_eq(&&index));
            let field = &fields[index];
            let predictions = field.predictor.as_ref().map_or([0; 4], |predictor| {
                // If this is the Z of a vector, its X is two fields before.
                let paired = index.checked_sub(2).map(|index| &fields[index]).filter(|x| x.width == field.width);
                predictor.compute_predictions(field.value, paired.and_then(|x| x.get_narrow_values(*frame)))
            });
            let code = match &field.predictor {
                Some(predictor) if !is_listed => DeltaCode::Residual(predictor, &predictions),
                _ => DeltaCode::Listed,
            };
            let delta = sign_extend(code_delta(field, code)?, field.width);
            let field = &mut fields[index];
            field.apply_delta(delta, &predictions, *frame);
            field.store_value(bytes);
            predicted_indices.extend(field.predictor.is_some().then_some(index));
        }
        *frame += 1;
        Ok(())
    }
}

/// The first index at which two slices of one length differ.
#[inline]
fn find_mismatch(left: &[u8], right: &[u8]) -> Option<usize> {
    let words = left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0);
    let start = 8 * words.take_while(|(left, right)| left == right).count();
    left[start..].iter().zip(&right[start..]).position(|(left, right)| left != right).map(|index| start + index)
}

//! The state of one integer field, which is the same in the encoder and the decoder.
//!
//! A frame *lists* the fields that change rarely, each with its delta. A field that changes twice in quick succession
//! becomes *predicted*: it then has a residual in every frame, and is not listed.

use super::bits::{BitReader, BitWriter};
use super::predictor::{Predictions, Predictor, sign_extend};
use crate::codec::DecodeError;
use alloc::boxed::Box;

/// About what listing a change costs, in bits, beyond those of its delta. A field becomes predicted if residuals for the
/// frames between its last two changes would have cost no more.
const LISTING_BITS: u64 = 16;

#[derive(Clone, Debug)]
pub(super) struct Field {
    /// The position and the length in the record, in bytes.
    pub offset: usize,
    pub width: u8,
    /// Sign-extended from `width`.
    pub value: i64,
    /// The number of the frame that last inserted or changed the field, and the value before it.
    change_frame: u64,
    previous_value: i64,
    /// False until the field changes in a frame after the one that inserted it.
    has_changed: bool,
    pub predictor: Option<Box<Predictor>>,
}

impl Field {
    /// A field of value zero, which frame number `frame` inserts.
    pub fn new(width: u8, frame: u64) -> Self {
        Self { offset: 0, width, value: 0, change_frame: frame, previous_value: 0, has_changed: false, predictor: None }
    }

    /// The difference from the current value to the field's value in `record`, modulo the width.
    #[inline]
    pub fn compute_delta(&self, record: &[u8]) -> i64 {
        let bytes = &record[self.offset..][..self.width.into()];
        let value = bytes.iter().rfold(0, |value, &byte| value << 8 | i64::from(byte));
        sign_extend(value.wrapping_sub(self.value), self.width)
    }

    /// Copies the value to its position in `record`.
    #[inline]
    pub fn store_value(&self, record: &mut [u8]) {
        let bytes = &mut record[self.offset..][..self.width.into()];
        bytes.iter_mut().zip(self.value.to_le_bytes()).for_each(|(target, byte)| *target = byte);
    }

    /// True if a frame must list the field to change it by `delta`, which is not zero.
    #[inline]
    pub fn must_list(&self, delta: i64) -> bool {
        !self.predictor.as_ref().is_some_and(|predictor| predictor.can_encode(delta))
    }

    /// The values before and after `frame`, if both fit 32 bits.
    #[inline]
    pub fn get_narrow_values(&self, frame: u64) -> Option<(i32, i32)> {
        let old_value = if self.change_frame == frame { self.previous_value } else { self.value };
        Some((old_value.try_into().ok()?, self.value.try_into().ok()?))
    }

    /// Applies the `delta` of frame number `frame`. `predictions` are those of the predictor, if there is one.
    #[inline]
    pub fn apply_delta(&mut self, delta: i64, predictions: &Predictions, frame: u64) {
        let value = sign_extend(self.value.wrapping_add(delta), self.width);
        if let Some(predictor) = &mut self.predictor {
            predictor.update(delta, predictions);
            self.predictor.take_if(|predictor| predictor.is_idle());
        } else if delta != 0 && self.has_changed {
            let residual_bits = (delta.unsigned_abs() >> (value | delta).trailing_zeros()).ilog2() + 2;
            if (frame - self.change_frame - 1).saturating_mul(residual_bits.into()) <= LISTING_BITS {
                self.predictor = Some(Box::new(Predictor::new(self.width, value, delta)));
            }
        }
        if delta != 0 {
            self.has_changed = frame != self.change_frame;
            (self.change_frame, self.previous_value, self.value) = (frame, self.value, value);
        }
    }
}

/// How a frame stores one field's delta.
pub(super) enum DeltaCode<'a> {
    Listed,
    Residual(&'a Predictor, &'a Predictions),
}

impl DeltaCode<'_> {
    /// A listed `delta` is not zero.
    #[inline]
    pub fn write(&self, delta: i64, bits: &mut BitWriter) {
        match self {
            Self::Listed => {
                bits.write_flag(delta < 0);
                bits.write_number(delta.trailing_zeros());
                bits.write_wide_number(delta.unsigned_abs() >> delta.trailing_zeros() >> 1);
            }
            Self::Residual(predictor, predictions) => predictor.write_residual(delta, predictions, bits),
        }
    }

    #[inline]
    pub fn read(&self, bits: &mut BitReader) -> Result<i64, DecodeError> {
        match self {
            Self::Listed => {
                let (is_negative, zero_bit_count) = (bits.read_flag()?, bits.read_number()?);
                let magnitude = (bits.read_wide_number()? << 1 | 1).unbounded_shl(zero_bit_count) as i64;
                Ok(if is_negative { magnitude.wrapping_neg() } else { magnitude })
            }
            Self::Residual(predictor, predictions) => predictor.read_residual(predictions, bits),
        }
    }
}

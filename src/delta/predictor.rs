//! Predicts the next delta of a field that changes on most ticks.
//!
//! The encoder and the decoder run the same predictor on the same deltas, so none of its state is transmitted.

use super::bits::{BitReader, BitWriter};
use crate::codec::DecodeError;

/// Each error sum decays by 2^−`WINDOW_BITS` a tick, so it is about 2^`WINDOW_BITS` times the mean error.
const WINDOW_BITS: u32 = 3;
/// One error counts as at most this multiple of the mean, so that an outlier does not lengthen the following codes.
const MAX_ERROR_RATIO: u64 = 6;
/// Keeps the error sums within 64 bits.
const MAX_ERROR: u64 = 1 << 56;
/// A field stops being predicted once it has cost more than this many bits without changing.
const MAX_IDLE_BITS: u32 = 24;

/// The candidate predictions of a delta: constant velocity, no change, constant acceleration, and constant length.
pub(super) type Predictions = [i64; 4];

/// Interleaves the signs: 0, −1, 1, −2 become 0, 1, 2, 3.
fn encode_zigzag(value: i64) -> u64 {
    ((value << 1) ^ (value >> 63)) as u64
}

fn decode_zigzag(code: u64) -> i64 {
    (code >> 1) as i64 ^ -((code & 1) as i64)
}

/// Sign-extends the low `width` bytes of `value`.
#[inline]
pub(super) fn sign_extend(value: i64, width: u8) -> i64 {
    let unused_bits = 64 - 8 * width;
    value << unused_bits >> unused_bits
}

#[derive(Clone, Debug)]
pub(super) struct Predictor {
    /// The field's length in bytes. Deltas wrap at it.
    width: u8,
    /// The number of low bits that have been zero in every delta, as for an 8-bit stick in a `Scalar`.
    zero_bit_count: u32,
    /// The last delta, and its difference from the one before.
    velocity: i64,
    acceleration: i64,
    /// A decaying sum of the zigzag-coded errors of each of the [`Predictions`].
    error_sums: [u64; 4],
    /// The approximate cost in bits since the field last changed.
    idle_bits: u32,
}

impl Predictor {
    /// `delta` is not zero, and has just brought the field to `value`.
    pub fn new(width: u8, value: i64, delta: i64) -> Self {
        let error_sums = [encode_zigzag(delta).min(MAX_ERROR) << WINDOW_BITS; 4];
        let zero_bit_count = (value | delta).trailing_zeros();
        Self { width, zero_bit_count, velocity: delta, acceleration: 0, error_sums, idle_bits: 0 }
    }

    /// False if `delta` has a set bit that a residual omits.
    #[inline]
    pub fn can_encode(&self, delta: i64) -> bool {
        delta.trailing_zeros() >= self.zero_bit_count
    }

    /// True if predicting the field now costs more than listing its changes.
    pub fn is_idle(&self) -> bool {
        self.idle_bits > MAX_IDLE_BITS
    }

    /// The predictions for a field at `value`. `paired_values` holds the previous and the new value of the other
    /// horizontal component, if the field may be the Z of a vector whose length is constant.
    #[inline]
    pub fn compute_predictions(&self, value: i64, paired_values: Option<(i32, i32)>) -> Predictions {
        let keep_length = |(old_x, new_x): (i32, i32)| {
            let square = |component: i32| u64::from(component.unsigned_abs()).pow(2);
            let magnitude = (square(old_x) + square(value.try_into().ok()?)).saturating_sub(square(new_x)).isqrt();
            let sign = if value.wrapping_add(self.velocity) < 0 { -1 } else { 1 };
            Some(sign * magnitude as i64 - value)
        };
        let length_delta = paired_values.and_then(keep_length).unwrap_or(0);
        let length_delta = length_delta >> self.zero_bit_count << self.zero_bit_count;
        [self.velocity, 0, self.velocity.wrapping_add(self.acceleration), length_delta]
    }

    /// The first prediction with the least recent error, and the Rice parameter for that error.
    #[inline]
    fn select_prediction(&self, predictions: &Predictions) -> (i64, u32) {
        let best = (0..predictions.len()).min_by_key(|&index| self.error_sums[index]).unwrap_or_default();
        (predictions[best], (self.error_sums[best] >> WINDOW_BITS >> self.zero_bit_count | 1).ilog2())
    }

    #[inline]
    pub fn write_residual(&self, delta: i64, predictions: &Predictions, bits: &mut BitWriter) {
        let (prediction, remainder_bits) = self.select_prediction(predictions);
        let residual = sign_extend(delta.wrapping_sub(prediction), self.width) >> self.zero_bit_count;
        bits.write_rice(encode_zigzag(residual), remainder_bits);
    }

    /// Reads a residual, and returns the delta.
    #[inline]
    pub fn read_residual(&self, predictions: &Predictions, bits: &mut BitReader) -> Result<i64, DecodeError> {
        let (prediction, remainder_bits) = self.select_prediction(predictions);
        let residual = decode_zigzag(bits.read_rice(remainder_bits)?);
        Ok(sign_extend(prediction.wrapping_add(residual << self.zero_bit_count), self.width))
    }

    #[inline]
    pub fn update(&mut self, delta: i64, predictions: &Predictions) {
        self.idle_bits = if delta == 0 { self.idle_bits + 1 + self.select_prediction(predictions).1 } else { 0 };
        self.zero_bit_count = self.zero_bit_count.min(delta.trailing_zeros());
        let unit = (1 << self.zero_bit_count).min(MAX_ERROR);
        for (sum, &prediction) in self.error_sums.iter_mut().zip(predictions) {
            let error = encode_zigzag(sign_extend(delta.wrapping_sub(prediction), self.width));
            let mean = *sum >> WINDOW_BITS;
            *sum = *sum - mean + error.min(MAX_ERROR_RATIO * (mean + unit)).min(MAX_ERROR);
        }
        (self.velocity, self.acceleration) = (delta, delta.wrapping_sub(self.velocity));
    }
}

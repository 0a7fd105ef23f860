//! Normalisation of integer vectors and quaternions by reciprocal square root. The results count 2⁻³⁰.

use super::rounding::{UNIT, UNIT_BITS, shift, shift_wide};

/// `1 / √x` in 2⁻¹⁵, at the midpoint of each of 512 equal intervals of 0..1. Only the entries from ¼ up are used.
const RECIPROCAL_ROOTS: [u16; 512] = {
    let mut table = [0; 512];
    let mut index = 128;
    while index < 512 {
        table[index] = ((1_u64 << 40) / (2 * index as u64 + 1)).isqrt() as u16;
        index += 1;
    }
    table
};

/// The fraction of itself to add to a nearly unit vector to correct its length: one Newton iteration for `1 / √x`,
/// starting from 1. `length_squared` counts 2⁻⁶⁰.
#[inline(always)]
pub fn compute_unit_correction(length_squared: i64) -> i64 {
    shift(UNIT * UNIT - length_squared, UNIT_BITS + 1)
}

/// Whether the length is one, to within the error that normalisation and a few changes of frame leave.
pub fn is_unit(components: &[i32]) -> bool {
    let length_squared: i128 = components.iter().map(|&component| i128::from(component).pow(2)).sum();
    (length_squared - i128::from(UNIT * UNIT)).abs() <= i128::from(64 * UNIT)
}

/// Scales up to four components, each within ±2¹²⁶, to unit length. Returns `None` if all are zero.
pub fn normalize_wide<const N: usize>(components: [i128; N]) -> Option<[i32; N]> {
    let bit_count = 128 - components.iter().fold(0, |bits, component| bits | component.unsigned_abs()).leading_zeros();
    let reduced = components.map(|component| {
        (if bit_count > UNIT_BITS { shift_wide(component, bit_count - UNIT_BITS) } else { component }) as i64
    });
    let length_squared = reduced.iter().map(|component| (component * component) as u64).sum();
    (length_squared != 0).then(|| normalize(reduced, length_squared))
}

/// Scales `components` to unit length. `length_squared` is their exact squared length, and must not be zero.
///
/// The table gives 9 bits, and each of two Newton iterations doubles that. The second is applied to the vector itself,
/// which makes the result exact for a vector along an axis.
#[inline(always)]
pub fn normalize<const N: usize>(components: [i64; N], length_squared: u64) -> [i32; N] {
    debug_assert!(length_squared != 0, "cannot normalise a zero vector");
    // Scaling the vector by 2^exponent brings its squared length, `x`, into ¼..1 with 32 fractional bits.
    let exponent = length_squared.leading_zeros() / 2;
    let x = (length_squared << (2 * exponent)) >> 32;
    let estimate = u64::from(RECIPROCAL_ROOTS[(x >> 23) as usize]);
    let x_estimate_squared = (x * estimate * estimate) >> 32;
    let reciprocal_root = ((estimate * ((3 << 30) - x_estimate_squared)) >> 17) as i64;
    // The compiler does not always inline `array::map`.
    let (mut approximate, mut normalized) = (components, [0; N]);
    for component in &mut approximate {
        *component = shift((*component << exponent) * reciprocal_root, 31);
    }
    let correction = compute_unit_correction(approximate.iter().map(|component| component * component).sum());
    for index in 0..N {
        normalized[index] = (approximate[index] + shift(approximate[index] * correction, UNIT_BITS)) as i32;
    }
    normalized
}

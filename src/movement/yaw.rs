//! Rotation by an input's 16-bit angles. It runs on every tick of a local wish, so it uses a table instead of CORDIC.

use crate::math::{UNIT, UNIT_BITS, shift};

/// One step of a yaw, 2π / 65,536 radians, in steps of 2⁻⁶⁰.
const RADIANS_PER_YAW_STEP: i128 = 110_534_964_875_444;

/// The sine of each 1/256 of a turn, as a fraction.
static SINES: [i32; 256] = {
    let mut sines = [0; 256];
    let mut index = 1;
    while index <= 64 {
        let sine = compute_sine(256 * index as i128 * RADIANS_PER_YAW_STEP);
        (sines[index], sines[128 - index], sines[128 + index], sines[256 - index]) = (sine, sine, -sine, -sine);
        index += 1;
    }
    sines
};

/// The sine as a fraction, by its Taylor series, of up to a quarter turn in steps of 2⁻⁶⁰ radians.
const fn compute_sine(radians: i128) -> i32 {
    let (mut sum, mut term, mut power) = (0, radians, 1);
    while term != 0 {
        sum += term;
        term = -((((term * radians) >> 60) * radians) >> 60) / ((power + 1) * (power + 2));
        power += 2;
    }
    ((sum + (1 << (59 - UNIT_BITS))) >> (60 - UNIT_BITS)) as i32
}

/// The sine and the cosine of `yaw` as fractions: exact at quarter turns, and otherwise within 2⁻²¹.
#[inline]
pub fn compute_sin_cos(yaw: u16) -> (i64, i64) {
    // `yaw` is 256 × `index` + `remainder`, with the nearest `index`.
    let (index, remainder) = ((yaw.wrapping_add(128) >> 8) as u8, i64::from(yaw as i8));
    let (sine, cosine) = (i64::from(SINES[usize::from(index)]), i64::from(SINES[usize::from(index.wrapping_add(64))]));
    let radians = remainder * (RADIANS_PER_YAW_STEP >> (60 - UNIT_BITS)) as i64;
    let half_square = (radians * radians) >> (UNIT_BITS + 1);
    (
        (sine * (UNIT - half_square) + cosine * radians) >> UNIT_BITS,
        (cosine * (UNIT - half_square) - sine * radians) >> UNIT_BITS,
    )
}

/// Rotates the components `right` and `forward`, each of at most 32 bits, anticlockwise by `yaw`.
#[inline]
pub(super) fn rotate_by_yaw(right: i64, forward: i64, yaw: u16) -> (i64, i64) {
    let (sine, cosine) = compute_sin_cos(yaw);
    (shift(right * cosine - forward * sine, UNIT_BITS), shift(forward * cosine + right * sine, UNIT_BITS))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Angle;

    #[test]
    fn every_yaw_agrees_with_cordic() {
        for yaw in 0..=u16::MAX {
            let (actual, expected) = (compute_sin_cos(yaw), Angle::from_bits(u32::from(yaw) << 16).sin_cos_fractions());
            let max_error = if yaw.is_multiple_of(1 << 14) { 0 } else { UNIT >> 21 };
            assert!((actual.0 - expected.0).abs().max((actual.1 - expected.1).abs()) <= max_error, "yaw {yaw}");
        }
    }
}

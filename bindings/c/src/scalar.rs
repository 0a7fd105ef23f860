//! Numbers and angles. Arithmetic saturates and rounds symmetrically, so none of it can fail.

use crate::buffer::{fill_text, text};
use crate::status::{Error, SfStatus, answer, guard};
use std::ffi::c_char;
use std::mem::MaybeUninit;
use surefoot::math::{Angle, Scalar};

/// A fixed-point number in steps of 2^-20. Compare, add, subtract and multiply by a whole number as integers.
pub type SfScalar = i64;

/// An angle in steps of 2^-32 of a turn. Add and subtract as integers, which wrap as angles do.
pub type SfAngle = u32;

/// One, as an `SfScalar`.
pub const SF_ONE: i64 = 1048576;

const _: () = assert!(SF_ONE == Scalar::ONE.to_bits());

#[inline]
pub(crate) fn scalar(bits: SfScalar) -> Scalar {
    Scalar::from_bits(bits)
}

/// `numerator / denominator`, rounded once: the way to write a constant such as 0.3.
#[unsafe(no_mangle)]
pub extern "C" fn sf_ratio(numerator: i64, denominator: i64) -> SfScalar {
    Scalar::from_ratio(numerator, denominator).to_bits()
}

/// `a + b`, saturating where the integers would overflow.
#[unsafe(no_mangle)]
pub extern "C" fn sf_add(a: SfScalar, b: SfScalar) -> SfScalar {
    (scalar(a) + scalar(b)).to_bits()
}

/// `a - b`, saturating where the integers would overflow.
#[unsafe(no_mangle)]
pub extern "C" fn sf_sub(a: SfScalar, b: SfScalar) -> SfScalar {
    (scalar(a) - scalar(b)).to_bits()
}

/// `a * b`, rounded and saturating.
#[unsafe(no_mangle)]
pub extern "C" fn sf_mul(a: SfScalar, b: SfScalar) -> SfScalar {
    (scalar(a) * scalar(b)).to_bits()
}

/// `a / b`, rounded and saturating, also where `b` is zero.
#[unsafe(no_mangle)]
pub extern "C" fn sf_div(a: SfScalar, b: SfScalar) -> SfScalar {
    (scalar(a) / scalar(b)).to_bits()
}

/// `value * factor / divisor`, rounded once.
#[unsafe(no_mangle)]
pub extern "C" fn sf_mul_div(value: SfScalar, factor: SfScalar, divisor: SfScalar) -> SfScalar {
    scalar(value).mul_div(scalar(factor), scalar(divisor)).to_bits()
}

/// The square root, or zero for a negative number.
#[unsafe(no_mangle)]
pub extern "C" fn sf_sqrt(value: SfScalar) -> SfScalar {
    scalar(value).sqrt().to_bits()
}

/// `start` at a `fraction` of 0 and `end` at 1.
#[unsafe(no_mangle)]
pub extern "C" fn sf_lerp(start: SfScalar, end: SfScalar, fraction: SfScalar) -> SfScalar {
    scalar(start).lerp(scalar(end), scalar(fraction)).to_bits()
}

/// The greatest whole number that is not above `value`.
#[unsafe(no_mangle)]
pub extern "C" fn sf_floor_to_int(value: SfScalar) -> i64 {
    scalar(value).floor_to_int()
}

/// The nearest whole number.
#[unsafe(no_mangle)]
pub extern "C" fn sf_round_to_int(value: SfScalar) -> i64 {
    scalar(value).round_to_int()
}

/// The nearest double, for drawing.
#[unsafe(no_mangle)]
pub extern "C" fn sf_to_double(value: SfScalar) -> f64 {
    scalar(value).to_f64()
}

/// The nearest scalar. NaN, an infinity and a number out of range are refused.
#[unsafe(no_mangle)]
pub extern "C" fn sf_from_double(value: f64, out: Option<&mut MaybeUninit<SfScalar>>) -> SfStatus {
    let refusal = Error::Malformed { field: "value", expected: "finite and within the range of a scalar" };
    answer(out, || Scalar::from_f64(value).map(Scalar::to_bits).ok_or(refusal))
}

/// Reads a decimal number, with no float on the way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_parse(decimal: *const c_char, out: Option<&mut MaybeUninit<SfScalar>>) -> SfStatus {
    answer(out, || Ok(unsafe { text("decimal", decimal) }?.parse::<Scalar>()?.to_bits()))
}

/// The shortest decimal that parses back to `value`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_format(
    value: SfScalar,
    buffer: *mut c_char,
    capacity: u32,
    size: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| unsafe { fill_text(buffer, capacity, size, scalar(value)) })
}

/// An angle from degrees.
#[unsafe(no_mangle)]
pub extern "C" fn sf_angle_from_degrees(degrees: SfScalar) -> SfAngle {
    Angle::from_degrees(scalar(degrees)).to_bits()
}

/// An angle in degrees, from -180 up to 180.
#[unsafe(no_mangle)]
pub extern "C" fn sf_angle_to_degrees(angle: SfAngle) -> SfScalar {
    Angle::from_bits(angle).to_degrees().to_bits()
}

/// An angle from radians.
#[unsafe(no_mangle)]
pub extern "C" fn sf_angle_from_radians(radians: SfScalar) -> SfAngle {
    Angle::from_radians(scalar(radians)).to_bits()
}

/// An angle in radians, from -pi up to pi.
#[unsafe(no_mangle)]
pub extern "C" fn sf_angle_to_radians(angle: SfAngle) -> SfScalar {
    Angle::from_bits(angle).to_radians().to_bits()
}

/// The sine.
#[unsafe(no_mangle)]
pub extern "C" fn sf_sin(angle: SfAngle) -> SfScalar {
    Angle::from_bits(angle).sin_cos().0.to_bits()
}

/// The cosine.
#[unsafe(no_mangle)]
pub extern "C" fn sf_cos(angle: SfAngle) -> SfScalar {
    Angle::from_bits(angle).sin_cos().1.to_bits()
}

/// The angle from +X to the point (`x`, `y`). It is zero for the origin.
#[unsafe(no_mangle)]
pub extern "C" fn sf_atan2(y: SfScalar, x: SfScalar) -> SfAngle {
    Angle::atan2(scalar(y), scalar(x)).to_bits()
}

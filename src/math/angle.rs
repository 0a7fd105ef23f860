//! Angles, and trigonometry built on `cordic`.

use super::Scalar;
use super::operator::operator;
use super::rounding::{LENGTH_BITS, UNIT, UNIT_BITS, divide_wide, shift, shift_wide};
use core::fmt;
use core::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};
use fixed::types::I32F32;
use serde::{Deserialize, Serialize};

/// An angle in units of 2⁻³² turns. It wraps modulo one turn, and quarter turns are exact.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Angle(u32);

const QUARTER_TURN_BITS: u32 = 1 << 30;
const EIGHTH_TURN_BITS: u32 = QUARTER_TURN_BITS / 2;
/// In 2⁻²⁰ degrees.
const DEGREES_PER_TURN: i128 = 360 << LENGTH_BITS;
/// In 2⁻³² radians.
const RADIANS_PER_TURN: i128 = I32F32::TAU.to_bits() as i128;

impl Angle {
    /// 0°.
    pub const ZERO: Self = Self(0);
    /// 90°.
    pub const QUARTER_TURN: Self = Self(QUARTER_TURN_BITS);
    /// 180°.
    pub const HALF_TURN: Self = Self(2 * QUARTER_TURN_BITS);

    /// The angle `bits × 2⁻³²` turns.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The raw value, in units of 2⁻³² turns.
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// Converts any number of degrees, modulo one turn.
    pub const fn from_degrees(degrees: Scalar) -> Self {
        Self::from_degree_ratio(degrees.wide(), 1)
    }

    /// `degrees / divisor`, where `degrees` counts 2⁻²⁰ and is within ±2⁹⁵, and `divisor` is not zero.
    pub(crate) const fn from_degree_ratio(degrees: i128, divisor: i128) -> Self {
        Self(divide_wide(degrees << 32, DEGREES_PER_TURN * divisor) as u32)
    }

    /// Converts any number of radians, modulo one turn.
    pub const fn from_radians(radians: Scalar) -> Self {
        Self(divide_wide(radians.wide() << (64 - LENGTH_BITS), RADIANS_PER_TURN) as u32)
    }

    /// The angle in degrees, from −180 up to 180.
    pub const fn to_degrees(self) -> Scalar {
        Scalar::saturating(shift_wide(self.signed_bits() * DEGREES_PER_TURN, 32))
    }

    /// The angle in radians, from −π up to π.
    pub const fn to_radians(self) -> Scalar {
        Scalar::saturating(shift_wide(self.signed_bits() * RADIANS_PER_TURN, 64 - LENGTH_BITS))
    }

    const fn signed_bits(self) -> i128 {
        self.0 as i32 as i128
    }

    /// The sine and the cosine.
    pub fn sin_cos(self) -> (Scalar, Scalar) {
        let (sine, cosine) = self.sin_cos_fractions();
        let narrow = |fraction| Scalar::from_bits(shift(fraction, UNIT_BITS - LENGTH_BITS));
        (narrow(sine), narrow(cosine))
    }

    /// The angle from +X to the point (`x`, `y`). It is zero for the origin.
    pub fn atan2(y: Scalar, x: Scalar) -> Self {
        Self::from_coordinates(y.to_bits(), x.to_bits())
    }

    /// The sine and the cosine, as fractions.
    ///
    /// `cordic` receives only the first octant, because its own range reduction is slow, and inexact at quarter turns.
    pub(crate) fn sin_cos_fractions(self) -> (i64, i64) {
        let within_quadrant = self.0 % QUARTER_TURN_BITS;
        let (sine, cosine) = sin_cos_first_octant(within_quadrant.min(QUARTER_TURN_BITS - within_quadrant));
        let (sine, cosine) = if within_quadrant > EIGHTH_TURN_BITS { (cosine, sine) } else { (sine, cosine) };
        match self.0 / QUARTER_TURN_BITS {
            0 => (sine, cosine),
            1 => (cosine, -sine),
            2 => (-sine, -cosine),
            _ => (-cosine, sine),
        }
    }

    /// As [`Self::atan2`], for raw coordinates in any common unit. Neither is `i64::MIN`.
    pub(crate) fn from_coordinates(y: i64, x: i64) -> Self {
        let (small, large) = (y.abs().min(x.abs()), y.abs().max(x.abs()));
        let within_octant = match small {
            0 => 0,
            _ if small == large => EIGHTH_TURN_BITS,
            _ => {
                let tangent = I32F32::from_bits(divide_wide(i128::from(small) << 32, large.into()) as i64);
                divide_wide(i128::from(cordic::atan(tangent).to_bits().max(0)) << 32, RADIANS_PER_TURN) as u32
            }
        };
        let within_quadrant = Self(if y.abs() > x.abs() { QUARTER_TURN_BITS - within_octant } else { within_octant });
        let within_half = if x < 0 { Self::HALF_TURN - within_quadrant } else { within_quadrant };
        if y < 0 { -within_half } else { within_half }
    }

    /// Half of the angle, taken between −180° and 180°.
    pub(crate) fn half(self) -> Self {
        Self(shift_wide(self.signed_bits(), 1) as u32)
    }
}

/// The sine and the cosine as fractions, for an `angle` from zero to [`EIGHTH_TURN_BITS`].
fn sin_cos_first_octant(angle: u32) -> (i64, i64) {
    let narrow = |value: I32F32| shift(value.to_bits(), 32 - UNIT_BITS).clamp(0, UNIT);
    match angle {
        0 => (0, UNIT),
        EIGHTH_TURN_BITS => (narrow(I32F32::FRAC_1_SQRT_2), narrow(I32F32::FRAC_1_SQRT_2)),
        _ => {
            let radians = I32F32::from_bits(shift_wide(i128::from(angle) * RADIANS_PER_TURN, 32) as i64);
            let (sine, cosine) = cordic::sin_cos(radians);
            (narrow(sine), narrow(cosine))
        }
    }
}

operator!(Add add, AddAssign add_assign, |a: Angle, b: Angle| Angle(a.0.wrapping_add(b.0)));
operator!(Sub sub, SubAssign sub_assign, |a: Angle, b: Angle| Angle(a.0.wrapping_sub(b.0)));
operator!(Mul mul, MulAssign mul_assign, |a: Angle, b: Scalar| {
    Angle(shift_wide(a.signed_bits() * b.wide(), LENGTH_BITS) as u32)
});

impl Neg for Angle {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl fmt::Debug for Angle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}°", self.to_degrees())
    }
}

//! The public fixed-point number.

use super::operator::operator;
use super::rounding::{LENGTH_BITS, divide_wide, round_sqrt, saturate, shift_wide};
use core::fmt;
use core::iter::Sum;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};
use core::str::FromStr;
use fixed::types::I44F20;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A fixed-point number with a resolution of 2⁻²⁰, about a millionth, and a range of ±8.8 × 10¹².
///
/// It serialises as its raw bits, and prints the shortest decimal that parses back to the same bits.
///
/// ```
/// use surefoot::math::Scalar;
///
/// let third = Scalar::ONE / 3;
/// assert_eq!(third.to_string(), "0.333333");
/// assert_eq!("0.333333".parse(), Ok(third));
/// assert_eq!(Scalar::MAX + Scalar::ONE, Scalar::MAX);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Scalar(I44F20);

/// The error for text that is not a decimal number within a [`Scalar`]'s range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a decimal number in range: {0}")]
pub struct ParseScalarError(fixed::ParseFixedError);

impl Scalar {
    /// 0.
    pub const ZERO: Self = Self::from_int(0);
    /// 1.
    pub const ONE: Self = Self::from_int(1);
    /// The smallest positive value, 2⁻²⁰.
    pub const EPSILON: Self = Self::from_bits(1);
    /// The maximum value, at which overflow saturates.
    pub const MAX: Self = Self::from_bits(i64::MAX);
    /// The minimum value, which is exactly `-MAX`.
    pub const MIN: Self = Self::from_bits(-i64::MAX);

    /// The number `bits × 2⁻²⁰`.
    #[inline]
    pub const fn from_bits(bits: i64) -> Self {
        Self(I44F20::from_bits(if bits == i64::MIN { -i64::MAX } else { bits }))
    }

    /// The raw value, in units of 2⁻²⁰.
    #[inline]
    pub const fn to_bits(self) -> i64 {
        self.0.to_bits()
    }

    /// Converts an integer exactly.
    #[inline]
    pub const fn from_int(value: i32) -> Self {
        Self::from_bits((value as i64) << LENGTH_BITS)
    }

    /// `numerator / denominator`, rounded once. Use it to write a constant such as 0.3.
    pub const fn from_ratio(numerator: i64, denominator: i64) -> Self {
        Self::from_quotient((numerator as i128) << LENGTH_BITS, denominator as i128)
    }

    /// The number `bits × 2⁻²⁰`, clamped to the range.
    #[inline]
    pub(crate) const fn saturating(bits: i128) -> Self {
        Self::from_bits(saturate(bits))
    }

    /// The raw value `numerator / denominator`. Division by zero saturates, except that 0 / 0 is zero.
    const fn from_quotient(numerator: i128, denominator: i128) -> Self {
        Self::saturating(if denominator == 0 {
            numerator.signum() * i64::MAX as i128
        } else {
            divide_wide(numerator, denominator)
        })
    }

    /// The raw value in 128 bits, which hold the product of any two.
    #[inline]
    pub(crate) const fn wide(self) -> i128 {
        self.to_bits() as i128
    }

    /// Rounds towards negative infinity.
    pub const fn floor_to_int(self) -> i64 {
        self.to_bits() >> LENGTH_BITS
    }

    /// Rounds to the nearest integer, ties to even.
    pub const fn round_to_int(self) -> i64 {
        shift_wide(self.wide(), LENGTH_BITS) as i64
    }

    /// The absolute value.
    #[inline]
    pub const fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// −1, 0 or 1.
    pub const fn signum(self) -> Self {
        Self(self.0.signum())
    }

    /// The square root, or zero for a negative number.
    pub fn sqrt(self) -> Self {
        Self::saturating(round_sqrt((self.wide().max(0) as u128) << LENGTH_BITS) as i128)
    }

    /// `self × factor / divisor`, rounded once.
    pub const fn mul_div(self, factor: Self, divisor: Self) -> Self {
        Self::from_quotient(self.wide() * factor.wide(), divisor.wide())
    }

    /// Interpolates linearly from `self` at a `fraction` of 0 to `end` at 1.
    pub fn lerp(self, end: Self, fraction: Self) -> Self {
        self + (end - self) * fraction
    }
}

impl From<i32> for Scalar {
    fn from(value: i32) -> Self {
        Self::from_int(value)
    }
}

impl Neg for Scalar {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

operator!(Add add, AddAssign add_assign, |a: Scalar, b: Scalar| Scalar(a.0.saturating_add(b.0)).max(Scalar::MIN));
operator!(Sub sub, SubAssign sub_assign, |a: Scalar, b: Scalar| Scalar(a.0.saturating_sub(b.0)).max(Scalar::MIN));
operator!(Mul mul, MulAssign mul_assign, |a: Scalar, b: Scalar| {
    Scalar::saturating(shift_wide(a.wide() * b.wide(), LENGTH_BITS))
});
operator!(Div div, DivAssign div_assign, |a: Scalar, b: Scalar| Scalar::from_ratio(a.to_bits(), b.to_bits()));
operator!(Mul mul, MulAssign mul_assign, |a: Scalar, b: i32| Scalar::saturating(a.wide() * i128::from(b)));
operator!(Div div, DivAssign div_assign, |a: Scalar, b: i32| Scalar::from_quotient(a.wide(), b.into()));

impl Sum for Scalar {
    /// Saturates once, at the end, so the order of the terms does not matter.
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        Self::saturating(terms.map(Self::wide).sum())
    }
}

impl FromStr for Scalar {
    type Err = ParseScalarError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        I44F20::from_str(text).map(|value| Self::from_bits(value.to_bits())).map_err(ParseScalarError)
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, formatter)
    }
}

impl fmt::Debug for Scalar {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

// Serialises the raw bits, because any crate in a build can change the wire format of `fixed` by enabling a feature.
impl Serialize for Scalar {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_i64(self.to_bits())
    }
}

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        i64::deserialize(deserializer).map(Self::from_bits)
    }
}

//! The public vector type. Its methods that involve a unit vector are in `direction`.

use super::Scalar;
use super::operator::operator;
use super::rounding::{LENGTH_BITS, round_sqrt, shift_wide};
use core::fmt;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};
use serde::{Deserialize, Serialize};

/// A position, displacement or velocity.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Vec3 {
    /// The X component. By default, +X is right.
    pub x: Scalar,
    /// The Y component. By default, +Y is up.
    pub y: Scalar,
    /// The Z component. By default, +Z is backwards.
    pub z: Scalar,
}

impl Vec3 {
    /// (0, 0, 0).
    pub const ZERO: Self = Self::from_ints(0, 0, 0);
    /// (1, 0, 0).
    pub const X: Self = Self::from_ints(1, 0, 0);
    /// (0, 1, 0).
    pub const Y: Self = Self::from_ints(0, 1, 0);
    /// (0, 0, 1).
    pub const Z: Self = Self::from_ints(0, 0, 1);

    /// A vector from its components.
    #[inline]
    pub const fn new(x: Scalar, y: Scalar, z: Scalar) -> Self {
        Self { x, y, z }
    }

    /// A vector from integer components.
    pub const fn from_ints(x: i32, y: i32, z: i32) -> Self {
        Self::new(Scalar::from_int(x), Scalar::from_int(y), Scalar::from_int(z))
    }

    /// A vector with `value` in every component.
    pub const fn splat(value: Scalar) -> Self {
        Self::new(value, value, value)
    }

    /// A vector from the raw bits of its components.
    #[inline]
    pub const fn from_bits([x, y, z]: [i64; 3]) -> Self {
        Self::new(Scalar::from_bits(x), Scalar::from_bits(y), Scalar::from_bits(z))
    }

    /// The raw bits of the components.
    #[inline]
    pub const fn to_bits(self) -> [i64; 3] {
        [self.x.to_bits(), self.y.to_bits(), self.z.to_bits()]
    }

    /// `[x, y, z]`.
    #[inline]
    pub const fn to_array(self) -> [Scalar; 3] {
        [self.x, self.y, self.z]
    }

    /// Applies `f` to each component.
    #[inline]
    pub fn map(self, f: impl Fn(Scalar) -> Scalar) -> Self {
        Self::new(f(self.x), f(self.y), f(self.z))
    }

    #[inline]
    fn zip(self, other: Self, f: impl Fn(Scalar, Scalar) -> Scalar) -> Self {
        Self::new(f(self.x, other.x), f(self.y, other.y), f(self.z, other.z))
    }

    /// The component-wise minimum.
    pub fn min(self, other: Self) -> Self {
        self.zip(other, Scalar::min)
    }

    /// The component-wise maximum.
    pub fn max(self, other: Self) -> Self {
        self.zip(other, Scalar::max)
    }

    /// The largest absolute value of a component.
    #[inline]
    pub fn max_abs(self) -> Scalar {
        self.x.abs().max(self.y.abs()).max(self.z.abs())
    }

    /// The dot product, rounded once.
    pub fn dot(self, other: Self) -> Scalar {
        sum_of_products([(self.x, other.x), (self.y, other.y), (self.z, other.z)])
    }

    /// The cross product, each component rounded once.
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            sum_of_products([(self.y, other.z), (-self.z, other.y)]),
            sum_of_products([(self.z, other.x), (-self.x, other.z)]),
            sum_of_products([(self.x, other.y), (-self.y, other.x)]),
        )
    }

    /// The length, correctly rounded.
    pub fn length(self) -> Scalar {
        let squares = self.to_bits().map(|bits| u128::from(bits.unsigned_abs()).pow(2));
        Scalar::saturating(round_sqrt(squares.iter().sum()) as i128)
    }

    /// The distance to the point `other`.
    pub fn distance(self, other: Self) -> Scalar {
        (self - other).length()
    }

    /// The same vector, shortened to `limit` if it is longer.
    pub fn clamp_length(self, limit: Scalar) -> Self {
        let (length, limit) = (self.length(), limit.max(Scalar::ZERO));
        if length > limit { self.map(|component| component.mul_div(limit, length)) } else { self }
    }

    /// This point, moved towards `target` by at most `distance`.
    pub fn move_towards(self, target: Self, distance: Scalar) -> Self {
        self + (target - self).clamp_length(distance)
    }

    /// Interpolates linearly from `self` at a `fraction` of 0 to `end` at 1.
    pub fn lerp(self, end: Self, fraction: Scalar) -> Self {
        self + (end - self) * fraction
    }
}

/// The sum of the products of up to three pairs, rounded once.
fn sum_of_products<const N: usize>(pairs: [(Scalar, Scalar); N]) -> Scalar {
    // Only the last addition can overflow, and then the result saturates whatever the earlier terms were.
    let sum = pairs.iter().fold(0_i128, |sum, (a, b)| sum.saturating_add(a.wide() * b.wide()));
    Scalar::saturating(shift_wide(sum.clamp(-(1 << 100), 1 << 100), LENGTH_BITS))
}

impl From<[Scalar; 3]> for Vec3 {
    fn from([x, y, z]: [Scalar; 3]) -> Self {
        Self::new(x, y, z)
    }
}

impl Neg for Vec3 {
    type Output = Self;

    fn neg(self) -> Self {
        self.map(Scalar::neg)
    }
}

operator!(Add add, AddAssign add_assign, |a: Vec3, b: Vec3| a.zip(b, Scalar::add));
operator!(Sub sub, SubAssign sub_assign, |a: Vec3, b: Vec3| a.zip(b, Scalar::sub));
operator!(Mul mul, MulAssign mul_assign, |a: Vec3, b: Scalar| a.map(|component| component * b));
operator!(Div div, DivAssign div_assign, |a: Vec3, b: Scalar| a.map(|component| component / b));
operator!(Mul mul, MulAssign mul_assign, |a: Vec3, b: i32| a.map(|component| component * b));
operator!(Div div, DivAssign div_assign, |a: Vec3, b: i32| a.map(|component| component / b));

impl fmt::Display for Vec3 {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (separator, component) in ["(", ", ", ", "].into_iter().zip(self.to_array()) {
            formatter.write_str(separator)?;
            fmt::Display::fmt(&component, formatter)?;
        }
        formatter.write_str(")")
    }
}

impl fmt::Debug for Vec3 {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

//! The internal vector type. Its methods that involve a unit vector, `length` included, are in `direction`.

use super::Vec3;
use super::operator::operator;
use super::rounding::{PRODUCT_RANGE, UNIT_BITS, divide, divide_wide, narrow, scale, shift_wide};
use core::fmt;
use core::ops::{Add, AddAssign, Neg, Sub, SubAssign};
use serde::{Deserialize, Serialize};

/// A vector of raw lengths, speeds or fractions that are within the limits, so its arithmetic does not saturate.
///
/// A position is below 2⁴⁴, so sums cannot overflow. A product with a fraction fits only below 8,192 m, so it is
/// applied to differences of nearby positions, never to a position.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct I64Vec3 {
    pub x: i64,
    pub y: i64,
    pub z: i64,
}

impl I64Vec3 {
    pub const ZERO: Self = Self::splat(0);

    #[inline(always)]
    pub const fn new(x: i64, y: i64, z: i64) -> Self {
        Self { x, y, z }
    }

    #[inline(always)]
    pub const fn splat(value: i64) -> Self {
        Self::new(value, value, value)
    }

    #[inline(always)]
    pub const fn to_array(self) -> [i64; 3] {
        [self.x, self.y, self.z]
    }

    #[inline(always)]
    pub fn map(self, f: impl Fn(i64) -> i64) -> Self {
        Self::new(f(self.x), f(self.y), f(self.z))
    }

    #[inline(always)]
    pub fn zip(self, other: Self, f: impl Fn(i64, i64) -> i64) -> Self {
        Self::new(f(self.x, other.x), f(self.y, other.y), f(self.z, other.z))
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        self.zip(other, i64::min)
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, i64::max)
    }

    #[inline(always)]
    pub fn is_zero(self) -> bool {
        self.x | self.y | self.z == 0
    }

    #[inline(always)]
    pub fn max_abs(self) -> i64 {
        self.x.abs().max(self.y.abs()).max(self.z.abs())
    }

    /// Whether every component is in `-limit..limit`, where `limit` is a power of two. It is cheaper than `max_abs`.
    #[inline(always)]
    pub fn is_within(self, limit: i64) -> bool {
        debug_assert!(limit.count_ones() == 1, "limit is not a power of two");
        ((self.x + limit) | (self.y + limit) | (self.z + limit)) as u64 / 2 < limit as u64
    }

    /// The L1 norm: an upper bound on the length, at most √3 times too large, that needs no square root.
    #[inline(always)]
    pub fn sum_abs(self) -> i64 {
        self.x.abs() + self.y.abs() + self.z.abs()
    }

    /// The unrounded dot product. The product of the two raw lengths must be below 2⁶³.
    #[inline(always)]
    pub fn dot(self, other: Self) -> i64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The unrounded cross product, for components within ±2⁶².
    pub fn cross_wide(self, other: Self) -> [i128; 3] {
        let ([a, b, c], [d, e, f]) = (self.to_array().map(i128::from), other.to_array().map(i128::from));
        [b * f - c * e, c * d - a * f, a * e - b * d]
    }

    /// The exact squared length, or `u64::MAX` if a component is outside ±2,048 m. It is for comparing distances.
    #[inline(always)]
    pub fn length_squared(self) -> u64 {
        if !self.is_within(1 << 31) {
            return u64::MAX;
        }
        (self.x * self.x) as u64 + (self.y * self.y) as u64 + (self.z * self.z) as u64
    }

    /// `self × fraction`, rounded. Each component of the result must be below 8,192 m.
    #[inline(always)]
    pub fn scaled(self, fraction: i64) -> Self {
        self.map(|component| scale(component, fraction))
    }

    /// As [`Self::scaled`], for any result that fits 64 bits.
    pub fn scaled_wide(self, fraction: i64) -> Self {
        self.map(|component| narrow(shift_wide(i128::from(component) * i128::from(fraction), UNIT_BITS)))
    }

    #[inline(always)]
    pub fn mul_int(self, factor: i64) -> Self {
        self.map(|component| component * factor)
    }

    /// `self / divisor`, rounded. `divisor` is not zero.
    #[inline(always)]
    pub fn div_int(self, divisor: i64) -> Self {
        self.map(|component| divide(component, divisor))
    }

    /// `self × numerator / denominator`, rounded once, for any result that fits 64 bits. `denominator` is not zero.
    pub fn mul_div(self, numerator: i64, denominator: i64) -> Self {
        self.map(|component| narrow(divide_wide(i128::from(component) * i128::from(numerator), denominator.into())))
    }

    /// In a debug build, panics unless the vector is shorter than 8,192 m, so that its dot product with any direction
    /// fits 64 bits. Unlike an overflow check, this does not depend on the direction that a test happens to use.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn debug_assert_in_product_range(self) {
        let square = |value: i64| u128::from(value.unsigned_abs()) * u128::from(value.unsigned_abs());
        debug_assert!(
            square(self.x) + square(self.y) + square(self.z) < square(PRODUCT_RANGE),
            "the vector {self:?} is 8,192 m or longer"
        );
    }
}

operator!(Add add, AddAssign add_assign, |a: I64Vec3, b: I64Vec3| a.zip(b, i64::add));
operator!(Sub sub, SubAssign sub_assign, |a: I64Vec3, b: I64Vec3| a.zip(b, i64::sub));

impl Neg for I64Vec3 {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        self.map(i64::neg)
    }
}

impl From<[i64; 3]> for I64Vec3 {
    #[inline(always)]
    fn from([x, y, z]: [i64; 3]) -> Self {
        Self::new(x, y, z)
    }
}

impl From<Vec3> for I64Vec3 {
    #[inline(always)]
    fn from(vector: Vec3) -> Self {
        vector.to_bits().into()
    }
}

impl From<I64Vec3> for Vec3 {
    #[inline(always)]
    fn from(vector: I64Vec3) -> Self {
        Self::from_bits(vector.to_array())
    }
}

impl fmt::Debug for I64Vec3 {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Vec3::from(*self).fmt(formatter)
    }
}

impl Serialize for I64Vec3 {
    #[inline]
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.x, self.y, self.z).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for I64Vec3 {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec3::deserialize(deserializer).map(Self::from)
    }
}

//! Unit vectors, and the vector operations that produce or take one.

use super::normalize::{compute_unit_correction, is_unit, normalize, normalize_wide};
use super::rounding::{PRODUCT_RANGE, UNIT, UNIT_BITS, shift, shift_wide};
use super::{Angle, I64Vec3, Scalar, Vec3};
use core::fmt;
use core::ops::{Mul, Neg};
use fixed::types::I2F30;
use serde::{Deserialize, Serialize};

/// A unit vector, with components in units of 2⁻³⁰. Get one from [`Vec3::direction`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "[i32; 3]")]
pub struct Direction(i32, i32, i32);

impl Direction {
    /// The +X axis.
    pub const X: Self = Self(UNIT as i32, 0, 0);
    /// The +Y axis, the default up.
    pub const Y: Self = Self(0, UNIT as i32, 0);
    /// The +Z axis.
    pub const Z: Self = Self(0, 0, UNIT as i32);

    /// A direction from components in units of 2⁻³⁰, or `None` unless they are already normalised.
    pub fn from_bits(bits: [i32; 3]) -> Option<Self> {
        is_unit(&bits).then_some(Self(bits[0], bits[1], bits[2]))
    }

    /// The components in units of 2⁻³⁰.
    pub const fn to_bits(self) -> [i32; 3] {
        [self.0, self.1, self.2]
    }

    /// The same vector, rounded to the lower precision of a [`Scalar`].
    pub fn to_vec3(self) -> Vec3 {
        self * Scalar::ONE
    }

    /// The dot product: the signed length of `vector` along this direction.
    pub fn dot(self, vector: Vec3) -> Scalar {
        let products = self.to_bits().into_iter().zip(vector.to_array()).map(|(a, b)| i128::from(a) * b.wide());
        Scalar::saturating(shift_wide(products.sum(), UNIT_BITS))
    }

    /// The normalised cross product, or `None` if the directions are parallel.
    #[inline]
    pub fn cross(self, other: Self) -> Option<Self> {
        self.cross_components(other).direction()
    }

    /// The angle between two directions, from 0° to 180°.
    pub fn angle_to(self, other: Self) -> Angle {
        Angle::from_coordinates(self.cross_components(other).length(), self.cosine(other))
    }

    /// A direction perpendicular to this one. For +Y it is −Z, the default forward.
    pub fn any_perpendicular(self) -> Self {
        let axis = if self.2.abs() < (UNIT * 3 / 4) as i32 { -Self::Z } else { Self::Y };
        axis.reject_normalized(self).unwrap_or(Self::X)
    }

    /// [`Self::any_perpendicular`], and a direction that is perpendicular to both.
    pub(crate) fn compute_perpendicular_axes(self) -> [Self; 2] {
        let side = self.any_perpendicular();
        [side, Self::from_components(side.cross_components(self))]
    }

    /// Normalises components within ±2¹²⁶. Returns `None` if all are zero.
    pub(crate) fn from_wide(components: [i128; 3]) -> Option<Self> {
        normalize_wide(components).map(|[x, y, z]| Self(x, y, z))
    }

    /// Normalises components within ±2⁶², without 128-bit arithmetic. Returns `None` if all are zero.
    #[inline(always)]
    pub(crate) fn from_i64_vector(components: I64Vec3) -> Option<Self> {
        debug_assert!(components.max_abs() <= 1 << 62, "a component exceeds 2^62");
        let excess_bits = (64 - components.max_abs().leading_zeros()).saturating_sub(UNIT_BITS);
        components.map(|component| if excess_bits > 0 { shift(component, excess_bits) } else { component }).direction()
    }

    /// Wraps fractions that have unit length to within rounding, without normalising them. The error accumulates, so
    /// pass the result through [`Self::renormalised`] before storing it across ticks.
    #[inline(always)]
    pub(crate) fn from_components(fractions: I64Vec3) -> Self {
        debug_assert!(fractions.is_within(2 * UNIT), "a component of a direction does not fit 32 bits");
        Self(fractions.x as i32, fractions.y as i32, fractions.z as i32)
    }

    /// Removes the length error that a few products leave.
    #[inline(always)]
    pub(crate) fn renormalised(self) -> Self {
        let fractions = self.components();
        Self::from_components(fractions + fractions.scaled(compute_unit_correction(fractions.dot(fractions))))
    }

    /// The components, as fractions.
    #[inline(always)]
    pub(crate) fn components(self) -> I64Vec3 {
        I64Vec3::new(self.0.into(), self.1.into(), self.2.into())
    }

    /// The signed length of `vector` along this direction, rounded. `vector` must be shorter than 8,192 m.
    #[inline(always)]
    pub(crate) fn project(self, vector: I64Vec3) -> i64 {
        shift(self.project_unrounded(vector), UNIT_BITS)
    }

    /// [`Self::project`] before rounding, so 2³⁰ times larger. The bound on `vector` is tight: a parallel vector of
    /// 8,192 m gives 2⁶³.
    #[inline(always)]
    pub(crate) fn project_unrounded(self, vector: I64Vec3) -> i64 {
        vector.debug_assert_in_product_range();
        self.components().dot(vector)
    }

    /// The cosine of the angle between two directions, as a fraction.
    #[inline(always)]
    pub(crate) fn cosine(self, other: Self) -> i64 {
        self.project(other.components())
    }

    /// The vector of the signed `length` along this direction. The magnitude must be below 8,192 m.
    #[inline(always)]
    pub(crate) fn with_length(self, length: i64) -> I64Vec3 {
        debug_assert!(length.abs() < PRODUCT_RANGE, "length is 8,192 m or more");
        self.components().scaled(length)
    }

    /// As [`Self::with_length`], for any `length`.
    #[inline(always)]
    pub(crate) fn with_length_wide(self, length: i64) -> I64Vec3 {
        if length.abs() < PRODUCT_RANGE / 2 {
            return self.with_length(length);
        }
        (self * Scalar::from_bits(length)).into()
    }

    /// The cross product as fractions, not normalised.
    #[inline(always)]
    pub(crate) fn cross_components(self, other: Self) -> I64Vec3 {
        let (a, b) = (self.components(), other.components());
        I64Vec3::new(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x).map(|c| shift(c, UNIT_BITS))
    }

    /// The nearest direction perpendicular to `normal`, or `None` if the two are so nearly parallel that rounding would
    /// determine it.
    #[inline]
    pub(crate) fn reject_normalized(self, normal: Self) -> Option<Self> {
        let rejection = self.components().reject_from(normal);
        if rejection.max_abs() < UNIT >> 16 { None } else { rejection.direction() }
    }
}

impl Vec3 {
    /// The normalised vector, or `None` if it is zero.
    pub fn direction(self) -> Option<Direction> {
        Direction::from_wide(self.to_bits().map(i128::from))
    }

    /// The component of this vector that is perpendicular to `normal`.
    pub fn reject_from(self, normal: Direction) -> Self {
        self - normal * normal.dot(self)
    }
}

impl I64Vec3 {
    /// The direction and the length of a vector of any size, or `None` if it is zero.
    #[inline(always)]
    pub fn normalize_and_length(self) -> Option<(Direction, i64)> {
        self.normalize_with_length_squared(self.length_squared())
    }

    /// As [`Self::normalize_and_length`], for a caller that already has [`Self::length_squared`].
    #[inline(always)]
    pub fn normalize_with_length_squared(self, length_squared: u64) -> Option<(Direction, i64)> {
        match length_squared {
            0 => None,
            u64::MAX => {
                let (direction, length) = normalize_long_vector(self.x, self.y, self.z);
                Some((direction, length))
            }
            _ => {
                let [x, y, z] = normalize(self.to_array(), length_squared);
                let direction = Direction(x, y, z);
                Some((direction, direction.project(self)))
            }
        }
    }

    #[inline(always)]
    pub fn direction(self) -> Option<Direction> {
        Some(self.normalize_and_length()?.0)
    }

    #[inline]
    pub fn length(self) -> i64 {
        self.normalize_and_length().map_or(0, |(_, length)| length)
    }

    /// Shortens a vector of any size to `max_length` if it is longer. `max_length` is at most 2,048 m.
    #[inline(always)]
    pub fn clamp_length(self, max_length: i64) -> Self {
        debug_assert!(max_length <= 1 << 31, "max_length exceeds 2,048 m, where length_squared saturates");
        let length_squared = self.length_squared();
        if length_squared > (max_length * max_length) as u64
            && let Some((direction, _)) = self.normalize_with_length_squared(length_squared)
        {
            return direction.with_length(max_length);
        }
        self
    }

    /// The component perpendicular to `normal`. The vector must be shorter than 8,192 m.
    #[inline(always)]
    pub fn reject_from(self, normal: Direction) -> Self {
        self - normal.with_length(normal.project(self))
    }
}

/// It takes components, because passing a vector would keep that vector in memory on the callers' usual path too.
#[cold]
fn normalize_long_vector(x: i64, y: i64, z: i64) -> (Direction, i64) {
    let vector = Vec3::from_bits([x, y, z]);
    (vector.direction().expect("a long vector is not zero"), vector.length().to_bits())
}

impl TryFrom<[i32; 3]> for Direction {
    type Error = &'static str;

    fn try_from(bits: [i32; 3]) -> Result<Self, Self::Error> {
        Self::from_bits(bits).ok_or("a direction is not a unit vector")
    }
}

impl Neg for Direction {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0, -self.1, -self.2)
    }
}

impl Mul<Scalar> for Direction {
    type Output = Vec3;

    fn mul(self, length: Scalar) -> Vec3 {
        let scale_component =
            |component| Scalar::saturating(shift_wide(i128::from(component) * length.wide(), UNIT_BITS));
        self.to_bits().map(scale_component).into()
    }
}

impl fmt::Debug for Direction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, z] = self.to_bits().map(I2F30::from_bits);
        write!(formatter, "({x}, {y}, {z})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::METRE;

    #[test]
    fn a_vector_along_an_axis_normalises_exactly_at_any_length() {
        for length in [1, 3, METRE + 1, (1 << 31) - 1, 1 << 31, 1 << 50] {
            assert_eq!(I64Vec3::new(0, 0, -length).normalize_and_length(), Some((-Direction::Z, length)));
        }
        assert_eq!(I64Vec3::ZERO.normalize_and_length(), None);
    }

    #[test]
    fn project_accepts_the_longest_vector_in_range() {
        assert_eq!(Direction::X.project(I64Vec3::new(PRODUCT_RANGE - 1, 0, 0)), PRODUCT_RANGE - 1);
    }

    #[test]
    #[cfg(debug_assertions)]
    #[should_panic(expected = "8,192 m or longer")]
    fn project_rejects_a_long_vector_even_if_this_product_fits() {
        Direction::Y.project(I64Vec3::new(6000, 0, 6000).mul_int(METRE));
    }
}

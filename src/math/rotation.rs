//! Rotations, stored and composed as quaternions.

use super::matrix::Matrix;
use super::normalize::{compute_unit_correction, is_unit, normalize_wide};
use super::rounding::{UNIT, UNIT_BITS, scale, shift};
use super::{Angle, Direction, I64Vec3, Scalar, Vec3};
use core::fmt;
use core::ops::Mul;
use fixed::types::I2F30;
use serde::{Deserialize, Serialize};

/// A rotation, stored as a unit quaternion `[x, y, z, w]` in units of 2⁻³⁰. Quarter turns about the axes are exact.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "[i32; 4]")]
pub struct Rotation([i32; 4]);

impl Rotation {
    /// No rotation.
    pub const IDENTITY: Self = Self([0, 0, 0, UNIT as i32]);

    /// A rotation from `[x, y, z, w]` in units of 2⁻³⁰, or `None` unless they are already normalised.
    pub fn from_bits(bits: [i32; 4]) -> Option<Self> {
        is_unit(&bits).then_some(Self(bits))
    }

    /// `[x, y, z, w]` in units of 2⁻³⁰.
    pub const fn to_bits(self) -> [i32; 4] {
        self.0
    }

    /// A rotation from a quaternion `[x, y, z, w]` of any length, or `None` if it is zero.
    pub fn from_quaternion(components: [Scalar; 4]) -> Option<Self> {
        normalize_wide(components.map(Scalar::wide)).map(Self)
    }

    /// A rotation by `angle` about `axis`, by the right-hand rule: anticlockwise when `axis` points at the viewer.
    pub fn from_axis_angle(axis: Direction, angle: Angle) -> Self {
        let (sine, cosine) = angle.half().sin_cos_fractions();
        let I64Vec3 { x, y, z } = axis.with_length(sine);
        Self::from_nearly_unit([x, y, z, cosine])
    }

    /// Extrinsic Euler angles in degrees: about the fixed X axis, then Y, then Z.
    pub fn from_euler_degrees(degrees: Vec3) -> Self {
        let about = |axis, degrees| Self::from_axis_angle(axis, Angle::from_degrees(degrees));
        about(Direction::Z, degrees.z) * about(Direction::Y, degrees.y) * about(Direction::X, degrees.x)
    }

    /// The shortest rotation that takes `from` to `to`.
    pub fn from_arc(from: Direction, to: Direction) -> Self {
        // Using the bisector of `from` and `to` keeps the precision up to nearly 180°.
        let bisector = from.components() + to.components();
        match bisector.direction().filter(|_| bisector.max_abs() > UNIT >> 14) {
            Some(bisector) => {
                let I64Vec3 { x, y, z } = from.cross_components(bisector);
                Self::from_nearly_unit([x, y, z, from.cosine(bisector)])
            }
            None => Self::from_axis_angle(from.any_perpendicular(), Angle::HALF_TURN),
        }
    }

    /// The axis and the angle, which is at most 180°. Returns `None` for the identity, which has no axis.
    pub fn to_axis_angle(self) -> Option<(Direction, Angle)> {
        let [x, y, z, w] = self.to_i64_array();
        let (axis, sine) = I64Vec3::new(x, y, z).normalize_and_length()?;
        let half_angle = Angle::from_coordinates(sine, w.abs());
        Some((if w < 0 { -axis } else { axis }, half_angle + half_angle))
    }

    /// The inverse rotation.
    #[inline]
    pub const fn inverse(self) -> Self {
        let [x, y, z, w] = self.0;
        Self([-x, -y, -z, w])
    }

    /// Interpolates from `self` at a `fraction` of 0 to `end` at 1, along the shorter arc at constant angular speed.
    pub fn slerp(self, end: Self, fraction: Scalar) -> Self {
        match (end * self.inverse()).to_axis_angle() {
            Some((axis, angle)) if self != end => Self::from_axis_angle(axis, angle * fraction) * self,
            _ => self,
        }
    }

    #[inline(always)]
    fn to_i64_array(self) -> [i64; 4] {
        self.0.map(i64::from)
    }

    /// Corrects the length of a quaternion that is a unit one to within rounding.
    #[inline(always)]
    fn from_nearly_unit(components: [i64; 4]) -> Self {
        let correction = compute_unit_correction(components.iter().map(|component| component * component).sum());
        Self(components.map(|component| (component + scale(component, correction)) as i32))
    }

    /// Whether the axis is Y, as for most rotations. Passing the zeros as constants removes terms and changes no bits.
    #[inline(always)]
    fn is_yaw(self) -> bool {
        self.0[0] | self.0[2] == 0
    }

    #[inline(always)]
    pub(super) fn to_matrix(self) -> Matrix {
        let [x, y, z, w] = self.to_i64_array();
        let rows = if self.is_yaw() {
            Self::compute_matrix_rows([0, y, 0, w])
        } else {
            Self::compute_matrix_rows([x, y, z, w])
        };
        Matrix { rows, is_yaw: self.is_yaw() }
    }

    #[inline(always)]
    fn compute_matrix_rows([x, y, z, w]: [i64; 4]) -> [Direction; 3] {
        let (xx, yy, zz, ww) = (x * x, y * y, z * z, w * w);
        // Dividing by the squared length, to first order, is what makes quarter turns exact.
        let norm_error = xx + yy + zz + ww - UNIT * UNIT;
        let row = |entries: [i64; 3]| {
            let row = I64Vec3::from(entries);
            Direction::from_components(
                row.map(|e| shift(e - (((e >> (UNIT_BITS + 8)) * norm_error) >> (UNIT_BITS - 8)), UNIT_BITS)),
            )
        };
        [
            row([ww + xx - yy - zz, 2 * (x * y - w * z), 2 * (x * z + w * y)]),
            row([2 * (x * y + w * z), ww - xx + yy - zz, 2 * (y * z - w * x)]),
            row([2 * (x * z - w * y), 2 * (y * z + w * x), ww - xx - yy + zz]),
        ]
    }

    #[inline(always)]
    fn multiply_quaternions([x, y, z, w]: [i64; 4], [a, b, c, d]: [i64; 4]) -> Self {
        let product = [
            w * a + x * d + y * c - z * b,
            w * b - x * c + y * d + z * a,
            w * c + x * b - y * a + z * d,
            w * d - x * a - y * b - z * c,
        ];
        Self::from_nearly_unit(product.map(|component| shift(component, UNIT_BITS)))
    }
}

impl Default for Rotation {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl TryFrom<[i32; 4]> for Rotation {
    type Error = &'static str;

    fn try_from(bits: [i32; 4]) -> Result<Self, Self::Error> {
        Self::from_bits(bits).ok_or("a rotation is not a unit quaternion")
    }
}

impl Mul for Rotation {
    type Output = Self;

    /// Applies `first`, then `self`.
    #[inline(always)]
    fn mul(self, first: Self) -> Self {
        let (second @ [_, y, _, w], first_components @ [_, b, _, d]) = (self.to_i64_array(), first.to_i64_array());
        if self.is_yaw() && first.is_yaw() {
            Self::multiply_quaternions([0, y, 0, w], [0, b, 0, d])
        } else {
            Self::multiply_quaternions(second, first_components)
        }
    }
}

impl Mul<Vec3> for Rotation {
    type Output = Vec3;

    fn mul(self, vector: Vec3) -> Vec3 {
        self.to_matrix().apply_wide(vector)
    }
}

impl Mul<Direction> for Rotation {
    type Output = Direction;

    fn mul(self, direction: Direction) -> Direction {
        Direction::from_components(self.to_matrix().apply(direction.components())).renormalised()
    }
}

impl fmt::Debug for Rotation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.map(I2F30::from_bits).fmt(formatter)
    }
}

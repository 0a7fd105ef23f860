//! Vectors. A direction crosses the boundary as a vector too.

use crate::scalar::{SfScalar, scalar};
use crate::status::{Error, Result};
use surefoot::math::{Direction, Vec3};

/// A point or a vector. As a direction it may be given at any length but zero, and comes back at length one.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfVec3 {
    /// To the right.
    pub x: SfScalar,
    /// Up.
    pub y: SfScalar,
    /// Backwards.
    pub z: SfScalar,
}

impl SfVec3 {
    #[inline]
    pub(crate) fn get(self) -> Vec3 {
        Vec3::from_bits([self.x, self.y, self.z])
    }

    pub(crate) fn nonzero(self) -> Option<Vec3> {
        Some(self.get()).filter(|&vector| vector != Vec3::ZERO)
    }

    pub(crate) fn direction(self, field: &'static str) -> Result<Direction> {
        self.get().direction().ok_or(Error::Malformed { field, expected: "a direction, not zero" })
    }

    /// An up that was left at zero is +Y.
    pub(crate) fn up(self) -> Direction {
        self.get().direction().unwrap_or(Direction::Y)
    }
}

impl From<Vec3> for SfVec3 {
    #[inline]
    fn from(vector: Vec3) -> Self {
        let [x, y, z] = vector.to_bits();
        Self { x, y, z }
    }
}

impl From<Direction> for SfVec3 {
    #[inline]
    fn from(direction: Direction) -> Self {
        direction.to_vec3().into()
    }
}

/// `a + b`.
#[unsafe(no_mangle)]
pub extern "C" fn sf_vec3_add(a: SfVec3, b: SfVec3) -> SfVec3 {
    (a.get() + b.get()).into()
}

/// `a - b`.
#[unsafe(no_mangle)]
pub extern "C" fn sf_vec3_sub(a: SfVec3, b: SfVec3) -> SfVec3 {
    (a.get() - b.get()).into()
}

/// `vector * factor`.
#[unsafe(no_mangle)]
pub extern "C" fn sf_vec3_mul(vector: SfVec3, factor: SfScalar) -> SfVec3 {
    (vector.get() * scalar(factor)).into()
}

/// `vector / divisor`.
#[unsafe(no_mangle)]
pub extern "C" fn sf_vec3_div(vector: SfVec3, divisor: SfScalar) -> SfVec3 {
    (vector.get() / scalar(divisor)).into()
}

/// The dot product, rounded once.
#[unsafe(no_mangle)]
pub extern "C" fn sf_vec3_dot(a: SfVec3, b: SfVec3) -> SfScalar {
    a.get().dot(b.get()).to_bits()
}

/// The cross product, each component rounded once.
#[unsafe(no_mangle)]
pub extern "C" fn sf_vec3_cross(a: SfVec3, b: SfVec3) -> SfVec3 {
    a.get().cross(b.get()).into()
}

/// The length, correctly rounded.
#[unsafe(no_mangle)]
pub extern "C" fn sf_vec3_length(vector: SfVec3) -> SfScalar {
    vector.get().length().to_bits()
}

/// The distance between two points.
#[unsafe(no_mangle)]
pub extern "C" fn sf_vec3_distance(a: SfVec3, b: SfVec3) -> SfScalar {
    a.get().distance(b.get()).to_bits()
}

/// The vector at length one. Zero stays zero.
#[unsafe(no_mangle)]
pub extern "C" fn sf_vec3_normalize(vector: SfVec3) -> SfVec3 {
    vector.get().direction().map_or(vector, SfVec3::from)
}

/// The vector, shortened to `limit` if it is longer.
#[unsafe(no_mangle)]
pub extern "C" fn sf_vec3_clamp_length(vector: SfVec3, limit: SfScalar) -> SfVec3 {
    vector.get().clamp_length(scalar(limit)).into()
}

/// The part of a vector that is at right angles to `normal`: all of it, if that is zero.
#[unsafe(no_mangle)]
pub extern "C" fn sf_vec3_reject_from(vector: SfVec3, normal: SfVec3) -> SfVec3 {
    normal.get().direction().map_or(vector, |normal| vector.get().reject_from(normal).into())
}

/// A step of at most `distance` from `start` towards `target`.
#[unsafe(no_mangle)]
pub extern "C" fn sf_vec3_move_towards(start: SfVec3, target: SfVec3, distance: SfScalar) -> SfVec3 {
    start.get().move_towards(target.get(), scalar(distance)).into()
}

/// `start` at a `fraction` of 0 and `end` at 1.
#[unsafe(no_mangle)]
pub extern "C" fn sf_vec3_lerp(start: SfVec3, end: SfVec3, fraction: SfScalar) -> SfVec3 {
    start.get().lerp(end.get(), scalar(fraction)).into()
}

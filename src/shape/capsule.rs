//! Spheres and capsules.

use super::ShapeError;
use super::validation::{check_dimension, check_primitive_dimension};
use crate::limits::WORLD_EXTENT;
use crate::math::{Aabb, I64Vec3, Scalar, shift};

/// The points within `radius` of the Y axis between `-half_length` and `half_length`, which is zero for a sphere.
pub struct CapsuleShape {
    pub radius: i64,
    pub half_length: i64,
}

impl CapsuleShape {
    pub(super) fn sphere(radius: Scalar) -> Result<Self, ShapeError> {
        Ok(Self { radius: check_dimension("radius", radius, WORLD_EXTENT)?, half_length: 0 })
    }

    pub(super) fn capsule(radius: Scalar, height: Scalar) -> Result<Self, ShapeError> {
        let length = check_primitive_dimension("height", height)? - 2 * check_primitive_dimension("radius", radius)?;
        // `radius` and `height` are rounded separately, which can make an exact sphere one length unit too short.
        if length < -1 {
            return Err(ShapeError::ShortCapsule { radius, height });
        }
        Ok(Self { radius: radius.to_bits(), half_length: shift(length, 1) })
    }

    pub(super) fn aabb(&self) -> Aabb {
        Aabb::from_half_extents(I64Vec3::ZERO, I64Vec3::new(0, self.half_length, 0)).expanded(self.radius)
    }
}

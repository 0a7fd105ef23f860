//! Dispatches a ray cast by primitive type.

use super::{cuboid, hull, triangle};
use crate::collision::{CapsuleGeometry, Impact};
use crate::math::I64Vec3;
use crate::shape::ConvexPrimitive;

impl ConvexPrimitive<'_> {
    /// The first intersection of the ray from `start` to `start + motion`. A ray that starts inside a solid hits it at
    /// fraction zero. `motion` is no longer than `MAX_CAST_LENGTH`, to within rounding.
    #[inline(always)]
    pub(crate) fn cast_ray(self, start: I64Vec3, motion: I64Vec3) -> Option<Impact> {
        match self {
            Self::Triangle(triangle) => triangle::cast_ray(triangle, start, motion),
            Self::Hull(hull, centre) => match &hull.cuboid {
                Some(aabb) => cuboid::cast_ray(&aabb.translated(centre), start, motion),
                None => hull::cast_ray(hull, centre, start, motion),
            },
            Self::Capsule(capsule) => CapsuleGeometry::from(capsule).cast_ray(start, motion),
        }
    }
}

//! Dispatches a distance query by primitive type.

use super::{Separation, hull, triangle};
use crate::collision::tolerance::{CULL_MARGIN, MAX_CAST_LENGTH};
use crate::collision::{CapsuleGeometry, Segment};
use crate::math::I64Vec3;
use crate::shape::ConvexPrimitive;

impl ConvexPrimitive<'_> {
    /// The point of the primitive that is closest to `segment`.
    #[inline]
    pub(crate) fn separation(self, segment: &Segment) -> Separation {
        match self {
            Self::Triangle(triangle) => triangle::compute_separation(triangle, segment),
            Self::Hull(hull, centre) => hull::compute_separation(hull, centre, segment),
            Self::Capsule(capsule) => CapsuleGeometry::from(capsule).separation(segment),
        }
    }

    /// Whether this is a hull with no face index that has `point` well inside it. That is much cheaper to find than the
    /// separation, whose distance is then negative.
    #[inline]
    pub(crate) fn is_known_to_contain(self, point: I64Vec3) -> bool {
        let Self::Hull(hull, centre) = self else { return false };
        let offset = point - centre;
        hull.face_index.is_none()
            && offset.is_within(MAX_CAST_LENGTH)
            && hull.faces.iter().all(|face| face.normal.project(offset) < face.distance - CULL_MARGIN)
    }
}

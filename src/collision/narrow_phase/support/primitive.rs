//! Dispatches the resting-contact queries by primitive type. Spheres and capsules have no faces.

use super::{FaceSupport, SupportSphere, hull, triangle};
use crate::math::{Direction, I64Vec3};
use crate::shape::ConvexPrimitive;

impl ConvexPrimitive<'_> {
    /// The contact with a face that has the expected normal and supports `sphere`, if there is one.
    ///
    /// `translation` is the sphere's motion per tick, if the caller needs [`FaceSupport::count_supported_positions`].
    #[inline(always)]
    pub(crate) fn find_support_face(self, sphere: &SupportSphere, translation: Option<I64Vec3>) -> Option<FaceSupport> {
        match self {
            Self::Triangle(triangle) => triangle::find_support_face(triangle, sphere, translation),
            Self::Hull(hull, centre) => hull::find_support_face(hull, centre, sphere, translation),
            Self::Capsule(_) => None,
        }
    }

    /// Calls `visit` with the normal and the gap of each face that a sphere touches: `centre` projects onto the face,
    /// and the gap is within `WALL_CONTACT_GAPS`.
    #[inline(always)]
    pub(crate) fn visit_touching_faces(self, centre: I64Vec3, radius: i64, visit: impl FnMut(Direction, i64)) {
        match self {
            Self::Triangle(triangle) => triangle::visit_touching_faces(triangle, centre, radius, visit),
            Self::Hull(hull, hull_centre) => hull::visit_touching_faces(hull, centre - hull_centre, radius, visit),
            Self::Capsule(_) => {}
        }
    }
}

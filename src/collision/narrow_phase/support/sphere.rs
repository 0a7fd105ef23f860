//! The input of a support query.

use crate::collision::tolerance::NORMAL_TOLERANCE;
use crate::math::{Direction, I64Vec3, Transform, UNIT_BITS};

/// The lower cap of a capsule, and the normal of the plane that is expected to support it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SupportSphere {
    pub centre: I64Vec3,
    /// The radius, skin included.
    pub radius: i64,
    pub normal: Direction,
}

impl SupportSphere {
    /// Converts from the world frame to the local frame of `transform`.
    #[inline(always)]
    pub fn to_local(self, transform: &Transform) -> Self {
        Self {
            centre: transform.point_to_local(self.centre),
            normal: transform.direction_to_local(self.normal),
            ..self
        }
    }

    /// The point where the sphere touches the expected plane, to within one length unit.
    #[inline(always)]
    pub fn contact_point(&self) -> I64Vec3 {
        self.centre - self.normal.components().map(|component| (component * self.radius) >> UNIT_BITS)
    }

    /// Whether `normal` is the expected normal, to within [`NORMAL_TOLERANCE`].
    #[inline(always)]
    pub(super) fn matches_normal(&self, normal: Direction) -> bool {
        (normal.components() - self.normal.components()).is_within(NORMAL_TOLERANCE)
    }
}

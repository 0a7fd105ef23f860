//! A disc of the face that last supported the body.
//!
//! Invariant: a sphere that the patch contains passes the face's own support test.

use crate::collision::tolerance::{CACHED_SUPPORT_GAPS, CULL_MARGIN, MAX_PATCH_RADIUS};
use crate::collision::{FaceSupport, SupportSphere};
use crate::level::ColliderId;
use crate::math::METRE;

/// The greatest radius of a patch whose normal is exactly the face's, so that the gap is extrapolated without error.
const MAX_EXACT_RADIUS: i64 = 64 * METRE;

/// Spheres are in the world frame for a static collider, and in the collider's own frame for a mover.
#[derive(Clone, Copy)]
pub struct GroundPatch {
    collider: ColliderId,
    /// The sphere that the face was found to support, at the centre of the disc.
    sphere: SupportSphere,
    gap: i64,
    radius_squared: u64,
}

impl GroundPatch {
    /// `is_exact_frame` is true if `sphere` differs from the one that was tested by a translation at most.
    #[inline(always)]
    pub fn new(collider: ColliderId, sphere: SupportSphere, support: &FaceSupport, is_exact_frame: bool) -> Self {
        let max_radius = if is_exact_frame && support.has_exact_normal { MAX_EXACT_RADIUS } else { MAX_PATCH_RADIUS };
        let radius = (support.margin - CULL_MARGIN).clamp(0, max_radius);
        Self { collider, sphere, gap: support.gap, radius_squared: radius.pow(2) as u64 }
    }

    pub fn collider(&self) -> ColliderId {
        self.collider
    }

    #[inline(always)]
    pub fn contains(&self, collider: ColliderId, sphere: &SupportSphere) -> bool {
        let offset = sphere.centre - self.sphere.centre;
        offset.length_squared() < self.radius_squared
            && (self.collider, self.sphere.normal, self.sphere.radius) == (collider, sphere.normal, sphere.radius)
            && CACHED_SUPPORT_GAPS.contains(&(self.gap + sphere.normal.project(offset)))
    }
}

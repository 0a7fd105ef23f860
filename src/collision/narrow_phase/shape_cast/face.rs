//! The shape cast against the interior of one face.

use super::Sweep;
use crate::collision::narrow_phase::face::OrientedFace;
use crate::collision::{Impact, Separation};
use crate::math::{I64Vec3, scale};

impl OrientedFace<'_> {
    /// The impact of a sweep that reaches the plane at `fraction`, if the contact point is within the face.
    ///
    /// `self.heights` are those at the start of `sweep`, and the edges are relative to `origin`. `approach` is the
    /// distance that the whole motion travels towards the plane.
    #[inline(always)]
    pub(super) fn find_interior_impact(
        &self,
        sweep: &Sweep,
        origin: I64Vec3,
        fraction: i64,
        approach: i64,
    ) -> Option<Impact> {
        let travelled = scale(approach, fraction);
        let at_contact = Self { heights: (self.heights.0 - travelled, self.heights.1 - travelled), ..*self };
        let closest = at_contact.find_interior_separation(&sweep.segment_at(fraction).translated(-origin))?;
        let gap = closest.distance - sweep.radius;
        Some(Impact::new(fraction, gap, Separation { point: origin + closest.point, ..closest }))
    }
}

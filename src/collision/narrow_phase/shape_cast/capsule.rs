//! The shape cast against a sphere or a capsule.

use super::{PlaneSource, SeparatingPlane, Sweep};
use crate::collision::tolerance::MAX_CAST_LENGTH;
use crate::collision::{CapsuleGeometry, Impact, Separation};

impl CapsuleGeometry {
    /// The first contact of `sweep`, if it is no later than the fraction `limit`. `separating_plane` receives the last
    /// tangent plane, if the capsule starts outside it.
    pub fn sweep(&self, sweep: &Sweep, limit: i64, separating_plane: &mut Option<SeparatingPlane>) -> Option<Impact> {
        let normal_baseline = |closest: &Separation| closest.distance + self.radius;
        let impact = sweep
            .advance_conservatively(0, limit, separating_plane, normal_baseline, |segment| self.separation(segment));
        // A curved surface has no face planes: every normal is derived from an offset.
        *separating_plane = separating_plane
            .filter(|plane| plane.gap > 0)
            .map(|plane| SeparatingPlane { source: PlaneSource::ClosestPoint(sweep.radius / 2), ..plane });
        // Deep inside a very large sphere, the offset to the surface would overflow the callers' 64-bit products.
        let impact = impact?;
        Some(if impact.gap < -MAX_CAST_LENGTH { Impact { point: sweep.segment.start, ..impact } } else { impact })
    }
}

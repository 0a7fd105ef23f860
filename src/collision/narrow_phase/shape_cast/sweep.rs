//! A translating capsule, and its cast against a plane or against any convex distance function.

use super::{PlaneSource, SeparatingPlane};
use crate::collision::tolerance::{
    CONTACT_EPSILON, CULL_MARGIN, MAX_NEWTON_ITERATIONS, MAX_SWEEP_LENGTH, MIN_NORMAL_BASELINE, PENETRATION_TOLERANCE,
    PLANE_TOLERANCE, SLOP, max_drift,
};
use crate::collision::{Impact, Segment, Separation};
use crate::math::{Aabb, Direction, I64Vec3, Transform, UNIT, cold_path, scale};

/// A capsule and its translation.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    /// The capsule's axis at the start.
    pub segment: Segment,
    /// The capsule's radius, skin included.
    pub radius: i64,
    /// The translation. It is no longer than `MAX_CAST_LENGTH`, to within rounding.
    pub motion: I64Vec3,
    pub overlap_policy: InitialOverlapPolicy,
    /// The normal of the ground plane that the capsule moves along. A triangle entirely below that plane is a miss.
    pub floor: Option<Direction>,
}

/// Which motions count as a miss for a capsule that starts [`PENETRATION_TOLERANCE`] or deeper in a primitive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InitialOverlapPolicy {
    /// Only separating motion. Rounding can hide a slow approach, so repeated tangential motion would sink in.
    RequireSeparation,
    /// Also motion whose approach rounds to zero.
    AllowTangent,
    /// Also motion that approaches by up to [`max_drift`]. A capsule between two surfaces cannot separate from both.
    AllowRounding,
}

impl Sweep {
    #[inline(always)]
    pub fn new(segment: Segment, radius: i64, motion: I64Vec3) -> Self {
        Self { segment, radius, motion, overlap_policy: InitialOverlapPolicy::AllowTangent, floor: None }
    }

    /// A box that overlaps every primitive that the sweep can hit.
    #[inline(always)]
    pub fn aabb(&self) -> Aabb {
        self.segment.aabb(self.radius + CULL_MARGIN).swept(self.motion)
    }

    /// Converts from the world frame to the local frame of `transform`.
    #[inline(always)]
    pub fn to_local(self, transform: &Transform) -> Self {
        if !transform.is_rotated() {
            return Self { segment: self.segment.translated(-transform.origin), ..self };
        }
        let floor = self.floor.map(|floor| transform.direction_to_local(floor));
        Self {
            segment: self.segment.to_local(transform),
            motion: transform.vector_to_local(self.motion),
            floor,
            ..self
        }
    }

    #[inline(always)]
    pub(super) fn segment_at(&self, fraction: i64) -> Segment {
        if fraction == 0 { self.segment } else { self.segment.translated(self.motion.scaled(fraction)) }
    }

    /// The fraction at which the capsule reaches a separating plane, or `None` if it enters by no more than [`SLOP`].
    ///
    /// `gap` is the distance from the plane to the capsule at the fraction `start`, which is from zero to one.
    /// `approach` is the distance that the whole motion travels towards the plane, and is under 8,192 m.
    #[inline(always)]
    pub fn intersect_plane(&self, start: i64, gap: i64, approach: i64) -> Option<i64> {
        debug_assert!((0..=UNIT).contains(&start), "start fraction {start} is outside 0..=1");
        if gap - approach + scale(approach, start) >= -SLOP || approach <= self.max_tangential_approach(gap) {
            None
        } else if gap <= CONTACT_EPSILON {
            Some(start)
        } else {
            // Here `gap < approach`, so the product fits.
            Some(start + gap * UNIT / approach)
        }
    }

    /// The largest approach at which the motion counts as tangential to a plane at the distance `gap`.
    #[inline(always)]
    fn max_tangential_approach(&self, gap: i64) -> i64 {
        // Only characters slide, and their sweeps are short. Without the cap, a long public query would drift inside.
        let drift = max_drift(self.motion.sum_abs().min(3 * MAX_SWEEP_LENGTH));
        if gap > -PENETRATION_TOLERANCE {
            return drift;
        }
        cold_path();
        match self.overlap_policy {
            InitialOverlapPolicy::RequireSeparation if gap <= -PLANE_TOLERANCE => -drift.min(self.motion.max_abs()),
            InitialOverlapPolicy::RequireSeparation | InitialOverlapPolicy::AllowTangent => 0,
            InitialOverlapPolicy::AllowRounding => drift,
        }
    }

    /// Finds the first contact up to `limit` by Newton's method on the distance, starting from `fraction`, which must
    /// be no later than that contact.
    ///
    /// The distance to a convex primitive is a convex function of a translation. Each tangent is therefore a separating
    /// plane, and no iteration overshoots. `normal_baseline` gives the length of the offset that a separation's normal
    /// was derived from, or zero if the normal is baked.
    #[inline(always)]
    pub(in crate::collision) fn advance_conservatively(
        &self,
        mut fraction: i64,
        limit: i64,
        separating_plane: &mut Option<SeparatingPlane>,
        normal_baseline: impl Fn(&Separation) -> i64,
        compute_separation: impl Fn(&Segment) -> Separation,
    ) -> Option<Impact> {
        let mut iteration_count = 0;
        while fraction <= limit {
            let segment = self.segment_at(fraction);
            let mut closest = compute_separation(&segment);
            if (1..MIN_NORMAL_BASELINE).contains(&normal_baseline(&closest)) {
                closest.normal = refine_normal(&segment, closest.normal, &compute_separation);
            }
            let gap = closest.distance - self.radius;
            let approach = -closest.normal.project(self.motion);
            // An intersecting segment has no separating plane, and a distant one's would soon be obsolete.
            if (1..self.radius + MAX_SWEEP_LENGTH).contains(&closest.distance) {
                let source =
                    if closest.on_edge { PlaneSource::ClosestPoint(closest.distance) } else { PlaneSource::Face };
                let initial_gap = gap + scale(approach, fraction);
                *separating_plane = Some(SeparatingPlane { normal: closest.normal, gap: initial_gap, source });
            }
            let next_fraction = self.intersect_plane(fraction, gap, approach)?;
            iteration_count += 1;
            if next_fraction == fraction || iteration_count == MAX_NEWTON_ITERATIONS {
                return Some(Impact::new(fraction, gap, closest));
            }
            fraction = next_fraction;
        }
        None
    }
}

/// Recomputes `normal` from a longer offset. Translating `segment` along the normal does not move the closest point.
#[cold]
fn refine_normal(
    segment: &Segment,
    normal: Direction,
    compute_separation: &dyn Fn(&Segment) -> Separation,
) -> Direction {
    compute_separation(&segment.translated(normal.with_length(MIN_NORMAL_BASELINE))).normal
}

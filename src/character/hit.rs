//! The result of sweeping a body, and how one hit is chosen from several.

use super::body::{Ground, GroundState};
use super::constraint::ConstraintSource;
use crate::collision::{Impact, Sweep};
use crate::level::ColliderId;
use crate::math::{Direction, Fraction, I64Vec3, UNIT, UpAxis};
use crate::world::Obstacle;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HitTarget {
    Collider(ColliderId),
    /// A constraint plane, and its index in the query filter.
    Constraint(ConstraintSource, u32),
}

/// An impact in the world frame. The order is total, so the first hit does not depend on the order of the tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SweepHit {
    /// Earliest first, then faces before edges, then highest first: a high contact shows that a wall is not a step.
    sort_key: (i64, bool, i64),
    pub impact: Impact,
    pub target: HitTarget,
}

impl SweepHit {
    #[inline(always)]
    pub fn new(impact: Impact, target: HitTarget, sweep: &Sweep, up: UpAxis) -> Self {
        let depth = up.project(sweep.segment.start - impact.point);
        Self { sort_key: (impact.fraction, impact.on_edge, depth), impact, target }
    }

    /// The part of the sweep's motion that precedes the hit.
    #[inline(always)]
    pub fn fraction(&self) -> Fraction {
        Fraction::new(self.impact.fraction)
    }

    /// From the obstacle towards the body.
    #[inline(always)]
    pub fn normal(&self) -> Direction {
        self.impact.normal
    }

    /// The ground contact for this hit on `obstacle`.
    #[inline(always)]
    pub fn to_ground(self, state: GroundState, obstacle: Obstacle) -> Ground {
        Ground { state, normal: self.normal(), obstacle, is_on_edge: self.impact.on_edge }
    }

    /// The horizontal direction perpendicular to the edge that was hit, on the side that `travel` points to.
    pub fn compute_crossing_direction(&self, up: UpAxis, travel: I64Vec3) -> Option<Direction> {
        let direction = self.normal().reject_normalized(*up).or_else(|| up.reject(travel).direction())?;
        Some(if direction.project(travel) < 0 { -direction } else { direction })
    }

    /// What was touched, or `None` for a constraint plane with no obstacle at it.
    #[inline(always)]
    pub fn obstacle(&self) -> Option<Obstacle> {
        match self.target {
            HitTarget::Collider(id) => Some(Obstacle::Collider(id)),
            HitTarget::Constraint(ConstraintSource::Contact(id), _) => Some(Obstacle::Character(id)),
            HitTarget::Constraint(..) => None,
        }
    }
}

/// Selects one hit of a sweep. The selection must not depend on the order in which hits are added.
pub trait HitCollector {
    /// Hits later than this Q30 fraction cannot be selected.
    fn max_fraction(&self) -> i64;
    fn add(&mut self, hit: SweepHit);
}

#[inline(never)]
fn is_less(hit: SweepHit, other: &SweepHit) -> bool {
    hit < *other
}

/// Keeps the first hit.
impl HitCollector for Option<SweepHit> {
    #[inline(always)]
    fn max_fraction(&self) -> i64 {
        self.as_ref().map_or(UNIT, |hit| hit.impact.fraction)
    }

    #[inline(always)]
    fn add(&mut self, hit: SweepHit) {
        // The keys nearly always decide, and comparing only them leaves `hit` in registers.
        let is_first = match self {
            None => true,
            Some(first) if first.sort_key != hit.sort_key => hit.sort_key < first.sort_key,
            Some(first) => is_less(hit, first),
        };
        if is_first {
            *self = Some(hit);
        }
    }
}

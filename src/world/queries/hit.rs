//! The result of a public query.

use crate::collision::{Impact, Separation};
use crate::math::{Direction, Scalar, Vec3};
use crate::world::Obstacle;

/// A contact that a query found, in the world frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hit {
    /// The collider or character that was hit.
    pub obstacle: Obstacle,
    /// The tag of the [hitbox](crate::Hitbox) that was hit. `None` for a collider, or for a character's capsule.
    pub hitbox: Option<u32>,
    /// In metres. For a ray or a sweep, the distance travelled. For the other queries, the gap, which for an overlap is
    /// minus its depth.
    pub distance: Scalar,
    /// The contact point on the obstacle.
    pub point: Vec3,
    /// The direction from the obstacle towards the query's shape. On an edge or a vertex it need not be a face normal.
    pub normal: Direction,
    /// The normal of a face that contains `point`.
    pub surface_normal: Direction,
}

/// An obstacle, and the tag of one of its hitboxes.
pub(super) type HitTarget = (Obstacle, Option<u32>);

impl Hit {
    /// The hit of a cast that travelled `distance`.
    pub(super) fn from_impact(impact: Impact, (obstacle, hitbox): HitTarget, distance: i64) -> Self {
        let Impact { point, normal, surface_normal, .. } = impact;
        Self { obstacle, hitbox, distance: Scalar::from_bits(distance), point: point.into(), normal, surface_normal }
    }

    /// The hit of a proximity query.
    pub(super) fn from_separation(separation: Separation, (obstacle, hitbox): HitTarget) -> Self {
        let Separation { distance, point, normal, surface_normal, .. } = separation;
        Self { obstacle, hitbox, distance: Scalar::from_bits(distance), point: point.into(), normal, surface_normal }
    }
}

/// Stores `candidate` if it is less than `best`. Hits are totally ordered, so the order of the calls does not matter.
pub(super) fn keep_minimum<T: Ord>(best: &mut Option<T>, candidate: T) {
    if best.as_ref().is_none_or(|best| candidate < *best) {
        *best = Some(candidate);
    }
}

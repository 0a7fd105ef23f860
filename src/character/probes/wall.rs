//! Finds the near-vertical surface beside a body.

use crate::character::query::BodyQuery;
use crate::collision::Segment;
use crate::collision::tolerance::PENETRATION_TOLERANCE;
use crate::level::ColliderId;
use crate::math::{Direction, I64Vec3, UNIT};

/// A wall is within 15° of vertical. This is the sine of that angle.
const MAX_WALL_UP_COSINE: i64 = UNIT / 1000 * 259;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WallContact {
    /// The distance from the body's skin to the wall.
    pub gap: i64,
    pub normal: Direction,
    pub point: I64Vec3,
    pub collider: ColliderId,
}

/// The nearest wall within `max_gap` of the skin of the body at `segment`.
pub fn probe_wall(query: &mut BodyQuery, segment: &Segment, max_gap: i64) -> Option<WallContact> {
    let (up, clearance, mut nearest) = (query.up, query.parameters.clearance, None);
    query.visit_overlaps(segment, clearance + max_gap + 2 * PENETRATION_TOLERANCE, |separation, collider| {
        if up.project(separation.normal.components()).abs() <= MAX_WALL_UP_COSINE {
            let gap = separation.distance - clearance;
            let wall = WallContact { gap, normal: separation.normal, point: separation.point, collider };
            nearest = Some(nearest.map_or(wall, |nearest| wall.min(nearest)));
        }
    });
    nearest
}

//! `walk_off_ledges = false`: finds the ledge that a ground substep has crossed, so that it can act as a wall.

use super::body::{Ground, GroundState};
use super::ledge_probe::has_ground_beyond;
use super::query::BodyQuery;
use crate::collision::Segment;
use crate::collision::tolerance::{HEIGHT_TOLERANCE, REST_TOLERANCE, SLOP, VERTICAL_TOLERANCE};
use crate::math::{Direction, I64Vec3};

/// The vertical plane through the edge of a ledge.
pub struct LedgeWall {
    /// Horizontal, towards the drop.
    outward: Direction,
    /// How far the body's ground contact would be beyond the edge.
    overhang: i64,
}

impl LedgeWall {
    /// `displacement` without the part that crosses the edge. A body that already overhangs is moved back slightly, so
    /// that rounding cannot accumulate outwards.
    pub fn clip_displacement(&self, displacement: I64Vec3) -> I64Vec3 {
        let excess = self.overhang.min(self.outward.project(displacement) + SLOP);
        let clipped = displacement - self.outward.with_length(excess);
        if clipped.max_abs() <= REST_TOLERANCE + 1 { I64Vec3::ZERO } else { clipped }
    }

    pub fn clip_velocity(&self, velocity: I64Vec3) -> I64Vec3 {
        velocity - self.outward.with_length(self.outward.project(velocity).max(0))
    }
}

/// Finds the edge below a body that has moved by `displacement` from `ground` to `segment`, if the move was outwards
/// across it and no ground lies within `snap_distance` beyond. `has_left_ground` skips that last test.
pub fn find_crossed_ledge(
    query: &mut BodyQuery,
    segment: &Segment,
    (ground, displacement): (&Ground, I64Vec3),
    snap_distance: i64,
    has_left_ground: bool,
) -> Option<LedgeWall> {
    let (up, clearance) = (query.up, query.parameters.clearance);
    let is_on_face = ground.state == GroundState::Standing && !ground.is_on_edge;
    let floor = if is_on_face { ground.normal } else { *up };
    let hit = query.cast_capsule(segment, up.with_length(-2 * clearance - HEIGHT_TOLERANCE), None)?;
    // The edge is perpendicular to both normals, unless they are too near each other to define it.
    let tilt =
        Some(hit.normal().components() - floor.components()).filter(|tilt| tilt.max_abs() > 4 * VERTICAL_TOLERANCE)?;
    let across = floor.cross(hit.normal())?.cross(*up)?;
    let outward = if across.project(tilt) < 0 { -across } else { across };
    let overhang = outward.project(segment.start - floor.with_length(clearance) - hit.impact.point);
    let is_ledge = overhang > 0
        && outward.project(displacement) > 0
        && (has_left_ground || !has_ground_beyond(query, segment, hit.impact.point, outward, snap_distance));
    is_ledge.then_some(LedgeWall { outward, overhang })
}

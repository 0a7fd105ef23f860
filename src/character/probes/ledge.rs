//! Finds the walkable top of a face in front of a body, and checks that the body can get there.

use crate::character::body::GroundState;
use crate::character::ground_probe::probe_for_landing;
use crate::character::hit::SweepHit;
use crate::character::query::BodyQuery;
use crate::character::step_up::{find_ground_before_step, probe_step_top};
use crate::collision::Segment;
use crate::collision::tolerance::{CONTACT_EPSILON, HEIGHT_TOLERANCE};
use crate::level::ColliderId;
use crate::math::{Direction, I64Vec3};

/// The most heights from which the top is searched for.
const MAX_SEARCH_COUNT: i64 = 8;

#[derive(Clone, Copy)]
pub struct LedgeHit {
    /// The face below the ledge.
    pub face: SweepHit,
    /// Horizontal, from the face towards the body.
    pub outward: Direction,
    /// A point on the top, at its edge.
    pub edge_point: I64Vec3,
    /// The collider that the body would stand on.
    pub collider: ColliderId,
    /// The displacement that puts the body there.
    pub displacement: I64Vec3,
}

/// Finds a steep face that the body at `segment` hits along the horizontal `motion`, and a walkable top within
/// `max_height` of the feet. The path straight up and then across to that top must be clear.
pub fn probe_ledge(query: &mut BodyQuery, segment: &Segment, motion: I64Vec3, max_height: i64) -> Option<LedgeHit> {
    let (up, parameters) = (query.up, query.parameters);
    let face = query.cast_capsule(segment, motion, None).filter(|hit| !query.is_walkable(hit.normal()))?;
    let outward = face.normal().reject_normalized(*up)?;
    let at_face = segment.start + motion * face.fraction();
    let edge_point = find_top(query, segment, (at_face, &face), max_height - parameters.radius)?;

    let lift = up.with_length(query.height_above(segment.start, edge_point) + parameters.clearance + CONTACT_EPSILON);
    if query.cast_capsule(segment, lift, None).is_some() {
        return None;
    }
    let lifted = segment.translated(lift);
    let edge_distance = outward.project(segment.start - edge_point);
    let mut advance = outward.with_length(-edge_distance - parameters.radius / 4);
    if let Some(hit) = query.cast_capsule(&lifted, advance, None) {
        advance = advance * hit.fraction();
        if !query.is_walkable(hit.normal()) && -outward.project(advance) < edge_distance {
            return None;
        }
    }
    let landing = probe_for_landing(query, &lifted.translated(advance), parameters.radius / 2)?;
    let collider = landing.ground.obstacle.collider().filter(|_| landing.ground.state == GroundState::Standing)?;
    Some(LedgeHit { face, outward, edge_point, collider, displacement: landing.position - segment.start })
}

/// The lowest walkable top of `face`, which the body touches at `position`, up to `max_height` above the start of
/// `segment`. Each search starts one capsule height above the last, so one starts inside any opening that the body fits.
fn find_top(
    query: &mut BodyQuery,
    segment: &Segment,
    (position, face): (I64Vec3, &SweepHit),
    max_height: i64,
) -> Option<I64Vec3> {
    let mut height = query.height_above(segment.start, face.impact.point);
    let interval = (segment.length + 2 * query.parameters.radius).max((max_height - height) / MAX_SEARCH_COUNT + 1);
    while height <= max_height + HEIGHT_TOLERANCE {
        height += interval;
        let top = probe_step_top(query, segment.start, position, face, height.min(max_height));
        if let Some(point) = top.and_then(|top| top.get_tread_point(query, segment.start)) {
            return Some(point);
        }
    }
    None
}

/// Whether the airborne body at `segment` crosses `ledge` as a step, with no mantle.
pub fn is_step(query: &mut BodyQuery, segment: &Segment, ledge: &LedgeHit) -> bool {
    let top_height = query.height_above(segment.start, ledge.edge_point);
    find_ground_before_step(query, segment.start, &ledge.face)
        .is_some_and(|ground_height| top_height <= ground_height + query.parameters.step_height + HEIGHT_TOLERANCE)
}

//! Changes a body's height or its up direction, if there is room.

use super::body::MAX_COORDINATE;
use super::depenetration::compute_mtv;
use super::move_state::MoveState;
use super::query::BodyQuery;
use crate::collision::Segment;
use crate::collision::tolerance::PENETRATION_TOLERANCE;
use crate::math::Direction;

/// Sets the capsule's `height`, keeping its feet in place. Returns whether there was room.
pub fn try_resize(query: &mut BodyQuery, state: &mut MoveState, height: i64) -> bool {
    let length = (height - 2 * query.parameters.radius).max(0);
    let growth = length - state.segment.length;
    // Growing covers the same volume as raising the capsule.
    let has_room = growth <= 0 || query.cast_capsule(&state.segment, query.up.with_length(growth), None).is_none();
    if has_room {
        state.segment = Segment::new(state.position(), *query.up, length);
    }
    has_room
}

/// As [`try_resize`], but keeps the head in place. If the feet cannot be lowered far enough, the head rises by the rest.
pub fn try_resize_below_head(query: &mut BodyQuery, state: &mut MoveState, height: i64) -> bool {
    let length = (height - 2 * query.parameters.radius).max(0);
    let growth = length - state.segment.length;
    let mut feet_motion = query.up.with_length(-growth);
    if growth > 0
        && let Some(hit) = query.cast_capsule(&state.segment, feet_motion, None)
    {
        feet_motion = feet_motion * hit.fraction();
        if query.cast_capsule(&state.segment, query.up.with_length(growth) + feet_motion, None).is_some() {
            return false;
        }
    }
    state.segment = Segment::new(state.position() + feet_motion, *query.up, length);
    true
}

/// Rotates the capsule to `up` about the centre of its lower cap, which keeps it on its ground, or else about its own
/// centre. It may also be translated slightly to fit. Returns whether there was room; if so, `query` is out of date.
pub fn try_set_up(query: &mut BodyQuery, state: &mut MoveState, up: Direction) -> bool {
    let mut pivot_heights = [0, state.segment.length / 2].into_iter();
    let Some(segment) = pivot_heights.find_map(|height| try_rotate(query, &state.segment, height, up)) else {
        return false;
    };
    let max_ground_distance = query.parameters.snap_distance + query.parameters.skin;
    let is_near_ground = (segment.start - state.position()).max_abs() <= max_ground_distance;
    state.segment = segment;
    state.ground = state.ground.filter(|ground| is_near_ground && ground.normal.cosine(up) > 0);
    true
}

/// `segment`, rotated to `up` about the point `pivot_height` along it and then moved clear of every collider.
fn try_rotate(query: &mut BodyQuery, segment: &Segment, pivot_height: i64, up: Direction) -> Option<Segment> {
    let (radius, clearance) = (query.parameters.radius, query.parameters.clearance);
    let pivot = segment.start + query.up.with_length(pivot_height);
    let rotated = Segment::new(pivot - up.with_length(pivot_height), up, segment.length);
    let translation = compute_mtv(query, &rotated, clearance)?;
    // Both capsules contain the pivot, so nothing is tunnelled through if a sphere there can follow the translation.
    let is_reachable = translation.is_zero()
        || translation.length() <= clearance + pivot_height && query.cast_sphere(pivot, radius, translation).is_none();
    let rotated = rotated.translated(translation);
    let satisfies_constraints = query.filter.constraints.iter().all(|constraint| {
        constraint.measure_gap(&rotated) >= constraint.measure_gap(segment).min(-PENETRATION_TOLERANCE / 2)
    });
    // Constraints apply to the segment, and the feet rotate around its start.
    let is_in_world = (rotated.start - up.with_length(radius)).max_abs() <= MAX_COORDINATE;
    (is_reachable && satisfies_constraints && is_in_world).then_some(rotated)
}

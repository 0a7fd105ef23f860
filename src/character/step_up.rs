//! Steps. A steep contact is a step if walkable ground tops it, so speed and tick rate play no part.

use super::hit::{HitTarget, SweepHit};
use super::move_result::MoveResult;
use super::move_state::MoveState;
use super::query::BodyQuery;
use crate::collision::tolerance::{CONTACT_EPSILON, CREASE_COSINE, HEIGHT_TOLERANCE, MAX_BEVELS, VERTICAL_TOLERANCE};
use crate::math::{Direction, I64Vec3, UNIT, divide, scale};

/// Bounds on the height of a step's top. They differ for a ridge, whose crest is not searched for.
#[derive(Clone, Copy)]
pub struct StepTop {
    pub min_height: i64,
    max_height: i64,
    /// A point directly above or below the top.
    probe_position: I64Vec3,
}

impl StepTop {
    /// The lowest point that the top may have. `origin` is the point that its heights were measured from.
    fn get_point(&self, query: &BodyQuery, origin: I64Vec3) -> I64Vec3 {
        self.probe_position + query.up.with_length(self.min_height - query.height_above(origin, self.probe_position))
    }

    /// A point on the top, unless it is a ridge.
    pub fn get_tread_point(&self, query: &BodyQuery, origin: I64Vec3) -> Option<I64Vec3> {
        (self.min_height == self.max_height).then(|| self.get_point(query, origin))
    }
}

/// Finds the walkable top of the steep `hit`, made with the segment starting at `position`, if it is no higher than
/// `max_height`. Heights are measured from `origin`.
#[inline]
pub fn find_step_top(
    query: &mut BodyQuery,
    origin: I64Vec3,
    position: I64Vec3,
    hit: &SweepHit,
    max_height: i64,
) -> Option<StepTop> {
    let may_be_step = query.height_above(origin, hit.impact.point) <= max_height + HEIGHT_TOLERANCE
        && matches!(hit.target, HitTarget::Collider(_))
        && query.up_cosine(hit.normal()) > -VERTICAL_TOLERANCE;
    if may_be_step { probe_step_top(query, origin, position, hit, max_height) } else { None }
}

/// Sweeps a small sphere horizontally at `max_height`, to where the face would reach that height, and then down.
pub fn probe_step_top(
    query: &mut BodyQuery,
    origin: I64Vec3,
    position: I64Vec3,
    hit: &SweepHit,
    max_height: i64,
) -> Option<StepTop> {
    let (radius, tread_depth, up) = (query.parameters.probe_radius, query.parameters.min_tread_depth, query.up);
    let (contact, normal, surface_normal) = (hit.impact.point, hit.normal(), hit.impact.surface_normal);
    let (inward, contact_height) = ((-normal).reject_normalized(*up)?, query.height_above(origin, contact));
    let start =
        position + up.with_length(max_height + HEIGHT_TOLERANCE + radius - query.height_above(origin, position));
    let drop = up.with_length(contact_height - max_height - 2 * HEIGHT_TOLERANCE);
    let contact_distance = inward.project(contact - start);
    let is_on_steep_face = normal.cosine(surface_normal) >= CREASE_COSINE && !query.is_walkable(surface_normal);
    let face_run = if is_on_steep_face { compute_face_run(query, origin, hit, inward, max_height) } else { 0 };
    let mut distance = contact_distance + face_run;
    for _ in 0..MAX_BEVELS {
        let forward_hit = query.cast_sphere(start, radius, inward.with_length(distance + tread_depth));
        let wall = forward_hit.filter(|hit| !query.is_walkable(hit.normal()));
        if let Some(hit) = forward_hit {
            let free_distance = scale(distance + tread_depth, hit.impact.fraction);
            distance = distance.min(if wall.is_some() { free_distance + radius - tread_depth } else { free_distance });
        }
        let is_coplanar = |wall: SweepHit| normal.project(wall.impact.point - contact).abs() <= HEIGHT_TOLERANCE;
        if wall.is_some_and(|wall| distance < contact_distance - radius / 2 || is_coplanar(wall)) {
            return None;
        }
        let probe_position = start + inward.with_length(distance);
        match query.cast_sphere(probe_position, radius, drop) {
            Some(tread) if query.is_walkable(tread.normal()) => {
                let height = query.height_above(origin, tread.impact.point);
                return Some(StepTop { min_height: height, max_height: height, probe_position });
            }
            Some(bevel) if bevel.normal().cosine(inward) < 0 => {
                if forward_hit.is_some() {
                    return None;
                }
                distance += compute_face_run(query, origin, &bevel, inward, max_height) + radius;
            }
            _ => return Some(StepTop { min_height: contact_height, max_height, probe_position }),
        }
    }
    None
}

/// The distance along `inward` that the steep face of `hit` runs before it reaches `height` above `origin`.
fn compute_face_run(query: &BodyQuery, origin: I64Vec3, hit: &SweepHit, inward: Direction, height: i64) -> i64 {
    let rise = (height - query.height_above(origin, hit.impact.point)).max(0);
    let (cosine, sine) = (query.up_cosine(hit.normal()).max(0), -hit.normal().cosine(inward));
    divide(rise * cosine, sine.max(UNIT / 8))
}

/// For an airborne body at `position`: the relative height of walkable ground in front of the steep `hit`, if that
/// ground is no higher than the feet and within `step_height` of the contact.
pub fn find_ground_before_step(query: &mut BodyQuery, position: I64Vec3, hit: &SweepHit) -> Option<i64> {
    let (parameters, contact_height) = (query.parameters, query.height_above(position, hit.impact.point));
    let (min_height, max_height) = (contact_height - parameters.step_height, -parameters.radius);
    if min_height > max_height || parameters.step_height == 0 || !matches!(hit.target, HitTarget::Collider(_)) {
        return None;
    }
    let inward = (-hit.normal()).reject_normalized(*query.up)?;
    let at_riser = inward.with_length(inward.project(hit.impact.point - position) - 2 * parameters.probe_radius);
    // The first probe hits the riser itself if that is bevelled.
    [at_riser, I64Vec3::ZERO].into_iter().find_map(|offset| {
        let drop = query.up.with_length(min_height - HEIGHT_TOLERANCE);
        let ground = query.cast_sphere(position + offset, parameters.probe_radius, drop)?;
        let height = query.height_above(position, ground.impact.point);
        (query.is_walkable(ground.normal()) && height <= max_height).then_some(height)
    })
}

/// Records a step if the walkable `hit`, reached along `travel`, is on top of a riser and `rise` above the previous
/// ground contact. A fast body crosses steps like this, with no lift.
#[inline(always)]
pub fn record_crossed_step(query: &mut BodyQuery, result: &mut MoveResult, hit: &SweepHit, travel: I64Vec3, rise: i64) {
    if rise > query.parameters.min_step_rise && (!hit.impact.on_edge || has_riser_below(query, hit, travel)) {
        result.record_step(hit.impact.point, rise);
    }
}

/// Whether the `edge` that was reached along `travel` tops a steep face, as opposed to a walkable slope.
#[cold]
pub fn has_riser_below(query: &mut BodyQuery, edge: &SweepHit, travel: I64Vec3) -> bool {
    let (up, radius, depth) = (query.up, query.parameters.probe_radius, query.parameters.min_step_rise);
    edge.compute_crossing_direction(up, travel).is_some_and(|forward| {
        let start = edge.impact.point - forward.with_length(2 * radius) + up.with_length(radius);
        query.cast_sphere(start, radius, up.with_length(-depth)).is_none_or(|hit| !query.is_walkable(hit.normal()))
    })
}

/// Lifts the body to the top of the steep `hit`, if that is a step. `ground_height` is the height of the contact that
/// the body stands on, relative to its position. Returns whether it was lifted.
#[inline]
pub fn try_step_up(
    query: &mut BodyQuery,
    state: &mut MoveState,
    result: &mut MoveResult,
    hit: &SweepHit,
    ground_height: i64,
) -> bool {
    let (position, step_height) = (state.position(), query.parameters.step_height);
    step_height > 0
        && find_step_top(query, position, position, hit, ground_height + step_height)
            .is_some_and(|top| try_lift(query, state, result, &top, ground_height))
}

fn try_lift(
    query: &mut BodyQuery,
    state: &mut MoveState,
    result: &mut MoveResult,
    top: &StepTop,
    ground_height: i64,
) -> bool {
    let (start, up) = (state.position(), query.up);
    let full_lift = up.with_length(top.max_height + query.parameters.clearance + CONTACT_EPSILON);
    let top_point = top.get_point(query, start);
    // A low ceiling in front of the step blocks it only if the body could not stand on the top either.
    let lift = match query.cast_capsule(&state.segment, full_lift, None) {
        None => full_lift,
        Some(ceiling) if has_headroom(query, state.segment.length, top_point) => full_lift * ceiling.fraction(),
        Some(_) => return false,
    };
    if up.project(lift) <= 2 * CONTACT_EPSILON {
        return false;
    }
    state.segment.start = start + lift;
    result.waypoints.extend([start, state.position()]);
    result.report.snap_height += up.project(lift);
    result.record_step(top_point, top.min_height - ground_height);
    true
}

/// Whether the upper cap of a capsule with `segment_length` is clear while it stands on `ground_point`.
fn has_headroom(query: &mut BodyQuery, segment_length: i64, ground_point: I64Vec3) -> bool {
    let (clearance, up) = (query.parameters.clearance, query.up);
    let rise = segment_length.max(clearance);
    let start = ground_point + up.with_length(clearance + segment_length - rise);
    query.cast_sphere(start, clearance, up.with_length(rise)).is_none()
}

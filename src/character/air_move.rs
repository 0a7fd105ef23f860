//! Moves through the air, and landings.

use super::body::{Flags, Ground, GroundState};
use super::flat_foot::find_flat_support;
use super::ground_policy::GroundPolicy;
use super::ground_probe::{can_hold, find_wedge_normal, probe_for_landing, snap_to_ground};
use super::hit::SweepHit;
use super::move_result::{Landing, MoveResult};
use super::move_state::MoveState;
use super::plane_solver::PlaneSolver;
use super::query::{BodyQuery, QueryFilter};
use super::slide::{SlideStep, advance, record_deflection, slide};
use super::step_up::{find_ground_before_step, find_step_top, try_step_up};
use crate::collision::tolerance::{
    CONTACT_EPSILON, CREASE_COSINE, HEIGHT_TOLERANCE, TAKEOFF_THRESHOLD, VERTICAL_TOLERANCE,
};
use crate::math::I64Vec3;
use crate::world::Obstacle;

/// Why a slide through the air ended early.
enum Interruption {
    /// The body touches walkable ground.
    Landed(Ground),
    /// The body fell against a step, and has ground within this distance.
    ReachedStep(i64),
    /// The side of a one-way collider turned out not to be a step, so it does not block.
    PassedOneWay,
}

/// Moves by `displacement`, sliding along faces that are too steep to land on. If the body lands on a walkable face or
/// at a step, returns the remaining displacement.
#[inline]
pub fn move_through_air(
    query: &mut BodyQuery,
    state: &mut MoveState,
    result: &mut MoveResult,
    displacement: I64Vec3,
) -> Option<I64Vec3> {
    state.ground = None;
    if query.parameters.has_flat_foot && try_land_on_flat_foot(query, state, result, displacement).is_some() {
        return None;
    }
    let target = state.position() + displacement;
    let first_hit = advance(query, state, result, SlideStep { displacement, floor: None })?;
    slide_through_air(query, state, result, (displacement, first_hit), target)
}

/// Lands a flat foot that `displacement` lowers past the top of a ledge.
#[inline(never)]
fn try_land_on_flat_foot(
    query: &mut BodyQuery,
    state: &mut MoveState,
    result: &mut MoveResult,
    displacement: I64Vec3,
) -> Option<()> {
    let drop = Some(-query.up.project(displacement)).filter(|&drop| drop > 0)?;
    let horizontal = query.up.reject(displacement);
    let above = state.segment.translated(horizontal);
    let support = find_flat_support(query, &above, drop)?;
    query.cast_capsule(&state.segment, horizontal, None).is_none().then_some(())?;
    let fall_speed = compute_fall_speed(
        state,
        -query.up.project(state.velocity),
        drop - query.height_above(support.position, above.start),
    );
    result.waypoints.push(above.start);
    result.add_hit(&support.hit, Flags::DOWN, fall_speed);
    state.segment.start = support.position;
    land(query, state, result, support.ground, fall_speed);
    Some(())
}

/// The downward speed of a body that would have reached `final_speed` after falling by `remaining_drop` more.
#[inline(always)]
fn compute_fall_speed(state: &MoveState, final_speed: i64, remaining_drop: i64) -> i64 {
    state.ballistics.map_or(final_speed, |ballistics| ballistics.compute_contact_speed(final_speed, remaining_drop))
}

/// Whether the face of `hit` deflects the body upwards faster than `ramp_slide_speed`.
#[inline(always)]
fn is_ramp_slide(query: &BodyQuery, state: &MoveState, hit: &SweepHit) -> bool {
    state.ballistics.is_some_and(|ballistics| {
        query.up.project(state.velocity.reject_from(hit.normal())) > i64::from(ballistics.ramp_slide_speed)
            && hit.normal().cosine(hit.impact.surface_normal) >= CREASE_COSINE
    })
}

/// `target` is where the move would have ended with no hit.
#[inline(never)]
fn slide_through_air(
    query: &mut BodyQuery,
    state: &mut MoveState,
    result: &mut MoveResult,
    blocked_move: (I64Vec3, SweepHit),
    target: I64Vec3,
) -> Option<I64Vec3> {
    let (mut planes, mut velocity_planes) = (PlaneSolver::new(), PlaneSolver::new());
    let (up, budget) = (query.up, query.parameters.slide_budget);
    let final_fall_speed = -up.project(state.velocity);
    let (mut steep_hit, mut interruption, mut total_lift) = (None, None, 0);
    let mut may_climb = state.ballistics.is_some_and(|ballistics| ballistics.can_surf);
    let clip = |planes: &PlaneSolver, vector, may_climb| match may_climb {
        true => planes.clip(vector),
        false => planes.clip_without_climbing(vector, *up),
    };
    slide(query, state, result, blocked_move, budget, |query, state, result, hit, remaining| {
        let normal = hit.normal();
        let walkable_obstacle = hit.obstacle().filter(|_| query.is_walkable(normal));
        let is_ramp = walkable_obstacle.is_some() && is_ramp_slide(query, state, hit);
        may_climb |= is_ramp;
        if let Some(obstacle) = walkable_obstacle.filter(|_| !is_ramp) {
            record_deflection(query, state, result, hit);
            interruption = Some((Interruption::Landed(hit.to_ground(GroundState::Standing, obstacle)), remaining));
            return None;
        }
        let (start, is_rising) = (state.position(), up.project(remaining) > 0);
        let is_passable = query.is_one_way_side(hit);
        let is_approaching = !is_ramp && normal.project(up.reject(remaining)) < -CONTACT_EPSILON;
        let ground_height =
            (is_approaching || is_passable).then(|| find_ground_before_step(query, start, hit)).flatten();
        if is_rising && ground_height.is_some_and(|height| try_step_up(query, state, result, hit, height)) {
            let lift = query.height_above(start, state.position());
            total_lift += lift;
            spend_vertical_speed(query, state, lift);
        } else if let Some(distance) =
            ground_height.filter(|_| !is_rising).and_then(|height| find_step_landing(query, state, hit, height))
        {
            interruption = Some((Interruption::ReachedStep(distance), remaining));
            return None;
        } else if is_passable {
            interruption = Some((Interruption::PassedOneWay, remaining));
            return None;
        } else {
            steep_hit = Some(*hit).filter(|_| !is_ramp && query.up_cosine(normal) > VERTICAL_TOLERANCE).or(steep_hit);
            planes.push(normal, 0);
            if let Some(min_speed) = record_deflection(query, state, result, hit) {
                velocity_planes.push(normal, min_speed);
            }
        }
        // Being lifted onto a step counts towards the rise.
        let remaining = remaining - up.with_length(up.project(remaining).clamp(0, total_lift));
        SlideStep::through_air(planes.add_separation_bias(clip(&planes, remaining, may_climb)))
    });

    let fall_speed = compute_fall_speed(state, final_fall_speed, query.height_above(target, state.position()));
    let Some((interruption, remaining)) = interruption else {
        state.velocity = clip(&velocity_planes, state.velocity, may_climb);
        if let Some(hit) = steep_hit {
            let max_distance = query.parameters.skin + HEIGHT_TOLERANCE;
            let may_land = final_fall_speed >= 0 && may_support(query, state.position(), &hit, &planes);
            if !(may_land && try_land(query, state, result, max_distance, fall_speed)) {
                state.ground = hit.obstacle().map(|obstacle| hit.to_ground(GroundState::Sliding, obstacle));
            }
        }
        return None;
    };
    state.velocity = velocity_planes.clip(state.velocity);
    match interruption {
        Interruption::Landed(ground) => land(query, state, result, ground, fall_speed),
        Interruption::ReachedStep(distance) => _ = try_land(query, state, result, distance, fall_speed),
        Interruption::PassedOneWay => {
            let query = &mut query.with_filter(QueryFilter { steps_onto_one_way: false, ..query.filter });
            return move_through_air(query, state, result, remaining);
        }
    }
    Some(remaining)
}

/// Reduces the upward speed of a body that a step has lifted by `lift`, so that the apex of its jump stays the same.
fn spend_vertical_speed(query: &BodyQuery, state: &mut MoveState, lift: i64) {
    let speed = query.up.project(state.velocity);
    if let Some(ballistics) = state.ballistics {
        state.velocity -= query.up.with_length(speed - ballistics.compute_contact_speed(speed, lift));
    }
}

/// The distance within which a falling body lands, if `hit` is a step up from ground at `ground_height`.
fn find_step_landing(query: &mut BodyQuery, state: &MoveState, hit: &SweepHit, ground_height: i64) -> Option<i64> {
    let (position, parameters) = (state.position(), query.parameters);
    find_step_top(query, position, position, hit, ground_height + parameters.step_height)?;
    let distance = (-ground_height - parameters.clearance).max(0) + parameters.skin + HEIGHT_TOLERANCE;
    probe_for_landing(query, &state.segment, distance).map(|_| distance)
}

/// Whether the steep `hit` may end a fall: as part of a wedge, by `SteepSlopes::Hold`, or as the edge of a step.
fn may_support(query: &mut BodyQuery, position: I64Vec3, hit: &SweepHit, planes: &PlaneSolver) -> bool {
    let max_step_height = query.height_above(position, hit.impact.point) + query.parameters.step_height;
    find_wedge_normal(query, planes).is_some()
        || can_hold(query, hit)
        || find_step_top(query, position, position, hit, max_step_height).is_some()
}

/// Lands the body if there is ground within `max_distance`, and returns whether there was.
pub fn try_land(
    query: &mut BodyQuery,
    state: &mut MoveState,
    result: &mut MoveResult,
    max_distance: i64,
    fall_speed: i64,
) -> bool {
    let Some(ground_hit) = probe_for_landing(query, &state.segment, max_distance) else { return false };
    let ground = snap_to_ground(query.up, state, result, &ground_hit);
    land(query, state, result, ground, fall_speed);
    true
}

/// Lands a body that has been placed or depenetrated within its skin of the ground, unless it is moving up.
pub fn land_if_touching_ground(query: &mut BodyQuery, state: &mut MoveState, result: &mut MoveResult) {
    let vertical_speed = query.up.project(state.velocity);
    if !state.is_grounded() && vertical_speed <= TAKEOFF_THRESHOLD && state.ground_policy == GroundPolicy::Follow {
        try_land(query, state, result, query.parameters.skin + HEIGHT_TOLERANCE, -vertical_speed);
    }
}

/// Grounds the body. Its velocity becomes horizontal and relative to `ground`. `fall_speed` is in the previous frame.
/// On a character the frame is kept, because that character's velocity is known only after it has moved.
fn land(query: &BodyQuery, state: &mut MoveState, result: &mut MoveResult, ground: Ground, fall_speed: i64) {
    let ground_velocity = match ground.obstacle {
        Obstacle::Collider(id) => query.world().velocity_at(id, state.position()),
        Obstacle::Character(_) => state.frame_velocity,
    };
    let frame_change = core::mem::replace(&mut state.frame_velocity, ground_velocity) - ground_velocity;
    state.velocity = (state.velocity + frame_change).reject_from(*query.up);
    state.ground = Some(ground);
    let speed = (fall_speed - query.up.project(frame_change)).max(0);
    result.landing = Some(Landing { ground: ground.obstacle, speed });
}

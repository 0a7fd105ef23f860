//! Moves along the ground, in substeps of about one radius so that speed does not change what the body climbs.

use super::body::{Ground, GroundState};
use super::flat_foot::find_flat_support;
use super::ground_probe::{GroundProbe, NoGround, probe_ground, snap_to_ground};
use super::ground_slide::{
    GroundPath, compute_contact_height, find_touching_wall, project_onto_slope, slide_along_ground,
};
use super::hit::SweepHit;
use super::ledge_guard::find_crossed_ledge;
use super::ledge_probe::flies_off_edge;
use super::move_result::{Checkpoint, MoveResult};
use super::move_state::MoveState;
use super::query::{BodyQuery, QueryFilter};
use super::slide::{SlideStep, advance};
use super::step_up::record_crossed_step;
use super::terrain_move::{TerrainMove, try_terrain_move};
use super::terrain_rest::Terrain;
use crate::collision::SupportSphere;
use crate::collision::tolerance::{HEIGHT_TOLERANCE, MAX_SUBSTEPS, REST_TOLERANCE};
use crate::math::{Direction, I64Vec3, UpAxis};

/// A guarded substep that crosses a ledge this many times stays in place. A corner takes two.
const MAX_LEDGE_ATTEMPTS: u32 = 3;

#[derive(Clone, Copy)]
struct GroundSubstep {
    /// The body's position and ground before the substep.
    start: I64Vec3,
    ground: Ground,
    /// Horizontal.
    displacement: I64Vec3,
    snap_distance: i64,
    may_step_up: bool,
}

/// Walks from `ground` by the horizontal `displacement`, following the ground down by up to `snap_distance` in each
/// substep. If the body leaves the ground, returns the remaining displacement.
#[inline(always)]
pub fn move_along_ground(
    query: &mut BodyQuery,
    state: &mut MoveState,
    result: &mut MoveResult,
    mut ground: Ground,
    displacement: I64Vec3,
    snap_distance: i64,
) -> Option<I64Vec3> {
    let radius = query.parameters.radius;
    let is_short = displacement.sum_abs() <= radius;
    let substep_count = if is_short { 1 } else { (displacement.length() / radius + 1).min(MAX_SUBSTEPS) };
    let mut remaining = displacement;
    for remaining_count in (1..=substep_count).rev() {
        let displacement = if remaining_count == 1 { remaining } else { remaining.div_int(remaining_count) };
        remaining -= displacement;
        let substep = GroundSubstep { start: state.position(), ground, displacement, snap_distance, may_step_up: true };
        let outcome = match query.parameters.stops_at_ledges {
            true => solve_guarded_substep(query, state, result, substep),
            false => solve_substep(query, state, result, &substep),
        };
        match outcome {
            Ok(next_ground) => (ground, state.ground) = (next_ground, Some(next_ground)),
            Err(cause) => {
                state.ground = if let NoGround::OnSteepFace(face) = cause { Some(face) } else { None };
                return Some(take_off(query.up, state, &ground, remaining));
            }
        }
    }
    None
}

/// Gives a body that has left `ground` its vertical speed, and returns `remaining` with the matching rise.
#[inline(never)]
fn take_off(up: UpAxis, state: &mut MoveState, ground: &Ground, remaining: I64Vec3) -> I64Vec3 {
    let Some(ballistics) = state.ballistics else { return remaining };
    let add_rise = |horizontal| horizontal + up.with_length(ballistics.compute_takeoff_rise(up, ground, horizontal));
    state.velocity = add_rise(state.velocity);
    add_rise(remaining)
}

/// Updates the ground of a body that stands on a collider, without moving the body. Snapping down is left to its next
/// move, which is constrained by other characters.
pub fn validate_ground(query: &mut BodyQuery, state: &mut MoveState, result: &mut MoveResult) {
    let Some(ground) = state.support().filter(|ground| ground.obstacle.collider().is_some()) else { return };
    let (mut snapped, checkpoint) = (*state, result.checkpoint());
    let query = &mut query.with_one_way_steps();
    move_along_ground(query, &mut snapped, result, ground, I64Vec3::ZERO, query.parameters.snap_distance);
    state.ground = snapped.ground;
    if snapped.position() != state.position() {
        result.roll_back(checkpoint);
        state.mark_unchecked();
    }
}

/// As [`solve_substep`], but the body slides along a ledge as along a wall. On a character it may walk off.
#[inline(never)]
fn solve_guarded_substep(
    query: &mut BodyQuery,
    state: &mut MoveState,
    result: &mut MoveResult,
    mut substep: GroundSubstep,
) -> Result<Ground, NoGround> {
    let (mut initial_state, checkpoint) = (*state, result.checkpoint());
    for attempt in 1.. {
        let outcome = solve_substep(query, state, result, &substep);
        let is_unguarded = substep.displacement.is_zero() || substep.ground.obstacle.character().is_some();
        if is_unguarded || outcome.is_ok_and(|ground| !ground.is_on_edge) {
            return outcome;
        }
        let travel = (&substep.ground, state.position() - substep.start);
        let ledge = find_crossed_ledge(query, &state.segment, travel, substep.snap_distance, outcome.is_err());
        if ledge.is_none() && outcome.is_ok() {
            return outcome;
        }
        (substep.displacement, initial_state.velocity) = match ledge.filter(|_| attempt < MAX_LEDGE_ATTEMPTS) {
            Some(ledge) => (ledge.clip_displacement(substep.displacement), ledge.clip_velocity(state.velocity)),
            None => (I64Vec3::ZERO, I64Vec3::ZERO),
        };
        *state = initial_state;
        result.roll_back(checkpoint);
    }
    unreachable!("a substep with no displacement ends the loop")
}

#[inline(never)]
fn solve_substep(
    query: &mut BodyQuery,
    state: &mut MoveState,
    result: &mut MoveResult,
    substep: &GroundSubstep,
) -> Result<Ground, NoGround> {
    let GroundSubstep { ground, displacement, .. } = *substep;
    let is_on_face = ground.state == GroundState::Standing && query.is_walkable(ground.normal);
    let (floor, floor_obstacle) = if is_on_face { (ground.normal, Some(ground.obstacle)) } else { (*query.up, None) };
    let path = GroundPath {
        floor,
        floor_obstacle,
        contact_normal: ground.normal,
        contact_point: substep.start - ground.normal.with_length(query.parameters.clearance),
        is_on_edge: ground.is_on_edge,
        has_stepped_up: false,
        has_hit_wall: false,
        has_hit_one_way_wall: false,
    };
    if displacement.is_zero() {
        return find_final_ground(query, state, result, substep, &path);
    }
    let (horizontal, motion) = apply_slope(query, floor, displacement);
    let checkpoint = result.checkpoint();
    if state.was_touching_wall
        && let Some(wall) = find_touching_wall(query, &state.segment, ground.normal, motion)
    {
        return solve_blocked_substep(query, state, result, substep, path, (horizontal, wall), checkpoint);
    }
    if let Some(terrain) = floor_obstacle.and_then(|obstacle| Terrain::new(query.world(), obstacle, *query.up)) {
        let request = TerrainMove { terrain, floor, motion, snap_distance: substep.snap_distance, max_repeat_count: 1 };
        if let Some(end) = try_terrain_move(query, &state.segment, &request) {
            state.segment.start += end.displacement;
            result.report.add_contact(end.contact);
            return Ok(end.ground);
        }
    }
    match advance(query, state, result, SlideStep { displacement: motion, floor: Some(floor) }) {
        None => find_final_ground(query, state, result, substep, &path),
        Some(hit) => solve_blocked_substep(query, state, result, substep, path, (horizontal, hit), checkpoint),
    }
}

/// Completes a substep that has hit something. `checkpoint` is `result` before the substep.
#[inline(never)]
fn solve_blocked_substep(
    query: &mut BodyQuery,
    state: &mut MoveState,
    result: &mut MoveResult,
    substep: &GroundSubstep,
    mut path: GroundPath,
    blocked_move: (I64Vec3, SweepHit),
    checkpoint: Checkpoint,
) -> Result<Ground, NoGround> {
    let initial_velocity = state.velocity;
    slide_along_ground(query, state, result, blocked_move, &mut path, substep.may_step_up);
    let ground = find_final_ground(query, state, result, substep, &path);
    // A step that leads onto a face that cannot support the body is a wall.
    let is_false_step =
        path.has_stepped_up && matches!(ground, Err(NoGround::OnSteepFace(_) | NoGround::AboveSteepFace));
    if is_false_step || path.has_hit_one_way_wall {
        (state.segment.start, state.velocity) = (substep.start, initial_velocity);
        result.roll_back(checkpoint);
        let query = &mut query.with_filter(QueryFilter { steps_onto_one_way: false, ..query.filter });
        let may_step_up = substep.may_step_up && !is_false_step;
        return solve_substep(query, state, result, &GroundSubstep { may_step_up, ..*substep });
    }
    if path.has_hit_wall && ground.is_ok() && (state.position() - substep.start).max_abs() <= REST_TOLERANCE {
        state.segment.start = substep.start;
    }
    ground
}

/// The ground at the end of a substep. A face in the plane that the substep followed needs no probe.
#[inline(always)]
fn find_final_ground(
    query: &mut BodyQuery,
    state: &mut MoveState,
    result: &mut MoveResult,
    substep: &GroundSubstep,
    path: &GroundPath,
) -> Result<Ground, NoGround> {
    let sphere = SupportSphere { centre: state.position(), radius: query.parameters.clearance, normal: path.floor };
    if let Some(obstacle) = path.floor_obstacle.filter(|_| !query.filter.ignores_one_way)
        && obstacle.collider().is_some_and(|id| query.colliders.is_supported(id, &sphere))
    {
        result.add_support(obstacle, &sphere, query.up);
        return Ok(Ground::on_face(path.floor, obstacle));
    }
    probe_final_ground(query, state, result, substep, path)
}

#[inline(never)]
fn probe_final_ground(
    query: &mut BodyQuery,
    state: &mut MoveState,
    result: &mut MoveResult,
    substep: &GroundSubstep,
    path: &GroundPath,
) -> Result<Ground, NoGround> {
    let GroundSubstep { start, ground, displacement, snap_distance, .. } = *substep;
    // The probe also covers the height gained in this substep, so that a bump or a crest does not launch the body.
    let height_gain = query.height_above(start, state.position()).max(0);
    let initial_contact_height = compute_contact_height(query, ground.normal) - height_gain;
    let contact_height = compute_contact_height(query, path.contact_normal).min(initial_contact_height);
    let is_climbing = path.has_stepped_up || ground.state == GroundState::Perched;
    let probe = GroundProbe {
        max_distance: snap_distance + height_gain + HEIGHT_TOLERANCE,
        min_contact_height: contact_height - snap_distance - HEIGHT_TOLERANCE,
        max_perch_height: if is_climbing { snap_distance.max(query.parameters.step_height) } else { snap_distance },
        follows_step_up: path.has_stepped_up,
        requested_displacement: displacement,
        completed_displacement: state.position() - start,
    };
    if query.parameters.has_flat_foot
        && let Some(support) = find_flat_support(query, &state.segment, probe.max_distance)
    {
        return Ok(snap_to_ground(query.up, state, result, &support));
    }
    let ground_hit = probe_ground(query, &state.segment, &probe)?;
    let hit = &ground_hit.hit;
    if let Some(ballistics) = &state.ballistics
        && hit.impact.on_edge
        && !path.has_stepped_up
        && ground_hit.ground.state == GroundState::Standing
        && flies_off_edge(query, ballistics, (&state.segment, state.velocity), &ground, hit, snap_distance)
    {
        return Err(NoGround::OutOfReach);
    }
    if (hit.impact.on_edge || path.is_on_edge) && !displacement.is_zero() {
        // What the new face's own slope accounts for is no part of a step.
        let face_normal = if hit.impact.on_edge { *query.up } else { ground_hit.ground.normal };
        let rise = face_normal.project(hit.impact.point - path.contact_point);
        record_crossed_step(query, result, hit, displacement, rise);
    }
    Ok(snap_to_ground(query.up, state, result, &ground_hit))
}

/// Applies the `slope_speed` setting to the horizontal `displacement` on the plane with normal `floor`. Returns the
/// horizontal part of the motion, and the whole motion.
#[inline(always)]
fn apply_slope(query: &BodyQuery, floor: Direction, displacement: I64Vec3) -> (I64Vec3, I64Vec3) {
    let motion = project_onto_slope(query.up, floor, displacement);
    if query.parameters.keeps_surface_speed && motion != displacement {
        let (horizontal_length, length) = (displacement.length(), motion.length().max(1));
        return (displacement.mul_div(horizontal_length, length), motion.mul_div(horizontal_length, length));
    }
    (displacement, motion)
}

//! Carries a body with its reference frame, and lets every collider that moves relative to that frame push it.
//!
//! Static colliders and movers are treated alike, so a scene plays the same at any constant velocity. They differ only
//! when the body is crushed.

use super::air_move::try_land;
use super::body::{Flags, PenetrationState};
use super::cache::Scope;
use super::ground_policy::GroundPolicy;
use super::ground_probe::probe_for_landing;
use super::move_result::MoveResult;
use super::move_state::MoveState;
use super::plane_solver::PlaneSolver;
use super::query::{BodyQuery, QueryFilter};
use super::reference_frame::{ReferenceFrame, select_takeoff_velocity};
use super::relative_sweep::{RelativeHit, find_mover_after, find_next_mover, find_relative_hit, sweep_against_mover};
use super::rigid_path::try_follow;
use super::slide::{classify_side, compute_obstacle_speeds};
use crate::collision::Segment;
use crate::collision::tolerance::{
    HEIGHT_TOLERANCE, MAX_PLANES, PENETRATION_TOLERANCE, REST_TOLERANCE, TAKEOFF_THRESHOLD, max_drift,
};
use crate::level::ColliderId;
use crate::limits::MAX_DISPLACEMENT;
use crate::math::{I64Vec3, UpAxis};
use crate::world::Obstacle;

/// How many hits one push may be solved against.
const MAX_PUSH_HITS: usize = 2 * MAX_PLANES;
/// How many of those hits supply another starting point if the least push does not exist.
const MAX_FOLLOWED_HITS: usize = 3;
/// How many times the push of a squeezed body is solved before it counts as crushed.
const MAX_PUSH_ATTEMPTS: usize = 3;
/// A body is squeezed out from between two surfaces at up to this many times their closing speed. So it is crushed
/// between surfaces that are within 15° of parallel.
const MAX_PUSH_RATIO: i64 = 4;

/// What the colliders did to a body while it was carried.
#[derive(Clone, Copy, Debug, Default)]
pub struct Push {
    /// The body's displacement relative to its frame.
    pub displacement: I64Vec3,
    /// Whether any collider pushed the body.
    pub has_contact: bool,
    /// True if no push kept the body's whole skin clear of all the colliders.
    pub is_squeezed: bool,
    /// A mover that the body was forced into or through.
    pub crushed_by: Option<ColliderId>,
}

impl Push {
    pub const NONE: Self =
        Self { displacement: I64Vec3::ZERO, has_contact: false, is_squeezed: false, crushed_by: None };
}

/// The frame of a body that does not stand on a character. `state.frame_velocity` is the previous tick's.
#[inline(always)]
pub fn find_reference_frame(query: &mut BodyQuery, state: &mut MoveState, tick_rate: i64) -> ReferenceFrame {
    let world = query.world();
    if state.penetration == PenetrationState::Placed
        && state.ground_policy == GroundPolicy::Follow
        && query.up.project(state.velocity) <= TAKEOFF_THRESHOLD
    {
        find_initial_ground(query, state, tick_rate);
    }
    let Some(id) = state.support().and_then(|ground| ground.obstacle.collider()) else {
        return ReferenceFrame::inertial(state.frame_velocity, tick_rate);
    };
    let frame = ReferenceFrame::of_collider(world, id, state.position(), tick_rate);
    if query.filter.is_clear || world.is_enabled(id) {
        return frame;
    }
    // The ground has been disabled or removed, so the body has left it.
    let last_velocity = if world.surface(id).is_some() { frame.velocity } else { state.frame_velocity };
    ReferenceFrame::inertial(select_takeoff_velocity(state.frame_velocity, last_velocity), tick_rate)
}

/// Grounds a newly placed body on the highest surface that was under it before the movers' tick, so that it rides at once.
#[cold]
fn find_initial_ground(query: &mut BodyQuery, state: &mut MoveState, tick_rate: i64) {
    let (segment, max_distance) = (state.segment, query.parameters.skin + HEIGHT_TOLERANCE);
    // Colliders at rest in one frame are probed together, since the body may be wedged between them.
    let probe = |query: &mut BodyQuery, scope, frame: ReferenceFrame| {
        let segment = segment.translated(frame.displacement);
        let query = &mut query.with_filter(QueryFilter { scope, blocking_frame: Some(&frame), ..query.filter });
        let ground_hit = probe_for_landing(query, &segment, max_distance)?;
        Some((query.height_above(ground_hit.position, segment.start), ground_hit.ground))
    };
    let (mut nearest, mut previous_id) = (probe(query, Scope::All, ReferenceFrame::WORLD), None);
    let aabb = segment.aabb(query.parameters.clearance + 2 * max_distance);
    while let Some(mover) = find_mover_after(query, &aabb, previous_id, |_| true) {
        let candidate = probe(query, Scope::Movers, ReferenceFrame::of_mover(mover, segment.start, tick_rate));
        nearest = nearest.into_iter().chain(candidate).min_by_key(|(distance, ground)| (*distance, ground.obstacle));
        previous_id = Some(mover.instance.id);
    }
    if let Some((_, ground)) = nearest {
        state.ground = Some(ground);
        if let Obstacle::Collider(id) = ground.obstacle {
            state.frame_velocity = ReferenceFrame::of_collider(query.world(), id, segment.start, tick_rate).velocity;
        }
    }
}

/// Moves the body with `frame`, plus the least push that keeps every collider from hitting it.
#[inline(always)]
pub fn carry_body(
    query: &mut BodyQuery,
    state: &mut MoveState,
    result: &mut MoveResult,
    frame: &ReferenceFrame,
) -> Push {
    state.frame_velocity = frame.velocity;
    query.colliders.predict_motion(frame.carry());
    if find_relative_hit(query, &state.segment, frame.carry(), frame).is_none() {
        state.segment.start += frame.carry();
        return Push::NONE;
    }
    push_body(query, state, result, frame)
}

#[inline(never)]
fn push_body(query: &mut BodyQuery, state: &mut MoveState, result: &mut MoveResult, frame: &ReferenceFrame) -> Push {
    let (segment, mut hits) = (state.segment, [None; MAX_PUSH_HITS]);
    let solution = solve_push(query, &segment, frame, I64Vec3::ZERO, &mut hits).or_else(|last_feasible| {
        // Planes from curved or turning surfaces can conflict although there is room. Following a collider may find it.
        let follow = |hit: &RelativeHit| {
            let target = (hit.collider_displacement - frame.carry()).clamp_length(MAX_DISPLACEMENT.to_bits());
            solve_push(query, &segment, frame, target, &mut [None; MAX_PUSH_HITS]).ok()
        };
        hits.iter().flatten().take(MAX_FOLLOWED_HITS).find_map(follow).ok_or(last_feasible)
    });
    let mut crushed_by = None;
    let displacement = solution.unwrap_or_else(|last_feasible| {
        state.mark_unchecked();
        find_push_within_skin(query, state, frame, &hits).unwrap_or_else(|| {
            let push = give_way(query, result, &segment, frame, last_feasible);
            crushed_by = find_crushing_mover(query, &segment, frame.carry() + push, frame);
            push
        })
    });
    // A body that is pressed straight into a surface rests on it exactly.
    let is_rigid = |hit: &RelativeHit| {
        let mover = hit.hit.obstacle().and_then(Obstacle::collider).and_then(|id| query.world().mover(id));
        !mover.is_some_and(|mover| mover.has_rotated())
    };
    let resting = hits[0].filter(is_rigid).map(|hit| hit.collider_displacement - frame.carry());
    let displacement = resting.filter(|&it| (it - displacement).max_abs() <= REST_TOLERANCE).unwrap_or(displacement);
    state.segment.start += frame.carry() + displacement;
    respond_to_hits(query, state, result, hits.iter().flatten());
    Push { displacement, has_contact: true, is_squeezed: solution.is_err(), crushed_by }
}

/// A push that keeps the capsule itself clear, for a body whose whole skin does not fit between `hits`.
#[cold]
fn find_push_within_skin(
    query: &mut BodyQuery,
    MoveState { segment, velocity, .. }: &MoveState,
    frame: &ReferenceFrame,
    hits: &[Option<RelativeHit>],
) -> Option<I64Vec3> {
    let own_displacement = query.world().tick_rate().map_or(I64Vec3::ZERO, |tick_rate| velocity.div_int(tick_rate));
    let parameters = query.parameters.with_clearance(query.parameters.min_clearance());
    let thin_query = &mut query.with_parameters(&parameters);
    let mut solve = |target| solve_push(thin_query, segment, frame, target, &mut [None; MAX_PUSH_HITS]);
    // Each attempt starts from where the last one stopped, and so replaces its planes with nearer tangents.
    let solve_from = |target| (1..MAX_PUSH_ATTEMPTS).fold(solve(target), |it, _| it.or_else(&mut solve)).ok();
    // The body's own velocity may take it out of the gap before that closes.
    let targets = [Some(I64Vec3::ZERO), Some(own_displacement).filter(|it| !it.is_zero())];
    let solution = targets.into_iter().flatten().find_map(solve_from);
    solution.or_else(|| {
        let world = query.world();
        let hit_ids = hits.iter().flatten().map(|hit| hit.hit.obstacle().and_then(Obstacle::collider));
        let carriers = hit_ids.map(|id| id.filter(|&id| world.mover(id).is_some())).chain([frame.carrier]);
        let is_first = |&(index, id): &(usize, _)| !carriers.clone().take(index).any(|earlier| earlier == id);
        let follow = |(_, id): (_, Option<ColliderId>)| try_follow(query, segment, id.and_then(|id| world.mover(id)));
        let displacements = carriers.clone().enumerate().filter(is_first).filter_map(follow);
        displacements.map(|displacement| displacement - frame.carry()).min_by_key(|push| push.length())
    })
}

/// The push nearest to `target` for a crushed body. Static colliders take priority, and then those at rest in `frame`.
#[cold]
fn give_way(
    query: &mut BodyQuery,
    result: &mut MoveResult,
    segment: &Segment,
    frame: &ReferenceFrame,
    target: I64Vec3,
) -> I64Vec3 {
    let filters = [QueryFilter { blocking_frame: Some(frame), ..query.filter }, query.filter.static_only()];
    let solve =
        |filter| solve_push(&mut query.with_filter(filter), segment, frame, target, &mut [None; MAX_PUSH_HITS]).ok();
    filters.into_iter().find_map(solve).unwrap_or_else(|| {
        result.report.counters.exhausted_budgets += 1;
        -frame.carry()
    })
}

/// The push nearest to `target` with which no collider hits the body, or else the last push that was feasible.
///
/// Each hit adds the plane that the body must end outside. The body also starts outside that plane, so no solution
/// tunnels through the primitive that was hit.
fn solve_push(
    query: &mut BodyQuery,
    segment: &Segment,
    frame: &ReferenceFrame,
    target: I64Vec3,
    hits: &mut [Option<RelativeHit>],
) -> Result<I64Vec3, I64Vec3> {
    let (carry, mut planes, mut push) = (frame.carry(), PlaneSolver::new(), target);
    let mut max_approach = target.length();
    for recorded_hit in hits {
        let Some(hit) = find_relative_hit(query, segment, carry + push, frame) else { return Ok(push) };
        *recorded_hit = Some(hit);
        let (normal, approach) = (hit.hit.normal(), (hit.collider_displacement - carry).length());
        let max_length = MAX_DISPLACEMENT.to_bits();
        let depth = normal.dot((hit.position - segment.start - carry).into()).to_bits().clamp(-max_length, max_length);
        // The bias keeps rounding from finding the same hit again.
        planes.push(normal, depth.max(normal.project(push)) + max_drift(approach + push.sum_abs()));
        max_approach = max_approach.max(approach).max(depth);
        let max_push = (MAX_PUSH_RATIO * max_approach + query.parameters.skin).min(max_length);
        push = planes.solve(target).filter(|push| push.length() <= max_push).ok_or(push)?;
    }
    Err(push)
}

/// Records the contacts. A body that is not grounded also lands on them, or takes on their speed along the normal.
fn respond_to_hits<'a>(
    query: &mut BodyQuery,
    state: &mut MoveState,
    result: &mut MoveResult,
    hits: impl Iterator<Item = &'a RelativeHit>,
) {
    let (mut velocity_planes, mut may_land, mut max_closing_speed) = (PlaneSolver::new(), false, 0);
    for RelativeHit { hit, .. } in hits {
        let (side, (obstacle_speed, _)) =
            (classify_side(query, hit.normal()), compute_obstacle_speeds(query, state, hit));
        let closing_speed = obstacle_speed - hit.normal().project(state.velocity);
        result.record_world_edge(hit);
        if side == Flags::DOWN && state.ground_policy == GroundPolicy::Follow {
            may_land |= closing_speed > 0;
        } else {
            result.record_deflection();
            result.add_hit(hit, side, closing_speed);
            velocity_planes.push(hit.normal(), obstacle_speed);
            max_closing_speed = max_closing_speed.max(closing_speed);
        }
    }
    if !state.is_grounded() {
        let (up, max_distance) = (query.up, query.parameters.skin + HEIGHT_TOLERANCE);
        let fall_speed = -up.project(state.velocity);
        let level_axis = (state.ground_policy == GroundPolicy::Follow).then_some(up);
        state.velocity =
            clip_velocity(&velocity_planes, state.velocity, level_axis, MAX_PUSH_RATIO * max_closing_speed);
        if may_land {
            try_land(query, state, result, max_distance, fall_speed);
        }
    }
}

/// The nearest velocity that `planes` allow, preferring one that gains no height along `up`. Surfaces that are almost
/// parallel would launch the body, so a change of more than `max_change` is not made.
fn clip_velocity(planes: &PlaneSolver, velocity: I64Vec3, up: Option<UpAxis>, max_change: i64) -> I64Vec3 {
    let mut level_planes = *planes;
    if let Some(up) = up {
        level_planes.push(-*up, -up.project(velocity).max(0));
    }
    let solve = |planes: &PlaneSolver| planes.solve(velocity).filter(|&it| (it - velocity).max_abs() <= max_change);
    solve(&level_planes).or_else(|| solve(planes)).unwrap_or(velocity)
}

/// A mover that the capsule itself, not only its skin, hits on its way from `segment` by `displacement`.
fn find_crushing_mover(
    query: &mut BodyQuery,
    segment: &Segment,
    displacement: I64Vec3,
    frame: &ReferenceFrame,
) -> Option<ColliderId> {
    let parameters = query.parameters.with_clearance(query.parameters.radius - PENETRATION_TOLERANCE);
    let (query, mut previous_id) = (&mut query.with_parameters(&parameters), None);
    while let Some(mover) = find_next_mover(query, segment, displacement, frame, previous_id) {
        previous_id = Some(mover.instance.id);
        if !mover.instance.one_way && sweep_against_mover(query, segment, displacement, mover).is_some() {
            return previous_id;
        }
    }
    None
}

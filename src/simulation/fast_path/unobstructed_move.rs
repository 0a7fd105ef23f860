//! The movement phase for a move that stays on one face, on terrain or in the air, and hits nothing.

use crate::character::{
    Body, BodyParameters, BodyQuery, GroundState, MoveResult, Scope, Terrain, TerrainMove, project_onto_slope,
    try_terrain_move,
};
use crate::collision::tolerance::{MAX_SWEEP_LENGTH, TAKEOFF_THRESHOLD};
use crate::collision::{Segment, SupportSphere, Sweep};
use crate::level::ColliderId;
use crate::math::{Aabb, Direction, I64Vec3, UpAxis};
use crate::world::Obstacle;

/// The move that [`try_unobstructed_move`] is asked to make.
#[derive(Clone, Copy)]
pub struct PlannedMove<'a> {
    pub displacement: I64Vec3,
    /// A box that the capsule must end inside.
    pub reach: Option<&'a Aabb>,
    /// The greatest number of equal moves in a row that is of interest.
    pub max_count: i64,
}

impl PlannedMove<'_> {
    #[inline(always)]
    fn is_in_reach(&self, end: &Segment, radius: i64) -> bool {
        !matches!(self.reach, Some(reach) if !reach.contains(&end.aabb(radius)))
    }

    /// Whether `sweep` is short enough for one cast, and keeps to its constraints and its reach.
    #[inline(always)]
    fn allows(&self, query: &BodyQuery, sweep: &Sweep) -> bool {
        sweep.motion.is_within(MAX_SWEEP_LENGTH)
            && !query.hits_constraint(sweep)
            && self.is_in_reach(&sweep.segment.translated(sweep.motion), sweep.radius)
    }
}

/// The motion that `displacement` makes along a face with `normal`, if that is one substep at an unchanged speed.
#[inline(always)]
pub fn compute_ground_motion(
    parameters: &BodyParameters,
    up: UpAxis,
    normal: Direction,
    displacement: I64Vec3,
) -> Option<I64Vec3> {
    let horizontal = up.reject(displacement);
    let keeps_speed = normal == *up
        || !parameters.keeps_surface_speed && up.project(normal.components()) >= parameters.min_walkable_cosine;
    if !keeps_speed || up.project(displacement) > TAKEOFF_THRESHOLD || horizontal.sum_abs() > parameters.radius {
        return None;
    }
    Some(project_onto_slope(up, normal, horizontal))
}

/// Moves `body` if that hits nothing. Returns a lower bound on the number of such moves in a row, or zero if this one
/// was not made.
#[inline(always)]
pub fn try_unobstructed_move(
    query: &mut BodyQuery,
    body: &mut Body,
    result: &mut MoveResult,
    plan: PlannedMove,
) -> i64 {
    let (up, normal, parameters) = (query.up, body.ground_normal, query.parameters);
    let ground = match (body.ground_state, body.ground()) {
        (GroundState::Standing, Some(Obstacle::Collider(id))) => id,
        (GroundState::Airborne, _) => return try_air_move(query.with_filter(query.filter), body, plan).into(),
        _ => return 0,
    };
    let Some(motion) = compute_ground_motion(parameters, up, normal, plan.displacement) else { return 0 };
    let segment = body.segment(parameters.radius);
    query.colliders.predict_motion(motion);
    if let Some(terrain) = Terrain::new(query.world(), Obstacle::Collider(ground), *up) {
        let snap_distance = parameters.snap_distance.max(-up.project(plan.displacement));
        let request = TerrainMove { terrain, floor: normal, motion, snap_distance, max_repeat_count: plan.max_count };
        return move_on_terrain(query, body, result, plan, &request);
    }

    let sweep = query.make_sweep(segment, motion, Some(normal));
    if !plan.allows(query, &sweep) {
        return 0;
    }
    let sphere = SupportSphere { centre: segment.start + motion, radius: parameters.clearance, normal };
    let (scope, supported_count) = count_supported_moves(query, ground, &sphere, motion, plan.max_count);
    let count =
        if supported_count > 0 { query.colliders.count_clear_sweeps(&sweep, scope, supported_count) } else { 0 };
    if count > 0 {
        result.add_support(Obstacle::Collider(ground), &sphere, up);
        body.position += motion;
        body.is_on_edge = false;
    }
    count
}

#[inline(never)]
fn try_air_move(mut query: BodyQuery, body: &mut Body, plan: PlannedMove) -> bool {
    // A flat foot can land on a ledge that the capsule misses.
    let may_land = query.parameters.has_flat_foot && query.up.project(plan.displacement) < 0;
    if may_land || body.ground_normal != *query.up {
        return false;
    }
    query.colliders.predict_motion(plan.displacement);
    let sweep = query.make_sweep(body.segment(query.parameters.radius), plan.displacement, None);
    let is_clear = plan.allows(&query, &sweep) && query.colliders.count_clear_sweeps(&sweep, Scope::All, 1) > 0;
    if is_clear {
        body.position += plan.displacement;
        body.is_on_edge = false;
    }
    is_clear
}

#[inline(always)]
fn move_on_terrain(
    query: &mut BodyQuery,
    body: &mut Body,
    result: &mut MoveResult,
    plan: PlannedMove,
    request: &TerrainMove,
) -> i64 {
    let segment = body.segment(query.parameters.radius);
    if !request.motion.is_zero()
        && let Some(end) = try_terrain_move(query, &segment, request)
        && plan.is_in_reach(&segment.translated(end.displacement), query.parameters.clearance)
    {
        result.report.add_contact(end.contact);
        body.position += end.displacement;
        body.set_ground(Some(end.ground));
        return end.repeat_count;
    }
    0
}

/// The colliders that a move by `motion` to `sphere` may hit, and a lower bound, at most `max_count`, on how many such
/// moves end on `ground`.
#[inline(always)]
fn count_supported_moves(
    query: &mut BodyQuery,
    ground: ColliderId,
    sphere: &SupportSphere,
    motion: I64Vec3,
    max_count: i64,
) -> (Scope, i64) {
    let colliders = &mut query.colliders;
    match colliders.world.mover(ground) {
        // A move well inside a face of a convex collider cannot hit that collider.
        Some(mover) if mover.is_convex => {
            let is_on_patch = colliders.cache().is_on_mover_patch(&mover.instance, sphere)
                || colliders.reborrow().find_support(ground, sphere, None).is_some()
                    && colliders.cache().is_on_mover_patch(&mover.instance, sphere);
            (Scope::AllExcept(ground), is_on_patch.into())
        }
        None if max_count > 1 => {
            let support = colliders.reborrow().find_support(ground, sphere, Some(motion));
            (Scope::All, support.map_or(0, |support| support.count_supported_positions(sphere, motion).min(max_count)))
        }
        _ => (Scope::All, colliders.is_supported(ground, sphere).into()),
    }
}

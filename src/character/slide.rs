//! The collide-and-slide loop that every kind of move shares.

use super::body::Flags;
use super::constraint::ConstraintSource;
use super::hit::{HitTarget, SweepHit};
use super::move_result::MoveResult;
use super::move_state::MoveState;
use super::plane_solver::PlaneSolver;
use super::query::BodyQuery;
use crate::math::{Direction, Fraction, I64Vec3};

/// One straight part of a move.
#[derive(Clone, Copy)]
pub struct SlideStep {
    pub displacement: I64Vec3,
    /// The normal of a plane that the body stands on and `displacement` lies in.
    pub floor: Option<Direction>,
}

impl SlideStep {
    /// A step with no floor, or `None` if `displacement` is zero.
    #[inline(always)]
    pub fn through_air(displacement: I64Vec3) -> Option<Self> {
        (!displacement.is_zero()).then_some(Self { displacement, floor: None })
    }
}

/// Moves the body by `step`, or as far as the first hit, which it returns.
#[inline(always)]
pub fn advance(
    query: &mut BodyQuery,
    state: &mut MoveState,
    result: &mut MoveResult,
    step: SlideStep,
) -> Option<SweepHit> {
    let hit = query.cast_capsule(&state.segment, step.displacement, step.floor);
    match hit.as_ref().map(SweepHit::fraction) {
        None => state.segment.start += step.displacement,
        Some(Fraction::ZERO) => {}
        Some(fraction) => {
            state.segment.start += step.displacement * fraction;
            result.waypoints.push(state.position());
        }
    }
    hit
}

/// Continues a move by `displacement` that [`advance`] stopped at `first_hit`, and returns the last hit.
///
/// For each hit, `deflect` receives the remaining part of `displacement` and returns the next step, or `None` to stop.
/// After `budget` hits the body stops short.
#[inline(always)]
pub fn slide(
    query: &mut BodyQuery,
    state: &mut MoveState,
    result: &mut MoveResult,
    (displacement, first_hit): (I64Vec3, SweepHit),
    budget: u16,
    mut deflect: impl FnMut(&mut BodyQuery, &mut MoveState, &mut MoveResult, &SweepHit, I64Vec3) -> Option<SlideStep>,
) -> SweepHit {
    let (mut remaining, mut hit) = (displacement, first_hit);
    for hit_count in 1.. {
        remaining = remaining * hit.fraction().complement();
        let Some(step) = deflect(query, state, result, &hit, remaining) else { break };
        if hit_count >= budget {
            result.report.counters.exhausted_budgets += 1;
            break;
        }
        let Some(next_hit) = advance(query, state, result, step) else { break };
        hit = next_hit;
    }
    hit
}

/// Moves the body by `displacement`, sliding along everything alike. It records no contact and clips no velocity.
/// Returns the last hit.
pub fn push_and_slide(
    query: &mut BodyQuery,
    state: &mut MoveState,
    result: &mut MoveResult,
    displacement: I64Vec3,
) -> Option<SweepHit> {
    let first_hit = advance(query, state, result, SlideStep { displacement, floor: None })?;
    let (mut planes, budget) = (PlaneSolver::new(), query.parameters.for_forced_move().slide_budget);
    Some(slide(query, state, result, (displacement, first_hit), budget, |_, _, _, hit, remaining| {
        planes.push(hit.normal(), 0);
        SlideStep::through_air(planes.add_separation_bias(planes.clip(remaining)))
    }))
}

/// Records the contact for a `hit` that deflects the body. Returns the least speed along the hit's normal that the
/// body may keep, or `None` if the hit does not limit its velocity.
#[inline]
pub fn record_deflection(query: &BodyQuery, state: &MoveState, result: &mut MoveResult, hit: &SweepHit) -> Option<i64> {
    let (previous_speed, planned_speed) = compute_obstacle_speeds(query, state, hit);
    let side = classify_side(query, hit.normal());
    result.record_deflection();
    result.record_world_edge(hit);
    result.add_hit(hit, side, planned_speed - hit.normal().project(state.velocity));
    // The body may follow a receding obstacle at that obstacle's speed.
    let is_speculative = matches!(hit.target, HitTarget::Constraint(ConstraintSource::Speculative(_), _));
    (!is_speculative).then_some(previous_speed.min(0))
}

/// The part of the body that a contact with `normal` touches.
#[inline(always)]
pub fn classify_side(query: &BodyQuery, normal: Direction) -> Flags {
    let up_cosine = query.up_cosine(normal);
    match up_cosine.abs() >= query.parameters.min_walkable_cosine {
        true if up_cosine > 0 => Flags::DOWN,
        true => Flags::UP,
        false => Flags::SIDES,
    }
}

/// The obstacle's speed along the hit's normal in the body's frame: before this tick, and as planned for it.
#[inline]
pub fn compute_obstacle_speeds(query: &BodyQuery, state: &MoveState, hit: &SweepHit) -> (i64, i64) {
    match hit.target {
        HitTarget::Constraint(_, index) => {
            let constraint = &query.filter.constraints[index as usize];
            (constraint.previous_speed, constraint.planned_speed)
        }
        HitTarget::Collider(id) => {
            let world = query.world();
            let velocity = world.mover(id).map_or(I64Vec3::ZERO, |mover| mover.velocity_at(hit.impact.point, world));
            let speed = hit.normal().project(velocity - state.frame_velocity);
            (speed, speed)
        }
    }
}

//! The move for [`GroundPolicy::Ignore`](super::GroundPolicy::Ignore), which treats floors, walls and ceilings alike.

use super::move_result::MoveResult;
use super::move_state::MoveState;
use super::plane_solver::PlaneSolver;
use super::query::{BodyQuery, QueryFilter};
use super::slide::{SlideStep, advance, record_deflection, slide};
use crate::math::I64Vec3;

/// Moves by `displacement`, sliding along whatever the body hits. The body ends airborne.
#[inline(never)]
pub fn move_freely(query: &mut BodyQuery, state: &mut MoveState, result: &mut MoveResult, displacement: I64Vec3) {
    let query = &mut query.with_filter(QueryFilter { steps_onto_one_way: false, ..query.filter });
    state.ground = None;
    let Some(first_hit) = advance(query, state, result, SlideStep { displacement, floor: None }) else { return };
    let (mut planes, mut velocity_planes) = (PlaneSolver::new(), PlaneSolver::new());
    let budget = query.parameters.slide_budget;
    slide(query, state, result, (displacement, first_hit), budget, |query, state, result, hit, remaining| {
        planes.push(hit.normal(), 0);
        if let Some(min_speed) = record_deflection(query, state, result, hit) {
            velocity_planes.push(hit.normal(), min_speed);
        }
        SlideStep::through_air(planes.add_separation_bias(planes.clip(remaining)))
    });
    state.velocity = velocity_planes.clip(state.velocity);
}

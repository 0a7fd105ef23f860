//! One whole move: a ground move or an air move, and the transitions between them.

use super::air_move::move_through_air;
use super::body::Flags;
use super::free_move::move_freely;
use super::ground_move::move_along_ground;
use super::ground_policy::GroundPolicy;
use super::move_result::MoveResult;
use super::move_state::MoveState;
use super::query::BodyQuery;
use crate::collision::tolerance::TAKEOFF_THRESHOLD;
use crate::math::{Aabb, I64Vec3};

/// How many times a move that leaves its reach box is retried at half the length.
const MAX_RETRIES: u32 = 4;

/// Moves the body by `displacement`. A grounded body walks, unless `displacement` points up.
#[inline(never)]
fn move_and_slide(query: &mut BodyQuery, state: &mut MoveState, result: &mut MoveResult, displacement: I64Vec3) {
    query.colliders.predict_motion(displacement);
    if state.ground_policy == GroundPolicy::Ignore {
        return move_freely(query, state, result, displacement);
    }
    let rise = query.up.project(displacement);
    match state.support().filter(|_| rise <= TAKEOFF_THRESHOLD) {
        Some(ground) => {
            let horizontal = if rise == 0 { displacement } else { displacement - query.up.with_length(rise) };
            let snap_distance = query.parameters.snap_distance.max(-rise);
            if let Some(remaining) = move_along_ground(query, state, result, ground, horizontal, snap_distance) {
                let remaining = remaining + query.up.with_length(rise.min(0));
                if remaining.max_abs() > TAKEOFF_THRESHOLD {
                    move_and_land(query, state, result, remaining);
                }
            }
        }
        None => move_and_land(query, state, result, displacement),
    }
    if state.is_grounded() {
        result.report.flags = result.report.flags | Flags::DOWN;
    }
}

/// Makes an air move and, after a landing, walks the rest. A body that then leaves the ground again stops short.
#[inline(never)]
fn move_and_land(query: &mut BodyQuery, state: &mut MoveState, result: &mut MoveResult, displacement: I64Vec3) {
    if let Some((remaining, ground)) = move_through_air(query, state, result, displacement).zip(state.ground) {
        let horizontal = remaining.reject_from(*query.up);
        if horizontal.max_abs() > TAKEOFF_THRESHOLD {
            move_along_ground(query, state, result, ground, horizontal, query.parameters.snap_distance);
        }
    }
}

/// As [`move_and_slide`], but the move is shortened until the capsule ends inside `reach`. Returns false if no length
/// does, and the move was refused.
#[inline(always)]
pub fn move_within(
    query: &mut BodyQuery,
    state: &mut MoveState,
    result: &mut MoveResult,
    mut displacement: I64Vec3,
    reach: Option<&Aabb>,
) -> bool {
    let query = &mut query.with_one_way_steps();
    let Some(reach) = reach else {
        move_and_slide(query, state, result, displacement);
        return true;
    };
    let (initial_state, checkpoint) = (*state, result.checkpoint());
    for _ in 0..=MAX_RETRIES {
        move_and_slide(query, state, result, displacement);
        if reach.contains(&state.segment.aabb(query.parameters.clearance)) {
            return true;
        }
        *state = initial_state;
        result.roll_back(checkpoint);
        result.report.counters.exhausted_budgets += 1;
        (result.landing, displacement) = (None, displacement.div_int(2));
    }
    result.report.counters.refused_moves += 1;
    false
}

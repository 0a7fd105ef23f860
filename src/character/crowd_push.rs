//! Moves a body to make room for another character, among colliders that have finished their tick.

use super::cache::Scope;
use super::move_result::MoveResult;
use super::move_state::MoveState;
use super::query::{BodyQuery, QueryFilter};
use super::slide::push_and_slide;
use crate::level::ColliderId;
use crate::limits::MAX_DISPLACEMENT;
use crate::math::I64Vec3;

/// The least part of a push that must survive a deflection, as a divisor: the square of the sine of 15°.
const MIN_PROGRESS_DIVISOR: i64 = 15;

/// Moves the body by `displacement`, sliding along what it hits. Returns true if it hit nothing.
#[inline]
pub fn try_displace(
    query: &mut BodyQuery,
    state: &mut MoveState,
    result: &mut MoveResult,
    displacement: I64Vec3,
) -> bool {
    let query = &mut query.with_penetration(state.penetration);
    let Some(hit) = push_and_slide(query, state, result, displacement) else { return true };
    result.record_world_edge(&hit);
    state.mark_unchecked();
    false
}

/// Moves the body the full distance along `displacement`, sliding further to make up for what a slanted surface
/// deflects. Returns false if the surface is within 15° of perpendicular, so that the body cannot yield.
pub fn force_displacement(
    query: &mut BodyQuery,
    state: &mut MoveState,
    result: &mut MoveResult,
    displacement: I64Vec3,
) -> bool {
    let start = state.position();
    if try_displace(query, state, result, displacement) {
        return true;
    }
    let Some((direction, length)) = displacement.normalize_and_length() else { return true };
    let slide = state.position() - start;
    let progress = direction.project(slide);
    let can_yield = progress > length / MIN_PROGRESS_DIVISOR;
    if can_yield && progress < length {
        let extension = slide.mul_div(length - progress, progress).clamp_length(MAX_DISPLACEMENT.to_bits());
        try_displace(query, state, result, extension);
    }
    can_yield
}

/// A mover that lies between `start` and `end`, two positions of the body.
pub fn find_crossed_mover(query: &mut BodyQuery, start: I64Vec3, end: I64Vec3) -> Option<ColliderId> {
    let radius = query.parameters.probe_radius;
    let mut query = query.with_filter(QueryFilter { scope: Scope::Movers, ignores_one_way: true, ..query.filter });
    query.cast_sphere(start, radius, end - start)?.obstacle()?.collider()
}

//! Moves a body out of the colliders that it overlaps, without giving it any speed.

use super::body::{MAX_COORDINATE, PenetrationState};
use super::cache::Scope;
use super::exit_search::{DirectExit, OverlapSet, find_burial, is_in_world, search_for_exit};
use super::move_result::MoveResult;
use super::move_state::MoveState;
use super::plane_solver::PlaneSolver;
use super::query::{BodyQuery, QueryFilter};
use super::reference_frame::ReferenceFrame;
use super::slide::push_and_slide;
use crate::collision::Segment;
use crate::collision::tolerance::{MAX_CAST_LENGTH, MAX_DEPENETRATION_ITERATIONS, PENETRATION_TOLERANCE};
use crate::level::ColliderId;
use crate::limits::MAX_DISPLACEMENT;
use crate::math::I64Vec3;

/// A crushed body leaves a mover by one radius in each tick, after at once covering all but this many radii.
const MAX_GRADUAL_TICKS: i64 = 8;

#[derive(Clone, Copy, Default)]
pub struct Depenetration {
    /// The collider that the capsule itself, not only its skin, was deepest in.
    pub overlapped: Option<ColliderId>,
    /// A mover that the capsule is still in, because its way out is blocked.
    pub crushed_by: Option<ColliderId>,
    pub has_moved: bool,
}

/// The minimum translation that leaves `clearance` around `segment`, if a few iterations find one.
///
/// Each iteration adds the plane of the deepest overlap, and solves all the planes together.
pub fn compute_mtv(query: &mut BodyQuery, segment: &Segment, clearance: i64) -> Option<I64Vec3> {
    let (mut planes, mut translation) = (PlaneSolver::new(), I64Vec3::ZERO);
    for _ in 0..=MAX_DEPENETRATION_ITERATIONS {
        let Some((overlap, _)) = query.find_deepest_overlap(&segment.translated(translation), clearance) else {
            return Some(translation);
        };
        planes.push(overlap.normal, overlap.normal.project(translation) + clearance - overlap.distance);
        translation = planes.solve(I64Vec3::ZERO).filter(|translation| translation.max_abs() <= MAX_CAST_LENGTH)?;
    }
    None
}

/// Frees the body and sets its penetration state. `frame` is the body's, and `is_squeezed` says that movers have just
/// closed in on it.
///
/// If no translation clears every collider, static colliders take priority, and then movers at rest in `frame`.
#[inline(never)]
pub fn resolve_penetration(
    query: &mut BodyQuery,
    state: &mut MoveState,
    result: &mut MoveResult,
    frame: &ReferenceFrame,
    is_squeezed: bool,
) -> Depenetration {
    let (initial_segment, was_overlapping) = (state.segment, state.penetration == PenetrationState::Overlapping);
    let Some(overlapped) = classify_penetration(query, state) else {
        let has_moved = state.penetration != PenetrationState::Clear && !is_squeezed && try_restore_skin(query, state);
        return Depenetration { has_moved, ..Depenetration::default() };
    };
    let (clearance, skin) = (query.parameters.clearance, query.parameters.skin);
    // One rigid collider cannot close on the body by itself.
    let is_in_one_collider = OverlapSet::find(query, &initial_segment, clearance + skin / 2).ids().len() == 1;
    let is_crushed = (is_squeezed || was_overlapping) && !is_in_one_collider;

    if let Some((translation, id)) = find_deep_exit(query, &initial_segment) {
        let has_room = try_escape(query, &mut MoveState { segment: initial_segment.translated(translation), ..*state });
        let may_cross = !is_crushed && !is_squeezed || query.world().mover(id).is_none();
        try_exit(query, state, Some(DirectExit { translation, has_room }), may_cross);
    }
    // A crushed body leaves a mover gradually, so that it is not thrown to the far side.
    let is_free =
        !is_crushed && (try_escape(query, state) || try_exit(query, state, None, is_in_one_collider && !is_squeezed));
    let is_blocked = !is_free && {
        leave_static_colliders(query, state);
        !try_leave_movers(query, state, result, frame)
    };
    // The translation may lead out of the world, and it is the clamped position that must be clear.
    let to_segment = query.up.with_length(query.parameters.radius);
    let feet = (state.position() - to_segment).map(|coordinate| coordinate.clamp(-MAX_COORDINATE, MAX_COORDINATE));
    state.segment.start = feet + to_segment;

    let mut is_in_static = |segment| find_overlapped(&mut query.with_scope(Scope::Static), segment).is_some();
    let has_entered_static = is_in_static(&state.segment) && !is_in_static(&initial_segment);
    if has_entered_static {
        state.segment = initial_segment;
    }
    classify_penetration(query, state);
    let find_crusher = || find_overlapped(&mut query.with_scope(Scope::Movers), &state.segment);
    let crushed_by = (is_blocked || has_entered_static).then(find_crusher).flatten();
    Depenetration { overlapped: Some(overlapped), crushed_by, has_moved: state.position() != initial_segment.start }
}

/// Moves a body of which only the skin overlaps, if there is room. Returns whether it moved.
fn try_restore_skin(query: &mut BodyQuery, state: &mut MoveState) -> bool {
    let start = state.position();
    let has_moved = try_escape(query, state) && state.position() != start;
    if has_moved {
        classify_penetration(query, state);
    }
    has_moved
}

/// Sets the penetration state without moving the body. Returns the collider that the capsule itself is deepest in.
pub fn classify_penetration(query: &mut BodyQuery, state: &mut MoveState) -> Option<ColliderId> {
    let overlap = query.find_deepest_overlap(&state.segment, query.parameters.clearance);
    let inside = overlap.filter(|(overlap, _)| overlap.distance < query.parameters.radius - PENETRATION_TOLERANCE);
    let overlapped = find_burial(query, &state.segment).map(|(_, id)| id).or(inside.map(|(_, id)| id));
    state.penetration = match (overlap, overlapped) {
        (_, Some(_)) => PenetrationState::Overlapping,
        (Some(_), None) => PenetrationState::Unchecked,
        (None, None) => PenetrationState::Clear,
    };
    overlapped
}

/// The collider that a capsule at `segment`, without its skin, is deepest in.
fn find_overlapped(query: &mut BodyQuery, segment: &Segment) -> Option<ColliderId> {
    let burial = find_burial(query, segment).map(|(_, id)| id);
    burial.or_else(|| query.find_deepest_overlap(segment, query.parameters.radius).map(|(_, id)| id))
}

/// The translation out of a collider that [`compute_mtv`] cannot leave: a heightfield that `segment` is under, or a
/// sphere that it is too deep in for the plane solver.
fn find_deep_exit(query: &mut BodyQuery, segment: &Segment) -> Option<(I64Vec3, ColliderId)> {
    find_burial(query, segment).or_else(|| {
        let clearance = query.parameters.clearance;
        let (overlap, id) = query.find_deepest_overlap(segment, clearance)?;
        let is_deep = overlap.distance < -MAX_CAST_LENGTH / 2;
        is_deep.then(|| (overlap.normal.with_length_wide(clearance - overlap.distance), id))
    })
}

/// A collider that the capsule itself is in, and that has not moved in this tick.
#[cold]
pub fn find_static_overlap(query: &mut BodyQuery, state: &MoveState) -> Option<ColliderId> {
    OverlapSet::find(query, &state.segment, query.parameters.radius)
        .ids()
        .iter()
        .copied()
        .find(|&id| !query.world().has_moved(id))
}

/// Moves the body clear of every collider: by its whole skin or, where that does not fit, by part of it.
fn try_escape(query: &mut BodyQuery, state: &mut MoveState) -> bool {
    [query.parameters.clearance, query.parameters.min_clearance()].into_iter().any(|it| try_apply_mtv(query, state, it))
}

/// Moves the body by the minimum translation that leaves `clearance`, unless there is none or another collider blocks it.
fn try_apply_mtv(query: &mut BodyQuery, state: &mut MoveState, clearance: i64) -> bool {
    let Some(translation) = compute_mtv(query, &state.segment, clearance) else { return false };
    let end = state.segment.translated(translation);
    let query = &mut query.with_filter(QueryFilter { ignores_initial_overlaps: true, ..query.filter });
    let is_reachable = is_in_world(query, &end)
        && find_burial(query, &end).is_none()
        && (translation.is_zero() || query.cast_capsule(&state.segment, translation, None).is_none());
    if is_reachable {
        state.segment = end;
    }
    is_reachable
}

fn leave_static_colliders(query: &mut BodyQuery, state: &mut MoveState) {
    let static_query = &mut query.with_scope(Scope::Static);
    if !try_escape(static_query, state) && find_overlapped(static_query, &state.segment).is_some() {
        try_exit(query, state, None, true);
    }
}

/// Moves the body by the exit that [`search_for_exit`] finds, and restores its skin if there is room. Returns false if
/// there is no exit, or if it crosses another collider and `may_cross` is false.
fn try_exit(query: &mut BodyQuery, state: &mut MoveState, direct: Option<DirectExit>, may_cross: bool) -> bool {
    let exit = search_for_exit(query, &state.segment, direct).filter(|exit| may_cross || !exit.is_obstructed);
    let Some(exit) = exit.map(|exit| exit.translation) else { return false };
    state.segment.start += exit;
    if direct.is_none_or(|direct| direct.translation != exit) {
        try_apply_mtv(query, state, query.parameters.clearance);
    }
    true
}

/// Moves the body towards the outside of the movers. Returns false if there is no way out, or it is blocked.
fn try_leave_movers(
    query: &mut BodyQuery,
    state: &mut MoveState,
    result: &mut MoveResult,
    frame: &ReferenceFrame,
) -> bool {
    let (radius, clearance) = (query.parameters.radius, query.parameters.clearance);
    let mover_query = &mut query.with_scope(Scope::Movers);
    let deep_exit = find_deep_exit(mover_query, &state.segment).map(|(exit, _)| exit);
    let Some(exit) = deep_exit.or_else(|| compute_mtv(mover_query, &state.segment, clearance)) else { return false };
    let distance = (exit.length() - MAX_GRADUAL_TICKS * radius).clamp(radius, MAX_DISPLACEMENT.to_bits());
    let query = &mut query.with_filter(QueryFilter { blocking_frame: Some(frame), ..query.filter });
    let checkpoint = result.checkpoint();
    let is_unobstructed = exit.is_zero() || push_and_slide(query, state, result, exit.clamp_length(distance)).is_none();
    result.roll_back(checkpoint);
    is_unobstructed
}

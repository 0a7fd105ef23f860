//! The movement phase: the character makes the move that it has planned.

use super::contact_events::{emit_contact_events, emit_landing};
use super::crowd::constrain_to_neighbours;
use super::plan::plan_tick;
use super::rebound::{apply_restitution, slide_off};
use crate::character::{
    ConstraintSource, FastPaths, Flags, GroundPolicy, GroundState, PenetrationState, move_within, try_resize,
    try_resize_below_head, try_set_up,
};
use crate::collision::tolerance::TAKEOFF_THRESHOLD;
use crate::math::{Aabb, Direction, Displacement, I64Vec3, Rotation, Scalar, Vec3, Velocity};
use crate::movement::MoveRequest;
use crate::simulation::character::Character;
use crate::simulation::context::TickContext;
use crate::simulation::fast_path::unobstructed_move::{PlannedMove, try_unobstructed_move};
use crate::simulation::neighbours::Crowd;
use crate::simulation::slope_tracking::track_slope;
use crate::simulation::slot::{CacheStatus, CharacterSlot};
use crate::world::Obstacle;

/// How many moves of a steady walk are tested at once, for the tick cache to repeat.
const LOOKAHEAD_MOVES: i64 = 24;

/// The crowd that a character is a solid member of, and its index there.
#[derive(Clone, Copy)]
pub struct CrowdEntry<'a> {
    crowd: &'a Crowd,
    index: usize,
}

impl<'a> CrowdEntry<'a> {
    #[inline(always)]
    pub fn new(crowd: &'a Crowd, index: usize) -> Option<Self> {
        crowd.proxies.get(index)?.is_solid().then_some(Self { crowd, index })
    }

    /// The box that the character's neighbours assume it stays in.
    #[inline(always)]
    fn reach(self) -> &'a Aabb {
        &self.crowd.proxies[self.index].reach
    }
}

/// Builds the character's constraints, and makes its move if that needs no solver. Returns whether it did.
#[inline(always)]
pub fn try_fast_move(
    context: &TickContext,
    character: &mut Character,
    slot: &mut CharacterSlot,
    entry: Option<CrowdEntry>,
) -> bool {
    slot.scratch.move_start = character.body.position;
    if slot.scratch.cache_status == CacheStatus::Pending {
        let is_isolated = |CrowdEntry { crowd, index }| crowd.is_isolated(index, &mut slot.cache.neighbours);
        if slot.scratch.is_sleeping || entry.is_none_or(is_isolated) {
            let displacement = slot.cache.tick.apply(character, slot.scratch.frame.velocity);
            slot.scratch.result.translate_contacts(slot.scratch.frame.displacement + displacement);
            slot.scratch.cache_status = CacheStatus::Applied;
            return true;
        }
        replan(context, character, slot);
    }
    if slot.scratch.is_sleeping {
        sleep(character, slot);
        return true;
    }
    match entry {
        Some(CrowdEntry { crowd, index }) => constrain_to_neighbours(context, crowd, index, character, slot),
        None => {
            (character.crowd_penetration, character.depenetration_ticks, character.overlap_count) =
                (PenetrationState::Clear, 0, 0)
        }
    }
    slot.constrain_to_world(context, character);
    let reach = entry.map(CrowdEntry::reach);
    slot.scratch.clear_move_count = move_if_unobstructed(context, character, slot, reach);
    slot.scratch.clear_move_count > 0
}

/// Makes the move of a character for which [`try_fast_move`] returned false.
#[inline(never)]
pub fn solve_move(
    context: &TickContext,
    character: &mut Character,
    slot: &mut CharacterSlot,
    entry: Option<CrowdEntry>,
) {
    let mut request = slot.scratch.request;
    if changes_shape(character, slot) {
        reshape(context, character, slot, &mut request);
        slot.scratch.move_start = character.body.position;
    }
    if slot.scratch.has_rider {
        slot.scratch.constraints.retain(|constraint| !matches!(constraint.source, ConstraintSource::Rider(_)));
    }
    let (was_grounded, was_touching_character) = (character.is_grounded(), character.touching_character);
    let forced_parameters = slot.scratch.is_move_forced.then(|| context.profile(character).body.for_forced_move());
    let (has_moved, mut state) = slot.solve(context, character, |query, state, result| {
        let query = &mut query.with_parameters(forced_parameters.as_ref().unwrap_or(query.parameters));
        state.was_touching_wall &= !was_touching_character;
        (state.velocity, state.ballistics) = (request.velocity.get(), request.ballistics);
        move_within(query, state, result, request.displacement.get(), entry.map(CrowdEntry::reach))
    });
    let result = &slot.scratch.result;
    if has_moved {
        character.body.flags = result.report.flags;
    }
    if result.was_deflected
        && result.report.flags.contains(Flags::SIDES)
        && character.body.ground_state != GroundState::Sliding
    {
        state.velocity = cancel_reversal(&request, state.velocity, character.body.up);
    }
    if was_grounded {
        track_slope(character, slot.scratch.move_start, result.steps.is_empty());
    }
    let motor = &context.profile(character).motor;
    if motor.is_prop() && motor.settings.restitution > Scalar::ZERO {
        state.velocity = apply_restitution(motor, character, (&request, result), state.velocity);
    }
    if let Some(Obstacle::Character(id)) = character.ground().filter(|_| character.is_grounded())
        && let Some(supporter) =
            entry.and_then(|entry| entry.crowd.find_proxy(id)).filter(|proxy| !proxy.can_be_stood_on)
    {
        state.velocity = slide_off(supporter, character, &mut slot.scratch.result, state.velocity);
    }
    slot.store_velocities(character, &state);
    emit_contact_events(context, character, slot);
}

/// Turns a tick-cache hit into a computed tick. The request equals the cached one, which the neighbours have read.
#[inline(never)]
fn replan(context: &TickContext, character: &mut Character, slot: &mut CharacterSlot) {
    slot.begin_tick(character);
    plan_tick(context, character, slot);
}

#[inline(always)]
fn sleep(character: &mut Character, slot: &mut CharacterSlot) {
    slot.refuse_queued_up();
    character.motor.velocity = slot.scratch.request.velocity;
    character.body.flags = if character.is_grounded() { Flags::DOWN } else { Flags::NONE };
    slot.scratch.result.report.flags = character.body.flags;
    emit_landing(slot);
    (character.step_ticks, character.step_height_remaining, character.touching_character) = (0, 0, false);
    character.contact_normals = [[0; 3]; 3];
}

#[inline(always)]
fn changes_shape(character: &Character, slot: &CharacterSlot) -> bool {
    slot.commands.up.is_some() || slot.scratch.request.height != i64::from(character.body.height)
}

/// Returns what [`try_unobstructed_move`] does, or zero without trying if the move is likely to need the solver.
#[inline(always)]
fn move_if_unobstructed(
    context: &TickContext,
    character: &mut Character,
    slot: &mut CharacterSlot,
    reach: Option<&Aabb>,
) -> i64 {
    let (scratch, cache) = (&slot.scratch, &slot.cache);
    let was_obstructed = character.body.flags.contains(Flags::SIDES) || character.step_ticks > 0;
    let needs_solver = was_obstructed || scratch.has_rider || character.drop_ticks > 0 || scratch.is_disturbed;
    if needs_solver || changes_shape(character, slot) || !context.fast_paths.contains(FastPaths::UNOBSTRUCTED_MOVE) {
        return 0;
    }
    let MoveRequest { displacement, velocity, .. } = scratch.request;
    let is_steady = cache.tick.has_same_input
        && velocity == character.motor.velocity
        && scratch.constraints.is_empty()
        && context.fast_paths.contains(FastPaths::TICK_CACHE)
        && cache.collision.is_static_since(cache.collision.region_id());
    let (mut query, result) = slot.make_query(context, character);
    let max_count = if is_steady { LOOKAHEAD_MOVES } else { 1 };
    let plan = PlannedMove { displacement: displacement.get(), reach, max_count };
    let count = try_unobstructed_move(&mut query, &mut character.body, result, plan);
    if count > 0 {
        (character.motor.velocity, character.body.flags) = (velocity, result.report.flags);
        (character.touching_character, character.at_edge, character.contact_normals) = (false, false, [[0; 3]; 3]);
        track_slope(character, slot.scratch.move_start, true);
    }
    count
}

/// Removes the horizontal part of `velocity` if a wall has turned it against the wish. The character would otherwise
/// oscillate in a corner.
fn cancel_reversal(request: &MoveRequest, velocity: I64Vec3, up: Direction) -> I64Vec3 {
    let wish = request.wish_velocity;
    let is_reversed = wish.dot(request.velocity.get()) >= 0 && wish.dot(velocity) < 0;
    if is_reversed { up.with_length(up.project(velocity)) } else { velocity }
}

/// Applies the requested height and the queued up direction, and rotates `request` with the character.
#[inline(never)]
fn reshape(context: &TickContext, character: &mut Character, slot: &mut CharacterSlot, request: &mut MoveRequest) {
    let (height, old_up) = (request.height, character.body.up);
    let new_up = slot.commands.up.map(|(up, _)| up).filter(|&up| up != old_up);
    // Moving the feet would carry a rider.
    let keeps_head = context.profile(character).motor.settings.crouch_lifts_feet
        && character.body.ground_state == GroundState::Airborne
        && character.motor.mode.ground_policy() == GroundPolicy::Follow
        && !slot.scratch.has_rider;
    let resize = if keeps_head { try_resize_below_head } else { try_resize };
    let ((is_resized, is_up_set), _) = slot.solve(context, character, |query, state, _| {
        (resize(query, state, height), new_up.is_none_or(|up| try_set_up(query, state, up)))
    });
    if is_resized {
        character.body.height = height as i32;
    }
    if !is_up_set {
        return slot.refuse_queued_up();
    }
    slot.commands.up = None;
    let Some(up) = new_up else { return };
    // The feet have rotated about the lower cap, so the earlier planes no longer keep them inside the world.
    slot.constrain_to_world(context, character);
    let rotation = Rotation::from_arc(old_up, up);
    character.motor.set_forward(rotation * character.motor.forward, up);
    if character.is_grounded() {
        // A horizontal vector stays horizontal, so that the rotation does not cause a takeoff.
        let rotate = |vector: I64Vec3| {
            let rotated = I64Vec3::from(rotation * Vec3::from(vector));
            if old_up.project(vector) <= TAKEOFF_THRESHOLD { rotated.reject_from(up) } else { rotated }
        };
        request.displacement = Displacement::new(rotate(request.displacement.get()));
        request.velocity = Velocity::new(rotate(request.velocity.get()));
    }
}

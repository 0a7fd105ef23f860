//! The first per-character phase: the character moves with its reference frame, and out of any collider that it overlaps.

use crate::character::{
    PenetrationState, Push, ReferenceFrame, carry_body, find_reference_frame, find_static_overlap, resolve_penetration,
};
use crate::level::ColliderId;
use crate::math::Velocity;
use crate::movement::UpMode;
use crate::simulation::character::Character;
use crate::simulation::context::TickContext;
use crate::simulation::fast_path::tick_cache::Lookup;
use crate::simulation::slot::{CacheStatus, CharacterSlot};

/// `rider_frame` is the frame of the character that this one stands on, if there is one.
#[inline(always)]
pub fn apply_platforms(
    context: &TickContext,
    character: &mut Character,
    slot: &mut CharacterSlot,
    rider_frame: Option<ReferenceFrame>,
) {
    slot.scratch.start_position = character.body.position;
    if context.profile(character).motor.settings.up_mode != UpMode::Fixed {
        queue_up_from_settings(context, character, slot);
    }
    if slot.commands.is_empty() {
        slot.scratch.cache_status = CacheStatus::Pending;
        match slot.cache.tick.lookup(context, &slot.cache.collision, character) {
            Lookup::Hit => return,
            Lookup::HitOnMover(frame) => {
                character.body.position += frame.displacement;
                return enter_frame(context, character, slot, frame);
            }
            Lookup::Miss => {}
        }
    }
    slot.begin_tick(character);
    if character.input.drop() && character.active {
        character.start_drop_through(context.profile(character).motor.tick_rate as u32);
    }
    let initial_overlap = carry_character(context, character, slot, rider_frame);
    if character.body.penetration != PenetrationState::Clear && character.active {
        depenetrate(context, character, slot, initial_overlap);
    }
}

/// The whole tick of a character that `step_alone` does not simulate. It stands still in its reference frame.
#[cold]
pub fn carry_passive_character(context: &TickContext, character: &mut Character, slot: &mut CharacterSlot) {
    slot.scratch.start_position = character.body.position;
    slot.begin_tick(character);
    carry_character(context, character, slot, None);
}

/// Moves the character with its frame. Returns what [`ride`] does.
#[inline(always)]
fn carry_character(
    context: &TickContext,
    character: &mut Character,
    slot: &mut CharacterSlot,
    rider_frame: Option<ReferenceFrame>,
) -> Option<ColliderId> {
    slot.scratch.frame = ReferenceFrame::WORLD;
    slot.scratch.push = Push::NONE;
    slot.scratch.initial_ground = character.ground().filter(|_| character.is_grounded());
    let may_be_carried = context.has_carriers
        || character.body.penetration == PenetrationState::Placed
        || rider_frame.is_some()
        || character.motor.mode.carrier().is_some()
        || character.motor.frame_velocity != Velocity::ZERO;
    (may_be_carried && character.active).then(|| ride(context, character, slot, rider_frame)).flatten()
}

/// A `SetUp` command in the same tick takes priority.
#[inline(never)]
fn queue_up_from_settings(context: &TickContext, character: &Character, slot: &mut CharacterSlot) {
    let up = context.profile(character).motor.settings.compute_up(character.position());
    slot.commands.up = slot.commands.up.or(up.filter(|&up| up != character.up()).map(|up| (up, None)));
}

/// Returns a stationary collider that the character overlapped before it was carried.
#[inline(never)]
fn ride(
    context: &TickContext,
    character: &mut Character,
    slot: &mut CharacterSlot,
    rider_frame: Option<ReferenceFrame>,
) -> Option<ColliderId> {
    let (tick_rate, is_new) =
        (context.profile(character).motor.tick_rate, character.body.penetration == PenetrationState::Placed);
    let mode_carrier =
        character.motor.mode.carrier().filter(|&id| !character.is_grounded() && context.world.is_enabled(id));
    slot.scratch.frame.velocity = character.motor.frame_velocity.get();
    slot.constrain_to_world(context, character);
    let ((overlap, frame, initial_ground, push), state) = slot.solve(context, character, |query, state, result| {
        let overlap = (!query.filter.is_clear).then(|| find_static_overlap(query, state)).flatten();
        let mode_frame =
            mode_carrier.map(|id| ReferenceFrame::of_collider(&context.world, id, state.position(), tick_rate));
        let frame = rider_frame.or(mode_frame).unwrap_or_else(|| find_reference_frame(query, state, tick_rate));
        (overlap, frame, state.support().map(|ground| ground.obstacle), carry_body(query, state, result, &frame))
    });
    let scratch = &mut slot.scratch;
    scratch.constraints.clear();
    (scratch.initial_ground, scratch.push) = (initial_ground, push);
    if is_new {
        character.motor.frame_velocity = Velocity::new(frame.velocity);
    }
    enter_frame(context, character, slot, frame);
    if push.has_contact {
        slot.scratch.is_disturbed = true;
        slot.store_velocities(character, &state);
        // After a landing the character moves relative to its ground, but it was carried by its previous frame.
        let frame_change = (frame.velocity - state.frame_velocity).reject_from(character.up());
        slot.scratch.overshoot = frame_change.div_int(tick_rate);
    }
    overlap
}

/// Records `frame`, and turns the character's forward direction with it.
#[inline(always)]
fn enter_frame(context: &TickContext, character: &mut Character, slot: &mut CharacterSlot, frame: ReferenceFrame) {
    slot.scratch.frame = frame;
    if let Some(id) = frame.carrier
        && let Some(mover) = context.world.mover(id)
        && mover.has_rotated()
    {
        character.motor.set_forward(mover.rotate_direction(character.motor.forward), character.body.up);
    }
}

#[inline(never)]
fn depenetrate(
    context: &TickContext,
    character: &mut Character,
    slot: &mut CharacterSlot,
    initial_overlap: Option<ColliderId>,
) {
    let (initial_penetration, frame, push) = (character.body.penetration, slot.scratch.frame, slot.scratch.push);
    let (depenetration, _) = slot.solve(context, character, |query, state, result| {
        resolve_penetration(query, state, result, &frame, push.is_squeezed)
    });
    let scratch = &mut slot.scratch;
    (scratch.initial_penetration, scratch.depenetration, scratch.is_disturbed) =
        (initial_penetration, depenetration, true);
    let is_crushed = push.is_squeezed || initial_penetration == PenetrationState::Overlapping;
    scratch.was_ejected = depenetration.has_moved && depenetration.overlapped.is_some() && !is_crushed;
    scratch.depenetration.overlapped = depenetration.overlapped.or(initial_overlap);
    if scratch.was_ejected {
        // An ejection is not swept against other characters.
        character.crowd_penetration = character.crowd_penetration.max(PenetrationState::Unchecked);
    }
}

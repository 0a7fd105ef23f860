//! Selects a character's movement mode and runs it, with whatever acts on the character from outside.

use super::character_pushes::apply_push;
use crate::character::{GroundPolicy, ReferenceFrame, land_if_touching_ground};
use crate::limits::MAX_DISPLACEMENT;
use crate::math::{I64Vec3, Velocity};
use crate::movement::{Blend, ModeContext, ModeState, constrain_to_rope, plan_move, plan_walk, select_mode};
use crate::simulation::character::Character;
use crate::simulation::context::{ModeContextBuilder, TickContext};
use crate::simulation::event::EventKind;
use crate::simulation::slot::{CharacterSlot, ExternalMotion};

/// Advances the character's motor by one tick, and stores the move to make in `slot`.
#[inline(always)]
pub fn run_mode(context: &TickContext, character: &mut Character, slot: &mut CharacterSlot) {
    let builder = ModeContextBuilder::new(context, character, slot.commands.jump.is_some());
    let may_change_mode = context.has_volumes || builder.profile.motor.has_abilities;
    if may_change_mode || slot.commands.has_external_motion || !matches!(character.motor.mode, ModeState::Walk) {
        return run_selected_mode(context, character, slot);
    }
    let mode_context = builder.build(&character.body, &character.input, &slot.scratch.frame.velocity);
    plan_walk(&mut slot.scratch.request, &mut character.motor, &mode_context);
}

#[inline(never)]
fn run_selected_mode(context: &TickContext, character: &mut Character, slot: &mut CharacterSlot) {
    let (builder, previous_mode) =
        (ModeContextBuilder::new(context, character, slot.commands.jump.is_some()), character.mode());
    let has_external_motion = core::mem::take(&mut slot.commands.has_external_motion);
    let external = if has_external_motion { slot.scratch.external_motion } else { ExternalMotion::default() };
    let layered_velocity = apply_replacement(character, &external);
    let layered_velocity = layered_velocity.as_ref();

    let frame_velocity = slot.scratch.frame.velocity;
    let mode_context =
        ModeContext { layered_velocity, ..builder.build(&character.body, &character.input, &frame_velocity) };
    let (mode, surroundings) =
        select_mode(&character.motor, &mode_context, &mut slot.make_query(context, character).0, context.has_volumes);
    let frame_change = enter_mode(context, character, slot, mode);

    let mode_context = builder.build(&character.body, &character.input, &slot.scratch.frame.velocity);
    let mode_context = ModeContext { layered_velocity, surroundings: &surroundings, ..mode_context };
    let mut request = plan_move(&mut character.motor, &mode_context);
    let tick_rate = builder.profile.motor.tick_rate;
    if let Some(push) = &external.push {
        apply_push(&mut request, push, mode_context.up(), tick_rate);
    }
    // The previous frame has carried the character in this tick.
    let added_velocity = Velocity::clamped(external.layered.added_velocity).get() + frame_change;
    if !added_velocity.is_zero() {
        request.add_displacement(added_velocity.div_int(tick_rate));
    }
    if let Some(rope) = &external.rope {
        let carry = (character.body.position - slot.scratch.start_position).clamp_length(MAX_DISPLACEMENT.to_bits());
        constrain_to_rope(&mut request, &mode_context, rope, carry);
    }
    if character.mode() != previous_mode {
        slot.events.push(EventKind::ModeChanged { previous: previous_mode, mode: character.mode() });
    }
    slot.scratch.request = request;
}

/// Applies a layered move that overrides all motion. Returns the velocity of one that replaces only horizontal motion.
fn apply_replacement(character: &mut Character, external: &ExternalMotion) -> Option<I64Vec3> {
    let replacement = external.layered.replacement?;
    if replacement.blend == Blend::Horizontal {
        return Some(replacement.velocity.get());
    }
    character.launch(replacement.velocity.get());
    character.motor.override_ticks = character.motor.override_ticks.max(1);
    None
}

/// Gives the character the ground and the reference frame that `mode` needs. Returns the change in the frame's velocity
/// if the mode keeps momentum, and otherwise zero.
fn enter_mode(context: &TickContext, character: &mut Character, slot: &mut CharacterSlot, mode: ModeState) -> I64Vec3 {
    let previous = character.motor.mode;
    character.motor.set_mode(mode);
    if mode.ground_policy() == GroundPolicy::Ignore {
        character.body.set_ground(None);
    } else if previous.ground_policy() == GroundPolicy::Ignore {
        let (_, state) = slot.solve(context, character, land_if_touching_ground);
        slot.store_velocities(character, &state);
        slot.scratch.is_disturbed = true;
    }
    let Some(carrier) = mode.carrier().filter(|&id| previous.carrier() != Some(id) && !character.is_grounded()) else {
        return I64Vec3::ZERO;
    };
    let profile = context.profile(character);
    let position = character.body.segment(profile.body.radius).start;
    let velocity = ReferenceFrame::of_collider(&context.world, carrier, position, profile.motor.tick_rate).velocity;
    let change = velocity - core::mem::replace(&mut slot.scratch.frame.velocity, velocity);
    character.motor.velocity = Velocity::clamped(character.motor.velocity.get() - change);
    // This is no takeoff, so the velocity of the ground is not inherited.
    slot.scratch.initial_ground = None;
    if mode.is_anchored() { I64Vec3::ZERO } else { change }
}

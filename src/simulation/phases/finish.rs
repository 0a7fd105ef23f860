//! The last per-character phase: the state that depends on the character's final position.

use super::triggers::update_triggers;
use crate::character::{FastPaths, select_takeoff_velocity};
use crate::math::Velocity;
use crate::simulation::character::Character;
use crate::simulation::context::TickContext;
use crate::simulation::slot::{CacheStatus, CharacterSlot};
use crate::world::Obstacle;

#[inline(always)]
pub fn finish_tick(context: &TickContext, character: &mut Character, slot: &mut CharacterSlot) {
    if slot.scratch.cache_status == CacheStatus::Applied {
        return;
    }
    character.drop_ticks = character.drop_ticks.saturating_sub(1);
    let is_in_world_frame = slot.scratch.frame.velocity.is_zero() && character.motor.frame_velocity == Velocity::ZERO;
    if character.active && (context.has_carriers || !is_in_world_frame) {
        update_frame_velocity(context, character, slot);
    }
    update_triggers(context, character, slot);
    let CharacterSlot { cache, scratch, events, .. } = slot;
    let is_repeatable =
        cache.tick.is_recording && !scratch.is_disturbed && !scratch.has_neighbours && events.is_empty();
    let displacement = character.body.position - scratch.move_start;
    if is_repeatable
        && (scratch.clear_move_count > 0 || displacement.is_zero() && cache.tick.has_same_input)
        && context.fast_paths.contains(FastPaths::TICK_CACHE)
    {
        cache.tick.finish_recording(context, &mut cache.collision, character, displacement, scratch.clear_move_count);
    }
}

#[inline]
fn update_frame_velocity(
    context: &TickContext,
    character: &mut Character,
    CharacterSlot { scratch, .. }: &CharacterSlot,
) {
    let (motor, ground) = (&mut character.motor, character.body.ground().filter(|_| character.body.is_grounded()));
    let frame_velocity = match ground {
        Some(Obstacle::Collider(id)) if ground != scratch.initial_ground => {
            context.world.velocity_at(id, character.body.position)
        }
        None if scratch.initial_ground.is_some() && scratch.result.landing.is_none() => {
            select_takeoff_velocity(motor.frame_velocity.get(), scratch.frame.velocity)
        }
        _ => scratch.frame.velocity,
    };
    motor.frame_velocity = Velocity::new(frame_velocity);
    if ground.is_none() {
        // The speed limit applies in the world frame too.
        let world_velocity = Velocity::clamped(motor.velocity.get() + frame_velocity).get();
        motor.velocity = Velocity::clamped(world_velocity - frame_velocity);
    }
}

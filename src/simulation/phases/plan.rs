//! The planning phase: the movement mode turns the input into a request.

use super::mode::run_mode;
use crate::character::{PenetrationState, classify_penetration, land_if_touching_ground, validate_ground};
use crate::limits::MAX_DISPLACEMENT;
use crate::math::{Displacement, I64Vec3};
use crate::movement::MoveRequest;
use crate::simulation::character::Character;
use crate::simulation::context::TickContext;
use crate::simulation::event::EventKind;
use crate::simulation::refusal::Refusal;
use crate::simulation::slot::{CacheStatus, CharacterSlot, TickScratch};
use crate::world::{KinematicBody, Obstacle};

#[inline(always)]
pub fn plan_tick(context: &TickContext, character: &mut Character, slot: &mut CharacterSlot) {
    if slot.scratch.cache_status == CacheStatus::Pending {
        if slot.cache.tick.try_plan(context, &mut slot.cache.collision, character, &mut slot.scratch.request) {
            return;
        }
        slot.begin_tick(character);
    }
    if slot.scratch.was_unchecked() {
        update_contacts(context, character, slot);
    }
    let is_frozen = character.freeze_ticks > 0;
    if is_frozen || !character.active {
        character.freeze_ticks -= u16::from(character.active);
        slot.scratch.request = MoveRequest::stationary(character.motor.velocity, character.body.height.into());
    } else {
        plan_request(context, character, slot);
    }
    if let Some(command) = slot.commands.jump.take().filter(|_| !slot.scratch.request.starts_jump) {
        slot.events.push(EventKind::Refused { command, reason: Refusal::CannotJump });
    }
    slot.scratch.is_sleeping =
        !character.active || is_idle(character, slot) && (is_frozen || rests_on_ground(context, character, slot));
}

#[inline(always)]
fn is_idle(character: &Character, slot: &CharacterSlot) -> bool {
    slot.scratch.request.displacement.get().is_zero()
        && slot.scratch.request.height == i64::from(character.body.height)
        && slot.commands.up.is_none()
        && character.crowd_penetration == PenetrationState::Clear
}

/// Whether the character is at rest relative to its ground. Translation plays no part, since that depends on the frame.
#[inline(always)]
fn rests_on_ground(
    context: &TickContext,
    character: &Character,
    CharacterSlot { scratch, .. }: &CharacterSlot,
) -> bool {
    let is_inertial = |id| !context.world.mover(id).is_some_and(KinematicBody::has_rotated);
    character.is_grounded()
        && !scratch.was_unchecked()
        && character.body.position == scratch.start_position + scratch.frame.displacement
        && !scratch.push.has_contact
        && character.ground().and_then(Obstacle::collider).is_some_and(is_inertial)
}

/// Finds the ground after depenetration and overlap corrections, and raises the events for any overlap.
#[inline(never)]
fn update_contacts(context: &TickContext, character: &mut Character, slot: &mut CharacterSlot) {
    let TickScratch { initial_penetration, depenetration, was_corrected, .. } = slot.scratch;
    let is_new = initial_penetration == PenetrationState::Placed;
    let (forced_into, state) = slot.solve(context, character, |query, state, result| {
        let forced_into = was_corrected.then(|| classify_penetration(query, state)).flatten();
        validate_ground(&mut query.with_penetration(state.penetration), state, result);
        if is_new || depenetration.has_moved {
            land_if_touching_ground(&mut query.with_penetration(state.penetration), state, result);
        }
        forced_into.filter(|&id| query.world().mover(id).is_some())
    });
    slot.store_velocities(character, &state);
    slot.scratch.result.landing.take_if(|_| is_new);
    if let Some(mover) = depenetration.crushed_by.or(slot.scratch.push.crushed_by).or(forced_into) {
        slot.events.push(EventKind::Crushed { mover });
    } else if let Some(id) = depenetration.overlapped.filter(|_| initial_penetration != PenetrationState::Overlapping) {
        slot.events.push(EventKind::Overlapping { obstacle: Obstacle::Collider(id) });
    }
}

#[inline(always)]
fn plan_request(context: &TickContext, character: &mut Character, slot: &mut CharacterSlot) {
    run_mode(context, character, slot);
    let CharacterSlot { scratch, events, .. } = slot;
    scratch.result.report.counters.refused_moves += u32::from(scratch.request.is_refused);
    if scratch.request.starts_jump {
        events.push(EventKind::Jumped);
    }
    if scratch.push.has_contact {
        // Colliders go first, so a push may already have covered part of the displacement.
        let displacement = scratch.request.displacement.get() - scratch.overshoot;
        let covered =
            scratch.push.displacement.normalize_and_length().map_or(I64Vec3::ZERO, |(direction, distance)| {
                direction.with_length(direction.project(displacement).clamp(0, distance))
            });
        scratch.request.displacement =
            Displacement::new((displacement - covered).clamp_length(MAX_DISPLACEMENT.to_bits()));
    }
}

//! Turns a move's result into events, and updates the state that keeps each event from repeating.

use crate::character::{Contact, Flags, GroundState};
use crate::collision::tolerance::HEIGHT_TOLERANCE;
use crate::math::{I64Vec3, Scalar};
use crate::simulation::character::Character;
use crate::simulation::context::TickContext;
use crate::simulation::event::EventKind;
use crate::simulation::slot::CharacterSlot;
use crate::world::Obstacle;

/// A smaller rise is a second lift over an edge that the character is already on, not a new step.
const MIN_STEP_RISE: i64 = 4 * HEIGHT_TOLERANCE;

#[inline(always)]
pub fn emit_landing(slot: &mut CharacterSlot) {
    if let Some(landing) = slot.scratch.result.landing {
        slot.events.push(EventKind::Landed { ground: landing.ground, speed: Scalar::from_bits(landing.speed) });
    }
}

#[inline(always)]
pub fn emit_contact_events(context: &TickContext, character: &mut Character, slot: &mut CharacterSlot) {
    emit_landing(slot);
    let was_touching_character = core::mem::take(&mut character.touching_character);
    let previous_normals = core::mem::take(&mut character.contact_normals);
    let was_at_edge = core::mem::replace(&mut character.at_edge, slot.scratch.result.reached_world_edge);
    if character.at_edge && !was_at_edge {
        slot.events.push(EventKind::ReachedEdge);
    }
    if slot.scratch.result.was_deflected {
        emit_hits(context, character, slot, &previous_normals, was_touching_character);
    }
    if !slot.scratch.result.steps.is_empty() || character.step_ticks > 0 {
        track_steps(character, slot);
    }
}

/// Whether two quantized normals are within about 30° of each other. An unused entry matches nothing.
#[inline(always)]
fn is_same_surface(first: [i8; 3], second: [i8; 3]) -> bool {
    first.into_iter().zip(second).map(|(a, b)| i32::from(a) * i32::from(b)).sum::<i32>() > 127 * 110
}

/// Raises `Hit` for each contact that the previous tick did not have. Surfaces are compared by their normals, so a seam
/// or a gentle curve in a wall is not a new contact.
fn emit_hits(
    context: &TickContext,
    character: &mut Character,
    slot: &mut CharacterSlot,
    previous_normals: &[[i8; 3]; 3],
    was_touching_character: bool,
) {
    // Equal velocities differ by this much once they have been rounded to displacements.
    let min_speed = Scalar::from_bits(2 * context.profile(character).motor.tick_rate);
    // If the previous tick used every entry, it may have had further contacts.
    let is_previous_complete = previous_normals.contains(&[0; 3]);
    for &Contact { obstacle, normal, side, closing_speed: speed, .. } in slot.scratch.result.report.contacts() {
        let is_new = match obstacle {
            Obstacle::Character(_) => {
                character.touching_character = true;
                !was_touching_character
            }
            Obstacle::Collider(_) if side == Flags::DOWN => false,
            Obstacle::Collider(_) => {
                let quantized = normal.to_bits().map(|component| (((component >> 16) * 127) >> 14) as i8);
                let is_listed = |normals: &[[i8; 3]; 3]| normals.iter().any(|&other| is_same_surface(quantized, other));
                if is_listed(&character.contact_normals) {
                    continue;
                }
                character.contact_normals = [quantized, character.contact_normals[0], character.contact_normals[1]];
                is_previous_complete && !is_listed(previous_normals)
            }
        };
        if is_new && speed > min_speed {
            slot.events.push(EventKind::Hit { obstacle, normal, speed });
        }
    }
}

/// Raises `Stepped` for each new step. A climb lasts until the character has passed over the step's edge.
fn track_steps(character: &mut Character, CharacterSlot { scratch, events, .. }: &mut CharacterSlot) {
    // Heights are measured from the start of the move. One move can climb tens of kilometres, so they need 128 bits.
    let (up, start) = (character.body.up, scratch.move_start);
    let measure_height = |point: I64Vec3| up.dot((point - start).into()).to_bits();
    let mut top_height = (character.step_ticks > 0).then_some(i64::from(character.step_height_remaining));
    for step in &scratch.result.steps {
        let height = measure_height(step.top);
        if step.rise > MIN_STEP_RISE && top_height.is_none_or(|previous| height > previous + MIN_STEP_RISE) {
            events.push(EventKind::Stepped { rise: Scalar::from_bits(step.rise) });
            character.step_ticks = 0;
        }
        top_height = Some(height);
    }
    let climb = measure_height(character.body.position);
    let is_climbing = |&remaining: &i64| {
        !scratch.result.steps.is_empty()
            || remaining > 0 && climb > 0 && character.body.ground_state != GroundState::Airborne
    };
    let remaining = top_height.map(|height| height - climb).filter(is_climbing);
    character.step_ticks = remaining.map_or(0, |_| character.step_ticks.saturating_add(1));
    character.step_height_remaining = remaining.unwrap_or(0).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
}

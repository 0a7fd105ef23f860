//! Keeps a character's move within the length of its tether.
//!
//! The method is RATTLE (Andersen, "Rattle: a 'velocity' version of the SHAKE algorithm for molecular dynamics
//! calculations", 1983): the position is corrected along the rope's initial direction, and the velocity along its final
//! one. It is symplectic, so a swing neither gains nor loses energy over time.

use super::context::ModeContext;
use super::request::MoveRequest;
use crate::limits::MAX_DISPLACEMENT;
use crate::math::{Direction, I64Vec3, Velocity};

/// A tether in one tick, in the world frame.
#[derive(Clone, Copy)]
pub struct Rope {
    /// At the end of the tick.
    pub anchor: I64Vec3,
    /// How far the anchor moved in this tick.
    pub anchor_displacement: I64Vec3,
    pub length: i64,
}

/// Corrects `request` for a character that its frame has carried by `carry` in this tick.
pub fn constrain_to_rope(request: &mut MoveRequest, context: &ModeContext, rope: &Rope, carry: I64Vec3) {
    let (up, tick_rate) = (context.up(), context.parameters.tick_rate);
    let centre = context.body.position + up.with_length(i64::from(context.body.height) / 2);
    // An anchor that is further away pulls at the speed limit either way, and this keeps products in range.
    let offset = (centre - rope.anchor).clamp_length(MAX_DISPLACEMENT.to_bits() * 3 / 2);
    let anchor_motion = rope.anchor_displacement - carry;
    let (start, end) = (offset + anchor_motion, offset + request.displacement.get());
    if end.length() <= rope.length {
        return;
    }

    // The ground supports a walker, so the rope pulls it horizontally for as long as that can satisfy the length.
    let is_walking = context.body.is_grounded() && up.project(request.displacement.get()) <= 0;
    let is_level = is_walking && up.project(end).abs() < rope.length;
    let find_direction = |vector| if is_level { up.reject(vector) } else { vector }.direction();
    // Only keeping the distance from growing changes the velocity. Taking up an existing excess would fling the character.
    let taut_length = rope.length.max(start.length());
    let tension = compute_correction(end, find_direction(start), taut_length);
    let end = end + tension;
    let retraction = compute_correction(end, find_direction(end), rope.length);

    let mut velocity = Velocity::clamped(request.velocity.get() + tension.mul_int(tick_rate)).get();
    if let Some(outward) = find_direction(end).filter(|_| !tension.is_zero()) {
        let anchor_velocity = Velocity::clamped(anchor_motion.mul_int(tick_rate)).get();
        velocity -= outward.with_length(outward.project(velocity - anchor_velocity));
    }
    request.velocity = Velocity::clamped(velocity);
    request.add_displacement((tension + retraction).clamp_length(MAX_DISPLACEMENT.to_bits() / tick_rate));
}

/// The shortest translation against `direction` that brings `offset` within `length`. If there is none, it is radial.
fn compute_correction(offset: I64Vec3, direction: Option<Direction>, length: i64) -> I64Vec3 {
    let radial_correction = offset.clamp_length(length) - offset;
    let Some(direction) = direction.filter(|_| !radial_correction.is_zero()) else { return radial_correction };
    let (along, across) = (direction.project(offset), offset.reject_from(direction).length());
    let squared = i128::from(length).pow(2) - i128::from(across).pow(2);
    match u128::try_from(squared) {
        Ok(squared) if along > 0 => direction.with_length((squared.isqrt() as i64 - along).min(0)),
        _ => radial_correction,
    }
}

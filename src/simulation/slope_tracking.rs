//! Keeps the mean gradient of a character's recent ground travel, which limits the speed at which it leaves a slope.

use super::character::Character;
use crate::character::{GroundState, update_recent_rise};
use crate::limits::MAX_DISPLACEMENT;
use crate::math::{I64Vec3, UpAxis};

/// Updates the recent rise of a character that was grounded at `start`. Height from edges and steps does not count.
#[inline(always)]
pub fn track_slope(character: &mut Character, start: I64Vec3, is_without_steps: bool) {
    let (body, motor) = (&character.body, &mut character.motor);
    let is_on_slope = body.ground_normal != body.up && !body.is_on_edge && is_without_steps;
    if (is_on_slope || motor.recent_rise != 0) && body.ground_state == GroundState::Standing && body.position != start {
        // A climb of many kilometres is shortened, which keeps its gradient.
        let (up, displacement) =
            (UpAxis::new(body.up), (body.position - start).clamp_length(MAX_DISPLACEMENT.to_bits()));
        let rise = if is_on_slope { up.project(displacement) } else { 0 };
        motor.recent_rise = update_recent_rise(motor.recent_rise, up.reject(displacement).length(), rise);
    }
}

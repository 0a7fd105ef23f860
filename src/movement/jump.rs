//! When a jump starts and ends: the jump buffer, coyote time, wall and air jumps, and early release.

use super::context::ModeContext;
use super::motor::{Motor, NEVER};
use crate::character::{GroundState, WallContact};
use crate::math::Scalar;

/// What a jump pushes off from.
#[derive(Clone, Copy)]
pub enum Jump<'a> {
    Ground,
    Wall(&'a WallContact),
    Air,
}

/// Advances the jump buffer by one tick, and returns whether a press or a command asks for a jump. Every mode calls
/// this once in each tick.
#[inline(always)]
pub fn poll_jump(motor: &mut Motor, context: &ModeContext) -> bool {
    let is_held = context.input.jump();
    motor.ticks_since_press = match motor.ticks_since_press {
        _ if is_held && !motor.jump_held => 0,
        ticks if ticks < context.parameters.jump_buffer_ticks => ticks + 1,
        _ => NEVER,
    };
    motor.jump_held = is_held;
    (is_pressed(motor) || context.is_jump_queued)
        && context.parameters.settings.jump_speed > Scalar::ZERO
        && !context.parameters.is_prop()
}

#[inline(always)]
fn is_pressed(motor: &Motor) -> bool {
    motor.ticks_since_press != NEVER && motor.override_ticks == 0
}

/// Consumes the press and the coyote time for a jump that starts in this tick.
pub fn consume_jump(motor: &mut Motor) {
    (motor.jumping, motor.override_ticks) = (is_pressed(motor), 0);
    (motor.ticks_since_press, motor.ticks_off_ground) = (NEVER, NEVER);
}

/// Advances the jump timers by one tick, and returns the jump that starts in it.
#[inline(always)]
pub fn try_start_jump<'a>(motor: &mut Motor, context: &ModeContext<'a>, is_walking: bool) -> Option<Jump<'a>> {
    motor.ticks_off_ground = match context.body.ground_state {
        GroundState::Standing | GroundState::Perched if is_walking => {
            motor.air_jump_count = 0;
            0
        }
        GroundState::Airborne | GroundState::Sliding => motor.ticks_off_ground.saturating_add(1),
        // Launched from the ground, or holding a steep face: there is no coyote time.
        _ => NEVER,
    };
    if poll_jump(motor, context) { select_jump(motor, context) } else { None }
}

#[inline(never)]
fn select_jump<'a>(motor: &mut Motor, context: &ModeContext<'a>) -> Option<Jump<'a>> {
    let (settings, body) = (&context.parameters.settings, context.body);
    let jump = if motor.ticks_off_ground <= settings.coyote_ticks && body.ground_state != GroundState::Sliding {
        Jump::Ground
    } else if body.is_grounded() {
        return None;
    } else if let Some(wall) = context.surroundings.wall.as_ref().filter(|_| settings.wall_jump_speed > Scalar::ZERO) {
        Jump::Wall(wall)
    } else if motor.air_jump_count < settings.air_jumps {
        motor.air_jump_count += 1;
        Jump::Air
    } else {
        return None;
    };
    consume_jump(motor);
    Some(jump)
}

/// Returns `vertical_speed`, scaled by `jump_cutoff` if the button was released during the rise of a jump.
#[inline(always)]
pub fn apply_jump_cutoff(motor: &mut Motor, context: &ModeContext, vertical_speed: i64) -> i64 {
    if !motor.jumping || vertical_speed > 0 && context.input.jump() {
        return vertical_speed;
    }
    motor.jumping = false;
    let cut_speed = Scalar::from_bits(vertical_speed) * context.parameters.settings.jump_cutoff;
    vertical_speed.min(cut_speed.to_bits())
}

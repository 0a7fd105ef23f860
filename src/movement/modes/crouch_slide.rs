//! Coasting along the ground after crouching at speed.

use super::walk;
use crate::character::GroundState;
use crate::math::{I64Vec3, METRE, Velocity};
use crate::movement::context::ModeContext;
use crate::movement::mode::ModeState;
use crate::movement::motor::Motor;
use crate::movement::request::MoveRequest;
use crate::movement::steering::{apply_grip, move_towards, resolve_gravity_on_ground};

/// Speeds are compared to within this much, because the length of a wish is rounded.
const SPEED_TOLERANCE: i64 = METRE / 1024;

pub fn try_select(motor: &Motor, context: &ModeContext) -> Option<ModeState> {
    let settings = &context.parameters.settings;
    let entry_speed = settings.crouch_slide_speed.filter(|_| context.body.is_grounded())?.to_bits();
    let exit_speed = settings.select_max_speed(true, false).to_bits();
    let speed = context.up().reject(motor.velocity.get()).length();
    let is_sliding = match motor.mode {
        ModeState::CrouchSlide => context.is_crouched() && speed > exit_speed,
        _ => context.input.crouch() && speed >= entry_speed - SPEED_TOLERANCE && speed > exit_speed + SPEED_TOLERANCE,
    };
    (is_sliding && !context.is_steering_replaced()).then_some(ModeState::CrouchSlide)
}

/// Whether [`try_select`] would begin a slide at a high enough speed.
pub fn may_enter(context: &ModeContext) -> bool {
    context.input.crouch() && context.parameters.settings.crouch_slide_speed.is_some()
}

pub fn plan_move(motor: &mut Motor, context: &ModeContext) -> MoveRequest {
    let (parameters, body) = (context.parameters, context.body);
    // The normal at an edge belongs to no slope.
    let is_on_face = body.ground_state == GroundState::Standing && !body.is_on_edge;
    let downhill_impulse = if is_on_face { resolve_gravity_on_ground(motor, context).0 } else { I64Vec3::ZERO };
    let velocity = Velocity::clamped(context.up().reject(motor.velocity.get()) + downhill_impulse).get();
    let velocity = move_towards(velocity, I64Vec3::ZERO, apply_grip(context, parameters.crouch_slide_deceleration));
    walk::plan_variant(motor, context, parameters.gravity, Some(velocity))
}

//! One tick of free fall.

use super::context::ModeContext;
use super::motor::Motor;
use super::request::MoveRequest;
use crate::character::{Ballistics, GroundState};
use crate::limits::MAX_ACCELERATION;
use crate::math::{Displacement, I64Vec3, Velocity};

/// Sets the displacement, the final velocity and the ballistics of `request` for a tick that starts at `velocity`, in
/// which gravity changes the speed by `gravity`. The displacement uses the mean of the initial and final velocities,
/// which is exact under constant gravity, so a jump has the same height at any tick rate.
#[inline(never)]
pub fn apply_gravity(request: &mut MoveRequest, motor: &Motor, context: &ModeContext, velocity: I64Vec3, gravity: i64) {
    let ModeContext { parameters, body, .. } = *context;
    let (down, mut initial_velocity) = (motor.gravity_direction(body.up), Velocity::clamped(velocity).get());
    let mut fall_speed = down.project(initial_velocity);
    if fall_speed > parameters.max_fall_speed {
        initial_velocity -= down.with_length(fall_speed - parameters.max_fall_speed);
        fall_speed = parameters.max_fall_speed;
    }
    let mut velocity = initial_velocity + down.with_length(gravity.min(parameters.max_fall_speed - fall_speed));
    if body.ground_state == GroundState::Sliding
        && parameters.slide_boost > 0
        && let Some(downhill) = down.reject_normalized(body.ground_normal)
    {
        velocity += downhill.with_length(parameters.slide_boost);
    }
    request.velocity = Velocity::clamped(velocity);
    let velocity = request.velocity.get();
    request.displacement = Displacement::new((initial_velocity + velocity).div_int(2 * parameters.tick_rate));
    let acceleration = context.up().project(initial_velocity - velocity) * parameters.tick_rate;
    let gravity = acceleration.clamp(0, MAX_ACCELERATION.to_bits());
    request.ballistics = Some(Ballistics { gravity, recent_rise: motor.recent_rise, ..parameters.ballistics });
}

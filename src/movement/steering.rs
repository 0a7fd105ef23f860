//! How a wish changes a velocity in one tick: on the ground, in the air, and in three dimensions.

use super::context::ModeContext;
use super::motor::Motor;
use super::parameters::MAX_SPEED_CHANGE;
use super::request::MoveRequest;
use super::settings::AirModel;
use super::wish::{compute_wish_velocity, exceeds_speed_limit};
use crate::math::{I64Vec3, Scalar, Velocity, scale};

#[inline(always)]
pub fn move_towards(from: I64Vec3, to: I64Vec3, max_distance: i64) -> I64Vec3 {
    from + (to - from).clamp_length(max_distance)
}

/// `speed_change`, multiplied by the grip of the ground.
#[inline(always)]
pub fn apply_grip(context: &ModeContext, speed_change: i64) -> i64 {
    let grip = context.get_grip();
    if grip == Scalar::ONE {
        speed_change
    } else {
        (Scalar::from_bits(speed_change) * grip).to_bits().min(MAX_SPEED_CHANGE)
    }
}

/// Accelerates the horizontal `velocity` towards `wish_velocity`.
#[inline(always)]
pub fn steer_on_ground(context: &ModeContext, velocity: I64Vec3, wish_velocity: I64Vec3) -> I64Vec3 {
    if velocity == wish_velocity {
        return velocity;
    }
    let speed_change = context.parameters.ground_rates.select(wish_velocity);
    move_towards(velocity, wish_velocity, apply_grip(context, speed_change))
}

/// Accelerates the horizontal `velocity` along `wish_velocity`, as the `air_model` setting says.
#[inline(always)]
pub fn steer_in_air(context: &ModeContext, velocity: I64Vec3, wish_velocity: I64Vec3) -> I64Vec3 {
    let (rates, settings) = (&context.parameters.air_rates, &context.parameters.settings);
    let Some((direction, wish_speed)) = wish_velocity.normalize_and_length() else {
        return move_towards(velocity, I64Vec3::ZERO, rates.deceleration);
    };
    match settings.air_model {
        AirModel::Steer => {
            let is_faster = velocity.length_squared() > wish_velocity.length_squared();
            let max_speed = if is_faster { velocity.length() } else { wish_speed };
            (velocity + direction.with_length(rates.acceleration)).clamp_length(max_speed)
        }
        // The algorithm of Quake's `SV_AirAccelerate`: only the speed along the wish is limited.
        AirModel::Strafe => {
            let speed_deficit = settings.air_wish_speed.to_bits() - direction.project(velocity);
            velocity + direction.with_length(speed_deficit.clamp(0, rates.acceleration))
        }
    }
}

/// Gravity's change of velocity in one tick on the ground plane: its horizontal part along the plane, and its part
/// into the plane.
pub fn resolve_gravity_on_ground(motor: &Motor, context: &ModeContext) -> (I64Vec3, i64) {
    let (normal, up, gravity) = (context.body.ground_normal, context.body.up, context.parameters.gravity);
    let down = motor.gravity_direction(up);
    let normal_impulse = scale(gravity, -down.cosine(normal)).max(0);
    ((down.with_length(gravity) + normal.with_length(normal_impulse)).reject_from(up), normal_impulse)
}

/// Accelerates the motor's whole velocity towards `wish_velocity` by up to `speed_change`, unless an override, root
/// motion or a layered move dictates it.
pub fn steer_in_space(motor: &mut Motor, context: &ModeContext, wish_velocity: I64Vec3, speed_change: i64) -> I64Vec3 {
    let (up, velocity) = (context.up(), motor.velocity.get());
    if motor.override_ticks > 0 {
        motor.override_ticks -= 1;
        velocity
    } else if context.is_steering_replaced() {
        let get_vertical_part = |vector| up.with_length(up.project(vector));
        compute_wish_velocity(context, motor.forward)
            + move_towards(get_vertical_part(velocity), get_vertical_part(wish_velocity), speed_change)
    } else {
        move_towards(velocity, wish_velocity, speed_change)
    }
}

/// The request to move at a constant `velocity` with no gravity.
pub fn make_uniform_request(context: &ModeContext, velocity: I64Vec3) -> MoveRequest {
    let (height, is_refused) = (context.compute_target_height(), exceeds_speed_limit(context));
    let mut request = MoveRequest { height, is_refused, ..MoveRequest::default() };
    request.set_uniform_velocity(Velocity::clamped(velocity), context.parameters.tick_rate);
    request
}

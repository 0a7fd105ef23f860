//! The velocity that an input asks for.

use super::context::ModeContext;
use super::input::Wish;
use super::yaw::compute_sin_cos;
use crate::limits::{MAX_SPEED, check_length};
use crate::math::{Angle, Direction, I64Vec3, METRE, UNIT, Vec3, scale, shift};

/// The velocity of a `Wish::Velocity` or a `Wish::RootMotion`, or `None` if it exceeds the speed limit.
#[inline(always)]
fn limit_velocity(vector: Vec3, multiplier: i64) -> Option<I64Vec3> {
    let velocity = I64Vec3::from(vector).mul_int(multiplier);
    check_length("velocity", velocity.into(), MAX_SPEED).is_ok().then_some(velocity)
}

/// Whether the input asks for a velocity beyond the speed limit. It then counts as no wish.
#[inline(always)]
pub fn exceeds_speed_limit(context: &ModeContext) -> bool {
    match context.input.wish() {
        Wish::Velocity(velocity) => limit_velocity(velocity, 1).is_none(),
        Wish::RootMotion(displacement) => limit_velocity(displacement, context.parameters.tick_rate).is_none(),
        _ => false,
    }
}

/// The vector in world axes for a `Wish::Local`. `forward` is the character's direction at a yaw of zero.
#[inline(always)]
fn convert_local_wish(up: Direction, forward: Direction, right_input: i64, forward_input: i64) -> I64Vec3 {
    Direction::from_components(forward.cross_components(up)).with_length(right_input)
        + forward.with_length(forward_input)
}

/// Scales `throttle`, in which a length of 1 m or more stands for `max_speed`.
#[inline(always)]
fn scale_throttle(throttle: I64Vec3, max_speed: i64) -> I64Vec3 {
    /// A squared length that exceeds 1 by less than this, in 2⁻⁴⁰, is corrected to first order with an error below 2⁻³⁰.
    const MAX_EXCESS: u64 = 1 << 25;
    let excess = throttle.length_squared().saturating_sub((METRE * METRE) as u64);
    if excess < MAX_EXCESS {
        // A unit vector is as often rounded up as down, so a branch on its length would be mispredicted.
        let speed = max_speed - shift(max_speed * excess as i64, 2 * METRE.ilog2() + 1);
        return throttle.map(|component| shift(component * speed, METRE.ilog2()));
    }
    match throttle.direction() {
        Some(direction) => direction.with_length(max_speed),
        None => throttle,
    }
}

/// The horizontal velocity that the input steers towards. `forward` is the character's direction at a yaw of zero.
#[inline(always)]
pub fn compute_wish_velocity(context: &ModeContext, forward: Direction) -> I64Vec3 {
    let (up, parameters) = (context.up(), context.parameters);
    if let Some(&velocity) = context.layered_velocity {
        return up.reject(velocity);
    }
    let throttle = match context.input.wish() {
        _ if parameters.is_prop() => return I64Vec3::ZERO,
        Wish::Toward(direction) => direction.into(),
        Wish::Local { right, forward: ahead } => convert_local_wish(*up, forward, right.to_bits(), ahead.to_bits()),
        Wish::Velocity(velocity) => return up.reject(limit_velocity(velocity, 1).unwrap_or_default()),
        Wish::RootMotion(step) => return up.reject(limit_velocity(step, parameters.tick_rate).unwrap_or_default()),
        Wish::Displacement(_) => return I64Vec3::ZERO,
    };
    let max_speed = match parameters.has_gait_speeds {
        true => parameters.settings.select_max_speed(context.is_crouched(), context.input.sprint()),
        false => parameters.settings.max_speed,
    };
    scale_throttle(up.reject(throttle), max_speed.to_bits())
}

/// The velocity in three dimensions that the input asks for, if a wish of length 1 stands for `max_speed`.
/// `extra_throttle` is added to a direction, with 1 m for length 1.
pub fn compute_spatial_wish(
    context: &ModeContext,
    forward: Direction,
    max_speed: i64,
    extra_throttle: I64Vec3,
) -> I64Vec3 {
    let throttle = match context.input.wish() {
        _ if context.parameters.is_prop() => return I64Vec3::ZERO,
        Wish::Toward(direction) => direction.into(),
        Wish::Local { right, forward: ahead } => apply_pitch(
            context,
            forward,
            convert_local_wish(context.body.up, forward, right.to_bits(), ahead.to_bits()),
        ),
        Wish::Velocity(velocity) => return limit_velocity(velocity, 1).unwrap_or_default(),
        Wish::RootMotion(_) | Wish::Displacement(_) => return compute_wish_velocity(context, forward),
    };
    scale_throttle(throttle.clamp_length(METRE) + extra_throttle, max_speed)
}

/// Tilts the part of the horizontal `throttle` that lies along the character's facing by the input's pitch.
fn apply_pitch(context: &ModeContext, forward: Direction, throttle: I64Vec3) -> I64Vec3 {
    let (input, up) = (context.input, context.body.up);
    if input.pitch() == Angle::ZERO {
        return throttle;
    }
    let (yaw_sine, yaw_cosine) = compute_sin_cos(input.yaw);
    let facing = Direction::from_components(convert_local_wish(up, forward, -yaw_sine, yaw_cosine));
    let ((sine, cosine), ahead) = (compute_sin_cos((input.pitch().to_bits() >> 16) as u16), facing.project(throttle));
    throttle + facing.with_length(scale(ahead, cosine - UNIT)) + up.with_length(scale(ahead, sine))
}

//! The default mode: walking, jumping, falling and sliding.

use crate::character::Ballistics;
use crate::collision::tolerance::TAKEOFF_THRESHOLD;
use crate::limits::MAX_DISPLACEMENT;
use crate::math::{Displacement, I64Vec3, Scalar, Velocity, scale};
use crate::movement::context::ModeContext;
use crate::movement::gravity::apply_gravity;
use crate::movement::input::Wish;
use crate::movement::jump::{Jump, apply_jump_cutoff, consume_jump, try_start_jump};
use crate::movement::mode::ModeState;
use crate::movement::motor::Motor;
use crate::movement::parameters::MAX_SPEED_CHANGE;
use crate::movement::request::MoveRequest;
use crate::movement::settings::AirModel;
use crate::movement::steering::{move_towards, resolve_gravity_on_ground, steer_in_air, steer_on_ground};
use crate::movement::wish::{compute_wish_velocity, exceeds_speed_limit};

/// Advances `motor` by one tick, apart from its velocity, and returns the move to make.
pub fn plan_move(motor: &mut Motor, context: &ModeContext) -> MoveRequest {
    plan_variant(motor, context, context.parameters.gravity, None)
}

/// As [`plan_move`], but overwrites `request`. Copying a returned request would stall on the stores that built it.
#[inline(always)]
pub fn plan_in_place(request: &mut MoveRequest, motor: &mut Motor, context: &ModeContext) {
    fill_request(request, motor, context, context.parameters.gravity, None);
}

/// As [`plan_move`], for a mode that changes walking. `gravity` is its change of speed in this tick, and `ground_velocity`
/// replaces the result of steering on the ground.
pub fn plan_variant(
    motor: &mut Motor,
    context: &ModeContext,
    gravity: i64,
    ground_velocity: Option<I64Vec3>,
) -> MoveRequest {
    let mut request = MoveRequest::default();
    fill_request(&mut request, motor, context, gravity, ground_velocity);
    request
}

#[inline(always)]
fn fill_request(
    request: &mut MoveRequest,
    motor: &mut Motor,
    context: &ModeContext,
    gravity: i64,
    ground_velocity: Option<I64Vec3>,
) {
    if let Some(planned) = try_plan_displacement(motor, context) {
        return *request = planned;
    }
    let (parameters, up, initial_velocity) = (context.parameters, context.up(), motor.velocity.get());
    let wish_velocity = compute_wish_velocity(context, motor.forward);
    request.wish_velocity = wish_velocity;
    request.is_refused = exceeds_speed_limit(context);
    request.height = context.compute_target_height();
    let ballistics = request.ballistics.insert(parameters.ballistics);
    ballistics.recent_rise = motor.recent_rise;
    let vertical_speed = up.project(initial_velocity);
    let horizontal = initial_velocity - up.with_length(vertical_speed);
    let is_walking = context.body.is_grounded() && vertical_speed <= TAKEOFF_THRESHOLD;
    let jump = try_start_jump(motor, context, is_walking);
    request.starts_jump = jump.is_some();
    if motor.override_ticks > 0 {
        motor.override_ticks -= 1;
        ballistics.gravity = 0;
        let velocity = if is_walking { Velocity::new(horizontal) } else { motor.velocity };
        return request.set_uniform_velocity(velocity, parameters.tick_rate);
    }

    // With strafing, the tick of a jump has no ground friction, so a chain of jumps keeps its speed.
    let has_traction = is_walking && !(jump.is_some() && parameters.settings.air_model == AirModel::Strafe);
    let horizontal = match parameters.settings.prop_friction {
        _ if context.is_steering_replaced() => wish_velocity,
        None if has_traction => match ground_velocity {
            Some(velocity) => velocity,
            None => steer_on_ground(context, horizontal, wish_velocity),
        },
        None => steer_in_air(context, horizontal, wish_velocity),
        Some(friction) if is_walking => apply_prop_friction(motor, context, horizontal, friction),
        Some(_) => horizontal,
    };
    let velocity = match jump {
        Some(jump) => compute_jump_velocity(context, jump, ballistics, (horizontal, vertical_speed), is_walking),
        None => {
            let vertical_speed = apply_jump_cutoff(motor, context, vertical_speed);
            let is_pulled_up = || motor.has_own_gravity_direction() && motor.gravity_direction(*up).cosine(*up) > 0;
            if is_walking && !is_pulled_up() {
                return request.set_uniform_velocity(Velocity::clamped(horizontal), parameters.tick_rate);
            }
            horizontal + up.with_length(vertical_speed)
        }
    };
    apply_gravity(request, motor, context, velocity, gravity);
}

/// Whether the last tick was a walk whose velocity came from [`steer_on_ground`] alone.
pub fn is_only_steering(motor: &Motor, context: &ModeContext) -> bool {
    matches!(context.input.wish(), Wish::Toward(_) | Wish::Local { .. } | Wish::Velocity(_))
        && (motor.ticks_off_ground, motor.override_ticks) == (0, 0)
        && !(motor.jumping || motor.has_own_gravity_direction())
        && !(context.parameters.is_prop() || exceeds_speed_limit(context))
}

/// Turns the `request` of a tick for which [`is_only_steering`] held into that of the next tick, if no timer of the
/// motor is running and no button has changed. Returns `None` if that tick is not such a walk.
#[inline(always)]
pub fn try_steer(request: &mut MoveRequest, motor: &Motor, context: &ModeContext) -> Option<()> {
    let (up, velocity) = (context.up(), motor.velocity.get());
    if up.project(velocity) > TAKEOFF_THRESHOLD || exceeds_speed_limit(context) {
        return None;
    }
    let wish_velocity = compute_wish_velocity(context, motor.forward);
    request.wish_velocity = wish_velocity;
    let velocity = steer_on_ground(context, up.reject(velocity), wish_velocity);
    request.set_uniform_velocity(Velocity::clamped(velocity), context.parameters.tick_rate);
    Some(())
}

#[inline(never)]
fn compute_jump_velocity(
    context: &ModeContext,
    jump: Jump,
    ballistics: &Ballistics,
    (horizontal, vertical_speed): (I64Vec3, i64),
    is_walking: bool,
) -> I64Vec3 {
    let (up, settings) = (context.up(), &context.parameters.settings);
    let launch_velocity = match jump {
        Jump::Ground => {
            let ground = context.body.ground_contact().filter(|_| is_walking);
            let rise = ground.map_or(vertical_speed, |ground| ballistics.compute_takeoff_rise(up, &ground, horizontal));
            up.with_length(rise.max(0))
        }
        Jump::Wall(wall) => wall.normal.reject_normalized(*up).map_or(I64Vec3::ZERO, |outward| {
            let speed = outward.project(horizontal - context.compute_wall_velocity(wall));
            outward.with_length((settings.wall_jump_speed.to_bits() - speed).max(0))
        }),
        Jump::Air => I64Vec3::ZERO,
    };
    horizontal + launch_velocity + up.with_length(settings.jump_speed.to_bits())
}

/// Changes from another mode to this one with a jump at `velocity`, which releasing the button does not cut short.
pub fn plan_jump_from_mode(motor: &mut Motor, context: &ModeContext, velocity: I64Vec3) -> MoveRequest {
    consume_jump(motor);
    (motor.mode, motor.jumping) = (ModeState::Walk, false);
    let height = context.compute_target_height();
    let mut request = MoveRequest { starts_jump: true, ..MoveRequest::stationary(Velocity::ZERO, height) };
    apply_gravity(&mut request, motor, context, velocity, context.parameters.gravity);
    request
}

/// The request for a `Wish::Displacement`, if the input has one and nothing overrides it.
#[inline(always)]
pub fn try_plan_displacement(motor: &Motor, context: &ModeContext) -> Option<MoveRequest> {
    let Wish::Displacement(displacement) = context.input.wish() else { return None };
    let applies = motor.override_ticks == 0 && context.layered_velocity.is_none() && !context.parameters.is_prop();
    applies.then(|| plan_displacement(context, displacement.into()))
}

#[inline(never)]
fn plan_displacement(context: &ModeContext, displacement: I64Vec3) -> MoveRequest {
    let (tick_rate, height) = (context.parameters.tick_rate, context.compute_target_height());
    if displacement.length() > MAX_DISPLACEMENT.to_bits() / tick_rate {
        return MoveRequest { is_refused: true, ..MoveRequest::stationary(Velocity::ZERO, height) };
    }
    let displacement = context.body_parameters.apply_min_move_distance(displacement);
    let velocity = Velocity::new(displacement.mul_int(tick_rate));
    MoveRequest { displacement: Displacement::new(displacement), velocity, height, ..MoveRequest::default() }
}

/// Gravity pulls a grounded prop down its slope, and friction opposes its motion. Both act on the horizontal `velocity`.
#[inline(never)]
fn apply_prop_friction(motor: &Motor, context: &ModeContext, velocity: I64Vec3, friction: Scalar) -> I64Vec3 {
    let (downhill_impulse, normal_impulse) = resolve_gravity_on_ground(motor, context);
    let slope_cosine = context.body.ground_normal.cosine(context.body.up).max(0);
    let drag = Scalar::from_bits(scale(normal_impulse, slope_cosine)) * friction * context.get_grip();
    let velocity = Velocity::clamped(velocity + downhill_impulse).get();
    move_towards(velocity, I64Vec3::ZERO, drag.to_bits().min(MAX_SPEED_CHANGE))
}

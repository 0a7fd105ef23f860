//! Swimming in water volumes. The reference frame is the water's, so a current carries the character.

use super::walk::plan_jump_from_mode;
use crate::character::Submersion;
use crate::collision::tolerance::TAKEOFF_THRESHOLD;
use crate::math::{I64Vec3, METRE, Scalar};
use crate::movement::context::ModeContext;
use crate::movement::jump::poll_jump;
use crate::movement::mode::ModeState;
use crate::movement::motor::Motor;
use crate::movement::request::MoveRequest;
use crate::movement::steering::{make_uniform_request, steer_in_space};
use crate::movement::wish::compute_spatial_wish;

/// A swimmer walks again once its depth is less than `swim_depth` by this fraction of `swim_depth`, as a divisor.
const EXIT_MARGIN_DIVISOR: i64 = 12;
/// A swimmer is at the surface within this fraction of its height below `swim_depth`, as a divisor.
const SURFACE_BAND_DIVISOR: i64 = 8;

/// The depth in metres at which the character swims.
fn compute_swim_depth(context: &ModeContext) -> i64 {
    (context.body.height() * context.parameters.settings.swim_depth).to_bits()
}

/// How far the character can rise before it reaches `swim_depth`.
fn compute_excess_depth(context: &ModeContext, submersion: &Submersion) -> i64 {
    let is_submerged = submersion.depth >= i64::from(context.body.height);
    (if is_submerged { submersion.extended_depth } else { submersion.depth }) - compute_swim_depth(context)
}

fn is_at_surface(context: &ModeContext, submersion: &Submersion) -> bool {
    compute_excess_depth(context, submersion) <= i64::from(context.body.height) / SURFACE_BAND_DIVISOR
}

/// The initial speed that a constant `acceleration` removes over `distance`.
fn compute_launch_speed(acceleration: Scalar, distance: i64) -> i64 {
    (acceleration * Scalar::from_bits(2 * distance.max(0))).sqrt().to_bits()
}

pub fn try_select(motor: &Motor, context: &ModeContext) -> Option<ModeState> {
    let (submersion, swim_depth) = (context.surroundings.submersion.as_ref()?, compute_swim_depth(context));
    let is_swimming = match motor.mode {
        ModeState::Swim(_) => submersion.depth >= swim_depth - swim_depth / EXIT_MARGIN_DIVISOR,
        _ => {
            let is_rising = context.up().project(motor.velocity.get()) > TAKEOFF_THRESHOLD;
            submersion.depth >= swim_depth && !(is_rising && is_at_surface(context, submersion))
        }
    };
    is_swimming.then_some(ModeState::Swim(submersion.water))
}

pub fn plan_move(motor: &mut Motor, context: &ModeContext, submersion: &Submersion) -> MoveRequest {
    let (parameters, up) = (context.parameters, context.up());
    let (settings, swim_speed) = (&parameters.settings, parameters.settings.swim_speed);
    if poll_jump(motor, context) && is_at_surface(context, submersion) {
        let jump_height = submersion.depth + context.body_parameters.step_height;
        let velocity =
            up.reject(motor.velocity.get()) + up.with_length(compute_launch_speed(settings.gravity, jump_height));
        return plan_jump_from_mode(motor, context, velocity);
    }

    let lift = up.with_length(METRE * i64::from(context.input.jump()));
    let stroke = compute_spatial_wish(context, motor.forward, swim_speed.to_bits(), lift);
    // Buoyancy fades as the wish grows, so a swimmer at full speed goes where it is told.
    let unused_speed = Scalar::from_bits((swim_speed.to_bits() - stroke.length()).max(0));
    let drift_speed = ((settings.buoyancy - Scalar::ONE) * unused_speed).to_bits();
    let (excess_depth, own_rise_speed) =
        (compute_excess_depth(context, submersion).max(0), up.project(stroke) + drift_speed);
    // Braking at half the rate leaves the rest for steering.
    let rise_speed = own_rise_speed.min(compute_launch_speed(settings.swim_acceleration / 2, excess_depth));
    let wish_velocity = up.reject(stroke) + up.with_length(rise_speed);

    let is_overridden = motor.override_ticks > 0;
    let velocity = steer_in_space(motor, context, wish_velocity, parameters.swim_acceleration);
    make_uniform_request(
        context,
        if is_overridden { velocity } else { stop_at_surface(context, velocity, excess_depth, own_rise_speed) },
    )
}

/// Keeps `velocity` from rising by more than `excess_depth` in this tick, unless it is a launch: faster than swimming.
fn stop_at_surface(context: &ModeContext, velocity: I64Vec3, excess_depth: i64, own_rise_speed: i64) -> I64Vec3 {
    let (up, parameters) = (context.up(), context.parameters);
    let (speed, max_speed) = (up.project(velocity), excess_depth * parameters.tick_rate);
    let is_launched = speed > own_rise_speed.max(parameters.settings.swim_speed.to_bits()) + TAKEOFF_THRESHOLD;
    if speed > max_speed && !is_launched { velocity - up.with_length(speed - max_speed) } else { velocity }
}

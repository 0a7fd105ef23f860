//! Moving in three dimensions with no gravity. Only a command begins or ends it.

use super::walk::try_plan_displacement;
use crate::math::METRE;
use crate::movement::context::ModeContext;
use crate::movement::jump::poll_jump;
use crate::movement::motor::Motor;
use crate::movement::request::MoveRequest;
use crate::movement::steering::{make_uniform_request, steer_in_space};
use crate::movement::wish::compute_spatial_wish;

pub fn plan_move(motor: &mut Motor, context: &ModeContext) -> MoveRequest {
    poll_jump(motor, context);
    try_plan_displacement(motor, context).unwrap_or_else(|| {
        let (parameters, lift) =
            (context.parameters, context.up().with_length(METRE * i64::from(context.input.jump())));
        let wish_velocity = compute_spatial_wish(context, motor.forward, parameters.settings.fly_speed.to_bits(), lift);
        let velocity = steer_in_space(motor, context, wish_velocity, parameters.ground_rates.select(wish_velocity));
        make_uniform_request(context, velocity)
    })
}

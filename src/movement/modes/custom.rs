//! A game's own mode, which lasts for as long as the game requests a move in every tick.

use crate::math::Displacement;
use crate::movement::context::ModeContext;
use crate::movement::jump::poll_jump;
use crate::movement::mode::{CustomMove, ModeState};
use crate::movement::motor::Motor;
use crate::movement::request::MoveRequest;

/// The command that made `request` has already set the motor's velocity.
pub fn plan_move(motor: &mut Motor, context: &ModeContext, request: CustomMove) -> MoveRequest {
    poll_jump(motor, context);
    motor.mode = ModeState::Custom(CustomMove { displacement: None, ..request });
    let displacement = Displacement::new(request.displacement.unwrap_or_default().get());
    MoveRequest { displacement, ..MoveRequest::stationary(motor.velocity, context.compute_target_height()) }
}

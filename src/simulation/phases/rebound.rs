//! Contacts that do more than stop a move: a prop's bounce, and a landing on a character that cannot be stood on.

use crate::character::{Flags, GroundState, MoveResult};
use crate::math::{Direction, I64Vec3, METRE, Scalar};
use crate::movement::{MotorParameters, MoveRequest};
use crate::simulation::character::Character;
use crate::simulation::neighbours::CharacterProxy;
use crate::world::Obstacle;

/// A slower bounce is dropped, so that a prop comes to rest.
const MIN_BOUNCE_SPEED: i64 = METRE / 4;
/// The least horizontal speed at which a character slides off another.
const SLIDE_OFF_SPEED: i64 = 3 * METRE / 2;

/// Returns the `velocity` that the solver has left a prop with, plus its rebound from each contact.
#[inline(never)]
pub fn apply_restitution(
    parameters: &MotorParameters,
    character: &mut Character,
    (request, result): (&MoveRequest, &MoveResult),
    mut velocity: I64Vec3,
) -> I64Vec3 {
    let compute_rebound = |closing_speed: i64| {
        let speed = (Scalar::from_bits(closing_speed) * parameters.settings.restitution).to_bits();
        // What gravity adds in one tick is a resting contact.
        (speed >= MIN_BOUNCE_SPEED && closing_speed > 2 * parameters.gravity).then_some(speed)
    };
    if let Some(landing) = result.landing.filter(|_| character.is_grounded()) {
        let (normal, incoming) = (character.body.ground_normal, velocity - character.up().with_length(landing.speed));
        if let Some(speed) = compute_rebound(-normal.project(incoming)) {
            velocity = incoming.reject_from(normal) + normal.with_length(speed);
            character.body.set_ground(None);
        }
    }
    for contact in result.report.contacts().iter().filter(|contact| contact.side != Flags::DOWN) {
        // A character's own speed reaches the prop as a push.
        let closing_speed = match contact.obstacle {
            Obstacle::Collider(_) => contact.closing_speed.to_bits(),
            Obstacle::Character(_) => {
                contact.closing_speed.to_bits().min(-contact.normal.project(request.velocity.get()))
            }
        };
        velocity += contact.normal.with_length(compute_rebound(closing_speed).unwrap_or(0));
    }
    velocity
}

/// Makes a character that has ended its move on `supporter` slide instead. Returns its new `velocity`.
#[cold]
pub fn slide_off(
    supporter: &CharacterProxy,
    character: &mut Character,
    result: &mut MoveResult,
    velocity: I64Vec3,
) -> I64Vec3 {
    let body = &mut character.body;
    (body.ground_state, result.landing) = (GroundState::Sliding, None);
    let find_any_direction = || -> Direction { supporter.make_spiral_direction(character.id.0) };
    let outward = body.ground_normal.reject_normalized(body.up).unwrap_or_else(find_any_direction);
    velocity + outward.with_length((SLIDE_OFF_SPEED - outward.project(velocity)).max(0))
}

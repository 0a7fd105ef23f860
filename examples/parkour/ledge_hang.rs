//! A game's own movement mode, on the public API alone: hanging from a ledge, and shimmying along it.
//!
//! It keeps no state. The character's `custom_mode` says whether it hangs, and the probes find the ledge again on
//! every tick. So it rolls back with the simulation, and the stock `verify` checks its replays.

use surefoot::math::{Direction, Scalar, Vec3};
use surefoot::{Action, CharacterId, GroundPolicy, Ledge, Mode, Probe, Simulation};

/// The `custom_mode` of a character that hangs.
pub const HANGING: u8 = 1;
/// The height of the ledge above the feet of a character that hangs, in metres.
pub const HANG_HEIGHT: Scalar = Scalar::from_int(2);
/// How far from that position the hands reach, in metres.
const REACH: Scalar = Scalar::from_ratio(3, 10);
const SHIMMY_SPEED: Scalar = Scalar::from_ratio(3, 2);

/// The player's controls for this mode.
#[derive(Clone, Copy, Default)]
pub struct HangInput {
    /// In world axes, up to length 1.
    pub direction: Vec3,
    pub pulls_up: bool,
    pub lets_go: bool,
}

fn find_handhold(probe: &Probe, direction: Direction) -> Option<Ledge> {
    let ledge = probe.find_ledge(direction, REACH, HANG_HEIGHT + REACH).ok()??;
    (ledge.height >= HANG_HEIGHT - REACH).then_some(ledge)
}

/// This tick's move request for the character `id`, or `None` to leave it to the built-in modes.
pub fn plan_hang(simulation: &Simulation, id: CharacterId, input: HangInput) -> Option<Action> {
    let (state, probe) = (simulation.state(), simulation.probe(id)?);
    let (character, tick_rate) = (state.character(id)?, state.tick_rate() as i32);
    let (up, wall) = (character.up(), probe.find_wall(REACH).ok()??);
    let is_falling =
        character.mode() == Mode::Walk && !character.is_grounded() && character.vertical_speed() <= Scalar::ZERO;
    let grabs = is_falling && wall.normal.dot(input.direction) < Scalar::ZERO;
    if input.lets_go || !(grabs || character.custom_mode() == Some(HANGING)) {
        return None;
    }
    let ledge = find_handhold(&probe, -wall.normal)?;
    let make_request = |displacement, velocity, custom_mode| Action::RequestMove {
        displacement,
        velocity,
        ground_policy: GroundPolicy::Ignore,
        collider: Some(ledge.collider),
        custom_mode,
    };
    if input.pulls_up {
        // The next tick has no request, so the character leaves the mode with this velocity.
        let gravity = state.settings_of(id)?.motor.gravity;
        let velocity = up * (gravity * (ledge.height + REACH) * 2).sqrt();
        return Some(make_request(Vec3::ZERO, velocity, 0));
    }

    // The hands stop short of the end of the ledge, and of any part that has no room above it.
    let sideways = input.direction.reject_from(up).reject_from(ledge.normal).clamp_length(Scalar::ONE);
    let has_handhold = |side: Direction| {
        let ahead = probe.with_position(character.position() + side * REACH).ok();
        ahead
            .and_then(|ahead| find_handhold(&ahead, -ledge.normal))
            .is_some_and(|next| next.normal.angle_to(ledge.normal).to_degrees() < 30.into())
    };
    let velocity = if sideways.direction().is_some_and(has_handhold) { sideways * SHIMMY_SPEED } else { Vec3::ZERO };
    let correction = up * (ledge.height - HANG_HEIGHT) - ledge.normal * wall.distance;
    let displacement = velocity / tick_rate + correction.clamp_length(SHIMMY_SPEED / tick_rate);
    Some(make_request(displacement, velocity, HANGING))
}

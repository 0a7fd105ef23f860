//! Plays the course as a player would: by where the runner is, and by what it is doing.

use super::ledge_hang::{HANGING, HangInput, plan_hang};
use surefoot::math::{Scalar, Vec3};
use surefoot::{Action, CharacterId, Command, Input, Mode, Simulation};

pub const RUNNER: CharacterId = CharacterId(0);
/// The X coordinate, in metres, at which the runner stops.
pub const GOAL_X: i64 = 96;

/// Simulates one tick of the runner.
pub fn step(simulation: &mut Simulation) {
    let runner = *simulation.state().character(RUNNER).expect("the course has a runner");
    let (position, mode) = (runner.position(), runner.mode());
    let (x, tenths) = (position.x.floor_to_int(), |x, y, z| Vec3::from_ints(x, y, z) / 10);
    let run = Input::toward(Vec3::X).with_sprint(true);
    let input = match x {
        12..=18 => run.with_crouch(true),
        // Leaning towards the wall begins the wall run.
        27..=37 => Input::toward(tenths(10, 0, 2)).with_sprint(true).with_jump(x >= 29),
        44..=45 => run.with_jump(true),
        56..=71 => Input::toward(tenths(10, 9, 0)),
        77 => Input::toward(Vec3::X).with_jump(true),
        80..=90 => Input::toward(tenths(10, 3, 0)),
        GOAL_X.. => Input::default(),
        _ => run,
    };

    let has_shimmied = position.z < Scalar::from_int(-2);
    let direction = if runner.custom_mode() == Some(HANGING) { -Vec3::Z } else { Vec3::X };
    let hang_input = HangInput { direction, pulls_up: has_shimmied, lets_go: false };
    let action = match (x, mode) {
        (77, _) => plan_hang(simulation, RUNNER, hang_input),
        (80, Mode::Walk) => Some(Action::SetMode(Mode::Fly)),
        (93, Mode::Fly) => Some(Action::SetMode(Mode::Walk)),
        _ => None,
    };
    simulation.step(&[(RUNNER, input)], action.map(|action| Command::Act(RUNNER, action)).as_slice());
}

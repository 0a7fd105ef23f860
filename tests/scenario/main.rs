//! Scenarios, as their authors write them.

mod declarations;
mod frames;
mod level_files;
mod mistakes;
mod outputs;
mod parkour;
mod playing;
mod reading;

use surefoot::math::{Scalar, Vec3};
use surefoot::scenario::Scenario;
use surefoot::{Character, EventKind, State};

const PLAYGROUND: &str = include_str!("../../examples/playground.toml");
const FLOOR: &str = "[[collider]]\nname = 'floor'\nshape = 'box'\nsize = [80, 1, 80]\nposition = [0, -0.5, 0]\n";

#[track_caller]
fn parse(text: &str) -> Scenario {
    Scenario::parse(text).unwrap_or_else(|error| panic!("{error}"))
}

/// The state at every tick, from 0. No command may be refused.
#[track_caller]
fn play(scenario: &Scenario) -> Vec<State> {
    let (mut simulation, mut script) = (scenario.simulation(), scenario.script());
    let mut states = vec![simulation.state().clone()];
    for _ in 0..scenario.ticks() {
        let cues = script.cues(simulation.state());
        for event in simulation.step(&cues.inputs, &cues.commands) {
            assert!(!matches!(event.kind, EventKind::Refused { .. }), "{event:?}");
        }
        states.push(simulation.state().clone());
    }
    states
}

/// The first character at every tick, on a floor.
#[track_caller]
fn follow(text: &str) -> Vec<Character> {
    play(&parse(&format!("{text}\n{FLOOR}"))).iter().map(|state| state.characters()[0]).collect()
}

fn number(text: &str) -> Scalar {
    text.parse().unwrap()
}

#[track_caller]
fn assert_near(found: Vec3, expected: [f64; 3], tolerance: f64) {
    let error = found.distance(Vec3::from_f64(expected).unwrap()).to_f64();
    assert!(error <= tolerance, "{found} is {error} from {expected:?}");
}

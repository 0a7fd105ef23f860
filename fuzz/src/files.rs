//! Surefoot's own files. Whatever one of them decodes to is then played.

use crate::checksums::{mend_envelope, mend_replay};
use crate::harness::fuzz_input::FuzzInput;
use crate::harness::scene::Scene;
use std::io::Cursor;
use std::num::NonZero;
use std::sync::LazyLock;
use surefoot::math::{Direction, Scalar, Vec3};
use surefoot::replay::{self, Player, Verifier};
use surefoot::rollback::Movement;
use surefoot::scenario::Scenario;
use surefoot::*;

/// The scenes that a snapshot may belong to. Its first byte picks one.
pub static STAGES: LazyLock<Vec<(Scene, Level)>> = LazyLock::new(|| {
    let scenes = (0..16).map(|seed| Scene::random(&mut FuzzInput::from_seed(seed).without_extremes()));
    scenes.map(|scene| (scene.clone(), scene.level())).collect()
});

/// Steps a few times, and asks about everything that a game would.
fn play_on(simulation: &mut Simulation) {
    let run = Input::toward(Vec3::from_ints(1, 0, 1));
    for input in [None, None, Some(run), Some(run.with_jump(true)), Some(run.with_crouch(true))] {
        let before = simulation.state().clone();
        let inputs: Vec<_> = before.characters().iter().filter_map(|one| Some((one.id(), input?))).collect();
        for character in before.characters() {
            let _ = (character.facing(), character.vertical_speed(), character.step());
            let _ = simulation.ground_velocity(character.id());
            let _ = simulation.world().cast_ray(character.position(), -Direction::Y, Scalar::from_int(100));
        }
        simulation.step(&inputs, &[]);
        simulation.state().validate(simulation.level()).expect("a valid state leads to valid states");
        before.blend(simulation.state(), Scalar::ONE / 2);
    }
}

/// Drops characters on the first few colliders of a level.
pub fn explore(level: Level) {
    let place = |collider: &Collider| collider.pose.transform_point(level.shape(collider.shape).unwrap().bounds().max);
    let places: Vec<Vec3> = level.colliders().iter().take(4).flat_map(|one| [place(one), one.pose.position]).collect();
    let mut simulation = Simulation::new(level, 30).unwrap();
    for (place, id) in places.into_iter().zip(0..) {
        // One that is beyond the edge of the world is refused.
        let _ = simulation.apply(&Command::Spawn(Spawn::new(CharacterId(id), place)));
    }
    play_on(&mut simulation);
}

pub fn snapshot(bytes: &[u8]) {
    let Some((&stage, bytes)) = bytes.split_first() else { return };
    let ((scene, level), mut bytes) = (&STAGES[usize::from(stage) % STAGES.len()], bytes.to_vec());
    mend_envelope(&mut bytes);
    let Ok(state) = State::from_snapshot(&bytes, level) else { return };
    assert_eq!(State::from_snapshot(&state.to_snapshot(), level).as_ref(), Ok(&state));
    let mut simulation = Simulation::from_state(level.clone(), &state).unwrap();
    play_on(&mut simulation);
    simulation.restore(&state).unwrap();
    for tick in scene.ticks.iter().filter(|tick| !tick.commands.is_empty()) {
        simulation.step(&tick.inputs, &tick.commands);
    }
}

pub fn level(bytes: &[u8]) {
    let mut bytes = bytes.to_vec();
    mend_envelope(&mut bytes);
    let Ok(level) = Level::from_bytes(&bytes) else { return };
    assert_eq!(Level::from_bytes(&level.to_bytes()).map(|again| again.fingerprint()), Ok(level.fingerprint()));
    explore(level);
}

pub fn replay(original: &[u8]) {
    let mut bytes = original.to_vec();
    mend_replay(&mut bytes);
    let _ = replay::summarize(&bytes[..]);
    let _ = Verifier::new().threads(NonZero::<usize>::MIN).game(&Movement).verify(&bytes[..]);
    let _ = replay::diff(&bytes[..], original);
    if let Ok(mut player) = Player::open(Cursor::new(&bytes)) {
        let _ = player.seek(player.first_tick().midpoint(player.last_tick()));
        play_on(&mut player.simulation().clone());
    }
}

/// `Scenario::parse` opens no file.
pub fn scenario(bytes: &[u8]) {
    match Scenario::parse(&String::from_utf8_lossy(bytes)) {
        Err(error) => assert!(!error.to_string().is_empty()),
        Ok(scenario) => {
            let (mut simulation, mut script) = (scenario.simulation(), scenario.script());
            // A crowd is slow, not wrong.
            for _ in 0..scenario.ticks().min(8).min(400 / scenario.cast().len().max(1) as u32) {
                let cues = script.cues(simulation.state());
                simulation.step(&cues.inputs, &cues.commands);
            }
            simulation.state().validate(scenario.level()).expect("a scenario leads to valid states");
        }
    }
}

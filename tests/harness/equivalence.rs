//! Pairs of runs that must agree bit for bit.

use super::fuzz_input::FuzzInput;
use super::scene::{Scene, Tick, is_inland};
use std::fmt::Debug;
use surefoot::math::Vec3;
use surefoot::*;

/// Everything public in a report.
pub fn get_report_fields(report: &Report) -> impl PartialEq + Debug {
    (report.contacts(), report.counters(), report.flags(), report.step_rise())
}

/// Panics unless both simulations have the same state, and the same events and reports for their last tick. `label`
/// names `actual` in the message.
pub fn assert_same_tick(actual: &Simulation, expected: &Simulation, label: &str) {
    let (state, tick) = (expected.state(), expected.state().tick());
    assert!(actual.state() == state, "{label}: state differs at tick {tick}: {:?}", actual.state().differences(state));
    assert_eq!(actual.events(), expected.events(), "{label}: events differ at tick {tick}");
    for id in state.characters().iter().map(Character::id) {
        let [actual, expected] = [actual, expected].map(|simulation| simulation.report(id).map(get_report_fields));
        assert_eq!(actual, expected, "{label}: report of {id:?} differs at tick {tick}");
    }
}

/// Every state is valid, and a new simulation made from its snapshot computes the same next tick.
pub fn check_warm_equals_cold(scene: &Scene) {
    let mut warm = scene.start();
    let level = Level::from_bytes(&warm.level().to_bytes()).expect("a level loads from its own bytes");
    for Tick { inputs, commands } in &scene.ticks {
        let state = State::from_snapshot(&warm.state().to_snapshot(), &level).expect("the state is valid");
        let mut cold = Simulation::from_state(level.clone(), &state).unwrap();
        warm.step(inputs, commands);
        cold.step(inputs, commands);
        assert_same_tick(&warm, &cold, "warm simulation");
        assert_eq!(warm.hash(), cold.hash(), "equal states have different hashes");
    }
    warm.state().validate(&level).expect("the state is valid");
}

/// The observable motion state of `character`, with its position relative to `origin`.
pub fn get_motion_state(character: &Character, origin: Vec3) -> impl PartialEq + Debug + use<> {
    let pose = (character.position() - origin, character.up(), character.forward(), character.height());
    (pose, character.velocity(), character.footing(), character.ground_normal(), character.flags())
}

/// A translation of up to half the world's extent along each axis.
pub fn generate_translation(fuzz: &mut FuzzInput) -> Vec3 {
    Vec3::from_bits([(); 3].map(|()| fuzz.bits(40) as i64 - (1 << 39) + 1))
}

/// Translating the scene by `offset` translates every path. Returns false if the scene would not fit in the world.
pub fn check_translation_invariance(scene: &Scene, offset: Vec3) -> bool {
    let Some(translated_scene) = scene.shifted(offset) else { return false };
    let (mut original, mut translated) = (scene.start(), translated_scene.start());
    for (tick, translated_tick) in scene.ticks.iter().zip(&translated_scene.ticks) {
        original.step(&tick.inputs, &tick.commands);
        translated.step(&translated_tick.inputs, &translated_tick.commands);
        let (expected, actual) = (original.state().characters(), translated.state().characters());
        // The edge of the world is not translated, so each path must be far from it in both scenes.
        let fits = |characters: &[Character], offset| {
            characters.iter().all(|it| is_inland(it.position()) && is_inland(it.position() + offset))
        };
        if !fits(expected, offset) || !fits(actual, -offset) {
            break;
        }
        assert_eq!(actual.len(), expected.len(), "character count differs after translation");
        for (actual, expected) in actual.iter().zip(expected) {
            let (actual, expected) = (get_motion_state(actual, offset), get_motion_state(expected, Vec3::ZERO));
            assert_eq!(actual, expected, "path differs after translation");
        }
    }
    true
}

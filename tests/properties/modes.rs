//! The promises hold in every movement mode.

use crate::harness::equivalence::{check_translation_invariance, check_warm_equals_cold, generate_translation};
use crate::harness::fast_paths::check_simulation_fast_paths;
use crate::harness::fuzz_input::FuzzInput;
use crate::harness::modes::generate_mode_scene;
use crate::harness::rollbacks::check_restores;
use crate::overlaps::check_scene;
use crate::{for_all, for_seeds};
use surefoot::Mode::*;

const SCENE_COUNT: u64 = 200;

#[test]
fn mode_scenes_enter_every_mode() {
    let list_modes = |seed| {
        let scene = generate_mode_scene(&mut FuzzInput::from_seed(seed));
        let (mut simulation, mut modes) = (scene.start(), Vec::new());
        for tick in &scene.ticks {
            simulation.step(&tick.inputs, &tick.commands);
            modes.extend(simulation.state().characters().iter().map(|character| character.mode()));
        }
        modes
    };
    let scene_modes = Vec::from_iter((0..SCENE_COUNT).map(list_modes));
    for mode in [Walk, CrouchSlide, Swim, Fly, Climb, Mantle, WallRun, Custom] {
        let scene_count = scene_modes.iter().filter(|modes| modes.contains(&mode)).count();
        assert!(scene_count >= 10, "only {scene_count} of {SCENE_COUNT} scenes enter {mode:?}");
    }
}

#[test]
fn mode_scenes_keep_the_invariants() {
    for_all(SCENE_COUNT, |mut fuzz| check_scene(&generate_mode_scene(&mut fuzz)));
}

#[test]
fn mode_scenes_continue_from_a_snapshot_of_every_tick() {
    for_all(100, |mut fuzz| check_warm_equals_cold(&generate_mode_scene(&mut fuzz)));
}

#[test]
fn mode_scenes_continue_after_a_restore() {
    for_all(15, |mut fuzz| check_restores(&generate_mode_scene(&mut fuzz), &mut fuzz));
}

#[test]
fn mode_scenes_do_not_depend_on_fast_paths() {
    for_all(30, |mut fuzz| check_simulation_fast_paths(&generate_mode_scene(&mut fuzz)));
}

#[test]
fn mode_scenes_do_not_depend_on_position() {
    let translated_percentage = for_seeds(60, |mut fuzz| {
        check_translation_invariance(&generate_mode_scene(&mut fuzz), generate_translation(&mut fuzz))
    });
    assert!(translated_percentage > 50, "only {translated_percentage}% of the scenes could be translated");
}

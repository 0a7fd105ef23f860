//! Incremental re-simulation changes no result.

use crate::for_seeds;
use crate::harness::crowds::generate_crowd_scene;
use crate::harness::frames::generate_frame_scene;
use crate::harness::fuzz_input::FuzzInput;
use crate::harness::modes::generate_mode_scene;
use crate::harness::resimulation::check_resimulation;
use crate::harness::scene::Scene;
use crate::harness::steady::{generate_steady_scene, generate_steering_scene};

fn check_scenes(count: u64, generate: impl Fn(&mut FuzzInput) -> Scene) {
    let reuse_percentage = for_seeds(count, |mut fuzz| check_resimulation(&generate(&mut fuzz), &mut fuzz) > 0);
    assert!(reuse_percentage >= 50, "only {reuse_percentage}% of the scenes reused a tick");
}

#[test]
fn resimulation_equals_a_full_tick_in_random_scenes() {
    check_scenes(60, Scene::random);
}

#[test]
fn resimulation_equals_a_full_tick_in_every_mode() {
    check_scenes(30, generate_mode_scene);
}

#[test]
fn resimulation_equals_a_full_tick_with_any_up_and_with_steady_input() {
    check_scenes(10, generate_frame_scene);
    check_scenes(10, generate_steady_scene);
    check_scenes(10, generate_steering_scene);
}

#[test]
fn resimulation_equals_a_full_tick_in_crowds() {
    check_scenes(4, generate_crowd_scene);
}

//! No cache or shortcut changes a result.

use crate::for_all;
use crate::harness::crowds::generate_crowd_scene;
use crate::harness::fast_paths::{check_controller_fast_paths, check_simulation_fast_paths};
use crate::harness::scene::Scene;
use crate::harness::steady::{generate_steady_scene, generate_steering_scene};

#[test]
fn fast_paths_equal_the_reference_in_random_scenes() {
    for_all(40, |mut fuzz| check_simulation_fast_paths(&Scene::random(&mut fuzz)));
}

#[test]
fn fast_paths_equal_the_reference_in_steady_scenes() {
    for_all(40, |mut fuzz| check_simulation_fast_paths(&generate_steady_scene(&mut fuzz)));
}

#[test]
fn fast_paths_equal_the_reference_when_input_turns_on_every_tick() {
    for_all(40, |mut fuzz| check_simulation_fast_paths(&generate_steering_scene(&mut fuzz)));
}

#[test]
fn fast_paths_equal_the_reference_in_crowds() {
    for_all(2, |fuzz| {
        let mut scene = generate_crowd_scene(&mut fuzz.without_extremes());
        scene.ticks.truncate(16);
        check_simulation_fast_paths(&scene);
    });
}

#[test]
fn fast_paths_equal_the_reference_in_a_bare_controller() {
    for_all(15, |mut fuzz| check_controller_fast_paths(&Scene::random(&mut fuzz), &mut fuzz));
    for_all(15, |mut fuzz| check_controller_fast_paths(&generate_steady_scene(&mut fuzz), &mut fuzz));
}

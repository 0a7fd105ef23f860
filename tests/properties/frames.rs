//! The promises hold with up centres, forward directions, frame velocities and teleported movers.

use crate::harness::equivalence::{check_translation_invariance, check_warm_equals_cold, generate_translation};
use crate::harness::fast_paths::check_simulation_fast_paths;
use crate::harness::frames::generate_frame_scene;
use crate::overlaps::check_scene;
use crate::{for_all, for_seeds};

#[test]
fn frame_scenes_keep_the_invariants() {
    for_all(150, |mut fuzz| check_scene(&generate_frame_scene(&mut fuzz)));
}

#[test]
fn frame_scenes_continue_from_a_snapshot() {
    for_all(60, |mut fuzz| check_warm_equals_cold(&generate_frame_scene(&mut fuzz)));
}

#[test]
fn frame_scenes_do_not_depend_on_fast_paths() {
    for_all(20, |mut fuzz| check_simulation_fast_paths(&generate_frame_scene(&mut fuzz)));
}

#[test]
fn frame_scenes_do_not_depend_on_position() {
    let translated_percentage = for_seeds(60, |mut fuzz| {
        check_translation_invariance(&generate_frame_scene(&mut fuzz), generate_translation(&mut fuzz))
    });
    assert!(translated_percentage > 50, "only {translated_percentage}% of the scenes could be translated");
}

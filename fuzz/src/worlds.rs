//! Targets whose bytes are decoded into scenes and queries.

use crate::harness::frames::generate_frame_scene;
use crate::harness::fuzz_input::FuzzInput;
use crate::harness::invariants::runner::check_invariants;
use crate::harness::modes::generate_mode_scene;
use crate::harness::queries::Probe;
use crate::harness::scene::Scene;
use crate::harness::steady::generate_steady_scene;
use crate::harness::{equivalence, fast_paths, hulls, levels, resimulation, rollbacks};

/// Decodes a scene from the first half of `bytes`. The second half is returned as a separate input, so that mutating
/// it leaves the scene unchanged.
fn decode_scene(bytes: &[u8]) -> (Scene, FuzzInput) {
    let (scene_bytes, remaining_bytes) = bytes.split_at(bytes.len() / 2);
    let mut fuzz = FuzzInput::new(scene_bytes);
    let scene = match fuzz.byte() % 8 {
        0 | 1 => Scene::random(&mut fuzz),
        2 => generate_frame_scene(&mut fuzz),
        3 => generate_steady_scene(&mut fuzz),
        _ => generate_mode_scene(&mut fuzz),
    };
    (scene, FuzzInput::new(remaining_bytes))
}

/// A whole match keeps the invariants, and depends on no cache, shortcut or absolute position.
pub fn world(bytes: &[u8]) {
    let (scene, mut fuzz) = decode_scene(bytes);
    check_invariants(&scene);
    equivalence::check_warm_equals_cold(&scene);
    equivalence::check_translation_invariance(&scene, equivalence::generate_translation(&mut fuzz));
    fast_paths::check_simulation_fast_paths(&scene);
    fast_paths::check_controller_fast_paths(&scene, &mut fuzz);
}

/// Distance, sweep and ray agree with the reference geometry.
pub fn sweep(bytes: &[u8]) {
    Probe::random(&mut FuzzInput::new(bytes)).check();
}

/// A hull contains its points.
pub fn hull(bytes: &[u8]) {
    hulls::check_hull(&levels::cloud(&mut FuzzInput::new(bytes), 48));
}

/// Rollbacks equal an uninterrupted run on the reference path.
pub fn rollback(bytes: &[u8]) {
    let (scene, mut fuzz) = decode_scene(bytes);
    rollbacks::check_restores(&scene, &mut fuzz);
    rollbacks::check_history(&scene, &mut fuzz);
    resimulation::check_resimulation(&scene, &mut fuzz);
}

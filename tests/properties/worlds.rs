//! Whole random matches: what the `world` and `rollback` fuzz targets check, on seeded bytes.

use crate::harness::scene::Scene;
use crate::harness::steady::generate_steady_scene;
use crate::harness::{equivalence, rollbacks};
use crate::{for_all, for_seeds};
use surefoot::math::{Pose, Scalar, Vec3};
use surefoot::{CharacterId, ColliderId, Command, Input, Shape, Spawn};

#[test]
fn a_warm_simulation_does_what_a_cold_one_does_from_its_snapshot() {
    for_all(200, |mut fuzz| equivalence::check_warm_equals_cold(&Scene::random(&mut fuzz)));
}

#[test]
fn a_shifted_scene_gives_the_same_paths() {
    let shifted = for_seeds(300, |mut fuzz| {
        equivalence::check_translation_invariance(
            &Scene::random(&mut fuzz),
            equivalence::generate_translation(&mut fuzz),
        )
    });
    assert!(shifted > 50, "only {shifted}% had room to be shifted");
}

#[test]
fn restoring_any_tick_gives_the_straight_run() {
    for_all(30, |mut fuzz| rollbacks::check_restores(&Scene::random(&mut fuzz), &mut fuzz));
    for_all(15, |mut fuzz| rollbacks::check_restores(&generate_steady_scene(&mut fuzz), &mut fuzz));
}

#[test]
fn late_and_wrong_inputs_confirm_the_straight_run() {
    let went_back = for_seeds(100, |mut fuzz| rollbacks::check_history(&Scene::random(&mut fuzz), &mut fuzz) > 0);
    assert!(went_back > 80, "only {went_back}% rolled back");
}

#[test]
fn a_steady_walker_notices_a_wall_that_comes_up_ahead_at_any_tick() {
    for wait in 0..60 {
        let mut scene = Scene::new(60);
        scene.put(Shape::cuboid(Vec3::from_ints(40, 2, 40)).unwrap(), Pose::at(-Vec3::Y));
        scene.put(Shape::cuboid(Vec3::splat(Scalar::from_int(4))).unwrap(), Pose::at(Vec3::X * 7)).enabled = false;
        scene.setup.push(Command::Spawn(Spawn::new(CharacterId(0), Vec3::ZERO)));
        scene.tick([(0, Input::toward(Vec3::X))], []);
        scene.wait(wait);
        scene.tick([], [Command::Switch(ColliderId(1), true)]);
        scene.wait(30);
        equivalence::check_warm_equals_cold(&scene);
    }
}

//! Never inside, never through, never trapped.

use crate::harness::crowds::generate_crowd_scene;
use crate::harness::fuzz_input::FuzzInput;
use crate::harness::invariants::runner::{check_invariants, explain_violation, find_violations};
use crate::harness::scene::Scene;
use crate::{for_all, get_selected_seed};

pub fn check_scene(scene: &Scene) {
    if get_selected_seed().is_none() {
        check_invariants(scene);
    } else if let Some(violation) = find_violations(scene).0.first() {
        panic!("{}", explain_violation(scene, violation));
    }
}

fn generate_random(seed: u64) -> Scene {
    Scene::random(&mut FuzzInput::from_seed(seed))
}

fn generate_crowd(seed: u64) -> Scene {
    generate_crowd_scene(&mut FuzzInput::from_seed(seed).without_extremes())
}

#[test]
fn random_scenes_keep_the_invariants() {
    for_all(600, |mut fuzz| check_scene(&Scene::random(&mut fuzz)));
}

#[test]
fn crowds_keep_the_invariants() {
    for_all(6, |fuzz| check_scene(&generate_crowd_scene(&mut fuzz.without_extremes())));
}

#[test]
fn rare_scenes_keep_the_invariants() {
    let carried_out_of_overlap = [934, 2884, 10162];
    let exit_near_another_collider = [608, 2959, 3370, 10245];
    let distant_exit = [2479, 2696, 2973, 3647];
    let turning_mover = [989, 1418, 2579];
    let pushed_at_stationary_mover = [185331];
    let seeds = [
        &carried_out_of_overlap[..],
        &exit_near_another_collider,
        &distant_exit,
        &turning_mover,
        &pushed_at_stationary_mover,
    ]
    .concat();
    let jammed_crowds = [12, 17, 22, 33, 86, 115, 135].map(generate_crowd);
    for scene in seeds.into_iter().map(generate_random).chain(jammed_crowds) {
        check_invariants(&scene);
    }
}

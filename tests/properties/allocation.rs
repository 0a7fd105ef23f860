//! Once its buffers have grown to fit a match, a simulation allocates nothing.

use crate::for_all;
use crate::harness::crowds::generate_crowd_scene;
use crate::harness::scene::Scene;
use crate::harness::steady::generate_steady_scene;
use allocation_counter::measure;
use std::hint::black_box;
use surefoot::Command;

/// The first run starts with empty caches and the second with those that a run leaves, as every later run does.
const WARM_UP_RUN_COUNT: usize = 2;
const MEASURED_RUN_COUNT: usize = 3;

/// Plays `scene` repeatedly in one simulation. After the warm-up, no step, hash, save or restore of any run allocates.
fn check_warm_runs(mut scene: Scene) {
    // The other commands add to the state, or edit a part of it that saved states share.
    for tick in &mut scene.ticks {
        tick.commands.retain(|command| matches!(command, Command::Act(..) | Command::SetMoverPose(..)));
    }
    // A restore invalidates some caches, so each mode reaches code that the other does not.
    for restores_every_tick in [false, true] {
        let mut simulation = scene.start();
        let (start, mut saved) = (simulation.state().clone(), simulation.state().clone());
        let mut play = || {
            simulation.restore(&start).unwrap();
            for tick in &scene.ticks {
                simulation.step(&tick.inputs, &tick.commands);
                black_box(simulation.hash());
                saved.clone_from(simulation.state());
                if restores_every_tick {
                    simulation.restore(&saved).unwrap();
                }
            }
        };
        let warm_up = [(); WARM_UP_RUN_COUNT].map(|()| measure(&mut play).count_total);
        assert!(warm_up[0] > 0, "the allocation counter is not installed");
        let measured = [(); MEASURED_RUN_COUNT].map(|()| measure(&mut play).count_total);
        assert_eq!(measured, [0; MEASURED_RUN_COUNT], "allocations per warm run, after {warm_up:?} in the warm-up");
    }
}

#[test]
fn a_warm_run_of_a_random_scene_allocates_nothing() {
    for_all(60, |mut fuzz| check_warm_runs(Scene::random(&mut fuzz)));
}

#[test]
fn a_warm_run_of_a_steady_scene_allocates_nothing() {
    for_all(20, |mut fuzz| check_warm_runs(generate_steady_scene(&mut fuzz)));
}

#[test]
fn a_warm_run_of_a_crowd_allocates_nothing() {
    for_all(1, |fuzz| check_warm_runs(generate_crowd_scene(&mut fuzz.without_extremes())));
}

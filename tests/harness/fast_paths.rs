//! Every cache and shortcut against the reference path, which has none.

use super::equivalence::{assert_same_tick, get_report_fields};
use super::fuzz_input::FuzzInput;
use super::levels::NEAR;
use super::scene::{Scene, Tick};
use super::script;
use surefoot::math::{Direction, Scalar, Vec3};
use surefoot::{Body, Controller, FastPaths, Simulation};

/// For how many ticks a bare controller repeats one displacement, and a simulation keeps one set of fast paths.
const HOLD_TICK_COUNT: usize = 11;

/// The default, each fast path off alone, and each on alone. Several have no effect without the candidate list, so each
/// is also paired with that.
pub fn list_configurations() -> Vec<(String, FastPaths)> {
    let mut configurations = vec![("all fast paths".to_owned(), FastPaths::ALL)];
    // Incremental re-simulation acts only after a restore, and has a check of its own.
    for &(name, path) in FastPaths::EACH.iter().filter(|&&(_, path)| path != FastPaths::INCREMENTAL_RESIMULATION) {
        configurations.push((format!("all but {name}"), FastPaths::ALL.without(path)));
        configurations.push((format!("only {name}"), path));
        if path != FastPaths::CANDIDATE_LIST {
            configurations.push((format!("only {name} and candidate_list"), path | FastPaths::CANDIDATE_LIST));
        }
    }
    configurations
}

pub fn start_with_fast_paths(scene: &Scene, fast_paths: FastPaths) -> Simulation {
    let mut simulation = scene.start();
    simulation.set_fast_paths(fast_paths);
    simulation
}

/// On every tick, each configuration gives the reference path's state, events and reports. So does a simulation whose
/// configuration keeps changing.
pub fn check_simulation_fast_paths(scene: &Scene) {
    let configurations = list_configurations();
    let mut reference = start_with_fast_paths(scene, FastPaths::NONE);
    let mut simulations = vec![reference.clone(); configurations.len()];
    simulations.iter_mut().zip(&configurations).for_each(|(it, (_, fast_paths))| it.set_fast_paths(*fast_paths));
    let mut changing = reference.clone();
    for (ticks, (_, fast_paths)) in scene.ticks.chunks(HOLD_TICK_COUNT).zip(configurations.iter().cycle()) {
        changing.set_fast_paths(*fast_paths);
        for Tick { inputs, commands } in ticks {
            reference.step(inputs, commands);
            let labels = configurations.iter().map(|(label, _)| label.as_str());
            for (simulation, label) in
                simulations.iter_mut().zip(labels).chain([(&mut changing, "changing fast paths")])
            {
                simulation.step(inputs, commands);
                assert_same_tick(simulation, &reference, label);
            }
        }
    }
}

/// A bare controller that rides and walks through the scene gives the reference path's body and report in each
/// configuration.
pub fn check_controller_fast_paths(scene: &Scene, fuzz: &mut FuzzInput) {
    let settings = script::settings(fuzz).body;
    let create_controller = |fast_paths| {
        let mut controller = Controller::new(settings).unwrap();
        controller.set_fast_paths(fast_paths);
        controller
    };
    let mut reference = create_controller(FastPaths::NONE);
    let mut controllers =
        Vec::from_iter(list_configurations().into_iter().map(|(label, it)| (label, create_controller(it))));
    let mut body = Body::new(scene.middle + fuzz.vector(NEAR, NEAR * 2), Direction::Y, &settings);
    let mut simulation = scene.start();
    for ticks in scene.ticks.chunks(HOLD_TICK_COUNT) {
        let displacement = fuzz.vector(Scalar::ONE / 8, 64.into()) - Vec3::Y / 4;
        for Tick { inputs, commands } in ticks {
            simulation.step(inputs, commands);
            let (world, tick, start) = (simulation.world(), simulation.state().tick(), body);
            let advance = |controller: &mut Controller| {
                let mut body = start;
                let ground_velocity = controller.ride(&world, &mut body);
                (controller.move_by(&world, &mut body, displacement).err(), ground_velocity, body)
            };
            let expected = advance(&mut reference);
            for (label, controller) in &mut controllers {
                assert_eq!(advance(controller), expected, "{label}: body differs at tick {tick}");
                let reports = [controller.report(), reference.report()].map(get_report_fields);
                assert_eq!(reports[0], reports[1], "{label}: report differs at tick {tick}");
            }
            body = expected.2;
        }
    }
}

//! Ticks that place, move or switch colliders, among few and many.

use crate::geometry::grid;
use crate::run::{Run, step};
use crate::scenes::{Characters, cuboid, populate, vector, yard};
use crate::timing::fastest;
use surefoot::math::{Pose, Vec3};
use surefoot::{ColliderId, Command, Placed, ShapeId, Simulation, Surface};

const WARM_UP: u32 = 30;
const TICK_COUNT: u32 = 100;
/// The distance between crates, in metres.
const PITCH: f64 = 3.0;

fn place(number: u32, shape: ShapeId, position: Vec3) -> Command {
    let (id, pose) = (ColliderId::placed(number), Pose::at(position));
    Command::Place(Placed { id, shape, pose, surface: Surface::default() })
}

/// Characters among crates, which are part of the level unless `are_placed`. Also returns the crates' shape.
fn build_scene(character_count: usize, crate_count: usize, are_placed: bool) -> (Simulation, ShapeId) {
    let mut level = yard(450.0);
    let (shape, mut commands) = (level.add_shape(cuboid([1.0; 3])).unwrap(), Vec::new());
    for ([x, z], number) in grid(crate_count, PITCH).zip(0..) {
        match are_placed {
            true => commands.push(place(number, shape, vector([x, 0.5, z]))),
            false => _ = level.add(cuboid([1.0; 3]), Pose::at(vector([x, 0.5, z]))).unwrap(),
        }
    }
    let mut simulation = populate(level.build(), Characters::PassThrough, grid(character_count, 2.0 * PITCH), 1.01);
    simulation.step(&[], &commands);
    (simulation, shape)
}

/// The mean time of a tick that is hashed and saved, as for rollback, and whose commands `make_commands` gives.
fn time_tick(start: Simulation, make_commands: impl Fn(u32) -> Vec<Command>) -> f64 {
    let mut run = Run::of_bots(start, WARM_UP + TICK_COUNT).after(WARM_UP as usize);
    run.cues.iter_mut().zip(0..).for_each(|(cues, tick)| cues.commands = make_commands(tick));
    let (mut simulation, mut saved) = (run.start.clone(), run.start.state().clone());
    let total = fastest(|| {
        simulation.restore(run.start.state()).unwrap();
        for cues in &run.cues {
            step(&mut simulation, cues);
            saved.clone_from(simulation.state());
            std::hint::black_box(simulation.hash());
        }
    });
    total.as_secs_f64() * 1e6 / f64::from(TICK_COUNT)
}

pub fn report() {
    println!("µs for a tick, saved and hashed   {:>12} {:>12} {:>12}", "no edit", "one placed", "one switched");
    for (character_count, crate_count, are_placed) in
        [(1, 200, true), (1, 20_000, true), (64, 200, true), (64, 20_000, true), (64, 20_000, false)]
    {
        let (start, shape) = build_scene(character_count, crate_count, are_placed);
        let place_in_air = |tick| vec![place(crate_count as u32 + tick, shape, Vec3::from_ints(tick as i32, 10, 0))];
        // The first collider is a wall of the yard, which is far from every character.
        let switch_wall = |tick| vec![Command::Switch(ColliderId(0), tick % 2 == 1)];
        let times = [
            time_tick(start.clone(), |_| Vec::new()),
            time_tick(start.clone(), place_in_air),
            time_tick(start, switch_wall),
        ];
        let name =
            format!("{character_count} among {crate_count} {}", if are_placed { "placed" } else { "in the level" });
        println!("{name:33}{}", times.map(|time| format!(" {time:>12.1}")).concat());
    }
}

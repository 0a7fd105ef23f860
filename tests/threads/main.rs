//! With the feature `rayon`, the number of threads changes nothing.

use surefoot::math::{Pose, Vec3};
use surefoot::*;

/// A crowd of 625, which is enough to be cut into several batches.
const SIDE: i32 = 25;
const TICK_RATE: u32 = 60;

/// A crowd on a turntable, with a wall that ploughs into it.
fn crowd() -> Simulation {
    let mut level = Level::builder();
    let mut add_mover = |size, position, velocity, spin| {
        let shape = level.add_shape(Shape::cuboid(size).unwrap()).unwrap();
        let motion = Motion::Constant { velocity, spin };
        level.add_collider(Collider { motion, ..Collider::new(shape, Pose::at(position)) }).unwrap();
    };
    add_mover(Vec3::from_ints(80, 2, 80), Vec3::from_ints(12, -1, 12), Vec3::ZERO, Vec3::Y * 5);
    add_mover(Vec3::from_ints(2, 4, 20), Vec3::from_ints(-2, 2, 12), Vec3::X * 3, Vec3::ZERO);

    let mut simulation = Simulation::new(level.build(), TICK_RATE).unwrap();
    for index in 0..SIDE * SIDE {
        let spawn = Spawn::new(CharacterId(index as u32), Vec3::from_ints(index % SIDE, 0, index / SIDE));
        simulation.apply(&Command::Spawn(spawn)).unwrap();
    }
    simulation
}

/// The events and the hash of each tick of a second's play.
fn play_on(threads: usize) -> Vec<(Vec<Event>, Digest)> {
    let mut simulation = crowd();
    let step = |tick| {
        let input = |id: u32| (CharacterId(id), Bot::new(id.into()).input(tick, TICK_RATE));
        let inputs: Vec<_> = (0..(SIDE * SIDE) as u32).map(input).collect();
        (simulation.step(&inputs, &[]).to_vec(), simulation.hash())
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| (0..TICK_RATE).map(step).collect())
}

#[test]
fn a_jostling_crowd_gives_the_same_events_and_hashes_on_one_thread_and_on_five() {
    let alone = play_on(1);
    let is_bump = |event: &&Event| matches!(event.kind, EventKind::Hit { obstacle: Obstacle::Character(_), .. });
    let bumps = alone.iter().flat_map(|(events, _)| events).filter(is_bump).count();
    assert!(bumps > 100, "only {bumps} bumps");

    let first_to_differ = alone.iter().zip(play_on(5)).position(|(one, many)| *one != many);
    assert_eq!(first_to_differ, None);
}

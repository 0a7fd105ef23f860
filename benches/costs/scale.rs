//! How a tick's cost grows with the world, and shrinks with cores.

use crate::geometry::{Random, grid, walls};
use crate::run::{Run, on_threads, step};
use crate::scenes::{self, Characters, cuboid, populate, vector};
use surefoot::math::{Pose, Vec3};
use surefoot::{Collider, Level, Motion, Simulation};

const WARM_UP: usize = 30;

fn warm(start: Simulation, ticks: u32) -> Run {
    Run::of_bots(start, WARM_UP as u32 + ticks).after(WARM_UP)
}

fn nanoseconds_each(run: &Run, count: usize) -> f64 {
    run.mean_tick().as_nanos() as f64 / count as f64
}

pub fn report() {
    let row = |name: &str, costs: [f64; 3]| {
        let [small, middle, large] = costs;
        println!("{name:52} {costs:>6.0?} ns, growing {:.2}× and {:.2}×", middle / small, large / middle);
    };
    let counts = [100, 1000, 10_000];
    let in_crowd = |count| nanoseconds_each(&warm(scenes::crowd(count), 60), count);
    row("a character, of 100, 1,000 and 10,000 that collide", counts.map(in_crowd));
    let in_rooms = |side| nanoseconds_each(&warm(scenes::rooms(side), 600), 64);
    row("a character, in 8,500, 85,000 and 850,000 triangles", [6, 19, 60].map(in_rooms));
    let ridden = |count| nanoseconds_each(&warm(platforms(count, count), 60), count);
    row("a mover and its rider, of 100, 1,000 and 10,000", counts.map(ridden));
    let empty = |count| nanoseconds_each(&warm(platforms(count, 1), 60), count);
    row("an empty mover, of 100, 1,000 and 10,000", counts.map(empty));
}

/// Platforms that drift and turn, of which the first few have a rider each.
fn platforms(count: usize, riders: usize) -> Simulation {
    let (mut level, mut random) = (Level::builder(), Random(1));
    let shape = level.add_shape(cuboid([16.0, 1.0, 16.0])).unwrap();
    for [x, z] in grid(count, 30.0) {
        let (velocity, spin) = (vector(random.on_sphere(1.0)), vector([0.0, random.between(-20.0, 20.0), 0.0]));
        let fixed = Collider::new(shape, Pose::at(vector([x, -0.5, z])));
        level.add_collider(Collider { motion: Motion::Constant { velocity, spin }, ..fixed }).unwrap();
    }
    populate(level.build(), Characters::PassThrough, grid(count, 30.0).take(riders), 0.01)
}

pub fn report_idle() {
    for (name, start) in [("in rooms", scenes::rooms(8)), ("in a crowd of 1,000", scenes::crowd(1000))] {
        let run = Run::idle(start, 2 * WARM_UP + 100).after(2 * WARM_UP);
        println!("an idle character {name}: {:.0} ns", nanoseconds_each(&run, run.characters()));
    }
}

/// 1,000 characters with about 1 m² each, on a walled deck that moves at `speed`.
fn build_deck(speed: f64) -> Simulation {
    const SIDE: f64 = 32.0;
    let (mut level, motion) =
        (Level::builder(), Motion::Constant { velocity: vector([speed, 0.0, 0.0]), spin: Vec3::ZERO });
    for (size, centre) in walls(SIDE).into_iter().chain([([SIDE + 2.0, 1.0, SIDE + 2.0], [0.0, -0.5, 0.0])]) {
        let fixed = Collider::new(level.add_shape(cuboid(size)).unwrap(), Pose::at(vector(centre)));
        level.add_collider(if speed == 0.0 { fixed } else { Collider { motion: motion.clone(), ..fixed } }).unwrap();
    }
    populate(level.build(), Characters::Collide, grid(1000, 0.9), 0.01)
}

pub fn report_deck() {
    let [at_rest, moving] = [0.0, 10.0].map(|speed| nanoseconds_each(&warm(build_deck(speed), 120), 1000));
    println!(
        "one of 1,000 on a deck: {at_rest:.0} ns if it is fixed, {moving:.0} ns at 10 m/s, {:.2}×",
        moving / at_rest
    );
}

pub fn report_cores() {
    for (name, start) in [("10,000 that collide", scenes::crowd(10_000)), ("10,000 riders", platforms(10_000, 10_000))]
    {
        let run = warm(start, 40);
        let hashes = || {
            let mut simulation = run.start.clone();
            let hash = |cues| {
                step(&mut simulation, cues);
                simulation.hash()
            };
            run.cues.iter().map(hash).collect::<Vec<_>>()
        };
        let [(one, expected), (two, found)] = [1, 2].map(|threads| on_threads(threads, || (run.mean_tick(), hashes())));
        assert_eq!(expected, found, "the number of threads changed a hash");
        println!("{name}: {one:.2?} on one thread, {two:.2?} on two, {:.2}×, equal hashes", one.div_duration_f64(two));
    }
}

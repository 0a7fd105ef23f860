//! What recording and verifying cost, beside stepping with hashes: `cargo bench --bench replay`.

use std::hint::black_box;
use std::io::Cursor;
use std::num::NonZero;
use std::time::{Duration, Instant};
use surefoot::math::{Angle, Pose, Scalar, Vec3};
use surefoot::replay::{self, Outcome, Player, Recorder, Verifier};
use surefoot::{Bot, CharacterId, Command, Input, Level, Shape, Simulation, Spawn};

const TICK_RATE: u32 = 60;

/// A bare floor is the cheapest level to step, and so the hardest one to keep up with.
fn start(characters: u32) -> Simulation {
    let mut level = Level::builder();
    level.add(Shape::cuboid(Vec3::from_ints(2000, 2, 2000)).unwrap(), Pose::at(-Vec3::Y)).unwrap();
    let mut simulation = Simulation::new(level.build(), TICK_RATE).unwrap();
    for id in 0..characters {
        let position = Vec3::from_ints(id as i32 % 32 * 8, 1, id as i32 / 32 * 8);
        simulation.apply(&Command::Spawn(Spawn::new(CharacterId(id), position))).unwrap();
    }
    simulation
}

fn bot(id: u32, tick: u32) -> Input {
    Bot::new(id.into()).input(tick, TICK_RATE)
}

/// Runs in circles, so that the input changes on every tick.
fn mouse(id: u32, tick: u32) -> Input {
    Input::local(Scalar::ONE, Scalar::ZERO, Angle::from_bits(tick.wrapping_mul(12_000_000 + id * 1000)))
}

/// The fastest of several runs of each job. They take turns, so that a busy moment favours none.
fn fastest<const N: usize>(mut jobs: [&mut dyn FnMut(); N]) -> [Duration; N] {
    let mut best = [Duration::MAX; N];
    for _ in 0..3 {
        for (job, best) in jobs.iter_mut().zip(&mut best) {
            let started = Instant::now();
            job();
            *best = started.elapsed().min(*best);
        }
    }
    best
}

fn measure(characters: u32, ticks: u32, name: &str, input: fn(u32, u32) -> Input) {
    let changes = |tick: u32| {
        let changed = (0..characters).filter(|&id| tick == 0 || input(id, tick) != input(id, tick - 1));
        changed.map(|id| (CharacterId(id), input(id, tick))).collect()
    };
    let inputs: Vec<Vec<_>> = (0..ticks).map(changes).collect();
    let mut step = || {
        let mut simulation = start(characters);
        for inputs in &inputs {
            simulation.step(inputs, &[]);
            black_box(simulation.hash());
        }
    };
    let record = || {
        let mut simulation = start(characters);
        let mut recorder = Recorder::new(Vec::new(), simulation.level(), simulation.state()).unwrap();
        for inputs in &inputs {
            simulation.step(inputs, &[]);
            let hash = simulation.hash();
            recorder.record(simulation.state(), hash, &[]).unwrap();
        }
        recorder.finish().unwrap()
    };
    let bytes = record();
    let verify = |verifier: Verifier<'_>| assert_eq!(verifier.verify(&bytes[..]).unwrap().outcome, Outcome::Verified);
    let [stepping, others @ .., seeking] = fastest([
        &mut step,
        &mut || drop(black_box(record())),
        &mut || verify(Verifier::new().threads(NonZero::<usize>::MIN)),
        &mut || verify(Verifier::new()),
        &mut || assert_eq!(replay::diff(&bytes[..], &bytes[..]).unwrap().parting, None),
        &mut || Player::open(Cursor::new(&bytes)).unwrap().seek(ticks - 1).unwrap(),
    ]);
    print!("{characters:>10} {name:>6} {ticks:>6} {:>9} {:>8}", bytes.len(), stepping.as_nanos() / u128::from(ticks));
    others.iter().for_each(|time| print!(" {:>9.2}", stepping.div_duration_f64(*time)));
    println!(" {seeking:>14.1?}");
}

fn main() {
    println!(
        "Speeds are relative to stepping with hashes, whose time for a tick is in ns. A seek is the longest kind."
    );
    println!("characters  input  ticks     bytes  ns/tick    record    verify all cores      diff  open and seek");
    for (characters, ticks) in [(1, 36_000), (8, 9000), (64, 2400), (1000, 120)] {
        measure(characters, ticks, "bots", bot);
        measure(characters, ticks, "mouse", mouse);
    }
}

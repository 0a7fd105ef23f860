//! Hashing, saving and restoring, beside the tick that they go with.

use crate::run::{Run, step};
use crate::scenes;
use crate::timing::{keep_least, mean, repeat};
use std::hint::black_box;
use std::time::Duration;
use surefoot::scenario::Scenario;
use surefoot::{Character, Command, codec};

/// How many ticks a frame goes back.
const DEPTH: usize = 8;
const PLAYERS: usize = 32;

pub fn report(given: Option<&Scenario>) {
    let mut run = match given {
        Some(scenario) => Run { start: scenario.simulation(), cues: scenario.rehearse() },
        None => Run::of_bots(scenes::rooms(8), 600),
    };
    let characters = run.start.state().characters().to_vec();
    assert!(!characters.is_empty() && run.cues.len() > DEPTH, "it takes a character and more than {DEPTH} ticks");
    let [tick, hash, save_and_restore] = parts(&run);
    println!("tick of {} characters: {tick:.2?}", characters.len());
    for (name, time) in [("hash", hash), ("save and restore", save_and_restore)] {
        println!("{name}: {time:.2?}, {:.1}% of a tick", 100.0 * time.div_duration_f64(tick));
    }
    let encoded = codec::encode(&characters[0]).len();
    println!("a character: {} bytes in memory, {encoded} encoded", size_of::<Character>());

    for character in characters.iter().skip(PLAYERS) {
        run.start.apply(&Command::Despawn(character.id())).unwrap();
    }
    println!("frame that goes back {DEPTH} ticks, with {} players: {:.1?}", run.characters(), frame(&run));
}

/// The mean times of a step, a hash, and a save with a restore.
fn parts(run: &Run) -> [Duration; 3] {
    let mut times = [(); 3].map(|()| vec![Duration::MAX; run.cues.len()]);
    repeat(|| {
        let (mut simulation, mut rewound) = (run.start.clone(), run.start.clone());
        let mut saved = vec![simulation.state().clone(); DEPTH];
        for (tick, cues) in run.cues.iter().enumerate() {
            keep_least(&mut times[0][tick], || step(&mut simulation, cues));
            keep_least(&mut times[1][tick], || simulation.hash());
            keep_least(&mut times[2][tick], || {
                rewound.restore(&saved[tick % DEPTH]).unwrap();
                saved[tick % DEPTH].clone_from(simulation.state());
            });
        }
    });
    times.map(|times| mean(&times))
}

/// The mean time to restore, redo [`DEPTH`] ticks and do one more, saving and hashing each.
fn frame(run: &Run) -> Duration {
    let mut times = vec![Duration::MAX; run.cues.len() - DEPTH];
    repeat(|| {
        let mut simulation = run.start.clone();
        let mut saved = vec![simulation.state().clone(); DEPTH + 1];
        for (first, least) in times.iter_mut().enumerate() {
            keep_least(least, || {
                simulation.restore(&saved[first % (DEPTH + 1)]).unwrap();
                for tick in first..=first + DEPTH {
                    step(&mut simulation, &run.cues[tick]);
                    saved[(tick + 1) % (DEPTH + 1)].clone_from(simulation.state());
                    black_box(simulation.hash());
                }
            });
        }
    });
    mean(&times)
}

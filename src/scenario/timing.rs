//! Times a scenario's ticks, and nothing else.

use super::{Cues, Scenario};
use crate::Simulation;
use alloc::vec;
use core::hint::black_box;
use core::time::Duration;
use std::time::Instant;

/// What a scenario costs to simulate on the calling thread. Each figure comes from passes of its own.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// The characters present, summed over the ticks.
    pub character_ticks: u64,
    /// How many passes [`Self::movement`] is the fastest of.
    pub repeats: u32,
    /// All the ticks, with no hashing.
    pub movement: Duration,
    /// All the ticks, each followed by the state's hash.
    pub with_hashing: Duration,
    /// The mean of single ticks. A tick counts at its fastest, which leaves out the machine's own pauses.
    pub mean_tick: Duration,
    /// The 99.9th percentile of single ticks, counted likewise.
    pub tick_p999: Duration,
    /// The slowest single tick, counted likewise.
    pub slowest_tick: Duration,
}

impl Timing {
    /// Repeats the scenario from its start for about `budget`, and half as long again for the other figures. Every kind
    /// of pass runs at least twice. Inputs and commands are prepared beforehand.
    pub fn measure(scenario: &Scenario, budget: Duration) -> Self {
        let cues = scenario.rehearse();
        let (movement, repeats) = fastest(scenario, budget, |simulation| {
            cues.iter().for_each(|cues| step(simulation, cues));
        });
        let (with_hashing, _) = fastest(scenario, budget / 4, |simulation| {
            for cues in &cues {
                step(simulation, cues);
                black_box(simulation.hash());
            }
        });
        let (mut ticks, mut character_ticks) = (vec![Duration::MAX; cues.len()], 0);
        fastest(scenario, budget / 4, |simulation| {
            character_ticks = 0;
            for (cues, least) in cues.iter().zip(&mut ticks) {
                let started = Instant::now();
                step(simulation, cues);
                *least = started.elapsed().min(*least);
                character_ticks += simulation.state().characters().len() as u64;
            }
        });
        ticks.sort_unstable();
        let from_slowest = |rank: usize| ticks.iter().rev().nth(rank).copied().unwrap_or_default();
        let (tick_p999, slowest_tick) = (from_slowest(ticks.len() / 1000), from_slowest(0));
        let mean_tick = ticks.iter().sum::<Duration>() / scenario.ticks().max(1);
        Self { character_ticks, repeats, movement, with_hashing, mean_tick, tick_p999, slowest_tick }
    }
}

fn step(simulation: &mut Simulation, cues: &Cues) {
    black_box(simulation.step(&cues.inputs, &cues.commands));
}

/// The least time of a pass, and the number of passes. Each has a new simulation, so none gains from another's caches.
fn fastest(scenario: &Scenario, budget: Duration, mut pass: impl FnMut(&mut Simulation)) -> (Duration, u32) {
    let (began, mut least, mut passes) = (Instant::now(), Duration::MAX, 0);
    while passes < 2 || began.elapsed() < budget {
        let mut simulation = scenario.simulation();
        let started = Instant::now();
        pass(&mut simulation);
        (least, passes) = (least.min(started.elapsed()), passes + 1);
    }
    (least, passes)
}

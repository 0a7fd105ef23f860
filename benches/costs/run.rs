//! Matches to time.

use crate::timing::{keep_least, mean, repeat};
use std::hint::black_box;
use std::time::Duration;
use surefoot::scenario::Cues;
use surefoot::{Bot, Simulation};

pub fn on_threads<T: Send>(count: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap().install(work)
}

/// A match with every tick's inputs prepared.
pub struct Run {
    pub start: Simulation,
    pub cues: Vec<Cues>,
}

impl Run {
    /// Nobody is given any input.
    pub fn idle(start: Simulation, ticks: usize) -> Self {
        Self { start, cues: vec![Cues::default(); ticks] }
    }

    /// Every character is a [`Bot`].
    pub fn of_bots(start: Simulation, ticks: u32) -> Self {
        let state = start.state();
        let cues = |tick: u32| {
            let changes = state.characters().iter().filter_map(|character| {
                let input = |tick| Bot::new(character.id().0.into()).input(tick, state.tick_rate());
                (tick == 0 || input(tick) != input(tick - 1)).then(|| (character.id(), input(tick)))
            });
            Cues { inputs: changes.collect(), commands: Vec::new() }
        };
        Self { cues: (0..ticks).map(cues).collect(), start }
    }

    /// Starts later, once the characters have landed and the caches are warm.
    pub fn after(mut self, ticks: usize) -> Self {
        self.cues.drain(..ticks).for_each(|cues| step(&mut self.start, &cues));
        self
    }

    pub fn characters(&self) -> usize {
        self.start.state().characters().len()
    }

    /// Each tick at its fastest.
    pub fn tick_times(&self) -> Vec<Duration> {
        let mut times = vec![Duration::MAX; self.cues.len()];
        repeat(|| {
            let mut simulation = self.start.clone();
            for (cues, least) in self.cues.iter().zip(&mut times) {
                keep_least(least, || step(&mut simulation, cues));
            }
        });
        times
    }

    pub fn mean_tick(&self) -> Duration {
        mean(&self.tick_times())
    }
}

pub fn step(simulation: &mut Simulation, cues: &Cues) {
    black_box(simulation.step(&cues.inputs, &cues.commands));
}

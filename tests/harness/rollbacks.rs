//! Rollbacks against an uninterrupted run on the reference path.

use super::equivalence::assert_same_tick;
use super::fast_paths::{list_configurations, start_with_fast_paths};
use super::fuzz_input::FuzzInput;
use super::scene::Scene;
use super::script::{self, IDS};
use surefoot::rollback::{Game, History, Match, Tick};
use surefoot::{Digest, FastPaths, Input, Simulation, codec};

/// In each configuration of fast paths, a simulation restores earlier and later ticks, and continues from each as the
/// reference did.
pub fn check_restores(scene: &Scene, fuzz: &mut FuzzInput) {
    let mut reference = vec![start_with_fast_paths(scene, FastPaths::NONE)];
    for tick in &scene.ticks {
        let mut next = reference.last().unwrap().clone();
        next.step(&tick.inputs, &tick.commands);
        reference.push(next);
    }
    let rollbacks = [(); 8].map(|()| (fuzz.below(reference.len()), fuzz.below(8), fuzz.below(scene.ticks.len())));
    let mut saved = reference[0].state().clone();
    for (label, fast_paths) in list_configurations() {
        let mut simulation = reference[0].clone();
        simulation.set_fast_paths(fast_paths);
        for (start, tick_count, mispredicted_index) in rollbacks {
            saved.clone_from(reference[start].state());
            simulation.restore(&saved).unwrap();
            for (tick, expected) in scene.ticks[start..].iter().zip(&reference[start + 1..]).take(tick_count) {
                simulation.step(&tick.inputs, &tick.commands);
                assert_same_tick(&simulation, expected, &label);
            }
            // A mispredicted tick leaves the caches describing a future that never happens.
            let mispredicted = &scene.ticks[mispredicted_index];
            simulation.step(&mispredicted.inputs, &mispredicted.commands);
            assert_eq!(simulation.hash(), simulation.state().hash(), "{label}: the cached hash is stale");
        }
    }
}

/// The scene's commands, with its characters steered by players. Its state is a hash of every event so far.
struct Rules<'a>(&'a Scene);

impl Game for Rules<'_> {
    type Input = Input;
    type State = Digest;
    type Event = ();

    fn name(&self) -> &str {
        "scene"
    }

    fn tick(&self, _: &mut Digest, players: &[Option<Input>], tick: &mut Tick<'_, ()>) {
        let commands = &self.0.ticks[tick.simulation().state().tick() as usize].commands;
        commands.iter().for_each(|command| tick.command(command.clone()));
        IDS.into_iter().zip(players).for_each(|(id, input)| tick.steer(id, input.unwrap_or_default()));
    }

    fn after_tick(&self, seen: &mut Digest, simulation: &Simulation, _: &mut Vec<()>) {
        *seen = Digest::of_bytes(&codec::encode(&(*seen, simulation.events())));
    }
}

/// A history that is given inputs late, early and wrong confirms the frames of the reference.
/// Gives how many ticks it simulated again.
pub fn check_history(scene: &Scene, fuzz: &mut FuzzInput) -> u64 {
    const SEATS: usize = 3;
    let open = |fast_paths| Match::new(Rules(scene), Digest::default(), start_with_fast_paths(scene, fast_paths));
    let (window, ticks) = (1 + fuzz.below(8), scene.ticks.len() as u32);
    let mut reference = open(FastPaths::NONE);
    let mut history = History::new(open(FastPaths::ALL), SEATS, window).keeping(fuzz.below(4));
    let mut players = [None; SEATS];
    for tick in 0..ticks {
        for _ in 0..fuzz.below(4) {
            let (ahead, seat) = (tick + fuzz.below(window + 1) as u32, fuzz.below(SEATS));
            let is_in_window = ahead < tick + window as u32;
            assert_eq!(history.set_input(ahead, seat, Some(script::input(fuzz))).is_ok(), is_in_window);
            if history.tick() < ticks.min(tick + window as u32) {
                history.advance().unwrap();
            }
        }
        if fuzz.one_in(4) {
            history.settle();
        }
        if fuzz.one_in(3) {
            players[fuzz.below(SEATS)] = (!fuzz.one_in(8)).then(|| script::input(fuzz));
        }
        (0..SEATS).for_each(|seat| history.set_input(tick, seat, players[seat]).unwrap());
        reference.advance(&players);
        let frame = history.force_confirm();
        assert_eq!(frame.checksums, reference.checksums(), "a rollback diverged from the reference");
        assert!(frame.events.iter().cloned().eq(reference.events()), "a rollback changed the events");
    }
    history.resimulated()
}

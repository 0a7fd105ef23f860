//! Properties that hold for any input, tested on seeded inputs.
//!
//! `SUREFOOT_CASES=100` tests a hundred times as many seeds. `SUREFOOT_SEED=7` tests only seed 7, and the tests in
//! `overlaps` then print the smallest scene that shows a violation.

#[path = "../harness/mod.rs"]
mod harness;

mod allocation;
mod box_queries;
mod checker;
mod fast_paths;
mod frames;
mod large_geometry;
mod locality;
mod maths;
mod modes;
mod moving_frames;
mod order;
mod overlaps;
mod queries;
mod resimulation;
mod structures;
mod terrain;
mod worlds;

use harness::fuzz_input::FuzzInput;
use std::panic::{AssertUnwindSafe, catch_unwind};

fn read_env_integer(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|text| text.parse().unwrap_or_else(|_| panic!("{name} is not an integer: {text}")))
}

/// The one seed to replay, if any.
fn get_selected_seed() -> Option<u64> {
    read_env_integer("SUREFOOT_SEED")
}

/// Runs `check` on `count` seeds. Returns the percentage for which it returned true, meaning that the case was not
/// vacuous, or 100 when one seed is replayed.
fn for_seeds(count: u64, check: impl Fn(FuzzInput) -> bool) -> u64 {
    if let Some(seed) = get_selected_seed() {
        check(FuzzInput::from_seed(seed));
        return 100;
    }
    let count = count * read_env_integer("SUREFOOT_CASES").unwrap_or(1);
    let run_seed = |&seed: &u64| {
        catch_unwind(AssertUnwindSafe(|| check(FuzzInput::from_seed(seed))))
            .unwrap_or_else(|_| panic!("seed {seed} failed; replay it with SUREFOOT_SEED={seed}"))
    };
    (0..count).filter(run_seed).count() as u64 * 100 / count
}

/// As [`for_seeds`], for a check that is never vacuous.
fn for_all(count: u64, check: impl Fn(FuzzInput)) {
    for_seeds(count, |fuzz| {
        check(fuzz);
        true
    });
}

//! `surefoot synctest`.

use crate::failure::{Exit, Outcome};
use crate::progress;
use crate::source::Source;
use crate::terminal::{counted, say};
use surefoot::rollback::synctest;

/// Find hidden state: on every tick, roll back, re-simulate and compare
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// How many ticks to roll back
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u16).range(1..=1024))]
    depth: u16,
}

pub fn execute(Arguments { source, depth }: &Arguments) -> Outcome {
    let scenario = source.load()?;
    let bar = progress::bar("rolling back", scenario.ticks().into());
    let outcome =
        synctest(&scenario.script(), (), scenario.simulation(), scenario.ticks(), (*depth).into(), |_, _| bar.inc(1));
    drop(bar);
    match outcome {
        Ok(end) => {
            let (ticks, depth) = (counted(scenario.ticks(), "tick"), counted(depth, "tick"));
            say!("{ticks}, each the same after a rollback of {depth}\nfinal hash {}", end.movement.hash())
        }
        Err(error) => say!("{error}").and(Err(Exit::Differ.into())),
    }
}

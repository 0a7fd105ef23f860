//! `surefoot diff`.

use crate::failure::{Exit, Failure, Outcome};
use crate::progress;
use crate::replays::{blame, cut_short, fields_as_json, open};
use crate::terminal::{print_json, say};
use serde_json::{Value, json};
use std::path::PathBuf;
use surefoot::replay::{self, Cause, Comparison, DiffError};

/// Find the first tick at which two replays or desync dumps part, and why
#[derive(clap::Args)]
pub struct Arguments {
    /// A replay or a dump; its values are shown first
    a: PathBuf,
    /// The replay or dump to compare it with
    b: PathBuf,
    /// Print one JSON object, with every field that differs
    #[arg(long)]
    json: bool,
}

pub fn execute(arguments: &Arguments) -> Outcome {
    let paths = [&arguments.a, &arguments.b];
    let spinner = progress::spinner("comparing");
    let comparison = replay::diff(open(paths[0])?, open(paths[1])?).map_err(|error| match error {
        DiffError::Replay(side, error) => blame(paths[side], &error),
        DiffError::NoOverlap { .. } => Failure::invalid(error),
    })?;
    drop(spinner);

    if arguments.json {
        print_json(&as_json(&comparison))?;
    } else {
        say!("{comparison}")?;
        if let Some(side) = comparison.goes_on.iter().position(|&goes_on| goes_on) {
            say!("Only {} goes on after that.", paths[side].display())?;
        }
    }
    match (&comparison.parting, comparison.cut_short.iter().position(|&cut| cut)) {
        (Some(parting), _) if matches!(parting.cause, Cause::Version(_)) => Err(Exit::OtherVersion.into()),
        (Some(_), _) => Err(Exit::Differ.into()),
        (None, Some(side)) => Err(cut_short(paths[side], comparison.last_tick)),
        (None, None) => Ok(()),
    }
}

fn as_json(comparison: &Comparison) -> Value {
    let parting = comparison.parting.as_ref();
    json!({
        "first_tick": comparison.first_tick,
        "last_tick": comparison.last_tick,
        "first_bad_tick": parting.map(|parting| parting.tick),
        "cause": parting.map(|parting| parting.cause.name()),
        "fields": parting.and_then(|parting| parting.fields.as_ref()).map(|fields| fields_as_json(fields, ["a", "b"])),
        "message": comparison.to_string(),
    })
}

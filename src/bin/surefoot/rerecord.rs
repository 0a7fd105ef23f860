//! `surefoot rerecord`.

use crate::failure::{InFile, Outcome};
use crate::output::Outputs;
use crate::progress;
use crate::replays::{blame, open};
use crate::terminal::{counted, note};
use std::path::PathBuf;
use surefoot::SIMULATION_VERSION;
use surefoot::replay::{self, ReplayError, Rerecording};

/// Play a replay's inputs and commands in this build's simulation, and record the result
#[derive(clap::Args)]
pub struct Arguments {
    /// The replay, of any simulation version
    replay: PathBuf,
    /// Where to write the new replay
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub fn execute(Arguments { replay, output }: &Arguments) -> Outcome {
    let source = open(replay)?;
    let mut outputs = Outputs::sparing([replay]);
    let mut sink = outputs.create(output, crate::output::REPLAY)?;
    let spinner = progress::spinner("re-recording");
    let Rerecording { old, ticks, first_changed_keyframe, final_hash, cut_short } =
        match replay::rerecord(source, &mut sink) {
            Ok(rerecording) => rerecording,
            Err(ReplayError::Write { cause, .. }) => return Err(cause).in_file(output),
            Err(error) => return Err(blame(replay, &error)),
        };
    sink.finish()?;
    drop(spinner);

    if cut_short {
        note!("warning: {} is cut short; the new replay ends where it does", replay.display());
    }
    if let Some(game) = old.game {
        note!("warning: the new replay holds movement only, without the data of `{game}`");
    }
    let changed = first_changed_keyframe
        .map_or("every keyframe is as it was".into(), |tick| format!("the match has changed by tick {tick}"));
    outputs.summarise(format_args!(
        "{} from simulation version {} to {SIMULATION_VERSION}: {changed}\nfinal hash {final_hash}",
        counted(ticks, "tick"),
        old.simulation_version,
    ))
}

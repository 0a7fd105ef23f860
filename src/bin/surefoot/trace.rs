//! `surefoot trace`.

use crate::failure::{InFile, Outcome};
use crate::output::{Outputs, TRACE};
use crate::playback::PlaybackArguments;
use std::path::PathBuf;
use surefoot::scenario::Trace;

/// Write every character of a replay or a desync dump, tick by tick, as CSV
#[derive(clap::Args)]
pub struct Arguments {
    /// Where to write the trace; `-` is standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    playback: PlaybackArguments,
}

pub fn execute(Arguments { output, playback: arguments }: &Arguments) -> Outcome {
    let mut playback = arguments.open()?;
    let mut trace = Trace::new(Outputs::sparing([&arguments.replay]).create(output, TRACE)?).in_file(output)?;
    playback.play(Some("tracing"), |simulation| trace.write(simulation.state()).in_file(output))?;
    trace.into_inner().finish()?;
    playback.check_ending()
}

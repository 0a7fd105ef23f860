//! `surefoot run`.

use crate::failure::{InFile, Outcome};
use crate::output::{Output, Outputs};
use crate::progress;
use crate::replay_sink::ReplaySink;
use crate::signing::read_signing_key;
use crate::source::Source;
use crate::terminal::{counted, note};
use indicatif::ProgressBar;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use surefoot::replay::{Options, Recorder};
use surefoot::scenario::{Plot, Scenario, Trace};
use surefoot::{Event, EventKind, State};

/// Past this many, refused commands are only counted.
const REFUSALS_SHOWN: u64 = 10;

/// Simulate a scenario, and print its final hash
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Record a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Sign the replay with this key, from `surefoot keygen --signing`
    #[arg(long, value_name = "FILE", requires = "record")]
    sign: Option<PathBuf>,
    /// Write every character on every tick as CSV (`-` for standard output)
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Draw the level from above with each path, and height and speed over time
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
}

pub fn execute(arguments: &Arguments) -> Outcome {
    let scenario = arguments.source.load()?;
    let key = arguments.sign.as_deref().map(read_signing_key).transpose()?;
    let mut outputs = Outputs::sparing(scenario.files().iter().chain(&arguments.sign));
    let mut views = Views::open(arguments, &scenario, &mut outputs)?;
    let sink = ReplaySink(arguments.record.as_deref().map(|path| outputs.create_in_place(path)).transpose()?);
    let replay_path = arguments.record.as_ref().unwrap_or(&arguments.source.path);
    let (level, start) = (scenario.level(), scenario.start());
    let recorder = match &key {
        Some(key) => Recorder::start_signed(sink, level, start, Options::default(), key),
        None => Recorder::new(sink, level, start),
    };
    let mut recorder = recorder.in_file(replay_path)?;

    let (mut simulation, mut script) = (scenario.simulation(), scenario.script());
    let (bar, mut tally) = (progress::bar("running", scenario.ticks().into()), Tally::default());
    views.show(simulation.state())?;
    for tick in 0..scenario.ticks() {
        let cues = script.cues(simulation.state());
        tally.count(tick, simulation.step(&cues.inputs, &cues.commands), &bar);
        let hash = simulation.hash();
        recorder.record(simulation.state(), hash, &cues.commands).in_file(replay_path)?;
        views.show(simulation.state())?;
        bar.inc(1);
    }
    drop(bar);

    let history_hash = recorder.history_hash();
    recorder.finish().in_file(replay_path)?.finish()?;
    views.finish(&arguments.source.path)?;
    let (ticks, characters) = (counted(scenario.ticks(), "tick"), counted(scenario.cast().len(), "character"));
    outputs.summarise(format_args!(
        "{ticks}, {characters}\nevents: {}\nhistory hash {history_hash}\nfinal hash {}",
        tally.list(),
        simulation.hash()
    ))
}

/// The outputs that are made from states alone.
struct Views<'a> {
    trace: Option<(Trace<Output>, &'a Path)>,
    plot: Option<(Plot<'a>, Output)>,
}

impl<'a> Views<'a> {
    fn open(arguments: &'a Arguments, scenario: &'a Scenario, outputs: &mut Outputs) -> Outcome<Self> {
        let mut views = Self { trace: None, plot: None };
        if let Some(path) = &arguments.trace {
            views.trace = Some((Trace::new(outputs.create(path, crate::output::TRACE)?).in_file(path)?, path));
        }
        if let Some(path) = &arguments.plot {
            if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("svg")) {
                return Err("a plot is SVG, so its name must end in .svg").in_file(path);
            }
            views.plot = Some((Plot::new(scenario), outputs.create(path, crate::output::PLOT)?));
        }
        Ok(views)
    }

    fn show(&mut self, state: &State) -> Outcome {
        self.plot.iter_mut().for_each(|(plot, _)| plot.record(state));
        self.trace.iter_mut().try_for_each(|(trace, path)| trace.write(state).in_file(path))
    }

    fn finish(self, scenario: &Path) -> Outcome {
        self.trace.map_or(Ok(()), |(trace, _)| trace.into_inner().finish())?;
        self.plot.map_or(Ok(()), |(plot, output)| {
            let _spinner = progress::spinner("drawing");
            output.finish_with(plot.to_svg(&scenario.file_name().unwrap_or_default().to_string_lossy()).as_bytes())
        })
    }
}

/// How often each kind of event happened.
#[derive(Default)]
struct Tally(BTreeMap<&'static str, u64>);

impl Tally {
    fn count(&mut self, tick: u32, events: &[Event], bar: &ProgressBar) {
        for Event { kind, .. } in events {
            let count = self.0.entry(kind.name()).or_default();
            *count += 1;
            if let (EventKind::Refused { reason, .. }, ..=REFUSALS_SHOWN) = (kind, *count) {
                bar.suspend(|| note!("warning: a command of tick {tick} was refused: {reason}"));
            }
        }
    }

    fn list(&self) -> String {
        let counts: Vec<String> = self.0.iter().map(|(name, count)| format!("{count} {name}")).collect();
        if counts.is_empty() { "none".into() } else { counts.join(", ") }
    }
}

//! `surefoot bench`.

use crate::failure::{InFile, Outcome};
use crate::source::Source;
use crate::terminal::{counted, print_json, say};
use std::time::{Duration, Instant};
use surefoot::scenario::Timing;

/// Every tick's inputs are held in memory, and every tick is simulated seven times or more.
const MAX_TICKS: u32 = 1_000_000;

/// Time a scenario's ticks on one thread
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Repeat the ticks for about this long, and at least twice
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    millis: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn execute(arguments: &Arguments) -> Outcome {
    let started = Instant::now();
    let scenario = arguments.source.load()?;
    let load_ms = started.elapsed().as_secs_f64() * 1e3;
    let (ticks, characters, path) = (scenario.ticks(), scenario.cast().len(), &arguments.source.path);
    if ticks > MAX_TICKS {
        return Err(format!("at most {MAX_TICKS} ticks can be timed; use --ticks")).in_file(path);
    }

    let timing = Timing::measure(&scenario, Duration::from_millis(arguments.millis.into()));
    if timing.character_ticks == 0 {
        return Err("there is nothing to time without a character and a tick").in_file(path);
    }
    let each = |total: Duration| total.as_nanos() as f64 / timing.character_ticks as f64;
    let (movement, with_hashing) = (each(timing.movement), each(timing.with_hashing));
    let Timing { repeats, mean_tick, tick_p999, slowest_tick, .. } = timing;
    if arguments.json {
        return print_json(&serde_json::json!({
            "ns_per_character_tick": movement,
            "ns_per_character_tick_with_hashing": with_hashing,
            "mean_tick_ns": mean_tick.as_nanos(),
            "p999_tick_ns": tick_p999.as_nanos(),
            "slowest_tick_ns": slowest_tick.as_nanos(),
            "load_ms": load_ms,
            "characters": characters,
            "ticks": ticks,
            "repeats": repeats,
        }));
    }
    say!("{}, {}, fastest of {repeats} repeats", counted(characters, "character"), counted(ticks, "tick"))?;
    say!("loading       {load_ms:.1} ms")?;
    say!("movement      {movement:.0} ns per character per tick")?;
    say!("with hashing  {with_hashing:.0} ns per character per tick")?;
    say!("whole tick    mean {mean_tick:.1?}, 99.9th percentile {tick_p999:.1?}, slowest {slowest_tick:.1?}")
}

//! Playing, verifying and comparing replays.

use crate::Result;
use crate::convert::whole;
use crate::read::SimulationSource;
use crate::rules::{Callbacks, Rules, with_callbacks};
use serde_json::json;
use std::io::{self, Cursor, Read};
use surefoot::Difference;
use surefoot::replay::{self, Fields, Outcome, Player, PlayerOptions, Verifier};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Replay(Player<Cursor<Vec<u8>>>);

impl SimulationSource for Replay {
    fn read<T>(&self, reader: impl FnOnce(&surefoot::Simulation) -> T) -> T {
        reader(self.0.simulation())
    }

    fn compute_hash(&self) -> surefoot::Digest {
        self.0.hash()
    }
}

#[wasm_bindgen]
impl Replay {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>, stop_at_damage: bool) -> Result<Self> {
        Ok(Self(Player::open_with(Cursor::new(bytes), PlayerOptions { stop_at_damage, ..Default::default() })?))
    }

    pub fn first_tick(&self) -> u32 {
        self.0.first_tick()
    }

    pub fn last_tick(&self) -> u32 {
        self.0.last_tick()
    }

    pub fn step(&mut self) -> Result<bool> {
        Ok(self.0.step()?)
    }

    pub fn seek(&mut self, tick: f64) -> Result<()> {
        Ok(self.0.seek(whole("tick", tick)?)?)
    }

    pub fn is_dump(&self) -> bool {
        self.0.header().dump
    }

    pub fn simulation_version(&self) -> u32 {
        self.0.header().simulation_version
    }
}

#[wasm_bindgen]
extern "C" {
    /// Receives the number of bytes in each read of a replay.
    pub type ReadCounter;

    #[wasm_bindgen(method)]
    fn add(this: &ReadCounter, byte_count: usize);
}

/// A replay in memory, whose reads are reported as progress.
struct CountingReader<'a> {
    bytes: &'a [u8],
    counter: &'a ReadCounter,
}

impl Read for CountingReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer).inspect(|&byte_count| self.counter.add(byte_count))
    }
}

#[wasm_bindgen]
pub fn is_replay(prefix: &[u8]) -> bool {
    prefix.starts_with(&replay::MAGIC)
}

#[wasm_bindgen]
pub fn verify(
    bytes: &[u8],
    counter: &ReadCounter,
    stop_at_damage: bool,
    callbacks: Option<Callbacks>,
) -> Result<String> {
    let source = CountingReader { bytes, counter };
    let rules = callbacks.as_ref().map(Rules::new).transpose()?;
    let verifier = rules.iter().fold(Verifier::new(), Verifier::game);
    let verifier = if stop_at_damage { verifier.stop_at_damage() } else { verifier };
    let verdict = with_callbacks(callbacks.as_ref(), || verifier.verify(source))?;
    let (status, mismatch) = match &verdict.outcome {
        Outcome::Verified => ("ok", None),
        Outcome::CutShort => ("cut_short", None),
        Outcome::OtherVersion => ("other_version", None),
        Outcome::Mismatch(mismatch) => ("mismatch", Some(mismatch)),
    };
    let object = json!({
        "status": status,
        "ticks": verdict.ticks,
        "lastGoodTick": verdict.last_good_tick(),
        "damageOffset": verdict.damage_offset,
        "finalHash": verdict.hash.map(|hash| hash.to_string()),
        "historyHash": verdict.history_hash.map(|hash| hash.to_string()),
        "simulationVersion": verdict.header.simulation_version,
        "level": verdict.header.level.to_string(),
        "game": verdict.header.game,
        "checkedGame": verdict.checked_game,
        "mismatch": mismatch.map(|mismatch| json!({
            "tick": mismatch.tick,
            "message": mismatch.to_string(),
            "differences": list_differences(mismatch.fields.as_ref()),
        })),
    });
    Ok(object.to_string())
}

#[wasm_bindgen]
pub fn diff(left: &[u8], right: &[u8], counter: &ReadCounter) -> Result<String> {
    let comparison = replay::diff(CountingReader { bytes: left, counter }, CountingReader { bytes: right, counter })?;
    let parting = comparison.parting.as_ref().map(|parting| {
        let differences = list_differences(parting.fields.as_ref());
        json!({ "tick": parting.tick, "cause": parting.cause.name(), "differences": differences })
    });
    Ok(json!({ "message": comparison.to_string(), "parting": parting }).to_string())
}

fn list_differences(fields: Option<&Fields>) -> &[Difference] {
    fields.map_or(&[], |fields| &fields.movement)
}

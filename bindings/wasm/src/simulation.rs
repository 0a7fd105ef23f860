//! A live match.

use crate::convert::whole;
use crate::level::Level;
use crate::read::SimulationSource;
use crate::{Result, command, input};
use surefoot::replay::Recorder;
use surefoot::scenario::Script;
use surefoot::{CharacterId, Input};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Simulation {
    simulation: surefoot::Simulation,
    script: Option<Script>,
    recorder: Option<Recorder<Vec<u8>>>,
    /// Kept for its capacity.
    inputs: Vec<(CharacterId, Input)>,
}

#[wasm_bindgen]
pub struct State(pub(crate) surefoot::State);

impl SimulationSource for Simulation {
    fn read<T>(&self, reader: impl FnOnce(&surefoot::Simulation) -> T) -> T {
        reader(&self.simulation)
    }
}

impl Simulation {
    pub fn of(simulation: surefoot::Simulation, script: Option<Script>) -> Self {
        Self { simulation, script, recorder: None, inputs: Vec::new() }
    }

    /// The simulation, for a change that a replay cannot hold.
    fn off_the_record(&mut self, method: &str) -> Result<&mut surefoot::Simulation> {
        match self.recorder {
            Some(_) => Err(report_unrecordable(method)),
            None => Ok(&mut self.simulation),
        }
    }
}

#[wasm_bindgen]
impl Simulation {
    #[wasm_bindgen(constructor)]
    pub fn new(level: &Level, tick_rate: f64) -> Result<Self> {
        Ok(Self::of(surefoot::Simulation::new(level.0.clone(), whole("tickRate", tick_rate)?)?, None))
    }

    pub fn apply(&mut self, commands: &str) -> Result<()> {
        let simulation = self.off_the_record("apply")?;
        command::parse_all(commands)?.iter().try_for_each(|command| Ok(simulation.apply(command)?))
    }

    /// If an input or a command is malformed, nothing is simulated.
    pub fn step(&mut self, inputs: Option<Vec<f64>>, commands: Option<String>) -> Result<()> {
        let mut commands = commands.as_deref().map_or(Ok(Vec::new()), command::parse_all)?;
        self.inputs.clear();
        if let Some(script) = &mut self.script {
            // The caller's inputs come last, to win, and its commands first, to keep their indices in events.
            let cues = script.cues(self.simulation.state());
            self.inputs.extend_from_slice(&cues.inputs);
            commands.extend_from_slice(&cues.commands);
        }
        for packed in inputs.as_deref().unwrap_or_default().as_chunks().0 {
            self.inputs.push(input::unpack(packed)?);
        }
        self.simulation.step(&self.inputs, &commands);
        if let Some(recorder) = &mut self.recorder {
            let hash = self.simulation.hash();
            recorder.record(self.simulation.state(), hash, &commands)?;
        }
        Ok(())
    }

    pub fn save_into(&self, state: &mut State) {
        state.0.clone_from(self.simulation.state());
    }

    pub fn restore(&mut self, state: &State) -> Result<()> {
        Ok(self.off_the_record("restore")?.restore(&state.0)?)
    }

    pub fn restore_snapshot(&mut self, bytes: &[u8]) -> Result<()> {
        self.restore(&State(surefoot::State::from_snapshot(bytes, self.simulation.level())?))
    }

    pub fn start_recording(&mut self) -> Result<()> {
        let simulation = self.off_the_record("startRecording")?;
        self.recorder = Some(Recorder::new(Vec::new(), simulation.level(), simulation.state())?);
        Ok(())
    }

    pub fn finish_recording(&mut self) -> Result<Vec<u8>> {
        Ok(self.recorder.take().ok_or_else(report_not_recording)?.finish()?)
    }
}

pub fn report_unrecordable(method: &str) -> JsError {
    JsError::new(&format!("`{method}` cannot be recorded: call `finishRecording` first"))
}

pub fn report_not_recording() -> JsError {
    JsError::new("nothing is being recorded: call `startRecording` first")
}

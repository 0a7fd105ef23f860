//! A simulation that scripts step, save and restore directly.

use crate::error::{ScriptResult, log_error};
use godot::prelude::func_bail;
use std::fs::File;
use std::path::Path;
use surefoot::replay::{Recorder, ReplayError};
use surefoot::{CharacterId, Command, Input, Simulation, State};

pub struct LocalSession {
    pub simulation: Simulation,
    recorder: Option<Recorder<File>>,
}

impl LocalSession {
    pub fn new(simulation: Simulation) -> Self {
        Self { simulation, recorder: None }
    }

    pub fn step(&mut self, inputs: &[(CharacterId, Input)], commands: &[Command]) {
        self.simulation.step(inputs, commands);
        if let Some(recorder) = &mut self.recorder {
            let hash = self.simulation.hash();
            if let Err(error) = recorder.record(self.simulation.state(), hash, commands) {
                log_error(format_args!("the recording has stopped: {error}"));
                self.recorder = None;
            }
        }
    }

    pub fn restore(&mut self, state: &State) -> ScriptResult {
        if self.recorder.is_some() {
            func_bail!("cannot restore a state while recording: stop the recording, or use `start_rollback()`");
        }
        Ok(self.simulation.restore(state)?)
    }

    pub fn start_recording(&mut self, path: &Path) -> Result<(), ReplayError> {
        self.stop_recording()?;
        self.recorder = Some(Recorder::create(path, self.simulation.level(), self.simulation.state())?);
        Ok(())
    }

    pub fn stop_recording(&mut self) -> Result<(), ReplayError> {
        self.recorder.take().map_or(Ok(()), |recorder| recorder.finish().map(drop))
    }
}

impl Drop for LocalSession {
    fn drop(&mut self) {
        self.stop_recording().unwrap_or_else(log_error);
    }
}

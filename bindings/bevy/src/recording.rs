//! Replays.

use crate::simulation::ActiveSimulation;
use bevy_ecs::prelude::*;
use std::collections::VecDeque;
use std::fs::File;
use std::path::PathBuf;
use surefoot::replay::{Recorder, ReplayError};
use surefoot::{Command, Level, State};

/// Insert this resource to record a replay from the next tick. Under rollback, only confirmed ticks are written.
///
/// Dropping it finishes the replay, and logs any error. So does a restore to a tick that has already been written.
#[derive(Resource)]
pub struct Recording {
    path: PathBuf,
    stage: Stage,
    /// Consecutive states that may still be rolled back, each with the commands of the tick that produced it.
    unconfirmed: VecDeque<(State, Vec<Command>)>,
}

enum Stage {
    Waiting,
    Writing(Box<Recorder<File>>),
    Failed(ReplayError),
    Finished,
}

impl Recording {
    /// A recording to `path`. It replaces only another replay.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), stage: Stage::Waiting, unconfirmed: VecDeque::new() }
    }

    /// Writes the end of the replay.
    ///
    /// # Errors
    ///
    /// If this or any earlier write failed.
    pub fn finish(&mut self) -> Result<(), ReplayError> {
        match std::mem::replace(&mut self.stage, Stage::Finished) {
            Stage::Writing(recorder) => recorder.finish().map(drop),
            Stage::Failed(error) => Err(error),
            Stage::Waiting | Stage::Finished => Ok(()),
        }
    }

    /// Call before each tick, with the state that it starts from.
    pub(crate) fn begin_tick(&mut self, state: &State) {
        match &self.stage {
            Stage::Writing(recorder) if state.tick() < recorder.tick() => self.finish_and_log(),
            Stage::Writing(_) => self.unconfirmed.retain(|(earlier, _)| earlier.tick() <= state.tick()),
            Stage::Waiting => {
                self.unconfirmed.retain(|(earlier, _)| earlier.tick() <= state.tick());
                if self.unconfirmed.is_empty() {
                    self.unconfirmed.push_back((state.clone(), Vec::new()));
                }
            }
            Stage::Failed(_) | Stage::Finished => {}
        }
    }

    /// Call after each tick.
    pub(crate) fn end_tick(&mut self, active: &ActiveSimulation) {
        if matches!(self.stage, Stage::Waiting | Stage::Writing(_)) {
            self.unconfirmed.push_back((active.simulation.state().clone(), active.commands.clone()));
        }
    }

    /// Writes the states up to and including `final_tick`.
    pub(crate) fn confirm(&mut self, level: &Level, final_tick: u32) {
        while let Some((state, commands)) = self.unconfirmed.pop_front_if(|(state, _)| state.tick() <= final_tick) {
            let result = match &mut self.stage {
                Stage::Waiting => Recorder::create(&self.path, level, &state)
                    .map(|recorder| self.stage = Stage::Writing(recorder.into())),
                Stage::Writing(recorder) => recorder.record(&state, state.hash(), &commands),
                Stage::Failed(_) | Stage::Finished => Ok(()),
            };
            if let Err(error) = result {
                log::error!("the recording to {} has stopped: {error}", self.path.display());
                self.stage = Stage::Failed(error);
            }
        }
    }

    fn finish_and_log(&mut self) {
        if matches!(self.stage, Stage::Writing(_))
            && let Err(error) = self.finish()
        {
            log::error!("cannot finish {}: {error}", self.path.display());
        }
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        self.finish_and_log();
    }
}

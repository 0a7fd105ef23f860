//! A rollback history, for a game's own networking.

use super::recording::FrameRecording;
use super::rules::ScriptGame;
use surefoot::rollback::{EventUpdate, History};

pub struct RollbackSession {
    pub history: History<ScriptGame>,
    pub recording: FrameRecording,
}

impl RollbackSession {
    pub fn new(history: History<ScriptGame>) -> Self {
        Self { history, recording: FrameRecording::default() }
    }

    /// Confirms every tick that has all its inputs.
    pub fn confirm_ticks(&mut self) {
        while let Some(frame) = self.history.confirm() {
            self.recording.record(frame);
        }
    }

    /// Re-simulates what late inputs have changed, and confirms what is complete.
    pub fn settle(&mut self) -> Vec<EventUpdate<i64>> {
        self.confirm_ticks();
        self.history.settle().to_vec()
    }
}

//! A replay that is being written.

use crate::error::log_error;
use std::path::Path;
use surefoot::output_file::OutputFile;
use surefoot::replay::{FILE_KIND, GameRecorder, ReplayError};
use surefoot::rollback::{Frame, Game, History};

/// Records a history's confirmed frames. Dropping it finishes the replay.
#[derive(Default)]
pub struct FrameRecording(Option<GameRecorder<OutputFile>>);

impl FrameRecording {
    pub fn start<G: Game>(&mut self, path: &Path, history: &History<G>) -> Result<(), ReplayError> {
        self.finish()?;
        let file = OutputFile::create(path, FILE_KIND).map_err(ReplayError::Io)?;
        self.0 = Some(GameRecorder::of_history(file, history)?);
        Ok(())
    }

    /// A failure is logged and ends the recording. The match continues.
    pub fn record<G: Game>(&mut self, frame: &Frame<G>) {
        if let Some(Err(error)) = self.0.as_mut().map(|recorder| recorder.record(frame)) {
            log_error(format_args!("the recording has stopped: {error}"));
            self.0 = None;
        }
    }

    pub fn finish(&mut self) -> Result<(), ReplayError> {
        self.0.take().map_or(Ok(()), |recorder| recorder.finish()?.sync().map_err(ReplayError::Io))
    }
}

impl Drop for FrameRecording {
    fn drop(&mut self) {
        self.finish().unwrap_or_else(log_error);
    }
}

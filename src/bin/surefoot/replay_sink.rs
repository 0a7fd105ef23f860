//! Where a command's recorder writes. It always has one, because the recorder computes the history hash.

use crate::failure::Outcome;
use crate::output::Output;
use std::io::{self, Write};

/// The replay file, or `None` to discard the bytes.
pub struct ReplaySink(pub Option<Output>);

impl ReplaySink {
    pub fn finish(self) -> Outcome {
        self.0.map_or(Ok(()), Output::finish)
    }
}

impl Write for ReplaySink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.as_mut().map_or(Ok(bytes.len()), |output| output.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.as_mut().map_or(Ok(()), Output::flush)
    }
}

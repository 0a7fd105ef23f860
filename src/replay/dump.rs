//! Keeping the last ticks at hand, to write out when a desync is found.

use super::{Options, Recorder, ReplayError};
use crate::{Command, Level, State};
use std::borrow::ToOwned;
use std::collections::VecDeque;
use std::io::Write;
use std::vec::Vec;

/// The last few confirmed ticks of movement, ready to be written as a desync dump.
///
/// Keep more ticks than it takes to hear of a desync, so that the dump starts before it. Once the buffer is full, a
/// push reuses the memory of the tick that it drops. A game that has a rollback history needs only
/// [`write_dump`](super::write_dump).
#[derive(Clone, Debug)]
pub struct RecentTicks {
    ticks: VecDeque<(State, Vec<Command>)>,
    capacity: usize,
}

impl RecentTicks {
    /// Room for the states of `ticks` ticks, and at least two.
    pub fn new(ticks: usize) -> Self {
        Self { ticks: VecDeque::new(), capacity: ticks.max(2) }
    }

    /// Adds a state and the commands of the step that led to it. A state that does not follow the last one, as after a
    /// resynchronisation, starts the buffer afresh.
    pub fn push(&mut self, state: &State, commands: &[Command]) {
        if self.ticks.back().is_some_and(|(last, _)| last.tick().checked_add(1) != Some(state.tick())) {
            self.ticks.clear();
        }
        let oldest = if self.ticks.len() == self.capacity { self.ticks.pop_front() } else { None };
        let (mut kept_state, mut kept_commands) = oldest.unwrap_or_else(|| (state.clone(), Vec::new()));
        kept_state.clone_from(state);
        commands.clone_into(&mut kept_commands);
        self.ticks.push_back((kept_state, kept_commands));
    }

    /// Writes the ticks as a dump, and gives back the sink.
    pub fn write_dump<W: Write>(&self, sink: W, level: &Level) -> Result<W, ReplayError> {
        let (start, _) = self.ticks.front().ok_or(ReplayError::NothingToDump)?;
        let mut recorder = Recorder::start(sink, level, start, Options { dump: true, game: None })?;
        for (state, commands) in self.ticks.iter().skip(1) {
            recorder.record(state, state.hash(), commands)?;
        }
        recorder.finish()
    }
}

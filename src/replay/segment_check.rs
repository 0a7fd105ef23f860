//! Simulating one segment and comparing it with the recording.
//!
//! A segment starts from a recorded keyframe, which the segment before it must arrive at byte for byte. So when all of
//! them match, nothing after the starting state has been trusted.

use super::chunk::TickChunk;
use super::error::malformed;
use super::rerun::{Hashes, KnownState, Rerun};
use super::segment::{Ending, Segment, SegmentEnd};
use super::simulator::Simulator;
use super::ticks::TickDecoder;
use super::{Fault, Fields, Header, Keyframe, Mismatch, ReplayError, TickRecord};
use crate::Digest;
use std::boxed::Box;
use std::sync::Arc;
use std::vec;

/// Why verification ends at a segment.
pub(super) enum Stop {
    End { tick: u32, hash: Digest, history_hash: Digest, ending: Ending },
    Mismatch(Mismatch),
    Error(ReplayError),
}

impl From<ReplayError> for Stop {
    fn from(error: ReplayError) -> Self {
        match error {
            ReplayError::Edited { tick, cause } => Self::from_fault(tick, Fault::Edited(cause)),
            error => Self::Error(error),
        }
    }
}

impl Stop {
    pub fn from_fault(tick: u32, fault: Fault) -> Self {
        Self::Mismatch(Mismatch { tick, fault, fields: None })
    }
}

/// A simulation part of the way through a segment.
struct SegmentRun<'a> {
    rerun: Box<dyn Rerun + 'a>,
    ticks: TickDecoder,
    chunks: vec::IntoIter<Arc<TickChunk>>,
    is_cancelled: &'a dyn Fn() -> bool,
}

impl SegmentRun<'_> {
    /// Decodes and simulates the next tick, or returns false if there is none.
    fn step(&mut self) -> Result<bool, ReplayError> {
        if (self.is_cancelled)() {
            return Ok(false);
        }
        if self.ticks.is_exhausted() {
            let Some(chunk) = self.chunks.next() else { return Ok(false) };
            self.ticks.load(chunk)?;
        }
        self.ticks.advance()?;
        self.rerun.step(&self.ticks).map(|()| true)
    }
}

/// What all the segments of a file share.
pub(super) struct SegmentChecker<'a> {
    pub header: &'a Header,
    pub simulator: Simulator<'a>,
}

impl SegmentChecker<'_> {
    /// Checks what can be checked of the starting state: that it is valid, and is the one that its hashes name.
    pub fn check_start(&self, start: &Keyframe) -> Result<(), Stop> {
        let mut rerun = self.simulator.start(start)?;
        let state = start.decode_state()?;
        if state.tick_rate() != self.header.tick_rate {
            return Err(Stop::from_fault(start.tick, Fault::Edited(malformed("the header has another tick rate"))));
        }
        let checksum = rerun.compute_hashes().rules.map_or(start.game_checksum, |checksums| checksums.game);
        let is_equal = state.tick() == start.tick && self.matches_keyframe(&mut *rerun, checksum, start)?;
        is_equal.then_some(()).ok_or(Stop::from_fault(start.tick, Fault::Keyframe))
    }

    /// Succeeds if the segment arrives at its keyframe. Once `is_cancelled` is true, the result means nothing.
    pub fn check(&self, Segment { start, chunks, end }: Segment, is_cancelled: &dyn Fn() -> bool) -> Result<(), Stop> {
        let (rerun, ticks) = (self.simulator.start(&start)?, TickDecoder::new(self.header, &start));
        let mut run = SegmentRun { rerun, ticks, chunks: chunks.into_iter(), is_cancelled };
        while run.step()? {
            if let Some(fault) = find_fault(&run.ticks.record, run.rerun.compute_hashes()) {
                let tick = run.ticks.record.tick;
                return Err(Stop::Mismatch(Mismatch { tick, fault, fields: self.explain_mismatch(run, &end) }));
            }
        }
        let TickRecord { tick, game_checksum, .. } = run.ticks.record;
        Err(match end {
            SegmentEnd::Keyframe(ref keyframe) => {
                if self.matches_keyframe(&mut *run.rerun, game_checksum, keyframe)? {
                    return Ok(());
                }
                Stop::Mismatch(Mismatch { tick, fault: Fault::Keyframe, fields: self.explain_mismatch(run, &end) })
            }
            SegmentEnd::Last { ending, history_hash } => {
                Stop::End { tick, hash: run.rerun.compute_hashes().state, history_hash, ending }
            }
            SegmentEnd::BadSignature => Stop::from_fault(tick.saturating_add(1), Fault::Signature),
            SegmentEnd::Error(error) => error.into(),
        })
    }

    /// Names the fields that differ at the segment's keyframe, if it has one and a small budget is enough to reach it.
    fn explain_mismatch(&self, mut run: SegmentRun<'_>, end: &SegmentEnd) -> Option<Fields> {
        let SegmentEnd::Keyframe(keyframe) = end else { return None };
        run.rerun.budget_mut().reset_for_explanation();
        while run.step().ok()? {}
        let simulated = run.rerun.encode_state().ok()?.into();
        Some(KnownState::from(&**keyframe).compare(&simulated, keyframe.tick, self.simulator.rules))
    }

    fn matches_keyframe(
        &self,
        rerun: &mut dyn Rerun,
        game_checksum: u64,
        keyframe: &Keyframe,
    ) -> Result<bool, ReplayError> {
        let state = rerun.encode_state()?;
        let game_state_matches = match &state.game {
            Some(game_state) => keyframe.game_state == *game_state,
            None => self.header.game.is_some() || (keyframe.game_state.is_empty() && game_checksum == 0),
        };
        Ok(game_state_matches
            && keyframe.game_checksum == game_checksum
            && keyframe.hash == rerun.compute_hashes().state
            && keyframe.state == state.movement)
    }
}

fn find_fault(record: &TickRecord, hashes: Hashes) -> Option<Fault> {
    let simulated = hashes.state.short();
    if simulated != record.hash {
        return Some(Fault::Hash { recorded: record.hash, simulated });
    }
    let checksums = hashes.rules?;
    if checksums.movement != record.hash {
        return Some(Fault::GameMovement);
    }
    (checksums.game != record.game_checksum).then_some(Fault::GameChecksum)
}

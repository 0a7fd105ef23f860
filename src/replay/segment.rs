//! Dividing a replay into segments: the ticks from one keyframe to the next, which one thread checks.
//!
//! This is the sequential part of verifying. It reads the chunks, checks their signatures and computes the history hash.

use super::chunk::{Chunk, Chunks, TickChunk};
use super::history::HistoryHasher;
use super::signature::SignatureVerifier;
use super::ticks::TickDecoder;
use super::{Fault, Header, Keyframe, ReplayError};
use crate::Digest;
use std::io::Read;
use std::sync::Arc;
use std::vec::Vec;

pub(super) struct Segment {
    pub start: Arc<Keyframe>,
    pub chunks: Vec<Arc<TickChunk>>,
    pub end: SegmentEnd,
}

/// Why a replay has no more ticks.
#[derive(Clone, Copy)]
pub(super) enum Ending {
    EndMarker,
    CutShort,
    Damaged { offset: u64 },
}

pub(super) enum SegmentEnd {
    Keyframe(Arc<Keyframe>),
    /// The replay ends here.
    Last {
        ending: Ending,
        history_hash: Digest,
    },
    /// The signature that should cover the segment is wrong. The segment has no chunks.
    BadSignature,
    Error(ReplayError),
}

/// The segments of a file, in order. The last is the one that does not end in a keyframe.
pub(super) struct Segments<'a, R> {
    chunks: Chunks<R>,
    signed_by: Option<&'a dyn SignatureVerifier>,
    next_start: Option<Arc<Keyframe>>,
    ticks: TickDecoder,
    /// `None` after a tick that does not decode, which the check of its segment reports.
    history: Option<HistoryHasher>,
}

impl<'a, R: Read> Segments<'a, R> {
    /// `chunks` must be just after `start`. With `signed_by`, only signed ticks are yielded.
    pub fn new(
        chunks: Chunks<R>,
        header: &Header,
        start: Keyframe,
        signed_by: Option<&'a dyn SignatureVerifier>,
    ) -> Self {
        let history = Some(HistoryHasher::new(header, start.hash, start.game_checksum, &start.game_state));
        Self { chunks, signed_by, ticks: TickDecoder::new(header, &start), next_start: Some(start.into()), history }
    }

    fn add_to_history(&mut self, chunk: &Arc<TickChunk>) -> Option<()> {
        let (ticks, mut history) = (&mut self.ticks, self.history.take()?);
        ticks.load(chunk.clone()).ok()?;
        while !ticks.is_exhausted() {
            ticks.advance_encoded().ok()?;
            history.add_tick(&ticks.step, &ticks.record.game_input, ticks.record.hash, ticks.record.game_checksum);
        }
        self.history = Some(history);
        Some(())
    }
}

impl<R: Read> Iterator for Segments<'_, R> {
    type Item = Segment;

    fn next(&mut self) -> Option<Segment> {
        let (start, mut chunks) = (self.next_start.take()?, Vec::new());
        let terminator = loop {
            match self.chunks.next() {
                Ok(Chunk::Ticks(chunk)) => chunks.push(chunk),
                Ok(Chunk::Keyframe(keyframe)) => break Ok(Some(keyframe)),
                Ok(Chunk::End) => break Ok(None),
                Err(error) => break Err(error),
            }
        };
        if let Some(key) = self.signed_by {
            if terminator.is_err() {
                chunks.clear();
            } else if !self.chunks.is_signed_by(key) {
                return Some(Segment { start, chunks: Vec::new(), end: SegmentEnd::BadSignature });
            }
        }
        chunks.iter().try_for_each(|chunk| self.add_to_history(chunk));
        let end_replay = |ending| {
            let history_hash = self.history.as_ref().map(HistoryHasher::finalize).unwrap_or_default();
            SegmentEnd::Last { ending, history_hash }
        };
        let end = match terminator {
            Ok(Some(keyframe)) => SegmentEnd::Keyframe(self.next_start.insert(keyframe.into()).clone()),
            Ok(None) => end_replay(Ending::EndMarker),
            Err(ReplayError::CutShort { .. }) => end_replay(Ending::CutShort),
            Err(ReplayError::Damaged { offset }) => end_replay(Ending::Damaged { offset }),
            Err(error) => SegmentEnd::Error(error),
        };
        Some(Segment { start, chunks, end })
    }
}

/// What is wrong with the signature of a replay's start, if `chunks` is just after it.
pub(super) fn find_signature_fault<R>(
    chunks: &Chunks<R>,
    header: &Header,
    key: &dyn SignatureVerifier,
) -> Option<Fault> {
    match header.signer {
        None => Some(Fault::Unsigned),
        Some(signer) if signer != key.public_key_bytes() => Some(Fault::OtherSigner),
        Some(_) => (!chunks.is_signed_by(key)).then_some(Fault::Signature),
    }
}

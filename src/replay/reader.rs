//! Reading a replay tick by tick, without simulating it.

use super::chunk::{Bookmark, Chunk, Chunks, Opening};
use super::ticks::TickDecoder;
use super::{Header, Keyframe, ReplayError, TickRecord};
use crate::{Digest, Level};
use std::io::{Read, Seek};

/// Reads what a replay holds, tick by tick, with one chunk in memory. It works for any simulation version.
///
/// Everything that it gives has matched its checksum, but nothing has been simulated: that is [`verify`](super::verify).
pub struct Reader<R> {
    pub(super) chunks: Chunks<R>,
    header: Header,
    level: Level,
    pub(super) ticks: TickDecoder,
    start: Keyframe,
    keyframe: Option<Keyframe>,
    /// What was found where a keyframe might have been. An error there must wait for the ticks before it.
    ahead: Option<Result<Chunk, ReplayError>>,
    failed: bool,
}

impl<R: Read> Reader<R> {
    /// Reads the header and the level, and stands at the first tick.
    pub fn open(source: R) -> Result<Self, ReplayError> {
        let (chunks, opening) = Chunks::open(source)?;
        Ok(Self::from_opening(opening.load_level()?, opening, chunks))
    }

    pub(super) fn from_opening(level: Level, opening: Opening, chunks: Chunks<R>) -> Self {
        let Opening { header, start, .. } = opening;
        let ticks = TickDecoder::new(&header, &start);
        Self { chunks, header, level, ticks, keyframe: Some(start.clone()), start, ahead: None, failed: false }
    }

    /// What the replay says of itself.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The level that it was recorded in.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The starting state.
    pub fn start(&self) -> &Keyframe {
        &self.start
    }

    /// The step that led to the present tick. At the first tick it has no inputs or commands.
    pub fn record(&self) -> &TickRecord {
        &self.ticks.record
    }

    /// The whole state at the present tick, if it was recorded. It always is at the first.
    pub fn keyframe(&self) -> Option<&Keyframe> {
        self.keyframe.as_ref()
    }

    /// Moves on one tick, or gives `false` at the end marker.
    ///
    /// # Errors
    ///
    /// [`ReplayError::CutShort`] if the file ends with no marker. After any error, it gives `false`.
    pub fn advance(&mut self) -> Result<bool, ReplayError> {
        if self.failed {
            return Ok(false);
        }
        self.read_tick().inspect_err(|_| self.failed = true)
    }

    fn read_tick(&mut self) -> Result<bool, ReplayError> {
        if self.ticks.is_exhausted() {
            match self.ahead.take().unwrap_or_else(|| self.chunks.next())? {
                Chunk::Ticks(chunk) => self.ticks.load(chunk)?,
                // Two keyframes never come in a row, so this is the end.
                end => {
                    self.ahead = Some(Ok(end));
                    return Ok(false);
                }
            }
        }
        self.keyframe = None;
        self.ticks.advance()?;
        if self.ticks.is_exhausted() {
            match self.chunks.next() {
                Ok(Chunk::Keyframe(keyframe)) => self.keyframe = Some(keyframe),
                other => self.ahead = Some(other),
            }
        }
        Ok(true)
    }
}

impl<R: Read + Seek> Reader<R> {
    /// Stands at a keyframe, given the place just after it.
    pub(super) fn resume(&mut self, keyframe: Keyframe, after: Bookmark) -> Result<(), ReplayError> {
        self.chunks.go_to(after)?;
        self.ticks = TickDecoder::new(&self.header, &keyframe);
        (self.keyframe, self.ahead, self.failed) = (Some(keyframe), None, false);
        Ok(())
    }
}

/// What a replay holds, by its own account.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// What it says of itself.
    pub header: Header,
    /// The tick of the starting state.
    pub first_tick: u32,
    /// The last tick that is whole.
    pub last_tick: u32,
    /// How many whole states it holds, the first included.
    pub keyframes: u64,
    /// The hash of the last state, or `None` if the replay is cut short.
    pub final_hash: Option<Digest>,
    /// The length of the file.
    pub bytes: u64,
    /// How much of that is the baked level.
    pub level_bytes: u64,
}

/// Checks every checksum and describes a replay of any simulation version, without building its level or simulating.
pub fn summarize(source: impl Read) -> Result<Summary, ReplayError> {
    let (summary, damage) = summarize_until_damage(source)?;
    damage.map_or(Ok(summary), Err)
}

/// As [`summarize`], but describes a damaged replay up to its last good tick, and returns the damage too. It still fails
/// if the level or the starting state is damaged.
pub fn summarize_until_damage(source: impl Read) -> Result<(Summary, Option<ReplayError>), ReplayError> {
    let (mut chunks, opening) = Chunks::open(source)?;
    let (mut keyframes, mut hash) = (1, opening.start.hash);
    let (is_complete, damage) = match chunks.scan(|keyframe, _| (keyframes, hash) = (keyframes + 1, keyframe.hash)) {
        Err(error) if error.is_damage() => (false, Some(error)),
        result => (result?, None),
    };
    let summary = Summary {
        first_tick: opening.start.tick,
        last_tick: chunks.at.tick,
        keyframes,
        final_hash: is_complete.then_some(hash),
        bytes: chunks.at.offset,
        level_bytes: opening.stored_level_length as u64,
        header: opening.header,
    };
    Ok((summary, damage))
}

impl<R: Read> Chunks<R> {
    /// Reads to the end, visiting each keyframe with the place just before it. Gives whether the end marker was there.
    pub(super) fn scan(&mut self, mut visit: impl FnMut(Keyframe, Bookmark)) -> Result<bool, ReplayError> {
        loop {
            let before = self.at;
            match self.next() {
                Ok(Chunk::Ticks(_)) => {}
                Ok(Chunk::Keyframe(keyframe)) => visit(keyframe, before),
                Ok(Chunk::End) => return Ok(true),
                Err(ReplayError::CutShort { .. }) => return Ok(false),
                Err(error) => return Err(error),
            }
        }
    }
}

//! Seeking and stepping through a replay, for whichever simulation follows it.

use super::chunk::{Bookmark, Chunk};
use super::ticks::TickDecoder;
use super::{Keyframe, Reader, ReplayError};
use crate::Level;
use core::num::NonZero;
use std::io::{self, Read, Seek};
use std::vec::Vec;

/// How a replay is opened for playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerOptions {
    /// Plays a damaged replay up to its last good tick, instead of refusing it. Default: false.
    pub stop_at_damage: bool,
    /// Multiplies the limits on the work and memory of an archived simulation. Default: 1.
    pub limit_scale: NonZero<u32>,
}

impl Default for PlayerOptions {
    fn default() -> Self {
        Self { stop_at_damage: false, limit_scale: NonZero::<u32>::MIN }
    }
}

/// A simulation that follows a [`Timeline`].
pub(super) trait Playback {
    /// Starts again from `keyframe`, even after an error.
    fn restore_keyframe(&mut self, keyframe: &Keyframe, level: &Level) -> Result<(), ReplayError>;

    /// Simulates the tick that `ticks` decoded last, which ends at `keyframe` if there is one. Returns false if the
    /// result does not have the recorded hashes.
    fn simulate_tick(&mut self, ticks: &TickDecoder, keyframe: Option<&Keyframe>) -> Result<bool, ReplayError>;

    /// Called after the last of a run of ticks.
    fn publish_state(&mut self) -> Result<(), ReplayError> {
        Ok(())
    }
}

/// A reader, and an index of its keyframes.
pub(super) struct Timeline<R> {
    pub reader: Reader<R>,
    /// The position just after the starting state.
    start: Bookmark,
    /// The position just before each later keyframe.
    keyframes: Vec<Bookmark>,
    pub last_tick: u32,
    pub is_complete: bool,
    pub damage: Option<ReplayError>,
    /// True after an error, until a seek has restored a keyframe.
    needs_restore: bool,
}

impl<R: Read + Seek> Timeline<R> {
    /// Checks every checksum and indexes the keyframes. `reader` must be at the first tick, and is left there.
    pub fn new(mut reader: Reader<R>, stop_at_damage: bool) -> Result<Self, ReplayError> {
        let (start, mut keyframes) = (reader.chunks.at, Vec::new());
        let (is_complete, damage) = match reader.chunks.scan(|_, before| keyframes.push(before)) {
            Err(error) if stop_at_damage && error.is_damage() => (false, Some(error)),
            result => (result?, None),
        };
        let last_tick = reader.chunks.at.tick;
        reader.chunks.go_to(start)?;
        Ok(Self { reader, start, keyframes, last_tick, is_complete, damage, needs_restore: false })
    }

    pub fn tick(&self) -> u32 {
        self.reader.record().tick
    }

    pub fn first_tick(&self) -> u32 {
        self.start.tick
    }

    /// Plays one tick, or returns false at the last.
    pub fn step(&mut self, playback: &mut impl Playback) -> Result<bool, ReplayError> {
        let tick = self.tick();
        self.play_until(tick.saturating_add(1).min(self.last_tick), playback).map(|()| self.tick() > tick)
    }

    pub fn seek(&mut self, tick: u32, playback: &mut impl Playback) -> Result<(), ReplayError> {
        let (first, last) = (self.first_tick(), self.last_tick);
        if !(first..=last).contains(&tick) {
            return Err(ReplayError::NoSuchTick { tick, first, last });
        }
        // A keyframe has no events or contacts, so one at `tick` is used only if simulating up to it fails.
        let earlier_count = self.keyframes.partition_point(|keyframe| keyframe.tick < tick);
        let earlier = self.keyframes[..earlier_count].last().copied();
        let exact = self.keyframes.get(earlier_count).copied().filter(|keyframe| keyframe.tick == tick);
        match self.play_from(earlier, tick, playback) {
            Err(_) if exact.is_some() => self.play_from(exact, tick, playback),
            result => result,
        }
    }

    /// Plays up to `tick` from the keyframe at `bookmark`, or from the starting state if there is none. If the current
    /// tick is between the two, it plays on from there.
    fn play_from(
        &mut self,
        bookmark: Option<Bookmark>,
        tick: u32,
        playback: &mut impl Playback,
    ) -> Result<(), ReplayError> {
        if self.needs_restore || !(bookmark.unwrap_or(self.start).tick..=tick).contains(&self.tick()) {
            self.needs_restore = true;
            let (keyframe, after) = match bookmark {
                Some(before) => self.read_keyframe(before)?,
                None => (self.reader.start().clone(), self.start),
            };
            playback.restore_keyframe(&keyframe, self.reader.level())?;
            self.reader.resume(keyframe, after)?;
            self.needs_restore = false;
        }
        self.play_until(tick, playback)
    }

    fn play_until(&mut self, tick: u32, playback: &mut impl Playback) -> Result<(), ReplayError> {
        let (start_tick, mut result) = (self.tick(), Ok(true));
        while self.tick() < tick && matches!(result, Ok(true)) {
            result = self.play_tick(playback);
        }
        let published = if self.tick() > start_tick { playback.publish_state() } else { Ok(()) };
        result.and(published).inspect_err(|_| self.needs_restore = true)
    }

    fn play_tick(&mut self, playback: &mut impl Playback) -> Result<bool, ReplayError> {
        if !self.reader.advance()? {
            return Ok(false);
        }
        let (header, keyframe) = (self.reader.header(), self.reader.keyframe());
        if !playback.simulate_tick(&self.reader.ticks, keyframe)? {
            if header.is_supported() && !header.dump {
                return Err(ReplayError::Desync { tick: self.tick() });
            }
            keyframe.map_or(Ok(()), |keyframe| playback.restore_keyframe(keyframe, self.reader.level()))?;
        }
        Ok(true)
    }

    fn read_keyframe(&mut self, before: Bookmark) -> Result<(Keyframe, Bookmark), ReplayError> {
        self.reader.chunks.go_to(before)?;
        match self.reader.chunks.next()? {
            Chunk::Keyframe(keyframe) => Ok((keyframe, self.reader.chunks.at)),
            _ => Err(ReplayError::Io(io::Error::other("the replay changed while it was open"))),
        }
    }
}

/// Defines the methods that every player has. The type must have the fields `timeline` and `playback`.
macro_rules! define_timeline_methods {
    () => {
        /// The replay's header.
        pub fn header(&self) -> &$crate::replay::Header {
            self.timeline.reader.header()
        }

        /// The step that led to the present tick, with the game's own input.
        pub fn record(&self) -> &$crate::replay::TickRecord {
            self.timeline.reader.record()
        }

        /// The present tick.
        pub fn tick(&self) -> u32 {
            self.timeline.tick()
        }

        /// The tick of the starting state.
        pub fn first_tick(&self) -> u32 {
            self.timeline.first_tick()
        }

        /// The last tick that can be reached.
        pub fn last_tick(&self) -> u32 {
            self.timeline.last_tick
        }

        /// Whether the replay is undamaged and has its end marker.
        pub fn is_complete(&self) -> bool {
            self.timeline.is_complete
        }

        /// What is wrong after [`last_tick`](Self::last_tick), if the replay is damaged and was opened with
        /// [`PlayerOptions::stop_at_damage`].
        pub fn damage(&self) -> Option<&ReplayError> {
            self.timeline.damage.as_ref()
        }

        /// Plays one tick, or returns `false` at the last.
        ///
        /// # Errors
        ///
        /// [`ReplayError::Desync`] if the result does not have the recorded hash.
        pub fn step(&mut self) -> Result<bool, ReplayError> {
            self.timeline.step(&mut self.playback)
        }

        /// Goes to `tick`, forwards or back, with that tick's events and contacts. It simulates at most ten seconds, and
        /// trusts the keyframe that it starts from.
        pub fn seek(&mut self, tick: u32) -> Result<(), ReplayError> {
            self.timeline.seek(tick, &mut self.playback)
        }
    };
}

pub(super) use define_timeline_methods;

//! The last few ticks of a match, and their re-simulation.

use super::events::{EventTracker, EventUpdate};
use super::game::Game;
use super::play::{Checksums, Frame, Match, Snapshot};
use super::stored_frame::StoredFrame;
use crate::StateError;
use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;
use core::mem;

/// A request that a [`History`] cannot meet. It changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HistoryError {
    /// The tick is final.
    #[error("tick {tick} is already confirmed")]
    Confirmed {
        /// The tick asked for.
        tick: u32,
    },
    /// The window is full: wait for inputs, and confirm the oldest ticks. Tick `u32::MAX` is never in the window.
    #[error("tick {tick} is too far ahead: tick {oldest} is not yet confirmed")]
    TooFarAhead {
        /// The tick asked for.
        tick: u32,
        /// The oldest tick that is not confirmed.
        oldest: u32,
    },
    /// The match has fewer seats.
    #[error("there is no seat {seat} among {seats}")]
    NoSuchSeat {
        /// The seat asked for.
        seat: usize,
        /// How many there are.
        seats: usize,
    },
}

#[derive(Clone)]
enum Given<I> {
    NotYet,
    Final(Option<I>),
}

/// A match that runs ahead of its inputs, predicts those that are missing, and goes back when it was wrong.
///
/// Each frame: [`set_input`](Self::set_input) for whatever has arrived, [`advance`](Self::advance),
/// [`confirm`](Self::confirm) the ticks that can no longer change, and [`settle`](Self::settle) before drawing.
/// A correction re-runs the rules, but moves again only the characters that it can reach.
/// Once its buffers have grown to fit, none of these allocates.
pub struct History<G: Game> {
    play: Match<G>,
    /// `kept` confirmed frames, and then one for each tick of the window.
    frames: VecDeque<StoredFrame<G>>,
    kept: usize,
    /// How many of the kept frames are real. Before the first is confirmed, the last holds the starting state.
    remembered: usize,
    /// Each seat's input, for each tick of the window.
    given: VecDeque<Vec<Given<G::Input>>>,
    /// The tick and seat of each release in the window, sorted.
    releases: Vec<(u32, u16)>,
    /// How many ticks of the window have been reached.
    reached: usize,
    /// How many of those were simulated with the inputs that now stand.
    valid_tick_count: usize,
    /// Whether `play` has gone past the valid ticks, and so must be restored.
    needs_restore: bool,
    event_tracker: EventTracker<G>,
    resimulated: u64,
    hash_buffer: Vec<u8>,
}

impl<G: Game> History<G> {
    /// A history that may run `window` ticks, at least one, past the last confirmed. Every seat is at first predicted to
    /// hold an idle player.
    pub fn new(mut play: Match<G>, seats: usize, window: usize) -> Self {
        let window = window.max(1);
        play.simulation_mut().set_rollback_window(window);
        let first = Frame { players: vec![Some(G::Input::default()); seats], ..play.blank_frame() };
        let frames = [first].into_iter().chain((0..window).map(|_| play.blank_frame())).map(StoredFrame::new).collect();
        Self {
            event_tracker: EventTracker::new(play.simulation().state().tick_rate()),
            play,
            frames,
            kept: 1,
            remembered: 0,
            given: vec![vec![Given::NotYet; seats]; window].into(),
            releases: Vec::new(),
            reached: 0,
            valid_tick_count: 0,
            needs_restore: false,
            resimulated: 0,
            hash_buffer: Vec::new(),
        }
    }

    /// Also keeps this many confirmed frames, for [`frame`](Self::frame) and [`state_at`](Self::state_at).
    pub fn keeping(mut self, frames: usize) -> Self {
        while self.kept < frames {
            self.frames.push_front(StoredFrame::new(self.play.blank_frame()));
            self.kept += 1;
        }
        self
    }

    /// The match. After a late input it is out of date until [`settle`](Self::settle) or [`advance`](Self::advance).
    pub fn present(&self) -> &Match<G> {
        &self.play
    }

    /// The tick that [`advance`](Self::advance) will simulate.
    pub fn tick(&self) -> u32 {
        self.tick_at(self.reached)
    }

    /// The oldest tick that is not confirmed.
    pub fn confirmed_tick(&self) -> u32 {
        self.confirmed().movement.tick()
    }

    /// The state that the confirmed ticks have led to.
    pub fn confirmed(&self) -> &Snapshot<G::State> {
        &self.frames[self.kept - 1].unhashed().after
    }

    /// How many ticks have been simulated a second time or more.
    pub fn resimulated(&self) -> u64 {
        self.resimulated
    }

    /// The frame of a tick, if it is kept and no late input has put it out of date. For an unconfirmed tick this hashes
    /// and copies it, which [`state_at`](Self::state_at) does not.
    pub fn frame(&self, tick: u32) -> Option<&Frame<G>> {
        self.find_frame(tick).map(StoredFrame::hashed)
    }

    fn find_frame(&self, tick: u32) -> Option<&StoredFrame<G>> {
        let offset = tick.checked_sub(self.confirmed_tick() - self.remembered as u32)? as usize;
        (offset < self.remembered + self.valid_tick_count).then(|| &self.frames[self.kept - self.remembered + offset])
    }

    /// The confirmed frames that are kept, oldest first.
    pub fn confirmed_frames(&self) -> impl Iterator<Item = &Frame<G>> {
        self.frames.range(self.kept - self.remembered..self.kept).map(StoredFrame::hashed)
    }

    /// The state before a tick, on the same terms as [`frame`](Self::frame).
    pub fn state_at(&self, tick: u32) -> Option<&Snapshot<G::State>> {
        if tick == self.confirmed_tick() {
            return Some(self.confirmed());
        }
        self.find_frame(tick.checked_sub(1)?).map(|frame| &frame.unhashed().after)
    }

    /// Gives a seat's input for a tick, or `None` if the seat is empty then. It may be early, late, or a correction.
    ///
    /// # Errors
    ///
    /// If the tick is outside the window, or there is no such seat.
    pub fn set_input(&mut self, tick: u32, seat: usize, input: Option<G::Input>) -> Result<(), HistoryError> {
        let offset = self.find_offset(tick, seat)?;
        if offset < self.valid_tick_count && self.frames[self.kept + offset].unhashed().players[seat] != input {
            self.invalidate_from(offset);
        }
        self.given[offset][seat] = Given::Final(input);
        Ok(())
    }

    /// Tells the rules on `tick` that the player in `seat` has [left for good](super::Tick::released_seats).
    ///
    /// # Errors
    ///
    /// If the tick is outside the window, or there is no such seat.
    pub fn release_seat(&mut self, tick: u32, seat: u16) -> Result<(), HistoryError> {
        let offset = self.find_offset(tick, seat.into())?;
        if let Err(index) = self.releases.binary_search(&(tick, seat)) {
            self.releases.insert(index, (tick, seat));
            self.invalidate_from(offset);
        }
        Ok(())
    }

    /// Simulates one more tick, after any that late inputs have changed.
    ///
    /// # Errors
    ///
    /// If the window is full.
    pub fn advance(&mut self) -> Result<(), HistoryError> {
        if self.reached == self.window_length() {
            return Err(HistoryError::TooFarAhead { tick: self.tick(), oldest: self.confirmed_tick() });
        }
        self.simulate(self.reached + 1);
        Ok(())
    }

    /// Re-simulates the ticks that late inputs have changed, and returns the event updates since the last call.
    pub fn settle(&mut self) -> &[EventUpdate<G::Event>] {
        self.simulate(self.reached);
        // With no unconfirmed tick the match may have ended, so no cancellation can wait for a later tick.
        if self.reached == 0 {
            self.event_tracker.cancel_all();
        } else {
            self.event_tracker.cancel_expired(self.tick());
        }
        self.event_tracker.publish()
    }

    /// Confirms the oldest tick, if it has been reached and has every seat's input. Record the frames that this returns.
    pub fn confirm(&mut self) -> Option<&Frame<G>> {
        let complete = self.reached > 0 && self.given[0].iter().all(|given| matches!(given, Given::Final(_)));
        complete.then(|| self.force_confirm())
    }

    /// Confirms the oldest tick whether or not it has been reached. Predictions stand for any missing inputs.
    /// At tick `u32::MAX` it changes nothing, and returns the last frame again.
    pub fn force_confirm(&mut self) -> &Frame<G> {
        if self.window_length() == 0 {
            return self.frames[self.kept - 1].hashed();
        }
        self.simulate(1);
        let confirmed_tick = self.confirmed_tick();
        self.releases.retain(|&(tick, _)| tick > confirmed_tick);
        self.event_tracker.confirm_tick(confirmed_tick);
        self.given[0].fill(Given::NotYet);
        self.given.rotate_left(1);
        self.frames.rotate_left(1);
        self.remembered = self.kept.min(self.remembered + 1);
        self.reached -= 1;
        self.valid_tick_count -= 1;
        self.frames[self.kept - 1].update_checksums(&mut self.hash_buffer)
    }

    /// Takes an authority's word for the confirmed state. If it is for the [confirmed tick](Self::confirmed_tick), later
    /// ticks are re-simulated from it. If not, the history starts again there: their inputs are forgotten and their
    /// events cancelled.
    ///
    /// # Errors
    ///
    /// If the state belongs to another level. Nothing changes then.
    pub fn restore(&mut self, snapshot: &Snapshot<G::State>) -> Result<(), StateError> {
        self.play.restore(snapshot)?;
        if snapshot.movement.tick() != self.confirmed_tick() {
            self.cancel_window();
            self.remembered = 0;
        }
        let confirmed = &mut self.frames[self.kept - 1];
        confirmed.edit().after.clone_from(snapshot);
        confirmed.update_checksums(&mut self.hash_buffer);
        (self.valid_tick_count, self.needs_restore) = (0, false);
        Ok(())
    }

    /// Goes back to the confirmed state, as at the end of a match. Later inputs are forgotten and their events cancelled.
    pub fn forget_predictions(&mut self) {
        self.cancel_window();
        self.play.restore(&self.frames[self.kept - 1].unhashed().after).expect("the match saved this state itself");
    }

    /// The checksums of the state before a tick that is kept or reached. It is re-simulated first if need be.
    pub fn checksums_at(&mut self, tick: u32) -> Option<Checksums> {
        if !(self.confirmed_tick()..=self.tick()).contains(&tick) {
            return self.frame(tick.checked_sub(1)?).map(|frame| frame.checksums);
        }
        let offset = (tick - self.confirmed_tick()) as usize;
        self.simulate(offset);
        Some(self.frames[self.kept + offset - 1].update_checksums(&mut self.hash_buffer).checksums)
    }

    /// The number of ticks in the window, which ends before tick `u32::MAX`.
    fn window_length(&self) -> usize {
        self.given.len().min((u32::MAX - self.confirmed_tick()) as usize)
    }

    /// The offset of `tick` in the window, if both `tick` and `seat` are in range.
    fn find_offset(&self, tick: u32, seat: usize) -> Result<usize, HistoryError> {
        let (oldest, seats) = (self.confirmed_tick(), self.given[0].len());
        let offset = tick.checked_sub(oldest).ok_or(HistoryError::Confirmed { tick })? as usize;
        if offset >= self.window_length() {
            Err(HistoryError::TooFarAhead { tick, oldest })
        } else if seat >= seats {
            Err(HistoryError::NoSuchSeat { seat, seats })
        } else {
            Ok(offset)
        }
    }

    fn invalidate_from(&mut self, offset: usize) {
        if offset < self.valid_tick_count {
            (self.valid_tick_count, self.needs_restore) = (offset, true);
        }
    }

    fn cancel_window(&mut self) {
        self.releases.clear();
        self.event_tracker.cancel_all();
        self.given.iter_mut().for_each(|given| given.fill(Given::NotYet));
        (self.reached, self.valid_tick_count, self.needs_restore) = (0, 0, false);
    }

    fn tick_at(&self, offset: usize) -> u32 {
        self.confirmed_tick() + offset as u32
    }

    /// Simulates until the first `ticks` of the window are valid.
    fn simulate(&mut self, ticks: usize) {
        while self.valid_tick_count < ticks {
            let tick = self.tick_at(self.valid_tick_count);
            let mut frames = self.frames.range_mut(self.kept + self.valid_tick_count - 1..);
            let (Some(previous), Some(frame)) = (frames.next(), frames.next()) else {
                unreachable!("there is a frame for each tick of the window, and one before them")
            };
            let (previous, frame) = (previous.unhashed(), frame.edit());
            if mem::take(&mut self.needs_restore) {
                self.play.restore(&previous.after).expect("the match saved this state itself");
            }
            frame.players.clear();
            frame.players.extend(self.given[self.valid_tick_count].iter().zip(&previous.players).map(
                |pair| match pair {
                    (Given::Final(input), _) => input.clone(),
                    (Given::NotYet, last) => last.as_ref().map(G::predict),
                },
            ));
            frame.released_seats.clear();
            frame
                .released_seats
                .extend(self.releases.iter().filter(|release| release.0 == tick).map(|&(_, seat)| seat));
            self.resimulated += u64::from(self.valid_tick_count < self.reached);
            self.play.advance_without_checksums(frame);
            self.event_tracker.record_tick(tick, &frame.events);
            self.valid_tick_count += 1;
            self.reached = self.reached.max(self.valid_tick_count);
        }
    }
}

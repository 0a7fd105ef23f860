//! A client's part in a running match: it predicts its seat, and checks each confirmed tick against the server.

use super::clock::Clock;
use super::event::{ClientError, ClientEvent};
use super::input_encoder::InputEncoder;
use crate::DecodeError;
use crate::net::protocol::LAST_TICK;
use crate::net::tick_inputs::TickDecoder;
use crate::net::{ClientMessage, MAX_SEATS, Mode, Welcome};
use crate::rollback::{EventUpdate, Game, History, Match, limit_input};
use alloc::collections::VecDeque;
use alloc::format;
use alloc::vec::Vec;
use core::mem;
use core::time::Duration;

/// How many confirmed ticks a client keeps, to show in a dump what led up to a desync.
const KEPT_TICKS: usize = 8;

pub(super) struct Prediction<G: Game> {
    pub history: History<G>,
    pub clock: Clock,
    pub is_in_sync: bool,
    /// `None` for a spectator, and once the match has ended.
    pub seat_terms: Option<Welcome>,
    /// Each seat's input in the last confirmed tick.
    players: Vec<Option<G::Input>>,
    tick_decoder: TickDecoder,
    input_encoder: InputEncoder,
    /// `history.resimulated()` after the last update.
    resimulated_count: u64,
    /// The most ticks re-simulated in one update since the last report.
    rollback_depth: u64,
}

impl<G: Game> Prediction<G> {
    pub fn new(
        play: Match<G>,
        seat_terms: Option<Welcome>,
        players: Vec<Option<G::Input>>,
    ) -> Result<Self, ClientError> {
        let min_seat_count = seat_terms.map_or(0, |terms| usize::from(terms.seat)) + 1;
        expect(play.tick() <= LAST_TICK && (min_seat_count..=MAX_SEATS).contains(&players.len()))?;
        let clock = Clock::new(play.tick(), play.simulation().state().tick_rate());
        let window = seat_terms.filter(|terms| terms.mode == Mode::Rollback).map_or(1, |terms| terms.window as usize);
        let mut prediction = Self {
            history: History::new(play, players.len(), window).keeping(KEPT_TICKS),
            clock,
            is_in_sync: true,
            seat_terms,
            players,
            tick_decoder: TickDecoder::new(),
            input_encoder: InputEncoder::default(),
            resimulated_count: 0,
            rollback_depth: 0,
        };
        prediction.set_inputs();
        Ok(prediction)
    }

    pub fn update(
        &mut self,
        elapsed: Duration,
        mut get_input: impl FnMut(u32) -> G::Input,
        outbox: &mut VecDeque<Vec<u8>>,
    ) -> &[EventUpdate<G::Event>] {
        let history = &mut self.history;
        let previous_count = mem::replace(&mut self.resimulated_count, history.resimulated());
        self.rollback_depth = self.rollback_depth.max(self.resimulated_count - previous_count);
        let (confirmed, tick_rate) = (history.confirmed_tick(), history.confirmed().movement.tick_rate());
        let window = self.seat_terms.map_or(0, |terms| terms.window);
        let due_ticks = self.clock.advance(elapsed, confirmed..confirmed + window);
        let Some(terms) = self.seat_terms else { return history.settle() };
        for tick in due_ticks {
            let input = limit_input(&get_input(tick));
            if terms.mode == Mode::Rollback {
                let predicted = history.set_input(tick, terms.seat.into(), Some(input.clone()));
                predicted.and_then(|()| history.advance()).expect("the clock keeps within the window");
                if (tick + 1).is_multiple_of(tick_rate) {
                    let depth = u16::try_from(mem::take(&mut self.rollback_depth)).unwrap_or(u16::MAX);
                    outbox.push_back(ClientMessage::<G::Input>::RollbackDepth(depth).encode());
                }
            }
            outbox.push_back(self.input_encoder.encode(tick, input));
        }
        history.settle()
    }

    /// Applies a tick message.
    pub fn confirm(
        &mut self,
        checksum: u64,
        changes: &[u8],
        outbox: &mut VecDeque<Vec<u8>>,
    ) -> Result<Option<ClientEvent<'_, G>>, ClientError> {
        let tick = self.history.confirmed_tick();
        expect(tick < LAST_TICK)?;
        for seat in self.tick_decoder.decode(changes, &mut self.players)? {
            let released = self.history.release_seat(tick, seat);
            released.map_err(|_| DecodeError::Malformed(format!("released seat {seat} does not exist")))?;
        }
        self.set_inputs();
        let is_equal = self.history.force_confirm().checksums.combined() == checksum;
        Ok(match (self.is_in_sync, is_equal) {
            (true, true) => self.history.frame(tick).map(ClientEvent::Confirmed),
            (true, false) => {
                self.is_in_sync = false;
                outbox.push_back(ClientMessage::<G::Input>::Resync(tick + 1).encode());
                Some(ClientEvent::Desynced(&self.history))
            }
            (false, _) => None,
        })
    }

    /// Sets every seat's input for the oldest tick that is not confirmed.
    fn set_inputs(&mut self) {
        let tick = self.history.confirmed_tick();
        for (seat, input) in self.players.iter().enumerate() {
            self.history.set_input(tick, seat, input.clone()).expect("the history has a seat for each player");
        }
    }
}

pub(super) fn expect(condition: bool) -> Result<(), ClientError> {
    if condition { Ok(()) } else { Err(ClientError::Unexpected) }
}

//! Tracks each reported event through re-simulation, so that an event which a correction changes slightly is not
//! reported twice.

use super::game::{Game, MatchEvent};
use crate::CharacterId;
use alloc::collections::VecDeque;
use alloc::vec::Vec;

/// A correction may move an event by up to 1/10 s, rounded up to whole ticks, and it is still the same event.
const TOLERANCES_PER_SECOND: u32 = 10;

/// The stage of an event. Each is `New` once, and later either `Cancelled` or `Confirmed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EventStatus {
    /// It has happened, as far as is known. Start its sound or effect.
    New,
    /// It resulted from a wrong prediction. Stop what it started.
    Cancelled,
    /// It can no longer be undone. Count the score.
    Confirmed,
}

/// Identifies one event in every [`EventUpdate`] of one [`History`](super::History). It differs between machines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EventId(pub u64);

/// A change in the status of one event.
///
/// Re-simulation that raises [the same event](Game::is_same_event) within 0.1 s of its earlier tick causes no update.
/// So `tick` and `event` may differ slightly between `New` and the later update, which has the latest values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EventUpdate<E> {
    /// The same for both updates of one event. Key its sound or effect by it.
    pub id: EventId,
    /// The tick whose inputs caused it. It shows in the state of the next, which is the tick that a movement event names.
    pub tick: u32,
    /// The new status.
    pub status: EventStatus,
    /// The event.
    pub event: MatchEvent<E>,
}

/// An event that has been reported as `New`, and not yet as `Cancelled` or `Confirmed`.
struct PendingEvent<E> {
    id: EventId,
    tick: u32,
    event: MatchEvent<E>,
}

impl<E: Clone> PendingEvent<E> {
    fn to_update(&self, status: EventStatus) -> EventUpdate<E> {
        EventUpdate { id: self.id, tick: self.tick, status, event: self.event.clone() }
    }
}

/// A pending event whose tick has been rolled back.
struct StaleEvent<E> {
    pending: PendingEvent<E>,
    /// True once re-simulation has raised the event again.
    is_matched: bool,
}

/// The order of the stale events. Those that can match one event form a contiguous range.
type SortKey = (Option<CharacterId>, u32);

fn get_sort_key<E>(event: &MatchEvent<E>, tick: u32) -> SortKey {
    match event {
        MatchEvent::Movement(event) => (event.character, tick),
        MatchEvent::Game(_) => (None, tick),
    }
}

fn is_same_event<G: Game>(old: &MatchEvent<G::Event>, new: &MatchEvent<G::Event>) -> bool {
    match (old, new) {
        (MatchEvent::Movement(old), MatchEvent::Movement(new)) => old.is_same_occurrence(new),
        (MatchEvent::Game(old), MatchEvent::Game(new)) => G::is_same_event(old, new),
        _ => false,
    }
}

/// Gives each event one id across re-simulations, and reports the changes in its status.
///
/// A [`History`](super::History) has its own. Use one directly when another library does the rolling back.
pub struct EventTracker<G: Game> {
    /// The pending events of the ticks as last simulated, in order.
    current: VecDeque<PendingEvent<G::Event>>,
    stale: Vec<StaleEvent<G::Event>>,
    tolerance_ticks: u32,
    next_id: EventId,
    updates: Vec<EventUpdate<G::Event>>,
    /// How many of `updates` the last call of [`Self::publish`] returned.
    published_count: usize,
}

impl<G: Game> EventTracker<G> {
    /// A tracker with no events, for a match at `tick_rate`.
    pub fn new(tick_rate: u32) -> Self {
        Self {
            current: VecDeque::new(),
            stale: Vec::new(),
            tolerance_ticks: tick_rate.div_ceil(TOLERANCES_PER_SECOND),
            next_id: EventId(0),
            updates: Vec::new(),
            published_count: 0,
        }
    }

    /// Records the `events` of a simulation of `tick`, which invalidates any earlier simulation of it or of later ticks.
    pub fn record_tick(&mut self, tick: u32, events: &[MatchEvent<G::Event>]) {
        self.invalidate_from(tick);
        for event in events {
            let matched_id = self.match_stale_event(tick, event);
            let pending = PendingEvent { id: matched_id.unwrap_or(self.next_id), tick, event: event.clone() };
            if matched_id.is_none() {
                self.next_id.0 += 1;
                self.updates.push(pending.to_update(EventStatus::New));
            }
            self.current.push_back(pending);
        }
    }

    /// Confirms the events of `tick`, which is the oldest unconfirmed tick.
    pub fn confirm_tick(&mut self, tick: u32) {
        while let Some(pending) = self.current.pop_front_if(|pending| pending.tick == tick) {
            self.updates.push(pending.to_update(EventStatus::Confirmed));
        }
    }

    /// Cancels the stale events that neither `next_tick` nor a later tick can match.
    pub fn cancel_expired(&mut self, next_tick: u32) {
        let min_tick = next_tick.saturating_sub(self.tolerance_ticks);
        self.cancel_stale_if(|pending| pending.tick < min_tick);
    }

    /// Cancels every pending event.
    pub fn cancel_all(&mut self) {
        self.invalidate_from(0);
        self.cancel_stale_if(|_| true);
    }

    /// The updates since the last call.
    pub fn publish(&mut self) -> &[EventUpdate<G::Event>] {
        self.updates.drain(..self.published_count);
        self.published_count = self.updates.len();
        &self.updates
    }

    fn invalidate_from(&mut self, tick: u32) {
        if self.current.back().is_none_or(|last| last.tick < tick) {
            return;
        }
        let first_index = self.current.partition_point(|pending| pending.tick < tick);
        self.stale.retain(|stale| !stale.is_matched);
        self.stale.extend(self.current.drain(first_index..).map(|pending| StaleEvent { pending, is_matched: false }));
        self.stale.sort_unstable_by_key(|StaleEvent { pending, .. }| {
            (get_sort_key(&pending.event, pending.tick), pending.id)
        });
    }

    /// Finds the stale event that `event` repeats, preferring the nearest tick, and marks it as matched.
    fn match_stale_event(&mut self, tick: u32, event: &MatchEvent<G::Event>) -> Option<EventId> {
        let (min_key, max_key) = (
            get_sort_key(event, tick.saturating_sub(self.tolerance_ticks)),
            get_sort_key(event, tick.saturating_add(self.tolerance_ticks)),
        );
        let get_key = |stale: &StaleEvent<G::Event>| get_sort_key(&stale.pending.event, stale.pending.tick);
        let first_index = self.stale.partition_point(|stale| get_key(stale) < min_key);
        let best = self.stale[first_index..]
            .iter_mut()
            .take_while(|stale| get_key(stale) <= max_key)
            .filter(|stale| !stale.is_matched && is_same_event::<G>(&stale.pending.event, event))
            .min_by_key(|stale| (stale.pending.tick.abs_diff(tick), stale.pending.event != *event))?;
        best.is_matched = true;
        Some(best.pending.id)
    }

    fn cancel_stale_if(&mut self, should_cancel: impl Fn(&PendingEvent<G::Event>) -> bool) {
        let removed = self.stale.extract_if(.., |stale| stale.is_matched || should_cancel(&stale.pending));
        let cancelled = removed.filter(|stale| !stale.is_matched);
        self.updates.extend(cancelled.map(|stale| stale.pending.to_update(EventStatus::Cancelled)));
    }
}

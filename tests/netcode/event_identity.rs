//! Events that a rollback changes slightly are not reported again.

use crate::brawler::empty_arena;
use crate::common::movement;
use surefoot::math::{Angle, Scalar};
use surefoot::rollback::{EventStatus, Game, History, Match, MatchEvent, Tick};
use surefoot::{EventKind, Input};

/// Runs forward with a yaw that changes on every tick, so that every prediction is wrong.
fn make_mouse_look_input(seat: usize, tick: u32) -> Input {
    let (seat, tick) = (seat as i32, tick as i32);
    let sway = Angle::from_degrees(Scalar::from_int(tick * (2 + seat % 3) + 50 * seat)).sin_cos().0 * 25;
    let yaw = Angle::from_degrees(Scalar::from_int(45 * seat + tick * (seat % 2 * 2 - 1)) + sway);
    Input::local(Scalar::ONE, Scalar::ZERO, yaw)
}

#[test]
fn mouse_look_cancels_few_hit_events() {
    const SEAT_COUNT: usize = 8;
    const LATENCY_TICKS: u32 = 6;
    let mut history = History::new(movement(), SEAT_COUNT, 8);
    let (mut new_count, mut cancelled_count, mut confirmed_count) = (0, 0, 0);
    for now in 0..1800 {
        history.set_input(now, 0, Some(make_mouse_look_input(0, now))).unwrap();
        history.advance().unwrap();
        if let Some(tick) = now.checked_sub(LATENCY_TICKS) {
            for seat in 1..SEAT_COUNT {
                history.set_input(tick, seat, Some(make_mouse_look_input(seat, tick))).unwrap();
            }
            history.confirm().unwrap();
        }
        for update in history.settle() {
            if matches!(update.event, MatchEvent::Movement(event) if matches!(event.kind, EventKind::Hit { .. })) {
                match update.status {
                    EventStatus::New => new_count += 1,
                    EventStatus::Cancelled => cancelled_count += 1,
                    EventStatus::Confirmed => confirmed_count += 1,
                }
            }
        }
    }
    println!("{new_count} new, {cancelled_count} cancelled, {confirmed_count} confirmed");
    // A contact that was predicted and did not happen is still cancelled.
    assert!(confirmed_count > 50 && cancelled_count < confirmed_count / 2, "{cancelled_count} of {confirmed_count}");
}

/// Each non-zero input raises an event with that value. Values in one decade are the same event.
struct Signals;

impl Game for Signals {
    type Input = u8;
    type State = ();
    type Event = u8;

    fn name(&self) -> &str {
        "signals"
    }

    fn is_same_event(old: &u8, new: &u8) -> bool {
        old / 10 == new / 10
    }

    fn predict(_: &u8) -> u8 {
        0
    }

    fn tick(&self, (): &mut (), players: &[Option<u8>], tick: &mut Tick<'_, u8>) {
        players.iter().flatten().filter(|&&value| value != 0).for_each(|&value| tick.emit(value));
    }
}

/// A history of 20 unconfirmed ticks, in which the event 11 at `tick` has been reported with the id 0.
fn start_with_event_at(tick: u32) -> History<Signals> {
    let mut history = History::new(Match::new(Signals, (), empty_arena()), 2, 40);
    history.set_input(tick, 0, Some(11)).unwrap();
    (0..20).for_each(|_| history.advance().unwrap());
    assert_eq!(settle(&mut history), [(0, tick, EventStatus::New, 11)]);
    history
}

/// The id, tick, status and value of each update.
fn settle(history: &mut History<Signals>) -> Vec<(u64, u32, EventStatus, u8)> {
    let updates = history.settle().iter().map(|update| match update.event {
        MatchEvent::Game(value) => (update.id.0, update.tick, update.status, value),
        MatchEvent::Movement(event) => panic!("unexpected {event:?}"),
    });
    updates.collect()
}

fn set_inputs(history: &mut History<Signals>, inputs: &[(u32, u8)]) {
    inputs.iter().for_each(|&(tick, value)| history.set_input(tick, 0, Some(value)).unwrap());
}

#[test]
fn an_event_that_moves_by_a_tenth_of_a_second_keeps_its_id_and_is_confirmed_with_its_final_values() {
    for tick in [4, 10, 16] {
        let mut history = start_with_event_at(10);
        set_inputs(&mut history, &[(10, 0), (tick, 12)]);
        assert_eq!(settle(&mut history), []);
        (0..20).for_each(|_| _ = history.force_confirm());
        assert_eq!(settle(&mut history), [(0, tick, EventStatus::Confirmed, 12)]);
    }
}

#[test]
fn an_event_that_moves_further_or_changes_identity_is_replaced() {
    for (tick, value) in [(3, 11), (17, 11), (10, 21)] {
        let mut history = start_with_event_at(10);
        set_inputs(&mut history, &[(10, 0), (tick, value)]);
        assert_eq!(settle(&mut history), [(1, tick, EventStatus::New, value), (0, 10, EventStatus::Cancelled, 11)]);
    }
}

#[test]
fn an_event_is_matched_only_once() {
    let mut history = start_with_event_at(10);
    history.set_input(10, 1, Some(11)).unwrap();
    assert_eq!(settle(&mut history), [(1, 10, EventStatus::New, 11)]);
}

#[test]
fn an_event_that_moves_past_the_present_keeps_its_id() {
    let mut history = start_with_event_at(19);
    set_inputs(&mut history, &[(19, 0), (22, 11)]);
    for _ in 0..10 {
        assert_eq!(settle(&mut history), []);
        history.advance().unwrap();
    }
}

#[test]
fn a_recent_event_is_cancelled_when_its_tolerance_ends_or_every_tick_is_confirmed() {
    for should_confirm in [false, true] {
        let mut history = start_with_event_at(19);
        set_inputs(&mut history, &[(19, 0)]);
        assert_eq!(settle(&mut history), []);
        if should_confirm {
            (0..20).for_each(|_| _ = history.force_confirm());
        } else {
            (0..6).for_each(|_| history.advance().unwrap());
        }
        assert_eq!(settle(&mut history), [(0, 19, EventStatus::Cancelled, 11)]);
    }
}

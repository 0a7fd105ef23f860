//! Late inputs, corrections, events and memory.

use crate::brawler::{self, Brawler, Controls, Moment};
use crate::common::{SeededRng, movement, wander};
use surefoot::math::Vec3;
use surefoot::rollback::{EventStatus, EventUpdate, History, HistoryError, Match, MatchEvent, Movement};
use surefoot::{CharacterId, Input, codec};

fn moments(news: &[EventUpdate<Moment>]) -> Vec<(u32, EventStatus, Moment)> {
    let of_game = |update: &EventUpdate<Moment>| match update.event {
        MatchEvent::Game(moment) => Some((update.tick, update.status, moment)),
        MatchEvent::Movement(_) => None,
    };
    news.iter().filter_map(of_game).collect()
}

#[test]
fn inputs_that_come_late_and_out_of_order_confirm_what_punctual_ones_would() {
    const TICKS: u32 = 600;
    let (mut rng, mut punctual) = (SeededRng::new(1), brawler::new_match());
    let mut history = History::new(brawler::new_match(), 4, 12);
    let (mut in_flight, mut shown, mut confirmed, mut true_events) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut cancelled = 0;
    for now in 0..TICKS + 10 {
        if now < TICKS {
            in_flight.extend((0..4).map(|seat| (now + rng.below(10), now, seat)));
        }
        for (_, tick, seat) in in_flight.extract_if(.., |(arrival, ..)| *arrival == now) {
            history.set_input(tick, seat, Some(brawler::bot(seat, tick))).unwrap();
        }
        if now < TICKS {
            history.advance().unwrap();
        }
        while let Some(frame) = history.confirm() {
            let tick = frame.tick();
            punctual.advance(&[0, 1, 2, 3].map(|seat| Some(brawler::bot(seat, tick))));
            assert_eq!((frame.checksums, &*frame.commands), (punctual.checksums(), punctual.commands()), "tick {tick}");
            true_events.extend(punctual.events().map(|event| (tick, event)));
        }
        for EventUpdate { id, tick, status, event } in history.settle().iter().cloned() {
            if status == EventStatus::New {
                shown.push(id);
                continue;
            }
            shown.remove(shown.iter().position(|&seen| seen == id).expect("it was new"));
            match status {
                EventStatus::Confirmed => confirmed.push((tick, event)),
                _ => cancelled += 1,
            }
        }
    }
    assert_eq!(history.confirmed_tick(), TICKS);
    assert_eq!(history.present().snapshot(), punctual.snapshot());
    assert_eq!((confirmed, shown), (true_events.clone(), Vec::new()));
    assert!(cancelled > 0 && history.resimulated() > 500, "{cancelled} cancelled, {}", history.resimulated());
    assert!(true_events.iter().any(|(_, event)| matches!(event, MatchEvent::Game(Moment::KnockedOut { .. }))));
}

#[test]
fn a_corrected_input_cancels_its_dash_and_a_repeated_event_is_not_news() {
    let run = Controls { walk: Input::toward(Vec3::X), ..Controls::default() };
    let mut history = History::new(brawler::new_match(), 1, 30);
    history.set_input(0, 0, Some(run)).unwrap();
    history.set_input(10, 0, Some(Controls { dash: true, ..run })).unwrap();
    (0..20).for_each(|_| history.advance().unwrap());
    let (joined, dashed) = (Moment::Joined(CharacterId(0)), Moment::Dashed(CharacterId(0)));
    assert_eq!(moments(history.settle()), [(0, EventStatus::New, joined), (10, EventStatus::New, dashed)]);

    // The first tick is simulated again as well, and joins the player again.
    history.set_input(0, 0, Some(Controls::default())).unwrap();
    history.set_input(1, 0, Some(run)).unwrap();
    history.set_input(10, 0, Some(run)).unwrap();
    history.set_input(17, 0, Some(Controls { dash: true, ..run })).unwrap();
    assert_eq!(moments(history.settle()), [(17, EventStatus::New, dashed), (10, EventStatus::Cancelled, dashed)]);
    assert!(history.frame(10).unwrap().commands.is_empty());
    assert_eq!(history.frame(17).unwrap().commands.len(), 1);
    assert_eq!(history.frame(18).unwrap().players, [Some(run)], "the game's prediction lets go of the button");

    (0..18).for_each(|tick| assert_eq!(history.force_confirm().tick(), tick));
    assert_eq!(moments(history.settle()), [(0, EventStatus::Confirmed, joined), (17, EventStatus::Confirmed, dashed)]);
}

#[test]
fn an_input_that_was_predicted_rightly_costs_no_rollback() {
    let mut history = History::new(brawler::new_match(), 2, 8);
    (0..8).for_each(|_| history.advance().unwrap());
    history.set_input(3, 1, Some(Controls::default())).unwrap();
    history.settle();
    assert_eq!(history.resimulated(), 0);
    history.set_input(3, 1, None).unwrap();
    assert_eq!(moments(history.settle()).last(), Some(&(3, EventStatus::New, Moment::Left(CharacterId(1)))));
    assert_eq!(history.resimulated(), 5);
}

#[test]
fn ticks_outside_the_window_are_refused() {
    let mut history = History::new(movement(), 2, 4).keeping(2);
    (0..4).for_each(|_| history.advance().unwrap());
    assert_eq!(history.advance(), Err(HistoryError::TooFarAhead { tick: 4, oldest: 0 }));
    history.set_input(0, 0, None).unwrap();
    assert!(history.confirm().is_none(), "one seat has not spoken");
    (0..3).for_each(|tick| assert_eq!(history.force_confirm().tick(), tick));
    assert_eq!(history.set_input(2, 0, None), Err(HistoryError::Confirmed { tick: 2 }));
    assert_eq!(history.set_input(7, 0, None), Err(HistoryError::TooFarAhead { tick: 7, oldest: 3 }));
    assert_eq!(history.set_input(6, 2, None), Err(HistoryError::NoSuchSeat { seat: 2, seats: 2 }));
    history.settle();
    let kept: Vec<_> = (0..8).filter_map(|tick| history.frame(tick)).map(|frame| frame.tick()).collect();
    assert_eq!(kept, [1, 2, 3]);
}

#[test]
fn a_state_from_another_tick_starts_the_history_again() {
    let mut ahead = brawler::new_match();
    (0..50).for_each(|tick| ahead.advance(&[Some(brawler::bot(0, tick))]));
    let mut history = History::<Brawler>::new(brawler::new_match(), 1, 8);
    history.advance().unwrap();
    history.settle();
    history.restore(&ahead.snapshot()).unwrap();
    assert_eq!(moments(history.settle()), [(0, EventStatus::Cancelled, Moment::Joined(CharacterId(0)))]);
    history.set_input(50, 0, Some(Controls::default())).unwrap();
    ahead.advance(&[Some(Controls::default())]);
    assert_eq!(history.force_confirm().checksums, ahead.checksums());
}

#[test]
fn saving_and_restoring_allocate_nothing_once_warm() {
    let mut spawned = movement();
    spawned.advance(&[Some(Input::default()); 8]);
    let mut history = History::new(spawned, 8, 9);
    let start = history.confirmed().clone();
    // Each tick rolls back eight, since every input comes that late and many were mispredicted.
    let mut play = || {
        history.restore(&start).unwrap();
        for now in 1..1 + 8 + 100 {
            history.advance().unwrap();
            if now > 8 {
                (0..8).for_each(|seat| history.set_input(now - 8, seat, Some(wander(seat, 9 * now))).unwrap());
                history.confirm().unwrap();
            }
            history.settle();
        }
        history.resimulated()
    };
    // The ring turns a whole number of times, so the second run asks of each frame what the first did.
    play();
    let before = play();
    let mut after = 0;
    assert_eq!(allocation_counter::measure(|| after = play()).count_total, 0);
    assert!(after - before > 600, "{} ticks were re-simulated", after - before);
}

/// A match in an empty world whose tick counter is `tick`.
fn start_match_at(tick: u32) -> Match<Movement> {
    let mut simulation = brawler::empty_arena();
    let mut bytes = codec::encode(simulation.state());
    simulation.step(&[], &[]);
    let offset = bytes.iter().zip(codec::encode(simulation.state())).position(|(old, new)| *old != new).unwrap();
    bytes[offset..offset + 4].copy_from_slice(&tick.to_le_bytes());
    simulation.restore(&codec::decode(&bytes).unwrap()).unwrap();
    Match::new(Movement, movement().state().clone(), simulation)
}

#[test]
fn the_history_stops_at_the_last_tick() {
    const LAST: u32 = u32::MAX;
    let mut history = History::new(start_match_at(LAST - 2), 1, 8).keeping(4);
    history.advance().and_then(|()| history.advance()).unwrap();
    let too_far_ahead = Err(HistoryError::TooFarAhead { tick: LAST, oldest: LAST - 2 });
    assert_eq!((history.advance(), history.set_input(LAST, 0, None)), (too_far_ahead, too_far_ahead));
    assert_eq!(history.set_input(0, 0, None), Err(HistoryError::Confirmed { tick: 0 }));
    assert_eq!([(); 3].map(|()| history.force_confirm().tick()), [LAST - 2, LAST - 1, LAST - 1]);
    assert_eq!((history.tick(), history.confirmed_frames().count(), history.checksums_at(0)), (LAST, 2, None));

    let mut play = start_match_at(LAST);
    let snapshot = play.snapshot();
    play.advance(&[Some(Input::default())]);
    assert_eq!(play.snapshot(), snapshot);
}

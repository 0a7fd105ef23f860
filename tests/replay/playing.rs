//! Playing back, and seeking.

use crate::chunks;
use crate::runs::{Run, push};
use std::io::Cursor;
use surefoot::replay::{Player, ReplayError};
use surefoot::{Action, CharacterId, Command, EventKind};

#[test]
fn a_player_steps_through_every_state_of_the_run() {
    let run = Run::of(130);
    let mut player = Player::open(Cursor::new(run.replay())).unwrap();
    for state in run.states() {
        assert_eq!(player.simulation().state(), &state);
        assert_eq!(player.step().unwrap(), state.tick() < 130);
    }
}

#[test]
fn seeking_in_any_order_gives_the_state_of_the_straight_run() {
    let run = Run::of(333);
    let states = run.states();
    // The replay need not be at the start of its source.
    let mut source = Cursor::new([b"prefix", &run.replay()[..]].concat());
    source.set_position(6);
    let mut player = Player::open(source).unwrap();
    for tick in [333, 0, 100, 99, 101, 101, 300, 7, 205, 209, 333, 332] {
        player.seek(tick).unwrap();
        assert_eq!(player.simulation().state(), &states[tick as usize]);
    }
    assert!(matches!(player.seek(334), Err(ReplayError::NoSuchTick { tick: 334, first: 0, last: 333 })));
}

#[test]
fn a_seek_passes_over_a_bad_tick_that_stepping_stops_at() {
    let run = Run { corruption: Some((50, push(1))), ..Run::of(150) };
    let (states, mut player) = (run.states(), Player::open(Cursor::new(run.replay())).unwrap());
    assert!(matches!(player.seek(60), Err(ReplayError::Desync { tick: 50 })));
    assert!(matches!(player.seek(50), Err(ReplayError::Desync { tick: 50 })));
    for tick in [49, 100, 140] {
        player.seek(tick).unwrap();
        assert_eq!(player.simulation().state(), &states[tick as usize]);
    }
}

#[test]
fn a_replay_that_is_cut_short_plays_as_far_as_it_goes() {
    let run = Run::of(130);
    let bytes = chunks::unfinished(&run.replay());
    let mut player = Player::open(Cursor::new(&bytes[..bytes.len() - 3])).unwrap();
    assert_eq!((player.last_tick(), player.is_complete()), (125, false));
    for tick in [125, 20, 125] {
        player.seek(tick).unwrap();
        assert_eq!(player.simulation().state(), &run.states()[tick as usize]);
    }
    assert!(!player.step().unwrap());
}

#[test]
fn a_dump_plays_what_the_client_held_and_not_what_it_should_have() {
    let run = Run { corruption: Some((50, push(1))), ..Run::of(60) };
    let mut player = Player::open(Cursor::new(run.record().dump)).unwrap();
    for state in &run.states()[21..] {
        assert_eq!(player.simulation().state(), state);
        player.step().unwrap();
    }
}

#[test]
fn a_seek_to_a_keyframe_has_the_events_of_its_tick() {
    let jump = Command::Act(CharacterId(0), Action::Jump);
    let run = Run { input: |_, _, _| Default::default(), commands: vec![(99, jump)], ..Run::of(130) };
    let mut player = Player::open(Cursor::new(run.replay())).unwrap();
    for tick in [100, 120, 100, 100] {
        player.seek(tick).unwrap();
        let has_jumped = player.simulation().events().iter().any(|event| event.kind == EventKind::Jumped);
        assert_eq!(has_jumped, tick == 100);
    }
}

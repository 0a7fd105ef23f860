//! Replays of simulation version 1, which run in its archived module. Expected values are what that release gives.

use crate::chunks::{edit, join_as_version, split};
use crate::runs::mismatch;
use std::io::Cursor;
use std::num::NonZero;
use surefoot::Digest;
use surefoot::replay::{self, Cause, Fault, Outcome, Player, ReplayError, Verifier};
use surefoot::rollback::{Game, Movement, Tick};

const ACTIONS: &[u8] = include_bytes!("../../replays/v1/actions.replay");
const MOVERS: &[u8] = include_bytes!("../../replays/v1/movers.replay");
const SEATS: &[u8] = include_bytes!("../../replays/v1/seats.dump");

/// The tick of the chunk of this kind that comes at `index` among them.
fn find_chunk_tick(file: &[u8], kind: u8, index: usize) -> u32 {
    split(file).iter().filter(|chunk| chunk.kind == kind).nth(index).unwrap().tick
}

#[test]
fn a_changed_hash_is_a_mismatch_at_its_tick_on_any_number_of_threads() {
    let tick = find_chunk_tick(MOVERS, b'T', 1) + 1;
    let tampered = edit(MOVERS, b'T', find_chunk_tick(MOVERS, b'T', 2), |body| body[0] ^= 1);
    for threads in [1, 3] {
        let verdict = Verifier::new().threads(NonZero::new(threads).unwrap()).verify(&tampered[..]).unwrap();
        let Outcome::Mismatch(found) = verdict.outcome else { panic!("{verdict:?}") };
        assert!(found.tick == tick && found.fields.unwrap().is_empty());
    }
    let mut player = Player::open(Cursor::new(&tampered)).unwrap();
    assert!(matches!(player.seek(tick + 5), Err(ReplayError::Desync { tick: found }) if found == tick));
    player.seek(tick - 1).unwrap();
    assert_eq!(player.hash().short(), player.record().hash);
}

#[test]
fn a_changed_keyframe_has_its_field_named_by_verify_and_diff() {
    let tick = find_chunk_tick(MOVERS, b'K', 1);
    let tampered = edit(MOVERS, b'K', tick, |body| *body.last_mut().unwrap() ^= 1);
    let found = mismatch(&tampered);
    assert_eq!((found.tick, found.fault), (tick, Fault::Keyframe));
    let parting = replay::diff(&tampered[..], MOVERS).unwrap().parting.unwrap();
    assert_eq!((parting.tick, parting.cause), (tick, Cause::State));
    assert_eq!(parting.fields, found.fields);
    assert_eq!(found.fields.unwrap().movement.len(), 1);
}

#[test]
fn a_replay_that_is_cut_short_is_valid_up_to_its_last_whole_chunk() {
    let chunks = split(MOVERS);
    let verdict = replay::verify(&join_as_version(1, &chunks[..6])[..]).unwrap();
    let mut player = Player::open(Cursor::new(MOVERS)).unwrap();
    player.seek(chunks[5].tick).unwrap();
    assert_eq!((verdict.outcome, verdict.ticks, verdict.hash), (Outcome::CutShort, player.tick(), Some(player.hash())));
}

#[test]
fn the_movement_rules_of_a_server_are_checked() {
    assert!(replay::verify(SEATS).unwrap().checked_game);
    // The last value of the first tick is the game's checksum.
    let tampered = edit(SEATS, b'T', 1, |body| *body.last_mut().unwrap() ^= 1);
    assert_eq!(mismatch(&tampered).fault, Fault::GameChecksum);
}

/// The rules' input and state are a game's own bytes, which no migration reaches.
#[test]
fn the_current_movement_rules_can_rerecord_a_server() {
    let rerecording = replay::rerecord_game(Movement, SEATS, std::io::sink()).unwrap();
    assert_eq!((rerecording.old.simulation_version, rerecording.ticks), (1, 4));
}

struct OwnRules;

impl Game for OwnRules {
    type Input = ();
    type State = ();
    type Event = ();

    fn name(&self) -> &str {
        "own game"
    }

    fn tick(&self, (): &mut (), _: &[Option<()>], _: &mut Tick<'_, ()>) {
        unreachable!("current rules must not run on an archived simulation");
    }
}

#[test]
fn a_game_with_its_own_rules_has_only_its_movement_checked() {
    let renamed = edit(SEATS, b'H', 0, |body| body.last_chunk_mut::<8>().unwrap().copy_from_slice(b"own game"));
    for verifier in [Verifier::new(), Verifier::new().game(&OwnRules)] {
        let verdict = verifier.verify(&renamed[..]).unwrap();
        assert_eq!((verdict.outcome, verdict.checked_game), (Outcome::Verified, false));
    }
}

#[test]
fn a_player_gives_the_events_and_reports_of_the_release() {
    let mut player = Player::open(Cursor::new(ACTIONS)).unwrap();
    let (mut events, mut contacts) = (Vec::new(), Vec::new());
    while player.step().unwrap() {
        let simulation = player.simulation();
        events.extend(simulation.events().iter().map(|event| (event.tick, event.character.map(|id| id.0))));
        let reports = simulation.state().characters().iter().filter_map(|character| simulation.report(character.id()));
        contacts.extend(reports.flat_map(|report| report.contacts()).map(|contact| contact.point.to_bits()));
    }
    let actual = format!("{:.16} {:.16}", Digest::of(&events), Digest::of(&contacts));
    assert_eq!(actual, "68ae6ae1023d821b 48571c2fdc31cce5");
}

#[test]
fn seeking_in_any_order_gives_the_state_of_the_straight_run() {
    let mut player = Player::open(Cursor::new(MOVERS)).unwrap();
    let mut states = vec![(player.simulation().state().clone(), player.hash())];
    while player.step().unwrap() {
        states.push((player.simulation().state().clone(), player.hash()));
    }
    let (keyframe, last) = (find_chunk_tick(MOVERS, b'K', 1), player.last_tick());
    for tick in [0, keyframe, keyframe - 1, 7, last, last - 1] {
        player.seek(tick).unwrap();
        assert_eq!((player.simulation().state().clone(), player.hash()), states[tick as usize], "tick {tick}");
    }
}

#[test]
fn a_player_can_still_move_between_threads() {
    fn assert_send_and_sync(_: &(impl Send + Sync)) {}
    let player = Player::open(Cursor::new(MOVERS)).unwrap();
    assert_send_and_sync(&player);
    assert!(!player.header().is_current());
}

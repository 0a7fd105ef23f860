//! Replays that hold a game's own input, checksum and state.

use crate::runs::{Run, bot};
use serde::{Deserialize, Serialize};
use std::io::Cursor;
use surefoot::math::Vec3;
use surefoot::replay::{
    self, Cause, Fault, GamePlayer, GameRecorder, GameStart, GameTick, Options, Outcome, Reader, Recorder, ReplayError,
    Verifier,
};
use surefoot::rollback::{Game, History, Match, MatchEvent, Movement, SpawnPoints, Tick};
use surefoot::{Action, CharacterId};

/// A dash costs stamina.
#[derive(Clone, Copy)]
struct Dashes {
    cost: i32,
    speed: i32,
}

const RULES: Dashes = Dashes { cost: 1, speed: 5 };

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Arena {
    runners: Vec<Runner>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Runner {
    stamina: i32,
}

impl Game for Dashes {
    type Input = bool;
    type State = Arena;
    type Event = ();

    fn name(&self) -> &str {
        "dashes"
    }

    fn tick(&self, arena: &mut Arena, players: &[Option<bool>], tick: &mut Tick<'_, ()>) {
        for ((id, runner), _) in (0..).zip(&mut arena.runners).zip(players).filter(|(_, dash)| **dash == Some(true)) {
            runner.stamina -= self.cost;
            tick.emit(());
            tick.act(CharacterId(id), Action::Impulse(Vec3::from_ints(0, 0, self.speed)));
        }
    }
}

fn start(rules: Dashes) -> Match<Dashes> {
    Match::new(rules, Arena { runners: vec![Runner { stamina: 100 }; 3] }, Run::of(0).start())
}

/// Seat 1 dashes at tick 30 and every 20 ticks after, and seat 2 is empty.
fn players(tick: u32) -> Vec<Option<bool>> {
    vec![Some(false), Some(tick >= 30 && tick % 20 == 10), None]
}

fn record<G: Game>(mut playing: Match<G>, ticks: u32, players: impl Fn(u32) -> Vec<Option<G::Input>>) -> Vec<u8> {
    let mut frame = playing.blank_frame();
    let mut recorder = GameRecorder::of_match(Vec::new(), &playing).unwrap();
    for tick in 0..ticks {
        frame.players = players(tick);
        playing.advance_into(&mut frame);
        recorder.record(&frame).unwrap();
    }
    recorder.finish().unwrap()
}

#[test]
fn the_verdict_says_whether_the_rules_were_checked_or_only_movement() {
    let bytes = record(start(RULES), 250, players);
    let (stock, full) = (replay::verify(&bytes[..]).unwrap(), Verifier::new().game(&RULES).verify(&bytes[..]).unwrap());
    assert_eq!((stock.outcome, stock.checked_game), (Outcome::Verified, false));
    assert_eq!((full.outcome, full.checked_game, full.hash), (Outcome::Verified, true, stock.hash));
}

#[test]
fn a_cheat_in_the_rules_passes_as_movement_but_not_as_the_game() {
    let cheats =
        [(Dashes { cost: 0, ..RULES }, Fault::GameChecksum), (Dashes { speed: 9, ..RULES }, Fault::GameMovement)];
    for (cheat, fault) in cheats {
        let bytes = record(start(cheat), 250, players);
        assert_eq!(replay::verify(&bytes[..]).unwrap().outcome, Outcome::Verified);
        let Outcome::Mismatch(found) = Verifier::new().game(&RULES).verify(&bytes[..]).unwrap().outcome else {
            panic!()
        };
        assert_eq!((found.tick, found.fault), (31, fault));
    }
}

#[test]
fn rules_refuse_a_replay_of_something_else() {
    let error = Verifier::new().game(&RULES).verify(&Run::of(5).replay()[..]).unwrap_err();
    assert_eq!(error.to_string(), "the replay is of plain movement, not of `dashes`");
}

#[test]
fn a_dump_of_a_history_names_the_field_of_the_game_that_differs() {
    let mut history = History::new(start(Dashes { cost: 3, ..RULES }), 3, 8).keeping(15);
    for tick in 0..40 {
        players(tick).into_iter().enumerate().for_each(|(seat, input)| history.set_input(tick, seat, input).unwrap());
        history.force_confirm();
    }
    let (dump, server) = (replay::write_dump(Vec::new(), &history).unwrap(), record(start(RULES), 60, players));
    let comparison = replay::diff_game(&RULES, &dump[..], &server[..]).unwrap();
    let parting = comparison.parting.unwrap();
    assert_eq!((comparison.first_tick, parting.tick, parting.cause), (26, 31, Cause::GameState));
    let [difference] = &parting.fields.unwrap().game[..] else { panic!() };
    assert_eq!([&*difference.field, &difference.left, &difference.right], ["runners[1].stamina", "97", "99"]);
    assert_eq!(replay::diff(&dump[..], &server[..]).unwrap().parting.unwrap().cause, Cause::GameState);
}

#[test]
fn a_player_who_leaves_on_one_side_only_is_a_different_input() {
    let left_early = record(start(RULES), 20, |tick| if tick < 9 { players(tick) } else { vec![None; 3] });
    let parting = replay::diff(&left_early[..], &record(start(RULES), 20, players)[..]).unwrap().parting.unwrap();
    assert_eq!((parting.tick, parting.cause), (10, Cause::GameInput));
}

#[test]
fn rerecording_a_game_plays_its_inputs_through_the_new_rules() {
    let (faster, mut new) = (Dashes { speed: 9, ..RULES }, Vec::new());
    let rerecording = replay::rerecord_game(faster, &record(start(RULES), 120, players)[..], &mut new).unwrap();
    assert_eq!(rerecording.first_changed_keyframe, Some(100));
    assert!(new == record(start(faster), 120, players));
}

#[test]
fn ten_minutes_of_eight_bots_on_a_server_take_under_a_megabyte() {
    let simulation = Run { tick_rate: 60, characters: 8, ..Run::of(0) }.start();
    let playing = Match::new(Movement, SpawnPoints::default(), simulation);
    let bytes = record(playing, 36_000, |tick| (0..64).map(|seat| (seat < 8).then(|| bot(seat, tick, 60))).collect());
    assert!(bytes.len() < 1_000_000, "{} bytes", bytes.len());
    println!("{} bytes", bytes.len());
    let verdict = replay::verify(&bytes[..bytes.len() / 20]).unwrap();
    assert_eq!((verdict.outcome, verdict.checked_game), (Outcome::CutShort, true));
}

#[test]
fn opaque_data_of_any_length_comes_back_exactly() {
    let input = |tick: u32| (0..tick * 7 % 50).map(|index| (index * (tick / 3)) as u8).collect::<Vec<u8>>();
    let (run, game) = (Run::of(110), Some(GameStart { name: "opaque".into(), checksum: 0, state: vec![0] }));
    let mut recorder =
        Recorder::start(Vec::new(), &run.level, run.start().state(), Options { game, dump: false }).unwrap();
    run.play(|state, commands| {
        let (tick, hash) = (state.tick(), state.hash());
        assert!(matches!(recorder.record(state, hash, commands), Err(ReplayError::MixedGameData)));
        let game = GameTick { input: &input(tick), checksum: (tick / 4).into(), state: &[tick as u8] };
        recorder.record_game(state, hash, commands, game).unwrap();
    });
    let bytes = recorder.finish().unwrap();
    assert_eq!(replay::verify(&bytes[..]).unwrap().outcome, Outcome::Verified);

    let (mut reader, mut states) = (Reader::open(&bytes[..]).unwrap(), Vec::new());
    while reader.advance().unwrap() {
        let record = reader.record();
        assert_eq!((&record.game_input, record.game_checksum), (&input(record.tick), (record.tick / 4).into()));
        states.extend(reader.keyframe().map(|keyframe| keyframe.game_state.clone()));
    }
    assert_eq!(states, [[100], [110]]);
}

#[test]
fn a_game_player_seeks_to_the_state_and_the_events_of_the_straight_run() {
    // A dash leads into the keyframe at tick 100.
    let get_players = |tick| players(tick + 11);
    let mut playing = start(RULES);
    let describe = |playing: &Match<Dashes>| {
        (playing.state().runners[1].stamina, playing.simulation().state().hash(), playing.events().collect::<Vec<_>>())
    };
    let mut expected = vec![describe(&playing)];
    for tick in 0..250 {
        playing.advance(&get_players(tick));
        expected.push(describe(&playing));
    }
    assert!(expected[100].2.contains(&MatchEvent::Game(())));
    let mut player = GamePlayer::open(RULES, Cursor::new(record(start(RULES), 250, get_players))).unwrap();
    for tick in [250, 100, 0, 99, 101, 200, 20, 0] {
        player.seek(tick).unwrap();
        assert_eq!(describe(player.present()), expected[tick as usize], "tick {tick}");
    }
    while player.step().unwrap() {
        assert_eq!(describe(player.present()), expected[player.tick() as usize]);
    }
    assert_eq!(player.tick(), 250);
}

#[test]
fn a_game_player_refuses_a_replay_that_its_rules_do_not_give() {
    let bytes = record(start(RULES), 60, players);
    let result = GamePlayer::open(Dashes { cost: 2, ..RULES }, Cursor::new(&bytes)).unwrap().seek(59);
    assert!(matches!(result, Err(ReplayError::Desync { tick: 31 })));
    assert!(matches!(GamePlayer::open(Movement, Cursor::new(&bytes)), Err(ReplayError::OtherGame { .. })));
    let result = GamePlayer::open(RULES, Cursor::new(crate::chunks::of_next_version(&bytes)));
    assert!(matches!(result, Err(ReplayError::OtherSimulation { .. })));
}

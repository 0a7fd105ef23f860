//! An up direction that follows a centre holds in a match made from a scenario.

use crate::common::{ANY_PORT, Process, wander};
use std::fs::{self, File};
use std::process::Command;
use surefoot::math::Scalar;
use surefoot::replay::{self, GameRecorder, Outcome, Player};
use surefoot::scenario::Scenario;
use surefoot::{Character, State};

/// The small radius makes a fixed up direction fail within a second.
const PLANET: &str = "controller = { up = { away_from = [0, 0, 0] }, max_speed = 6 }\n\
    collider = [{ shape = 'sphere', radius = 3 }]\n\
    character = [{ position = [0, 3.01, 0], bot = 1 }]\n";
const PROP: &str = "prop = [{ shape = 'ball', radius = 0.2, position = [0, -4, 0] }]";

/// Asserts that every character stays within a jump of the surface, and that the first goes at least 45° round it.
fn assert_on_planet(states: &[State]) {
    for character in states.iter().flat_map(State::characters) {
        assert!((3.0..6.0).contains(&character.position().length().to_f64()), "{character:?}");
    }
    let is_far_round = |player: &Character| player.up().to_vec3().y < Scalar::from_ratio(7, 10);
    assert!(states.iter().filter_map(|state| state.character(surefoot::CharacterId(0))).any(is_far_round));
}

#[test]
fn players_and_props_stay_on_a_planet_through_restore_and_replay() {
    let mut play = Scenario::parse(&format!("{PLANET}{PROP}")).unwrap().open_match(1).unwrap();
    let (mut recorder, mut frame) = (GameRecorder::of_match(Vec::new(), &play).unwrap(), play.blank_frame());
    let (mut states, mut snapshots) = (Vec::new(), Vec::new());
    for tick in 0..600 {
        snapshots.push(play.snapshot());
        frame.players = vec![Some(wander(1, tick))];
        play.advance_into(&mut frame);
        recorder.record(&frame).unwrap();
        states.push(play.simulation().state().clone());
    }
    assert_on_planet(&states);

    play.restore(&snapshots[300]).unwrap();
    (300..600).for_each(|tick| play.advance(&[Some(wander(1, tick))]));
    assert_eq!(Some(play.simulation().state()), states.last());
    let verdict = replay::verify(&recorder.finish().unwrap()[..]).unwrap();
    assert_eq!((verdict.outcome, verdict.checked_game), (Outcome::Verified, true));
}

#[test]
fn a_bot_stays_on_a_served_planet() {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("planet.toml"), PLANET).unwrap();
    let run_command = |arguments: String| {
        Process::spawn(Command::new(env!("CARGO_BIN_EXE_surefoot")).args(arguments.split(' ')).current_dir(&directory))
    };
    // In lockstep every one of the bot's inputs is applied, however busy the machine is.
    let mut server = run_command(format!(
        "serve planet.toml --listen {ANY_PORT} --players 1 --lockstep --ticks 150 --record a.replay"
    ));
    run_command(format!("join {} --bot 1", server.after("listening on "))).exits(0);
    server.exits(0);

    let mut player = Player::open(File::open(directory.path().join("a.replay")).unwrap()).unwrap();
    let states = std::iter::from_fn(|| player.step().unwrap().then(|| player.simulation().state().clone()));
    assert_on_planet(&states.collect::<Vec<_>>());
}

//! The size of a replay of sixteen players who run and turn on every tick.

use crate::runs::Run;
use serde::{Deserialize, Serialize};
use surefoot::math::{Angle, Scalar, Vec3};
use surefoot::replay::{self, GameRecorder, Outcome, Recorder, Verifier};
use surefoot::rollback::{Game, Match, Movement, SpawnPoints, Tick};
use surefoot::{CharacterId, Digest, Input};

const PLAYER_COUNT: u32 = 16;
const TICK_RATE: u32 = 60;
const TICK_COUNT: u32 = 20 * TICK_RATE;
/// In bytes a player-minute, beyond the level.
const MAX_SIZE: u64 = 8000;

/// A player's controls, as a game with its own input type has them.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Controls {
    is_strafing: bool,
    yaw: u16,
    is_jumping: bool,
}

impl Controls {
    fn to_input(self) -> Input {
        let yaw = Angle::from_bits(u32::from(self.yaw) << 16);
        Input::local(Scalar::ONE, i32::from(self.is_strafing).into(), yaw).with_jump(self.is_jumping)
    }
}

/// Each tick's controls. The turn rate is a damped random walk, with steps of up to 0.7° a tick.
fn generate_controls() -> Vec<Vec<Controls>> {
    let mut players = vec![(Controls::default(), 0); PLAYER_COUNT as usize];
    let generate_tick = |tick: u32| {
        let update_player = |(seat, (controls, turn_rate)): (u32, &mut (Controls, i16))| {
            *turn_rate += (Digest::of(&(seat, tick)).short() % 255) as i16 - 127 - *turn_rate / 10;
            controls.yaw = controls.yaw.wrapping_add_signed(*turn_rate);
            controls.is_strafing = (tick + 37 * seat) % 180 < 90;
            controls.is_jumping = (tick + 53 * seat) % 240 < 15;
            *controls
        };
        (0..).zip(&mut players).map(update_player).collect()
    };
    (0..TICK_COUNT).map(generate_tick).collect()
}

fn create_run() -> Run {
    Run { tick_rate: TICK_RATE, characters: PLAYER_COUNT, ..Run::of(0) }
}

/// Verifies `replay`, and returns its size in bytes a player-minute.
fn measure_replay(name: &str, verifier: Verifier<'_>, replay: &[u8]) -> u64 {
    assert_eq!(verifier.verify(replay).unwrap().outcome, Outcome::Verified);
    let summary = replay::summarize(replay).unwrap();
    let size = (summary.bytes - summary.level_bytes) * u64::from(60 * TICK_RATE) / u64::from(PLAYER_COUNT * TICK_COUNT);
    println!("{name}: {size} bytes a player-minute");
    size
}

fn measure_movement(name: &str, convert: fn(Controls) -> Input) -> u64 {
    let mut simulation = create_run().start();
    let mut recorder = Recorder::new(Vec::new(), simulation.level(), simulation.state()).unwrap();
    for players in generate_controls() {
        let inputs: Vec<_> = (0..).map(CharacterId).zip(players.into_iter().map(convert)).collect();
        simulation.step(&inputs, &[]);
        recorder.record(simulation.state(), simulation.state().hash(), &[]).unwrap();
    }
    measure_replay(name, Verifier::new(), &recorder.finish().unwrap())
}

fn measure_game<G>(game: G, state: G::State, convert: fn(Controls) -> G::Input) -> u64
where
    G: Game<State: std::fmt::Debug> + Sync,
{
    let mut playing = Match::new(&game, state, create_run().start());
    let (mut recorder, mut frame) = (GameRecorder::of_match(Vec::new(), &playing).unwrap(), playing.blank_frame());
    for players in generate_controls() {
        frame.players = players.into_iter().map(convert).map(Some).collect();
        playing.advance_into(&mut frame);
        recorder.record(&frame).unwrap();
    }
    measure_replay(game.name(), Verifier::new().game(&game), &recorder.finish().unwrap())
}

/// Rules that build each character's input from [`Controls`].
struct OwnInput;

impl Game for OwnInput {
    type Input = Controls;
    type State = ();
    type Event = ();

    fn name(&self) -> &str {
        "own input"
    }

    fn tick(&self, (): &mut (), players: &[Option<Controls>], tick: &mut Tick<'_, ()>) {
        (0..).zip(players.iter().flatten()).for_each(|(id, player)| tick.steer(CharacterId(id), player.to_input()));
    }
}

#[test]
fn local_inputs_are_within_the_size_limit() {
    assert!(measure_movement("local", Controls::to_input) <= MAX_SIZE);
}

#[test]
fn an_input_that_the_rules_forward_is_stored_once() {
    assert!(measure_game(Movement, SpawnPoints::default(), Controls::to_input) <= MAX_SIZE);
}

#[test]
fn a_yaw_that_the_rules_forward_is_stored_once() {
    assert!(measure_game(OwnInput, (), |controls| controls) <= MAX_SIZE);
}

#[test]
fn a_direction_in_world_axes_takes_less_than_twice_the_limit() {
    let size = measure_movement("toward", |controls| {
        let (sine, cosine) = controls.to_input().yaw().sin_cos();
        Input::toward(Vec3::new(sine, Scalar::ZERO, cosine)).with_jump(controls.is_jumping)
    });
    assert!(size < 2 * MAX_SIZE);
}

//! Inputs from modified clients never exceed a character's settings.

use crate::brawler::{self, Brawler, Controls};
use crate::common::{SeededRng, movement};
use crate::network::{Conditions, Network};
use serde::{Deserialize, Serialize};
use std::convert::Infallible;
use surefoot::math::{Scalar, Vec3};
use surefoot::net::{ClientMessage, ConnectionId, PROTOCOL_VERSION, PlayerId, Server, ServerConfig};
use surefoot::replay::{GameRecorder, Outcome, Verifier};
use surefoot::rollback::{Game, Match, Movement, Tick, decode_untrusted, limit_input};
use surefoot::{CharacterId, Command, Input, SIMULATION_VERSION, Settings, Simulation, Spawn, codec};

const TICK_COUNT: u32 = 30;

/// The first character's horizontal speed, and its height, in metres.
pub fn measure_motion(simulation: &Simulation) -> (f64, f64) {
    let character = simulation.state().character(CharacterId(0)).unwrap();
    (Vec3 { y: Scalar::ZERO, ..character.velocity() }.length().to_f64(), character.position().y.to_f64())
}

pub fn get_max_speed() -> f64 {
    Settings::default().motor.max_speed.to_f64()
}

/// Sends `input` for every tick as a modified client would, checks the replay, and returns the greatest speed and height.
fn serve_raw_input<G>(play: Match<G>, input: G::Input) -> (f64, f64)
where
    G: Game<State: std::fmt::Debug> + Sync,
{
    let mut recorder = GameRecorder::of_match(Vec::new(), &play).unwrap();
    let (protocol, simulation, game) = (PROTOCOL_VERSION, SIMULATION_VERSION, &play.game().name().to_owned());
    let mut server = Server::new(play, ServerConfig::new(1)).unwrap();
    server.connect(ConnectionId(0), PlayerId(0));
    let handshake =
        [ClientMessage::Hello { protocol, simulation, game, level: None, tuning: None }, ClientMessage::Ready];
    for message in handshake.into_iter().chain((0..TICK_COUNT).map(|tick| ClientMessage::Input(tick, input.clone()))) {
        server.receive(ConnectionId(0), &message.encode());
    }
    let (mut max_speed, mut max_height) = (0.0, 0.0);
    for _ in 0..TICK_COUNT {
        server.update(std::time::Duration::from_millis(17));
        recorder.record(server.next_tick().unwrap()).unwrap();
        let (speed, height) = measure_motion(server.present().simulation());
        (max_speed, max_height) = (speed.max(max_speed), height.max(max_height));
    }
    let verdict = Verifier::new().game(server.present().game()).verify(&recorder.finish().unwrap()[..]).unwrap();
    assert_eq!(verdict.outcome, Outcome::Verified);
    (max_speed, max_height)
}

#[test]
fn a_modified_client_cannot_fly_or_exceed_max_speed() {
    for walk in [Input::displacement(Vec3::from_ints(2, 1, 0)), Input::velocity(Vec3::from_ints(200, 200, 0))] {
        let nested = Controls { walk, ..Controls::default() };
        for (speed, height) in [serve_raw_input(movement(), walk), serve_raw_input(brawler::new_match(), nested)] {
            assert!(speed > 1.0 && speed < get_max_speed() + 0.001 && height < 0.11, "{speed} m/s at {height} m");
        }
    }
}

#[test]
fn no_16_bytes_exceed_max_speed_and_limiting_is_idempotent() {
    let mut rng = SeededRng::new(5);
    for kind in 0..=u8::MAX {
        let bytes = [rng.bytes(14), vec![0, kind]].concat();
        let input: Input = decode_untrusted(&bytes).unwrap();
        assert_eq!(limit_input(&input), input);
        assert_eq!(codec::encode(&codec::decode::<Input>(&bytes).unwrap()), bytes, "a trusted decode is exact");
        let mut play = movement();
        for _ in 0..10 {
            play.advance(&[Some(input)]);
            let (speed, height) = measure_motion(play.simulation());
            assert!(speed < get_max_speed() + 0.001 && height < 0.11, "{input:?}: {speed} m/s at {height} m");
        }
    }
}

#[test]
fn a_velocity_below_max_speed_is_kept() {
    let (speed, _) = serve_raw_input(movement(), Input::velocity(Vec3::from_ints(2, 0, 0)));
    assert!((speed - 2.0).abs() < 0.001, "{speed} m/s");
}

#[test]
fn a_client_predicts_with_the_limited_input() {
    let config = ServerConfig { ticks: Some(120), ..ServerConfig::new(1) };
    let bot = |_, _| Controls { walk: Input::displacement(Vec3::from_ints(2, 1, 0)), ..Controls::default() };
    let mut network = Network::<Brawler>::new(brawler::new_match(), config, bot, Conditions::LOSSLESS, 0);
    for tick in 10..100 {
        network.run_to(tick);
        let (_, height) = measure_motion(network.remotes[0].client.history().unwrap().present().simulation());
        assert!(height < 0.11, "{height} m at tick {tick}");
    }
    network.finish_in_sync(&[0]);
}

/// Rules that build an unlimited input, and keep it in their state.
#[derive(Clone)]
struct Elevator;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredInput(Input);

impl Game for Elevator {
    type Input = Input;
    type State = StoredInput;
    type Event = Infallible;

    fn name(&self) -> &str {
        "elevator"
    }

    fn tick(&self, stored: &mut StoredInput, _: &[Option<Input>], tick: &mut Tick<'_, Infallible>) {
        if tick.simulation().state().tick() == 0 {
            tick.command(Command::Spawn(Spawn::new(CharacterId(0), Vec3::Y)));
        }
        tick.steer(CharacterId(0), stored.0);
    }
}

#[test]
fn an_input_that_rules_build_is_unlimited_through_state_transfer_and_replay() {
    let play = Match::new(Elevator, StoredInput(Input::displacement(Vec3::Y)), brawler::empty_arena());
    let config = ServerConfig { seats: 2, ticks: Some(100), ..ServerConfig::new(1) };
    let mut network = Network::new(play, config, |_, _| Input::default(), Conditions::LOSSLESS, 0);
    network.run_to(20);
    let late_index = network.join(PlayerId(1), None);
    network.finish_in_sync(&[0, late_index]);
    assert!(network.remotes.iter().all(|remote| remote.dumps.is_empty()));
    assert_eq!(measure_motion(network.server.present().simulation()).1, 101.0);
    let verdict = Verifier::new().game(&Elevator).verify(&network.recorder.finish().unwrap()[..]).unwrap();
    assert_eq!((verdict.outcome, verdict.checked_game), (Outcome::Verified, true));

    let mut local: Match<Movement> = movement();
    (0..3).for_each(|_| local.advance(&[Some(Input::displacement(Vec3::Y))]));
    assert!(measure_motion(local.simulation()).1 > 2.9);
}

//! Connections that outlive a match, and rules that are built from the level, on a simulated network.

use crate::brawler::{self, Brawl, empty_arena};
use crate::common::{movement, wander};
use crate::network::{Conditions, Network};
use crate::tuning::Tuned;
use std::time::Duration;
use surefoot::net::{Client, ClientError, ConnectionId, Dismissal, PlayerId, Role, ServerConfig, ServerEvent};
use surefoot::replay::{self, Outcome};
use surefoot::rollback::{Match, Movement};
use surefoot::{Level, Simulation};

fn create_empty_simulation() -> Simulation {
    Simulation::new(Level::builder().build(), 30).unwrap()
}

fn create_second_round() -> Match<Movement> {
    Match::new(Movement, movement().state().clone(), create_empty_simulation())
}

#[test]
fn the_next_round_has_another_level_and_its_own_replay_and_players_keep_their_seats() {
    let spectator_delay = Duration::from_secs(2);
    let config = ServerConfig { ticks: Some(200), keep_connections: true, spectator_delay, ..ServerConfig::new(3) };
    let mut network = Network::new(movement(), config, wander, Conditions::LOSSY, 1);
    let spectator = network.spectate(PlayerId(9));
    network.finish_in_sync(&[0, 1, 2]);
    let seats = [0, 1, 2].map(|index| network.remotes[index].client.seat());
    assert!(network.remotes[0].client.expects_next_match());
    let quitter = seats.iter().position(|&seat| seat == Some(0)).unwrap();
    network.server.quit(ConnectionId(quitter as u64));
    let remaining: Vec<_> = (0..3).filter(|&index| index != quitter).collect();

    let first_replay = network.start_next_match(create_second_round(), config);
    assert!(network.remotes[spectator].outcome.is_none(), "the spectator must still be watching the first round");
    network.run_until(|network| network.remotes[spectator].outcome.is_some());
    assert!(matches!(network.remotes[spectator].outcome, Some(Ok(true))));
    network.run_until(|network| network.remotes[spectator].synchronised.len() == 2);
    network.finish_in_sync(&[remaining[0], remaining[1], spectator]);
    assert!(remaining.iter().all(|&index| network.remotes[index].client.seat() == seats[index]));

    network.server.close_connections();
    network.run_until(|network| {
        matches!(network.remotes[spectator].outcome, Some(Err(ClientError::Dismissed(Dismissal::Over))))
    });
    assert!(
        !network.events.iter().any(|event| matches!(event, ServerEvent::Dismissed(..) | ServerEvent::Desynced(..)))
    );
    for bytes in [first_replay, network.recorder.finish().unwrap()] {
        let verdict = replay::verify(&bytes[..]).unwrap();
        assert_eq!((verdict.outcome, verdict.ticks), (Outcome::Verified, 200));
    }
}

#[test]
fn a_spectator_whose_delay_outlasts_the_final_round_is_told_that_no_match_follows() {
    let config = ServerConfig { ticks: Some(20), spectator_delay: Duration::from_secs(5), ..ServerConfig::new(1) };
    let first_config = ServerConfig { keep_connections: true, ..config };
    let mut network = Network::new(movement(), first_config, wander, Conditions::LOSSLESS, 0);
    let spectator = network.spectate(PlayerId(9));
    network.finish_in_sync(&[0]);
    network.start_next_match(movement(), config);
    network.run_until(|network| {
        matches!(network.remotes[spectator].outcome, Some(Err(ClientError::Dismissed(Dismissal::Over))))
    });
    assert_eq!(network.remotes[spectator].client.history().unwrap().tick(), 20);
}

#[test]
fn a_match_can_be_replaced_at_any_stage_of_a_clients_handshake() {
    let config = ServerConfig { ticks: Some(20), ..ServerConfig::new(2) };
    for step_count in (0..60).step_by(3) {
        let mut network = Network::new(movement(), config, wander, Conditions::LOSSLESS, 0);
        for play in [create_second_round(), movement()] {
            (0..step_count).for_each(|_| network.step());
            network.start_next_match(play, config);
        }
        network.run_to(15);
        network.finish_in_sync(&[0, 1]);
        assert!(!network.remotes[0].client.expects_next_match());
        assert!(!network.events.iter().any(|event| matches!(event, ServerEvent::Dismissed(..))), "{step_count} steps");
    }
}

#[test]
fn a_client_builds_its_rules_from_each_level_and_the_server_checks_them() {
    fn build_rules(level: &Level) -> Tuned {
        Tuned(Some(level.to_bytes().len() as u32))
    }
    let create_match =
        |simulation: Simulation| Match::new(build_rules(simulation.level()), Brawl::default(), simulation);
    let config = ServerConfig { seats: 4, ticks: Some(30), keep_connections: true, ..ServerConfig::new(1) };
    let mut network = Network::new(create_match(empty_arena()), config, brawler::bot, Conditions::LOSSLESS, 0);
    let [correct, mistuned, failing] = [
        (1, Client::with_rules_builder(None, |level| Ok(build_rules(level)))),
        (2, Client::with_rules_builder(None, |_| Ok(Tuned(Some(0))))),
        (3, Client::with_rules_builder(None, |_| Err("no flag entity".into()))),
    ]
    .map(|(player, client)| network.connect(PlayerId(player), Role::Player, client));
    network.finish_in_sync(&[0, correct]);
    assert!(matches!(network.remotes[mistuned].outcome, Some(Err(ClientError::Dismissed(Dismissal::OtherTuning)))));
    assert!(
        matches!(&network.remotes[failing].outcome, Some(Err(ClientError::Rules(cause))) if cause == "no flag entity")
    );

    network.server.quit(ConnectionId(failing as u64));
    network.start_next_match(create_match(create_empty_simulation()), config);
    network.run_to(20);
    network.finish_in_sync(&[correct]);
    assert!(matches!(network.remotes[0].outcome, Some(Err(ClientError::Dismissed(Dismissal::OtherTuning)))));
}

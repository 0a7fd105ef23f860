//! Spectators, on a simulated network.

use crate::common::{movement, wander};
use crate::network::{Conditions, Network};
use std::time::Duration;
use surefoot::net::{ClientError, ConnectionId, Dismissal, PlayerId, ServerConfig, ServerEvent};
use surefoot::replay::{self, Outcome};
use surefoot::rollback::Movement;

fn create_network(spectator_delay: Duration) -> Network<Movement> {
    let config = ServerConfig { ticks: Some(400), spectator_delay, max_spectators: 2, ..ServerConfig::new(2) };
    Network::new(movement(), config, wander, Conditions::LOSSLESS, 0)
}

#[test]
fn spectators_join_a_full_match_at_any_time_and_take_no_seat() {
    let mut network = create_network(Duration::ZERO);
    let early = network.spectate(PlayerId(0));
    network.run_to(150);
    let [late, excess] = [8, 9].map(|id| network.spectate(PlayerId(id)));
    network.run_to(300);
    network.server.quit(ConnectionId(early as u64));
    network.finish_in_sync(&[0, 1, late]);

    assert_eq!(network.remotes[early].synchronised, [0]);
    assert!(matches!(network.remotes[late].synchronised[..], [150..170]));
    assert!(network.remotes[late].client.is_spectator() && network.remotes[late].client.seat().is_none());
    assert!(matches!(network.remotes[excess].outcome, Some(Err(ClientError::Dismissed(Dismissal::Full)))));
    assert!(network.used.values().flatten().all(Option::is_some), "the spectator with player 0's id freed a seat");
    assert!(!network.events.iter().any(|event| matches!(event, ServerEvent::Left(_) | ServerEvent::Desynced(..))));
    let recording = network.remotes[late].recorder.take().unwrap().finish().unwrap();
    assert_eq!(replay::verify(&recording[..]).unwrap().outcome, Outcome::Verified);
}

#[test]
fn a_delayed_spectator_never_receives_a_recent_state_even_by_joining_or_desyncing() {
    let mut network = create_network(Duration::from_secs(2));
    network.run_to(130);
    let spectator = network.spectate(PlayerId(9));
    for tick in 130..400 {
        network.run_to(tick);
        let client = &mut network.remotes[spectator].client;
        let lag = client.history().map(|history| tick - history.tick());
        assert!(lag.map_or(tick < 200, |lag| (120..126).contains(&lag)), "the lag is {lag:?} at tick {tick}");
        if tick == 250 {
            client.corrupt(|snapshot| snapshot.game.0.clear()).unwrap();
        }
    }
    network.finish_in_sync(&[0, 1]);
    assert!(network.remotes[spectator].client.history().unwrap().tick() < 290, "the end must be delayed too");
    network.finish_in_sync(&[spectator]);
    assert_eq!(network.remotes[spectator].synchronised.len(), 2);
}

#[test]
fn a_delay_longer_than_the_match_is_cut_short_by_closing_the_connections() {
    let mut network = create_network(Duration::from_secs(3600));
    let spectator = network.spectate(PlayerId(9));
    network.finish_in_sync(&[0, 1]);
    assert!(network.remotes[spectator].client.history().is_none());
    network.server.close_connections();
    network.finish_in_sync(&[spectator]);
    assert_eq!(network.remotes[spectator].synchronised, [0]);
}

//! What happens to a player's seat and character when they quit or lose their connection.

use crate::brawler::empty_arena;
use crate::common::{metres, movement};
use crate::network::{Conditions, Network};
use std::time::Duration;
use surefoot::math::{Scalar, Vec3};
use surefoot::net::{ConnectionId, PlayerId, ServerConfig};
use surefoot::replay::{self, Outcome};
use surefoot::rollback::{History, Match, Movement, SpawnPoints};
use surefoot::{Character, CharacterId, Command, Input, Spawn};

/// Seat 1 starts 1.5 m along +X from seat 0 and walks a little further. From tick 60, seat 0 walks along +X.
fn start_match(hold_seat: Duration) -> Network<Movement> {
    let bot = |seat, tick| match (seat, tick) {
        (0, 60..) | (1, ..20) => Input::toward(Vec3::X),
        _ => Input::default(),
    };
    let config = ServerConfig { ticks: Some(240), hold_seat, ..ServerConfig::new(2) };
    let mut network = Network::new(movement(), config, bot, Conditions::LOSSLESS, 0);
    network.run_to(50);
    network
}

fn get_character(network: &Network<Movement>, id: u32) -> Option<Character> {
    network.server.present().simulation().state().character(CharacterId(id)).copied()
}

fn get_x(network: &Network<Movement>, id: u32) -> Scalar {
    get_character(network, id).unwrap().position().x
}

fn finish_and_verify(mut network: Network<Movement>, client_indices: &[usize]) {
    network.finish_in_sync(client_indices);
    assert!(network.remotes.iter().all(|remote| remote.dumps.is_empty()));
    for recorder in [network.remotes[0].recorder.take().unwrap(), network.recorder] {
        let verdict = replay::verify(&recorder.finish().unwrap()[..]).unwrap();
        assert_eq!((verdict.outcome, verdict.checked_game), (Outcome::Verified, true));
    }
}

#[test]
fn a_quit_removes_the_character_and_the_next_player_starts_at_the_spawn_point() {
    let mut network = start_match(Duration::from_secs(60));
    network.server.quit(ConnectionId(1));
    network.run_to(150);
    assert_eq!(get_character(&network, 1), None);
    let newcomer = network.join(PlayerId(7), None);
    network.run_to(200);
    assert_eq!(get_x(&network, 1), movement().state().0[1].position.x);
    finish_and_verify(network, &[0, newcomer]);
}

#[test]
fn a_lost_players_character_blocks_nobody_and_resumes_where_it_was() {
    let mut network = start_match(Duration::from_secs(60));
    let last_x = get_x(&network, 1);
    network.server.disconnect(ConnectionId(1));
    network.run_to(150);
    assert!(get_x(&network, 0) > last_x + metres(100));
    let returned = network.join(PlayerId(1), None);
    network.run_to(200);
    assert_eq!((get_x(&network, 1), get_character(&network, 1).unwrap().is_active()), (last_x, true));
    finish_and_verify(network, &[0, returned]);
}

#[test]
fn a_lost_players_character_is_removed_when_the_hold_expires() {
    let mut network = start_match(Duration::from_secs(1));
    network.server.disconnect(ConnectionId(1));
    network.run_to(100);
    assert!(!get_character(&network, 1).unwrap().is_active());
    network.run_to(120);
    assert_eq!(get_character(&network, 1), None);
    finish_and_verify(network, &[0]);
}

#[test]
fn a_late_release_is_rolled_back_to_and_respawns_a_character_that_had_no_spawn_point() {
    let (mut simulation, id, input) = (empty_arena(), CharacterId(0), Input::toward(Vec3::X));
    simulation.apply(&Command::Spawn(Spawn::new(id, Vec3::Y * metres(1)))).unwrap();
    let mut history = History::new(Match::new(Movement, SpawnPoints::default(), simulation), 1, 30);
    history.set_input(0, 0, Some(input)).unwrap();
    (0..20).for_each(|_| history.advance().unwrap());
    let get_speed =
        |history: &History<Movement>| history.present().simulation().state().character(id).unwrap().velocity().x;
    let original_speed = get_speed(&history);
    history.release_seat(19, 0).unwrap();
    history.settle();
    assert!(matches!(history.present().commands(), [Command::Despawn(_), Command::Spawn(_)]));
    assert!(get_speed(&history) > Scalar::ZERO && get_speed(&history) < original_speed);
}

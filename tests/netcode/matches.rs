//! Whole matches between a server and its clients, on a simulated network.

use crate::brawler::{self, Brawler, arena};
use crate::common::{metres, movement, wander};
use crate::network::{Conditions, Network, STEP};
use std::time::Duration;
use surefoot::math::Vec3;
use surefoot::net::{
    Client, ClientError, ConnectionId, Dismissal, Mode, Output, PlayerId, Server, ServerConfig, ServerEvent,
    ServerMessage,
};
use surefoot::replay::{self, Cause, Outcome, Verifier};
use surefoot::rollback::{Game, Movement};
use surefoot::{Action, CharacterId, Command, Input, Level, Simulation};

fn config(mode: Mode, players: usize, seats: usize, ticks: u32) -> ServerConfig {
    ServerConfig { mode, seats, ticks: Some(ticks), ..ServerConfig::new(players) }
}

fn wait<G: Game + Clone>(network: &mut Network<G>, seconds: u32) {
    (0..Duration::from_secs(1).div_duration_f64(STEP) as u32 * seconds).for_each(|_| network.step());
}

/// Three brawl on a lossy network, a fourth joins late, and one loses the line and comes back.
fn stormy_brawl(mode: Mode, seed: u64) -> Network<Brawler> {
    let mut network =
        Network::new(brawler::new_match(), config(mode, 3, 4, 900), brawler::bot, Conditions::LOSSY, seed);
    network.run_to(200);
    let late = network.join(PlayerId(3), None);
    network.run_to(400);
    network.remotes[1].cut();
    wait(&mut network, 2);
    // The server has not yet given up on the old connection.
    let back = network.join(PlayerId(1), Some(arena()));
    network.finish_in_sync(&[0, 2, late, back]);

    assert_eq!(network.remotes[back].client.seat(), network.remotes[1].client.seat());
    assert!(network.remotes[late].synchronised[0] > 200 && network.remotes[back].synchronised[0] > 400);
    assert!(network.remotes.iter().all(|remote| remote.synchronised.len() == 1 && remote.dumps.is_empty()));
    assert!(network.events.contains(&ServerEvent::Dismissed(PlayerId(1), Dismissal::Replaced)));
    for index in [0, late, back] {
        let bytes = network.remotes[index].recorder.take().unwrap().finish().unwrap();
        let verdict = Verifier::new().game(&Brawler).verify(&bytes[..]).unwrap();
        assert_eq!((verdict.outcome, verdict.checked_game), (Outcome::Verified, true));
        assert_eq!(verdict.hash, Some(network.server.present().simulation().state().hash()));
    }
    network
}

/// The ticks in which the server did not use what a client's player pressed.
fn missed<G: Game + Clone>(network: &Network<G>, index: usize, ticks: std::ops::Range<u32>) -> usize {
    let seat = network.remotes[index].client.seat().unwrap();
    network.used.range(ticks).filter(|&(&tick, players)| players[seat] != Some((network.bot)(seat, tick))).count()
}

#[test]
fn rollback_ends_in_sync_on_a_lossy_network_through_a_late_join_and_a_reconnect() {
    for seed in 0..3 {
        let network = stormy_brawl(Mode::Rollback, seed);
        assert!(network.remotes[0].client.history().unwrap().resimulated() > 1000);
        assert!(missed(&network, 0, 60..900) <= 8, "{} of 840 inputs", missed(&network, 0, 60..900));
    }
}

#[test]
fn lockstep_ends_in_sync_on_a_lossy_network_through_a_late_join_and_a_reconnect() {
    for seed in 0..3 {
        let network = stormy_brawl(Mode::Lockstep, seed);
        assert_eq!(network.remotes[0].client.history().unwrap().resimulated(), 0);
        assert_eq!(missed(&network, 0, 0..900), 0);
    }
}

#[test]
fn the_stock_verify_checks_a_brawls_movement_and_says_that_it_checked_no_more() {
    let mut network =
        Network::new(brawler::new_match(), config(Mode::Rollback, 3, 3, 300), brawler::bot, Conditions::LOSSLESS, 0);
    network.run_to(200);
    network.server.disconnect(ConnectionId(2));
    network.finish_in_sync(&[0, 1]);
    assert_eq!(network.server.present().simulation().state().characters().len(), 2);
    let verdict = replay::verify(&network.recorder.finish().unwrap()[..]).unwrap();
    assert_eq!((verdict.outcome, verdict.ticks, verdict.checked_game), (Outcome::Verified, 300, false));
}

#[test]
fn a_corrupted_field_is_named_by_diff_and_the_client_plays_on() {
    for mode in [Mode::Rollback, Mode::Lockstep] {
        let mut network = Network::new(movement(), config(mode, 3, 3, 400), wander, Conditions::LOSSY, 7);
        network.run_to(150);
        let client = &mut network.remotes[2].client;
        let tick = client.history().unwrap().confirmed_tick();
        let corrupt = |snapshot: &mut surefoot::rollback::Snapshot<_>| {
            let mut editor = Simulation::from_state(arena(), &snapshot.movement).unwrap();
            let velocity = snapshot.movement.character(CharacterId(1)).unwrap().velocity() + Vec3::X * metres(300);
            editor.apply(&Command::Act(CharacterId(1), Action::SetVelocity(velocity))).unwrap();
            snapshot.movement.clone_from(editor.state());
        };
        client.corrupt(corrupt).unwrap();
        network.finish_in_sync(&[0, 1, 2]);
        assert!(network.events.contains(&ServerEvent::Desynced(PlayerId(2), tick + 1)));
        assert_eq!(network.remotes.iter().map(|remote| remote.dumps.len()).collect::<Vec<_>>(), [0, 0, 1]);
        assert_eq!(network.remotes[2].synchronised.len(), 2);
        assert!(missed(&network, 2, tick..400) <= 2, "its inputs kept coming");

        let servers = network.recorder.finish().unwrap();
        let parting = replay::diff(&servers[..], &network.remotes[2].dumps[0][..]).unwrap().parting.unwrap();
        let fields = parting.fields.unwrap();
        assert_eq!((parting.tick, parting.cause, fields.tick), (tick, Cause::State, tick));
        let named: Vec<_> =
            fields.movement.iter().map(|difference| (difference.character, &*difference.field)).collect();
        assert_eq!(named, [(Some(CharacterId(1)), "velocity")]);
    }
}

#[test]
fn a_client_keeps_just_ahead_of_the_server_though_its_clock_drifts_and_its_line_changes() {
    // Every input differs from the last, so none can be predicted.
    let restless = |_, tick| wander(0, 90 * tick);
    for pace in [980, 1000, 1020] {
        let mut network =
            Network::new(movement(), config(Mode::Rollback, 1, 1, 10_000), restless, Conditions::LOSSLESS, 0);
        network.remotes[0].pace = pace;
        for (delay_ms, delay_ticks) in [(50, 3), (200, 12), (17, 1)] {
            network.remotes[0].up.conditions.delay_ms = delay_ms;
            wait(&mut network, 4);
            let settled = network.server.present().tick();
            for tick in settled..settled + 300 {
                network.run_to(tick);
                let lead = network.remotes[0].client.history().unwrap().tick() - tick;
                assert!(
                    (delay_ticks + 1..=delay_ticks + 6).contains(&lead),
                    "{lead} ahead at {delay_ms} ms, pace {pace}"
                );
            }
            assert_eq!(missed(&network, 0, settled..settled + 300), 0);
        }
    }
}

#[test]
fn rollback_predicts_a_silent_player_for_a_second_and_lockstep_waits_for_its_silence_timeout() {
    let default_timeout = ServerConfig::new(2).silence_timeout;
    for (mode, silence_timeout, ticks_played) in [
        (Mode::Rollback, default_timeout, 595..601),
        (Mode::Lockstep, default_timeout, 475..488),
        (Mode::Lockstep, Duration::MAX, 0..8),
    ] {
        let config = ServerConfig { silence_timeout, ..config(mode, 2, 2, 1500) };
        let mut network = Network::new(movement(), config, |_, _| Input::toward(Vec3::X), Conditions::LOSSLESS, 0);
        network.run_to(100);
        network.remotes[1].cut();
        wait(&mut network, 10);
        assert!(ticks_played.contains(&(network.server.present().tick() - 100)), "{mode:?}");
        network.finish_in_sync(&[0]);
        assert!(network.events.contains(&ServerEvent::Dismissed(PlayerId(1), Dismissal::TooSlow)));
        if mode == Mode::Rollback {
            let seen = [150, 170, 1400].map(|tick| network.used[&tick][1]);
            assert_eq!(seen, [Some(Input::toward(Vec3::X)), Some(Input::default()), None]);
        }
    }
}

#[test]
fn lockstep_waits_again_for_a_player_who_returns_after_the_silence_timeout() {
    let unpredictable = |seat, tick| wander(seat, 90 * tick);
    let mut network =
        Network::new(movement(), config(Mode::Lockstep, 2, 2, 600), unpredictable, Conditions::LOSSLESS, 0);
    let set_loss =
        |network: &mut Network<_>, loss_percent| network.remotes[1].up.conditions.loss_percent = loss_percent;
    network.run_to(100);
    set_loss(&mut network, 100);
    network.run_to(200);
    set_loss(&mut network, 0);
    network.run_to(400);
    set_loss(&mut network, 100);
    wait(&mut network, 1);
    set_loss(&mut network, 0);
    network.finish_in_sync(&[0, 1]);
    assert!(missed(&network, 1, 100..200) > 50);
    assert_eq!((missed(&network, 1, 300..600), missed(&network, 0, 0..600)), (0, 0));
}

#[test]
fn a_seat_is_held_for_its_player_and_then_given_to_another() {
    let config = ServerConfig { hold_seat: Duration::from_secs(2), ..config(Mode::Rollback, 2, 2, 300) };
    let mut network = Network::new(movement(), config, wander, Conditions::LOSSLESS, 0);
    network.run_to(10);
    network.server.disconnect(ConnectionId(0));
    let too_soon = network.join(PlayerId(7), None);
    network.run_to(140);
    assert!(matches!(network.remotes[too_soon].outcome, Some(Err(ClientError::Dismissed(Dismissal::Full)))));
    let in_time = network.join(PlayerId(7), None);
    network.finish_in_sync(&[1, in_time]);
    assert_eq!(network.remotes[in_time].client.seat(), Some(0));
}

#[test]
fn the_level_is_sent_only_to_a_client_that_lacks_it() {
    for (level, sent) in [(Some(arena()), 0), (Some(Level::builder().build()), 1), (None, 1)] {
        let mut server = Server::new(movement(), ServerConfig::new(1)).unwrap();
        let (mut client, mut levels) = (Client::new(Movement, level), 0);
        server.connect(ConnectionId(0), PlayerId(0));
        while let Some(message) = client.next_message() {
            server.receive(ConnectionId(0), &message);
            while let Some(output) = server.next_output() {
                let Output::Send(_, message) = output else { continue };
                levels += u32::from(matches!(ServerMessage::<Input>::decode(&message), Ok(ServerMessage::Level(_))));
                client.receive(&message).unwrap();
            }
        }
        assert_eq!(levels, sent);
        assert_eq!(client.history().unwrap().confirmed(), &server.present().snapshot());
    }
}

#[test]
fn ten_minutes_of_eight_bots_is_under_a_megabyte_beyond_the_level() {
    let mut play = movement();
    let (mut frame, mut recorder) = (play.blank_frame(), replay::GameRecorder::of_match(Vec::new(), &play).unwrap());
    for tick in 0..10 * 60 * 60 {
        // As `serve` has them: with as many seats again to spare.
        frame.players = (0..16).map(|seat| (seat < 8).then(|| wander(seat, tick))).collect();
        play.advance_into(&mut frame);
        recorder.record::<Movement>(&frame).unwrap();
    }
    let size = recorder.finish().unwrap().len() - arena().to_bytes().len();
    println!("{size} bytes");
    assert!((36_000 * 8..1_000_000).contains(&size), "{size} bytes");
}

//! The plug-in under `bevy_ggrs`.

use crate::harness::*;
use bevy::prelude::*;
use bevy_ggrs::ggrs::{DesyncDetection, Message, NonBlockingSocket};
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LocalInputs, LocalPlayers};
use bevy_surefoot::RollbackMessage;
use bevy_surefoot::prelude::*;
use std::collections::BTreeMap;
use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};
use surefoot::rollback::EventStatus;
use surefoot::{Bot, codec};

type Config = GgrsConfig<Input>;

const TICK_COUNT: u32 = 240;
const SPAWN_TICK: u32 = 50;

/// GGRS's own socket listens on every interface.
struct LoopbackSocket(UdpSocket);

impl NonBlockingSocket<SocketAddr> for LoopbackSocket {
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        self.0.send_to(&codec::encode(message), address).unwrap();
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let mut buffer = [0; 4096];
        let receive = || {
            self.0
                .recv_from(&mut buffer)
                .ok()
                .map(|(length, sender)| (sender, codec::decode(&buffer[..length]).unwrap()))
        };
        std::iter::from_fn(receive).collect()
    }
}

fn read_inputs(mut commands: Commands, players: Res<LocalPlayers>, query: SurefootQuery) {
    let tick = query.simulation().state().tick();
    let make_input =
        |seat: usize| Bot::new(seat as u64).input(4 * tick, 60).with_jump(tick % 70 == 10 * seat as u32 + 5);
    commands.insert_resource(LocalInputs::<Config>(players.0.iter().map(|&seat| (seat, make_input(seat))).collect()));
}

fn apply_inputs(inputs: Res<PlayerInputs<Config>>, mut characters: Query<(&Character, &mut CharacterInput)>) {
    for (character, mut input) in &mut characters {
        if let Some((received, _)) = inputs.get(character.id().0 as usize) {
            input.0 = received.limited();
        }
    }
}

/// Rules that depend on the last tick's events, and that spawn an entity.
fn run_rules(mut commands: Commands, mut surefoot: SurefootCommands, query: SurefootQuery) {
    for event in query.events().iter().filter(|event| event.kind == EventKind::Jumped) {
        surefoot.issue(surefoot::Command::Act(event.character.unwrap(), Action::Impulse(surefoot::math::Vec3::Z)));
    }
    if query.simulation().state().tick() == SPAWN_TICK {
        commands.spawn((Character::new(7), Transform::from_xyz(-10.0, 3.0, 1.0), Rollback));
    }
}

fn create_peer() -> App {
    let mut app = create_app();
    app.add_plugins((GgrsPlugin::<Config>::default(), SurefootGgrsPlugin))
        .add_systems(ReadInputs, read_inputs)
        .add_systems(GgrsSchedule, (apply_inputs, run_rules).chain());
    log_messages::<RollbackMessage>(&mut app);
    spawn_floor(&mut app);
    spawn_platform(&mut app);
    for seat in 0..2 {
        app.world_mut().spawn((Character::new(seat), Transform::from_xyz(seat as f32, 0.01, 0.0)));
    }
    app.finish();
    app.update();
    app
}

/// The events that were confirmed, after a check that each event was new exactly once before any other status.
fn list_confirmed_events(app: &App) -> Vec<surefoot::Event> {
    let (messages, mut statuses) = (&app.world().resource::<MessageLog<RollbackMessage>>().0, BTreeMap::new());
    for message in messages {
        let expected_previous = (message.status != EventStatus::New).then_some(EventStatus::New);
        assert_eq!(statuses.insert(message.id.0, message.status), expected_previous);
    }
    let confirmed = messages.iter().filter(|message| message.status == EventStatus::Confirmed);
    confirmed.map(|message| message.message.event).filter(|event| event.tick <= TICK_COUNT).collect()
}

/// Plays two peers on loopback, and returns the number of desyncs that GGRS reported. `interfere` runs before each round.
fn play_match(peers: &mut [App; 2], mut interfere: impl FnMut(&mut App)) -> usize {
    let sockets = [(); 2].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
    let addresses = sockets.each_ref().map(|socket| socket.local_addr().unwrap());
    for (seat, socket) in sockets.into_iter().enumerate() {
        socket.set_nonblocking(true).unwrap();
        let builder = SessionBuilder::<Config>::new()
            .with_desync_detection_mode(DesyncDetection::On { interval: 1 })
            .with_disconnect_timeout(Duration::from_secs(120))
            .add_player(PlayerType::Local, seat)
            .and_then(|builder| builder.add_player(PlayerType::Remote(addresses[1 - seat]), 1 - seat));
        peers[seat].insert_resource(Session::P2P(builder.unwrap().start_p2p_session(LoopbackSocket(socket)).unwrap()));
    }
    let (mut desync_count, deadline) = (0, Instant::now() + Duration::from_secs(120));
    while peers.iter().any(|peer| get_active(peer).tick() < TICK_COUNT + 20) {
        assert!(Instant::now() < deadline, "the match timed out");
        interfere(&mut peers[0]);
        for peer in &mut *peers {
            // Each peer runs several ticks before the other hears of them, so both must roll back.
            run_updates(peer, 4);
            let Session::P2P(session) = &mut *peer.world_mut().resource_mut::<Session<Config>>() else {
                unreachable!()
            };
            desync_count += session.events().filter(|event| matches!(event, GgrsEvent::DesyncDetected { .. })).count();
        }
    }
    desync_count
}

#[test]
fn two_peers_finish_in_sync_and_record_verifiable_replays() {
    let directory = tempfile::tempdir().unwrap();
    let paths = ["0.replay", "1.replay"].map(|name| directory.path().join(name));
    let mut peers = paths.each_ref().map(|path| {
        let mut peer = create_peer();
        peer.insert_resource(Recording::new(path));
        peer
    });
    assert_eq!(play_match(&mut peers, |_| {}), 0);

    let events = peers.each_ref().map(list_confirmed_events);
    assert_eq!(events[0], events[1]);
    assert!(events[0].iter().filter(|event| event.kind == EventKind::Jumped).count() >= 4);
    for (peer, path) in peers.iter_mut().zip(&paths) {
        assert_eq!(get_active(peer).simulation().state().characters().len(), 3);
        assert!(verify_recording(peer, path).ticks >= TICK_COUNT);
    }
}

#[test]
fn checksums_detect_a_command_on_one_peer() {
    use bevy::ecs::system::RunSystemOnce;
    let push = |mut commands: SurefootCommands| {
        commands.issue(surefoot::Command::Act(surefoot::CharacterId(0), Action::Impulse(surefoot::math::Vec3::X)));
    };
    let mut peers = [create_peer(), create_peer()];
    assert!(play_match(&mut peers, |peer| peer.world_mut().run_system_once(push).unwrap()) > 0);
}

#[test]
fn sync_test_finds_no_hidden_state() {
    let mut app = create_peer();
    let session = SessionBuilder::<Config>::new().with_check_distance(5).start_synctest_session().unwrap();
    app.insert_resource(Session::SyncTest(session))
        .add_observer(|mismatch: On<SyncTestMismatch>| -> () { panic!("{:?}", mismatch.event()) });
    run_updates(&mut app, 100);
    assert!(get_active(&app).tick() >= 99);
    assert!(!list_confirmed_events(&app).is_empty());
}

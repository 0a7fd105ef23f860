//! Clients and servers that break the protocol.

use crate::common::{SeededRng, movement, wander};
use crate::network::{Conditions, Network, STEP};
use std::time::Duration;
use surefoot::math::Vec3;
use surefoot::net::{
    Client, ClientError, ClientMessage, ConnectionId, Dismissal, MAX_SEATS, Output, PROTOCOL_VERSION, PlayerId, Server,
    ServerConfig, ServerEvent, ServerMessage,
};
use surefoot::rollback::Movement;
use surefoot::{Input, SIMULATION_VERSION, delta};

const ROGUE: (ConnectionId, PlayerId) = (ConnectionId(99), PlayerId(99));

fn hello(protocol: u32, simulation: u32, game: &str) -> Vec<u8> {
    ClientMessage::<Input>::encode(&ClientMessage::Hello { protocol, simulation, game, level: None, tuning: None })
}

fn joining() -> Vec<Vec<u8>> {
    vec![hello(PROTOCOL_VERSION, SIMULATION_VERSION, "movement"), ClientMessage::<Input>::Ready.encode()]
}

fn input(tick: u32) -> Vec<u8> {
    ClientMessage::Input(tick, Input::toward(Vec3::X)).encode()
}

/// Two honest players at tick 30, with a seat to spare.
fn match_under_way() -> Network<Movement> {
    let config = ServerConfig { seats: 3, ticks: Some(60), ..ServerConfig::new(2) };
    let mut network = Network::new(movement(), config, wander, Conditions::LOSSLESS, 0);
    network.run_to(30);
    network.server.connect(ROGUE.0, ROGUE.1);
    network
}

#[test]
fn each_offence_drops_the_offender_with_its_reason_and_the_match_goes_on() {
    let once_in = |messages: &[Vec<u8>]| [&joining(), messages].concat();
    let resync = ClientMessage::<Input>::Resync(30).encode();
    let offences = [
        (vec![hello(7, SIMULATION_VERSION, "movement")], Dismissal::Protocol { client: 7, server: PROTOCOL_VERSION }),
        (vec![hello(PROTOCOL_VERSION, 7, "movement")], Dismissal::Simulation { client: 7, server: SIMULATION_VERSION }),
        (vec![hello(PROTOCOL_VERSION, SIMULATION_VERSION, "chess")], Dismissal::OtherGame),
        (vec![input(31)], Dismissal::OutOfTurn),
        (once_in(&joining()), Dismissal::OutOfTurn),
        (once_in(&[resync.clone(), resync]), Dismissal::OutOfTurn),
        (once_in(&[vec![]]), Dismissal::Malformed),
        (once_in(&[input(31)[..9].to_vec()]), Dismissal::Malformed),
        (once_in(&[[input(31), vec![0]].concat()]), Dismissal::Malformed),
        (once_in(&[vec![2; 1025]]), Dismissal::Oversized),
        (once_in(&[input(29)]), Dismissal::OutsideWindow(29)),
        (once_in(&[input(31), input(31)]), Dismissal::OutsideWindow(31)),
        (once_in(&[input(u32::MAX)]), Dismissal::OutsideWindow(u32::MAX)),
        (once_in(&(30..1000).map(input).collect::<Vec<_>>()), Dismissal::OutsideWindow(90)),
    ];
    for (messages, reason) in offences {
        let mut network = match_under_way();
        messages.iter().for_each(|message| network.server.receive(ROGUE.0, message));
        network.finish_in_sync(&[0, 1]);
        let dismissals: Vec<_> =
            network.events.iter().filter(|event| matches!(event, ServerEvent::Dismissed(..))).collect();
        assert_eq!(dismissals, [&ServerEvent::Dismissed(ROGUE.1, reason)]);
    }
}

#[test]
fn a_client_moves_only_its_own_character() {
    let mut network = match_under_way();
    joining().into_iter().chain((30..60).map(input)).for_each(|message| network.server.receive(ROGUE.0, &message));
    network.finish_in_sync(&[0, 1]);
    for (&tick, players) in network.used.range(30..) {
        assert_eq!(players, &[wander(0, tick), wander(1, tick), Input::toward(Vec3::X)].map(Some));
    }
}

#[test]
fn a_connection_that_says_nothing_is_dropped() {
    let mut server = Server::new(movement(), ServerConfig::new(1)).unwrap();
    server.connect(ROGUE.0, ROGUE.1);
    let waited = (1..10_000).find(|_| {
        server.update(STEP);
        server.next_output().is_some()
    });
    assert_eq!(waited.map(|steps| STEP * steps), Some(Duration::from_secs(15) + STEP));
    assert_eq!(server.next_output(), Some(Output::Close(ROGUE.0)));
}

#[test]
fn seat_counts_out_of_range_are_refused() {
    let error = |config| Server::new(movement(), config).err().map(|error| error.to_string());
    assert_eq!(error(ServerConfig::new(MAX_SEATS)), None);
    assert_eq!(error(ServerConfig::new(1025)).unwrap(), "`players` is 1025, but must be from 1 to 1000");
    assert_eq!(
        error(ServerConfig { seats: 1, ..ServerConfig::new(2) }).unwrap(),
        "`seats` is 1, but must be from 2 to 1000"
    );
}

/// Everything that a server says to its one client in a short match.
fn transcript() -> Vec<Vec<u8>> {
    let mut server = Server::new(movement(), ServerConfig { ticks: Some(5), ..ServerConfig::new(1) }).unwrap();
    server.connect(ROGUE.0, ROGUE.1);
    joining().into_iter().chain([input(2)]).for_each(|message| server.receive(ROGUE.0, &message));
    server.update(Duration::from_secs(1));
    while server.next_tick().is_some() {}
    let sent = |output| if let Output::Send(_, message) = output { Some(message.to_vec()) } else { None };
    std::iter::from_fn(|| server.next_output()).filter_map(sent).collect()
}

fn listen(messages: &[Vec<u8>]) -> Result<(), ClientError> {
    let mut client = Client::new(Movement, None);
    messages.iter().try_for_each(|message| {
        client.update(STEP * 5, |tick| wander(0, tick));
        client.receive(message).map(drop)
    })
}

#[test]
fn a_client_survives_a_server_that_garbles_repeats_or_reorders_its_messages() {
    let (honest, mut rng) = (transcript(), SeededRng::new(3));
    listen(&honest).unwrap();
    let mut refused = 0;
    for round in 0..600 {
        let mut messages = honest.clone();
        let [chosen, other] = [(); 2].map(|()| rng.below(honest.len() as u32) as usize);
        let offset = rng.below(honest[chosen].len() as u32) as usize;
        match round % 4 {
            0 => messages[chosen].truncate(offset),
            1 => messages.insert(other, honest[chosen].clone()),
            _ => messages[chosen][offset] ^= 1 << rng.below(8),
        }
        refused += usize::from(listen(&messages).is_err());
    }
    assert!((200..600).contains(&refused), "{refused}");
    let (mut record, mut changes) = (delta::Record::default(), Vec::new());
    record.push(&(None::<Input>, 1u16));
    delta::Encoder::default().encode(&record, &mut changes);
    let invalid_release = ServerMessage::<Input>::encode(&ServerMessage::Tick { checksum: 0, changes: &changes });
    let error = listen(&[&honest[..4], &[invalid_release]].concat()).unwrap_err();
    assert!(error.to_string().ends_with("released seat 1 does not exist"), "{error}");
}

#[test]
fn no_bytes_in_an_input_upset_the_server_or_the_other_players() {
    let (mut rng, mut accepted) = (SeededRng::new(4), 0);
    let mut network = Network::new(
        movement(),
        ServerConfig { seats: 2, ticks: Some(400), ..ServerConfig::new(1) },
        wander,
        Conditions::LOSSLESS,
        0,
    );
    for tick in 1..400 {
        network.run_to(tick);
        let mut message = input(tick);
        let offset = 5 + rng.below(message.len() as u32 - 5) as usize;
        message[offset] = rng.below(256) as u8;
        network.server.connect(ROGUE.0, ROGUE.1);
        joining().iter().chain([&message]).for_each(|message| network.server.receive(ROGUE.0, message));
        network.run_to(tick + 1);
        accepted += usize::from(network.used[&tick][1].is_some());
    }
    network.finish_in_sync(&[0]);
    assert!(accepted > 100, "{accepted}");
}

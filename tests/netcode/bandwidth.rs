//! The sizes of the messages that dominate the traffic. `benches/netcode` measures whole packets.

use crate::brawler::TICK_RATE;
use crate::common::movement;
use std::time::Duration;
use surefoot::Bot;
use surefoot::net::{Client, ConnectionId, Mode, Output, PlayerId, Server, ServerConfig};
use surefoot::rollback::Movement;

/// At 60 Hz, 5 kB/s leaves 19 bytes a packet for three copies of an input, and 16 kB/s leaves 200 for two copies of a
/// tick of 32 players.
#[test]
fn analog_inputs_fit_the_bandwidth_budget() {
    const PLAYER_COUNT: u64 = 8;
    const TICK_COUNT: usize = 300;
    let config = ServerConfig { mode: Mode::Lockstep, seats: 16, ..ServerConfig::new(PLAYER_COUNT as usize) };
    let mut server = Server::new(movement(), config).unwrap();
    let level = server.present().simulation().level().clone();
    let mut clients: Vec<_> = (0..PLAYER_COUNT).map(|_| Client::new(Movement, Some(level.clone()))).collect();
    (0..PLAYER_COUNT).for_each(|id| server.connect(ConnectionId(id), PlayerId(id)));
    let (elapsed, mut up_bytes, mut down_bytes) = (Duration::from_secs(1) / TICK_RATE, 0, 0);
    while server.present().tick() < 60 + TICK_COUNT as u32 {
        if server.present().tick() <= 60 {
            (up_bytes, down_bytes) = (0, 0);
        }
        for (id, client) in (0..).zip(&mut clients) {
            client.update(elapsed, |tick| Bot::new(id).analog_input(tick, TICK_RATE));
            while let Some(message) = client.next_message() {
                up_bytes += message.len();
                server.receive(ConnectionId(id), &message);
            }
        }
        server.update(elapsed);
        while server.next_tick().is_some() {}
        while let Some(output) = server.next_output() {
            if let Output::Send(ConnectionId(id), message) = output {
                down_bytes += message.len();
                clients[id as usize].receive(&message).unwrap();
            }
        }
    }
    let [up, down] = [up_bytes, down_bytes].map(|count| count as f64 / PLAYER_COUNT as f64 / TICK_COUNT as f64);
    assert!((1.0..4.0).contains(&up), "{up} bytes an input");
    assert!((9.0..10.0 + 2.5 * PLAYER_COUNT as f64).contains(&down), "{down} bytes a tick");
}

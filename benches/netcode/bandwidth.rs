//! Each client's traffic, and how many of its inputs are late.

use crate::load_client::{LoadClient, create_config};
use crate::relay::Relay;
use crate::scene::{InputSource, TICK_RATE, create_match, create_yard, get_analog_input, get_keyboard_input};
use std::time::{Duration, Instant};
use surefoot::net::{Access, Grant, PlayerId, Server, UdpServer};

const WARM_UP_TICKS: u32 = 3 * TICK_RATE;
const MEASURED_SECONDS: u32 = 12;

pub fn run() {
    println!("Bytes per client per second with headers, at 60 Hz and a 100 ms round trip");
    println!("clients    inputs  loss        up      down    late");
    measure_traffic(32, 0, "keyboard", get_keyboard_input);
    for client_count in [8, 32, 80] {
        measure_traffic(client_count, 5, "analog", get_analog_input);
    }
}

fn measure_traffic(client_count: usize, loss_percent: u32, name: &str, get_input: InputSource) {
    let mut server = Server::new(create_match(&create_yard(), client_count), create_config(client_count)).unwrap();
    let mut socket = UdpServer::bind("127.0.0.1:0".parse().unwrap(), Access::Loopback).unwrap();
    let connect = |id| {
        let relay = Relay::new(socket.address(), loss_percent, u32::MAX, id);
        (LoadClient::connect(relay.address(), Grant::new(PlayerId(id))), relay)
    };
    let mut clients: Vec<_> = (0..client_count as u64).map(connect).collect();
    let (mut initial_late_count, start) = (0, Instant::now());
    while server.present().tick() < WARM_UP_TICKS + MEASURED_SECONDS * TICK_RATE {
        assert!(start.elapsed() < Duration::from_secs(60), "the match stalled at tick {}", server.present().tick());
        if server.present().tick() <= WARM_UP_TICKS {
            clients
                .iter_mut()
                .flat_map(|(_, relay)| &mut relay.directions)
                .for_each(|direction| direction.byte_count = 0);
            initial_late_count = server.late_input_count();
        }
        std::thread::sleep(Duration::from_millis(2));
        for (client, relay) in &mut clients {
            client.poll(get_input);
            relay.forward_datagrams();
        }
        socket.receive(&mut server).unwrap();
        while server.next_tick().is_some() {}
        socket.send(&mut server);
    }
    assert_eq!(server.present().simulation().state().characters().len(), client_count);
    let [up, down] = [0, 1].map(|index| {
        clients.iter().map(|(_, relay)| relay.directions[index].byte_count).sum::<u32>()
            / client_count as u32
            / MEASURED_SECONDS
    });
    let input_count = client_count as f64 * f64::from(MEASURED_SECONDS * TICK_RATE);
    let late_percent = 100.0 * (server.late_input_count() - initial_late_count) as f64 / input_count;
    println!("{client_count:>7} {name:>9} {loss_percent:>4}% {up:>9} {down:>9} {late_percent:>6.2}%");
}

//! A large level on a slow line, while another player's match runs.

use crate::load_client::LoadClient;
use crate::relay::Relay;
use crate::scene::{create_match, create_yard, get_analog_input};
use std::time::{Duration, Instant};
use surefoot::math::{Pose, Scalar, Vec3};
use surefoot::net::{Access, Grant, MAX_WINDOW, PlayerId, Server, ServerConfig, UdpServer};
use surefoot::rollback::{Match, Movement};
use surefoot::{Heightfield, Level, Shape, Simulation};

const BITS_PER_SECOND: u32 = 2_000_000;
const SIDE: usize = 1024;

/// Rolling terrain, with heights rounded to 1/256 m as from a 16-bit heightmap.
fn create_terrain() -> Level {
    let get_height = |index| {
        let (x, z) = ((index % SIDE) as f64, (index / SIDE) as f64);
        let metres = 9.0 * (x / 41.0).sin() * (z / 29.0).cos() + (x / 5.3 + z / 7.1).sin();
        Scalar::from_ratio((256.0 * metres) as i64, 256)
    };
    let terrain = Heightfield::new(SIDE, [Scalar::ONE; 2], &(0..SIDE * SIDE).map(get_height).collect::<Vec<_>>());
    let mut level = Level::builder();
    level.add(Shape::heightfield(terrain.unwrap()), Pose::at(Vec3::from_ints(-50, -11, -50))).unwrap();
    level.build()
}

pub fn run() {
    let level = create_terrain();
    let level_bytes = level.to_bytes().len();
    let play =
        Match::new(Movement, create_match(&create_yard(), 1).state().clone(), Simulation::new(level, 60).unwrap());
    let config = ServerConfig { seats: 2, window: Some(MAX_WINDOW), patience: Duration::MAX, ..ServerConfig::new(1) };
    let mut server = Server::new(play, config).unwrap();
    let mut socket = UdpServer::bind("127.0.0.1:0".parse().unwrap(), Access::Loopback).unwrap();
    let mut player = LoadClient::connect(socket.address(), Grant::new(PlayerId(0)));
    let mut relay = Relay::new(socket.address(), 0, BITS_PER_SECOND, 0);
    let (mut joiner, mut longest_frame, mut start) = (None::<LoadClient>, Duration::ZERO, Instant::now());
    while joiner.as_ref().is_none_or(|joiner| joiner.client.level().is_none()) {
        assert!(start.elapsed() < Duration::from_secs(120), "the transfer stalled");
        if joiner.is_none() && player.received_tick_count > 0 {
            joiner = Some(LoadClient::connect(relay.address(), Grant::new(PlayerId(1))));
            (longest_frame, start) = (Duration::ZERO, Instant::now());
        }
        std::thread::sleep(Duration::from_millis(2));
        joiner.iter_mut().chain([&mut player]).for_each(|client| client.poll(get_analog_input));
        relay.forward_datagrams();
        let frame_start = Instant::now();
        socket.receive(&mut server).unwrap();
        while server.next_tick().is_some() {}
        socket.send(&mut server);
        longest_frame = longest_frame.max(frame_start.elapsed());
    }
    let (sent_bytes, elapsed) = (relay.directions[1].byte_count, start.elapsed());
    println!("A level of {level_bytes} bytes on a {BITS_PER_SECOND} bit/s line with a 100 ms round trip");
    println!("{sent_bytes} bytes sent in {elapsed:.1?}; the server's longest frame meanwhile took {longest_frame:.1?}");
}

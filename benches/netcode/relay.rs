//! Forwards datagrams between the server and one client, with a round trip of 100 ms, random loss and a rate limit.

use std::collections::VecDeque;
use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

/// The IPv4 and UDP headers.
const HEADER_BYTES: u32 = 20 + 8;
const ONE_WAY_DELAY: Duration = Duration::from_millis(50);
/// A datagram that would queue for longer is dropped.
const MAX_QUEUE_DELAY: Duration = Duration::from_millis(100);

pub struct Direction {
    /// With headers, and including the datagrams that were dropped.
    pub byte_count: u32,
    busy_until: Instant,
    in_flight: VecDeque<(Instant, Vec<u8>)>,
}

pub struct Relay {
    socket: UdpSocket,
    server_address: SocketAddr,
    client_address: Option<SocketAddr>,
    loss_percent: u32,
    bits_per_second: u32,
    random: blake3::OutputReader,
    /// Up and down.
    pub directions: [Direction; 2],
}

impl Relay {
    pub fn new(server_address: SocketAddr, loss_percent: u32, bits_per_second: u32, seed: u64) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_nonblocking(true).unwrap();
        let random = blake3::Hasher::new().update(&seed.to_le_bytes()).finalize_xof();
        let directions =
            [(); 2].map(|()| Direction { byte_count: 0, busy_until: Instant::now(), in_flight: VecDeque::new() });
        Self { socket, server_address, client_address: None, loss_percent, bits_per_second, random, directions }
    }

    pub fn address(&self) -> SocketAddr {
        self.socket.local_addr().unwrap()
    }

    pub fn forward_datagrams(&mut self) {
        let (now, mut buffer, mut random) = (Instant::now(), [0; 2048], [0; 4]);
        while let Ok((length, source)) = self.socket.recv_from(&mut buffer) {
            self.client_address.get_or_insert(source);
            let (direction, byte_count) =
                (&mut self.directions[usize::from(source == self.server_address)], length as u32 + HEADER_BYTES);
            direction.byte_count += byte_count;
            self.random.fill(&mut random);
            if u32::from_le_bytes(random) % 100 >= self.loss_percent && direction.busy_until - now < MAX_QUEUE_DELAY {
                direction.busy_until =
                    direction.busy_until.max(now) + Duration::from_secs(8) * byte_count / self.bits_per_second;
                direction.in_flight.push_back((direction.busy_until + ONE_WAY_DELAY, buffer[..length].into()));
            }
        }
        for (direction, destination) in self.directions.iter_mut().zip([Some(self.server_address), self.client_address])
        {
            while let Some((_, datagram)) = direction.in_flight.pop_front_if(|(due_at, _)| *due_at <= now) {
                self.socket.send_to(&datagram, destination.unwrap()).unwrap();
            }
        }
    }
}

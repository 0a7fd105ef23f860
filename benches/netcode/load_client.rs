//! A client with the traffic of a real one, which does not simulate. So one core can play hundreds of them.

use crate::scene::InputSource;
use std::net::SocketAddr;
use std::time::Instant;
use surefoot::Input;
use surefoot::net::{Client, Grant, MAX_WINDOW, Mode, ServerConfig, ServerMessage, UdpClient, Welcome};
use surefoot::rollback::Movement;

/// A load client confirms no tick, so it plays for one window: 17 seconds with this configuration.
pub fn create_config(player_count: usize) -> ServerConfig {
    ServerConfig { seats: 2 * player_count, window: Some(MAX_WINDOW), ..ServerConfig::new(player_count) }
}

pub struct LoadClient {
    socket: UdpClient,
    pub client: Client<Movement>,
    pub received_tick_count: u32,
    updated_at: Instant,
}

impl LoadClient {
    pub fn connect(address: SocketAddr, grant: Grant) -> Self {
        let (socket, client) = (UdpClient::loopback_with(address, grant).unwrap(), Client::new(Movement, None));
        Self { socket, client, received_tick_count: 0, updated_at: Instant::now() }
    }

    pub fn poll(&mut self, get_input: InputSource) {
        for bytes in self.socket.receive().unwrap() {
            match ServerMessage::<Input>::decode(&bytes).unwrap() {
                ServerMessage::Tick { .. } => self.received_tick_count += 1,
                // A lockstep client sends the same inputs, and predicts nothing.
                ServerMessage::Welcome(welcome) => {
                    let welcome = ServerMessage::<Input>::Welcome(Welcome { mode: Mode::Lockstep, ..welcome });
                    self.client.receive(&welcome.encode()).unwrap();
                }
                _ => _ = self.client.receive(&bytes).unwrap(),
            }
        }
        let (now, seat) = (Instant::now(), self.client.seat().unwrap_or_default());
        self.client.update(now - std::mem::replace(&mut self.updated_at, now), |tick| get_input(seat, tick));
        self.socket.send(&mut self.client).unwrap();
    }
}

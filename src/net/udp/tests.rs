//! Tests that need the inside of a connection: its TLS secrets, or raw access to its stream and datagrams.

use super::config::{SERVER_CONNECTION_ID_BYTES, create_client_tls_config};
use super::{Access, Key, UdpClient, UdpServer};
use crate::net::socket::Socket;
use crate::net::{Client, Dismissal, MAX_CLIENT_MESSAGE, PlayerId, Server, ServerConfig, ServerEvent};
use crate::rollback::{Match, Movement, SpawnPoints};
use crate::{Input, Level, Simulation};
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::net::{Ipv4Addr, SocketAddr, SocketAddrV4};
use core::time::Duration;
use rustls::crypto::ring::cipher_suite::TLS13_AES_256_GCM_SHA384;
use rustls::crypto::tls13::OkmBlock;
use rustls::quic::HeaderProtectionKey;
use std::sync::Mutex;
use std::time::Instant;

const ANY_PORT: SocketAddr = SocketAddr::V4(SocketAddrV4::new(Ipv4Addr::LOCALHOST, 0));
const TIMEOUT: Duration = Duration::from_secs(120);
const FRAME_TIME: Duration = Duration::from_millis(2);

#[derive(Debug, Default)]
struct SecretLog(Mutex<BTreeMap<String, Vec<u8>>>);

impl rustls::KeyLog for SecretLog {
    fn log(&self, label: &str, _: &[u8], secret: &[u8]) {
        self.0.lock().unwrap().insert(label.into(), secret.into());
    }
}

/// A server and one client, connected through a relay that captures every datagram.
struct Fixture {
    server: Server<Movement>,
    server_socket: UdpServer,
    client: Client<Movement>,
    client_socket: UdpClient,
    relay: Socket,
    client_address: Option<SocketAddr>,
    /// Each datagram, after its sender's name in the TLS key log.
    captured: Vec<(&'static str, Vec<u8>)>,
    secrets: Arc<SecretLog>,
    events: Vec<ServerEvent>,
}

impl Fixture {
    fn connect() -> Self {
        let (key, relay) = (Key::generate(), Socket::bind(ANY_PORT).unwrap());
        let public = relay.address().unwrap();
        let server_socket = UdpServer::bind(ANY_PORT, Access::Tokens { key: key.clone(), public: Some(public) });
        let token = key.issue(PlayerId(1), public, TIMEOUT);
        let (mut tls, secrets) = (create_client_tls_config(token.server_public_key.clone()), Arc::default());
        tls.key_log = Arc::<SecretLog>::clone(&secrets);
        let simulation = Simulation::new(Level::builder().build(), 60).unwrap();
        let play = Match::new(Movement, SpawnPoints::default(), simulation);
        let mut fixture = Self {
            server: Server::new(play, ServerConfig { patience: TIMEOUT, ..ServerConfig::new(1) }).unwrap(),
            server_socket: server_socket.unwrap(),
            client: Client::new(Movement, None),
            client_socket: UdpClient::connect_with_tls(tls, token, [0; 16]).unwrap(),
            relay,
            client_address: None,
            captured: Vec::new(),
            secrets,
            events: Vec::new(),
        };
        fixture.run_until(|fixture| fixture.events.contains(&ServerEvent::Started));
        fixture
    }

    fn run_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed() < TIMEOUT, "timed out after {:?}", self.events);
            std::thread::sleep(FRAME_TIME);
            for message in self.client_socket.receive().unwrap_or_default() {
                self.client.receive(&message).unwrap();
            }
            self.client.update(FRAME_TIME, |_| Input::default());
            self.client_socket.send(&mut self.client).unwrap();
            self.relay_datagrams();
            self.server_socket.receive(&mut self.server).unwrap();
            while self.server.next_tick().is_some() {}
            self.events.extend(self.server_socket.send(&mut self.server));
            self.relay_datagrams();
        }
    }

    fn relay_datagrams(&mut self) {
        let server_address = self.server_socket.address();
        self.relay.receive(|datagram, source| {
            let client_address = *self.client_address.get_or_insert(source);
            let (sender, destination) =
                if source == server_address { ("SERVER", client_address) } else { ("CLIENT", server_address) };
            self.captured.push((sender, datagram.into()));
            self.relay.send(datagram, destination);
        });
    }
}

/// RFC 9001, section 5.1: `HKDF-Expand-Label(secret, "quic hp", "", 32)`.
fn derive_header_key(secret: &[u8]) -> alloc::boxed::Box<dyn HeaderProtectionKey> {
    let (suite, mut key) = (TLS13_AES_256_GCM_SHA384.tls13().unwrap(), [0; 32]);
    let expander = suite.hkdf_provider.expander_for_okm(&OkmBlock::new(secret));
    expander.expand_slice(&[&[0, 32, 13], b"tls13 quic hp", &[0]], &mut key).unwrap();
    suite.quic.unwrap().header_protection_key(key.into())
}

/// The packets in `datagram` that have secret keys (RFC 9000, section 17): for each, the key log's name for its secret,
/// its first byte, and its bytes from the packet number on.
fn split_packets(datagram: &[u8], id_length: usize) -> Vec<(&'static str, u8, &[u8])> {
    const INITIAL: u8 = 0;
    const HANDSHAKE: u8 = 2;
    let (mut reader, mut packets) = (octets::Octets::with_slice(datagram), Vec::new());
    while let Ok(first_byte) = reader.get_u8() {
        if first_byte & 0x80 == 0 {
            packets.push(("TRAFFIC_SECRET_0", first_byte, &datagram[reader.off() + id_length..]));
            break;
        }
        let _version = reader.get_u32().unwrap();
        let _connection_ids = [(); 2].map(|()| reader.get_bytes_with_u8_length().unwrap());
        match first_byte >> 4 & 3 {
            INITIAL => _ = [(); 2].map(|()| reader.get_bytes_with_varint_length().unwrap()),
            HANDSHAKE => {
                let protected = reader.get_bytes_with_varint_length().unwrap().buf();
                packets.push(("HANDSHAKE_TRAFFIC_SECRET", first_byte, protected));
            }
            _retry => break,
        }
    }
    packets
}

/// A packet's nonce is its packet number, exclusive-ored with a constant that is derived from the same secret as its key.
#[test]
fn no_nonce_repeats_on_the_wire() {
    let mut fixture = Fixture::connect();
    fixture.run_until(|fixture| fixture.captured.len() > 200);
    let secrets = fixture.secrets.0.lock().unwrap();
    let mut last_numbers = BTreeMap::new();
    for (sender, datagram) in &fixture.captured {
        let id_length = if *sender == "CLIENT" { SERVER_CONNECTION_ID_BYTES } else { 0 };
        for (label, mut first_byte, protected) in split_packets(datagram, id_length) {
            let (secret, mut number) = (&secrets[&format!("{sender}_{label}")], protected[..4].to_vec());
            derive_header_key(secret).decrypt_in_place(&protected[4..20], &mut first_byte, &mut number).unwrap();
            let low_byte = number[usize::from(first_byte & 3)];
            let increment = low_byte.wrapping_sub(last_numbers.insert(secret, low_byte).unwrap_or(u8::MAX));
            // A sender skips a number now and then, to detect forged acknowledgements.
            assert!((1..=2).contains(&increment), "{sender}_{label}: the packet number rose by {increment}");
        }
    }
    assert_eq!(last_numbers.len(), 4, "each end has its own secret for the handshake and for data");
}

#[test]
fn a_client_that_violates_the_transport_is_dismissed() {
    type Violation = fn(&mut UdpClient);
    let violations: [(Violation, _); 3] = [
        (|socket| _ = socket.connection.quic.datagrams().send(vec![0].into(), true), Dismissal::Malformed),
        (|socket| socket.connection.channel.send(vec![0; MAX_CLIENT_MESSAGE + 1]), Dismissal::Oversized),
        (
            |socket| (0..400).for_each(|_| _ = socket.connection.quic.datagrams().send(vec![0; 4].into(), true)),
            Dismissal::Flooding,
        ),
    ];
    for (violate, expected) in violations {
        let mut fixture = Fixture::connect();
        fixture.run_until(|fixture| {
            violate(&mut fixture.client_socket);
            matches!(fixture.events.last(), Some(ServerEvent::Dismissed(..)))
        });
        assert_eq!(fixture.events.last(), Some(&ServerEvent::Dismissed(PlayerId(1), expected)));
        assert!(!fixture.server.is_over());
    }
}

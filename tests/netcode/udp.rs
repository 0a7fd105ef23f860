//! The server and its clients on loopback sockets, taking turns on one thread.

use crate::common::{ANY_PORT, SeededRng, TIMEOUT, movement, wait_until, wander};
use crate::network::STEP;
use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;
use surefoot::math::{Pose, Scalar};
use surefoot::net::{
    Access, Client, ClientError, ClientEvent, ConnectionId, Dismissal, Key, Mode, PlayerId, Server, ServerConfig,
    ServerEvent, Token, TokenError, TokenRefusal, UdpClient, UdpError, UdpServer,
};
use surefoot::rollback::{Match, Movement};
use surefoot::{Heightfield, Level, Shape, Simulation};

struct Player {
    socket: UdpClient,
    client: Client<Movement>,
    outcome: Option<Result<bool, UdpError>>,
}

impl Player {
    fn poll(&mut self) -> Result<Option<bool>, UdpError> {
        for message in self.socket.receive()? {
            if let Some(ClientEvent::Ended { in_sync }) = self.client.receive(&message)? {
                return Ok(Some(in_sync));
            }
        }
        self.client.update(STEP, |tick| wander(0, tick));
        self.socket.send(&mut self.client).map(|()| None)
    }
}

/// Forwards datagrams between the server and one client, and drops a tenth of them.
struct LossyRelay {
    socket: UdpSocket,
    client_address: Option<SocketAddr>,
    rng: SeededRng,
}

impl LossyRelay {
    fn forward_datagrams(&mut self, server_address: SocketAddr) {
        let mut buffer = [0; 2048];
        while let Ok((length, source)) = self.socket.recv_from(&mut buffer) {
            let client_address = *self.client_address.get_or_insert(source);
            if self.rng.below(10) > 0 {
                let destination = if source == server_address { client_address } else { server_address };
                self.socket.send_to(&buffer[..length], destination).unwrap();
            }
        }
    }
}

struct Host {
    socket: UdpServer,
    server: Server<Movement>,
    key: Key,
    relay: Option<LossyRelay>,
    players: Vec<Player>,
    events: Vec<ServerEvent>,
}

impl Host {
    /// A server with two seats that needs tokens, and starts with its first player.
    fn bind(address: SocketAddr, key: Key, public: Option<SocketAddr>) -> Self {
        let config = ServerConfig { mode: Mode::Lockstep, seats: 2, patience: TIMEOUT, ..ServerConfig::new(1) };
        let socket = UdpServer::bind(address, Access::Tokens { key: key.clone(), public }).unwrap();
        let server = Server::new(movement(), config).unwrap();
        Self { socket, server, key, relay: None, players: Vec::new(), events: Vec::new() }
    }

    fn new() -> Self {
        Self::bind(ANY_PORT, Key::generate(), None)
    }

    fn issue_token(&self, player: u64) -> Token {
        self.key.issue(PlayerId(player), self.socket.address(), TIMEOUT)
    }

    fn poll(&mut self) {
        for player in self.players.iter_mut().filter(|player| player.outcome.is_none()) {
            player.outcome = player.poll().transpose();
        }
        self.relay.iter_mut().for_each(|relay| relay.forward_datagrams(self.socket.address()));
        self.socket.receive(&mut self.server).unwrap();
        while self.server.next_tick().is_some() {}
        self.events.extend(self.socket.send(&mut self.server));
    }

    fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        wait_until(|| {
            self.poll();
            is_done(self).then_some(())
        });
    }

    /// Runs until the client is playing, and returns its seat. A client that fails is removed from `players`.
    fn join(&mut self, socket: Result<UdpClient, UdpError>) -> Result<usize, UdpError> {
        let index = self.players.len();
        self.players.push(Player { socket: socket.unwrap(), client: Client::new(Movement, None), outcome: None });
        self.run_until(|host| host.players[index].outcome.is_some() || host.players[index].client.history().is_some());
        match self.players[index].outcome.take() {
            Some(outcome) => self.players.pop().map(|_| Err(outcome.unwrap_err())).unwrap(),
            None => Ok(self.players[index].client.seat().unwrap()),
        }
    }

    fn join_as(&mut self, player: u64) -> Result<usize, UdpError> {
        self.join(UdpClient::connect(self.issue_token(player)))
    }

    #[track_caller]
    fn assert_refused(&mut self, token: &[u8], expected: TokenRefusal) {
        let result = self.join(UdpClient::connect(Token::from_bytes(token).unwrap()));
        assert!(matches!(result, Err(UdpError::Refused(refusal)) if refusal == expected), "{result:?}");
    }

    /// Plays `tick_count` more ticks, and ends the match with the last player in sync.
    fn finish_in_sync(&mut self, tick_count: u32) {
        let (index, tick) = (self.players.len() - 1, self.server.present().tick() + tick_count);
        self.run_until(|host| host.players[index].client.history().unwrap().confirmed_tick() > tick);
        self.server.end();
        self.run_until(|host| host.players[index].outcome.is_some());
        assert!(matches!(self.players[index].outcome, Some(Ok(true))), "{:?}", self.players[index].outcome);
    }
}

#[test]
fn only_a_token_made_with_the_servers_key_is_admitted_and_only_once() {
    let mut host = Host::new();
    let (address, genuine) = (host.socket.address(), host.issue_token(1).to_bytes());
    let mut altered = genuine.clone();
    // The player's id follows the magic, the public key and the token's id.
    altered[8 + 8 + 44 + 16] ^= 2;
    host.assert_refused(&altered, TokenRefusal::WrongKey);
    host.assert_refused(&Key::generate().issue(PlayerId(3), address, TIMEOUT).to_bytes(), TokenRefusal::WrongKey);
    let tokenless = host.join(UdpClient::loopback(address, PlayerId(2)));
    assert!(matches!(tokenless, Err(UdpError::Refused(TokenRefusal::WrongKey))), "{tokenless:?}");

    host.join(UdpClient::connect(Token::from_bytes(&genuine).unwrap())).unwrap();
    host.assert_refused(&genuine, TokenRefusal::AlreadyUsed);
    host.finish_in_sync(10);
    assert_eq!(host.events, [ServerEvent::Joined(PlayerId(1), 0), ServerEvent::Started, ServerEvent::Ended]);
}

#[test]
fn a_client_withholds_its_token_from_a_server_that_cannot_prove_the_pinned_key() {
    let mut host = Host::new();
    let genuine = host.issue_token(1).to_bytes();
    let other = Key::generate().issue(PlayerId(1), host.socket.address(), TIMEOUT).to_bytes();
    let public_key_end = 8 + 8 + 44;
    host.assert_refused(&[&other[..public_key_end], &genuine[public_key_end..]].concat(), TokenRefusal::WrongKey);
    host.join(UdpClient::connect(Token::from_bytes(&genuine).unwrap())).unwrap();
}

#[test]
fn a_token_is_refused_after_a_restart_and_by_another_server() {
    let mut host = Host::new();
    let (address, key, token) = (host.socket.address(), host.key.clone(), host.issue_token(1).to_bytes());
    host.join(UdpClient::connect(Token::from_bytes(&token).unwrap())).unwrap();
    drop(host);
    let mut restarted = Host::bind(address, key.clone(), None);
    restarted.assert_refused(&token, TokenRefusal::IssuedBeforeStart);
    restarted.join_as(1).unwrap();

    let mut other = Host::bind(ANY_PORT, key, Some(address));
    other.assert_refused(&other.issue_token(1).to_bytes(), TokenRefusal::WrongAddress);
}

#[test]
fn only_the_server_judges_expiry() {
    let mut host = Host::new();
    let socket = UdpClient::connect(host.key.issue(PlayerId(1), host.socket.address(), Duration::ZERO));
    assert!(socket.is_ok(), "the client compared the expiry with its own clock");
    assert!(matches!(host.join(socket), Err(UdpError::Token(TokenError::Expired))));
}

#[test]
fn a_player_reconnects_to_their_seat_while_the_old_connection_is_still_open() {
    let mut host = Host::new();
    assert_eq!([(); 2].map(|()| host.join_as(1).unwrap()), [0, 0]);
    host.run_until(|host| host.players[0].outcome.is_some());
    let replaced = host.players.remove(0).outcome;
    assert!(
        matches!(replaced, Some(Err(UdpError::Client(ClientError::Dismissed(Dismissal::Replaced))))),
        "{replaced:?}"
    );
    host.finish_in_sync(10);
}

#[test]
fn a_client_reconnects_with_its_own_token_unless_it_was_dismissed_for_misbehaving() {
    let mut host = Host::new();
    host.join_as(1).unwrap();
    let reconnect = |host: &mut Host| {
        let Player { socket, client, outcome } = &mut host.players[0];
        socket.reconnect(client).unwrap();
        *outcome = None;
        host.run_until(|host| host.players[0].outcome.is_some() || host.players[0].client.history().is_some());
    };
    reconnect(&mut host);
    assert_eq!(host.players[0].client.seat(), Some(0));
    host.server.dismiss(ConnectionId(1), Dismissal::Malformed);
    host.run_until(|host| host.players[0].outcome.is_some());
    reconnect(&mut host);
    assert!(matches!(host.players[0].outcome, Some(Err(UdpError::Refused(TokenRefusal::AlreadyUsed)))));
}

#[test]
fn dropping_a_client_frees_its_seat_and_disconnecting_keeps_it() {
    let mut host = Host::new();
    host.join_as(0).unwrap();
    for player in 1..=4 {
        assert_eq!(host.join_as(player).unwrap(), 1);
        let socket = host.players.pop().unwrap().socket;
        if player < 4 {
            drop(socket)
        } else {
            socket.disconnect()
        }
        host.run_until(|host| host.events.contains(&ServerEvent::Left(PlayerId(player))));
    }
    assert!(matches!(host.join_as(5), Err(UdpError::Client(ClientError::Dismissed(Dismissal::Full)))));
    assert_eq!(host.join_as(4).unwrap(), 1);
    host.finish_in_sync(10);
}

#[test]
fn a_large_level_is_delivered_and_the_match_ends_in_sync_under_packet_loss() {
    let socket = UdpSocket::bind(ANY_PORT).unwrap();
    socket.set_nonblocking(true).unwrap();
    let public = socket.local_addr().unwrap();
    let mut host = Host::bind(ANY_PORT, Key::generate(), Some(public));
    let mut rng = SeededRng::new(8);
    let (mut level, heights) =
        (Level::builder(), (0..600 * 600).map(|_| Scalar::from_bits(rng.below(1 << 24).into())).collect::<Vec<_>>());
    level.add(Shape::heightfield(Heightfield::new(600, [Scalar::ONE; 2], &heights).unwrap()), Pose::default()).unwrap();
    let simulation = Simulation::new(level.build(), 60).unwrap();
    assert!(
        simulation.level().to_bytes().len() > 1 << 20,
        "the level is random, and must exceed the flow control window"
    );
    let play = Match::new(Movement, movement().state().clone(), simulation);
    host.server = Server::new(play, ServerConfig { patience: TIMEOUT, ..ServerConfig::new(1) }).unwrap();
    host.relay = Some(LossyRelay { socket, client_address: None, rng: SeededRng::new(6) });
    host.join(UdpClient::connect(host.key.issue(PlayerId(1), public, TIMEOUT))).unwrap();
    host.finish_in_sync(90);
}

#[test]
fn garbage_datagrams_do_not_affect_the_match() {
    let (mut host, mut rng, stranger) = (Host::new(), SeededRng::new(7), UdpSocket::bind(ANY_PORT).unwrap());
    host.join_as(1).unwrap();
    for first_byte in 0..=u8::MAX {
        // QUIC version 1 and 8-byte connection ids, so that long headers are parsed further.
        let header = [&[first_byte, 0, 0, 0, 1, 8][..], &rng.bytes(8), &[8], &rng.bytes(8), &[0]].concat();
        for length in [0, 1, 18, 40, 1200, 5000] {
            stranger.send_to(&[header.clone(), rng.bytes(length)].concat()[..length], host.socket.address()).unwrap();
        }
        host.poll();
    }
    host.finish_in_sync(10);
}

#[test]
fn only_loopback_is_open_without_tokens() {
    let check = |access: &Access, address: &str| access.check(address.parse().unwrap());
    for address in ["127.0.0.1:7", "127.9.9.9:7", "[::1]:7"] {
        check(&Access::default(), address).unwrap();
    }
    for address in ["0.0.0.0:7", "[::]:7", "192.0.2.1:7"] {
        assert!(matches!(check(&Access::default(), address), Err(UdpError::NeedsTokens(_))));
    }
    let tokens = |public: Option<SocketAddr>| Access::Tokens { key: Key::generate(), public };
    check(&tokens(None), "192.0.2.1:7").unwrap();
    check(&tokens("192.0.2.1:7".parse().ok()), "0.0.0.0:7").unwrap();
    assert!(matches!(check(&tokens(None), "0.0.0.0:7"), Err(UdpError::NeedsPublicAddress(_))));
}

#[test]
fn keys_and_tokens_that_cannot_work_are_refused_with_the_reason() {
    let host = Host::new();
    let hex = host.key.to_hex();
    assert_eq!(format!("\u{feff} {}\r\n", hex.to_uppercase()).parse::<Key>().unwrap().to_hex(), hex);
    assert_eq!(hex[1..].parse::<Key>().err(), Some(TokenError::NotAKey));
    assert_eq!("0".repeat(64).parse::<Key>().err(), Some(TokenError::ZeroKey));

    let bytes = host.issue_token(1).to_bytes();
    for length in 0..bytes.len() {
        assert_eq!(Token::from_bytes(&bytes[..length]).err(), Some(TokenError::NotAToken));
    }
    let unreachable = host.key.issue(PlayerId(1), ANY_PORT, Duration::MAX);
    assert!(matches!(UdpClient::connect(unreachable), Err(UdpError::Socket(_))));
}

//! A [`Client`] on a UDP socket.

use super::access::Access;
use super::config::{create_client_config, create_client_tls_config, create_endpoint};
use super::connection::QuicConnection;
use super::crypto::generate_random_bytes;
use super::error::{CloseReason, DisconnectReason, TokenRefusal, UdpError};
use super::key::Key;
use super::timing::{POLL_INTERVAL, Stopwatch};
use crate::net::socket::Socket;
use crate::net::{Channel, Client, ClientEvent, Grant, PlayerId, Token, TokenError};
use crate::rollback::Game;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::iter;
use core::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use core::sync::atomic::{AtomicBool, Ordering};
use core::time::Duration;
use quinn_proto::{ConnectionError, ConnectionHandle, DatagramEvent, Endpoint};
use std::io;
use std::time::Instant;

/// The QUIC error codes that carry a TLS alert (RFC 9001, section 4.8).
const TLS_ALERT_CODES: core::ops::Range<u64> = 0x100..0x200;

/// Carries a [`Client`]'s messages over QUIC. Dropping it tells the server that the player has quit, which frees their
/// seat. To keep the seat, call [`disconnect`](Self::disconnect).
pub struct UdpClient {
    socket: Socket,
    endpoint: Endpoint,
    handle: ConnectionHandle,
    pub(super) connection: QuicConnection,
    token: Token,
    reconnect_secret: [u8; 16],
}

impl UdpClient {
    /// Starts to connect to a server on this machine that needs no tokens.
    ///
    /// # Errors
    ///
    /// If the address is not loopback, or no socket can be opened.
    pub fn loopback(server: SocketAddr, player: PlayerId) -> Result<Self, UdpError> {
        Self::loopback_with(server, Grant::new(player))
    }

    /// As [`loopback`](Self::loopback), for any match and role.
    ///
    /// # Errors
    ///
    /// If the address is not loopback, or no socket can be opened.
    pub fn loopback_with(server: SocketAddr, grant: Grant) -> Result<Self, UdpError> {
        Access::Loopback.check(server)?;
        Self::connect(Key::LOOPBACK.issue_grant(grant, server, Duration::MAX))
    }

    /// Starts to connect to the server that a token names. Only the server judges the token, so this machine's clock
    /// plays no part, and [`receive`](Self::receive) reports a refusal.
    ///
    /// # Errors
    ///
    /// If no socket can be opened, or the token's address is not a valid destination.
    pub fn connect(token: Token) -> Result<Self, UdpError> {
        Self::connect_with_tls(
            create_client_tls_config(token.server_public_key.clone()),
            token,
            generate_random_bytes(),
        )
    }

    pub(super) fn connect_with_tls(
        tls: rustls::ClientConfig,
        token: Token,
        reconnect_secret: [u8; 16],
    ) -> Result<Self, UdpError> {
        let server = token.server();
        let local_ip: IpAddr = match server.ip() {
            IpAddr::V4(ip) => if ip.is_loopback() { Ipv4Addr::LOCALHOST } else { Ipv4Addr::UNSPECIFIED }.into(),
            IpAddr::V6(ip) => if ip.is_loopback() { Ipv6Addr::LOCALHOST } else { Ipv6Addr::UNSPECIFIED }.into(),
        };
        let local_address = SocketAddr::new(local_ip, 0);
        let socket = Socket::bind(local_address).map_err(|error| UdpError::Bind(local_address, error))?;
        let mut endpoint = create_endpoint(None);
        let (handle, quic) = endpoint
            .connect(Instant::now(), create_client_config(tls), server, &server.ip().to_string())
            .map_err(|error| io::Error::new(io::ErrorKind::InvalidInput, error))?;
        let connection = QuicConnection::new(quic, Channel::to_server(&token, reconnect_secret), Instant::now());
        Ok(Self { socket, endpoint, handle, connection, token, reconnect_secret })
    }

    /// Replaces the connection with a new one on a new socket, and [restarts](Client::restart) `client`, which gets its
    /// seat back if that is still held. The server accepts this client's token again for five minutes after it loses
    /// the connection, even past the token's expiry.
    ///
    /// # Errors
    ///
    /// If no socket can be opened.
    pub fn reconnect<G: Game + Clone>(&mut self, client: &mut Client<G>) -> Result<(), UdpError> {
        let tls = create_client_tls_config(self.token.server_public_key.clone());
        core::mem::replace(self, Self::connect_with_tls(tls, self.token.clone(), self.reconnect_secret)?).disconnect();
        client.restart();
        Ok(())
    }

    /// The smoothed round-trip time to the server.
    pub fn round_trip(&self) -> Duration {
        self.connection.quic.rtt()
    }

    /// Plays until the match ends or `stop` is set, with `input` giving the player's input for each tick. Returns
    /// whether the client was then in sync. If it [expects another match](Client::expects_next_match), call this again.
    ///
    /// # Errors
    ///
    /// If the connection fails, the server sends the client away, or `observe` fails.
    pub fn run<G: Game + Clone, E: From<UdpError>>(
        &mut self,
        client: &mut Client<G>,
        stop: &AtomicBool,
        mut input: impl FnMut(u32) -> G::Input,
        mut observe: impl FnMut(ClientEvent<'_, G>) -> Result<(), E>,
    ) -> Result<bool, E> {
        let mut frame = Stopwatch::start();
        let mut in_sync = true;
        while !stop.load(Ordering::Relaxed) {
            // Measured first, so that the time spent waiting for the start is not taken for ticks to catch up on.
            let elapsed = if client.history().is_some() { Some(frame.lap()) } else { None };
            self.poll();
            while let Some(message) = self.receive_message()? {
                let Some(event) = client.receive(&message).map_err(UdpError::from)? else { continue };
                match event {
                    ClientEvent::Ended { in_sync } => return observe(event).map(|()| in_sync),
                    ClientEvent::Desynced(_) => in_sync = false,
                    ClientEvent::Synchronised(_) => in_sync = true,
                    ClientEvent::Confirmed(_) => {}
                }
                observe(event)?;
            }
            match elapsed {
                Some(elapsed) => drop(client.update(elapsed, &mut input)),
                None => frame = Stopwatch::start(),
            }
            self.send(client)?;
            std::thread::sleep(POLL_INTERVAL);
        }
        Ok(in_sync)
    }

    /// For a loop of your own: the messages that have arrived, each to give to [`Client::receive`]. Never blocks.
    ///
    /// # Errors
    ///
    /// If the connection has failed, and there is nothing left to read.
    pub fn receive(&mut self) -> Result<Vec<Vec<u8>>, UdpError> {
        self.poll();
        let mut messages = Vec::new();
        loop {
            match self.receive_message() {
                Ok(Some(message)) => messages.push(message),
                Err(error) if messages.is_empty() || matches!(error, UdpError::Link(_)) => return Err(error),
                Ok(None) | Err(_) => return Ok(messages),
            }
        }
    }

    /// For a loop of your own: sends what the client has to say. Never blocks.
    ///
    /// # Errors
    ///
    /// If the server has stopped taking messages.
    pub fn send<G: Game + Clone>(&mut self, client: &mut Client<G>) -> Result<(), UdpError> {
        iter::from_fn(|| client.next_message()).for_each(|message| self.connection.channel.send(message));
        Ok(self.connection.flush(&self.socket, Instant::now())?)
    }

    /// Closes the connection as if it were lost, so that the server holds the seat for the player to reconnect to.
    pub fn disconnect(mut self) {
        self.connection.close(&self.socket, Instant::now(), CloseReason::Disconnect);
    }

    fn poll(&mut self) {
        let Self { socket, endpoint, handle, connection, .. } = self;
        let now = Instant::now();
        socket.receive(|datagram, source| {
            let event = endpoint.handle(now, source, None, None, datagram.into(), &mut Vec::new());
            if let Some(DatagramEvent::ConnectionEvent(_, event)) = event {
                connection.quic.handle_event(event);
            }
        });
        connection.poll(now, |event| endpoint.handle_event(*handle, event));
    }

    /// Reports the end of the connection only after its last message.
    fn receive_message(&mut self) -> Result<Option<Vec<u8>>, UdpError> {
        match (self.connection.receive_message(Instant::now())?, self.connection.error()) {
            (None, Some(error)) => Err(self.convert_error(error)),
            (message, _) => Ok(message),
        }
    }

    fn convert_error(&self, error: &ConnectionError) -> UdpError {
        let is_established = self.connection.is_established();
        match error {
            ConnectionError::TimedOut if is_established => UdpError::Lost(DisconnectReason::TimedOut),
            ConnectionError::TimedOut => UdpError::NoAnswer(self.connection.quic.remote_address()),
            ConnectionError::ApplicationClosed(close) => match CloseReason::from_code(close.error_code) {
                CloseReason::TokenExpired => TokenError::Expired.into(),
                CloseReason::TokenRefused(refusal) => refusal.into(),
                CloseReason::Disconnect | CloseReason::Quit => UdpError::Lost(DisconnectReason::ClosedByServer),
            },
            ConnectionError::TransportError(error)
                if !is_established && TLS_ALERT_CODES.contains(&u64::from(error.code)) =>
            {
                TokenRefusal::WrongKey.into()
            }
            ConnectionError::ConnectionClosed(_) | ConnectionError::Reset => {
                UdpError::Lost(DisconnectReason::ClosedByServer)
            }
            _ => UdpError::Lost(DisconnectReason::ProtocolError),
        }
    }
}

impl Drop for UdpClient {
    fn drop(&mut self) {
        // A crash is not a quit: the player keeps their seat.
        let reason = if std::thread::panicking() { CloseReason::Disconnect } else { CloseReason::Quit };
        self.connection.close(&self.socket, Instant::now(), reason);
    }
}

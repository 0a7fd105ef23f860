//! A [`Server`] on a UDP socket.

use super::access::Access;
use super::connection_set::{ConnectionSet, deliver_arrivals};
use super::error::UdpError;
use super::listener::Listener;
use super::timing::{POLL_INTERVAL, Stopwatch};
use crate::net::{MatchId, Server, ServerEvent};
use crate::rollback::{Frame, Game};
use alloc::vec::Vec;
use core::iter;
use core::net::SocketAddr;
use core::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// What [`UdpServer::run`] reports as it goes.
pub enum Served<'a, G: Game> {
    /// A tick. Record it.
    Tick(&'a Frame<G>),
    /// News of the players.
    Event(ServerEvent),
}

/// Carries one [`Server`]'s messages over QUIC and WebTransport, on the caller's thread. Its match is `MatchId(0)`.
pub struct UdpServer {
    listener: Listener,
    connections: ConnectionSet,
    stopwatch: Stopwatch,
}

impl UdpServer {
    /// Listens on an address. Port 0 lets the system choose.
    ///
    /// # Errors
    ///
    /// If [`Access::check`] refuses the address, or the system does.
    pub fn bind(address: SocketAddr, access: Access) -> Result<Self, UdpError> {
        Ok(Self {
            listener: Listener::bind(address, access)?,
            connections: ConnectionSet::default(),
            stopwatch: Stopwatch::start(),
        })
    }

    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.listener.address()
    }

    /// Runs the match until it is over or `stop` is set, and then until the clients have been told.
    ///
    /// A match that [keeps its connections](crate::net::ServerConfig::keep_connections) returns as soon as it is over.
    /// Within 15 seconds, run the next server, or run this one again after [`Server::close_connections`].
    ///
    /// # Errors
    ///
    /// If `observe` fails. The match is first ended in good order.
    pub fn run<G: Game, E: From<UdpError>>(
        &mut self,
        server: &mut Server<G>,
        stop: &AtomicBool,
        mut observe: impl FnMut(Served<'_, G>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut outcome = Ok(());
        loop {
            std::thread::sleep(POLL_INTERVAL);
            self.receive(server)?;
            if outcome.is_err() || stop.load(Ordering::Relaxed) {
                server.close_connections();
            }
            while outcome.is_ok()
                && let Some(frame) = server.next_tick()
            {
                outcome = observe(Served::Tick(frame));
            }
            for event in self.send(server) {
                outcome = outcome.and_then(|()| observe(Served::Event(event)));
            }
            if server.is_over() && (self.connections.is_closed() || server.config().keep_connections && outcome.is_ok())
            {
                return outcome;
            }
        }
    }

    /// For a loop of your own: gives the server what has arrived and the time that has passed. Never blocks.
    ///
    /// # Errors
    ///
    /// Never: a failed read counts as a lost datagram, so nothing that another host does can end the match.
    pub fn receive<G: Game>(&mut self, server: &mut Server<G>) -> Result<(), UdpError> {
        let (elapsed, now) = (self.stopwatch.lap(), Instant::now());
        for (grant, remote) in self.listener.poll(now) {
            match grant.match_id {
                MatchId(0) => self.connections.insert(grant, remote),
                _ => self.listener.refuse(remote, now),
            }
        }
        deliver_arrivals(self.connections.receive(now), server);
        server.update(elapsed);
        Ok(())
    }

    /// For a loop of your own: sends what the server has to say, and returns its events. Never blocks.
    pub fn send<G: Game>(&mut self, server: &mut Server<G>) -> Vec<ServerEvent> {
        self.connections.send(iter::from_fn(|| server.next_output()), Instant::now())
    }
}

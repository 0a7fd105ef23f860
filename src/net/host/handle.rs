//! [`Host`]: the interface to the threads.

use super::dispatcher::run_dispatcher;
use super::slot::{Registry, Request, Slot};
use super::types::{HostConfig, HostError, HostEvent, HostedGame, MatchStatus, ObserverError};
use super::worker::run_match;
use crate::net::udp::listener::Listener;
use crate::net::udp::port::lock;
use crate::net::{Access, MatchId, Served, Server, UdpError};
use crate::rollback::Game;
use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::sync::Arc;
use core::net::SocketAddr;
use core::sync::atomic::Ordering;
use core::time::Duration;
use std::sync::{Mutex, mpsc};
use std::thread::{self, JoinHandle};

/// Runs many [`Server`]s on one port, each on its own thread. A client's token names its match.
///
/// A match whose rules panic or stall ends alone. Dropping the host closes every match, and waits until its observer
/// has finished and its clients have been told.
pub struct Host<G: Game> {
    address: SocketAddr,
    registry: Arc<Registry<G>>,
    events: Mutex<mpsc::Receiver<HostEvent<G::State>>>,
    dispatcher: Option<JoinHandle<()>>,
}

impl<G: HostedGame> Host<G> {
    /// Listens on an address, with no match yet. Port 0 lets the system choose.
    ///
    /// # Errors
    ///
    /// If [`Access::check`] refuses the address, or the system does.
    pub fn bind(address: SocketAddr, access: Access, config: HostConfig) -> Result<Self, UdpError> {
        let listener = Listener::bind(address, access)?;
        let (address, (events, receiver)) = (listener.address(), mpsc::channel());
        let (slots, is_draining, is_dropped) = Default::default();
        let registry = Arc::new(Registry { config, slots, is_draining, is_dropped, events });
        let shared = registry.clone();
        let dispatcher =
            thread::Builder::new().name("dispatcher".into()).spawn(move || run_dispatcher(&shared, listener))?;
        Ok(Self { address, registry, events: Mutex::new(receiver), dispatcher: Some(dispatcher) })
    }

    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Starts to run `server` as match `id`.
    ///
    /// `observe` is called on the match's thread with each tick and event. Its last call is with
    /// [`ServerEvent::Ended`](crate::net::ServerEvent::Ended), even after the rules panic or stall: finish the replay
    /// there. If it returns an error, the match ends.
    ///
    /// # Errors
    ///
    /// If the host is draining, `id` is in use, or no thread can be started.
    pub fn create_match(
        &self,
        id: MatchId,
        server: Server<G>,
        observe: impl FnMut(Served<'_, G>) -> Result<(), ObserverError> + Send + 'static,
    ) -> Result<(), HostError> {
        let mut slots = lock(&self.registry.slots);
        if self.is_draining() {
            return Err(HostError::Draining);
        } else if slots.contains_key(&id) {
            return Err(HostError::DuplicateMatch(id));
        }
        let slot = Arc::new(Slot::new(id, Box::new(observe)));
        let (registry, shared_slot) = (self.registry.clone(), slot.clone());
        let builder = thread::Builder::new().name(format!("match {}", id.0));
        builder.spawn(move || run_match(&registry, &shared_slot, server)).map_err(HostError::Thread)?;
        slots.insert(id, slot);
        Ok(())
    }

    /// Replaces match `id` with `server`, which [adopts](Server::adopt_connections) its connections. A match that is
    /// still running is ended first. `observe` is as in [`create_match`](Self::create_match).
    ///
    /// # Errors
    ///
    /// If the host is draining, or there is no such match.
    pub fn start_next_match(
        &self,
        id: MatchId,
        server: Server<G>,
        observe: impl FnMut(Served<'_, G>) -> Result<(), ObserverError> + Send + 'static,
    ) -> Result<(), HostError> {
        if self.is_draining() {
            return Err(HostError::Draining);
        }
        self.send_request(id, Request::StartNext(Box::new(server), Box::new(observe)))
    }

    /// Calls [`Server::end`] on match `id`.
    ///
    /// # Errors
    ///
    /// If there is no such match.
    pub fn end_match(&self, id: MatchId) -> Result<(), HostError> {
        self.send_request(id, Request::End)
    }

    /// Calls [`Server::close_connections`] on match `id`, so that none follows it.
    ///
    /// # Errors
    ///
    /// If there is no such match.
    pub fn close_match(&self, id: MatchId) -> Result<(), HostError> {
        self.send_request(id, Request::Close)
    }

    /// Lets running matches finish, closes all others, and refuses new ones. Clients can still join a running match.
    pub fn drain(&self) {
        self.registry.is_draining.store(true, Ordering::Relaxed);
    }

    /// Whether [`drain`](Self::drain) has been called.
    pub fn is_draining(&self) -> bool {
        self.registry.is_draining.load(Ordering::Relaxed)
    }

    /// Whether the thread that reads the socket is running.
    pub fn is_healthy(&self) -> bool {
        self.dispatcher.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    /// Every match that is not yet [closed](HostEvent::Closed).
    pub fn list_matches(&self) -> BTreeMap<MatchId, MatchStatus> {
        lock(&self.registry.slots).iter().map(|(&id, slot)| (id, *lock(&slot.status))).collect()
    }

    /// The next event, waiting up to `timeout` for one. Events queue until they are taken.
    pub fn next_event(&self, timeout: Duration) -> Option<HostEvent<G::State>> {
        lock(&self.events).recv_timeout(timeout).ok()
    }

    fn send_request(&self, id: MatchId, request: Request<G>) -> Result<(), HostError> {
        let slots = lock(&self.registry.slots);
        lock(&slots.get(&id).ok_or(HostError::NoSuchMatch(id))?.requests).push_back(request);
        Ok(())
    }
}

impl<G: Game> Drop for Host<G> {
    fn drop(&mut self) {
        lock(&self.registry.slots).values().for_each(|slot| lock(&slot.requests).push_back(Request::Close));
        self.registry.is_dropped.store(true, Ordering::Relaxed);
        let _ = self.dispatcher.take().map(JoinHandle::join);
    }
}

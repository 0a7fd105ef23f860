//! The state that a match's thread shares with the rest of the host. No lock is held while the rules run.

use super::types::{HostConfig, HostEvent, MatchFailure, MatchPhase, MatchStatus, ObserverError};
use crate::net::udp::connection_set::ConnectionSet;
use crate::net::udp::port::lock;
use crate::net::udp::timing::POLL_INTERVAL;
use crate::net::{Dismissal, MatchId, Served, Server, ServerEvent};
use crate::rollback::Game;
use alloc::boxed::Box;
use alloc::collections::{BTreeMap, VecDeque};
use alloc::sync::Arc;
use core::panic::AssertUnwindSafe;
use core::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use core::{iter, mem};
use std::sync::mpsc::Sender;
use std::sync::{Mutex, TryLockError};
use std::time::Instant;

pub(super) type Observer<G> = Box<dyn FnMut(Served<'_, G>) -> Result<(), ObserverError> + Send>;

pub(super) enum Request<G: Game> {
    End,
    Close,
    StartNext(Box<Server<G>>, Observer<G>),
}

/// What all threads of a host share.
pub(super) struct Registry<G: Game> {
    pub config: HostConfig,
    pub slots: Mutex<BTreeMap<MatchId, Arc<Slot<G>>>>,
    pub is_draining: AtomicBool,
    pub is_dropped: AtomicBool,
    pub events: Sender<HostEvent<G::State>>,
}

pub(super) struct Slot<G: Game> {
    pub id: MatchId,
    /// Whichever thread takes the connections out closes the match, and the others leave it alone.
    pub connections: Mutex<Option<ConnectionSet>>,
    /// `None` once it has been told that the match has ended.
    pub observer: Mutex<Option<Observer<G>>>,
    pub requests: Mutex<VecDeque<Request<G>>>,
    pub status: Mutex<MatchStatus>,
    /// The watchdog increments it, and each iteration of the match's loop clears it.
    pub missed_check_count: AtomicU32,
    /// True while the observer handles the end of the match. Waiting for the disk then is not a stall.
    pub is_finishing: AtomicBool,
}

impl<G: Game> Slot<G> {
    pub fn new(id: MatchId, observer: Observer<G>) -> Self {
        let (requests, status, missed_check_count, is_finishing) = Default::default();
        let (connections, observer) = (Mutex::new(Some(ConnectionSet::default())), Mutex::new(Some(observer)));
        Self { id, connections, observer, requests, status, missed_check_count, is_finishing }
    }

    /// Tells the observer that the match has ended, unless it has been told or is itself stalled on another thread.
    pub fn finish_observer(&self) -> Result<(), ObserverError> {
        let observer = match self.observer.try_lock() {
            Ok(mut observer) => observer.take(),
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner().take(),
            Err(TryLockError::WouldBlock) => None,
        };
        self.is_finishing.store(true, Ordering::Relaxed);
        let result = observer.map_or(Ok(()), notify_end);
        self.is_finishing.store(false, Ordering::Relaxed);
        result
    }

    /// Ends the match without its `Server`, and blocks until `connections` have been told.
    pub fn fail(&self, registry: &Registry<G>, mut connections: ConnectionSet, failure: MatchFailure) {
        lock(&self.status).phase = MatchPhase::Ended;
        connections.dismiss_all(Dismissal::MatchFailed, Instant::now());
        connections.send(iter::empty(), Instant::now());
        // The first failure is the one to report.
        let _ = self.finish_observer();
        let _ = registry.events.send(HostEvent::Ended(self.id, Err(failure)));
        while !connections.is_closed() {
            std::thread::sleep(POLL_INTERVAL);
            connections.receive(Instant::now());
            connections.send(iter::empty(), Instant::now());
        }
        self.unregister(registry);
    }

    pub fn unregister(&self, registry: &Registry<G>) {
        let mut slots = lock(&registry.slots);
        // Requests are queued under the same lock, so none can follow these.
        let requests = mem::take(&mut *lock(&self.requests));
        slots.remove(&self.id);
        drop(slots);
        for request in requests {
            if let Request::StartNext(_, observer) = request {
                let _ = notify_end(observer);
            }
        }
        let _ = registry.events.send(HostEvent::Closed(self.id));
    }
}

fn notify_end<G: Game>(mut observer: Observer<G>) -> Result<(), ObserverError> {
    let result = std::panic::catch_unwind(AssertUnwindSafe(move || observer(Served::Event(ServerEvent::Ended))));
    result.unwrap_or_else(|_| Err("the observer panicked at the end of the match".into()))
}

//! The thread of one match, and of the matches that follow it on the same connections.

use super::slot::{Registry, Request, Slot};
use super::types::{HostEvent, MatchFailure, MatchPhase, MatchStatus, Measurement, ObserverError};
use crate::net::udp::connection_set::{ConnectionSet, deliver_arrivals};
use crate::net::udp::port::lock;
use crate::net::udp::timing::POLL_INTERVAL;
use crate::net::{Role, Served, Server, ServerEvent};
use crate::rollback::Game;
use alloc::string::String;
use core::any::Any;
use core::panic::AssertUnwindSafe;
use core::sync::atomic::Ordering;
use core::time::Duration;
use core::{iter, mem};
use std::time::Instant;

/// The longest sleep, which bounds the delay of a handshake message or of a repeated datagram.
const MAX_SLEEP: Duration = Duration::from_millis(20);
const MEASUREMENT_INTERVAL: Duration = Duration::from_secs(1);

pub(super) fn run_match<G: Game>(registry: &Registry<G>, slot: &Slot<G>, server: Server<G>) {
    let now = Instant::now();
    let worker = Worker {
        registry,
        slot,
        server,
        observer_error: None,
        is_closing: false,
        updated_at: now,
        measured_at: now,
        reported_late_count: 0,
    };
    let result = std::panic::catch_unwind(AssertUnwindSafe(|| worker.run()));
    let connections = lock(&slot.connections).take();
    match (connections, result) {
        (Some(connections), Err(payload)) => {
            slot.fail(registry, connections, MatchFailure::Panicked(get_message(&*payload)))
        }
        (Some(_), Ok(_)) => slot.unregister(registry),
        // The watchdog has failed the match, and could not finish the observer if that was what stalled.
        (None, _) => _ = slot.finish_observer(),
    }
}

fn get_message(payload: &(dyn Any + Send)) -> String {
    let text = payload.downcast_ref::<String>().map(String::as_str).or_else(|| payload.downcast_ref::<&str>().copied());
    text.unwrap_or("no message").into()
}

struct Worker<'a, G: Game> {
    registry: &'a Registry<G>,
    slot: &'a Slot<G>,
    server: Server<G>,
    observer_error: Option<ObserverError>,
    /// True once no match will follow this one.
    is_closing: bool,
    updated_at: Instant,
    measured_at: Instant,
    reported_late_count: u64,
}

impl<G: Game> Worker<'_, G> {
    /// Returns `None` if the watchdog has taken the connections.
    fn run(mut self) -> Option<()> {
        loop {
            self.slot.missed_check_count.store(0, Ordering::Relaxed);
            self.handle_requests()?;
            self.run_iteration()?;
            let (is_closed, is_transferring) =
                self.access_connections(|set| (set.is_closed(), set.is_transferring()))?;
            let is_last_match = self.is_closing || !self.server.config().keep_connections;
            if self.server.is_over() && is_last_match && is_closed {
                return Some(());
            }
            let interval = match self.server.time_until_tick() {
                // A lockstep tick is waiting for an input.
                Some(Duration::ZERO) => POLL_INTERVAL,
                until_tick => {
                    until_tick.unwrap_or(MAX_SLEEP).min(if is_transferring { POLL_INTERVAL } else { MAX_SLEEP })
                }
            };
            std::thread::sleep(interval.saturating_sub(self.updated_at.elapsed()));
        }
    }

    fn access_connections<T>(&self, access: impl FnOnce(&mut ConnectionSet) -> T) -> Option<T> {
        lock(&self.slot.connections).as_mut().map(access)
    }

    fn handle_requests(&mut self) -> Option<()> {
        while let Some(request) = { lock(&self.slot.requests).pop_front() } {
            match request {
                Request::End => self.server.end(),
                Request::Close => self.close(),
                Request::StartNext(mut next, observer) => {
                    self.server.end_for_next_match();
                    self.flush_outputs()?;
                    next.adopt_connections(&mut self.server);
                    (self.server, self.reported_late_count) = (*next, 0);
                    *lock(&self.slot.observer) = Some(observer);
                }
            }
        }
        if self.is_closing || self.registry.is_draining.load(Ordering::Relaxed) && !self.server.is_running() {
            self.close();
        }
        Some(())
    }

    fn close(&mut self) {
        self.is_closing = true;
        self.server.close_connections();
    }

    fn run_iteration(&mut self) -> Option<()> {
        let now = Instant::now();
        let elapsed = now - mem::replace(&mut self.updated_at, now);
        let delay = elapsed.saturating_sub(self.server.time_until_tick().unwrap_or(elapsed));
        deliver_arrivals(self.access_connections(|set| set.receive(now))?, &mut self.server);
        self.server.update(elapsed);
        let first_tick = self.server.present().tick();
        while self.observer_error.is_none()
            && let Some(frame) = self.server.next_tick()
        {
            self.slot.missed_check_count.store(0, Ordering::Relaxed);
            self.observer_error = notify(self.slot, Served::Tick(frame)).err();
        }
        if self.observer_error.is_some() {
            self.close();
        }
        let has_ticked = self.server.present().tick() != first_tick;
        self.flush_outputs()?;
        if has_ticked && self.server.is_running() {
            self.measure(Measurement::Tick { delay, duration: now.elapsed() });
        }
        if now - self.measured_at >= MEASUREMENT_INTERVAL {
            self.measured_at = now;
            self.measure_clients()?;
        }
        Some(())
    }

    /// Sends the server's messages, and then publishes its status and its events.
    fn flush_outputs(&mut self) -> Option<()> {
        let outputs = iter::from_fn(|| self.server.next_output());
        let events = lock(&self.slot.connections).as_mut()?.send(outputs, Instant::now());
        self.publish_status();
        for event in events {
            if event == ServerEvent::Ended {
                self.report_end();
            } else if self.observer_error.is_none() {
                self.observer_error = notify(self.slot, Served::Event(event)).err();
            }
        }
        Some(())
    }

    fn report_end(&mut self) {
        let finish_error = self.slot.finish_observer().err();
        let result = match self.observer_error.take().or(finish_error) {
            Some(error) => Err(MatchFailure::Observer(error)),
            None => Ok(self.server.present().snapshot().into()),
        };
        self.is_closing |= result.is_err();
        let _ = self.registry.events.send(HostEvent::Ended(self.slot.id, result));
    }

    fn publish_status(&self) {
        let server = &self.server;
        let phase = match (server.is_running(), server.is_over()) {
            (true, _) => MatchPhase::Running,
            (_, true) => MatchPhase::Ended,
            _ => MatchPhase::Waiting,
        };
        let [player_count, spectator_count] =
            [Role::Player, Role::Spectator].map(|role| server.count_connections(role));
        let expects_next_match = server.is_over() && server.config().keep_connections && !self.is_closing;
        let tick = server.present().tick();
        *lock(&self.slot.status) = MatchStatus { phase, tick, player_count, spectator_count, expects_next_match };
    }

    fn measure_clients(&mut self) -> Option<()> {
        let traffic = self.access_connections(ConnectionSet::take_traffic)?.into_iter().map(Measurement::Traffic);
        let depths = self.server.take_rollback_depths().into_iter().map(Measurement::RollbackDepth);
        let previous_count = mem::replace(&mut self.reported_late_count, self.server.late_input_count());
        let late_inputs = Measurement::LateInputs(self.reported_late_count - previous_count);
        traffic.chain(depths).chain([late_inputs]).for_each(|measurement| self.measure(measurement));
        Some(())
    }

    fn measure(&self, measurement: Measurement) {
        (self.registry.config.measure)(self.slot.id, measurement);
    }
}

fn notify<G: Game>(slot: &Slot<G>, served: Served<'_, G>) -> Result<(), ObserverError> {
    lock(&slot.observer).as_mut().map_or(Ok(()), |observer| observer(served))
}

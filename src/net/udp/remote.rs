//! The server's end of one connection. It may move between threads.

use super::admission::Lease;
use super::connection::QuicConnection;
use super::error::CloseReason;
use super::port::{Inbox, Port, lock};
use crate::net::rate_limiter::RateLimiter;
use crate::net::{Channel, Dismissal, LinkError, ServerMessage};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::mem;
use core::time::Duration;
use quinn_proto::{Connection, ConnectionError, ConnectionHandle, EndpointEvent};
use std::time::Instant;

/// How long a closing connection has to acknowledge its last messages.
const LINGER_TIMEOUT: Duration = Duration::from_secs(10);
/// A client sends about one frame for each tick.
const MAX_FRAMES_PER_SECOND: u32 = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Open,
    /// Its last messages are being delivered, and those that it receives are discarded.
    Lingering {
        deadline: Instant,
    },
    /// QUIC is answering late packets, until the connection is drained.
    Closed,
}

/// How an open connection ended, other than by the server's choice.
#[derive(Clone, Copy)]
pub(in crate::net) enum Departure {
    Quit,
    Lost,
    Violation(LinkError),
}

pub(in crate::net) struct Remote {
    pub(super) connection: QuicConnection,
    pub(super) lease: Lease,
    port: Arc<Port>,
    /// `None` once the endpoint has forgotten the connection.
    handle: Option<ConnectionHandle>,
    inbox: Inbox,
    stage: Stage,
    departure: Option<Departure>,
    rate_limiter: RateLimiter,
    counted_frames: u64,
    polled_at: Instant,
}

impl Remote {
    pub(super) fn new(
        port: Arc<Port>,
        (handle, quic, inbox): (ConnectionHandle, Connection, Inbox),
        now: Instant,
    ) -> Self {
        Self {
            connection: QuicConnection::new(quic, Channel::to_client(), now),
            lease: Lease::default(),
            port,
            handle: Some(handle),
            inbox,
            stage: Stage::Open,
            departure: None,
            rate_limiter: RateLimiter::new(MAX_FRAMES_PER_SECOND),
            counted_frames: 0,
            polled_at: now,
        }
    }

    pub(super) fn is_open(&self) -> bool {
        self.stage == Stage::Open
    }

    /// Whether no more messages will be delivered.
    pub(super) fn is_closed(&self) -> bool {
        self.stage == Stage::Closed
    }

    /// Whether it can be dropped without leaving a late packet unanswered.
    pub(super) fn is_drained(&self) -> bool {
        self.handle.is_none() && self.is_closed()
    }

    /// Processes the datagrams in the inbox, and the timers.
    pub(super) fn poll(&mut self, now: Instant) {
        let Self { connection, port, handle, inbox, .. } = self;
        let events = mem::take(&mut *lock(inbox));
        events.into_iter().for_each(|event| connection.quic.handle_event(event));
        connection
            .poll(now, |event| port.notify_endpoint(if event.is_drained() { handle.take() } else { *handle }?, event));

        let previous_count = mem::replace(&mut self.counted_frames, connection.count_received_frames());
        self.rate_limiter.refill(now - mem::replace(&mut self.polled_at, now));
        if !self.rate_limiter.try_consume(u32::try_from(self.counted_frames - previous_count).unwrap_or(u32::MAX)) {
            self.abort(now, LinkError::Flooding);
        }
        // Acknowledgements are among the data, so a closing connection still reads.
        while !self.is_open() && self.receive_message(now).is_some() {}
    }

    pub(super) fn receive_message(&mut self, now: Instant) -> Option<Vec<u8>> {
        if self.is_closed() {
            return None;
        }
        match self.connection.receive_message(now) {
            Ok(Some(message)) => return Some(message),
            Ok(None) => self.check_for_close(),
            Err(error) => self.abort(now, error),
        }
        None
    }

    /// Reports once how the connection ended, if it was open.
    pub(super) fn take_departure(&mut self) -> Option<Departure> {
        self.departure.take()
    }

    pub(super) fn flush(&mut self, now: Instant) {
        if let Err(error) = self.connection.flush(&self.port.socket, now) {
            self.abort(now, error);
        }
        if matches!(self.stage, Stage::Lingering { deadline } if now >= deadline || self.connection.channel.is_drained())
        {
            self.close(now, CloseReason::Disconnect);
        }
    }

    /// Closes the connection once its queued messages are acknowledged.
    pub(super) fn start_lingering(&mut self, now: Instant) {
        if self.is_open() {
            self.stage = Stage::Lingering { deadline: now + LINGER_TIMEOUT };
        }
    }

    /// Sends `reason` as the last message, for a connection that has no [`Server`](crate::net::Server) to do so.
    pub(super) fn dismiss(&mut self, now: Instant, reason: Dismissal) {
        if self.is_open() {
            self.connection.channel.send(ServerMessage::<()>::Dismissed(reason).encode());
            self.start_lingering(now);
        }
    }

    pub(super) fn close(&mut self, now: Instant, reason: CloseReason) {
        self.stage = Stage::Closed;
        self.connection.close(&self.port.socket, now, reason);
    }

    fn check_for_close(&mut self) {
        let quit_code = CloseReason::Quit.to_code().into();
        match self.connection.error() {
            Some(ConnectionError::ApplicationClosed(close)) if close.error_code == quit_code => {
                self.depart(Departure::Quit)
            }
            Some(_) => self.depart(Departure::Lost),
            None => {}
        }
    }

    fn abort(&mut self, now: Instant, error: LinkError) {
        self.depart(Departure::Violation(error));
        self.close(now, CloseReason::Disconnect);
    }

    fn depart(&mut self, departure: Departure) {
        if mem::replace(&mut self.stage, Stage::Closed) == Stage::Open {
            self.departure = Some(departure);
        }
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        if let Some(handle) = self.handle {
            self.port.notify_endpoint(handle, EndpointEvent::drained());
        }
    }
}

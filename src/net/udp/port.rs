//! A server's socket and QUIC endpoint, which the threads of all its matches share.

use super::config::{create_endpoint, create_server_config};
use super::key::Key;
use crate::net::socket::Socket;
use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use quinn_proto::{
    Connection, ConnectionEvent, ConnectionHandle, DatagramEvent, Endpoint, EndpointEvent, Incoming, Transmit,
};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

/// Bounds the time that one poll spends on public-key cryptography. Other clients retransmit.
const MAX_HANDSHAKES_PER_POLL: usize = 16;
/// A datagram is dropped if its connection has this many that it has not processed.
const MAX_INBOX_LENGTH: usize = 1024;

/// Locks `mutex` even after a panic, which must end only the match that caused it.
pub(in crate::net) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The datagrams that have been routed to one connection, still encrypted.
pub(super) type Inbox = Arc<Mutex<Vec<ConnectionEvent>>>;

struct Router {
    endpoint: Endpoint,
    inboxes: BTreeMap<ConnectionHandle, Inbox>,
}

pub(super) struct Port {
    pub socket: Socket,
    router: Mutex<Router>,
}

impl Port {
    pub fn new(socket: Socket, key: &Key) -> Self {
        let endpoint = create_endpoint(Some(create_server_config(key)));
        Self { socket, router: Mutex::new(Router { endpoint, inboxes: BTreeMap::new() }) }
    }

    /// Puts each datagram that has arrived into its connection's inbox, and returns the new connections.
    pub fn route_datagrams(&self, now: Instant) -> Vec<(ConnectionHandle, Connection, Inbox)> {
        let Router { endpoint, inboxes } = &mut *lock(&self.router);
        let (mut accepted, mut buffer) = (Vec::<Incoming>::new(), Vec::new());
        self.socket.receive(|datagram, source| {
            buffer.clear();
            match endpoint.handle(now, source, None, None, datagram.into(), &mut buffer) {
                Some(DatagramEvent::ConnectionEvent(handle, event)) => {
                    let inbox = inboxes.get(&handle).map(|inbox| lock(inbox));
                    if let Some(mut inbox) = inbox.filter(|inbox| inbox.len() < MAX_INBOX_LENGTH) {
                        inbox.push(event);
                    }
                }
                // A stateless retry, so that a spoofed source address costs no memory and no handshake.
                Some(DatagramEvent::NewConnection(incoming)) if !incoming.remote_address_validated() => {
                    match endpoint.retry(incoming, &mut buffer) {
                        Ok(response) => self.send_response(&response, &buffer),
                        Err(error) => endpoint.ignore(error.into_incoming()),
                    }
                }
                Some(DatagramEvent::NewConnection(incoming)) if accepted.len() < MAX_HANDSHAKES_PER_POLL => {
                    accepted.push(incoming);
                }
                Some(DatagramEvent::NewConnection(incoming)) => endpoint.ignore(incoming),
                Some(DatagramEvent::Response(response)) => self.send_response(&response, &buffer),
                None => {}
            }
        });
        let mut connections = Vec::new();
        for incoming in accepted {
            buffer.clear();
            match endpoint.accept(incoming, now, &mut buffer, None) {
                Ok((handle, connection)) => {
                    connections.push((handle, connection, inboxes.entry(handle).or_default().clone()));
                }
                Err(error) => error.response.iter().for_each(|response| self.send_response(response, &buffer)),
            }
        }
        connections
    }

    /// After a drained event, `handle` may be reused for another connection.
    pub fn notify_endpoint(&self, handle: ConnectionHandle, event: EndpointEvent) -> Option<ConnectionEvent> {
        let mut router = lock(&self.router);
        if event.is_drained() {
            router.inboxes.remove(&handle);
        }
        router.endpoint.handle_event(handle, event)
    }

    fn send_response(&self, response: &Transmit, buffer: &[u8]) {
        self.socket.send(&buffer[..response.size], response.destination);
    }
}

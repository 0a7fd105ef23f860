//! Accepts connections on a port, and holds them until they have presented a token.

use super::access::Access;
use super::admission::Admission;
use super::error::{CloseReason, TokenRefusal, UdpError};
use super::port::Port;
use super::remote::Remote;
use super::timing::get_unix_time;
use crate::net::socket::Socket;
use crate::net::{Dismissal, Grant, MAX_SEATS};
use alloc::collections::VecDeque;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::net::SocketAddr;
use core::time::Duration;
use std::time::Instant;

/// A new connection beyond this many that have no match replaces the oldest of them.
const MAX_PENDING_COUNT: usize = MAX_SEATS;
/// How long a connection has to present a valid token. A token from an issuer whose clock is ahead waits this long.
const ADMISSION_TIMEOUT: Duration = Duration::from_secs(10);
/// Holds 50 ms of the datagrams of 1,600 clients. The system may grant less.
const RECEIVE_BUFFER_BYTES: usize = 4 << 20;

struct Pending {
    remote: Remote,
    deadline: Instant,
    /// Its first message, once that has arrived.
    login: Option<Vec<u8>>,
}

pub(in crate::net) struct Listener {
    port: Arc<Port>,
    address: SocketAddr,
    admission: Admission,
    /// The connections that are not yet admitted, or were refused, oldest first.
    pending: VecDeque<Pending>,
}

impl Listener {
    pub fn bind(address: SocketAddr, access: Access) -> Result<Self, UdpError> {
        access.check(address)?;
        let socket = Socket::bind(address).map_err(|error| UdpError::Bind(address, error))?;
        socket.request_receive_buffer(RECEIVE_BUFFER_BYTES);
        let address = socket.address()?;
        let admission = Admission::new(access, address, get_unix_time());
        Ok(Self { port: Arc::new(Port::new(socket, &admission.key)), address, admission, pending: VecDeque::new() })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Routes every datagram that has arrived, and returns the connections that have just been admitted.
    pub fn poll(&mut self, now: Instant) -> Vec<(Grant, Remote)> {
        for accepted in self.port.route_datagrams(now) {
            self.push_pending(Remote::new(self.port.clone(), accepted, now), now);
        }
        self.admission.update(get_unix_time());
        let mut admitted = Vec::new();
        let mut index = 0;
        while let Some(pending) = self.pending.get_mut(index) {
            let grant = pending.poll(&mut self.admission, now);
            if grant.is_some() || pending.remote.is_drained() {
                admitted.extend(grant.zip(self.pending.remove(index).map(|pending| pending.remote)));
            } else {
                index += 1;
            }
        }
        admitted
    }

    /// Takes back an admitted connection whose match does not exist, and tells its client so.
    pub fn refuse(&mut self, mut remote: Remote, now: Instant) {
        remote.dismiss(now, Dismissal::NoSuchMatch);
        self.push_pending(remote, now);
    }

    fn push_pending(&mut self, remote: Remote, now: Instant) {
        self.pending.push_back(Pending { remote, deadline: now + ADMISSION_TIMEOUT, login: None });
        if self.pending.len() > MAX_PENDING_COUNT
            && let Some(mut oldest) = self.pending.pop_front()
        {
            oldest.remote.close(now, CloseReason::Disconnect);
        }
    }
}

impl Pending {
    fn poll(&mut self, admission: &mut Admission, now: Instant) -> Option<Grant> {
        let Self { remote, deadline, login } = self;
        remote.poll(now);
        if login.is_none() && remote.is_open() {
            *login = remote.receive_message(now);
        }
        if remote.is_open() {
            match login.as_ref().map(|login| admission.redeem(login)) {
                Some(Ok((grant, lease))) => {
                    remote.lease = lease;
                    return Some(grant);
                }
                None | Some(Err(CloseReason::TokenRefused(TokenRefusal::IssuedInFuture))) if now < *deadline => {}
                None => remote.close(now, CloseReason::Disconnect),
                Some(Err(reason)) => remote.close(now, reason),
            }
        }
        remote.flush(now);
        None
    }
}

//! The admitted connections of one match. It runs none of the game's code, so it outlasts a panic or a stall in that.

use super::remote::{Departure, Remote};
use crate::net::{ConnectionId, Dismissal, Grant, Output, Role, Server, ServerEvent};
use crate::rollback::Game;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::time::Duration;
use core::{iter, mem};
use std::time::Instant;

/// Something to tell a [`Server`] about one connection.
pub(in crate::net) enum Arrival {
    Connected(Grant),
    Message(Vec<u8>),
    Departed(Departure),
}

/// Gives `arrivals` to `server`.
pub(in crate::net) fn deliver_arrivals<G: Game>(arrivals: Vec<(ConnectionId, Arrival)>, server: &mut Server<G>) {
    for (id, arrival) in arrivals {
        match arrival {
            Arrival::Connected(Grant { player, role: Role::Player, .. }) => server.connect(id, player),
            Arrival::Connected(Grant { player, role: Role::Spectator, .. }) => server.connect_spectator(id, player),
            Arrival::Message(message) => server.receive(id, &message),
            Arrival::Departed(Departure::Quit) => server.quit(id),
            Arrival::Departed(Departure::Lost) => server.disconnect(id),
            Arrival::Departed(Departure::Violation(error)) => server.dismiss(id, error.into()),
        }
    }
}

/// One connection's traffic in an interval. Byte counts exclude the IP and UDP headers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traffic {
    /// The smoothed round-trip time at the end of the interval.
    pub round_trip: Duration,
    /// The packets sent to the client.
    pub sent_packet_count: u64,
    /// Those of them that were lost.
    pub lost_packet_count: u64,
    /// The bytes sent to the client.
    pub sent_byte_count: u64,
    /// The bytes received from it.
    pub received_byte_count: u64,
}

struct Entry {
    remote: Remote,
    /// The totals at the last call of `take_traffic`.
    reported: Traffic,
}

#[derive(Default)]
pub(in crate::net) struct ConnectionSet {
    entries: BTreeMap<ConnectionId, Entry>,
    /// An id is never reused, since outputs for a closed connection may be queued.
    next_id: u64,
    arrivals: Vec<(ConnectionId, Arrival)>,
}

impl ConnectionSet {
    pub fn insert(&mut self, grant: Grant, remote: Remote) {
        let id = ConnectionId(self.next_id);
        self.next_id += 1;
        self.entries.insert(id, Entry { remote, reported: Traffic::default() });
        self.arrivals.push((id, Arrival::Connected(grant)));
    }

    /// Whether no connection has messages left to deliver.
    pub fn is_closed(&self) -> bool {
        self.entries.values().all(|entry| entry.remote.is_closed())
    }

    /// Whether a level or a snapshot is in transit, which needs frequent polls to fill the line.
    pub fn is_transferring(&self) -> bool {
        self.entries
            .values()
            .any(|Entry { remote, .. }| remote.is_open() && remote.connection.channel.is_transferring())
    }

    pub fn receive(&mut self, now: Instant) -> Vec<(ConnectionId, Arrival)> {
        let mut arrivals = mem::take(&mut self.arrivals);
        arrivals.reserve(self.entries.len());
        self.entries.retain(|&id, Entry { remote, .. }| {
            remote.poll(now);
            arrivals
                .extend(iter::from_fn(|| remote.receive_message(now)).map(|message| (id, Arrival::Message(message))));
            if let Some(departure) = remote.take_departure() {
                if matches!(departure, Departure::Violation(error) if !Dismissal::from(error).allows_reconnect()) {
                    remote.lease.revoke();
                }
                arrivals.push((id, Arrival::Departed(departure)));
            }
            !remote.is_drained()
        });
        arrivals
    }

    /// Carries out a server's `outputs`, and returns the events among them.
    pub fn send(&mut self, outputs: impl Iterator<Item = Output>, now: Instant) -> Vec<ServerEvent> {
        let (mut events, mut last_closed) = (Vec::new(), None);
        for output in outputs {
            match output {
                Output::Send(id, message) => self.update_remote(id, |remote| remote.connection.channel.send(message)),
                Output::Close(id) => {
                    self.update_remote(id, |remote| remote.start_lingering(now));
                    last_closed = Some(id);
                }
                Output::Event(event) => {
                    // `Server::dismiss` closes the connection just before it reports the reason.
                    if let (ServerEvent::Dismissed(_, reason), Some(id)) = (event, last_closed)
                        && !reason.allows_reconnect()
                    {
                        self.update_remote(id, |remote| remote.lease.revoke());
                    }
                    events.push(event);
                }
            }
        }
        self.entries.values_mut().for_each(|entry| entry.remote.flush(now));
        events
    }

    pub fn dismiss_all(&mut self, reason: Dismissal, now: Instant) {
        self.entries.values_mut().for_each(|entry| entry.remote.dismiss(now, reason));
    }

    /// Each open connection's traffic since the last call.
    pub fn take_traffic(&mut self) -> Vec<Traffic> {
        let open_entries = self.entries.values_mut().filter(|entry| entry.remote.is_open());
        let take_difference = |Entry { remote, reported }: &mut Entry| {
            let statistics = remote.connection.quic.stats();
            let count_since = |reported: &mut u64, total| total - mem::replace(reported, total);
            Traffic {
                round_trip: statistics.path.rtt,
                sent_packet_count: count_since(&mut reported.sent_packet_count, statistics.path.sent_packets),
                lost_packet_count: count_since(&mut reported.lost_packet_count, statistics.path.lost_packets),
                sent_byte_count: count_since(&mut reported.sent_byte_count, statistics.udp_tx.bytes),
                received_byte_count: count_since(&mut reported.received_byte_count, statistics.udp_rx.bytes),
            }
        };
        open_entries.map(take_difference).collect()
    }

    fn update_remote(&mut self, id: ConnectionId, update: impl FnOnce(&mut Remote)) {
        if let Some(entry) = self.entries.get_mut(&id) {
            update(&mut entry.remote);
        }
    }
}

//! The thread that reads the socket, hands admitted connections to their matches, and detects stalls.

use super::slot::Registry;
use super::types::{HostedGame, MatchFailure};
use crate::net::udp::listener::Listener;
use crate::net::udp::port::lock;
use alloc::sync::Arc;
use core::sync::atomic::Ordering;
use core::time::Duration;
use std::thread;
use std::time::Instant;

/// Datagrams are read in batches, since waking for each one would cost more than routing it.
const ROUTING_INTERVAL: Duration = Duration::from_millis(1);
/// Stalls are measured in checks instead of wall time, so that a pause of the whole process fails no match.
const STALL_CHECK_INTERVAL: Duration = Duration::from_millis(100);

pub(super) fn run_dispatcher<G: HostedGame>(registry: &Arc<Registry<G>>, mut listener: Listener) {
    let mut checked_at = Instant::now();
    while !(registry.is_dropped.load(Ordering::Relaxed) && lock(&registry.slots).is_empty()) {
        thread::sleep(ROUTING_INTERVAL);
        let now = Instant::now();
        for (grant, remote) in listener.poll(now) {
            let slot = lock(&registry.slots).get(&grant.match_id).cloned();
            match slot.as_ref().map(|slot| lock(&slot.connections)).as_deref_mut() {
                Some(Some(connections)) => connections.insert(grant, remote),
                _ => listener.refuse(remote, now),
            }
        }
        if now - checked_at >= STALL_CHECK_INTERVAL {
            checked_at = now;
            fail_stalled_matches(registry);
        }
    }
}

fn fail_stalled_matches<G: HostedGame>(registry: &Arc<Registry<G>>) {
    for slot in lock(&registry.slots).values().filter(|slot| !slot.is_finishing.load(Ordering::Relaxed)) {
        let missed_count = slot.missed_check_count.fetch_add(1, Ordering::Relaxed);
        if STALL_CHECK_INTERVAL * missed_count < registry.config.stall_timeout || lock(&slot.connections).is_none() {
            continue;
        }
        let (registry, slot) = (registry.clone(), slot.clone());
        // If the system refuses the thread, the next check tries again.
        let _ = thread::Builder::new().spawn(move || {
            let connections = lock(&slot.connections).take();
            connections.into_iter().for_each(|connections| slot.fail(&registry, connections, MatchFailure::Stalled));
        });
    }
}

//! Agreement on the last input of a peer that disconnects.
//!
//! Its last packets may have reached only some survivors, so they agree on the last frame that all of them received.
//! Each peer keeps reporting its view: for every other peer, the last frame received or, once that peer is
//! disconnected, the least last frame that it has heard of. It ignores peers that it has marked disconnected.
//!
//! A frame is confirmed only when every connected peer has reported receiving it and all reports agree on the
//! disconnected peers. No connected peer then holds a lower value, so a confirmed frame is never revoked, even if more
//! peers disconnect during the exchange.

use super::wire::SeatStatus;
use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use ggrs::{Frame, NULL_FRAME};

/// A remote peer is identified by its lowest seat, which is its index in every view.
#[derive(Default)]
pub(super) struct Membership {
    own_view: Vec<SeatStatus>,
    reported_views: BTreeMap<usize, Vec<SeatStatus>>,
}

impl Membership {
    pub fn new(seat_count: usize, remote_peers: impl Iterator<Item = usize>) -> Self {
        let own_view = vec![SeatStatus::INITIAL; seat_count];
        Self { reported_views: remote_peers.map(|peer| (peer, own_view.clone())).collect(), own_view }
    }

    pub fn own_view(&self) -> &[SeatStatus] {
        &self.own_view
    }

    pub fn record_frame(&mut self, peer: usize, last_frame: Frame) {
        merge_status(&mut self.own_view[peer], SeatStatus { is_disconnected: false, last_frame });
    }

    pub fn disconnect(&mut self, peer: usize) {
        self.own_view[peer].is_disconnected = true;
    }

    /// Merges the `view` of the connected peer `reporter`. Reports may arrive in any order.
    pub fn merge_report(&mut self, reporter: usize, view: &[SeatStatus]) {
        let peers: Vec<_> = self.reported_views.keys().copied().filter(|&peer| peer != reporter).collect();
        let Some(reported_view) = self.reported_views.get_mut(&reporter) else { return };
        for (peer, &status) in peers.into_iter().filter_map(|peer| Some((peer, view.get(peer)?))) {
            merge_status(&mut reported_view[peer], status);
            if status.is_disconnected {
                let last_frame = self.own_view[peer].last_frame.min(status.last_frame);
                self.own_view[peer] = SeatStatus { is_disconnected: true, last_frame };
            }
        }
    }

    /// The last frame that no disconnection can change any more, if this peer has all of its inputs.
    pub fn find_last_agreed_frame(&self) -> Frame {
        let connected = self.reported_views.iter().filter(|&(&reporter, _)| !self.own_view[reporter].is_disconnected);
        let limits = connected.flat_map(|(reporter, view)| {
            self.reported_views.keys().filter(move |&peer| peer != reporter).map(|&peer| match self.own_view[peer] {
                own_status if !own_status.is_disconnected => view[peer].last_frame,
                own_status if own_status == view[peer] => Frame::MAX,
                _ => NULL_FRAME,
            })
        });
        limits.min().unwrap_or(Frame::MAX)
    }
}

/// Keeps the later of two statuses from one peer. `last_frame` rises while connected, and falls after that.
fn merge_status(status: &mut SeatStatus, other: SeatStatus) {
    match (status.is_disconnected, other.is_disconnected) {
        (false, false) => status.last_frame = status.last_frame.max(other.last_frame),
        (false, true) => *status = other,
        (true, false) => {}
        (true, true) => status.last_frame = status.last_frame.min(other.last_frame),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn send_report(peers: &mut [Membership], source: usize, destination: usize) {
        let view = peers[source].own_view.clone();
        peers[destination].merge_report(source, &view);
    }

    #[test]
    fn survivors_agree_when_a_second_peer_disconnects_during_the_exchange() {
        let mut peers = [0, 1, 2].map(|own| Membership::new(4, (0..4).filter(|&peer| peer != own)));
        for (own, frames_from_leaver) in [50, 50, 47].into_iter().enumerate() {
            (0..3).filter(|&peer| peer != own).for_each(|peer| peers[own].record_frame(peer, 60));
            peers[own].record_frame(3, frames_from_leaver);
            peers[own].disconnect(3);
        }
        // Peer 2 has the least, and tells only peer 0 before it disconnects too.
        send_report(&mut peers, 0, 1);
        send_report(&mut peers, 2, 0);
        peers[1].disconnect(2);
        assert_eq!(peers[1].find_last_agreed_frame(), NULL_FRAME, "peer 1 must not settle on 50");
        for (source, destination) in [(1, 0), (0, 1), (1, 0)] {
            send_report(&mut peers, source, destination);
        }
        for peer in &peers[..2] {
            assert_eq!((peer.own_view[3].last_frame, peer.find_last_agreed_frame()), (47, Frame::MAX));
        }
    }
}

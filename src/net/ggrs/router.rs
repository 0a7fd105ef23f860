//! The layer between a GGRS session and its socket. It takes the remote inputs out of the packets, and gives GGRS a
//! placeholder for each frame.
//!
//! That avoids three faults of GGRS 0.13.0:
//! - When told of another peer's disconnection, it rolls back past inputs that it has discarded, and panics. So it is
//!   never told, and [`Membership`] settles disconnections.
//! - It drops a packet that repeats more than twice the prediction window of frames, which in lockstep is any repeat.
//!   So it is given each frame once.
//! - It panics if a peer disconnects before the first frame. So in rollback it is given frame 0 at the start.

use super::config::StampedInput;
use super::membership::Membership;
use super::wire::{Body, InputBody, Packet, SeatStatus, apply_delta, compress_deltas, decompress_deltas};
use crate::codec;
use crate::rollback::decode_untrusted;
use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::mem;
use ggrs::{Frame, Message, NULL_FRAME, NonBlockingSocket};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// What the router needs of an input type. `Send` is for GGRS's feature `sync-send`.
pub(super) trait WireInput: Copy + Default + Send + Serialize + DeserializeOwned {}
impl<I: Copy + Default + Send + Serialize + DeserializeOwned> WireInput for I {}

/// What the router needs of an address type, which is what [`NonBlockingSocket`] does.
pub(super) trait Address: Clone + Eq + core::hash::Hash + Send + Sync {}
impl<A: Clone + Eq + core::hash::Hash + Send + Sync> Address for A {}

/// One remote peer.
pub(super) struct Remote<A> {
    pub address: A,
    /// Ascending, and not empty once the router has started.
    pub seats: Vec<usize>,
    /// Known from its first reply in the handshake.
    magic: Option<u16>,
    /// The encoding of its inputs for the last frame received.
    last_frame_bytes: Vec<u8>,
    /// The last frame that GGRS has been given a placeholder for.
    last_forwarded_frame: Frame,
    last_sent_input: Option<Packet>,
    /// Whether an input packet was sent since the last call of `repeat_input_packets`.
    has_sent_input: bool,
}

pub(super) struct Router<I, A> {
    socket: Box<dyn NonBlockingSocket<A>>,
    pub remotes: Vec<Remote<A>>,
    pub membership: Membership,
    /// Later frames are left for the sender to repeat, so that GGRS's input queues cannot overflow.
    pub max_frame: Frame,
    /// The remote inputs for the frames that are not confirmed, by frame and seat.
    inputs: BTreeMap<(Frame, usize), StampedInput<I>>,
    messages_for_session: Vec<(A, Message)>,
    is_started: bool,
}

impl<I: WireInput, A: Address> Router<I, A> {
    /// Starts to receive, once the session has sent its first message to each remote peer.
    pub fn start(&mut self, seat_count: usize, is_lockstep: bool, get_seats: impl Fn(&A) -> Vec<usize>) {
        for remote in &mut self.remotes {
            remote.seats = get_seats(&remote.address);
            remote.seats.sort_unstable();
        }
        self.membership = Membership::new(seat_count, self.remotes.iter().map(|remote| remote.seats[0]));
        self.is_started = true;
        if !is_lockstep {
            (0..self.remotes.len()).for_each(|index| self.forward_placeholders(index, 0, NULL_FRAME));
        }
    }

    pub fn get_status(&self, remote: &Remote<A>) -> SeatStatus {
        remote.seats.first().map_or(SeatStatus::INITIAL, |&peer| self.membership.own_view()[peer])
    }

    /// Each remote seat whose input for `frame` is known, with `None` if its peer had disconnected by then.
    pub fn iter_inputs(&self, frame: Frame) -> impl Iterator<Item = (usize, Option<StampedInput<I>>)> {
        self.remotes.iter().flat_map(move |remote| {
            let SeatStatus { is_disconnected, last_frame } = self.get_status(remote);
            let known_seats = remote.seats.iter().filter(move |_| is_disconnected || frame <= last_frame);
            // No input is sent for the frames of a peer's initial input delay.
            let get_input = move |seat| self.inputs.get(&(frame, seat)).copied().unwrap_or_default();
            known_seats.map(move |&seat| (seat, (frame <= last_frame).then(|| get_input(seat))))
        })
    }

    pub fn discard_inputs_before(&mut self, frame: Frame) {
        self.inputs = self.inputs.split_off(&(frame, 0));
    }

    /// Sends the last input packet again to each peer that has had none since the last call. While the session is
    /// stalled, this repairs losses and carries the membership reports.
    pub fn repeat_input_packets(&mut self) {
        for index in 0..self.remotes.len() {
            let remote = &self.remotes[index];
            if let Some(packet) = remote.last_sent_input.as_ref().filter(|_| !remote.has_sent_input) {
                self.send_packet(index, packet.clone());
            }
            self.remotes[index].has_sent_input = false;
        }
    }

    fn find_or_add_remote(&mut self, address: &A) -> usize {
        self.remotes.iter().position(|remote| remote.address == *address).unwrap_or_else(|| {
            self.remotes.push(Remote {
                address: address.clone(),
                seats: Vec::new(),
                magic: None,
                last_frame_bytes: Vec::new(),
                last_forwarded_frame: NULL_FRAME,
                last_sent_input: None,
                has_sent_input: false,
            });
            self.remotes.len() - 1
        })
    }

    /// Replaces the session's acknowledgement and statuses, which describe placeholders, with the real ones.
    fn send_packet(&mut self, index: usize, mut packet: Packet) {
        let SeatStatus { is_disconnected: false, last_frame } = self.get_status(&self.remotes[index]) else { return };
        let remote = &mut self.remotes[index];
        match &mut packet.body {
            Body::InputAck(ack_frame) => *ack_frame = last_frame,
            Body::Input(body) => {
                (body.ack_frame, body.statuses) = (last_frame, self.membership.own_view().into());
                (remote.last_sent_input, remote.has_sent_input) = (Some(packet.clone()), true);
            }
            _ => {}
        }
        self.socket.send_to(&packet.to_message(), &remote.address);
    }

    fn receive_message(&mut self, source: A, message: Message) {
        let is_sender = |remote: &Remote<A>| remote.address == source && !self.get_status(remote).is_disconnected;
        let Some(index) = self.remotes.iter().position(is_sender) else { return };
        let Packet { magic, body } = Packet::from_message(&message);
        let remote = &mut self.remotes[index];
        match body {
            Body::Input(body) if remote.magic == Some(magic) => {
                let peer = remote.seats[0];
                self.membership.merge_report(peer, &body.statuses);
                self.store_inputs(index, &body);
                self.forward_placeholders(index, self.membership.own_view()[peer].last_frame, body.ack_frame);
            }
            Body::Input(_) | Body::ChecksumReport(..) => {}
            Body::SyncReply(_) => {
                remote.magic = Some(magic);
                self.messages_for_session.push((source, message));
            }
            _ => self.messages_for_session.push((source, message)),
        }
    }

    /// Stores the frames in `body` that follow the last one received, up to the first that is invalid.
    fn store_inputs(&mut self, index: usize, body: &InputBody) -> Option<()> {
        let last_frame = self.get_status(&self.remotes[index]).last_frame;
        let remote = &mut self.remotes[index];
        let is_contiguous = body.start_frame >= 0 && (last_frame == NULL_FRAME || body.start_frame <= last_frame + 1);
        let deltas = is_contiguous.then(|| decompress_deltas(&body.compressed_deltas))??;
        for (frame, delta) in (body.start_frame..=self.max_frame).zip(deltas).filter(|&(frame, _)| frame > last_frame) {
            let bytes = apply_delta(&remote.last_frame_bytes, &delta);
            let mut encodings = bytes.chunks(bytes.len().div_ceil(remote.seats.len()).max(1));
            for &seat in &remote.seats {
                self.inputs.insert((frame, seat), decode_untrusted(encodings.next()?).ok()?);
            }
            remote.last_frame_bytes = bytes;
            self.membership.record_frame(remote.seats[0], frame);
        }
        Some(())
    }

    /// Queues a packet for the session that acknowledges `ack_frame`, with a default input for each new frame.
    fn forward_placeholders(&mut self, index: usize, last_frame: Frame, ack_frame: Frame) {
        let remote = &mut self.remotes[index];
        let placeholder = codec::encode(&StampedInput::<I>::default()).repeat(remote.seats.len());
        let start_frame = remote.last_forwarded_frame + 1;
        let get_delta = |frame| if frame == 0 { placeholder.clone() } else { vec![0; placeholder.len()] };
        let body = Body::Input(InputBody {
            statuses: vec![SeatStatus::INITIAL; self.membership.own_view().len()],
            disconnect_requested: false,
            start_frame,
            ack_frame,
            compressed_deltas: compress_deltas((start_frame..=last_frame).map(get_delta)),
        });
        remote.last_forwarded_frame = remote.last_forwarded_frame.max(last_frame);
        let packet = Packet { magic: remote.magic.unwrap_or_default(), body };
        self.messages_for_session.push((remote.address.clone(), packet.to_message()));
    }
}

/// A [`Router`] that is shared by the session, which owns it as its socket, and the peer.
#[derive(Clone)]
pub(super) struct SharedRouter<I, A>(Arc<Mutex<Router<I, A>>>);

impl<I: WireInput, A: Address> SharedRouter<I, A> {
    pub fn new(socket: impl NonBlockingSocket<A> + 'static) -> Self {
        let (remotes, membership, inputs, messages_for_session) = Default::default();
        let socket = Box::new(socket);
        let router =
            Router { socket, remotes, membership, max_frame: 0, inputs, messages_for_session, is_started: false };
        Self(Mutex::new(router).into())
    }

    pub fn lock(&self) -> MutexGuard<'_, Router<I, A>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<I: WireInput, A: Address> NonBlockingSocket<A> for SharedRouter<I, A> {
    fn send_to(&mut self, message: &Message, destination: &A) {
        let mut router = self.lock();
        let index = router.find_or_add_remote(destination);
        router.send_packet(index, Packet::from_message(message));
    }

    fn receive_all_messages(&mut self) -> Vec<(A, Message)> {
        let mut router = self.lock();
        if router.is_started {
            for (source, message) in router.socket.receive_all_messages() {
                router.receive_message(source, message);
            }
        }
        mem::take(&mut router.messages_for_session)
    }
}

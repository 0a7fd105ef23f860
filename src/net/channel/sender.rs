//! Decides which messages go into each datagram, and which onto the stream.

use super::framing::{INDEX_BYTES, get_framed_length, get_offset, write_length};
use crate::net::LinkError;
use crate::net::link_error::MAX_QUEUED_MESSAGES;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use bytes::Bytes;
use core::time::Duration;

/// Fits the smallest QUIC packet, 1,200 bytes, with its headers and an acknowledgement.
pub(super) const MAX_DATAGRAM_BYTES: usize = 1100;
const MAX_PAYLOAD_BYTES: usize = MAX_DATAGRAM_BYTES - 2 * INDEX_BYTES;
const INITIAL_ROUND_TRIP: Duration = Duration::from_millis(100);
const MAX_ROUND_TRIP: Duration = Duration::from_secs(1);
/// Added to the round trip before a message falls back to the stream: time for a later copy to be acknowledged.
const FALLBACK_MARGIN: Duration = Duration::from_millis(50);

/// How many datagrams carry a message of `length` bytes.
fn get_copy_count(length: usize) -> u8 {
    match length {
        0..=4 => 4,
        5..=48 => 3,
        _ => 2,
    }
}

struct Unacknowledged {
    message: Bytes,
    remaining_copy_count: u8,
    /// When its first datagram left.
    sent_at: Option<Duration>,
}

pub(super) struct Sender {
    /// The index of `messages[0]`.
    first_index: u16,
    messages: VecDeque<Unacknowledged>,
    /// How many of `messages`, from the front, are on the stream.
    streamed_count: usize,
    /// How many of `messages`, from the front, are on the stream or have been in a datagram.
    sent_count: usize,
    stream_chunks: VecDeque<Bytes>,
    /// From a message's first datagram to its acknowledgement, smoothed.
    round_trip: Duration,
}

impl Sender {
    pub fn new() -> Self {
        let (messages, stream_chunks) = Default::default();
        Self {
            first_index: 0,
            messages,
            streamed_count: 0,
            sent_count: 0,
            stream_chunks,
            round_trip: INITIAL_ROUND_TRIP,
        }
    }

    pub fn is_drained(&self) -> bool {
        self.messages.is_empty()
    }

    /// Whether a message that is too long for a datagram is the next to be acknowledged.
    pub fn is_transferring(&self) -> bool {
        self.streamed_count > 0 && self.messages[0].sent_at.is_none()
    }

    pub fn has_unsent_messages(&self) -> bool {
        self.sent_count < self.messages.len()
    }

    pub fn has_repeats(&self) -> bool {
        self.messages.back().is_some_and(|last| last.remaining_copy_count > 0)
    }

    pub fn push_message(&mut self, message: Bytes) {
        if get_framed_length(message.len()) > MAX_PAYLOAD_BYTES {
            return self.push_stream_message(message);
        }
        let remaining_copy_count = get_copy_count(message.len());
        self.messages.push_back(Unacknowledged { message, remaining_copy_count, sent_at: None });
    }

    pub fn push_stream_message(&mut self, message: Bytes) {
        self.messages.push_back(Unacknowledged { message, remaining_copy_count: 0, sent_at: None });
        self.write_to_stream(self.messages.len());
    }

    pub fn pop_stream_chunk(&mut self) -> Option<Bytes> {
        self.stream_chunks.pop_front()
    }

    /// Drops the messages before `next_index`, which the other end has received.
    pub fn acknowledge(&mut self, next_index: u16, now: Duration) -> Result<(), LinkError> {
        // Datagrams are reordered, so an acknowledgement may be stale.
        let Ok(count @ 1..) = usize::try_from(get_offset(next_index, self.first_index)) else { return Ok(()) };
        if count > self.sent_count {
            return Err(LinkError::Malformed);
        }
        if let Some(sent_at) = self.messages[count - 1].sent_at {
            self.round_trip = (self.round_trip * 7 + (now - sent_at).min(MAX_ROUND_TRIP)) / 8;
        }
        self.messages.drain(..count);
        self.first_index = next_index;
        self.streamed_count = self.streamed_count.saturating_sub(count);
        self.sent_count -= count;
        Ok(())
    }

    /// Moves to the stream each message whose acknowledgement is overdue.
    pub fn handle_timeout(&mut self, now: Duration) -> Result<(), LinkError> {
        let timeout = self.round_trip + self.round_trip / 8 + FALLBACK_MARGIN;
        let is_overdue = |entry: &&Unacknowledged| entry.sent_at.is_some_and(|sent_at| now - sent_at >= timeout);
        let overdue_count = self.messages.range(self.streamed_count..).take_while(is_overdue).count();
        self.write_to_stream(self.streamed_count + overdue_count);
        // Each record is two chunks. A peer can acknowledge datagrams and still not read the stream.
        let queued_count = self.messages.len().max(self.stream_chunks.len() / 2);
        if queued_count > MAX_QUEUED_MESSAGES { Err(LinkError::Backlog) } else { Ok(()) }
    }

    /// Appends the unsent messages that fit, preceded by the repeats that also fit.
    pub fn write_datagram_messages(&mut self, datagram: &mut Vec<u8>, now: Duration) {
        let mut payload_length = 0;
        let mut try_reserve = |entry: &Unacknowledged| {
            let length = payload_length + get_framed_length(entry.message.len());
            let is_included = entry.remaining_copy_count > 0 && length <= MAX_PAYLOAD_BYTES;
            payload_length = if is_included { length } else { payload_length };
            is_included
        };
        let unsent_count = self.messages.range(self.sent_count..).take_while(|entry| try_reserve(entry)).count();
        let repeat_count = self.messages.range(..self.sent_count).rev().take_while(|entry| try_reserve(entry)).count();
        let range = self.sent_count - repeat_count..self.sent_count + unsent_count;
        if range.is_empty() {
            return;
        }
        self.sent_count = range.end;
        datagram.reserve(INDEX_BYTES + payload_length);
        datagram.extend(self.first_index.wrapping_add(range.start as u16).to_be_bytes());
        for entry in self.messages.range_mut(range) {
            entry.remaining_copy_count -= 1;
            entry.sent_at.get_or_insert(now);
            write_length(entry.message.len(), datagram);
            datagram.extend_from_slice(&entry.message);
        }
    }

    /// Writes `messages[..end]`, so that the stream never skips a message that the other end lacks.
    fn write_to_stream(&mut self, end: usize) {
        for (offset, entry) in (self.streamed_count..).zip(self.messages.range_mut(self.streamed_count..end)) {
            let mut header = Vec::from(self.first_index.wrapping_add(offset as u16).to_be_bytes());
            write_length(entry.message.len(), &mut header);
            self.stream_chunks.extend([header.into(), entry.message.clone()]);
            entry.remaining_copy_count = 0;
        }
        self.streamed_count = end;
        self.sent_count = self.sent_count.max(end);
    }
}

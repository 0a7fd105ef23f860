//! [`Channel`]: both directions, and the acknowledgements between them.

use super::receiver::Receiver;
use super::sender::Sender;
use crate::codec;
use crate::net::token::Login;
use crate::net::{LinkError, MAX_CLIENT_MESSAGE, Token};
use alloc::vec::Vec;
use bytes::Bytes;
use core::time::Duration;

/// How long repeats and acknowledgements wait for a new message to share a datagram with. It exceeds a tick at 60 Hz.
const REPEAT_INTERVAL: Duration = Duration::from_millis(25);
/// Nothing acknowledges an acknowledgement, so it is sent this many times.
const ACKNOWLEDGEMENT_COPY_COUNT: u8 = 3;

/// One end of a connection that has a reliable stream and unreliable datagrams, such as a WebTransport session. It
/// delivers messages whole and in order, and a lost datagram delays them only until the next one. No I/O and no clock.
///
/// Give it what arrives, and take each [`next_message`](Self::next_message). Then, at least once a tick,
/// [`send`](Self::send) your messages, call [`update`](Self::update), and transmit each
/// [`next_datagram`](Self::next_datagram) and [`next_stream_chunk`](Self::next_stream_chunk).
pub struct Channel {
    sender: Sender,
    receiver: Receiver,
    now: Duration,
    next_repeat_at: Duration,
    remaining_acknowledgement_count: u8,
}

impl Channel {
    /// The client's end, whose first message presents `token`.
    ///
    /// `reconnect_secret` must be random. After a lost connection, the same token and secret are admitted again.
    pub fn to_server(token: &Token, reconnect_secret: [u8; 16]) -> Self {
        let mut channel = Self::new(codec::MAX_BYTES);
        // On the stream, because the server cannot write to it before the client has.
        let login = Login { credential: token.credential, reconnect_secret };
        channel.sender.push_stream_message(codec::encode(&login).into());
        channel
    }

    /// The server's end, which holds the client to [`MAX_CLIENT_MESSAGE`]. Its first message is the client's token.
    pub fn to_client() -> Self {
        Self::new(MAX_CLIENT_MESSAGE)
    }

    pub(super) fn new(max_message_bytes: usize) -> Self {
        Self {
            sender: Sender::new(),
            receiver: Receiver::new(max_message_bytes),
            now: Duration::ZERO,
            next_repeat_at: Duration::ZERO,
            remaining_acknowledgement_count: 0,
        }
    }

    /// Queues a message.
    pub fn send(&mut self, message: impl Into<Bytes>) {
        self.sender.push_message(message.into());
    }

    /// Whether the other end has acknowledged every message.
    pub fn is_drained(&self) -> bool {
        self.sender.is_drained()
    }

    /// Whether a long message, such as a level, is in transit on the stream.
    pub fn is_transferring(&self) -> bool {
        self.sender.is_transferring()
    }

    /// Takes the next bytes of the stream, split anywhere.
    ///
    /// # Errors
    ///
    /// If the other end has violated the framing. Close the connection.
    pub fn receive_stream(&mut self, bytes: &[u8]) -> Result<(), LinkError> {
        self.remaining_acknowledgement_count = ACKNOWLEDGEMENT_COPY_COUNT;
        self.receiver.push_stream_bytes(bytes)
    }

    /// Takes one datagram. Datagrams may be lost, duplicated or reordered.
    ///
    /// # Errors
    ///
    /// If the other end has violated the framing. Close the connection.
    pub fn receive_datagram(&mut self, datagram: &[u8]) -> Result<(), LinkError> {
        let mut reader = octets::Octets::with_slice(datagram);
        self.sender.acknowledge(reader.get_u16().map_err(|_| LinkError::Malformed)?, self.now)?;
        if reader.cap() == 0 {
            return Ok(());
        }
        self.remaining_acknowledgement_count = ACKNOWLEDGEMENT_COPY_COUNT;
        self.receiver.push_datagram_messages(&mut reader)
    }

    /// The next message that has arrived.
    pub fn next_message(&mut self) -> Option<Vec<u8>> {
        self.receiver.pop_message()
    }

    /// Advances the timers by `elapsed`.
    ///
    /// # Errors
    ///
    /// If the other end has stopped taking messages. Close the connection.
    pub fn update(&mut self, elapsed: Duration) -> Result<(), LinkError> {
        self.now = self.now.saturating_add(elapsed);
        self.sender.handle_timeout(self.now)
    }

    /// The next datagram to send, of at most 1,100 bytes. It may be dropped if the transport is congested.
    pub fn next_datagram(&mut self) -> Option<Vec<u8>> {
        let has_repeats = self.sender.has_repeats() || self.remaining_acknowledgement_count > 0;
        let is_due = self.sender.has_unsent_messages() || has_repeats && self.now >= self.next_repeat_at;
        is_due.then(|| {
            self.next_repeat_at = self.now.saturating_add(REPEAT_INTERVAL);
            self.remaining_acknowledgement_count = self.remaining_acknowledgement_count.saturating_sub(1);
            let mut datagram = Vec::from(self.receiver.next_index().to_be_bytes());
            self.sender.write_datagram_messages(&mut datagram, self.now);
            datagram
        })
    }

    /// The next bytes to write to the stream.
    pub fn next_stream_chunk(&mut self) -> Option<Bytes> {
        self.sender.pop_stream_chunk()
    }
}

//! Whole messages, in order, over packets that may be lost, repeated or reordered. `renet` does the resending.

use super::link_error::{LinkError, MAX_QUEUED_MESSAGES};
use super::protocol::MAX_CLIENT_MESSAGE;
use super::rate_limiter::RateLimiter;
use super::send_window::SendWindow;
use crate::codec;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::mem;
use core::time::Duration;
use renet::{Bytes, ChannelConfig, ConnectionConfig, RenetClient, SendType};

/// Inputs and ticks are small and urgent, so they are sent again long before an acknowledgement could return.
const URGENT: Channel = Channel { id: 0, resend: Duration::from_millis(30), in_flight: 64 << 10 };
/// Levels and large snapshots would be sent many times over at that rate.
const BULK: Channel = Channel { id: 1, resend: Duration::from_millis(400), in_flight: 1 << 20 };
const LONGEST_URGENT_MESSAGE: usize = 8 << 10;
/// Short enough that `renet` never slices a piece.
const PIECE: usize = 1150;
/// A burst that fits a socket's default receive buffer.
const BYTES_PER_FLUSH: u64 = 48 << 10;

const BUSY_INTERVAL: Duration = Duration::from_millis(4);
const IDLE_INTERVAL: Duration = Duration::from_millis(20);
/// A peer that has gone quiet is probably gone, and its address should not be pelted until it times out.
const QUIET_AFTER: Duration = Duration::from_secs(1);
const QUIET_INTERVAL: Duration = Duration::from_millis(250);

/// The limit for a client, which needs 120 at 60 Hz.
const MAX_PACKETS_PER_SECOND: u32 = 2000;

#[derive(Clone, Copy)]
struct Channel {
    id: u8,
    resend: Duration,
    /// The most bytes awaiting acknowledgement. `renet` drops the connection if it is handed more.
    in_flight: usize,
}

impl Channel {
    fn config(self, max_memory_usage_bytes: usize) -> ChannelConfig {
        let send_type = SendType::ReliableOrdered { resend_time: self.resend };
        ChannelConfig { channel_id: self.id, max_memory_usage_bytes, send_type }
    }
}

/// One end of a connection, with no I/O. It paces long messages to the speed of the line, so they may be of any size.
pub struct Link {
    renet: RenetClient,
    outbox: VecDeque<Bytes>,
    /// How much of the first message in the outbox has been handed to `renet`.
    handed_over: usize,
    bulk_window: SendWindow,
    /// The unacknowledged bulk bytes after the last flush.
    bulk_in_flight: usize,
    partial: Vec<u8>,
    inbox: VecDeque<Vec<u8>>,
    longest_message: usize,
    rate_limiter: Option<RateLimiter>,
    since_heard: Duration,
    since_flush: Duration,
}

impl Link {
    /// The server's end, which holds the client to [`MAX_CLIENT_MESSAGE`] and a rate of packets.
    pub fn to_client() -> Self {
        Self::new(MAX_CLIENT_MESSAGE, 2 * URGENT.in_flight, Some(RateLimiter::new(MAX_PACKETS_PER_SECOND)))
    }

    /// The client's end.
    pub fn to_server() -> Self {
        // While one piece is lost, those after it are acknowledged and pile up, far past what is in flight.
        Self::new(codec::MAX_BYTES, 64 * BULK.in_flight, None)
    }

    fn new(longest_message: usize, receive_memory: usize, rate_limiter: Option<RateLimiter>) -> Self {
        // A `RenetClient` is either end: it sends on the "client" channels and receives on the "server" ones.
        let mut renet = RenetClient::new(ConnectionConfig {
            available_bytes_per_tick: BYTES_PER_FLUSH,
            client_channels_config: [URGENT, BULK].map(|channel| channel.config(channel.in_flight)).into(),
            server_channels_config: [URGENT, BULK].map(|channel| channel.config(receive_memory)).into(),
        });
        renet.set_connected();
        Self {
            renet,
            outbox: VecDeque::new(),
            handed_over: 0,
            bulk_window: SendWindow::default(),
            bulk_in_flight: 0,
            partial: Vec::new(),
            inbox: VecDeque::new(),
            longest_message,
            rate_limiter,
            since_heard: Duration::ZERO,
            since_flush: IDLE_INTERVAL,
        }
    }

    /// Queues a message.
    pub fn send(&mut self, message: impl Into<Bytes>) {
        self.outbox.push_back(message.into());
    }

    /// Whether the other end has acknowledged every message.
    pub fn is_drained(&self) -> bool {
        self.outbox.is_empty() && self.is_idle(URGENT) && self.is_idle(BULK)
    }

    /// Takes in a packet from the other end.
    ///
    /// # Errors
    ///
    /// If the other end has misbehaved. Close the connection.
    pub fn receive(&mut self, packet: &[u8]) -> Result<(), LinkError> {
        if self.rate_limiter.as_mut().is_some_and(|limiter| !limiter.try_consume(1)) {
            return Err(LinkError::Flooding);
        }
        screen(packet).ok_or(LinkError::Malformed)?;
        self.since_heard = Duration::ZERO;
        self.renet.process_packet(packet);
        for channel in [URGENT, BULK] {
            while let Some(piece) = self.renet.receive_message(channel.id) {
                let (&is_last, bytes) = piece.split_first().ok_or(LinkError::Malformed)?;
                if self.partial.len() + bytes.len() > self.longest_message {
                    return Err(LinkError::Oversized);
                }
                self.partial.extend_from_slice(bytes);
                if is_last != 0 {
                    self.inbox.push_back(mem::take(&mut self.partial));
                }
            }
        }
        if self.renet.is_disconnected() { Err(LinkError::Malformed) } else { Ok(()) }
    }

    /// The next message that has arrived.
    pub fn next_message(&mut self) -> Option<Vec<u8>> {
        self.inbox.pop_front()
    }

    /// Lets time pass, and returns the packets to send now. Call it at least once a tick.
    ///
    /// # Errors
    ///
    /// If the other end has misbehaved or stopped listening. Close the connection.
    pub fn flush(&mut self, elapsed: Duration) -> Result<Vec<Vec<u8>>, LinkError> {
        self.renet.update(elapsed);
        self.rate_limiter.iter_mut().for_each(|limiter| limiter.refill(elapsed));
        self.since_heard += elapsed;
        self.since_flush += elapsed;
        if self.outbox.len() > MAX_QUEUED_MESSAGES {
            return Err(LinkError::Backlog);
        }
        let interval = match self.outbox.front() {
            _ if self.since_heard >= QUIET_AFTER => QUIET_INTERVAL,
            Some(message) if message.len() <= LONGEST_URGENT_MESSAGE => BUSY_INTERVAL,
            _ => IDLE_INTERVAL,
        };
        if self.since_flush < interval {
            return Ok(Vec::new());
        }
        let acknowledged_bytes = self.bulk_in_flight - self.count_in_flight(BULK);
        let round_trip = Duration::from_secs_f64(self.renet.rtt());
        self.bulk_window.update(mem::take(&mut self.since_flush), acknowledged_bytes, round_trip);
        self.hand_over();
        self.bulk_in_flight = self.count_in_flight(BULK);
        let packets = self.renet.get_packets_to_send();
        if self.renet.is_disconnected() { Err(LinkError::Malformed) } else { Ok(packets) }
    }

    fn is_idle(&self, channel: Channel) -> bool {
        self.count_in_flight(channel) == 0
    }

    fn count_in_flight(&self, channel: Channel) -> usize {
        channel.in_flight - self.renet.channel_available_memory(channel.id)
    }

    /// Gives `renet` as many pieces as it has room for. Each starts with a byte that says whether it ends its message.
    fn hand_over(&mut self) {
        while let Some(message) = self.outbox.front() {
            let (channel, other) = if message.len() > LONGEST_URGENT_MESSAGE { (BULK, URGENT) } else { (URGENT, BULK) };
            let end = message.len().min(self.handed_over + PIECE);
            // Channels do not keep order between them, so one waits until the other has delivered everything.
            let has_room = self.renet.can_send_message(channel.id, 1 + end - self.handed_over);
            if !self.is_idle(other) || !has_room || !self.bulk_window.allows(self.count_in_flight(BULK)) {
                return;
            }
            let is_last = end == message.len();
            self.renet.send_message(channel.id, [&[u8::from(is_last)], &message[self.handed_over..end]].concat());
            self.handed_over = end;
            if is_last {
                self.outbox.pop_front();
                self.handed_over = 0;
            }
        }
    }
}

/// Passes only the two kinds of packet that a link sends. `renet` 2.0 panics on a slice whose index is past its count,
/// and holds any number of empty messages without counting them against a channel's memory.
fn screen(packet: &[u8]) -> Option<()> {
    const SMALL_RELIABLE: u8 = 0;
    const ACKNOWLEDGEMENT: u8 = 4;
    let mut reader = octets::Octets::with_slice(packet);
    match reader.get_u8().ok()? {
        ACKNOWLEDGEMENT => Some(()),
        SMALL_RELIABLE => {
            let (_sequence, _channel) = (reader.get_varint().ok()?, reader.get_u8().ok()?);
            (0..reader.get_u16().ok()?).try_for_each(|_| {
                let _id = reader.get_varint().ok()?;
                (!reader.get_bytes_with_varint_length().ok()?.is_empty()).then_some(())
            })
        }
        _ => None,
    }
}

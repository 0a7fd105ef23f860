//! A [`Channel`] on a QUIC connection: on its first bidirectional stream and its datagrams, or, for a browser, on those
//! of its WebTransport session.

use super::certificate::HTTP3_ALPN_PROTOCOL;
use super::error::CloseReason;
use super::http3::DATAGRAM_PREFIX;
use super::stream::read_chunk;
use super::web_session::WebSession;
use crate::net::socket::Socket;
use crate::net::{Channel, LinkError};
use alloc::vec::Vec;
use bytes::Bytes;
use core::time::Duration;
use core::{mem, slice};
use quinn_proto::crypto::rustls::HandshakeData;
use quinn_proto::{
    ApplicationClose, Connection, ConnectionError, ConnectionEvent, Dir, EndpointEvent, Event, StreamId, WriteError,
};
use std::time::Instant;

/// Nothing acknowledges the packet that closes a connection, so it is sent this many times.
const CLOSE_COPY_COUNT: usize = 3;
/// How long a browser has to receive the end of its session before the connection is closed under it.
const SESSION_CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

pub(super) struct QuicConnection {
    pub quic: Connection,
    pub channel: Channel,
    web_session: Option<WebSession>,
    stream: Option<StreamId>,
    /// Stream data that QUIC's flow control has not yet accepted.
    blocked_chunk: Option<Bytes>,
    is_established: bool,
    updated_at: Instant,
    close_at: Option<Instant>,
    error: Option<ConnectionError>,
    transmit_buffer: Vec<u8>,
}

impl QuicConnection {
    pub fn new(quic: Connection, channel: Channel, now: Instant) -> Self {
        let (web_session, stream, blocked_chunk, close_at, error, transmit_buffer) = Default::default();
        Self {
            quic,
            channel,
            web_session,
            stream,
            blocked_chunk,
            is_established: false,
            updated_at: now,
            close_at,
            error,
            transmit_buffer,
        }
    }

    /// Whether the handshake has completed.
    pub fn is_established(&self) -> bool {
        self.is_established
    }

    /// Why the connection ended, unless this end closed it.
    pub fn error(&self) -> Option<&ConnectionError> {
        self.error.as_ref()
    }

    /// How many authenticated frames with data or pings have arrived.
    pub fn count_received_frames(&self) -> u64 {
        let frames = self.quic.stats().frame_rx;
        frames.stream + frames.datagram + frames.ping
    }

    /// Runs the connection's timers and handles its events. Call it after giving it the datagrams that have arrived.
    pub fn poll(&mut self, now: Instant, mut notify_endpoint: impl FnMut(EndpointEvent) -> Option<ConnectionEvent>) {
        if self.quic.poll_timeout().is_some_and(|timeout| timeout <= now) {
            self.quic.handle_timeout(now);
        }
        while let Some(event) = self.quic.poll_endpoint_events() {
            notify_endpoint(event).into_iter().for_each(|reply| self.quic.handle_event(reply));
        }
        while let Some(event) = self.quic.poll() {
            match event {
                Event::Connected => {
                    self.is_established = true;
                    self.web_session = self.is_http3().then(|| WebSession::open(&mut self.quic));
                }
                Event::ConnectionLost { reason } => _ = self.error.get_or_insert(reason),
                _ => {}
            }
        }
    }

    /// The next message. Data that is not asked for stays in QUIC's bounded buffers.
    pub fn receive_message(&mut self, now: Instant) -> Result<Option<Vec<u8>>, LinkError> {
        loop {
            if let Some(message) = self.channel.next_message() {
                return Ok(Some(message));
            } else if let Some(bytes) = self.read_stream() {
                let payload =
                    self.web_session.as_mut().map_or(Ok(&bytes[..]), |web| web.strip_stream_header(&bytes))?;
                self.channel.receive_stream(payload)?;
            } else if let Some(datagram) = self.quic.datagrams().recv() {
                let payload = datagram.strip_prefix(self.get_datagram_prefix()).ok_or(LinkError::Malformed)?;
                self.update_channel(now)?;
                self.channel.receive_datagram(payload)?;
            } else {
                return self.poll_web_session(now).map(|()| None);
            }
        }
    }

    /// Sends as much as congestion control allows. No message leaves before the handshake has completed.
    pub fn flush(&mut self, socket: &Socket, now: Instant) -> Result<(), LinkError> {
        if self.close_at.is_some_and(|time| now >= time) {
            self.quic.close(now, CloseReason::Disconnect.to_code().into(), Bytes::new());
        } else if self.close_at.is_none()
            && !self.quic.is_closed()
            && let Some(stream) = self.get_stream()
        {
            self.update_channel(now)?;
            while let Some(mut datagram) = self.channel.next_datagram() {
                datagram.splice(..0, self.get_datagram_prefix().iter().copied());
                // The stream delivers a message whose datagrams are refused or dropped.
                let _ = self.quic.datagrams().send(datagram.into(), true);
            }
            self.write_stream(stream);
        }
        self.transmit(socket, now, 1);
        Ok(())
    }

    /// Closes the connection, abandoning undelivered messages. Does nothing if it is already closed.
    pub fn close(&mut self, socket: &Socket, now: Instant, reason: CloseReason) {
        match &mut self.web_session {
            _ if self.close_at.is_some() || self.quic.is_closed() => {}
            Some(session) => {
                session.close(&mut self.quic, reason);
                self.close_at = Some(now + SESSION_CLOSE_TIMEOUT);
            }
            None => self.quic.close(now, reason.to_code().into(), Bytes::new()),
        }
        self.transmit(socket, now, CLOSE_COPY_COUNT);
    }

    fn is_http3(&self) -> bool {
        let data = self.quic.crypto_session().handshake_data().and_then(|data| data.downcast::<HandshakeData>().ok());
        data.is_some_and(|data| data.protocol.as_deref() == Some(HTTP3_ALPN_PROTOCOL))
    }

    fn get_datagram_prefix(&self) -> &'static [u8] {
        if self.web_session.is_some() { &[DATAGRAM_PREFIX] } else { &[] }
    }

    fn update_channel(&mut self, now: Instant) -> Result<(), LinkError> {
        self.channel.update(now - mem::replace(&mut self.updated_at, now))
    }

    /// Treats the end of a browser's session as the end of its connection.
    fn poll_web_session(&mut self, now: Instant) -> Result<(), LinkError> {
        if let Some(session) = &mut self.web_session
            && let Some(code) = session.poll(&mut self.quic)?
        {
            let close = ApplicationClose { error_code: code.into(), reason: Bytes::new() };
            self.error = Some(ConnectionError::ApplicationClosed(close));
            self.close_at = Some(now);
        }
        Ok(())
    }

    /// The stream of messages, which the client opens.
    fn get_stream(&mut self) -> Option<StreamId> {
        if self.stream.is_none()
            && self.is_established
            && self.web_session.as_ref().is_none_or(WebSession::is_established)
        {
            let is_client = self.quic.side().is_client();
            self.stream =
                if is_client { self.quic.streams().open(Dir::Bi) } else { self.quic.streams().accept(Dir::Bi) };
        }
        self.stream
    }

    fn read_stream(&mut self) -> Option<Bytes> {
        let stream = self.get_stream()?;
        read_chunk(&mut self.quic, stream)
    }

    fn write_stream(&mut self, stream: StreamId) {
        while let Some(mut chunk) = self.blocked_chunk.take().or_else(|| self.channel.next_stream_chunk()) {
            match self.quic.send_stream(stream).write_chunks(slice::from_mut(&mut chunk)) {
                _ if chunk.is_empty() => {}
                Ok(_) | Err(WriteError::Blocked) => {
                    self.blocked_chunk = Some(chunk);
                    break;
                }
                // A browser stops its streams as it closes its session. If it does not close, its backlog overflows.
                Err(_) => {}
            }
        }
    }

    fn transmit(&mut self, socket: &Socket, now: Instant, copy_count: usize) {
        while let Some(transmit) = self.quic.poll_transmit(now, 1, &mut self.transmit_buffer) {
            (0..copy_count).for_each(|_| socket.send(&self.transmit_buffer[..transmit.size], transmit.destination));
            self.transmit_buffer.clear();
        }
    }
}

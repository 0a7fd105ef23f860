//! A browser's WebTransport session on a QUIC connection.

use super::error::CloseReason;
use super::http3::{self, RequestParser, StreamHeaderParser};
use super::stream::read_chunk;
use crate::net::LinkError;
use alloc::string::ToString;
use quinn_proto::{Connection, Dir, StreamId};

pub(super) struct WebSession {
    request_stream: Option<StreamId>,
    request: RequestParser,
    header: StreamHeaderParser,
}

impl WebSession {
    /// Sends the HTTP/3 settings, for which the browser waits before it sends its request.
    pub fn open(connection: &mut Connection) -> Self {
        if let Some(stream) = connection.streams().open(Dir::Uni) {
            write_short_message(connection, stream, &http3::encode_control_stream());
        }
        Self { request_stream: None, request: RequestParser::default(), header: StreamHeaderParser::default() }
    }

    /// Whether the request has been accepted. The client's next bidirectional stream then carries the messages.
    pub fn is_established(&self) -> bool {
        self.request.has_headers
    }

    /// Reads the request stream. Returns the code with which the browser has closed the session, if it has.
    pub fn poll(&mut self, connection: &mut Connection) -> Result<Option<u32>, LinkError> {
        self.request_stream = self.request_stream.or_else(|| connection.streams().accept(Dir::Bi));
        let Some(stream) = self.request_stream else { return Ok(None) };
        let was_established = self.is_established();
        while let Some(bytes) = read_chunk(connection, stream) {
            self.request.push_bytes(&bytes).map_err(|_| LinkError::Malformed)?;
        }
        if self.is_established() && !was_established {
            write_short_message(connection, stream, &http3::encode_response());
        }
        Ok(self.request.close_code)
    }

    pub fn strip_stream_header<'a>(&mut self, bytes: &'a [u8]) -> Result<&'a [u8], LinkError> {
        self.header.strip_header(bytes).map_err(|_| LinkError::Malformed)
    }

    /// Tells the page why the session ends. It cannot see QUIC's own close code.
    pub fn close(&mut self, connection: &mut Connection, reason: CloseReason) {
        if let Some(stream) = self.request_stream {
            write_short_message(connection, stream, &http3::encode_close(reason.to_code(), &reason.to_string()));
            let _ = connection.send_stream(stream).finish();
        }
    }
}

/// A browser's flow control window always has room for `bytes`. Any other peer times out without a session.
fn write_short_message(connection: &mut Connection, stream: StreamId, bytes: &[u8]) {
    let _ = connection.send_stream(stream).write(bytes);
}

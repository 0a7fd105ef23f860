//! Reading from a QUIC stream.

use bytes::Bytes;
use quinn_proto::{Connection, StreamId};

/// The next bytes of `stream` that have arrived in order, if any.
pub(super) fn read_chunk(connection: &mut Connection, stream: StreamId) -> Option<Bytes> {
    let mut stream = connection.recv_stream(stream);
    let mut chunks = stream.read(true).ok()?;
    let chunk = chunks.next(usize::MAX);
    // The next transmit sends any flow control update.
    let _ = chunks.finalize();
    Some(chunk.ok()??.bytes)
}

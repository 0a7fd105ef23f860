//! The part of HTTP/3 (RFC 9114) that accepts one WebTransport session. No I/O.
//!
//! The connect token does all authentication and routing, so the request's headers are never decoded. That needs no
//! QPACK decoder, URL parser or async runtime, which the WebTransport crates would bring into every build.

use alloc::vec::Vec;
use octets::{Octets, OctetsMut};

/// The session is the client's first bidirectional stream, so its datagrams have quarter stream id 0 (RFC 9297).
pub const DATAGRAM_PREFIX: u8 = 0;

const MAX_BUFFERED_BYTES: usize = 16 << 10;
const CONTROL_STREAM: u64 = 0x00;
const DATA_FRAME: u64 = 0x00;
const HEADERS_FRAME: u64 = 0x01;
const SETTINGS_FRAME: u64 = 0x04;
const WEBTRANSPORT_STREAM: u64 = 0x41;
const CLOSE_SESSION_CAPSULE: u64 = 0x2843;

/// Each is sent with the value 1. Browsers implement different drafts of WebTransport, and ignore the others' settings.
const SETTINGS: [u64; 7] = [
    0x08,        // ENABLE_CONNECT_PROTOCOL
    0x33,        // H3_DATAGRAM
    0x2b60_3742, // ENABLE_WEBTRANSPORT, up to draft 5
    0x2b60_3743, // WEBTRANSPORT_MAX_SESSIONS, up to draft 5
    0xc671_706a, // WEBTRANSPORT_MAX_SESSIONS, from draft 6
    0x14e9_cd29, // WT_MAX_SESSIONS, draft 14
    0x2c7c_f000, // WT_ENABLED, from draft 15
];

/// A QPACK field section (RFC 9204): an empty prefix, static entry 25 (`:status 200`), and one literal field.
const RESPONSE_FIELDS: &[u8] = b"\x00\x00\xd9\x27\x15sec-webtransport-http3-draft\x07draft02";

/// The peer's bytes are not a WebTransport session, or exceed its limits.
#[derive(Debug, PartialEq, Eq)]
pub struct Malformed;

fn encode_varints(values: impl IntoIterator<Item = u64>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for value in values {
        bytes.extend_from_slice(
            OctetsMut::with_slice(&mut [0; 8])
                .put_varint(value)
                .map_or(&[][..], |encoded| &encoded[..octets::varint_len(value)]),
        );
    }
    bytes
}

/// Frames and capsules share this layout: a type, a length and a payload.
fn encode_frame(frame_type: u64, payload: &[u8]) -> Vec<u8> {
    [&encode_varints([frame_type, payload.len() as u64]), payload].concat()
}

/// Removes the first frame or capsule from `buffer`, if all of it has arrived.
fn take_frame(buffer: &mut Vec<u8>) -> Option<(u64, Vec<u8>)> {
    let mut reader = Octets::with_slice(buffer);
    let (frame_type, length) = (reader.get_varint().ok()?, usize::try_from(reader.get_varint().ok()?).ok()?);
    let payload = reader.get_bytes(length).ok()?.to_vec();
    buffer.drain(..reader.off());
    Some((frame_type, payload))
}

/// The whole of the server's control stream.
pub fn encode_control_stream() -> Vec<u8> {
    let settings = encode_varints(SETTINGS.into_iter().flat_map(|setting| [setting, 1]));
    [encode_varints([CONTROL_STREAM]), encode_frame(SETTINGS_FRAME, &settings)].concat()
}

pub fn encode_response() -> Vec<u8> {
    encode_frame(HEADERS_FRAME, RESPONSE_FIELDS)
}

/// The browser resolves `WebTransport.closed` with `code` and `reason`.
pub fn encode_close(code: u32, reason: &str) -> Vec<u8> {
    encode_frame(DATA_FRAME, &encode_frame(CLOSE_SESSION_CAPSULE, &[&code.to_be_bytes(), reason.as_bytes()].concat()))
}

/// Parses the stream that carries the session's CONNECT request.
#[derive(Default)]
pub struct RequestParser {
    frame_bytes: Vec<u8>,
    capsule_bytes: Vec<u8>,
    pub has_headers: bool,
    /// The code with which the client closed the session.
    pub close_code: Option<u32>,
}

impl RequestParser {
    pub fn push_bytes(&mut self, bytes: &[u8]) -> Result<(), Malformed> {
        self.frame_bytes.extend_from_slice(bytes);
        while let Some((frame_type, payload)) = take_frame(&mut self.frame_bytes) {
            match frame_type {
                HEADERS_FRAME => self.has_headers = true,
                DATA_FRAME => self.capsule_bytes.extend(payload),
                _ => {}
            }
        }
        while let Some((capsule_type, payload)) = take_frame(&mut self.capsule_bytes) {
            if capsule_type == CLOSE_SESSION_CAPSULE {
                self.close_code = Some(u32::from_be_bytes(*payload.first_chunk().ok_or(Malformed)?));
            }
        }
        if self.frame_bytes.len() + self.capsule_bytes.len() > MAX_BUFFERED_BYTES { Err(Malformed) } else { Ok(()) }
    }
}

/// Removes the header of a WebTransport bidirectional stream: its signal value and its session id.
#[derive(Default)]
pub struct StreamHeaderParser {
    header: Vec<u8>,
    is_complete: bool,
}

impl StreamHeaderParser {
    /// Returns the part of `bytes` that follows the header.
    pub fn strip_header<'a>(&mut self, mut bytes: &'a [u8]) -> Result<&'a [u8], Malformed> {
        while !self.is_complete
            && let Some(&byte) = bytes.split_off_first()
        {
            self.header.push(byte);
            let mut reader = Octets::with_slice(&self.header);
            match reader.get_varint().and_then(|signal| Ok((signal, reader.get_varint()?))) {
                Ok((WEBTRANSPORT_STREAM, 0)) => self.is_complete = true,
                Ok(_) => return Err(Malformed),
                Err(_) => {}
            }
        }
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_and_its_close_capsule_are_parsed_however_they_are_split() {
        let reserved_frame = encode_frame(0x21, b"ignored");
        let reserved_capsule = encode_frame(DATA_FRAME, &encode_frame(0x17, b"ignored"));
        let stream = [reserved_frame, encode_response(), reserved_capsule, encode_close(7, "bye")].concat();
        assert!(stream.ends_with(b"\x00\x0a\x68\x43\x07\x00\x00\x00\x07bye"));
        for chunk_length in [1, 5, stream.len()] {
            let mut parser = RequestParser::default();
            stream.chunks(chunk_length).for_each(|chunk| parser.push_bytes(chunk).unwrap());
            assert_eq!((parser.has_headers, parser.close_code), (true, Some(7)));
        }
        let endless_frame = [encode_varints([HEADERS_FRAME, 1 << 40]), [0; MAX_BUFFERED_BYTES].into()].concat();
        assert_eq!(RequestParser::default().push_bytes(&endless_frame), Err(Malformed));
    }

    #[test]
    fn only_the_sessions_stream_header_is_accepted() {
        let mut parser = StreamHeaderParser::default();
        assert_eq!(parser.strip_header(&[0x40]), Ok(&[][..]));
        assert_eq!(parser.strip_header(&[0x41, 0, 9]), Ok(&[9][..]));
        assert_eq!(parser.strip_header(&[0x40, 0x41]), Ok(&[0x40, 0x41][..]));
        assert_eq!(StreamHeaderParser::default().strip_header(&[0x40, 0x41, 4]), Err(Malformed));
    }
}

//! One HTTP/1.1 request and its response on a TCP connection.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

/// For the whole of a request, and for each write of the response.
const TIMEOUT: Duration = Duration::from_secs(2);
const MAX_REQUEST_BYTES: usize = 8 << 10;
const MAX_HEADER_COUNT: usize = 64;

pub struct Request {
    pub method: String,
    /// Without the query.
    pub path: String,
    /// Browsers add `Origin` to every POST and DELETE.
    pub has_origin: bool,
}

pub struct Response {
    /// The code and the reason phrase.
    pub status: &'static str,
    pub content_type: &'static str,
    pub body: String,
}

impl Response {
    pub fn from_text(status: &'static str, text: impl std::fmt::Display) -> Self {
        Self { status, content_type: "text/plain; charset=utf-8", body: format!("{text}\n") }
    }

    pub fn from_json(status: &'static str, value: &serde_json::Value) -> Self {
        Self { content_type: "application/json", ..Self::from_text(status, value) }
    }

    pub fn write(&self, mut stream: &TcpStream) -> io::Result<()> {
        let (Self { status, content_type, body }, length) = (self, self.body.len());
        stream.set_write_timeout(Some(TIMEOUT))?;
        let headers = format!("Content-Type: {content_type}\r\nContent-Length: {length}\r\nConnection: close");
        stream.write_all(format!("HTTP/1.1 {status}\r\n{headers}\r\n\r\n{body}").as_bytes())?;
        stream.shutdown(Shutdown::Write)
    }
}

/// Reads a request's line and headers. No endpoint takes a body.
pub fn read_request(mut stream: &TcpStream) -> io::Result<Request> {
    let (deadline, mut buffer, mut length) = (Instant::now() + TIMEOUT, [0; MAX_REQUEST_BYTES], 0);
    loop {
        // This fails once the timeout is zero.
        stream.set_read_timeout(Some(deadline.saturating_duration_since(Instant::now())))?;
        match stream.read(&mut buffer[length..])? {
            0 => return Err(io::Error::new(ErrorKind::InvalidData, "the request is incomplete or too long")),
            count => length += count,
        }
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADER_COUNT];
        let mut request = httparse::Request::new(&mut headers);
        if request.parse(&buffer[..length]).map_err(io::Error::other)?.is_complete() {
            return Ok(Request {
                method: request.method.unwrap_or_default().into(),
                path: request.path.and_then(|target| target.split('?').next()).unwrap_or_default().into(),
                has_origin: request.headers.iter().any(|header| header.name.eq_ignore_ascii_case("origin")),
            });
        }
    }
}

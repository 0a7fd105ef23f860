//! A non-blocking UDP socket on which no remote host can cause an error.

use core::net::SocketAddr;
use std::io::{self, ErrorKind};
use std::net::UdpSocket;

/// Bounds one call of `receive`, so that a flood cannot delay the caller's tick indefinitely.
const MAX_READS_PER_CALL: usize = 4096;
/// Larger than any datagram that QUIC or GGRS is configured to send.
const MAX_DATAGRAM_BYTES: usize = 4096;

#[derive(Debug)]
pub(super) struct Socket(UdpSocket);

impl Socket {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = UdpSocket::bind(address)?;
        socket.set_nonblocking(true)?;
        Ok(Self(socket))
    }

    /// Systems cap or refuse a large `byte_count`, which only makes loss under load more likely.
    #[cfg(feature = "net")]
    pub fn request_receive_buffer(&self, byte_count: usize) {
        let _ = socket2::SockRef::from(&self.0).set_recv_buffer_size(byte_count);
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }

    /// A failed send counts as a lost datagram: the protocol retransmits it, or the connection times out.
    pub fn send(&self, datagram: &[u8], destination: SocketAddr) {
        let _ = self.0.send_to(datagram, destination);
    }

    /// Calls `handle_datagram` with each datagram that has arrived, and its source.
    pub fn receive(&self, handle_datagram: impl FnMut(&[u8], SocketAddr)) {
        read_datagrams(|buffer| self.0.recv_from(buffer), handle_datagram);
    }
}

/// Skips every failed read. Systems report ICMP messages about earlier sends, and oversized datagrams, as read errors
/// with system-specific codes (`WSAECONNRESET`, `WSAENETRESET` and `WSAEMSGSIZE` on Windows). Any host can cause
/// those, so no error code may be fatal. If the socket has really failed, its connections time out.
fn read_datagrams(
    mut read: impl FnMut(&mut [u8]) -> io::Result<(usize, SocketAddr)>,
    mut handle_datagram: impl FnMut(&[u8], SocketAddr),
) {
    let mut buffer = [0; MAX_DATAGRAM_BYTES];
    for _ in 0..MAX_READS_PER_CALL {
        match read(&mut buffer) {
            Ok((length, source)) => handle_datagram(&buffer[..length], source),
            Err(error) if error.kind() == ErrorKind::WouldBlock => break,
            Err(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::vec::Vec;

    #[test]
    fn datagrams_after_a_read_error_are_delivered() {
        const WSAEMSGSIZE: i32 = 10040;
        const WSAENETRESET: i32 = 10052;
        let source = SocketAddr::from(([127, 0, 0, 1], 1));
        let mut results = [
            Err(io::Error::from_raw_os_error(WSAENETRESET)),
            Ok((1, source)),
            Err(io::Error::from_raw_os_error(WSAEMSGSIZE)),
            Err(ErrorKind::HostUnreachable.into()),
            Ok((2, source)),
            Err(ErrorKind::WouldBlock.into()),
        ]
        .into_iter();
        let mut lengths = Vec::new();
        read_datagrams(|_| results.next().unwrap(), |datagram, _| lengths.push(datagram.len()));
        assert_eq!(lengths, [1, 2]);
    }

    #[test]
    fn a_socket_that_always_fails_does_not_block_the_caller() {
        let mut read_count = 0;
        let read = |_: &mut [u8]| {
            read_count += 1;
            Err(ErrorKind::NetworkDown.into())
        };
        read_datagrams(read, |_, _| panic!("no datagram was read"));
        assert_eq!(read_count, MAX_READS_PER_CALL);
    }
}

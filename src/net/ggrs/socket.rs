//! A socket for GGRS that listens only where it is told to.

use crate::codec;
use crate::net::socket::Socket;
use alloc::vec::Vec;
use core::net::SocketAddr;
use ggrs::{Message, NonBlockingSocket};
use std::io;

/// Like GGRS's own UDP socket, which always listens on every interface, but bound to one address.
#[derive(Debug)]
pub struct PeerSocket(Socket);

impl PeerSocket {
    /// Listens on an address. Port 0 lets the system choose.
    ///
    /// # Errors
    ///
    /// If the system refuses the address.
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        Socket::bind(address).map(Self)
    }

    /// The address that it listens on.
    ///
    /// # Errors
    ///
    /// If the system cannot say.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.0.address()
    }
}

impl NonBlockingSocket<SocketAddr> for PeerSocket {
    fn send_to(&mut self, message: &Message, destination: &SocketAddr) {
        self.0.send(&codec::encode(message), *destination);
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let mut messages = Vec::new();
        self.0.receive(|datagram, source| messages.extend(codec::decode(datagram).map(|message| (source, message))));
        messages
    }
}

//! Matches over a network: peer to peer with GGRS (feature `ggrs`), or on a server (features `protocol` and `net`).
//!
//! [`Server`] and [`Client`] do no I/O. They exchange messages, which must arrive whole and in order:
//!
//! | Transport | Carries the messages | Feature |
//! | --- | --- | --- |
//! | [`UdpServer`] and [`UdpClient`] | over QUIC, on a socket | `net` |
//! | [`Host`] | as `UdpServer` does, for many matches on one port | `net` |
//! | [`Channel`] | on a stream and datagrams of your own, such as a browser's WebTransport session | `protocol` |
//! | [`Link`] | in packets, for a datagram service of your own that already encrypts them | `net` |
//!
//! Every client simulates the whole world, and so knows all of it.

#[cfg(feature = "ggrs")]
pub mod ggrs;

#[cfg(feature = "protocol")]
mod channel;
#[cfg(feature = "protocol")]
mod client;
#[cfg(feature = "protocol")]
mod compression;
#[cfg(feature = "protocol")]
mod grant;
#[cfg(feature = "net")]
mod host;
#[cfg(feature = "net")]
mod link;
#[cfg(feature = "protocol")]
mod link_error;
#[cfg(feature = "protocol")]
mod protocol;
#[cfg(feature = "net")]
mod rate_limiter;
#[cfg(feature = "net")]
mod send_window;
#[cfg(feature = "protocol")]
mod server;
#[cfg(any(feature = "ggrs", feature = "net"))]
mod socket;
#[cfg(feature = "protocol")]
mod tick_inputs;
#[cfg(feature = "protocol")]
mod token;
#[cfg(feature = "net")]
mod udp;

#[cfg(feature = "protocol")]
pub use {channel::*, client::*, grant::*, link_error::*, protocol::*, server::*, token::*};
#[cfg(feature = "net")]
pub use {host::*, link::*, udp::*};

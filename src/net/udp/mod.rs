//! The server and client over QUIC, on `quinn-proto` and `rustls`. There is no async runtime: the caller's loop polls.

mod access;
mod admission;
mod certificate;
mod client;
mod config;
mod congestion;
mod connection;
pub(super) mod connection_set;
mod crypto;
mod error;
mod http3;
mod issuer;
mod key;
pub(super) mod listener;
pub(super) mod port;
pub(super) mod remote;
mod server;
mod stream;
#[cfg(test)]
mod tests;
pub(super) mod timing;
mod web_session;

pub use access::Access;
pub use client::UdpClient;
pub use connection_set::Traffic;
pub use error::{DisconnectReason, TokenRefusal, UdpError};
pub use key::Key;
pub use server::{Served, UdpServer};

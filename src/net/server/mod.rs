//! The authoritative server, with no I/O.

mod authority;
mod config;
mod connection;
mod feed;
mod messages;
mod output;
mod seats;
mod spectators;
mod succession;

pub use authority::Server;
pub use config::{ConfigError, ServerConfig};
pub use output::{ConnectionId, Output, ServerEvent};

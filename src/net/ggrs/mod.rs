//! Peer-to-peer rollback or lockstep, on [GGRS](https://github.com/gschup/ggrs).
//!
//! GGRS does the handshake, input delay, retransmission, pacing and timeouts. A [`History`](crate::rollback::History)
//! does the rollback, and the peers agree among themselves on the last input of one that disconnects.

mod config;
mod membership;
mod peer;
mod router;
mod socket;
mod wire;

pub use config::{Config, StampedInput};
pub use ggrs::{GgrsError, GgrsEvent, NonBlockingSocket, P2PSession, PlayerType, SessionBuilder};
pub use peer::{Peer, PeerError};
pub use socket::PeerSocket;

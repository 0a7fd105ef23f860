//! The errors and limits that every message transport shares.

use super::protocol::Dismissal;

/// A peer with more messages than this waiting for it has stopped reading.
pub(super) const MAX_QUEUED_MESSAGES: usize = 1 << 14;

/// Why a `Link`, a [`Channel`](super::Channel) or a QUIC connection can no longer be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    /// A packet does not follow the framing.
    #[error("a packet is malformed")]
    Malformed,
    /// A message is longer than this end accepts.
    #[error("a message is too long")]
    Oversized,
    /// Packets come far faster than play needs.
    #[error("too many packets arrived")]
    Flooding,
    /// The other end has stopped taking messages.
    #[error("too many messages are waiting to be sent")]
    Backlog,
}

impl From<LinkError> for Dismissal {
    fn from(error: LinkError) -> Self {
        match error {
            LinkError::Malformed => Self::Malformed,
            LinkError::Oversized => Self::Oversized,
            LinkError::Flooding => Self::Flooding,
            LinkError::Backlog => Self::TooSlow,
        }
    }
}

//! The errors of the socket layer, and the QUIC application error codes that carry them.

use crate::net::{ClientError, LinkError, TokenError};
use core::net::SocketAddr;
use quinn_proto::VarInt;
use std::io;

/// Why a socket cannot be opened, or a client cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum UdpError {
    /// Only loopback is trusted without connect tokens.
    #[error("{0} is not a loopback address, so it needs connect tokens")]
    NeedsTokens(SocketAddr),
    /// Tokens name the server's address, and this one stands for all of them.
    #[error("{0} is not an address that clients can reach, so the server needs its public address too")]
    NeedsPublicAddress(SocketAddr),
    /// The socket cannot be opened.
    #[error("cannot open a socket on {0}: {1}")]
    Bind(SocketAddr, #[source] io::Error),
    /// The socket cannot be used as asked.
    #[error("the socket failed: {0}")]
    Socket(#[from] io::Error),
    /// The connect token cannot be read, or the server says that it has expired.
    #[error(transparent)]
    Token(#[from] TokenError),
    /// The connect token is not valid for this server.
    #[error(transparent)]
    Refused(#[from] TokenRefusal),
    /// The handshake timed out.
    #[error("no answer from {0}: no server is listening there, or UDP is blocked")]
    NoAnswer(SocketAddr),
    /// The connection was closed or timed out.
    #[error("the connection is lost: {0}")]
    Lost(DisconnectReason),
    /// The server's data is not a sequence of messages.
    #[error("the connection failed: {0}")]
    Link(#[from] LinkError),
    /// The server's messages are invalid, or it dismissed the client.
    #[error(transparent)]
    Client(#[from] ClientError),
}

impl UdpError {
    /// Whether the cause may be the network, so that [`UdpClient::reconnect`](super::UdpClient::reconnect) may succeed.
    pub fn allows_reconnect(&self) -> bool {
        match self {
            Self::Client(ClientError::Dismissed(reason)) => reason.allows_reconnect(),
            _ => matches!(self, Self::NoAnswer(_) | Self::Lost(_) | Self::Link(LinkError::Backlog)),
        }
    }
}

/// Why a connection ended before its match did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DisconnectReason {
    /// Nothing arrived for the idle timeout.
    #[error("it timed out")]
    TimedOut,
    /// The server closed it.
    #[error("the server closed it")]
    ClosedByServer,
    /// One end violated QUIC or TLS.
    #[error("a QUIC protocol error occurred")]
    ProtocolError,
}

/// Why a token that has not expired does not admit its holder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TokenRefusal {
    /// The token was made with another key, or was altered.
    #[error("the server needs a connect token made with its own key, or none if it has no key")]
    WrongKey,
    /// The token names an address other than the server's public one.
    #[error("the connect token names an address that is not the server's public address")]
    WrongAddress,
    /// The token has already admitted another client.
    #[error("the connect token has already been used; issue a new one")]
    AlreadyUsed,
    /// An earlier run of the server may have accepted it.
    #[error("the connect token was issued before the server started; issue a new one")]
    IssuedBeforeStart,
    /// The issuer's clock is ahead of the server's.
    #[error("the connect token was issued in the future; synchronise the clocks of the issuer and the server")]
    IssuedInFuture,
}

/// Why one end closed a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum CloseReason {
    /// The server has delivered its last message or dropped the client, or the client means to reconnect.
    #[error("the connection was closed")]
    Disconnect,
    #[error("the player has quit")]
    Quit,
    #[error("{}", TokenError::Expired)]
    TokenExpired,
    #[error(transparent)]
    TokenRefused(TokenRefusal),
}

impl CloseReason {
    /// Indexed by application error code. Append only.
    const ALL: [Self; 8] = [
        Self::Disconnect,
        Self::Quit,
        Self::TokenExpired,
        Self::TokenRefused(TokenRefusal::WrongKey),
        Self::TokenRefused(TokenRefusal::WrongAddress),
        Self::TokenRefused(TokenRefusal::AlreadyUsed),
        Self::TokenRefused(TokenRefusal::IssuedBeforeStart),
        Self::TokenRefused(TokenRefusal::IssuedInFuture),
    ];

    pub fn to_code(self) -> u32 {
        Self::ALL.iter().position(|&reason| reason == self).expect("`ALL` lists every reason") as u32
    }

    pub fn from_code(code: VarInt) -> Self {
        Self::ALL.into_iter().find(|reason| code == reason.to_code().into()).unwrap_or(Self::Disconnect)
    }
}

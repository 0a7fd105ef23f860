//! Who may connect to a server.

use super::error::UdpError;
use super::key::Key;
use core::net::SocketAddr;

/// Who may connect.
#[derive(Clone, Debug, Default)]
pub enum Access {
    /// Any program on this machine, as any player. Only for a loopback address.
    #[default]
    Loopback,
    /// Those who hold a token made with this key.
    Tokens {
        /// The secret shared with the issuer.
        key: Key,
        /// The address in the tokens, if it is not the one listened on: behind NAT, or on `0.0.0.0`.
        public: Option<SocketAddr>,
    },
}

impl Access {
    /// Whether a server may listen on an address on these terms.
    ///
    /// # Errors
    ///
    /// If strangers could connect without a token, or no token could name the server.
    pub fn check(&self, address: SocketAddr) -> Result<(), UdpError> {
        match self {
            Self::Loopback if !address.ip().is_loopback() => Err(UdpError::NeedsTokens(address)),
            Self::Tokens { public, .. } if public.unwrap_or(address).ip().is_unspecified() => {
                Err(UdpError::NeedsPublicAddress(public.unwrap_or(address)))
            }
            _ => Ok(()),
        }
    }
}

//! Connect tokens, as a client sees them. Issuing and verifying one needs a `Key`.

use super::grant::Grant;
use crate::codec;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::net::SocketAddr;
use core::time::Duration;
use serde::{Deserialize, Serialize};

const MAGIC: &[u8; 8] = b"SFTOKEN2";

/// A key or token that cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TokenError {
    /// The text is not a key.
    #[error("not a key: a key is 64 hexadecimal digits")]
    NotAKey,
    /// Anyone can make tokens with the key of all zeros: it is the one that loopback uses.
    #[error("the key is all zeros, which is no secret")]
    ZeroKey,
    /// The bytes are not a token.
    #[error("not a Surefoot connect token")]
    NotAToken,
    /// Its lifetime has passed, by the server's clock.
    #[error("the connect token has expired")]
    Expired,
}

/// What the issuer asserts. Times are since the Unix epoch, by the issuer's clock.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Claims {
    pub token_id: [u8; 16],
    pub grant: Grant,
    pub server: SocketAddr,
    pub issued_at: Duration,
    pub expires_at: Duration,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Credential {
    pub claims: Claims,
    pub mac: [u8; 32],
}

/// A client's first message, which it sends once it has authenticated the server.
#[derive(Serialize, Deserialize)]
pub(super) struct Login {
    pub credential: Credential,
    /// Chosen by the client. A token that has been redeemed is accepted again only with the same secret.
    pub reconnect_secret: [u8; 16],
}

/// Admits one client to one match. Whoever uses it first owns it, so hand it over in private.
#[derive(Clone, Serialize, Deserialize)]
pub struct Token {
    /// A DER `SubjectPublicKeyInfo`.
    pub(super) server_public_key: Vec<u8>,
    pub(super) credential: Credential,
    pub(super) certificate_hashes: Vec<[u8; 32]>,
}

impl Token {
    /// The server that it is for.
    pub fn server(&self) -> SocketAddr {
        self.credential.claims.server
    }

    /// The player, match and role that it names. Only the server can tell whether they are genuine.
    pub fn grant(&self) -> Grant {
        self.credential.claims.grant
    }

    /// The server's WebTransport URL.
    pub fn url(&self) -> String {
        format!("https://{}/", self.server())
    }

    /// The SHA-256 hashes for WebTransport's `serverCertificateHashes`. The server presents one of these certificates
    /// for at least five days after the token is issued.
    pub fn certificate_hashes(&self) -> &[[u8; 32]] {
        &self.certificate_hashes
    }

    /// The token as bytes, to hand to its player.
    pub fn to_bytes(&self) -> Vec<u8> {
        codec::encode(&(MAGIC, self))
    }

    /// Reads a token.
    ///
    /// # Errors
    ///
    /// If the bytes are not one. Only the server can tell whether it is genuine, or has expired.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, TokenError> {
        codec::decode(bytes.strip_prefix(MAGIC).ok_or(TokenError::NotAToken)?).map_err(|_| TokenError::NotAToken)
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Token").field("server", &self.server()).finish_non_exhaustive()
    }
}

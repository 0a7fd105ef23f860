//! Issues connect tokens.

use super::certificate::BrowserIdentity;
use super::crypto::generate_random_bytes;
use super::key::Key;
use super::timing::get_unix_time;
use crate::net::token::{Claims, Credential};
use crate::net::{Grant, PlayerId, Token};
use alloc::vec::Vec;
use core::net::SocketAddr;
use core::time::Duration;
use rcgen::PublicKeyData;

impl Key {
    /// A token that lets `player` join match 0 of `server`, within `lifetime`. The server must already be listening:
    /// it refuses tokens from before its start, which an earlier run may have accepted.
    pub fn issue(&self, player: PlayerId, server: SocketAddr, lifetime: Duration) -> Token {
        self.issue_grant(Grant::new(player), server, lifetime)
    }

    /// As [`issue`](Self::issue), for any match and role.
    pub fn issue_grant(&self, grant: Grant, server: SocketAddr, lifetime: Duration) -> Token {
        let issued_at = get_unix_time();
        let expires_at = issued_at.saturating_add(lifetime);
        let claims = Claims { token_id: generate_random_bytes(), grant, server, issued_at, expires_at };
        Token {
            server_public_key: self.derive_tls_key_pair().subject_public_key_info(),
            credential: Credential { claims, mac: self.compute_mac(&claims).into() },
            certificate_hashes: if self.is_secret() {
                BrowserIdentity::new(self).compute_certificate_hashes(issued_at)
            } else {
                Vec::new()
            },
        }
    }
}

//! The secret that a server shares with its token issuer, and the keys derived from it.

use super::crypto::generate_random_bytes;
use crate::codec;
use crate::net::TokenError;
use crate::net::token::Claims;
use alloc::string::{String, ToString};
use core::fmt;
use core::str::FromStr;
use p256::ecdsa::SigningKey;
use rcgen::{KeyPair, PKCS_ED25519};

/// The DER encoding of an Ed25519 private key in PKCS #8, up to its 32-byte seed (RFC 8410, section 7).
const ED25519_PKCS8_PREFIX: [u8; 16] =
    [0x30, 0x2e, 0x02, 0x01, 0x00, 0x30, 0x05, 0x06, 0x03, 0x2b, 0x65, 0x70, 0x04, 0x22, 0x04, 0x20];

/// The secret that a server shares with whatever issues its tokens. Clients never see it.
#[derive(Clone)]
pub struct Key([u8; 32]);

impl Key {
    /// The publicly known key of a server that admits anyone on loopback.
    pub(super) const LOOPBACK: Self = Self([0; 32]);

    /// A new key, from the system's source of randomness.
    pub fn generate() -> Self {
        Self(generate_random_bytes())
    }

    /// The key as 64 hexadecimal digits, which [`str::parse`] reads back.
    pub fn to_hex(&self) -> String {
        blake3::Hash::from(self.0).to_string()
    }

    /// False for [`LOOPBACK`](Self::LOOPBACK), with which any web page could make a token. So it admits no browser.
    pub(super) fn is_secret(&self) -> bool {
        blake3::Hash::from(self.0) != Self::LOOPBACK.0
    }

    /// The key of the server's certificates for browsers.
    pub(super) fn derive_browser_signing_key(&self) -> SigningKey {
        let mut seed = self.0;
        // One seed in 2³² is not below the order of the curve.
        loop {
            seed = blake3::derive_key("surefoot server WebTransport identity 2", &seed);
            if let Ok(key) = SigningKey::from_slice(&seed) {
                return key;
            }
        }
    }

    /// The message authentication code of a token's `claims`. `blake3::Hash` compares in constant time.
    pub(super) fn compute_mac(&self, claims: &Claims) -> blake3::Hash {
        blake3::keyed_hash(&blake3::derive_key("surefoot connect token MAC 2", &self.0), &codec::encode(claims))
    }

    /// The server's TLS identity. The issuer derives it too, and puts its public half into each token.
    pub(super) fn derive_tls_key_pair(&self) -> KeyPair {
        let seed = blake3::derive_key("surefoot server TLS identity 2", &self.0);
        KeyPair::from_pkcs8_der_and_sign_algo(&[&ED25519_PKCS8_PREFIX[..], &seed].concat().into(), &PKCS_ED25519)
            .expect("any 32 bytes are an Ed25519 seed")
    }
}

impl FromStr for Key {
    type Err = TokenError;

    fn from_str(text: &str) -> Result<Self, TokenError> {
        let digits = text.trim_start_matches('\u{feff}').trim();
        let bytes = blake3::Hash::from_hex(digits).map_err(|_| TokenError::NotAKey)?.into();
        if bytes == Self::LOOPBACK.0 { Err(TokenError::ZeroKey) } else { Ok(Self(bytes)) }
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Key(..)")
    }
}

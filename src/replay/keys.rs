//! Ed25519 keys for signing replays, stored as PEM in the forms of RFC 8410.

use super::signature::{SIGNATURE_BYTES, SignatureVerifier, Signer};
use crate::Digest;
use core::fmt;
use ed25519_dalek::pkcs8::spki::der::pem::LineEnding;
use ed25519_dalek::pkcs8::{DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey, KeypairBytes};
use ed25519_dalek::{Signer as _, VerifyingKey};
use std::io;
use std::string::{String, ToString};

/// Why a key could not be parsed. No message repeats any of the text, which may be secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum KeyError {
    #[error("not an Ed25519 private key in PEM form")]
    NotASigningKey,
    #[error("not an Ed25519 public key in PEM form")]
    NotAPublicKey,
    #[error("this is a public key, and signing needs the private key")]
    ExpectedSigningKey,
    #[error("this is a private key, and verifying needs the public key")]
    ExpectedPublicKey,
}

/// Removes the indentation, trailing spaces and blank lines that pasting adds, which the PEM parser rejects.
fn normalize_pem(text: &str) -> String {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect()
}

/// The private key that signs a replay as it is recorded.
#[derive(Clone)]
pub struct SigningKey(ed25519_dalek::SigningKey);

impl SigningKey {
    /// A new key from the operating system's random number generator.
    pub fn generate() -> io::Result<Self> {
        let mut secret = ed25519_dalek::SecretKey::default();
        getrandom::fill(&mut secret).map_err(io::Error::other)?;
        Ok(Self(secret.into()))
    }

    /// Parses an unencrypted PKCS #8 `PRIVATE KEY`, such as `openssl genpkey -algorithm ed25519` writes.
    pub fn from_pem(text: &str) -> Result<Self, KeyError> {
        let error = if text.contains("PUBLIC KEY") { KeyError::ExpectedSigningKey } else { KeyError::NotASigningKey };
        DecodePrivateKey::from_pkcs8_pem(&normalize_pem(text)).map(Self).map_err(|_| error)
    }

    /// The key as text. Whoever has it can sign.
    pub fn to_pem(&self) -> String {
        // OpenSSL 3.0 cannot read the form that includes the public key.
        let key = KeypairBytes { secret_key: self.0.to_bytes(), public_key: None };
        key.to_pkcs8_pem(LineEnding::LF).expect("a key of fixed length encodes").to_string()
    }

    /// The key that verifies this one's signatures.
    pub fn public_key(&self) -> PublicKey {
        PublicKey(self.0.verifying_key())
    }
}

impl fmt::Debug for SigningKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "SigningKey(for {})", self.public_key())
    }
}

impl Signer for SigningKey {
    fn public_key_bytes(&self) -> [u8; 32] {
        self.public_key().to_bytes()
    }

    fn sign(&self, message: &[u8; 32]) -> [u8; SIGNATURE_BYTES] {
        self.0.sign(message).to_bytes()
    }
}

/// The public key that verifies a signed replay. It prints as 64 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PublicKey(VerifyingKey);

impl PublicKey {
    /// Parses a `PUBLIC KEY`, such as `openssl pkey -pubout` writes.
    pub fn from_pem(text: &str) -> Result<Self, KeyError> {
        let error = if text.contains("PRIVATE KEY") { KeyError::ExpectedPublicKey } else { KeyError::NotAPublicKey };
        DecodePublicKey::from_public_key_pem(&normalize_pem(text)).map(Self).map_err(|_| error)
    }

    /// The key as text.
    pub fn to_pem(&self) -> String {
        self.0.to_public_key_pem(LineEnding::LF).expect("a key of fixed length encodes")
    }

    /// The key as [`Header::signer`](super::Header::signer) holds it.
    pub fn to_bytes(&self) -> [u8; 32] {
        self.0.to_bytes()
    }
}

impl fmt::Display for PublicKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Digest(self.to_bytes()).fmt(formatter)
    }
}

impl SignatureVerifier for PublicKey {
    fn public_key_bytes(&self) -> [u8; 32] {
        self.to_bytes()
    }

    fn is_valid(&self, message: &[u8; 32], signature: &[u8; SIGNATURE_BYTES]) -> bool {
        self.0.verify_strict(message, &signature.into()).is_ok()
    }
}

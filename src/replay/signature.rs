//! What the signatures in a replay cover. `keys.rs` has the cryptography.

use crate::format::FormatVersion;

/// The length of the signature that ends each keyframe chunk and the end marker of a signed replay.
pub(super) const SIGNATURE_BYTES: usize = 64;

/// A running hash of a replay's chunks, without their signatures. Each signature is of the hash up to its own chunk.
pub(super) struct ChunkHasher(blake3::Hasher);

impl ChunkHasher {
    pub fn new(version: FormatVersion) -> Self {
        let mut hasher = blake3::Hasher::new_derive_key("surefoot replay signature");
        hasher.update(&version.number().to_le_bytes());
        Self(hasher)
    }

    pub fn add_chunk(&mut self, kind: u8, tick: u32, body: &[u8]) {
        self.0.update(&[kind]).update(&tick.to_le_bytes()).update(&(body.len() as u64).to_le_bytes()).update(body);
    }

    pub fn finalize(&self) -> [u8; 32] {
        self.0.finalize().into()
    }
}

/// A signature as read from a replay, and the message that it must be a signature of.
#[derive(Clone, Copy)]
pub(super) struct Signature {
    pub message: [u8; 32],
    pub bytes: [u8; SIGNATURE_BYTES],
}

/// A private key.
pub(super) trait Signer: Send + Sync {
    fn public_key_bytes(&self) -> [u8; 32];
    fn sign(&self, message: &[u8; 32]) -> [u8; SIGNATURE_BYTES];
}

/// A public key.
pub(super) trait SignatureVerifier: Sync {
    fn public_key_bytes(&self) -> [u8; 32];
    fn is_valid(&self, message: &[u8; 32], signature: &[u8; SIGNATURE_BYTES]) -> bool;
}

//! The choice of cryptographic library.

use rustls::crypto::CryptoProvider;

#[allow(
    deprecated,
    reason = "deprecated only for lacking post-quantum key exchange: a connection carries nothing that stays secret \
              after its match, and the alternative, aws-lc, is a much larger C build"
)]
pub(super) fn create_provider() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}

pub(super) fn generate_random_bytes<const LENGTH: usize>() -> [u8; LENGTH] {
    let mut bytes = [0; LENGTH];
    create_provider().secure_random.fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}

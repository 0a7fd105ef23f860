//! The server's TLS certificates: one for native clients, and short-lived ones for browsers.
//!
//! A browser pins a certificate by its hash, and accepts only an ECDSA P-256 one that is valid for less than two weeks.
//! Each is a pure function of the secret key and the date, so a token issuer computes its hash without asking the server.

use super::crypto::create_provider;
use super::key::Key;
use super::timing::get_unix_time;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::time::Duration;
use p256::ecdsa::signature::Signer;
use p256::ecdsa::{DerSignature, SigningKey};
use p256::pkcs8::EncodePrivateKey;
use rcgen::{CertificateParams, PKCS_ECDSA_P256_SHA256, PublicKeyData, SignatureAlgorithm};
use rustls::pki_types::{CertificateDer, PrivateKeyDer, PrivatePkcs8KeyDer};
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use std::sync::{Mutex, PoisonError};

pub(super) const HTTP3_ALPN_PROTOCOL: &[u8] = b"h3";

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// The server presents each browser certificate for one epoch of this many days.
const EPOCH_DAY_COUNT: u32 = 5;
/// A certificate is valid for this many days before and after its epoch, for browsers whose clocks are wrong.
const MARGIN_DAY_COUNT: u32 = 4;

fn get_epoch(unix_time: Duration) -> u32 {
    (unix_time.as_secs() / (DAY * EPOCH_DAY_COUNT).as_secs()) as u32
}

/// Signs deterministically (RFC 6979), where `ring` would make each certificate differ.
pub(super) struct BrowserIdentity {
    signing_key: SigningKey,
    public_key: Vec<u8>,
}

impl BrowserIdentity {
    pub fn new(key: &Key) -> Self {
        let signing_key = key.derive_browser_signing_key();
        Self { public_key: signing_key.verifying_key().to_sec1_point(false).as_bytes().into(), signing_key }
    }

    /// The SHA-256 hashes of the certificates for the epoch of `unix_time` and its two neighbours.
    pub fn compute_certificate_hashes(&self, unix_time: Duration) -> Vec<[u8; 32]> {
        let epoch = get_epoch(unix_time);
        let compute_hash = |epoch| {
            let digest = ring::digest::digest(&ring::digest::SHA256, &self.create_certificate(epoch));
            digest.as_ref().try_into().expect("a SHA-256 digest has 32 bytes")
        };
        [epoch, epoch + 1, epoch.saturating_sub(1)].map(compute_hash).into()
    }

    fn create_certificate(&self, epoch: u32) -> CertificateDer<'static> {
        let start = rcgen::date_time_ymd(1970, 1, 1) + DAY * EPOCH_DAY_COUNT * epoch;
        // No browser checks the name, but Chromium cannot parse a certificate that has no extension.
        let mut parameters = CertificateParams::new(["surefoot.invalid".into()]).expect("the name is ASCII");
        parameters.not_before = start - DAY * MARGIN_DAY_COUNT;
        parameters.not_after = start + DAY * (EPOCH_DAY_COUNT + MARGIN_DAY_COUNT);
        parameters.self_signed(self).expect("the parameters are valid").into()
    }

    fn create_certified_key(&self, epoch: u32) -> Arc<CertifiedKey> {
        let private_key = self.signing_key.to_pkcs8_der().expect("a P-256 key has a PKCS #8 encoding");
        certify(self.create_certificate(epoch), PrivatePkcs8KeyDer::from(private_key.as_bytes().to_vec()).into())
    }
}

impl PublicKeyData for BrowserIdentity {
    fn der_bytes(&self) -> &[u8] {
        &self.public_key
    }

    fn algorithm(&self) -> &'static SignatureAlgorithm {
        &PKCS_ECDSA_P256_SHA256
    }
}

impl rcgen::SigningKey for BrowserIdentity {
    fn sign(&self, message: &[u8]) -> Result<Vec<u8>, rcgen::Error> {
        let signature: DerSignature = self.signing_key.sign(message);
        Ok(signature.as_bytes().into())
    }
}

fn certify(certificate: CertificateDer<'static>, private_key: PrivateKeyDer<'static>) -> Arc<CertifiedKey> {
    let certified_key = CertifiedKey::from_der(vec![certificate], private_key, &create_provider());
    Arc::new(certified_key.expect("ring supports Ed25519 and P-256"))
}

/// Selects a certificate by the protocol that the client offers.
#[derive(Debug)]
pub(super) struct CertificateResolver {
    key: Key,
    native: Arc<CertifiedKey>,
    /// The latest browser certificate, after its epoch.
    browser: Mutex<Option<(u32, Arc<CertifiedKey>)>>,
}

impl CertificateResolver {
    pub fn new(key: &Key) -> Self {
        let key_pair = key.derive_tls_key_pair();
        let certificate = CertificateParams::default().self_signed(&key_pair).expect("the defaults are valid");
        Self { key: key.clone(), native: certify(certificate.into(), key_pair.into()), browser: Mutex::default() }
    }

    fn get_browser_certificate(&self, unix_time: Duration) -> Arc<CertifiedKey> {
        let (epoch, mut cached) = (get_epoch(unix_time), self.browser.lock().unwrap_or_else(PoisonError::into_inner));
        cached.take_if(|(cached_epoch, _)| *cached_epoch != epoch);
        cached.get_or_insert_with(|| (epoch, BrowserIdentity::new(&self.key).create_certified_key(epoch))).1.clone()
    }
}

impl ResolvesServerCert for CertificateResolver {
    fn resolve(&self, hello: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        let is_browser = hello.alpn()?.any(|protocol| protocol == HTTP3_ALPN_PROTOCOL);
        Some(if is_browser { self.get_browser_certificate(get_unix_time()) } else { self.native.clone() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_pins_the_certificate_that_the_server_presents_for_the_next_five_days() {
        let key = Key::generate();
        let resolver = CertificateResolver::new(&key);
        for issued_at in [DAY * 20_000, DAY * 20_005 - Duration::from_secs(1)] {
            let hashes = BrowserIdentity::new(&key).compute_certificate_hashes(issued_at);
            let is_pinned = |time| {
                let digest =
                    ring::digest::digest(&ring::digest::SHA256, &resolver.get_browser_certificate(time).cert[0]);
                hashes.iter().any(|hash| hash == digest.as_ref())
            };
            let times = [issued_at - DAY, issued_at, issued_at + DAY * 5, issued_at + DAY * 10];
            assert_eq!(times.map(is_pinned), [true, true, true, false]);
        }
    }
}

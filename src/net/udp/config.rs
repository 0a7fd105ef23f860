//! The QUIC and TLS configuration of both ends.

use super::certificate::{CertificateResolver, HTTP3_ALPN_PROTOCOL};
use super::congestion::FlooredCubicFactory;
use super::crypto::create_provider;
use super::key::Key;
use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::time::Duration;
use quinn_proto::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use quinn_proto::{
    AckFrequencyConfig, ClientConfig, Endpoint, EndpointConfig, RandomConnectionIdGenerator, ServerConfig,
    TransportConfig, VarInt,
};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls13_signature_with_raw_key};
use rustls::pki_types::{CertificateDer, ServerName, SubjectPublicKeyInfoDer, UnixTime};
use rustls::version::TLS13;
use rustls::{DigitallySignedStruct, Error, PeerIncompatible, SignatureScheme};

/// The same in every protocol version, so that the hello message can report a mismatch of versions.
const ALPN_PROTOCOL: &[u8] = b"surefoot";
const IDLE_TIMEOUT_MILLISECONDS: u32 = 15_000;
const KEEP_ALIVE_INTERVAL: Duration = Duration::from_secs(1);
/// Sets the first retransmission timeout, which is three times this.
const INITIAL_RTT: Duration = Duration::from_millis(100);
/// The most unacknowledged stream data, and the most that a client buffers: 10 MB/s at a round trip of 100 ms.
const STREAM_WINDOW_BYTES: u32 = 1 << 20;
/// The most that a server buffers from one client, which may not be authenticated yet, in its stream and in datagrams.
const SERVER_RECEIVE_BYTES: u32 = 32 << 10;
/// Datagrams repeat recent messages, so under congestion the oldest are dropped instead of queued.
const DATAGRAM_SEND_BYTES: usize = 16 << 10;

/// Every packet to the server carries a connection id. A client has one connection on its socket, and so needs none.
pub(super) const SERVER_CONNECTION_ID_BYTES: usize = 4;
/// The peer sends a packet for an acknowledgement alone only after this many packets, or 25 ms. At 60 Hz the next
/// tick's packet comes sooner, and carries it.
const ACK_ELICITING_THRESHOLD: u32 = 8;
/// A browser's CONNECT request, and the stream of messages.
const MAX_BIDIRECTIONAL_STREAMS: u32 = 2;
/// HTTP/3's control and QPACK streams, and reserved ones. None is read.
const MAX_UNIDIRECTIONAL_STREAMS: u32 = 8;

/// An endpoint that accepts connections if it has a `server_config`.
pub(super) fn create_endpoint(server_config: Option<ServerConfig>) -> Endpoint {
    // Path MTU discovery needs the don't-fragment flag, which `std::net` cannot set.
    let allow_mtu_discovery = false;
    let id_length = if server_config.is_some() { SERVER_CONNECTION_ID_BYTES } else { 0 };
    let mut config = EndpointConfig::default();
    config.cid_generator(move || Box::new(RandomConnectionIdGenerator::new(id_length)));
    Endpoint::new(Arc::new(config), server_config.map(Arc::new), allow_mtu_discovery, None)
}

pub(super) fn create_server_config(key: &Key) -> ServerConfig {
    let mut tls = rustls::ServerConfig::builder_with_provider(create_provider().into())
        .with_protocol_versions(&[&TLS13])
        .expect("ring supports TLS 1.3")
        .with_no_client_auth()
        .with_cert_resolver(Arc::new(CertificateResolver::new(key)));
    tls.alpn_protocols =
        key.is_secret().then_some(HTTP3_ALPN_PROTOCOL).into_iter().chain([ALPN_PROTOCOL]).map(Vec::from).collect();
    tls.send_tls13_tickets = 0;
    let crypto = QuicServerConfig::try_from(tls).expect("ring has QUIC's initial cipher suite");
    let mut config = ServerConfig::with_crypto(Arc::new(crypto));
    config.transport_config(create_transport_config(SERVER_RECEIVE_BYTES));
    config
}

/// Trusts only the holder of the private key for `server_public_key`, a DER `SubjectPublicKeyInfo`.
pub(super) fn create_client_tls_config(server_public_key: Vec<u8>) -> rustls::ClientConfig {
    let provider = create_provider();
    let algorithms = provider.signature_verification_algorithms;
    let mut tls = rustls::ClientConfig::builder_with_provider(provider.into())
        .with_protocol_versions(&[&TLS13])
        .expect("ring supports TLS 1.3")
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(PinnedKey { public_key: server_public_key.into(), algorithms }))
        .with_no_client_auth();
    tls.alpn_protocols = vec![ALPN_PROTOCOL.into()];
    tls
}

pub(super) fn create_client_config(tls: rustls::ClientConfig) -> ClientConfig {
    let crypto = QuicClientConfig::try_from(tls).expect("ring has QUIC's initial cipher suite");
    let mut config = ClientConfig::new(Arc::new(crypto));
    config.transport_config(create_transport_config(STREAM_WINDOW_BYTES));
    config
}

fn create_transport_config(receive_bytes: u32) -> Arc<TransportConfig> {
    let mut ack_frequency = AckFrequencyConfig::default();
    // A reordering threshold of 0 stops a lost packet from causing an acknowledgement of its own.
    ack_frequency.ack_eliciting_threshold(ACK_ELICITING_THRESHOLD.into()).reordering_threshold(VarInt::from_u32(0));
    let mut config = TransportConfig::default();
    config
        .max_concurrent_bidi_streams(MAX_BIDIRECTIONAL_STREAMS.into())
        .max_concurrent_uni_streams(MAX_UNIDIRECTIONAL_STREAMS.into())
        .ack_frequency_config(Some(ack_frequency))
        .max_idle_timeout(Some(VarInt::from_u32(IDLE_TIMEOUT_MILLISECONDS).into()))
        .keep_alive_interval(Some(KEEP_ALIVE_INTERVAL))
        .initial_rtt(INITIAL_RTT)
        .send_window(STREAM_WINDOW_BYTES.into())
        .stream_receive_window(receive_bytes.into())
        .receive_window(receive_bytes.into())
        .datagram_receive_buffer_size(Some(receive_bytes as usize))
        .datagram_send_buffer_size(DATAGRAM_SEND_BYTES)
        .congestion_controller_factory(Arc::new(FlooredCubicFactory));
    Arc::new(config)
}

/// Verifies the handshake's signature with the key from the token instead of the certificate's. The certificate's
/// names and dates therefore play no part, and neither does the client's clock.
#[derive(Debug)]
struct PinnedKey {
    public_key: SubjectPublicKeyInfoDer<'static>,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for PinnedKey {
    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        _: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature_with_raw_key(message, &self.public_key, signature, &self.algorithms)
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Err(PeerIncompatible::Tls13RequiredForQuic.into())
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        vec![SignatureScheme::ED25519]
    }
}

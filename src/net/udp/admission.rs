//! Redeems each connect token for at most one client, across restarts and with no stored state.
//!
//! A server accepts a token only if it was issued between the server's start and the present. So the issue times that
//! two runs on one address accept are disjoint, and each run needs to remember only the tokens that it has redeemed.

use super::access::Access;
use super::error::{CloseReason, TokenRefusal};
use super::key::Key;
use crate::codec;
use crate::net::Grant;
use crate::net::token::{Credential, Login};
use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use core::net::SocketAddr;
use core::sync::atomic::{AtomicBool, Ordering};
use core::time::Duration;

/// How long after losing its connection a client may present its token again, even if the token has expired.
const RECONNECT_TIMEOUT: Duration = Duration::from_secs(300);
const PRUNE_INTERVAL: Duration = Duration::from_secs(1);

/// A client's right to reconnect. Its connection holds one reference, and the [`Admission`] the other.
#[derive(Clone, Debug, Default)]
pub(super) struct Lease(Arc<AtomicBool>);

impl Lease {
    pub fn revoke(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    fn is_revoked(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    fn is_connected(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}

struct Redemption {
    expires_at: Duration,
    /// Of the reconnect secret. `blake3::Hash` compares in constant time.
    secret_hash: blake3::Hash,
    lease: Lease,
    last_connected_at: Duration,
}

impl Redemption {
    fn allows_reconnect(&self, now: Duration) -> bool {
        !self.lease.is_revoked() && (self.lease.is_connected() || now < self.last_connected_at + RECONNECT_TIMEOUT)
    }
}

pub(super) struct Admission {
    pub key: Key,
    /// `None` on loopback, where clients issue their own tokens, possibly before the server starts.
    public_address: Option<SocketAddr>,
    started_at: Duration,
    /// The latest time seen, so that a clock set back cannot revive a token that has been pruned.
    latest_time: Duration,
    next_prune_at: Duration,
    /// By token id.
    redemptions: BTreeMap<[u8; 16], Redemption>,
}

impl Admission {
    pub fn new(access: Access, bound_address: SocketAddr, unix_time: Duration) -> Self {
        let (key, public_address) = match access {
            Access::Loopback => (Key::LOOPBACK, None),
            Access::Tokens { key, public } => (key, Some(public.unwrap_or(bound_address))),
        };
        let (started_at, latest_time, next_prune_at) = (unix_time, unix_time, unix_time);
        Self { key, public_address, started_at, latest_time, next_prune_at, redemptions: BTreeMap::new() }
    }

    /// Advances the clock, and forgets the tokens that can admit nobody.
    pub fn update(&mut self, unix_time: Duration) {
        let now = self.latest_time.max(unix_time);
        self.latest_time = now;
        if now >= self.next_prune_at {
            self.next_prune_at = now + PRUNE_INTERVAL;
            self.redemptions.retain(|_, redemption| {
                if redemption.lease.is_connected() {
                    redemption.last_connected_at = now;
                }
                now < redemption.expires_at || redemption.allows_reconnect(now)
            });
        }
    }

    /// What `login`, a client's first message, admits it to.
    pub fn redeem(&mut self, login: &[u8]) -> Result<(Grant, Lease), CloseReason> {
        let refuse = |refusal| Err(CloseReason::TokenRefused(refusal));
        let is_genuine = |Login { credential, .. }: &Login| self.key.compute_mac(&credential.claims) == credential.mac;
        let Some(Login { credential: Credential { claims, .. }, reconnect_secret }) =
            codec::decode(login).ok().filter(is_genuine)
        else {
            return refuse(TokenRefusal::WrongKey);
        };
        let Some(address) = self.public_address else { return Ok((claims.grant, Lease::default())) };
        let (now, secret_hash) = (self.latest_time, blake3::hash(&reconnect_secret));
        match self.redemptions.get(&claims.token_id) {
            Some(redemption) if redemption.secret_hash == secret_hash && redemption.allows_reconnect(now) => {}
            Some(_) => return refuse(TokenRefusal::AlreadyUsed),
            None if (claims.server.ip(), claims.server.port()) != (address.ip(), address.port()) => {
                return refuse(TokenRefusal::WrongAddress);
            }
            None if claims.expires_at <= now => return Err(CloseReason::TokenExpired),
            None if claims.issued_at < self.started_at => return refuse(TokenRefusal::IssuedBeforeStart),
            None if claims.issued_at > now => return refuse(TokenRefusal::IssuedInFuture),
            None => {}
        }
        let lease = Lease::default();
        let redemption =
            Redemption { expires_at: claims.expires_at, secret_hash, lease: lease.clone(), last_connected_at: now };
        self.redemptions.insert(claims.token_id, redemption);
        Ok((claims.grant, lease))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::PlayerId;
    use crate::net::udp::timing::get_unix_time;

    const MINUTE: Duration = Duration::from_secs(60);

    struct Fixture {
        admission: Admission,
        credential: Credential,
    }

    impl Fixture {
        /// A token that is issued in minute 2 of the server's run, and expires in minute 7.
        fn new() -> Self {
            let (key, address) = (Key::generate(), SocketAddr::from(([127, 0, 0, 1], 1)));
            let credential = key.issue(PlayerId(7), address, 5 * MINUTE).credential;
            let access = Access::Tokens { key, public: None };
            Self { admission: Admission::new(access, address, get_unix_time() - 2 * MINUTE), credential }
        }

        fn redeem(&mut self, minute: u32, secret: u8) -> Result<Lease, CloseReason> {
            self.admission.update(self.admission.started_at + minute * MINUTE);
            let login = Login { credential: self.credential, reconnect_secret: [secret; 16] };
            self.admission.redeem(&codec::encode(&login)).map(|(_, lease)| lease)
        }
    }

    #[test]
    fn a_token_admits_one_client_whatever_the_servers_clock_does() {
        let mut fixture = Fixture::new();
        assert_eq!(fixture.redeem(1, 0).err(), Some(CloseReason::TokenRefused(TokenRefusal::IssuedInFuture)));
        fixture.redeem(3, 0).unwrap();
        assert_eq!(fixture.redeem(4, 1).err(), Some(CloseReason::TokenRefused(TokenRefusal::AlreadyUsed)));
        assert_eq!(fixture.redeem(9, 0).err(), Some(CloseReason::TokenExpired));
        assert!(fixture.admission.redemptions.is_empty());
        assert_eq!(fixture.redeem(3, 0).err(), Some(CloseReason::TokenExpired));
    }

    #[test]
    fn its_client_reconnects_after_expiry_until_the_lease_is_revoked() {
        let mut fixture = Fixture::new();
        let lease = fixture.redeem(3, 0).unwrap();
        assert!(fixture.redeem(60, 1).is_err());
        drop(lease);
        fixture.redeem(64, 0).unwrap().revoke();
        assert!(fixture.redeem(64, 0).is_err());
    }
}

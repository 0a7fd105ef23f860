//! Keys, connect tokens, addresses and durations, for the client and the server.

use crate::buffer::{fill_bytes, fill_text, text};
use crate::scalar::{SF_ONE, SfScalar};
use crate::status::{Error, Result, SfStatus, guard, read_flag};
use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::net::SocketAddr;
use std::time::Duration;
use surefoot::net::{Grant, Key, MatchId, PlayerId, Role};

/// Who a connection is, and what it may do.
#[repr(C)]
pub struct SfGrant {
    /// Identifies the player, such as by their account. The same id gets the same seat back.
    pub player: u64,
    /// The match to join on a host of several. An `SfServer` has only match 0.
    pub match_id: u32,
    /// 1 to watch without a seat.
    pub is_spectator: u32,
}

impl SfGrant {
    pub(crate) fn get(&self) -> Result<Grant> {
        let role = if read_flag("is_spectator", self.is_spectator)? { Role::Spectator } else { Role::Player };
        Ok(Grant { player: PlayerId(self.player), match_id: MatchId(self.match_id), role })
    }
}

pub(crate) unsafe fn read_address(field: &'static str, address: *const c_char) -> Result<SocketAddr> {
    let expected = "an IP address and a port, such as 127.0.0.1:7777 or [::1]:7777";
    unsafe { text(field, address) }?.parse().map_err(|_| Error::Malformed { field, expected })
}

pub(crate) fn read_seconds(field: &'static str, seconds: SfScalar) -> Result<Duration> {
    let steps = u64::try_from(seconds).map_err(|_| Error::Malformed { field, expected: "zero or more seconds" })?;
    Ok(Duration::from_secs(steps) / SF_ONE as u32)
}

pub(crate) fn convert_to_seconds(duration: Duration) -> SfScalar {
    duration.saturating_mul(SF_ONE as u32).as_secs().try_into().unwrap_or(SfScalar::MAX)
}

/// A new random key, as the text that `surefoot keygen` writes. It is a secret between a server and the issuer of its
/// tokens.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_key_generate(
    buffer: *mut c_char,
    capacity: u32,
    size: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| unsafe { fill_text(buffer, capacity, size, Key::generate().to_hex()) })
}

/// A connect token for the server at `address` that has `key`. It admits one client, within `lifetime` seconds. Hand it
/// to the player over a secure channel.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_token_issue(
    key: *const c_char,
    address: *const c_char,
    grant: Option<&SfGrant>,
    lifetime: SfScalar,
    buffer: *mut u8,
    capacity: u32,
    size: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| {
        let (key, address) = unsafe { (text("key", key)?.parse::<Key>()?, read_address("address", address)?) };
        let token = key.issue_grant(need!(grant).get()?, address, read_seconds("lifetime", lifetime)?);
        unsafe { fill_bytes(buffer, capacity, size, &token.to_bytes()) }
    })
}

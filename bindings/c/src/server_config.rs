//! How a server runs its match, and who may join it.

use crate::buffer::optional_text;
use crate::scalar::SfScalar;
use crate::status::{Error, Result, read_flag};
use crate::token::{convert_to_seconds, read_address, read_seconds};
use std::ffi::c_char;
use std::ptr;
use surefoot::net::{Access, Mode, ServerConfig};

/// How a server runs its match. Start from `sf_server_config_default`. Times are in seconds.
#[repr(C)]
pub struct SfServerConfig {
    /// The key that tokens are issued with. If it is NULL, the server must listen on loopback, and needs no tokens.
    pub key: *const c_char,
    /// The address in the tokens, if it is not the one listened on: behind NAT, or on `0.0.0.0`. Otherwise NULL.
    pub public_address: *const c_char,
    /// The match starts once this many have joined.
    pub players: u32,
    /// The most that can play at once. Seats beyond `players` are for those who join late.
    pub seats: u32,
    /// The match ends after this many ticks. With 0, it runs until it is ended.
    pub ticks: u32,
    /// How many ticks past its own the server takes inputs for. With 0, a second's worth.
    pub window: u32,
    /// 1 to wait for late inputs. With 0 the server predicts them, and clients roll back.
    pub is_lockstep: u32,
    /// 1 to keep the connections when the match ends, for `sf_server_next_match`.
    pub keep_connections: u32,
    /// The most spectators at once.
    pub max_spectators: u32,
    /// How far spectators are behind the match.
    pub spectator_delay: SfScalar,
    /// A client is dropped once it has been late for this much longer than it has been on time.
    pub late_timeout: SfScalar,
    /// How long a seat is held for its player to reconnect.
    pub seat_timeout: SfScalar,
    /// How long a lockstep match waits for a silent player, before it predicts their inputs.
    pub silence_timeout: SfScalar,
}

impl SfServerConfig {
    pub(crate) fn get(&self) -> Result<ServerConfig> {
        Ok(ServerConfig {
            mode: if read_flag("is_lockstep", self.is_lockstep)? { Mode::Lockstep } else { Mode::Rollback },
            players: self.players as usize,
            seats: self.seats as usize,
            ticks: (self.ticks > 0).then_some(self.ticks),
            window: (self.window > 0).then_some(self.window),
            patience: read_seconds("late_timeout", self.late_timeout)?,
            hold_seat: read_seconds("seat_timeout", self.seat_timeout)?,
            silence_timeout: read_seconds("silence_timeout", self.silence_timeout)?,
            max_spectators: self.max_spectators as usize,
            spectator_delay: read_seconds("spectator_delay", self.spectator_delay)?,
            keep_connections: read_flag("keep_connections", self.keep_connections)?,
        })
    }

    pub(crate) unsafe fn get_access(&self) -> Result<Access> {
        let has_public_address = !self.public_address.is_null();
        let public = has_public_address.then(|| unsafe { read_address("public_address", self.public_address) });
        match unsafe { optional_text("key", self.key) }? {
            Some(key) => Ok(Access::Tokens { key: key.parse()?, public: public.transpose()? }),
            None if has_public_address => Err(Error::Null("key")),
            None => Ok(Access::Loopback),
        }
    }
}

/// The defaults for a rollback match of `players` on loopback, with no spare seats.
#[unsafe(no_mangle)]
pub extern "C" fn sf_server_config_default(players: u32) -> SfServerConfig {
    let defaults = ServerConfig::new(players as usize);
    SfServerConfig {
        key: ptr::null(),
        public_address: ptr::null(),
        players,
        seats: players,
        ticks: 0,
        window: 0,
        is_lockstep: 0,
        keep_connections: 0,
        max_spectators: defaults.max_spectators as u32,
        spectator_delay: convert_to_seconds(defaults.spectator_delay),
        late_timeout: convert_to_seconds(defaults.patience),
        seat_timeout: convert_to_seconds(defaults.hold_seat),
        silence_timeout: convert_to_seconds(defaults.silence_timeout),
    }
}

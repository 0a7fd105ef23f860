//! The predicting client of an authoritative server.

use crate::buffer::{fill, fill_bytes, list};
use crate::client_session::{Session, SfClientStatus};
use crate::game::{Rules, SfGame};
use crate::history::SfEventUpdate;
use crate::level::SfLevel;
use crate::replay::{SfRecorder, Sink};
use crate::rules::{ByRules, borrow_handle, fill_state};
use crate::status::{Error, Result, SfStatus, answer, create, destroy, guard};
use crate::token::{SfGrant, read_address};
use crate::world::{SfWorld, world_of};
use std::cell::{RefCell, RefMut};
use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use surefoot::net::{Token, UdpClient};
use surefoot::rollback::Movement;

/// A connection to a server, and the predicted match. It does its work only inside `sf_client_update`.
///
/// Its own callbacks must not free it, and any other call on it from them is refused.
pub struct SfClient(RefCell<AnySession>);

type AnySession = ByRules<Session<Movement>, Session<Rules>>;

pub(crate) unsafe fn borrow_client<'a>(client: *mut SfClient) -> Result<RefMut<'a, AnySession>> {
    borrow_handle("client", unsafe { client.as_ref() }.map(|client| &client.0))
}

unsafe fn create_client(socket: UdpClient, game: Option<&SfGame>, level: Option<&SfLevel>) -> Result<SfClient> {
    let level = level.map(|level| level.0.clone());
    Ok(SfClient(RefCell::new(match game {
        Some(game) => ByRules::Custom(Session::new(socket, unsafe { Rules::new(game) }?, level)),
        None => ByRules::Movement(Session::new(socket, Movement, level)),
    })))
}

/// Starts to connect to the server that a token names.
///
/// `game` must be the server's, or NULL for the built-in rules that `surefoot serve` plays. If `level` is NULL, or is
/// not the server's, the server sends its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_client_new(
    token: *const u8,
    token_size: u32,
    game: Option<&SfGame>,
    level: Option<&SfLevel>,
    out: Option<&mut MaybeUninit<*mut SfClient>>,
) -> SfStatus {
    create(out, || {
        let token = Token::from_bytes(unsafe { list("token", token, token_size) }?)?;
        unsafe { create_client(UdpClient::connect(token)?, game, level) }
    })
}

/// As `sf_client_new`, for a server on this machine that has no key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_client_new_loopback(
    address: *const c_char,
    grant: Option<&SfGrant>,
    game: Option<&SfGame>,
    level: Option<&SfLevel>,
    out: Option<&mut MaybeUninit<*mut SfClient>>,
) -> SfStatus {
    create(out, || {
        let socket = UdpClient::loopback_with(unsafe { read_address("address", address) }?, need!(grant).get()?)?;
        unsafe { create_client(socket, game, level) }
    })
}

/// Tells the server that the player has quit, which releases their seat, and frees the client.
#[unsafe(no_mangle)]
pub extern "C" fn sf_client_free(client: Option<Box<SfClient>>) {
    destroy(client);
}

/// Receives, predicts the ticks that are due by the system's clock, and sends. Call it once a frame. It never blocks.
///
/// `input` is the player's input for each of those ticks: the game's own or, with the built-in rules, an `SfInput` whose
/// `character` is ignored. NULL is idle. `recorder` records the confirmed ticks, or is NULL.
///
/// `SF_STATUS_NETWORK` means that the connection has ended, and the phase is now `SF_CLIENT_PHASE_DISCONNECTED`. If the
/// recorder fails, the update is completed before its error is returned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_client_update(
    client: *mut SfClient,
    input: *const c_void,
    recorder: Option<&mut SfRecorder>,
) -> SfStatus {
    guard(|| {
        let recorder = recorder.map(SfRecorder::of_game).transpose()?;
        dispatch!(&mut *unsafe { borrow_client(client) }?, |session| unsafe { session.update(input, recorder) })
    })
}

/// Starts a new connection with the same token, which gets the player's seat back if the server still holds it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_client_reconnect(client: *mut SfClient) -> SfStatus {
    guard(|| dispatch!(&mut *unsafe { borrow_client(client) }?, |session| session.reconnect()))
}

/// The state of the connection and of the match, after the last update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_client_status(
    client: *mut SfClient,
    out: Option<&mut MaybeUninit<SfClientStatus>>,
) -> SfStatus {
    answer(out, || Ok(dispatch!(&*unsafe { borrow_client(client) }?, |session| session.compute_status())))
}

/// The events that became new, cancelled or confirmed in the last update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_client_events(
    client: *mut SfClient,
    buffer: *mut SfEventUpdate,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| unsafe {
        dispatch!(&*borrow_client(client)?, |session| fill(buffer, capacity, count, session.events.iter().copied()))
    })
}

/// The predicted match, to read until the next update or reconnection. It is refused while the client is connecting.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_client_world(
    client: *mut SfClient,
    out: Option<&mut MaybeUninit<*const SfWorld>>,
) -> SfStatus {
    answer(out, || {
        dispatch!(&*unsafe { borrow_client(client) }?, |session| Ok(world_of(
            session.get_history()?.present().simulation()
        )))
    })
}

/// The game's predicted state. The built-in rules have none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_client_state(
    client: *mut SfClient,
    buffer: *mut c_void,
    capacity: u32,
    size: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| unsafe {
        dispatch!(&*borrow_client(client)?, |session| fill_state(
            session.get_history()?.present(),
            buffer,
            capacity,
            size
        ))
    })
}

/// A new handle to the level of the match, which the server may have sent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_client_level(
    client: *mut SfClient,
    out: Option<&mut MaybeUninit<*mut SfLevel>>,
) -> SfStatus {
    create(out, || {
        dispatch!(&*unsafe { borrow_client(client) }?, |session| Ok(SfLevel(
            session.get_history()?.present().simulation().level().clone()
        )))
    })
}

/// The dump of the ticks before the last desync, for `surefoot diff` to compare with the server's replay. The client
/// recovers from a desync by itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_client_desync_dump(
    client: *mut SfClient,
    buffer: *mut u8,
    capacity: u32,
    size: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| {
        let session = unsafe { borrow_client(client) }?;
        let dump = dispatch!(&*session, |session| session.desync_dump.as_ref());
        unsafe { fill_bytes(buffer, capacity, size, dump.ok_or(Error::NotNow("the client has not desynced"))?) }
    })
}

/// As `sf_recorder_new`, from a client's confirmed state. Give it to each `sf_client_update`. It records until the match
/// ends, or the client desyncs or reconnects.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_recorder_new_for_client(
    client: *mut SfClient,
    path: *const c_char,
    out: Option<&mut MaybeUninit<*mut SfRecorder>>,
) -> SfStatus {
    create(out, || {
        let open_sink = || unsafe { Sink::open(path) };
        Ok(dispatch!(&mut *unsafe { borrow_client(client) }?, |session| session.start_recording(open_sink))?.into())
    })
}

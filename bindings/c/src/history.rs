//! Rollback: running ahead of the inputs, and going back when a guess was wrong.

use crate::buffer::{fill, fill_bytes, list, text};
use crate::declarations::{SfEvent, SfEventKind};
use crate::game::{Rules, SfGame};
use crate::replay::{SfRecorder, create_file};
use crate::rules::{NetworkRules, borrow_handle, fill_state};
use crate::status::{Error, Result, SfStatus, answer, check_count, create, destroy, guard};
use crate::world::{SfWorld, simulation_of, world_of};
use std::cell::{RefCell, RefMut};
use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use surefoot::rollback::{EventStatus, EventUpdate, History, Match, MatchEvent, Snapshot};
use surefoot::{State, replay};

/// The most seats in a history, the most ticks in its window, and the most confirmed ticks that it keeps.
pub const SF_MAX_HISTORY: u32 = 1024;

/// A match that runs ahead of its inputs, predicts those that are missing, and goes back when it was wrong.
///
/// Its own callbacks must not free it, and any other call on it from them is refused.
pub struct SfHistory(RefCell<Inner>);

pub(crate) struct Inner {
    pub history: History<Rules>,
    /// News that the caller has not yet had room for.
    news: Vec<SfEventUpdate>,
}

pub(crate) unsafe fn enter<'a>(history: *mut SfHistory) -> Result<RefMut<'a, Inner>> {
    borrow_handle("history", unsafe { history.as_ref() }.map(|history| &history.0))
}

/// How far an event has come. Each is new once, and later either cancelled or confirmed.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum SfEventStatus {
    /// It has happened, as far as is known. Start its sound or effect.
    New,
    /// It came of a wrong prediction. Stop what it started.
    Cancelled,
    /// It can no longer be undone. Count the score.
    Confirmed,
}

/// A change in the status of one event. Re-simulation that raises the same event within 0.1 s causes no update, so the
/// later update of an event may have a slightly different tick and data.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfEventUpdate {
    /// The tick whose inputs caused it.
    pub tick: u32,
    pub status: SfEventStatus,
    pub event: SfEvent,
    /// The same for both updates of one event. Key its sound or effect by it.
    pub id: u64,
}

impl SfEventUpdate {
    pub(crate) fn new<G: NetworkRules>(&EventUpdate { id, tick, status, ref event }: &EventUpdate<G::Event>) -> Self {
        let status = match status {
            EventStatus::New => SfEventStatus::New,
            EventStatus::Cancelled => SfEventStatus::Cancelled,
            EventStatus::Confirmed => SfEventStatus::Confirmed,
        };
        let event = match *event {
            MatchEvent::Movement(ref event) => event.into(),
            MatchEvent::Game(ref event) => {
                let amount = G::convert_event(event);
                SfEvent { kind: SfEventKind::Game, tick: tick.wrapping_add(1), amount, ..SfEvent::default() }
            }
        };
        Self { tick, status, event, id: id.0 }
    }
}

/// How far a history has got.
#[repr(C)]
pub struct SfProgress {
    /// The tick that `sf_history_advance` will simulate.
    pub tick: u32,
    /// The oldest tick that is not confirmed.
    pub confirmed_tick: u32,
    /// How many ticks have been simulated a second time or more.
    pub resimulated: u64,
}

/// The first eight bytes of the hash of each half of a match's state, for peers to compare.
#[repr(C)]
pub struct SfChecksums {
    pub movement: u64,
    pub game: u64,
}

/// A history that starts from a copy of a world and of the game's `state`, which may be NULL for zeros.
///
/// It may run `window` ticks past the last confirmed, and keeps `kept` confirmed ticks for a desync dump.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_history_new(
    world: *const SfWorld,
    game: Option<&SfGame>,
    state: *const c_void,
    seats: u32,
    window: u32,
    kept: u32,
    out: Option<&mut MaybeUninit<*mut SfHistory>>,
) -> SfStatus {
    create(out, || {
        let check = |field, value, min| check_count(field, value, min, SF_MAX_HISTORY as usize);
        let (seats, window, kept) = (check("seats", seats, 1)?, check("window", window, 1)?, check("kept", kept, 0)?);
        let rules = unsafe { Rules::new(need!(game)) }?;
        let (state, simulation) = unsafe { (rules.read_state(state), simulation_of(world)?.clone()) };
        let history = History::new(Match::new(rules, state, simulation), seats, window).keeping(kept);
        Ok(SfHistory(RefCell::new(Inner { history, news: Vec::new() })))
    })
}

/// Frees a history.
#[unsafe(no_mangle)]
pub extern "C" fn sf_history_free(history: Option<Box<SfHistory>>) {
    destroy(history);
}

/// Gives a seat's input for a tick, or NULL if the seat is empty then. It may be early, late, or a correction.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_history_set_input(
    history: *mut SfHistory,
    tick: u32,
    seat: u32,
    input: *const c_void,
) -> SfStatus {
    guard(|| {
        let history = &mut unsafe { enter(history) }?.history;
        let input = unsafe { history.present().game().read_input(input) };
        Ok(history.set_input(tick, seat as usize, input)?)
    })
}

/// Simulates one more tick, after any that late inputs have changed. It is refused while the window is full.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_history_advance(history: *mut SfHistory) -> SfStatus {
    guard(|| Ok(unsafe { enter(history) }?.history.advance()?))
}

/// Confirms each oldest tick that has been reached and has every seat's input. `recorder` records them, or is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_history_confirm(
    history: *mut SfHistory,
    mut recorder: Option<&mut SfRecorder>,
) -> SfStatus {
    guard(|| {
        let history = &mut unsafe { enter(history) }?.history;
        let mut recorder = recorder.as_mut().map(|recorder| recorder.of_game()).transpose()?;
        while let Some(frame) = history.confirm() {
            recorder.as_mut().map_or(Ok(()), |recorder| recorder.record(frame))?;
        }
        Ok(())
    })
}

/// Confirms the oldest tick, with predictions for any missing inputs. `recorder` records it, or is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_history_force_confirm(
    history: *mut SfHistory,
    recorder: Option<&mut SfRecorder>,
) -> SfStatus {
    guard(|| {
        let history = &mut unsafe { enter(history) }?.history;
        let recorder = recorder.map(SfRecorder::of_game).transpose()?;
        let frame = history.force_confirm();
        Ok(recorder.map_or(Ok(()), |recorder| recorder.record(frame))?)
    })
}

/// Re-simulates the ticks that late inputs have changed, and gives the news of events. Call it before drawing.
///
/// News is kept until it has been copied, so none is lost to a buffer that is too small.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_history_settle(
    history: *mut SfHistory,
    buffer: *mut SfEventUpdate,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| {
        let Inner { history, news } = &mut *unsafe { enter(history) }?;
        news.extend(history.settle().iter().map(SfEventUpdate::new::<Rules>));
        unsafe { fill(buffer, capacity, count, news.iter().copied()) }?;
        if !buffer.is_null() {
            news.clear();
        }
        Ok(())
    })
}

/// The present match, to read until the next call on the history. After a late input, settle first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_history_world(
    history: *mut SfHistory,
    out: Option<&mut MaybeUninit<*const SfWorld>>,
) -> SfStatus {
    answer(out, || Ok(world_of(unsafe { enter(history) }?.history.present().simulation())))
}

/// The game's present state. After a late input, settle first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_history_state(
    history: *mut SfHistory,
    buffer: *mut c_void,
    capacity: u32,
    size: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| unsafe { fill_state(enter(history)?.history.present(), buffer, capacity, size) })
}

/// How far a history has got.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_history_progress(
    history: *mut SfHistory,
    out: Option<&mut MaybeUninit<SfProgress>>,
) -> SfStatus {
    answer(out, || {
        let history = &unsafe { enter(history) }?.history;
        Ok(SfProgress {
            tick: history.tick(),
            confirmed_tick: history.confirmed_tick(),
            resimulated: history.resimulated(),
        })
    })
}

/// The checksums of the state before a tick that is kept or reached.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_history_checksums(
    history: *mut SfHistory,
    tick: u32,
    out: Option<&mut MaybeUninit<SfChecksums>>,
) -> SfStatus {
    answer(out, || {
        let checksums = unsafe { enter(history) }?.history.checksums_at(tick);
        let checksums = checksums.ok_or(Error::NotFound { what: "kept tick", id: tick })?;
        Ok(SfChecksums { movement: checksums.movement, game: checksums.game })
    })
}

/// The confirmed movement as a snapshot, for a peer that joins or has fallen out of sync.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_history_confirmed_snapshot(
    history: *mut SfHistory,
    buffer: *mut u8,
    capacity: u32,
    size: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| unsafe { fill_bytes(buffer, capacity, size, &enter(history)?.history.confirmed().movement.to_snapshot()) })
}

/// The game's confirmed state, to send with `sf_history_confirmed_snapshot`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_history_confirmed_state(
    history: *mut SfHistory,
    buffer: *mut c_void,
    capacity: u32,
    size: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| {
        let history = &unsafe { enter(history) }?.history;
        let bytes = history.present().game().state_bytes(&history.confirmed().game);
        unsafe { fill(buffer.cast(), capacity, Some(need!(size)), bytes) }
    })
}

/// Takes an authority's word for the confirmed movement and the game's `state`, which may be NULL for zeros. If they
/// are for another tick than the confirmed one, the history starts again there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_history_restore(
    history: *mut SfHistory,
    snapshot: *const u8,
    snapshot_size: u32,
    state: *const c_void,
) -> SfStatus {
    guard(|| {
        let history = &mut unsafe { enter(history) }?.history;
        let (present, snapshot) = (history.present(), unsafe { list("snapshot", snapshot, snapshot_size) }?);
        let movement = State::from_snapshot(snapshot, present.simulation().level())?;
        let game = unsafe { present.game().read_state(state) };
        Ok(history.restore(&Snapshot { movement, game })?)
    })
}

/// Writes the kept confirmed ticks to a file, for `surefoot diff` to compare with a peer's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_history_write_dump(history: *mut SfHistory, path: *const c_char) -> SfStatus {
    guard(|| {
        let history = &unsafe { enter(history) }?.history;
        replay::write_dump(create_file(unsafe { text("path", path) }?)?, history)?;
        Ok(())
    })
}

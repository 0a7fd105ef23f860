//! The two kinds of rules that a client or a server runs: the caller's, or the built-in ones of `surefoot serve`.

use crate::buffer::fill;
use crate::game::{Rules, Word};
use crate::input::SfInput;
use crate::status::{Error, Result};
use std::cell::{RefCell, RefMut};
use std::ffi::c_void;
use std::mem::MaybeUninit;
use surefoot::Input;
use surefoot::rollback::{Game, Match, Movement, SpawnPoints};

/// Converts between a game's types and the caller's memory.
pub(crate) trait NetworkRules: Game + Clone {
    /// A null `input` is idle.
    unsafe fn convert_input(&self, input: *const c_void) -> Result<Self::Input>;

    /// A null `state` is the default.
    unsafe fn convert_state(&self, state: *const c_void) -> Self::State;

    fn iter_state_bytes(&self, state: &Self::State) -> impl ExactSizeIterator<Item = u8>;

    /// The `amount` of an `SF_EVENT_KIND_GAME`.
    fn convert_event(event: &Self::Event) -> i64;

    /// Runs `receive`, which deserializes inputs from the network.
    fn run_receiver<T>(&self, receive: impl FnOnce() -> T) -> T {
        receive()
    }
}

impl NetworkRules for Rules {
    unsafe fn convert_input(&self, input: *const c_void) -> Result<Self::Input> {
        Ok(unsafe { self.read_input(input) }.unwrap_or_default())
    }

    unsafe fn convert_state(&self, state: *const c_void) -> Vec<Word> {
        unsafe { self.read_state(state) }
    }

    fn iter_state_bytes(&self, state: &Vec<Word>) -> impl ExactSizeIterator<Item = u8> {
        self.state_bytes(state)
    }

    fn convert_event(amount: &i64) -> i64 {
        *amount
    }

    fn run_receiver<T>(&self, receive: impl FnOnce() -> T) -> T {
        self.receive_inputs(receive)
    }
}

impl NetworkRules for Movement {
    unsafe fn convert_input(&self, input: *const c_void) -> Result<Input> {
        unsafe { input.cast::<SfInput>().as_ref() }.map_or(Ok(Input::default()), |input| Ok(input.get()?.1))
    }

    unsafe fn convert_state(&self, _: *const c_void) -> SpawnPoints {
        SpawnPoints::default()
    }

    fn iter_state_bytes(&self, _: &SpawnPoints) -> impl ExactSizeIterator<Item = u8> {
        std::iter::empty()
    }

    fn convert_event(event: &Self::Event) -> i64 {
        match *event {}
    }
}

/// Copies the game's state in `present` to the caller's buffer.
pub(crate) unsafe fn fill_state<G: NetworkRules>(
    present: &Match<G>,
    buffer: *mut c_void,
    capacity: u32,
    size: Option<&mut MaybeUninit<u32>>,
) -> Result {
    unsafe { fill(buffer.cast(), capacity, Some(need!(size)), present.game().iter_state_bytes(present.state())) }
}

/// A value for either kind of rules.
pub(crate) enum ByRules<M, C> {
    Movement(M),
    Custom(C),
}

/// Evaluates `$body` with `$name` bound to the content of a [`ByRules`].
macro_rules! dispatch {
    ($value:expr, |$name:ident| $body:expr) => {
        match $value {
            crate::rules::ByRules::Movement($name) => $body,
            crate::rules::ByRules::Custom($name) => $body,
        }
    };
}

/// Borrows the content of a handle. Its callbacks may call back in, so no `&mut` is made until that is ruled out.
pub(crate) fn borrow_handle<'a, T>(name: &'static str, content: Option<&'a RefCell<T>>) -> Result<RefMut<'a, T>> {
    content.ok_or(Error::Null(name))?.try_borrow_mut().map_err(|_| Error::Reentered(name))
}

//! A game's rules as callbacks, with its inputs and its state as bytes.

use crate::buffer::{list, text};
use crate::command::Orders;
use crate::declarations::SfCommand;
use crate::input::SfInput;
use crate::level::SfHash;
use crate::status::{Error, Result, SfStatus, answer, check_count, guard};
use crate::world::{SfWorld, world_of};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Serialize, Serializer};
use std::cell::Cell;
use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::ptr;
use std::sync::{Mutex, PoisonError};
use surefoot::rollback::{Game, Reaction, Tick};
use surefoot::{Digest, Simulation};

/// The most bytes in one player's input.
pub const SF_MAX_INPUT_SIZE: u32 = 64;
/// The most bytes in a game's state.
pub const SF_MAX_STATE_SIZE: u32 = 16777216;

const INPUT_ROOM: usize = SF_MAX_INPUT_SIZE as usize;

/// A game's rules. A tick is run again whenever an input was mispredicted, so each callback must depend on its
/// arguments alone and change nothing else. None may throw or jump out.
///
/// Inputs and the state are plain bytes, aligned to 8, that are hashed and recorded: no pointers, floats or padding.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfGame {
    /// Names these rules in replays. Change it when they change.
    pub name: *const c_char,
    /// Passed to `tick`, `react` and `after_tick`, for what is constant through the match.
    pub user: *mut c_void,
    /// The bytes in one player's input. Zeros must mean idle.
    pub input_size: u32,
    /// The bytes in the game's state.
    pub state_size: u32,
    /// Turns the players' inputs into movement, before the step.
    pub tick: Option<unsafe extern "C" fn(user: *mut c_void, state: *mut c_void, tick: *mut SfTick)>,
    /// Reads the result of the tick, whose events are in the tick's world. It may be NULL.
    pub after_tick: Option<unsafe extern "C" fn(user: *mut c_void, state: *mut c_void, tick: *mut SfTick)>,
    /// Turns a copy of an input into a guess at the next, by clearing what should not repeat. NULL repeats it all.
    pub predict: Option<unsafe extern "C" fn(input: *mut c_void)>,
    /// Responds to the step's events and contacts with commands, which take effect before `after_tick`. It may be NULL.
    pub react: Option<unsafe extern "C" fn(user: *mut c_void, state: *mut c_void, tick: *mut SfTick)>,
    /// The constants that the rules read, as plain bytes. A replay records their hash, and is refused if they differ.
    pub tuning: *const c_void,
    /// The bytes in `tuning`. With zero, there is no hash.
    pub tuning_size: u32,
}

type PredictCallback = Option<unsafe extern "C" fn(*mut c_void)>;

thread_local! {
    /// The callback for the inputs that are deserialized inside `Rules::receive_inputs`. serde passes no context.
    static RECEIVING_PREDICT: Cell<PredictCallback> = const { Cell::new(None) };
}

/// One player's input, padded with zeros.
#[derive(Clone, Deserialize)]
#[serde(try_from = "Vec<u8>")]
#[repr(C, align(8))]
pub(crate) struct PlayerInput {
    bytes: [u8; INPUT_ROOM],
    /// `Game::predict` is not given the game, so the input carries it.
    predict: PredictCallback,
}

impl Default for PlayerInput {
    fn default() -> Self {
        Self { bytes: [0; INPUT_ROOM], predict: None }
    }
}

impl PartialEq for PlayerInput {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl Serialize for PlayerInput {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let used = self.bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        // The encoding is that of `[u8]`. It is written as 16-bit words, because those are what delta coding predicts.
        let (words, odd_byte) = self.bytes[..used].as_chunks();
        let mut fields = serializer.serialize_tuple(1 + used.div_ceil(2))?;
        fields.serialize_element(&(used as u64))?;
        words.iter().try_for_each(|&word| fields.serialize_element(&u16::from_le_bytes(word)))?;
        odd_byte.iter().try_for_each(|byte| fields.serialize_element(byte))?;
        fields.end()
    }
}

impl TryFrom<Vec<u8>> for PlayerInput {
    type Error = &'static str;

    fn try_from(bytes: Vec<u8>) -> Result<Self, Self::Error> {
        let mut input = Self { predict: RECEIVING_PREDICT.get(), ..Self::default() };
        input.bytes.get_mut(..bytes.len()).ok_or("a player's input is too long")?.copy_from_slice(&bytes);
        Ok(input)
    }
}

/// Eight bytes of a game's state. Words keep it aligned, and encode faster than bytes.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(from = "u64", into = "u64")]
#[repr(C, align(8))]
pub(crate) struct Word([u8; 8]);

impl From<u64> for Word {
    fn from(word: u64) -> Self {
        Self(word.to_le_bytes())
    }
}

impl From<Word> for u64 {
    fn from(Word(bytes): Word) -> Self {
        Self::from_le_bytes(bytes)
    }
}

pub(crate) struct Rules {
    name: String,
    tuning_fingerprint: Option<Digest>,
    game: SfGame,
    /// Spares a tick from allocating. It is locked because a verifier needs rules that are `Sync`.
    orders: Mutex<Orders>,
}

// The callbacks run only on the thread that called in: a verifier is given one thread when it is given rules.
unsafe impl Sync for Rules {}

impl Clone for Rules {
    fn clone(&self) -> Self {
        Self { name: self.name.clone(), orders: Mutex::default(), ..*self }
    }
}

impl Rules {
    pub unsafe fn new(game: &SfGame) -> Result<Self> {
        check_count("input_size", game.input_size, 0, INPUT_ROOM)?;
        check_count("state_size", game.state_size, 0, SF_MAX_STATE_SIZE as usize)?;
        game.tick.ok_or(Error::Null("tick"))?;
        let tuning = unsafe { list("tuning", game.tuning.cast::<u8>(), game.tuning_size) }?;
        let tuning_fingerprint = (!tuning.is_empty()).then(|| Digest::of_bytes(tuning));
        Ok(Self {
            name: unsafe { text("name", game.name) }?.into(),
            tuning_fingerprint,
            game: *game,
            orders: Mutex::default(),
        })
    }

    /// A null input is an empty seat.
    pub unsafe fn read_input(&self, given: *const c_void) -> Option<PlayerInput> {
        (!given.is_null()).then(|| {
            let mut input = PlayerInput { predict: self.game.predict, ..PlayerInput::default() };
            unsafe { ptr::copy_nonoverlapping(given.cast(), input.bytes.as_mut_ptr(), self.game.input_size as usize) };
            input
        })
    }

    /// Runs `receive`, and gives this game's `predict` callback to every input that it deserializes.
    pub fn receive_inputs<T>(&self, receive: impl FnOnce() -> T) -> T {
        let outer_predict = RECEIVING_PREDICT.replace(self.game.predict);
        let result = receive();
        RECEIVING_PREDICT.set(outer_predict);
        result
    }

    /// A null state is all zeros.
    pub unsafe fn read_state(&self, given: *const c_void) -> Vec<Word> {
        let mut state = Vec::new();
        let bytes = self.lend(&mut state);
        if !given.is_null() {
            unsafe { ptr::copy_nonoverlapping(given.cast::<u8>(), bytes.cast(), self.game.state_size as usize) };
        }
        state
    }

    pub fn state_bytes<'a>(&self, state: &'a [Word]) -> impl ExactSizeIterator<Item = u8> + 'a {
        (0..self.game.state_size as usize).map(|index| state.get(index / 8).map_or(0, |word| word.0[index % 8]))
    }

    /// A replay's state may be of any length, so it is made to fit before a callback sees it.
    fn lend(&self, state: &mut Vec<Word>) -> *mut c_void {
        state.resize((self.game.state_size as usize).div_ceil(8), Word::default());
        state.as_mut_ptr().cast()
    }
}

impl Game for Rules {
    type Input = PlayerInput;
    type State = Vec<Word>;
    type Event = i64;

    fn name(&self) -> &str {
        &self.name
    }

    fn tuning_fingerprint(&self) -> Option<Digest> {
        self.tuning_fingerprint
    }

    fn predict(previous: &PlayerInput) -> PlayerInput {
        let mut guess = previous.clone();
        if let Some(predict) = guess.predict {
            unsafe { predict(guess.bytes.as_mut_ptr().cast()) };
        }
        guess
    }

    fn tick(&self, state: &mut Vec<Word>, players: &[Option<PlayerInput>], tick: &mut Tick<'_, i64>) {
        let Some(callback) = self.game.tick else { return };
        let orders = &mut *self.orders.lock().unwrap_or_else(PoisonError::into_inner);
        unsafe { callback(self.game.user, self.lend(state), &mut SfTick(Phase::Before { players, tick, orders })) };
    }

    fn react(&self, state: &mut Vec<Word>, reaction: &mut Reaction<'_, i64>) {
        let Some(callback) = self.game.react else { return };
        let orders = &mut *self.orders.lock().unwrap_or_else(PoisonError::into_inner);
        unsafe { callback(self.game.user, self.lend(state), &mut SfTick(Phase::Reacting { reaction, orders })) };
    }

    fn after_tick(&self, state: &mut Vec<Word>, simulation: &Simulation, events: &mut Vec<i64>) {
        let Some(callback) = self.game.after_tick else { return };
        unsafe { callback(self.game.user, self.lend(state), &mut SfTick(Phase::After { simulation, events })) };
    }
}

/// The hash of a game's `tuning`, or zeros if it has none. Peers must agree on it, so compare it in your handshake.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_game_tuning_fingerprint(
    game: Option<&SfGame>,
    out: Option<&mut MaybeUninit<SfHash>>,
) -> SfStatus {
    answer(out, || Ok(unsafe { Rules::new(need!(game)) }?.tuning_fingerprint.unwrap_or_default().into()))
}

/// What a game's rules can see and do. It lasts for one callback.
pub struct SfTick<'a, 'b>(Phase<'a, 'b>);

enum Phase<'a, 'b> {
    Before { players: &'a [Option<PlayerInput>], tick: &'a mut Tick<'b, i64>, orders: &'a mut Orders },
    Reacting { reaction: &'a mut Reaction<'b, i64>, orders: &'a mut Orders },
    After { simulation: &'a Simulation, events: &'a mut Vec<i64> },
}

/// The match: before the step in `tick`, and after it in `react` and `after_tick`. Read events and contacts only after
/// it, since they do not survive a rollback. NULL gives NULL.
#[unsafe(no_mangle)]
pub extern "C" fn sf_tick_world(tick: Option<&SfTick>) -> *const SfWorld {
    match tick {
        Some(SfTick(Phase::Before { tick, .. })) => world_of(tick.simulation()),
        Some(SfTick(Phase::Reacting { reaction, .. })) => world_of(reaction.simulation()),
        Some(SfTick(Phase::After { simulation, .. })) => world_of(simulation),
        None => ptr::null(),
    }
}

/// A seat's input. It is NULL for a seat that is empty or does not exist, and outside `tick`.
#[unsafe(no_mangle)]
pub extern "C" fn sf_tick_player(tick: Option<&SfTick>, seat: u32) -> *const c_void {
    let Some(SfTick(Phase::Before { players, .. })) = tick else { return ptr::null() };
    players.get(seat as usize).and_then(Option::as_ref).map_or(ptr::null(), |input| input.bytes.as_ptr().cast())
}

/// Adds inputs and commands to the coming step, or in `react`, commands alone to this one. If one is malformed, none is added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_tick_submit(
    tick: Option<&mut SfTick>,
    inputs: *const SfInput,
    input_count: u32,
    commands: *const SfCommand,
    command_count: u32,
) -> SfStatus {
    guard(|| {
        match &mut need!(tick).0 {
            Phase::Before { tick, orders, .. } => {
                unsafe { orders.read(inputs, input_count, commands, command_count) }?;
                orders.inputs.drain(..).for_each(|(character, input)| tick.steer(character, input));
                orders.commands.drain(..).for_each(|command| tick.command(command));
            }
            Phase::Reacting { reaction, orders } if input_count == 0 => {
                unsafe { orders.read(inputs, 0, commands, command_count) }?;
                orders.commands.drain(..).for_each(|command| reaction.command(command));
            }
            _ => {
                return Err(Error::NotNow(
                    "the step has been taken: submit inputs in `tick`, and commands there or in `react`",
                ));
            }
        }
        Ok(())
    })
}

/// Raises one of the game's own events, which comes back from `sf_history_settle` or `sf_client_events` as the
/// `amount` of an `SF_EVENT_KIND_GAME`.
#[unsafe(no_mangle)]
pub extern "C" fn sf_tick_emit(tick: Option<&mut SfTick>, value: i64) -> SfStatus {
    guard(|| {
        match &mut need!(tick).0 {
            Phase::Before { tick, .. } => tick.emit(value),
            Phase::Reacting { reaction, .. } => reaction.emit(value),
            Phase::After { events, .. } => events.push(value),
        }
        Ok(())
    })
}

//! A game's rules in JavaScript. Inputs and the state are bytes, encoded as the C interface encodes them.

use crate::convert::{bounded, must_be};
use crate::read::SimulationSource;
use crate::{Result, command, input};
use scoped_tls::scoped_thread_local;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use surefoot::rollback::{Game, Reaction, Tick};
use surefoot::{CharacterId, Command, Digest, Input, Simulation};
use wasm_bindgen::prelude::*;

const MAX_INPUT_SIZE: usize = 64;
const MAX_STATE_SIZE: usize = 1 << 24;

#[wasm_bindgen]
extern "C" {
    /// `RulesAdapter` in `js/rules.ts`. No method throws, and one that returns nothing leaves its argument unchanged.
    #[derive(Clone)]
    pub type Callbacks;

    #[wasm_bindgen(method, getter)]
    fn name(this: &Callbacks) -> String;
    #[wasm_bindgen(method, getter)]
    fn tuning(this: &Callbacks) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, getter, js_name = inputSize)]
    fn input_size(this: &Callbacks) -> f64;
    #[wasm_bindgen(method, getter, js_name = stateSize)]
    fn state_size(this: &Callbacks) -> f64;

    /// For each seat, `players` holds 1 if it is occupied or else 0, and then its input.
    #[wasm_bindgen(method)]
    fn tick(this: &Callbacks, state: &[u8], players: &[u8], released_seats: &[u16]) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    fn react(this: &Callbacks, state: &[u8]) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, js_name = afterTick)]
    fn after_tick(this: &Callbacks, state: &[u8]) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    fn predict(this: &Callbacks, input: &[u8]) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, js_name = isSameEvent)]
    fn is_same_event(this: &Callbacks, old: &str, new: &str) -> bool;
}

// `Game::predict` and `Game::is_same_event` have no receiver, and JavaScript cannot hold a Rust reference.
scoped_thread_local!(static CALLBACKS: Callbacks);
scoped_thread_local!(static SIMULATION: Simulation);
scoped_thread_local!(static OUTPUT: RefCell<CallbackOutput>);

/// Calls `body`, in which any [`Rules`] call `callbacks`. Whatever may run the rules must be called through this.
pub fn with_callbacks<T>(callbacks: Option<&Callbacks>, body: impl FnOnce() -> T) -> T {
    match callbacks {
        Some(callbacks) => CALLBACKS.set(callbacks, body),
        None => body(),
    }
}

/// What one callback has submitted. Events are JSON.
#[derive(Default)]
struct CallbackOutput {
    inputs: Vec<(CharacterId, Input)>,
    commands: Vec<Command>,
    events: Vec<String>,
}

/// The simulation of the callback that is running. `js/rules.ts` allows no call outside one.
#[wasm_bindgen]
#[derive(Default)]
pub struct RulesWorld;

impl SimulationSource for RulesWorld {
    fn read<T>(&self, reader: impl FnOnce(&Simulation) -> T) -> T {
        SIMULATION.with(reader)
    }
}

#[wasm_bindgen]
impl RulesWorld {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self
    }

    pub fn steer(&self, packed: &[f64]) -> Result<()> {
        let inputs = packed.as_chunks().0.iter().map(input::unpack).collect::<Result<Vec<_>>>()?;
        OUTPUT.with(|output| output.borrow_mut().inputs.extend(inputs));
        Ok(())
    }

    pub fn command(&self, commands: &str) -> Result<()> {
        let commands = command::parse_all(commands)?;
        OUTPUT.with(|output| output.borrow_mut().commands.extend(commands));
        Ok(())
    }

    pub fn emit(&self, event: String) {
        OUTPUT.with(|output| output.borrow_mut().events.push(event));
    }
}

/// One player's input, without its trailing zeros.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<u8>")]
pub struct PlayerInput(Vec<u8>);

impl PlayerInput {
    fn new(mut bytes: Vec<u8>) -> Self {
        bytes.truncate(bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last_index| last_index + 1));
        Self(bytes)
    }
}

impl TryFrom<Vec<u8>> for PlayerInput {
    type Error = String;

    fn try_from(bytes: Vec<u8>) -> std::result::Result<Self, String> {
        match bytes.len() {
            0..=MAX_INPUT_SIZE => Ok(Self::new(bytes)),
            size => Err(format!("an input has {size} bytes, over the limit of {MAX_INPUT_SIZE}")),
        }
    }
}

#[derive(Clone)]
pub struct Rules {
    name: String,
    tuning_fingerprint: Option<Digest>,
    input_size: usize,
    state_size: usize,
}

impl Rules {
    pub fn new(callbacks: &Callbacks) -> Result<Self> {
        Ok(Self {
            name: callbacks.name(),
            tuning_fingerprint: callbacks.tuning().filter(|bytes| !bytes.is_empty()).as_deref().map(Digest::of_bytes),
            input_size: bounded("inputSize", callbacks.input_size(), 0..=MAX_INPUT_SIZE)?,
            state_size: bounded("stateSize", callbacks.state_size(), 0..=MAX_STATE_SIZE)?,
        })
    }

    pub fn read_input(&self, bytes: &[u8]) -> Result<PlayerInput> {
        check_size("input", bytes, self.input_size).map(|()| PlayerInput::new(bytes.into()))
    }

    /// Without `bytes`, the state is all zeros.
    pub fn read_state(&self, bytes: Option<&[u8]>) -> Result<Vec<u64>> {
        let Some(bytes) = bytes else { return Ok(vec![0; self.state_size.div_ceil(8)]) };
        check_size("state", bytes, self.state_size).map(|()| pack_words(bytes))
    }

    /// Exactly `state_size` bytes, though a state from a replay or a server may have any length.
    pub fn write_state(&self, state: &[u64]) -> Vec<u8> {
        let mut bytes: Vec<u8> = state.iter().flat_map(|word| word.to_le_bytes()).collect();
        bytes.resize(self.state_size, 0);
        bytes
    }

    fn run_callback(
        &self,
        state: &mut Vec<u64>,
        simulation: &Simulation,
        callback: impl FnOnce(&Callbacks, &[u8]) -> Option<Vec<u8>>,
    ) -> CallbackOutput {
        let (output, bytes) = (RefCell::default(), self.write_state(state));
        let call = || CALLBACKS.with(|callbacks| callback(callbacks, &bytes));
        if let Some(changed) = SIMULATION.set(simulation, || OUTPUT.set(&output, call)) {
            *state = pack_words(&changed);
        }
        output.into_inner()
    }
}

fn check_size(name: &str, bytes: &[u8], expected_size: usize) -> Result<()> {
    match bytes.len() {
        size if size == expected_size => Ok(()),
        size => Err(must_be(name, &format!("{expected_size} bytes long, not {size}"))),
    }
}

fn pack_words(bytes: &[u8]) -> Vec<u64> {
    bytes.chunks(8).map(|chunk| chunk.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte))).collect()
}

impl Game for Rules {
    type Input = PlayerInput;
    type State = Vec<u64>;
    type Event = String;

    fn name(&self) -> &str {
        &self.name
    }

    fn tuning_fingerprint(&self) -> Option<Digest> {
        self.tuning_fingerprint
    }

    fn is_same_event(old: &String, new: &String) -> bool {
        old == new || CALLBACKS.with(|callbacks| callbacks.is_same_event(old, new))
    }

    fn predict(previous: &PlayerInput) -> PlayerInput {
        CALLBACKS.with(|callbacks| callbacks.predict(&previous.0)).map_or_else(|| previous.clone(), PlayerInput::new)
    }

    fn tick(&self, state: &mut Vec<u64>, players: &[Option<PlayerInput>], tick: &mut Tick<'_, String>) {
        let mut packed = Vec::with_capacity(players.len() * (1 + self.input_size));
        for player in players {
            let end = packed.len() + 1 + self.input_size;
            packed.push(player.is_some().into());
            packed.extend(player.iter().flat_map(|input| &input.0));
            packed.resize(end, 0);
        }
        let output = self.run_callback(state, tick.simulation(), |callbacks, bytes| {
            callbacks.tick(bytes, &packed, tick.released_seats())
        });
        output.inputs.into_iter().for_each(|(character, input)| tick.steer(character, input));
        output.commands.into_iter().for_each(|command| tick.command(command));
        output.events.into_iter().for_each(|event| tick.emit(event));
    }

    fn react(&self, state: &mut Vec<u64>, reaction: &mut Reaction<'_, String>) {
        let output = self.run_callback(state, reaction.simulation(), Callbacks::react);
        output.commands.into_iter().for_each(|command| reaction.command(command));
        output.events.into_iter().for_each(|event| reaction.emit(event));
    }

    fn after_tick(&self, state: &mut Vec<u64>, simulation: &Simulation, events: &mut Vec<String>) {
        events.extend(self.run_callback(state, simulation, Callbacks::after_tick).events);
    }
}

#[wasm_bindgen]
pub fn tuning_fingerprint(callbacks: &Callbacks) -> Result<Option<String>> {
    Ok(Rules::new(callbacks)?.tuning_fingerprint.map(|digest| digest.to_string()))
}

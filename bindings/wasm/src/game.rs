//! The two games that JavaScript can play: plain movement, and its own rules.

use crate::rules::{PlayerInput, Rules};
use crate::{Result, event};
use serde_json::{Value, json};
use std::convert::Infallible;
use surefoot::rollback::{EventStatus, EventUpdate, Game, MatchEvent, Movement, SpawnPoints};
use surefoot::{Input, codec};

/// A game whose inputs and state cross to JavaScript as bytes, and whose events cross as JSON.
pub trait BoundGame: Game + Clone {
    fn decode_input(&self, bytes: &[u8]) -> Result<Self::Input>;
    /// Without `bytes`, the game's default state.
    fn decode_state(&self, bytes: Option<&[u8]>) -> Result<Self::State>;
    fn encode_state(&self, state: &Self::State) -> Vec<u8>;
    fn describe_event(event: &Self::Event) -> Value;
}

impl BoundGame for Movement {
    fn decode_input(&self, bytes: &[u8]) -> Result<Input> {
        Ok(codec::decode(bytes)?)
    }

    fn decode_state(&self, bytes: Option<&[u8]>) -> Result<SpawnPoints> {
        Ok(bytes.map(codec::decode).transpose()?.unwrap_or_default())
    }

    fn encode_state(&self, state: &SpawnPoints) -> Vec<u8> {
        codec::encode(state)
    }

    fn describe_event(event: &Infallible) -> Value {
        match *event {}
    }
}

impl BoundGame for Rules {
    fn decode_input(&self, bytes: &[u8]) -> Result<PlayerInput> {
        self.read_input(bytes)
    }

    fn decode_state(&self, bytes: Option<&[u8]>) -> Result<Vec<u64>> {
        self.read_state(bytes)
    }

    fn encode_state(&self, state: &Vec<u64>) -> Vec<u8> {
        self.write_state(state)
    }

    /// The JSON stays text, so that JavaScript parses exactly what it wrote.
    fn describe_event(event: &String) -> Value {
        json!({ "type": "game", "value": event })
    }
}

/// A value whose type is generic over the game. `wasm_bindgen` exports no generic types.
pub enum ByGame<M, R> {
    Movement(M),
    Rules(R),
}

/// Evaluates `$body` for whichever variant of [`ByGame`] `$value` is.
macro_rules! dispatch {
    ($value:expr, $binding:pat => $body:expr) => {
        match $value {
            $crate::game::ByGame::Movement($binding) => $body,
            $crate::game::ByGame::Rules($binding) => $body,
        }
    };
}

pub(crate) use dispatch;

/// The JSON of `EventUpdate[]` in `js/history.ts`, or `None` if there are no updates.
pub fn list_updates<G: BoundGame>(updates: &[EventUpdate<G::Event>]) -> Option<String> {
    let describe = |EventUpdate { id, tick, status, event }: &EventUpdate<G::Event>| {
        let status = match status {
            EventStatus::New => "new",
            EventStatus::Cancelled => "cancelled",
            EventStatus::Confirmed => "confirmed",
        };
        let event = match event {
            MatchEvent::Movement(event) => event::to_json(event),
            MatchEvent::Game(event) => G::describe_event(event),
        };
        json!({ "id": id.0, "tick": tick, "status": status, "event": event })
    };
    (!updates.is_empty()).then(|| Value::from_iter(updates.iter().map(describe)).to_string())
}

//! The WebAssembly half of the npm package. The TypeScript in `js/` is its only caller, and holds the public API.
//!
//! What crosses on every tick is packed into arrays of floats, and everything else is JSON. Whole numbers come in as
//! floats too, because the glue would turn −1, 0.5 and `undefined` into valid ids without a word.

mod client;
mod command;
mod convert;
mod entity;
mod event;
mod files;
mod game;
mod history;
mod input;
mod level;
mod probe;
mod query;
mod random;
mod read;
mod replay;
mod rules;
mod scenario;
mod settings;
mod simulation;
mod smoother;
mod world;

use wasm_bindgen::prelude::*;

type Result<T> = std::result::Result<T, JsError>;

/// Left alone, a panic would reach JavaScript as a bare "unreachable".
#[wasm_bindgen(start)]
fn throw_panics() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

#[wasm_bindgen]
pub fn simulation_version() -> u32 {
    surefoot::SIMULATION_VERSION
}

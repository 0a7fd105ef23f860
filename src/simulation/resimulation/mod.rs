//! Incremental re-simulation: a tick that has been simulated before recomputes only the characters that can differ.
//!
//! Commands and inputs always run in full. What follows them is a pure function of the state, and its effects are local
//! (see `docs/architecture.md`). So it is memoised by character.

mod island;
mod memo;
mod record;
mod tables;

pub use memo::TickMemo;

//! The interface of an archived module. `archive/adapter` compiles this file too, so a change to it means rebuilding
//! every module.
//!
//! A module imports nothing, and exports `memory` and two functions:
//!
//! - `reserve_input(length: u32) -> u32` returns the address at which to write the arguments of the next call.
//! - `execute(operation: u32, split: u32) -> u32` takes two byte strings, which are the input before and after `split`.
//!   It returns the address of a [`Status`] as a `u32`, a length as a `u32`, and that many bytes of output.
//!
//! Levels, states, steps and tick outputs are encoded in the module's own format version.

/// What `execute` does. *Hashes* are the state's digest and then, if the rules are running, the movement checksum and
/// the game checksum that they give, each a `u64`.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Operation {
    /// Takes a baked level.
    LoadLevel,
    /// Takes a state, and returns the hashes.
    Restore,
    /// Takes a state and a game state, starts the module's `Movement` rules too, and returns the hashes.
    RestoreWithRules,
    /// Takes a step's inputs and commands, and the game's input. Returns the hashes.
    Step,
    /// Returns the state.
    EncodeState,
    /// Returns the game state of the rules.
    EncodeGameState,
    /// Returns the events and reports of the last step.
    EncodeTickOutput,
}

/// Whether an operation succeeded. After a failure, the output is a UTF-8 message.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Status {
    Success,
    /// An argument does not decode.
    Malformed,
    /// The level or the state decodes, but fails validation.
    Invalid,
}

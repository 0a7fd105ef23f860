//! The encodings that `archive/adapter` needs when this version is archived. Not part of the API.

use super::rules::Playing;
use crate::format::{FormatVersion, record};
use crate::rollback::{Match, Movement};
use crate::{CharacterId, Command, DecodeError, Input, State};
use std::vec::Vec;

pub use record::{encode_state, encode_tick_output};

pub fn decode_state(bytes: &[u8]) -> Result<State, DecodeError> {
    record::decode_state(FormatVersion::CURRENT, bytes)
}

pub fn decode_step(
    bytes: &[u8],
    inputs: &mut Vec<(CharacterId, Input)>,
    commands: &mut Vec<Command>,
) -> Result<(), DecodeError> {
    record::decode_step(FormatVersion::CURRENT, bytes, inputs, commands)
}

pub fn advance_rules(rules: &mut Match<Movement>, game_input: &[u8]) -> Result<(), DecodeError> {
    Playing::advance(rules, game_input)
}

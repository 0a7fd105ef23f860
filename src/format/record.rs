//! The records inside a replay's chunks. Each is encoded in the current format version, and decoded from any.

pub use super::v2::ReplayHeader;

use super::v2;
use super::version::FormatVersion;
use super::wire::Wire;
use crate::character::Report;
use crate::codec::{self, DecodeError};
use crate::movement::Input;
use crate::simulation::{Command, Event, Simulation, State};
use crate::world::CharacterId;
use alloc::vec::Vec;

/// Appends the encoding of `state`.
pub fn encode_state(state: &State, bytes: &mut Vec<u8>) {
    codec::encode_into::<v2::State>(&state.to_wire(), bytes);
}

/// The state is not validated.
pub fn decode_state(version: FormatVersion, bytes: &[u8]) -> Result<State, DecodeError> {
    State::from_wire(version.decode::<v2::State>(bytes)?)
}

/// An input in any format version so far.
pub type EncodedInput = [u8; 16];

#[inline]
pub fn encode_input(input: &Input) -> EncodedInput {
    let (mut bytes, mut length) = (EncodedInput::default(), 0);
    codec::visit_fields::<v2::Input>(&input.to_wire(), |field| {
        bytes[length..][..field.len()].copy_from_slice(field);
        length += field.len();
    });
    bytes
}

/// Appends the first half of what [`decode_step`] reads.
pub fn encode_step_inputs(inputs: &[(u32, EncodedInput)], step: &mut Vec<u8>) {
    step.extend_from_slice(&(inputs.len() as u64).to_le_bytes());
    for (id, input) in inputs {
        step.extend_from_slice(&id.to_le_bytes());
        step.extend_from_slice(input);
    }
}

pub fn encode_command(command: &Command, bytes: &mut Vec<u8>) {
    codec::encode_into::<v2::Command>(&command.to_wire(), bytes);
}

/// Decodes a command from the front of `bytes`.
pub fn decode_command(version: FormatVersion, bytes: &mut &[u8]) -> Result<Command, DecodeError> {
    Command::from_wire(version.decode_prefix::<v2::Command>(bytes)?)
}

/// Decodes the arguments of one step, `[character u32, Input]` and then `[Command]`, into `inputs` and `commands`.
pub fn decode_step(
    version: FormatVersion,
    mut bytes: &[u8],
    inputs: &mut Vec<(CharacterId, Input)>,
    commands: &mut Vec<Command>,
) -> Result<(), DecodeError> {
    inputs.clear();
    for _ in 0..codec::decode_prefix::<u64>(&mut bytes)? {
        let id = CharacterId(codec::decode_prefix(&mut bytes)?);
        inputs.push((id, Input::from_wire(version.decode_prefix::<v2::Input>(&mut bytes)?)?));
    }
    commands.clear();
    for _ in 0..codec::decode_prefix::<u64>(&mut bytes)? {
        commands.push(decode_command(version, &mut bytes)?);
    }
    codec::expect_end(bytes)
}

/// Encodes the events and reports of the last step of `simulation`.
pub fn encode_tick_output(simulation: &Simulation) -> Vec<u8> {
    let reports = simulation.state().characters().iter().map_while(|character| simulation.report(character.id()));
    let events = simulation.events().iter().map(Wire::to_wire).collect();
    codec::encode(&v2::TickOutput { events, reports: reports.map(Wire::to_wire).collect() })
}

pub fn decode_tick_output(version: FormatVersion, bytes: &[u8]) -> Result<(Vec<Event>, Vec<Report>), DecodeError> {
    let v2::TickOutput { events, reports } = version.decode(bytes)?;
    Ok((Wire::from_wire(events)?, Wire::from_wire(reports)?))
}

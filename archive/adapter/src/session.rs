//! The operations of the protocol. Calling one before its level or state is loaded traps.

use crate::encoding;
use crate::protocol::{Operation, Status};
use std::fmt::Display;
use surefoot::rollback::{Match, Movement};
use surefoot::{CharacterId, Command, DecodeError, Input, Level, Simulation, codec};

pub struct Failure {
    pub status: Status,
    pub message: String,
}

impl Failure {
    fn from_validation(error: impl Display) -> Self {
        Self { status: Status::Invalid, message: error.to_string() }
    }
}

impl From<DecodeError> for Failure {
    fn from(error: DecodeError) -> Self {
        let message = if let DecodeError::Malformed(cause) = error { cause } else { error.to_string() };
        Self { status: Status::Malformed, message }
    }
}

#[derive(Default)]
pub struct Session {
    level: Option<Level>,
    simulation: Option<Simulation>,
    /// The rules step a simulation of their own, so that the recorded inputs and commands are checked as well.
    rules: Option<Match<Movement>>,
    inputs: Vec<(CharacterId, Input)>,
    commands: Vec<Command>,
}

impl Session {
    /// Appends the result to `output`.
    pub fn execute(
        &mut self,
        operation: Operation,
        (first, second): (&[u8], &[u8]),
        output: &mut Vec<u8>,
    ) -> Result<(), Failure> {
        match operation {
            Operation::LoadLevel => self.level = Some(Level::from_bytes(first).map_err(Failure::from_validation)?),
            Operation::Restore => self.restore(first, None).map(|()| self.encode_hashes(output))?,
            Operation::RestoreWithRules => self.restore(first, Some(second)).map(|()| self.encode_hashes(output))?,
            Operation::Step => self.step(first, second).map(|()| self.encode_hashes(output))?,
            Operation::EncodeState => encoding::encode_state(self.simulation.as_ref().unwrap().state(), output),
            Operation::EncodeGameState => codec::encode_into(self.rules.as_ref().unwrap().state(), output),
            Operation::EncodeTickOutput => {
                output.extend(encoding::encode_tick_output(self.simulation.as_ref().unwrap()))
            }
        }
        Ok(())
    }

    fn restore(&mut self, state: &[u8], game_state: Option<&[u8]>) -> Result<(), Failure> {
        (self.simulation, self.rules) = (None, None);
        let simulation = Simulation::from_state(self.level.clone().unwrap(), &encoding::decode_state(state)?);
        let simulation = self.simulation.insert(simulation.map_err(Failure::from_validation)?);
        if let Some(game_state) = game_state {
            self.rules = Some(Match::new(Movement, codec::decode(game_state)?, simulation.clone()));
        }
        Ok(())
    }

    fn step(&mut self, step: &[u8], game_input: &[u8]) -> Result<(), Failure> {
        encoding::decode_step(step, &mut self.inputs, &mut self.commands)?;
        self.simulation.as_mut().unwrap().step(&self.inputs, &self.commands);
        Ok(self.rules.as_mut().map_or(Ok(()), |rules| encoding::advance_rules(rules, game_input))?)
    }

    fn encode_hashes(&mut self, output: &mut Vec<u8>) {
        output.extend(self.simulation.as_mut().unwrap().hash().0);
        if let Some(checksums) = self.rules.as_mut().map(Match::checksums) {
            codec::encode_into(&(checksums.movement, checksums.game), output);
        }
    }
}

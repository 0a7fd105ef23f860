//! Simulating a replay in the archived module of its version.

use super::protocol::{Operation, Status};
use super::runtime::Instance;
use super::trap::Trap;
use super::versions::ArchivedVersion;
use crate::format::{FormatVersion, record};
use crate::replay::budget::Budget;
use crate::replay::rerun::{EncodedState, Hashes, Rerun};
use crate::replay::ticks::TickDecoder;
use crate::replay::{Keyframe, ReplayError};
use crate::rollback::Checksums;
use crate::{DecodeError, Digest, Simulation, StateError, codec};
use core::num::NonZero;
use std::string::String;
use std::sync::{Arc, Mutex, PoisonError};
use std::vec::Vec;

/// An archived version and one replay's level.
pub struct Archive {
    version: &'static ArchivedVersion,
    baked_level: Vec<u8>,
    base_budget: Budget,
    /// Instances that have loaded the level and are not in use. There is at most one for each thread.
    idle_instances: Mutex<Vec<Instance>>,
}

impl Archive {
    pub fn new(version: &'static ArchivedVersion, baked_level: Vec<u8>, limit_scale: NonZero<u32>) -> Arc<Self> {
        let base_budget = Budget::new(limit_scale, baked_level.len());
        Arc::new(Self { version, baked_level, base_budget, idle_instances: Mutex::default() })
    }
}

/// A module's simulation at one tick.
pub struct ArchivedRerun {
    archive: Arc<Archive>,
    /// `None` before the first call and after a trap.
    instance: Option<Instance>,
    format_version: FormatVersion,
    runs_rules: bool,
    tick: u32,
    hashes: Hashes,
    output: Vec<u8>,
    budget: Budget,
}

impl ArchivedRerun {
    /// Restores `keyframe`. With `runs_rules`, the module's own `Movement` rules run beside the movement.
    pub fn new(archive: Arc<Archive>, keyframe: &Keyframe, runs_rules: bool) -> Result<Self, ReplayError> {
        let instance = archive.idle_instances.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let (format_version, tick, budget) = (keyframe.version, keyframe.tick, archive.base_budget);
        let (hashes, output) = Default::default();
        let mut rerun = Self { archive, instance, format_version, runs_rules, tick, hashes, output, budget };
        rerun.restore(keyframe).map(|()| rerun)
    }

    /// Starts again from `keyframe`, even after an error.
    pub fn restore(&mut self, keyframe: &Keyframe) -> Result<(), ReplayError> {
        self.tick = keyframe.tick;
        self.reset_budget(keyframe);
        if self.instance.is_none() {
            self.load_level()?;
        }
        let operation = if self.runs_rules { Operation::RestoreWithRules } else { Operation::Restore };
        self.call_for_hashes(operation, [&keyframe.state, &keyframe.game_state])
    }

    /// Replaces the budget with that of the segment that starts at `keyframe`.
    pub fn reset_budget(&mut self, keyframe: &Keyframe) {
        self.budget = self.archive.base_budget.for_keyframe(keyframe);
    }

    fn load_level(&mut self) -> Result<(), ReplayError> {
        let archive = self.archive.clone();
        self.instance = Some(Instance::new(archive.version).map_err(|trap| self.convert_trap(trap))?);
        let mut budget = self.budget.for_level(archive.baked_level.len());
        let result = self.call(Operation::LoadLevel, [&archive.baked_level, &[]], &mut budget).map(drop);
        result.inspect_err(|_| self.instance = None)
    }

    fn convert_trap(&self, trap: Trap) -> ReplayError {
        let (tick, version) = (self.tick, self.archive.version.simulation_version);
        match trap {
            Trap::LimitExceeded(resource) => ReplayError::LimitExceeded { tick, resource },
            Trap::Other(cause) => ReplayError::Archive { version, tick, cause },
        }
    }

    fn call(&mut self, operation: Operation, arguments: [&[u8]; 2], budget: &mut Budget) -> Result<&[u8], ReplayError> {
        let mut instance =
            self.instance.take().ok_or_else(|| self.convert_trap(Trap::Other("it has trapped".into())))?;
        let status =
            instance.call(operation, arguments, budget, &mut self.output).map_err(|trap| self.convert_trap(trap))?;
        self.instance = Some(instance);
        if status == Status::Success as u32 {
            return Ok(&self.output);
        }
        let cause = DecodeError::Malformed(String::from_utf8_lossy(&self.output).into());
        Err(match status {
            _ if status == Status::Malformed as u32 => ReplayError::Edited { tick: self.tick, cause },
            _ if status == Status::Invalid as u32 => StateError::Decode(cause).into(),
            _ => self.convert_output_error(&cause),
        })
    }

    fn call_for_hashes(&mut self, operation: Operation, arguments: [&[u8]; 2]) -> Result<(), ReplayError> {
        let (mut budget, runs_rules) = (self.budget, self.runs_rules);
        let mut output = self.call(operation, arguments, &mut budget)?;
        let hashes = codec::decode_prefix(&mut output).and_then(|state| {
            let checksums = runs_rules.then(|| codec::decode(output)).transpose()?;
            Ok(Hashes { state: Digest(state), rules: checksums.map(|(movement, game)| Checksums { movement, game }) })
        });
        (self.hashes, self.budget) = (hashes.map_err(|cause| self.convert_output_error(&cause))?, budget);
        Ok(())
    }

    /// Encoding is linear in the size of the state, so it is not charged to the budget.
    fn call_for_bytes(&mut self, operation: Operation) -> Result<Vec<u8>, ReplayError> {
        let mut budget = self.budget;
        budget.remaining_work = u64::MAX;
        self.call(operation, [&[]; 2], &mut budget).map(<[u8]>::to_vec)
    }

    fn convert_output_error(&self, cause: &DecodeError) -> ReplayError {
        self.convert_trap(Trap::Other(std::format!("its output does not decode: {cause}")))
    }

    /// Gives `simulation` this tick's state, events and reports, migrated to this build's types.
    pub fn copy_to(&mut self, simulation: &mut Simulation) -> Result<(), ReplayError> {
        let (state, output) =
            (self.call_for_bytes(Operation::EncodeState)?, self.call_for_bytes(Operation::EncodeTickOutput)?);
        let version = self.format_version;
        let decoded = record::decode_state(version, &state)
            .and_then(|state| Ok((state, record::decode_tick_output(version, &output)?)));
        let (state, (events, reports)) = decoded.map_err(|cause| self.convert_output_error(&cause))?;
        simulation.restore(&state)?;
        simulation.set_tick_output(events, reports);
        Ok(())
    }

    pub fn state_hash(&self) -> Digest {
        self.hashes.state
    }
}

impl Rerun for ArchivedRerun {
    fn budget_mut(&mut self) -> &mut Budget {
        &mut self.budget
    }

    fn step(&mut self, ticks: &TickDecoder) -> Result<(), ReplayError> {
        self.tick = ticks.record.tick;
        self.budget.add_bytes(ticks.count_new_bytes());
        let game_input = if self.runs_rules { &ticks.record.game_input[..] } else { &[] };
        self.call_for_hashes(Operation::Step, [&ticks.step, game_input])
    }

    fn compute_hashes(&mut self) -> Hashes {
        self.hashes
    }

    fn encode_state(&mut self) -> Result<EncodedState, ReplayError> {
        let movement = self.call_for_bytes(Operation::EncodeState)?;
        let game = self.runs_rules.then(|| self.call_for_bytes(Operation::EncodeGameState)).transpose()?;
        Ok(EncodedState { version: self.format_version, movement, game })
    }
}

impl Drop for ArchivedRerun {
    fn drop(&mut self) {
        self.archive.idle_instances.lock().unwrap_or_else(PoisonError::into_inner).extend(self.instance.take());
    }
}

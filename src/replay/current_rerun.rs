//! Simulating a replay in this build's own simulation.

use super::budget::Budget;
use super::rerun::{EncodedState, Hashes, Rerun};
use super::rules::{Playing, Rules};
use super::ticks::TickDecoder;
use super::{Keyframe, ReplayError, Resource};
use crate::format::{FormatVersion, record};
use crate::{Level, Simulation};
use std::boxed::Box;
use std::vec::Vec;

/// The budget's units of work in one unit of the simulation's meter.
const METER_UNIT: u64 = 256;
/// The meter's units for one character or mover in a tick that makes no query.
const PASS_WORK: u64 = 8;

/// Gives `simulation` all the remaining work. Its candidate lists get a quarter of the memory, which leaves as much for
/// the rules' simulation, and half for the rest.
fn set_limits(simulation: &mut Simulation, budget: &Budget, max_character_count: usize) {
    let max_list_bytes = budget.max_memory / 4 / max_character_count.max(1) as u64;
    simulation.set_limits(budget.remaining_work / METER_UNIT, max_list_bytes.try_into().unwrap_or(usize::MAX));
}

fn spend_metered_work(simulation: &Simulation, budget: &mut Budget, tick: u32) -> Result<(), ReplayError> {
    let exceeded = ReplayError::LimitExceeded { tick, resource: Resource::Work };
    budget.remaining_work = METER_UNIT * simulation.remaining_work().ok_or(exceeded)?;
    Ok(())
}

pub(super) struct CurrentRerun<'a> {
    simulation: Simulation,
    /// The rules have a simulation of their own, so that the recorded inputs and commands are checked as well as those
    /// that the rules issue.
    game: Option<Box<dyn Playing + 'a>>,
    budget: Budget,
}

impl<'a> CurrentRerun<'a> {
    pub fn new(
        level: &Level,
        keyframe: &Keyframe,
        rules: Option<&'a dyn Rules>,
        budget: Budget,
    ) -> Result<Self, ReplayError> {
        let simulation = keyframe.simulation(level)?;
        let game = rules.map(|rules| rules.resume(simulation.clone(), &keyframe.game_state)).transpose();
        Ok(Self { simulation, game: game.map_err(|cause| ReplayError::Edited { tick: keyframe.tick, cause })?, budget })
    }
}

impl Rerun for CurrentRerun<'_> {
    fn budget_mut(&mut self) -> &mut Budget {
        &mut self.budget
    }

    fn step(&mut self, ticks: &TickDecoder) -> Result<(), ReplayError> {
        let record = &ticks.record;
        self.budget.add_bytes(ticks.count_new_bytes());
        let state = self.simulation.state();
        // The meter counts queries. This is the rest: a pass over the state for the tick, and one for each command.
        let entry_count = (state.characters().len() + state.mover_poses().len()) as u64;
        let pass_count = PASS_WORK + record.commands.len() as u64;
        self.budget.spend(record.tick, METER_UNIT * (1 + entry_count) * pass_count)?;
        let max_character_count = state.characters().len() + record.commands.len();

        set_limits(&mut self.simulation, &self.budget, max_character_count);
        self.simulation.step(&record.inputs, &record.commands);
        spend_metered_work(&self.simulation, &mut self.budget, record.tick)?;

        let Some(game) = &mut self.game else { return Ok(()) };
        self.budget.spend(record.tick, METER_UNIT * record.game_input.len() as u64 / 4)?;
        set_limits(game.simulation_mut(), &self.budget, max_character_count);
        game.advance(&record.game_input).map_err(|cause| ReplayError::Edited { tick: record.tick, cause })?;
        spend_metered_work(game.simulation_mut(), &mut self.budget, record.tick)
    }

    fn compute_hashes(&mut self) -> Hashes {
        Hashes { state: self.simulation.hash(), rules: self.game.as_mut().map(|game| game.checksums()) }
    }

    fn encode_state(&mut self) -> Result<EncodedState, ReplayError> {
        let mut movement = Vec::new();
        record::encode_state(self.simulation.state(), &mut movement);
        Ok(EncodedState {
            version: FormatVersion::CURRENT,
            movement,
            game: self.game.as_ref().map(|game| game.state()),
        })
    }
}

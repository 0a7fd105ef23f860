//! The resource that holds the running match.

use bevy_ecs::prelude::*;
use surefoot::{CharacterId, Command, Digest, Event, Simulation, State, StateError};

/// The running match. It exists once the [level](crate::LevelSource) is ready. Remove it to start again.
#[derive(Resource)]
pub struct ActiveSimulation {
    pub(crate) simulation: Simulation,
    /// The events of the last tick. Unlike the simulation's own, they survive a restore.
    pub(crate) events: Vec<Event>,
    /// The commands of the last tick.
    pub(crate) commands: Vec<Command>,
    /// The characters that had an entity in the last tick, in order.
    pub(crate) entity_ids: Vec<CharacterId>,
}

/// A copy of an [`ActiveSimulation`], without its level and caches.
#[derive(Clone, Debug)]
pub struct SavedSimulation {
    state: State,
    events: Vec<Event>,
    entity_ids: Vec<CharacterId>,
}

impl SavedSimulation {
    /// The simulation's state.
    pub fn state(&self) -> &State {
        &self.state
    }
}

impl ActiveSimulation {
    pub(crate) fn new(simulation: Simulation) -> Self {
        Self { simulation, events: Vec::new(), commands: Vec::new(), entity_ids: Vec::new() }
    }

    /// The simulation, for everything that can be read.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// The number of ticks simulated.
    pub fn tick(&self) -> u32 {
        self.simulation.state().tick()
    }

    /// The hash of the state.
    pub fn hash(&self) -> Digest {
        self.simulation.state().hash()
    }

    /// Copies the state.
    pub fn save(&self) -> SavedSimulation {
        SavedSimulation {
            state: self.simulation.state().clone(),
            events: self.events.clone(),
            entity_ids: self.entity_ids.clone(),
        }
    }

    /// Returns to `saved`. The next tick spawns and removes characters to match the entities that exist then.
    ///
    /// # Errors
    ///
    /// If `saved` is of another level. Nothing changes then.
    pub fn restore(&mut self, saved: &SavedSimulation) -> Result<(), StateError> {
        self.simulation.restore(&saved.state)?;
        self.events.clone_from(&saved.events);
        self.entity_ids.clone_from(&saved.entity_ids);
        Ok(())
    }
}

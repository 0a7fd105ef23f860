//! Prediction for games that send state instead of inputs.

use crate::{Character, CharacterId, Command, Event, Input, Simulation, State, StateError};

/// Re-simulates one character against given poses of the others.
///
/// When a server's state for the local character arrives, [`restore`](Self::restore) it, and then
/// [`step`](Self::step) once for each input that the server has not yet seen.
pub struct Alone {
    simulation: Simulation,
    id: CharacterId,
}

impl Alone {
    /// Predicts the character `id`, in a simulation of its own that starts as a copy of this one.
    pub fn new(simulation: &Simulation, id: CharacterId) -> Self {
        Self { simulation: simulation.clone(), id }
    }

    /// The character as predicted, if it exists.
    pub fn character(&self) -> Option<&Character> {
        self.simulation.state().character(self.id)
    }

    /// The simulation that it is predicted in.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// Goes back to `state`, which gives the tick, the movers and the switches, with `character` put into it.
    ///
    /// # Errors
    ///
    /// If the state belongs to another level, or the character is not one of its own.
    pub fn restore(&mut self, state: &State, character: Character) -> Result<(), StateError> {
        self.simulation.restore(state)?;
        self.simulation.set_character(character)
    }

    /// Puts the `others` where they are given, and runs one tick in which the character moves and they stand still
    /// on their ground. Give them as they were at the start of that tick, because a mover carries them through it.
    /// The character's own entry among them is ignored, so a whole state's list will do.
    ///
    /// # Errors
    ///
    /// If one of the others is not valid, or is not in the restored state.
    pub fn step(&mut self, input: Input, others: &[Character], commands: &[Command]) -> Result<&[Event], StateError> {
        for other in others.iter().filter(|other| other.id() != self.id) {
            self.simulation.set_character(*other)?;
        }
        Ok(self.simulation.step_alone(self.id, input, commands))
    }
}

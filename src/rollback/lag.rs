//! Queries against the world as a player saw it.

use crate::math::Scalar;
use crate::{Simulation, State, StateError, World};
use alloc::collections::VecDeque;

/// A moment that [`LagCompensation`] cannot show.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LagError {
    /// It is too long ago, or has not come yet.
    #[error("tick {tick} is not among those kept")]
    NotKept {
        /// The tick that is missing.
        tick: u32,
    },
    /// The fraction is not from 0 to 1.
    #[error("the fraction of a tick is {0}, but must be from 0 to 1")]
    Fraction(Scalar),
    /// The recorded state belongs to another level.
    #[error(transparent)]
    State(#[from] StateError),
}

/// The last few states of a match, to judge a shot against what the shooter had on screen.
///
/// It answers from a simulation of its own, so the match is never moved back.
pub struct LagCompensation {
    past: Simulation,
    states: VecDeque<State>,
    capacity: usize,
}

impl LagCompensation {
    /// Starts from the simulation's present state, and reaches back at most `ticks` ticks. That is also the furthest
    /// that a client who lies about its lag can shoot into the past.
    pub fn new(simulation: &Simulation, ticks: usize) -> Self {
        let states = [simulation.state().clone()].into();
        Self { past: simulation.clone(), states, capacity: ticks.saturating_add(1) }
    }

    /// Keeps the state after a tick. It replaces any kept for the same tick or a later one, as after a rollback.
    pub fn record(&mut self, state: &State) {
        let mut spare = None;
        while self.states.back().is_some_and(|last| last.tick() >= state.tick()) {
            spare = self.states.pop_back();
        }
        if self.states.len() == self.capacity {
            spare = self.states.pop_front();
        }
        match &mut spare {
            Some(spare) => spare.clone_from(state),
            None => spare = Some(state.clone()),
        }
        self.states.extend(spare);
    }

    /// The world `fraction` of the way from the state at `tick` to the next, exactly as [`State::blend`] draws it:
    /// characters and their heights, movers, switches and placed colliders.
    ///
    /// # Errors
    ///
    /// If either state is not kept, or the fraction is not from 0 to 1. A fraction of 0 needs no next state.
    pub fn world_at(&mut self, tick: u32, fraction: Scalar) -> Result<World<'_>, LagError> {
        if !(Scalar::ZERO..=Scalar::ONE).contains(&fraction) {
            return Err(LagError::Fraction(fraction));
        }
        let kept = |tick| match self.states.binary_search_by_key(&tick, State::tick) {
            Ok(index) => Ok(&self.states[index]),
            Err(_) => Err(LagError::NotKept { tick }),
        };
        if fraction == Scalar::ZERO {
            self.past.restore(kept(tick)?)?;
        } else {
            self.past
                .restore(&kept(tick)?.blend(kept(tick.checked_add(1).ok_or(LagError::NotKept { tick })?)?, fraction))?;
        }
        Ok(self.past.world())
    }
}

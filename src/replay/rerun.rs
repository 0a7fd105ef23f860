//! The interface to a simulation that follows a recording, whichever simulation version runs it.

use super::budget::Budget;
use super::rules::Rules;
use super::ticks::TickDecoder;
use super::{Fields, Keyframe, ReplayError};
use crate::format::{FormatVersion, record};
use crate::rollback::Checksums;
use crate::{Digest, State};
use std::vec::Vec;

/// A simulation that was started from a keyframe. After an error it must not be used again.
pub(super) trait Rerun {
    fn budget_mut(&mut self) -> &mut Budget;
    /// Simulates the tick that `ticks` decoded last.
    fn step(&mut self, ticks: &TickDecoder) -> Result<(), ReplayError>;
    fn compute_hashes(&mut self) -> Hashes;
    fn encode_state(&mut self) -> Result<EncodedState, ReplayError>;
}

/// The hashes of a [`Rerun`] at its current tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Hashes {
    /// Of the state that the recorded inputs and commands give.
    pub state: Digest,
    /// Of the state that a game's rules give from the players' input, if they are running.
    pub rules: Option<Checksums>,
}

/// The state of a [`Rerun`], as a keyframe would store it.
pub(super) struct EncodedState {
    pub version: FormatVersion,
    pub movement: Vec<u8>,
    /// `None` unless a game's rules are running.
    pub game: Option<Vec<u8>>,
}

/// The halves of the state at one tick that are known.
#[derive(Default)]
pub(super) struct KnownState {
    pub movement: Option<State>,
    pub game: Option<Vec<u8>>,
}

impl From<&Keyframe> for KnownState {
    fn from(keyframe: &Keyframe) -> Self {
        Self { movement: keyframe.decode_state().ok(), game: Some(keyframe.game_state.clone()) }
    }
}

impl From<EncodedState> for KnownState {
    fn from(EncodedState { version, movement, game }: EncodedState) -> Self {
        Self { movement: record::decode_state(version, &movement).ok(), game }
    }
}

impl KnownState {
    /// The fields that differ, in those halves that both sides know.
    pub fn compare(&self, right: &Self, tick: u32, rules: Option<&dyn Rules>) -> Fields {
        let movement = self.movement.as_ref().zip(right.movement.as_ref()).map(|(left, right)| left.differences(right));
        let game = || rules?.differences(self.game.as_ref()?, right.game.as_ref()?).ok();
        Fields { tick, movement: movement.unwrap_or_default(), game: game().unwrap_or_default() }
    }
}

//! Running a game's rules on the bytes that a replay holds.

use super::fields::differences;
use super::{Header, ReplayError};
use crate::rollback::{Checksums, Game, Match, Movement};
use crate::{DecodeError, Difference, Digest, Simulation, codec};
use core::fmt::Debug;
use std::boxed::Box;
use std::vec::Vec;

/// A [`Game`] over the bytes that a replay holds.
pub(super) trait Rules: Sync {
    fn name(&self) -> &str;
    fn tuning_fingerprint(&self) -> Option<Digest>;
    fn resume(&self, simulation: Simulation, state: &[u8]) -> Result<Box<dyn Playing + '_>, DecodeError>;
    fn differences(&self, left: &[u8], right: &[u8]) -> Result<Vec<Difference>, DecodeError>;
}

/// A [`Match`] over the bytes that a replay holds.
pub(super) trait Playing {
    fn advance(&mut self, input: &[u8]) -> Result<(), DecodeError>;
    fn simulation_mut(&mut self) -> &mut Simulation;
    fn checksums(&mut self) -> Checksums;
    fn state(&self) -> Vec<u8>;
}

impl<G: Game<State: Debug> + Sync> Rules for G {
    fn name(&self) -> &str {
        Game::name(self)
    }

    fn tuning_fingerprint(&self) -> Option<Digest> {
        Game::tuning_fingerprint(self)
    }

    fn resume(&self, simulation: Simulation, state: &[u8]) -> Result<Box<dyn Playing + '_>, DecodeError> {
        Ok(Box::new(Match::new(self, codec::decode(state)?, simulation)))
    }

    fn differences(&self, left: &[u8], right: &[u8]) -> Result<Vec<Difference>, DecodeError> {
        Ok(differences::<G::State>(&codec::decode(left)?, &codec::decode(right)?))
    }
}

impl<G: Game> Playing for Match<G> {
    fn advance(&mut self, input: &[u8]) -> Result<(), DecodeError> {
        self.advance_encoded(input)
    }

    fn simulation_mut(&mut self) -> &mut Simulation {
        Match::simulation_mut(self)
    }

    fn checksums(&mut self) -> Checksums {
        Match::checksums(self)
    }

    fn state(&self) -> Vec<u8> {
        codec::encode(Match::state(self))
    }
}

impl Header {
    /// Fails unless `name` is the recorded one, and so is `tuning` if a tuning fingerprint was recorded.
    pub(super) fn check_rules(&self, name: &str, tuning: Option<Digest>) -> Result<(), ReplayError> {
        if self.game.as_deref() != Some(name) {
            return Err(ReplayError::OtherGame { expected: name.into(), found: self.game.clone() });
        }
        match (self.tuning, tuning) {
            (Some(recorded), current) if current != Some(recorded) => {
                Err(ReplayError::OtherTuning { recorded, current })
            }
            _ => Ok(()),
        }
    }

    /// The rules to run: those given, which must be the recording's, or else the crate's own if it was made with them.
    pub(super) fn select_rules<'a>(&self, given: Option<&'a dyn Rules>) -> Result<Option<&'a dyn Rules>, ReplayError> {
        let rules = given.unwrap_or(&Movement);
        match self.check_rules(rules.name(), rules.tuning_fingerprint()) {
            Ok(()) => Ok(Some(rules)),
            Err(_) if given.is_none() => Ok(None),
            Err(error) => Err(error),
        }
    }
}

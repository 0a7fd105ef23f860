//! Choosing the simulation and the rules that run one replay.

use super::archive::{Archive, ArchivedRerun};
use super::budget::Budget;
use super::chunk::Opening;
use super::current_rerun::CurrentRerun;
use super::rerun::Rerun;
use super::rules::Rules;
use super::{Keyframe, ReplayError};
use crate::Level;
use crate::rollback::Movement;
use core::num::NonZero;
use std::boxed::Box;
use std::sync::Arc;

/// Starts simulations from the keyframes of one replay.
pub(super) struct Simulator<'a> {
    pub level: Level,
    /// The rules that the replay was recorded with, if they are known.
    pub rules: Option<&'a dyn Rules>,
    /// Whether those rules are run. An archived module holds only its own version of [`Movement`].
    pub runs_rules: bool,
    /// `None` if this build's simulation runs the replay.
    archive: Option<Arc<Archive>>,
    budget: Budget,
}

impl<'a> Simulator<'a> {
    /// `rules`, if given, must be those that the header names.
    pub fn new(
        opening: &Opening,
        rules: Option<&'a dyn Rules>,
        limit_scale: NonZero<u32>,
    ) -> Result<Self, ReplayError> {
        let (header, level) = (&opening.header, opening.load_level()?);
        let rules = header.select_rules(rules)?;
        let archive =
            header.find_archived_version().map(|version| Archive::new(version, opening.level.clone(), limit_scale));
        let runs_rules = rules.is_some_and(|rules| archive.is_none() || rules.name() == Movement.name());
        Ok(Self { level, rules, runs_rules, archive, budget: Budget::new(limit_scale, opening.level.len()) })
    }

    pub fn start(&self, keyframe: &Keyframe) -> Result<Box<dyn Rerun + 'a>, ReplayError> {
        Ok(match &self.archive {
            Some(archive) => Box::new(ArchivedRerun::new(archive.clone(), keyframe, self.runs_rules)?),
            None => Box::new(CurrentRerun::new(&self.level, keyframe, self.rules, self.budget.for_keyframe(keyframe))?),
        })
    }
}

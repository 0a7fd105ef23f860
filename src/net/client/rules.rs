//! Where a client's rules come from.

use super::event::ClientError;
use crate::Level;
use alloc::boxed::Box;
use alloc::string::String;

type Builder<G> = Box<dyn Fn(&Level) -> Result<G, String> + Send + Sync>;

pub(super) enum RulesSource<G> {
    Constant(G),
    FromLevel(Builder<G>),
}

impl<G: Clone> RulesSource<G> {
    pub fn build(&self, level: &Level) -> Result<G, ClientError> {
        match self {
            Self::Constant(game) => Ok(game.clone()),
            Self::FromLevel(build) => build(level).map_err(ClientError::Rules),
        }
    }
}

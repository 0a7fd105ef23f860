//! The three ways in which a world can run.

use super::client::ClientSession;
use super::local::LocalSession;
use super::rollback::RollbackSession;
use std::path::Path;
use surefoot::replay::ReplayError;
use surefoot::{Simulation, Smoother};

#[derive(Default)]
pub enum Session {
    #[default]
    Stopped,
    Local(Box<LocalSession>),
    Rollback(Box<RollbackSession>),
    Client(Box<ClientSession>),
}

impl Session {
    /// The state to draw. A client has none until the server has sent it.
    pub fn simulation(&self) -> Option<&Simulation> {
        match self {
            Self::Stopped => None,
            Self::Local(local) => Some(&local.simulation),
            Self::Rollback(rollback) => Some(rollback.history.present().simulation()),
            Self::Client(client) => Some(client.client.history()?.present().simulation()),
        }
    }

    /// Brings `smoother` up to the current tick. After a rollback it eases the correction away.
    pub fn update_smoother(&self, smoother: &mut Smoother) {
        match self {
            Self::Stopped => {}
            Self::Local(local) => smoother.observe(&local.simulation),
            Self::Rollback(rollback) => smoother.follow(&rollback.history),
            Self::Client(client) => client.client.history().into_iter().for_each(|history| smoother.follow(history)),
        }
    }

    /// Returns `None` if there is no state to start from.
    pub fn start_recording(&mut self, path: &Path) -> Option<Result<(), ReplayError>> {
        match self {
            Self::Stopped => None,
            Self::Local(local) => Some(local.start_recording(path)),
            Self::Rollback(rollback) => Some(rollback.recording.start(path, &rollback.history)),
            Self::Client(client) => Some(client.recording.start(path, client.client.history()?)),
        }
    }

    pub fn stop_recording(&mut self) -> Result<(), ReplayError> {
        match self {
            Self::Stopped => Ok(()),
            Self::Local(local) => local.stop_recording(),
            Self::Rollback(rollback) => rollback.recording.finish(),
            Self::Client(client) => client.recording.finish(),
        }
    }
}

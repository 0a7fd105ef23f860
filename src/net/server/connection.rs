//! The server's record of one client.

use super::feed::Feed;
use super::spectators::{DelayedMessage, Spectator};
use crate::net::{PlayerId, Role};
use crate::rollback::Game;
use alloc::collections::VecDeque;
use core::time::Duration;

pub(super) struct Connection<G: Game> {
    pub player: PlayerId,
    pub role: Role,
    pub stage: Stage<G>,
    /// How long it has kept the server waiting, less how long it has been on time since.
    pub overdue: Duration,
    /// The client's last report, until the metrics take it.
    pub rollback_depth: Option<u16>,
}

impl<G: Game> Connection<G> {
    pub fn new(player: PlayerId, role: Role) -> Self {
        Self { player, role, stage: Stage::Greeting, overdue: Duration::ZERO, rollback_depth: None }
    }

    /// Waits for the next match. A client whose hello is still to come needs no `NextMatch` to send one.
    pub fn suspend(&mut self) {
        if !matches!(self.stage, Stage::Greeting | Stage::Returning) {
            self.stage = Stage::Idle;
        }
    }
}

pub(super) enum Stage<G: Game> {
    Greeting,
    /// As `Greeting`, after `NextMatch`. Messages of the previous match may still precede the hello.
    Returning,
    /// A spectator has no `seat`.
    Loading {
        seat: Option<usize>,
        has_verified_rules: bool,
    },
    Ready {
        seat: usize,
    },
    Playing {
        seat: usize,
        feed: Feed<G>,
        wants_state: bool,
        next_state: Duration,
    },
    Watching(Spectator),
    /// Its match has ended, and these messages of it are still delayed.
    Finishing(VecDeque<DelayedMessage>),
    /// Between two matches.
    Idle,
}

impl<G: Game> Stage<G> {
    pub fn seat(&self) -> Option<usize> {
        match *self {
            Self::Loading { seat, .. } => seat,
            Self::Ready { seat } | Self::Playing { seat, .. } => Some(seat),
            _ => None,
        }
    }
}

//! The delay line between a match and its spectators.
//!
//! A spectator must start from a state that is as old as the ticks that follow it, so states pass through the line too.

use alloc::collections::VecDeque;
use bytes::Bytes;
use core::time::Duration;

/// The minimum time between two states, and so the longest that a spectator waits for one.
const STATE_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(super) struct DelayedMessage {
    pub due_at: Duration,
    pub message: Bytes,
    is_state: bool,
}

impl DelayedMessage {
    pub fn new(due_at: Duration, message: Bytes) -> Self {
        Self { due_at, message, is_state: false }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Spectator {
    /// True on joining, and after a desync.
    pub needs_state: bool,
    has_state: bool,
}

impl Spectator {
    pub const JOINING: Self = Self { needs_state: true, has_state: false };

    /// Returns whether to send `entry` to this spectator.
    pub fn accept(&mut self, entry: &DelayedMessage) -> bool {
        if entry.is_state {
            self.has_state = true;
            return core::mem::take(&mut self.needs_state);
        }
        self.has_state
    }
}

pub(super) struct SpectatorFeed {
    delay: Duration,
    queue: VecDeque<DelayedMessage>,
    next_state_at: Duration,
}

impl SpectatorFeed {
    pub fn new(delay: Duration) -> Self {
        Self { delay, queue: VecDeque::new(), next_state_at: Duration::ZERO }
    }

    /// With a delay, states are queued before any spectator has asked for them.
    pub fn is_state_due(&self, now: Duration, is_requested: bool) -> bool {
        now >= self.next_state_at && (is_requested || !self.delay.is_zero())
    }

    pub fn push_state(&mut self, now: Duration, message: Bytes) {
        self.next_state_at = now + STATE_INTERVAL;
        self.queue.push_back(DelayedMessage { due_at: now.saturating_add(self.delay), message, is_state: true });
    }

    pub fn push_message(&mut self, now: Duration, message: Bytes) {
        self.queue.push_back(DelayedMessage::new(now.saturating_add(self.delay), message));
    }

    pub fn pop_due(&mut self, now: Duration) -> Option<DelayedMessage> {
        self.queue.pop_front_if(|entry| entry.due_at <= now)
    }

    /// The queued messages that `spectator` would be sent, or `None` if it would never receive a state.
    pub fn copy_backlog(&self, spectator: &Spectator) -> Option<VecDeque<DelayedMessage>> {
        let mut spectator = *spectator;
        let backlog = self.queue.iter().filter(|entry| spectator.accept(entry)).cloned().collect();
        spectator.has_state.then_some(backlog)
    }
}

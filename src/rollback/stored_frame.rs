//! A frame whose checksums are computed when they are first needed. A predicted tick may be simulated many times, and
//! usually only its last result is hashed.

use super::game::Game;
use super::play::{Checksums, Frame};
use alloc::boxed::Box;
use alloc::vec::Vec;
use spin::Once;

pub struct StoredFrame<G: Game> {
    frame: Frame<G>,
    /// Whether `frame.checksums` belongs to `frame.after`.
    is_hashed: bool,
    /// The frame with its checksums, for a reader that cannot update it in place.
    hashed_copy: Once<Box<Frame<G>>>,
}

impl<G: Game> StoredFrame<G> {
    /// `frame` must have its checksums.
    pub fn new(frame: Frame<G>) -> Self {
        Self { frame, is_hashed: true, hashed_copy: Once::new() }
    }

    /// The frame, whose checksums may be stale.
    pub fn unhashed(&self) -> &Frame<G> {
        &self.frame
    }

    /// The frame to change. Its checksums become stale.
    pub fn edit(&mut self) -> &mut Frame<G> {
        (self.is_hashed, self.hashed_copy) = (false, Once::new());
        &mut self.frame
    }

    /// The frame with its checksums, which are computed in `buffer` if they are stale.
    pub fn update_checksums(&mut self, buffer: &mut Vec<u8>) -> &Frame<G> {
        if !core::mem::replace(&mut self.is_hashed, true) {
            self.frame.checksums = Checksums::compute(&self.frame.after.movement, &self.frame.after.game, buffer);
        }
        &self.frame
    }

    /// The frame with its checksums. If they are stale, the first call copies the frame.
    pub fn hashed(&self) -> &Frame<G> {
        if self.is_hashed {
            return &self.frame;
        }
        self.hashed_copy.call_once(|| {
            let Frame { players, released_seats, inputs, commands, events, after, checksums: _ } = &self.frame;
            Box::new(Frame {
                players: players.clone(),
                released_seats: released_seats.clone(),
                inputs: inputs.clone(),
                commands: commands.clone(),
                events: events.clone(),
                after: after.clone(),
                checksums: Checksums::compute(&after.movement, &after.game, &mut Vec::new()),
            })
        })
    }
}

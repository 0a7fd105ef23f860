//! Layered moves and tethers: state that only some characters have, and that changes the request of any mode.

use crate::declare::declare_choice;
use crate::level::ColliderId;
use crate::limits::{
    MAX_DISPLACEMENT, MAX_LAYERED_MOVES, MAX_SPEED, OutOfRange, WORLD_EXTENT, check, check_each, check_length,
};
use crate::math::{I64Vec3, Scalar, Vec3, Velocity};
use serde::{Deserialize, Serialize};

declare_choice! {
    /// How a layered move combines with the motion of the character's mode.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub enum Blend {
        /// Adds to it, and leaves no velocity behind: wind.
        #[default]
        Add,
        /// Replaces its horizontal part, and keeps gravity: a lunge. The character keeps the velocity afterwards.
        Horizontal,
        /// Replaces all of it: a dash. The character keeps the velocity afterwards.
        Override,
    }
}

/// A velocity that applies on top of a character's mode for a number of ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LayeredMove {
    pub(crate) velocity: Velocity,
    pub(crate) remaining_ticks: u16,
    pub(crate) blend: Blend,
}

impl LayeredMove {
    /// In m/s, relative to the character's reference frame.
    pub fn velocity(&self) -> Vec3 {
        self.velocity.get().into()
    }

    /// For how many more ticks it applies.
    pub fn remaining_ticks(&self) -> u16 {
        self.remaining_ticks
    }

    /// How it combines with the mode's motion.
    pub fn blend(&self) -> Blend {
        self.blend
    }
}

/// A rope from the centre of a character's capsule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tether {
    /// The other end, in the local frame of `collider` or, with none, in the world frame.
    pub anchor: Vec3,
    /// In metres.
    pub length: Scalar,
    /// The collider that the anchor moves with.
    pub collider: Option<ColliderId>,
}

/// A character's layered moves and its tether.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Modifiers {
    /// Oldest first, and then the unused entries.
    pub(crate) moves: [Option<LayeredMove>; MAX_LAYERED_MOVES],
    pub(crate) tether: Option<Tether>,
}

/// The combined effect of a character's layered moves in one tick.
#[derive(Clone, Copy, Default)]
pub struct LayeredMotion {
    /// The sum of the moves that add.
    pub added_velocity: I64Vec3,
    /// The newest move that replaces.
    pub replacement: Option<LayeredMove>,
}

impl Modifiers {
    /// The active layered moves, oldest first.
    pub fn layered_moves(&self) -> impl Iterator<Item = &LayeredMove> {
        self.moves.iter().flatten()
    }

    /// The tether, if there is one.
    pub fn tether(&self) -> Option<Tether> {
        self.tether
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Appends `layered_move`, and returns false if every entry is in use.
    pub(crate) fn try_add_move(&mut self, layered_move: LayeredMove) -> bool {
        self.moves.iter_mut().find(|entry| entry.is_none()).map(|entry| *entry = Some(layered_move)).is_some()
    }

    /// Uses one tick of every layered move, and returns their effect in that tick.
    pub(crate) fn advance_moves(&mut self) -> LayeredMotion {
        let mut motion = LayeredMotion::default();
        for layered_move in core::mem::take(&mut self.moves).into_iter().flatten() {
            match layered_move.blend {
                Blend::Add => motion.added_velocity += layered_move.velocity.get(),
                Blend::Horizontal | Blend::Override => motion.replacement = Some(layered_move),
            }
            if layered_move.remaining_ticks > 1 {
                self.try_add_move(LayeredMove { remaining_ticks: layered_move.remaining_ticks - 1, ..layered_move });
            }
        }
        motion
    }

    pub(crate) fn validate(&self) -> Result<(), OutOfRange> {
        self.layered_moves()
            .try_for_each(|entry| check_length("velocity", entry.velocity(), MAX_SPEED + Scalar::ONE))?;
        self.tether.map_or(Ok(()), |tether| {
            check_each("anchor", tether.anchor, WORLD_EXTENT * 8)?;
            check("length", tether.length, Scalar::ZERO, MAX_DISPLACEMENT)
        })
    }
}

//! The ids of shapes and colliders.

use core::fmt;
use serde::{Deserialize, Serialize};

/// A shape of a level, by the order in which it was added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ShapeId(pub u32);

/// A collider: one of the level's, by the order in which it was added, or one [placed](ColliderId::placed) in a match.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ColliderId(pub u32);

impl ColliderId {
    const PLACED: u32 = 1 << 31;

    /// The id for a collider that a command places. The game picks the `number`, below 2³¹, so it survives rollback.
    pub const fn placed(number: u32) -> Self {
        Self(number | Self::PLACED)
    }

    /// Whether it names a placed collider, not one of the level's.
    pub const fn is_placed(self) -> bool {
        self.0 & Self::PLACED != 0
    }
}

impl fmt::Debug for ColliderId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.is_placed() { "placed collider" } else { "collider" };
        write!(formatter, "{kind} {}", self.0 & !Self::PLACED)
    }
}

//! Identifiers for what a query can hit.

use crate::level::ColliderId;
use core::fmt;
use serde::{Deserialize, Serialize};

/// Identifies a character or a prop. The game chooses the number at spawn, so it is stable across rollback.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CharacterId(pub u32);

impl fmt::Debug for CharacterId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "character {}", self.0)
    }
}

/// A collider or a character that a query or a move can hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Obstacle {
    /// A static collider of the level, a mover or a placed collider.
    Collider(ColliderId),
    /// A character or a prop.
    Character(CharacterId),
}

impl Obstacle {
    /// The collider's id, or `None` for a character.
    pub const fn collider(self) -> Option<ColliderId> {
        if let Self::Collider(id) = self { Some(id) } else { None }
    }

    /// The character's id, or `None` for a collider.
    pub const fn character(self) -> Option<CharacterId> {
        if let Self::Character(id) = self { Some(id) } else { None }
    }
}

//! The part of a match that never changes.

mod baked;
mod builder;
mod collider;
mod entity;
mod error;
mod id;
mod motion;

pub use baked::Level;
pub use builder::LevelBuilder;
pub use collider::{Collider, SpawnPoint, Surface, Volume};
pub use entity::{Entity, PropertyError};
pub use error::LevelError;
pub use id::{ColliderId, ShapeId};
pub use motion::{Motion, Waypoint};

pub(crate) use builder::{LevelParts, lever};
pub(crate) use motion::{MOVER_RANGE, check_leg, position_at, turn_in};

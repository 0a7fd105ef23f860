//! Surefoot for Bevy: a fixed-point 3D character controller for lockstep and rollback games.
//!
//! Add [`SurefootPlugin`], spawn [`Collider`]s and [`Character`]s, and set each [`CharacterInput`] in `FixedUpdate`.
//!
//! | To | See |
//! | --- | --- |
//! | Load a baked level | [`LevelSource`], [`LevelAsset`] |
//! | Read characters, and cast rays | [`SurefootQuery`] |
//! | Jump, teleport or move a platform | [`SurefootCommands`] |
//! | Play a sound for a landing | [`MovementMessage`] |
//! | Save, restore or step by hand | [`ActiveSimulation`], [`SurefootStep`] |
//! | Record a replay | [`Recording`] |
//! | Roll back under `bevy_ggrs` | `SurefootGgrsPlugin`, with the feature `ggrs` |
//!
//! Bevy's vectors convert to Surefoot's with `try_into`, and back with `into`.

mod asset;
mod character;
mod collider;
mod commands;
mod index;
mod interpolation;
mod level;
mod plugin;
mod pose;
mod query;
mod recording;
#[cfg(feature = "ggrs")]
mod rollback;
mod simulation;
mod spawning;
mod step;

pub use asset::LevelAsset;
pub use character::{Character, CharacterInput};
pub use collider::{Collider, ColliderLink, ColliderShape};
pub use commands::SurefootCommands;
pub use level::LevelSource;
pub use plugin::{SurefootPlugin, SurefootSystems};
pub use pose::CharacterPose;
pub use query::{EntityHit, SurefootQuery};
pub use recording::Recording;
#[cfg(feature = "ggrs")]
pub use rollback::{RollbackMessage, SurefootGgrsPlugin};
pub use simulation::{ActiveSimulation, SavedSimulation};
pub use step::{MovementMessage, SurefootStep};
pub use surefoot;

/// The items that most games use. None has the name of an item in Bevy's prelude.
pub mod prelude {
    #[cfg(feature = "ggrs")]
    pub use crate::SurefootGgrsPlugin;
    pub use crate::{
        Character, CharacterInput, CharacterPose, Collider, LevelSource, MovementMessage, Recording, SurefootCommands,
        SurefootPlugin, SurefootQuery,
    };
    pub use surefoot::{Action, EventKind, Input, Motion, Preset, Settings, Surface};
}

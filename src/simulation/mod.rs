//! The state of a match, and one tick of everything in it. `pipeline.rs` defines the order of a tick.

pub(crate) mod field_value;
pub(crate) mod variants;

mod character;
mod character_table;
mod command;
mod context;
mod derived;
mod difference;
mod event;
mod extras;
mod facade;
mod fast_path;
mod hitbox_fields;
mod hitbox_posing;
mod hitbox_table;
mod meter;
mod neighbours;
mod own_settings;
mod phases;
mod pipeline;
mod preset;
mod profiles;
mod refusal;
mod resimulation;
mod setting_key;
mod settings;
mod slope_tracking;
mod slot;
mod smoother;
mod state;

pub use character::{Character, Step};
pub(crate) use command::count_early_commands;
pub use command::{Action, Command, Spawn};
pub use difference::Difference;
pub use event::{Event, EventKind};
pub use facade::Simulation;
pub(crate) use hitbox_table::HitboxTable;
pub use preset::Preset;
pub use refusal::Refusal;
pub use setting_key::SettingKey;
pub use settings::{ProfileId, PushSettings, Settings};
pub use smoother::{RenderPose, Smoother};
pub use state::{SIMULATION_VERSION, State, StateError};
pub(crate) use {
    extras::{CharacterExtras, CharacterPush},
    own_settings::OwnSettings,
};

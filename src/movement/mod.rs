//! Locomotion: turns an input into a request for the move solver. Speeds are in 2⁻²⁰ m/s.

mod context;
mod gravity;
mod input;
mod jump;
mod mode;
mod modes;
mod modifiers;
mod motor;
mod parameters;
mod request;
mod rope;
mod selection;
mod settings;
mod steering;
mod surroundings;
mod wish;
mod yaw;

pub use input::{Input, Wish};
pub use mode::Mode;
pub use modifiers::{Blend, LayeredMove, Modifiers, Tether};
pub use settings::{AirModel, MotorSettings, UpMode};

pub(crate) use context::ModeContext;
pub(crate) use mode::{Climb, CustomMove, Mantle, ModeState, WallRun};
pub(crate) use modes::walk::{plan_in_place as plan_walk, try_steer};
pub(crate) use modifiers::LayeredMotion;
pub(crate) use motor::Motor;
pub(crate) use parameters::MotorParameters;
pub(crate) use request::MoveRequest;
pub(crate) use rope::{Rope, constrain_to_rope};
pub(crate) use selection::{is_only_steering, plan_move, select_mode};
pub(crate) use surroundings::Surroundings;
pub(crate) use yaw::compute_sin_cos;

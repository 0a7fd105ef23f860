//! Hand-written scenarios: a level, characters and their inputs in one TOML file.
//!
//! ```
//! use surefoot::scenario::Scenario;
//!
//! let scenario = Scenario::parse(
//!     r#"
//!     ticks = 60
//!     collider = [{ shape = "box", size = [20, 1, 20], position = [0, -0.5, 0] }]
//!     character = [{ position = [0, 0.01, 0], input = [{ tick = 0, move = [1, 0, 0] }] }]
//!     "#,
//! )?;
//! let (mut simulation, mut script) = (scenario.simulation(), scenario.script());
//! for _ in 0..scenario.ticks() {
//!     let cues = script.cues(simulation.state());
//!     simulation.step(&cues.inputs, &cues.commands);
//! }
//! assert_eq!(simulation.state().characters()[0].position().x.round_to_int(), 4);
//! # Ok::<(), surefoot::scenario::ScenarioError>(())
//! ```

mod cast;
mod collider_keys;
mod colliders;
mod command_fields;
mod commands;
mod controller;
mod definition;
mod document;
mod error;
mod files;
mod inputs;
mod limits;
mod plot;
mod rules;
mod script;
mod shapes;
mod stage;
mod timing;
mod trace;

pub use cast::{Member, Role};
pub use definition::Scenario;
pub use error::{Cause, Place, ScenarioError, Unknown};
pub use limits::{MAX_TEXT_BYTES, MAX_VALUES};
pub use plot::Plot;
pub use rules::OpenError;
pub use script::{Cues, Script};
pub use timing::Timing;
pub use trace::Trace;

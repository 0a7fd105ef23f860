//! The wire structs of format version 2, which this build writes, with their conversions to and from the live types.
//!
//! A type that is unchanged from version 1 may be version 1's own. To change such a type, declare it here instead.

mod command;
mod hitbox;
mod level;
mod modes;
#[cfg(feature = "std")]
mod output;
mod primitives;
mod replay;
mod settings;
mod state;
mod varint;

pub use command::*;
pub use level::*;
pub use modes::*;
#[cfg(feature = "std")]
pub use output::*;
pub use replay::*;
pub use settings::*;
pub use state::*;
pub use varint::VarScalar;

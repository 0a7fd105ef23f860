//! Descriptions of every command, event and setting, for file readers and language bindings.
//!
//! Each is derived from the one Rust declaration, so code that iterates over them cannot omit one.
//!
//! | To | Use |
//! | --- | --- |
//! | List the commands, with each action as a command | [`Command::variants`](crate::Command::variants) |
//! | Build a command from dynamically typed values | [`Command::from_values`](crate::Command::from_values) |
//! | List the events | [`EventKind::variants`](crate::EventKind::variants) |
//! | Read an event as dynamically typed values | [`EventKind::name`](crate::EventKind::name), [`EventKind::values`](crate::EventKind::values) |
//! | List the settings | [`Settings::DECLARATIONS`](crate::Settings::DECLARATIONS) |
//!
//! ```
//! use surefoot::schema::Value;
//! use surefoot::{Action, CharacterId, Command};
//!
//! let freeze = Command::variants().into_iter().find(|variant| variant.name == "freeze").unwrap();
//! assert!(freeze.fields.iter().map(|field| field.name).eq(["character", "ticks"]));
//!
//! let values = [Some(Value::Character(CharacterId(7))), Some(Value::Integer(30))];
//! assert_eq!(Command::from_values("freeze", values), Ok(Command::Act(CharacterId(7), Action::Freeze { ticks: 30 })));
//! ```

pub use crate::declare::{Choice, FieldType, Setting};
pub use crate::simulation::field_value::Value;
pub use crate::simulation::variants::{Field, Presence, SchemaError, Variant};

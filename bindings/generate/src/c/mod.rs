//! The C interface: its Rust declarations, its header and its C# declarations.

mod choices;
mod commands;
mod events;
mod files;
mod layout;

pub use files::{write_csharp, write_declarations, write_header};

//! Reads the files that level editors export: OBJ, glTF and GLB, Quake `.map`, heightmaps, and baked levels.
//!
//! A file becomes an [`Imported`]: named parts and entities that a game can adjust before it adds them to a level.
//!
//! ```
//! use surefoot::import::{self, Options};
//!
//! let obj = b"o floor\nv 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\no bush\nv 0 1 0\nf 1 2 5\n";
//! let mut yard = import::read_bytes("yard.obj", obj, &Options::default())?;
//! yard.leave_out("bush");
//! assert_eq!(yard.to_level()?.colliders().len(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The importers use only float addition, subtraction, multiplication, division and square root, which IEEE 754 defines
//! to the bit, and round each coordinate once. So one file gives one fingerprint on every platform.

#![allow(clippy::disallowed_types, clippy::float_arithmetic, reason = "level files are written in floats")]

mod assembly;
mod error;
mod files;
mod format;
mod gltf;
mod heightmap;
mod imported;
pub mod limits;
mod map;
mod obj;
mod options;
mod part;
mod polygon;
mod reader;
mod report;
mod text;
mod union;
mod vector;
mod welded_mesh;

pub use error::{Cause, ImportError, Place};
pub use format::Format;
pub use imported::Imported;
pub use options::{GameMode, Options};
pub use part::Part;
pub use reader::{read_bytes, read_bytes_with_buffers, read_file};
pub use report::{Counts, Dropped, Warning};
pub use text::{DecodedText, decode_text};

#[cfg(feature = "scenario")]
pub(crate) use text::normalize_name;

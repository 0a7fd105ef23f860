//! A fixed-point 3D character controller for lockstep and rollback games: the same bits on every machine.
//!
//! Build a [`Level`] from [`Shape`]s, and give it to a [`Simulation`]. Each [`step`](Simulation::step) takes [`Input`]s and
//! [`Command`]s, and returns [`Event`]s. Only the [`State`] decides what happens next: hash it to detect a desync, and
//! [`restore`](Simulation::restore) it to roll back.
//!
//! ```
//! use surefoot::math::{Pose, Vec3};
//! use surefoot::{CharacterId, Command, EventKind, Input, Level, Shape, Simulation, Spawn};
//!
//! let mut level = Level::builder();
//! level.add(Shape::cuboid(Vec3::from_ints(40, 2, 40))?, Pose::at(Vec3::from_ints(0, -1, 0)))?;
//! let mut simulation = Simulation::new(level.build(), 60)?;
//!
//! let player = CharacterId(0);
//! simulation.step(&[], &[Command::Spawn(Spawn::new(player, Vec3::ZERO))]);
//! let events = simulation.step(&[(player, Input::toward(Vec3::X).with_jump(true))], &[]);
//! assert!(events.iter().any(|event| event.kind == EventKind::Jumped));
//! println!("tick {} has the hash {}", simulation.state().tick(), simulation.hash());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Units are metres, seconds and degrees. Axes are right-handed, and up is +Y until you change it. A character is a capsule,
//! and its position is its feet. A value beyond the [`limits`] is refused with an error.
//!
//! | To | See |
//! | --- | --- |
//! | Tune how a character moves | [`Settings`] |
//! | Swim, climb, or add a movement mode | [`Mode`], [`Preset`], [`Probe`] |
//! | Cast rays, and sweep capsules and boxes | [`World`], [`Hitbox`] |
//! | Bring your own locomotion | [`Controller`] |
//! | Draw between ticks | [`Smoother`] |
//! | Write your game's rules without floats | [`math`] |
//! | Predict, and repair the past | [`rollback`] |
//! | Write a binding | [`schema`] |
//!
//! # Features
//!
//! With `default-features = false` the crate is `no_std` + `alloc`, and has all of the above. No feature changes a hash.
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `std` | `replay`: recording, playing, verifying and comparing matches |
//! | `archive` | Verifying and playing replays of earlier simulation versions |
//! | `signing` | Ed25519 signatures on replays |
//! | `import` | `import`: OBJ, glTF, Quake maps and heightmaps |
//! | `scenario` | `scenario`: levels and inputs written in TOML, with traces and plots |
//! | `protocol` | `net`: an authoritative server and its client, with no I/O. It builds for WebAssembly. |
//! | `net` | `protocol` over QUIC and WebTransport |
//! | `ggrs` | `net::ggrs`: peer-to-peer rollback and lockstep |
//! | `rayon` | Stepping large worlds on several cores |
//! | `glam`, `glam032`, `mint` | Conversions to and from the float types of `glam` 0.34, `glam` 0.32 and `mint` |
//! | `cli` (default) | The `surefoot` command, with `archive`, `net`, `scenario` and `signing` |

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
// No float may reach a result. Only `math::float` and the layers that read and draw files opt out.
#![deny(clippy::disallowed_types, clippy::float_arithmetic)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

pub mod codec;
pub mod delta;
#[cfg(feature = "import")]
pub mod import;
pub mod limits;
pub mod math;
#[cfg(any(feature = "ggrs", feature = "protocol"))]
pub mod net;
#[cfg(feature = "std")]
pub mod output_file;
#[cfg(feature = "std")]
pub mod replay;
pub mod rollback;
#[cfg(feature = "scenario")]
pub mod scenario;
pub mod schema;

mod bot;
mod character;
mod collision;
mod declare;
mod format;
mod level;
mod movement;
mod parallel;
mod shape;
mod simulation;
mod world;

pub use bot::Bot;
pub use character::*;
pub use codec::{DecodeError, Digest};
pub use collision::*;
pub use declare::{SettingValue, SettingsError};
pub use format::SnapshotHeader;
pub use level::*;
pub use movement::*;
pub use shape::*;
pub use simulation::*;
pub use world::*;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/recipes.md")]
struct Recipes;

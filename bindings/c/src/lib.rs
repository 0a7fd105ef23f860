//! The C interface to Surefoot. It converts arguments and results, and leaves all logic to the `surefoot` crate.
//!
//! The comments on public items become those of `include/surefoot.h` and `csharp/Surefoot.g.cs`.
//!
//! # Safety
//!
//! Every pointer is null or points to what its type says, for as many items as its count says; a text ends in a zero;
//! a handle came from this library and has not been freed. That is the whole contract of each `unsafe` block here.

#![allow(clippy::missing_safety_doc, reason = "every function has the one contract above")]

#[macro_use]
mod status;
#[macro_use]
mod rules;

mod buffer;
mod builder;
mod character;
mod client;
mod client_session;
mod command;
mod controller;
mod declarations;
mod entity;
mod event;
mod game;
mod history;
mod hitbox;
mod input;
mod level;
mod modifiers;
mod probe;
mod query;
mod random;
mod replay;
mod rotation;
mod scalar;
mod server;
mod server_config;
mod settings;
mod simulation;
mod smoother;
mod token;
mod vector;
mod world;

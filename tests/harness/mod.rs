//! Random scenes, an independent reference implementation of their geometry, and checks that panic.
//!
//! The property tests feed it seeded bytes, the fuzz targets feed it a fuzzer's, and the regression tests hand it scenes.

#![allow(dead_code, reason = "each binary uses a part of it")]

pub mod crowds;
pub mod equivalence;
pub mod fast_paths;
pub mod frames;
pub mod fuzz_input;
pub mod geometry;
pub mod hulls;
pub mod invariants;
pub mod levels;
pub mod modes;
pub mod queries;
pub mod resimulation;
pub mod rollbacks;
pub mod scene;
pub mod script;
pub mod shrink;
pub mod solid;
pub mod steady;

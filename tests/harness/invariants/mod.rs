//! Checks "never inside, never through, never trapped" after every tick, against the reference geometry.
//!
//! [`record`] reduces a tick to plain data and [`checker`] judges it. [`crush`], [`escape`] and [`tunnelling`] answer
//! the checker's geometric questions. Each errs in the simulation's favour, so a violation is never a guess.

pub mod checker;
pub mod crush;
pub mod escape;
pub mod overlap;
pub mod record;
pub mod runner;
pub mod tunnelling;
pub mod violation;

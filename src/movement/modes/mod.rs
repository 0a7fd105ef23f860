//! One file for each movement mode.
//!
//! A mode's `try_select` returns its state for this tick if the mode begins or continues. Its `plan_move` reads a
//! `ModeContext`, updates the motor, and returns a `MoveRequest`. `selection.rs` gives the priority of the modes.

pub mod climb;
pub mod crouch_slide;
pub mod custom;
pub mod fly;
pub mod mantle;
pub mod swim;
pub mod walk;
pub mod wall_run;

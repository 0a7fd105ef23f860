//! How characters move, as named scenarios with measured values, through the public API alone.
//!
//! Every tick of every scenario is also simulated from a snapshot in a fresh simulation, and checked for overlaps.

mod run;
mod scene;

mod abilities;
mod any_up;
mod box_queries;
mod building;
mod commands;
mod compounds;
mod contact_events;
mod controller;
mod corrections;
mod crowds;
mod custom_modes;
mod entities;
mod exported_settings;
mod fairground;
mod flying;
mod ground;
mod hitboxes;
mod jumps;
mod ladders;
mod layered_moves;
mod ledges;
mod limits;
mod mantling;
mod mode_frames;
mod momentum;
mod movers;
mod moving_frames;
mod overflow;
mod overlaps;
mod own_settings;
mod presets;
mod probes;
mod props;
mod pushing;
mod queries;
mod refusals;
mod rendering;
mod simulation;
mod slopes;
mod stacks;
mod steps;
mod surfaces;
mod swimming;
mod teleports;
mod tethers;
mod up_centre;
mod wall_runs;
mod walls;

mod prelude {
    pub use crate::{run::*, scene::*};
    pub use surefoot::math::{Angle, Direction, Pose, Rotation, Scalar, Vec3};
    pub use surefoot::*;
}

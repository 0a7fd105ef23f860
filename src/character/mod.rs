//! The move solver: moves one capsule by a displacement, with sliding, steps, ground contact and depenetration.
//!
//! A solver function takes a [`BodyQuery`] for its collision queries, updates a [`MoveState`], and appends to a
//! [`MoveResult`]. Lengths are in 2⁻²⁰ m and cosines in 2⁻³⁰. "Horizontal" and "vertical" are relative to the body's up.

mod air_move;
mod ballistics;
mod body;
mod cache;
mod carry;
mod constraint;
mod controller;
mod crowd_push;
mod depenetration;
mod exit_search;
mod fast_paths;
mod flat_foot;
mod free_move;
mod ground_move;
mod ground_policy;
mod ground_probe;
mod ground_slide;
mod hit;
mod ledge_guard;
mod ledge_probe;
mod move_and_slide;
mod move_result;
mod move_state;
mod pair_separation;
mod parameters;
mod plane_solver;
mod probes;
mod query;
mod reference_frame;
mod relative_sweep;
mod report;
mod reshape;
mod rigid_path;
mod settings;
mod slide;
mod step_up;
mod terrain_move;
mod terrain_rest;

pub use body::{Body, Flags, Footing};
pub use controller::Controller;
pub use fast_paths::FastPaths;
pub use ground_policy::GroundPolicy;
pub use probes::{Ledge, Probe, ProbeHit};
pub use report::{Contact, Counters, Report};
pub use settings::{BodySettings, Foot, SlopeSpeed, SteepSlopes};

pub(crate) use air_move::land_if_touching_ground;
pub(crate) use ballistics::{Ballistics, update_recent_rise};
pub(crate) use body::{Ground, GroundState, PenetrationState};
pub(crate) use cache::{CollisionCache, RegionId, Scope};
pub(crate) use carry::{Push, carry_body, find_reference_frame};
pub(crate) use constraint::{ConstraintPlane, ConstraintSource};
pub(crate) use crowd_push::{find_crossed_mover, force_displacement, try_displace};
pub(crate) use depenetration::{Depenetration, classify_penetration, find_static_overlap, resolve_penetration};
pub(crate) use ground_move::validate_ground;
pub(crate) use ground_slide::project_onto_slope;
pub(crate) use move_and_slide::move_within;
pub(crate) use move_result::MoveResult;
pub(crate) use move_state::MoveState;
pub(crate) use pair_separation::PairSeparation;
pub(crate) use parameters::BodyParameters;
pub(crate) use probes::{
    LadderContact, LedgeHit, Submersion, WallContact, is_near_volume, is_step, is_touching_ladder, measure_submersion,
    probe_ladder, probe_ledge, probe_wall,
};
pub(crate) use query::{BodyQuery, QueryFilter};
pub(crate) use reference_frame::{ReferenceFrame, select_takeoff_velocity};
pub(crate) use reshape::{try_resize, try_resize_below_head, try_set_up};
pub(crate) use terrain_move::{TerrainMove, try_terrain_move};
pub(crate) use terrain_rest::Terrain;

//! Queries between an oriented box and a convex polytope, by the separating axis theorem.
//!
//! The box overlaps the polytope only if it crosses every candidate plane: those parallel to a face of either shape, or
//! to an edge of each (Ericson, "Real-Time Collision Detection", 5.2.1 and 5.5.2).

mod contact;
mod polytope;
mod queries;

pub use polytope::PositionedHull;
pub use queries::{cast_cuboid, cast_ray, compute_cuboid_separation};

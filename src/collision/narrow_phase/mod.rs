//! Exact queries against one convex primitive, with a directory for each query and a file for each shape.
//!
//! Arguments and results are in the local frame of the primitive's shape, unless a function says otherwise.
//!
//! # Input range
//!
//! Each query subtracts the primitive's origin or centre first, so every product is of a direction and an offset
//! between the query and the primitive. Such a product fits 64 bits if the offset is shorter than 8,192 m, which
//! `Direction::project_unrounded` asserts. The callers guarantee that by culling:
//!
//! - A primitive spans at most `MAX_PIECE_SPAN`, 2,040 m, on each axis.
//! - A primitive is queried only if its bounding box overlaps the query's. That box extends at most `MAX_CAST_LENGTH`,
//!   1,024 m, plus a capsule of 128 m from any point of the query, on each axis.
//! - An offset is therefore at most √3 × 3,192 m = 5,529 m long. Culling by the world box of a rotated primitive raises
//!   the first term from 3,534 m to 4,827 m, and the total to 6,823 m.
//!
//! A query's box is up to 94 m wider than its capsule can be, which adds 163 m to that.
//!
//! A sphere may be as large as the world, so the distance to it uses 128-bit products.

mod distance;
mod face;
mod highest_face;
mod impact;
mod query_shape;
mod ray_cast;
mod separating_axes;
mod shape_cast;
mod support;

pub use distance::Separation;
pub use impact::Impact;
pub use query_shape::{CastShape, ProximityShape, RayOrigin, Target};
pub use shape_cast::{InitialOverlapPolicy, PlaneSource, SeparatingPlane, Sweep};
pub use support::{DropSphere, FaceSupport, SupportSphere};

//! The geometry of colliders. A shape is validated when it is built, and is cheap to clone.
//!
//! Building bakes a shape into convex primitives, none wider than `MAX_PIECE_SPAN` except a sphere. Everything is in
//! the shape's local frame, and internal lengths count 2⁻²⁰ m.

mod baked;
mod capsule;
mod compound;
mod edge;
mod error;
mod face_index;
mod form;
mod heightfield;
mod hull;
mod mesh;
mod primitive;
mod quickhull;
mod tessellate;
mod tiled_hull;
mod triangle;
mod validation;

pub use baked::Shape;
pub use error::ShapeError;
pub use form::Form;
pub use heightfield::Heightfield;
pub use mesh::CleanUp;

pub(crate) use capsule::CapsuleShape;
pub(crate) use edge::Edge;
pub(crate) use face_index::FaceIndex;
pub(crate) use heightfield::{Cell, CellEdge, GradientBounds, Grid};
pub(crate) use hull::{Hull, HullFace};
pub(crate) use primitive::{ConvexPrimitive, PrimitiveId};
pub(crate) use triangle::Triangle;

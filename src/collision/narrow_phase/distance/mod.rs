//! The signed distance from a primitive to a segment.

mod capsule;
mod cuboid;
mod face;
mod heightfield;
pub(super) mod hull;
mod oriented_cuboid;
mod primitive;
mod separation;
pub(super) mod triangle;

pub use separation::Separation;

//! The first intersection of a ray with a primitive.

mod capsule;
mod cuboid;
mod hull;
mod primitive;
mod triangle;

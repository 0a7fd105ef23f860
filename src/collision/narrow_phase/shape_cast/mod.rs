//! The first contact of a translating capsule with a primitive.
//!
//! Face planes settle most casts with a few dot products. The rest use conservative advancement.

mod capsule;
mod face;
mod hull;
mod primitive;
mod separating_plane;
mod sweep;
mod triangle;

pub use separating_plane::{PlaneSource, SeparatingPlane};
pub use sweep::{InitialOverlapPolicy, Sweep};

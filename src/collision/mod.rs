//! Collision detection: the broad phase, and the narrow-phase queries against one convex primitive.
//!
//! Lengths are `i64` counts of 2⁻²⁰ m. Fractions and the components of directions are counts of 2⁻³⁰.

mod broad_phase;
mod capsule;
mod capsule_geometry;
mod cuboid_geometry;
mod narrow_phase;
mod oriented_box;
mod segment;
pub(crate) mod tolerance;

pub use capsule::Capsule;
pub use oriented_box::OrientedBox;

pub(crate) use broad_phase::{BvhQuery, DynamicTree, mix_cache_key};
pub(crate) use capsule_geometry::CapsuleGeometry;
pub(crate) use cuboid_geometry::CuboidGeometry;
pub(crate) use narrow_phase::{
    CastShape, DropSphere, FaceSupport, Impact, InitialOverlapPolicy, PlaneSource, ProximityShape, RayOrigin,
    SeparatingPlane, Separation, SupportSphere, Sweep, Target,
};
pub(crate) use segment::Segment;

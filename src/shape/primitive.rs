//! The convex parts that the narrow phase tests.

use super::{CapsuleShape, Hull, Triangle};
use crate::math::I64Vec3;

/// Identifies a primitive within its shape. It never reaches a result.
pub type PrimitiveId = u64;

/// One convex part of a shape.
#[derive(Clone, Copy)]
pub enum ConvexPrimitive<'a> {
    Triangle(&'a Triangle),
    /// A hull, and the position of its centre.
    Hull(&'a Hull, I64Vec3),
    /// A capsule or a sphere.
    Capsule(&'a CapsuleShape),
}

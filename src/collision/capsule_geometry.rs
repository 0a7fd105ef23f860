//! A capsule as an obstacle: a sphere collider, a capsule collider or another character.

use super::{Capsule, Segment};
use crate::math::{Direction, I64Vec3};
use crate::shape::CapsuleShape;

/// The points within `radius` of `segment`. It is a sphere if `segment.length` is zero.
#[derive(Clone, Copy, Debug)]
pub struct CapsuleGeometry {
    pub segment: Segment,
    /// Up to `WORLD_EXTENT` for a sphere, and up to half of `MAX_PIECE_SPAN` otherwise.
    pub radius: i64,
}

impl From<&CapsuleShape> for CapsuleGeometry {
    /// The geometry in the shape's local frame.
    fn from(shape: &CapsuleShape) -> Self {
        let start = I64Vec3::new(0, -shape.half_length, 0);
        Self { segment: Segment::new(start, Direction::Y, 2 * shape.half_length), radius: shape.radius }
    }
}

impl From<&Capsule> for CapsuleGeometry {
    /// The capsule must have passed [`Capsule::validate`].
    #[inline]
    fn from(capsule: &Capsule) -> Self {
        Self { segment: capsule.segment(), radius: capsule.radius.to_bits() }
    }
}

//! The public query shape.

use super::Segment;
use crate::limits::{MAX_HEIGHT, MIN_SKIN, OutOfRange, WORLD_EXTENT, check, check_each};
use crate::math::{Direction, Scalar, Vec3};

/// A capsule, positioned by its feet as a character is. Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Capsule {
    /// The lowest point along `up`.
    pub position: Vec3,
    /// The direction of the axis.
    pub up: Direction,
    /// The radius of the cylinder and of both caps.
    pub radius: Scalar,
    /// The total height, caps included. Any value up to twice `radius` gives a sphere.
    pub height: Scalar,
}

impl Capsule {
    /// A capsule whose axis is +Y.
    pub const fn upright(position: Vec3, radius: Scalar, height: Scalar) -> Self {
        Self { position, up: Direction::Y, radius, height }
    }

    /// A sphere of `radius` around `centre`.
    pub fn sphere(centre: Vec3, radius: Scalar) -> Self {
        Self::upright(centre - Direction::Y * radius, radius, radius * 2)
    }

    /// Checks the ranges that the narrow phase relies on.
    pub(crate) fn validate(&self) -> Result<(), OutOfRange> {
        check_each("position", self.position, WORLD_EXTENT * 2)?;
        check("radius", self.radius, MIN_SKIN, MAX_HEIGHT)?;
        check("height", self.height, Scalar::ZERO, MAX_HEIGHT * 2)
    }

    /// The segment between the centres of the caps. The capsule must have passed [`Self::validate`].
    #[inline]
    pub(crate) fn segment(&self) -> Segment {
        Segment::from_feet(self.position.into(), self.up, self.radius.to_bits(), self.height.to_bits())
    }
}

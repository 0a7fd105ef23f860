//! The public box for queries.

use crate::limits::{MAX_HEIGHT, MIN_SKIN, OutOfRange, WORLD_EXTENT, check, check_each};
use crate::math::{Pose, Vec3};

/// A box at any pose, with the dimensions that [`Shape::cuboid`](crate::Shape::cuboid) takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OrientedBox {
    /// The position of the centre, and the rotation about it.
    pub pose: Pose,
    /// The full edge lengths, each from 0.4 mm to 128 m.
    pub size: Vec3,
}

impl OrientedBox {
    /// Checks the ranges that the narrow phase relies on.
    pub(crate) fn validate(&self) -> Result<(), OutOfRange> {
        check_each("position", self.pose.position, WORLD_EXTENT * 2)?;
        self.size.to_array().into_iter().try_for_each(|length| check("size", length, MIN_SKIN * 2, MAX_HEIGHT * 2))
    }
}

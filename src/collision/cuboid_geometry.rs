//! An oriented box in raw units: a query's shape, or a hitbox. Unlike a hull, it needs no baking and no allocation.

use super::OrientedBox;
use crate::math::{Aabb, Direction, I64Vec3, Transform, UNIT_BITS, shift};

/// The points whose offset from `centre` along each of `axes` is within the matching component of `half_extents`.
#[derive(Clone, Copy, Debug)]
pub struct CuboidGeometry {
    pub centre: I64Vec3,
    /// Orthonormal to within rounding.
    pub axes: [Direction; 3],
    /// Each is at most 64 m, plus any margin.
    pub half_extents: I64Vec3,
}

impl CuboidGeometry {
    pub fn translated(&self, offset: I64Vec3) -> Self {
        Self { centre: self.centre + offset, ..*self }
    }

    /// Converts from the world frame to the local frame of `transform`.
    pub fn to_local(self, transform: &Transform) -> Self {
        let axes = self.axes.map(|axis| transform.direction_to_local(axis));
        Self { centre: transform.point_to_local(self.centre), axes, ..self }
    }

    pub fn aabb(&self) -> Aabb {
        let extents = [Direction::X, Direction::Y, Direction::Z].map(|axis| self.compute_extent(axis) + 1);
        Aabb::from_half_extents(self.centre, extents.into())
    }

    /// How far the box extends from its centre along `direction`.
    #[inline]
    pub fn compute_extent(&self, direction: Direction) -> i64 {
        let cosines = I64Vec3::from(self.axes.map(|axis| axis.cosine(direction).abs()));
        shift(cosines.dot(self.half_extents), UNIT_BITS)
    }

    /// The vector that has the components `coordinates` along the box's axes. It must be shorter than 8,192 m.
    pub fn combine_axes(&self, coordinates: I64Vec3) -> I64Vec3 {
        let [x, y, z] = self.axes.map(Direction::components);
        (x.mul_int(coordinates.x) + y.mul_int(coordinates.y) + z.mul_int(coordinates.z))
            .map(|sum| shift(sum, UNIT_BITS))
    }
}

impl From<&OrientedBox> for CuboidGeometry {
    /// The box must have passed [`OrientedBox::validate`].
    fn from(OrientedBox { pose, size }: &OrientedBox) -> Self {
        let transform = Transform::new(pose);
        Self {
            centre: transform.origin,
            axes: [Direction::X, Direction::Y, Direction::Z].map(|axis| transform.direction_to_world(axis)),
            half_extents: I64Vec3::from(*size).map(|length| shift(length, 1)),
        }
    }
}

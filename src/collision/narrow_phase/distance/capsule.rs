//! The distance to a sphere or a capsule.

use super::Separation;
use crate::collision::{CapsuleGeometry, Segment};

impl CapsuleGeometry {
    /// The point of the surface that is closest to `other`. For a sphere, `other` may be at any distance.
    #[inline(always)]
    pub fn separation(&self, other: &Segment) -> Separation {
        let Segment { start, axis, length, .. } = self.segment;
        let (along_axis, offset) = if length == 0 {
            // A sphere's radius may be up to `WORLD_EXTENT`, so this uses the 128-bit dot product.
            let offset = other.start - start;
            (0, offset + other.axis.with_length((-other.axis.dot(offset.into()).to_bits()).clamp(0, other.length)))
        } else {
            other.find_closest_points(start, axis, length)
        };
        let (normal, axis_distance) =
            offset.normalize_and_length().unwrap_or_else(|| (other.axis.any_perpendicular(), 0));
        let distance = axis_distance - self.radius;
        let point = start + axis.with_length(along_axis) + offset - normal.with_length_wide(distance);
        Separation::on_face(distance, normal, point)
    }
}

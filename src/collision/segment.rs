//! Line segments, and the closest points of two of them.

use super::tolerance::CONTACT_EPSILON;
use crate::math::{
    Aabb, Direction, I64Vec3, Transform, UNIT, UNIT_BITS, UpAxis, cold_path, divide, divide_wide, scale,
};

/// The squared sine, in 2⁻⁶⁰, below which two segments are nearly parallel: an angle of 2⁻⁸ radians. Below it, reducing
/// the squared sine to 30 fractional bits would leave fewer than 14 significant ones.
const NEARLY_PARALLEL_SINE_SQUARED: i64 = UNIT << 14;

/// The axis of a capsule, from the centre of its lower cap to the centre of its upper cap.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub start: I64Vec3,
    pub axis: Direction,
    /// From zero to `MAX_PIECE_SPAN`.
    pub length: i64,
    /// `axis` × `length`.
    pub span: I64Vec3,
}

impl Segment {
    #[inline(always)]
    pub fn new(start: I64Vec3, axis: Direction, length: i64) -> Self {
        debug_assert!(length >= 0, "segment length {length} is negative");
        Self { start, axis, length, span: UpAxis::new(axis).with_length(length) }
    }

    /// A segment of zero length.
    #[inline(always)]
    pub fn from_point(start: I64Vec3) -> Self {
        Self { start, axis: Direction::Y, length: 0, span: I64Vec3::ZERO }
    }

    /// The segment of a capsule whose lowest point along `up` is `feet`. `height` includes both caps.
    #[inline(always)]
    pub fn from_feet(feet: I64Vec3, up: Direction, radius: i64, height: i64) -> Self {
        let (up_axis, length) = (UpAxis::new(up), (height - 2 * radius).max(0));
        Self { start: feet + up_axis.with_length(radius), axis: up, length, span: up_axis.with_length(length) }
    }

    #[inline(always)]
    pub fn end(&self) -> I64Vec3 {
        self.start + self.span
    }

    #[inline(always)]
    pub fn translated(&self, offset: I64Vec3) -> Self {
        Self { start: self.start + offset, ..*self }
    }

    /// The bounding box of a capsule of `radius` around the segment.
    #[inline(always)]
    pub fn aabb(&self, radius: i64) -> Aabb {
        let endpoints = if self.axis == Direction::Y {
            Aabb { min: self.start, max: self.end() }
        } else {
            cold_path();
            Aabb::from_point(self.start).swept(self.span)
        };
        endpoints.expanded(radius)
    }

    /// Converts from the world frame to the local frame of `transform`.
    #[inline(always)]
    pub fn to_local(self, transform: &Transform) -> Self {
        let start = transform.point_to_local(self.start);
        if transform.is_rotated() {
            Self::new(start, transform.direction_to_local(self.axis), self.length)
        } else {
            Self { start, ..self }
        }
    }

    /// Finds the closest points of `self` and another segment, given by `start`, `direction` and `length`.
    ///
    /// Returns the distance from `start` to the other segment's closest point, and the offset from that point to the
    /// closest point of `self`. Every point of one segment must be within 8,192 m of every point of the other.
    ///
    /// The closest points of the two lines are clamped in turn (Ericson, "Real-Time Collision Detection", 5.1.9).
    /// For parallel segments the highest pair is chosen, because its height distinguishes a wall from a step.
    #[inline(always)]
    pub(super) fn find_closest_points(&self, start: I64Vec3, direction: Direction, length: i64) -> (i64, I64Vec3) {
        let offset = self.start - start;
        if direction == self.axis {
            let axis = UpAxis::new(direction);
            let start_projection = axis.project(offset);
            let along_other = (start_projection + self.length).clamp(0, length);
            let along_self = (along_other - start_projection).clamp(0, self.length);
            return (along_other, offset + axis.with_length(along_self - along_other));
        }
        // Most edges are below the capsule. If `self.axis` points away from the other segment, `self.start` is closest.
        let start_projection = direction.project(offset);
        let offset_to_start = offset - direction.with_length(start_projection.clamp(0, length));
        if self.length == 0 || self.axis.project_unrounded(offset_to_start) > CONTACT_EPSILON * UNIT {
            return (start_projection.clamp(0, length), offset_to_start);
        }
        let cosine = self.axis.cosine(direction);
        // Working in the plane perpendicular to `direction` preserves precision when the segments are nearly parallel.
        let lateral_axis = self.axis.components() - direction.with_length(cosine);
        let sine_squared = lateral_axis.dot(lateral_axis);
        let approach = -(offset - direction.with_length(start_projection)).dot(lateral_axis);
        let along_self = if sine_squared < NEARLY_PARALLEL_SINE_SQUARED {
            self.solve_nearly_parallel(lateral_axis, approach)
        } else if approach <= 0 {
            0
        } else {
            divide(approach, sine_squared >> UNIT_BITS).min(self.length)
        };
        let unclamped = start_projection + scale(along_self, cosine);
        let along_other = unclamped.clamp(0, length);
        let offset = offset - direction.with_length(along_other);
        let along_self =
            if along_other == unclamped { along_self } else { (-self.axis.project(offset)).clamp(0, self.length) };
        (along_other, if along_self == 0 { offset } else { offset + self.axis.with_length(along_self) })
    }

    /// The distance along `self` to the point closest to a nearly parallel line, by 128-bit division.
    ///
    /// `lateral_axis` is the part of `self.axis` perpendicular to the line. `approach` is its unrounded dot product
    /// with the offset from `self.start` to the line.
    #[inline]
    fn solve_nearly_parallel(&self, lateral_axis: I64Vec3, approach: i64) -> i64 {
        if lateral_axis.max_abs() * self.length < CONTACT_EPSILON * UNIT {
            return self.length;
        }
        let distance = divide_wide(i128::from(approach) << UNIT_BITS, lateral_axis.dot(lateral_axis).into());
        distance.clamp(0, self.length.into()) as i64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::METRE;

    fn metres(x: i64, y: i64, z: i64) -> I64Vec3 {
        I64Vec3::new(x, y, z).mul_int(METRE)
    }

    /// From the origin to (0, 4, 0).
    fn vertical_segment() -> Segment {
        Segment::new(I64Vec3::ZERO, Direction::Y, 4 * METRE)
    }

    #[test]
    fn skew_segments_are_closest_at_interior_points() {
        let closest = vertical_segment().find_closest_points(metres(-3, 1, 2), Direction::X, 10 * METRE);
        assert_eq!(closest, (3 * METRE, metres(0, 0, -2)));
    }

    #[test]
    fn closest_points_are_clamped_to_both_segments() {
        let find_closest = |start| vertical_segment().find_closest_points(start, Direction::X, 2 * METRE);
        assert_eq!(find_closest(metres(1, 3, 0)), (0, metres(-1, 0, 0)));
        assert_eq!(find_closest(metres(-5, 6, 0)), (2 * METRE, metres(3, -2, 0)));
        assert_eq!(find_closest(metres(-1, -3, 0)), (METRE, metres(0, 3, 0)));
    }

    #[test]
    fn parallel_segments_choose_the_highest_pair() {
        let find_closest = |length| vertical_segment().find_closest_points(metres(1, 1, 0), Direction::Y, length);
        assert_eq!(find_closest(2 * METRE), (2 * METRE, metres(-1, 0, 0)));
        assert_eq!(find_closest(9 * METRE), (3 * METRE, metres(-1, 0, 0)));
    }

    #[test]
    fn nearly_parallel_segments_find_their_crossing() {
        // The other segment has a slope of 1 in 1,024, and crosses x = 0 at y = 3 m.
        let direction = I64Vec3::new(1, 1024, 0).direction().unwrap();
        let start = I64Vec3::new(-3 * METRE / 1024, 0, METRE);
        let (distance, offset) = vertical_segment().find_closest_points(start, direction, 8 * METRE);
        assert!((distance - 3 * METRE).abs() <= METRE / 256, "distance is {distance}");
        assert!((offset - metres(0, 0, -1)).max_abs() <= CONTACT_EPSILON, "offset is {offset:?}");
    }

    #[test]
    fn a_capsule_shorter_than_its_diameter_is_a_sphere() {
        let segment = Segment::from_feet(I64Vec3::ZERO, Direction::Y, METRE, METRE);
        assert_eq!((segment.start, segment.end()), (metres(0, 1, 0), metres(0, 1, 0)));
    }
}

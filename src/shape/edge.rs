//! The edges of convex faces, with their unit vectors baked so that queries need only dot products.

use crate::math::{Direction, I32Vec3, I64Vec3};

/// One edge of a face, directed anticlockwise about the face's normal.
#[derive(Clone, Copy)]
pub struct Edge {
    /// Relative to the triangle's origin or the hull's centre.
    pub start: I32Vec3,
    pub direction: Direction,
    /// The edge's normal in the plane of the face, pointing away from the face.
    pub outward: Direction,
    /// At most √3 × `MAX_PIECE_SPAN`, which is below 2³².
    pub length: u32,
}

impl Edge {
    /// `start` and `end` belong to one primitive, and `normal` is the face's.
    #[inline]
    pub(super) fn new(start: I64Vec3, end: I64Vec3, normal: Direction) -> Self {
        let (direction, length) = (end - start).normalize_and_length().unwrap_or((Direction::X, 0));
        debug_assert!(length <= i64::from(u32::MAX), "edge length {length} does not fit 32 bits");
        let outward = Direction::from_components(direction.cross_components(normal));
        Self { start: I32Vec3::new(start), direction, outward, length: length as u32 }
    }
}

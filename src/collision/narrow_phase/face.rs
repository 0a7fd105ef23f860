//! A convex polygon as the queries see it. Triangles and the faces of hulls share this.

use crate::collision::Segment;
use crate::collision::tolerance::CONTACT_EPSILON;
use crate::math::{Direction, I64Vec3, UNIT};
use crate::shape::{Edge, Hull, HullFace, Triangle};

/// One side of a face, with the heights of a segment above it.
///
/// The edges, and every segment passed with them, are relative to the triangle's origin or the hull's centre.
pub struct OrientedFace<'a> {
    pub normal: Direction,
    pub edges: &'a [Edge],
    /// The signed distances from the plane to the segment's start and end, along `normal`.
    pub heights: (i64, i64),
}

impl<'a> OrientedFace<'a> {
    /// The side of `triangle` that the midpoint of `segment` is on.
    #[inline(always)]
    pub fn from_triangle(triangle: &'a Triangle, segment: &Segment) -> Self {
        let start = triangle.normal.project(segment.start);
        let end = start + triangle.normal.project(segment.span);
        let (normal, heights) =
            if start + end >= 0 { (triangle.normal, (start, end)) } else { (-triangle.normal, (-start, -end)) };
        Self { normal, edges: &triangle.edges, heights }
    }

    /// The outer side of `face`.
    #[inline(always)]
    pub fn from_hull_face(hull: &'a Hull, face: &HullFace, segment: &Segment) -> Self {
        Self { normal: face.normal, edges: hull.edges(face), heights: compute_heights(face, segment) }
    }
}

/// The signed distances from the plane of `face` to the start and end of `segment`, which is relative to the hull's
/// centre.
#[inline(always)]
pub fn compute_heights(face: &HullFace, segment: &Segment) -> (i64, i64) {
    let start = face.normal.project(segment.start) - face.distance;
    (start, start + face.normal.project(segment.span))
}

/// Whether `point` projects onto the face bounded by `edges`. The boundary is inclusive, by [`CONTACT_EPSILON`], so
/// that a shared edge belongs to both of its faces.
#[inline(always)]
pub fn projects_onto_face(edges: &[Edge], point: I64Vec3) -> bool {
    edges.iter().all(|edge| {
        let offset = point - edge.start.get();
        let distance_outside = edge.outward.project_unrounded(offset);
        // Without the test along the edge, the tolerance would extend far past the tip of a sliver.
        distance_outside < -CONTACT_EPSILON * UNIT
            || distance_outside <= CONTACT_EPSILON * UNIT
                && (-CONTACT_EPSILON..=i64::from(edge.length) + CONTACT_EPSILON)
                    .contains(&edge.direction.project(offset))
    })
}

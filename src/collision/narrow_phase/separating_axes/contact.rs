//! The contact point of a box and a polytope that touch.

use super::polytope::{Plane, Polytope};
use crate::collision::tolerance::{CONTACT_EPSILON, PLANE_TOLERANCE, SLOP};
use crate::collision::{CuboidGeometry, Separation};
use crate::math::{Direction, I64Vec3, UNIT, ratio};

/// The part of a segment that is inside a convex volume, as fractions of the segment.
pub struct ClippedSegment {
    pub entry: i64,
    pub exit: i64,
    /// The normal of the plane that the segment enters through. `None` if it starts inside.
    pub entry_normal: Option<Direction>,
}

/// Clips the segment from `start` to `start + span` by each of `planes` (Cyrus and Beck, 1978).
pub fn clip_segment(planes: impl Iterator<Item = Plane>, start: I64Vec3, span: I64Vec3) -> Option<ClippedSegment> {
    let mut clipped = ClippedSegment { entry: 0, exit: UNIT, entry_normal: None };
    for plane in planes {
        let (height, approach) = (plane.compute_height(start), -plane.normal.project(span));
        match (height > 0, height > approach) {
            (true, true) => return None,
            (true, false) if ratio(height, approach) >= clipped.entry => {
                (clipped.entry, clipped.entry_normal) = (ratio(height, approach), Some(plane.normal));
            }
            // The epsilon gives a triangle a thickness, so that rounding cannot put its exit before its entry.
            (false, true) => clipped.exit = clipped.exit.min(ratio(height - CONTACT_EPSILON, approach)),
            _ => {}
        }
    }
    (clipped.entry <= clipped.exit).then_some(clipped)
}

/// The contact on `polytope` of a `cuboid` that touches it along `normal`. Its `distance` is zero.
///
/// The point is the mean of the vertices of the two shapes' intersection, so for a face or an edge it is near the middle
/// of the contact region.
pub fn compute_contact(polytope: &impl Polytope, cuboid: &CuboidGeometry, normal: Direction) -> Separation {
    let centre = cuboid.centre - polytope.origin();
    let inflated = CuboidGeometry { half_extents: cuboid.half_extents + I64Vec3::splat(SLOP), ..*cuboid };
    let get_endpoints = |clipped: ClippedSegment, start: I64Vec3, span: I64Vec3| {
        [clipped.entry, clipped.exit].map(|fraction| start + span.scaled(fraction))
    };
    let on_polytope_edges = polytope.edges().filter_map(|(start, span)| {
        Some(get_endpoints(clip_segment(inflated.faces(), start - centre, span)?, start, span))
    });
    let on_cuboid_edges = inflated.edges().filter_map(|(start, span)| {
        Some(get_endpoints(clip_segment(polytope.bounding_planes(), centre + start, span)?, centre + start, span))
    });
    // The rounded planes of a very acute edge intersect far outside the polytope.
    let is_on_polytope = |&point: &I64Vec3| polytope.measure_distance(point) <= SLOP;
    let vertices = on_polytope_edges.flatten().chain(on_cuboid_edges.flatten().filter(is_on_polytope));
    let (sum, count) = vertices.fold((I64Vec3::ZERO, 0), |(sum, count), vertex| (sum + vertex, count + 1));
    let mean = if count > 0 { sum.div_int(count) } else { centre - normal.with_length(cuboid.compute_extent(normal)) };

    let rank_face = |face: &Plane| (face.compute_height(mean).min(-2 * PLANE_TOLERANCE), face.normal.cosine(normal));
    let face = polytope.faces().max_by_key(rank_face).expect("a polytope has faces");
    let point = polytope.origin() + mean - face.normal.with_length(face.compute_height(mean));
    Separation { distance: 0, on_edge: face.normal != normal, normal, point, surface_normal: face.normal }
}

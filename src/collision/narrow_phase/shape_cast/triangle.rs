//! The shape cast against a triangle.

use super::{PlaneSource, SeparatingPlane, Sweep};
use crate::collision::narrow_phase::distance::triangle::compute_separation;
use crate::collision::narrow_phase::face::OrientedFace;
use crate::collision::tolerance::{MAX_SWEEP_LENGTH, PLANE_TOLERANCE, SLOP};
use crate::collision::{Impact, Separation};
use crate::math::{Direction, I64Vec3, UNIT_BITS, shift};
use crate::shape::Triangle;

/// Tries the face plane, the floor plane and an edge plane, in order of cost, before it iterates.
#[inline(never)]
pub fn cast_capsule(
    triangle: &Triangle,
    sweep: &Sweep,
    limit: i64,
    separating_plane: &mut Option<SeparatingPlane>,
) -> Option<Impact> {
    let segment = sweep.segment.translated(-triangle.origin);
    let face = OrientedFace::from_triangle(triangle, &segment);
    let (gap, approach) = (face.heights.0.min(face.heights.1) - sweep.radius, -face.normal.project(sweep.motion));
    let mut start = 0;
    // The face plane rejects most triangles. It is also why an edge shared by coplanar triangles never causes a hit.
    if gap > -PLANE_TOLERANCE {
        *separating_plane = Some(SeparatingPlane { normal: face.normal, gap, source: PlaneSource::Face });
        start = sweep.intersect_plane(0, gap, approach).filter(|&fraction| fraction <= limit)?;
    }
    if let Some(plane) = sweep.floor.and_then(|floor| find_floor_plane(triangle, sweep, floor)) {
        *separating_plane = Some(plane);
        return None;
    }
    if gap > -PLANE_TOLERANCE
        && let Some(impact) = face.find_interior_impact(sweep, triangle.origin, start, approach)
    {
        return Some(impact);
    }
    if let Some(plane) = find_edge_plane(&face, sweep, segment.start) {
        let entry = sweep.intersect_plane(0, plane.gap, -plane.normal.project(sweep.motion));
        *separating_plane = Some(plane);
        start = start.max(entry.filter(|&fraction| fraction <= limit)?);
    }
    cast_iteratively(triangle, sweep, start, limit, separating_plane)
}

/// The plane with the normal `floor` through the triangle's highest vertex, if the whole sweep stays above it.
///
/// Beyond a convex edge the ground descends, so the current ground plane rejects every triangle on the far side.
#[inline(always)]
fn find_floor_plane(triangle: &Triangle, sweep: &Sweep, floor: Direction) -> Option<SeparatingPlane> {
    let [_, second, third] = &triangle.edges;
    let triangle_top =
        floor.project_unrounded(second.start.get()).max(floor.project_unrounded(third.start.get())).max(0);
    let segment_bottom = floor.project_unrounded(sweep.segment.start - triangle.origin)
        + floor.project_unrounded(sweep.segment.span).min(0);
    let gap = shift(segment_bottom - triangle_top, UNIT_BITS) - sweep.radius;
    let plane = SeparatingPlane { normal: floor, gap, source: PlaneSource::Floor };
    (gap + floor.project(sweep.motion).min(0) >= -SLOP).then_some(plane)
}

/// A plane through one edge that faces the segment's final position, if the capsule starts outside that plane. `start`
/// is the segment's initial start point, relative to the triangle's origin.
///
/// Projected along the edge, the triangle is a ray from the origin. That 2D problem costs much less than the 3D
/// distance.
#[inline(always)]
fn find_edge_plane(face: &OrientedFace, sweep: &Sweep, start: I64Vec3) -> Option<SeparatingPlane> {
    let (final_start, span) = (start + sweep.motion, sweep.segment.span);
    let (mut edge, mut max_distance) = (&face.edges[0], i64::MIN);
    for candidate in face.edges {
        let distance = candidate.outward.project_unrounded(final_start - candidate.start.get());
        if distance > max_distance {
            (edge, max_distance) = (candidate, distance);
        }
    }
    // In the projection, X is `edge.outward` and Y is `face.normal`.
    let start_2d = I64Vec3::new(max_distance >> UNIT_BITS, face.heights.0 + face.normal.project(sweep.motion), 0);
    let span_2d = I64Vec3::new(edge.outward.project(span), face.heights.1 - face.heights.0, 0);
    // This also keeps the products of two lengths below within 64 bits.
    if !start_2d.is_within(MAX_SWEEP_LENGTH) {
        return None;
    }
    let to_segment = match (start_2d.dot(span_2d), (start_2d + span_2d).dot(span_2d)) {
        (0.., _) => start_2d,
        (_, ..=0) => start_2d + span_2d,
        _ => I64Vec3::new(span_2d.y, -span_2d.x, 0).mul_int((start_2d.x * span_2d.y - start_2d.y * span_2d.x).signum()),
    };
    let normal_2d = to_segment.direction().filter(|_| to_segment.x > 0)?.components();
    let project_2d = |x: i64, y: i64| shift(x * normal_2d.x + y * normal_2d.y, UNIT_BITS);
    let normal = Direction::from_components(edge.outward.components().zip(face.normal.components(), project_2d));
    let gap = normal.project(start - edge.start.get()) + project_2d(span_2d.x, span_2d.y).min(0) - sweep.radius;
    (gap > SLOP).then_some(SeparatingPlane { normal, gap, source: PlaneSource::ClosestPoint(MAX_SWEEP_LENGTH) })
}

#[inline(never)]
fn cast_iteratively(
    triangle: &Triangle,
    sweep: &Sweep,
    start: i64,
    limit: i64,
    separating_plane: &mut Option<SeparatingPlane>,
) -> Option<Impact> {
    sweep.advance_conservatively(
        start,
        limit,
        separating_plane,
        Separation::normal_baseline,
        #[inline(always)]
        |segment| compute_separation(triangle, segment),
    )
}

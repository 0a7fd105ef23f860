//! The distance to a convex hull, from its face planes.

use super::face::{ClosestFeature, EdgePoint};
use super::{Separation, cuboid};
use crate::collision::Segment;
use crate::collision::narrow_phase::face::{OrientedFace, projects_onto_face};
use crate::collision::narrow_phase::highest_face::{climb_to_highest_face, compute_min_height};
use crate::collision::tolerance::{CONTACT_EPSILON, CULL_MARGIN, MAX_NEWTON_ITERATIONS};
use crate::math::{I64Vec3, UNIT};
use crate::shape::{FaceIndex, Hull, HullFace};
use core::cmp::max_by_key;

/// `centre` is the position of the hull. The other functions in this file take a segment relative to it.
#[inline(always)]
pub fn compute_separation(hull: &Hull, centre: I64Vec3, segment: &Segment) -> Separation {
    let segment = segment.translated(-centre);
    let translate = |separation: Separation| Separation { point: centre + separation.point, ..separation };
    if let Some(cuboid) = &hull.cuboid
        && let Some(separation) = cuboid::compute_separation(cuboid, &segment)
    {
        return translate(separation);
    }
    translate(compute_centred_separation(hull, &segment))
}

#[inline(never)]
fn compute_centred_separation(hull: &Hull, segment: &Segment) -> Separation {
    if let Some(separation) = hull.face_index.as_ref().and_then(|index| search_adjacent_faces(hull, index, segment)) {
        return separation;
    }
    // The plane that the segment is farthest outside belongs to the closest face, if a face is closest. It also gives
    // the least penetration.
    let face = hull.faces.iter().min_by_key(|face| -compute_min_height(face, segment)).expect("a hull has faces");
    let oriented = OrientedFace::from_hull_face(hull, face, segment);
    if oriented.heights.0.max(oriented.heights.1) <= 0 {
        return search_all_faces(hull, segment).unwrap_or_else(|| oriented.compute_penetration(segment));
    }
    match oriented.find_closest_feature(segment) {
        ClosestFeature::Interior(separation) => separation,
        ClosestFeature::Intersection => oriented.compute_penetration(segment),
        ClosestFeature::Boundary(point) if is_global_minimum(hull, face, &point, segment) => {
            compute_edge_separation(hull, face, &oriented, &point)
        }
        ClosestFeature::Boundary(_) => {
            search_all_faces(hull, segment).unwrap_or_else(|| oriented.compute_penetration(segment))
        }
    }
}

/// Moves from face to closer face until a feature is closer than all those around it, and so than every other (Lin and
/// Canny, "A Fast Algorithm for Incremental Distance Calculation", 1991). Returns `None` if it cannot prove that.
///
/// A segment that intersects the hull gets the exit through the face that is locally the least deep.
#[inline(never)]
fn search_adjacent_faces(hull: &Hull, index: &FaceIndex, segment: &Segment) -> Option<Separation> {
    let (highest, _) = climb_to_highest_face(hull, index, segment, None);
    let mut face = highest;
    for _ in 0..MAX_NEWTON_ITERATIONS {
        let oriented = OrientedFace::from_hull_face(hull, face, segment);
        if oriented.heights.0.max(oriented.heights.1) <= 0 {
            return None;
        }
        let point = match oriented.find_closest_feature(segment) {
            ClosestFeature::Interior(separation) => return Some(separation),
            ClosestFeature::Intersection => {
                return Some(OrientedFace::from_hull_face(hull, highest, segment).compute_penetration(segment));
            }
            ClosestFeature::Boundary(point) => point,
        };
        match find_closer_face(hull, face, &point, segment) {
            Some(closer) => face = closer,
            None => return Some(compute_edge_separation(hull, face, &oriented, &point)),
        }
    }
    None
}

/// A face that may be closer to `segment` than `point`, the closest point of `face`, or `None` if there is none.
fn find_closer_face<'a>(
    hull: &'a Hull,
    face: &'a HullFace,
    point: &EdgePoint,
    segment: &Segment,
) -> Option<&'a HullFace> {
    let (edges, across_edge) = (hull.edges(face), hull.adjacent_face(face, point.edge_index));
    let vertex = match point.along_edge {
        0 => edges[point.edge_index].start,
        along if along == i64::from(edges[point.edge_index].length) => {
            edges[(point.edge_index + 1) % edges.len()].start
        }
        _ => return (!is_global_minimum(hull, face, point, segment)).then_some(across_edge),
    };
    // A vertex is closest if the segment is outside one of its faces, and no edge leads from it towards the segment.
    let measure_height = |face: &HullFace| face.normal.project(point.offset);
    let (mut is_outside, mut steepest) = (false, (i64::MIN, face, 0));
    for (incident_face, edge_index) in hull.find_incident_edges(face, vertex) {
        is_outside |= measure_height(incident_face) > CULL_MARGIN;
        let advance = hull.edges(incident_face)[edge_index].direction.project(point.offset);
        if advance > steepest.0 {
            steepest = (advance, incident_face, edge_index);
        }
    }
    let (advance, near_face, edge_index) = steepest;
    let far_face = hull.adjacent_face(near_face, edge_index);
    (advance > 0 || !is_outside).then(|| max_by_key(near_face, far_face, |face| measure_height(face)))
}

/// Whether `point`, the closest point of `face`, is also the closest point of the hull. That holds if it is in the
/// interior of an edge and the adjacent face is no closer.
#[inline]
fn is_global_minimum(hull: &Hull, face: &HullFace, point: &EdgePoint, segment: &Segment) -> bool {
    let edge = &hull.edges(face)[point.edge_index];
    let adjacent_normal = hull.adjacent_face(face, point.edge_index).normal;
    let outside_adjacent = adjacent_normal.cross_components(edge.direction).dot(point.offset);
    // A short offset cannot resolve a small tilt, which can bring a long segment much closer to the adjacent face.
    let is_outside_adjacent = outside_adjacent > CONTACT_EPSILON * UNIT
        || outside_adjacent >= -CONTACT_EPSILON * UNIT
            && adjacent_normal.project(segment.span).abs() <= CONTACT_EPSILON;
    // On a sliver face, rounding may have selected the opposite edge.
    let is_outside_face = edge.outward.project_unrounded(point.offset) >= -2 * CONTACT_EPSILON * UNIT;
    point.along_edge > 0 && point.along_edge < i64::from(edge.length) && is_outside_adjacent && is_outside_face
}

/// Tests every face whose plane part of `segment` is outside. Returns `None` if `segment` intersects the hull.
fn search_all_faces(hull: &Hull, segment: &Segment) -> Option<Separation> {
    let (mut closest, mut min_squared_depth) = (None::<(&HullFace, EdgePoint)>, u64::MAX);
    for face in &hull.faces {
        let mut oriented = OrientedFace::from_hull_face(hull, face, segment);
        let (start_height, end_height) = oriented.heights;
        if start_height.max(end_height) <= 0 {
            if start_height.min(end_height) < -CONTACT_EPSILON {
                for (height, endpoint) in [(start_height, segment.start), (end_height, segment.end())] {
                    if height > -CULL_MARGIN && projects_onto_face(oriented.edges, endpoint) {
                        min_squared_depth = min_squared_depth.min((CONTACT_EPSILON - height).pow(2) as u64);
                    }
                }
                continue;
            }
            // Far outside a very acute edge, a segment can lie in the planes of both faces to within rounding.
            oriented.heights = (0, 0);
        }
        match oriented.find_closest_feature(segment) {
            ClosestFeature::Interior(separation) => return Some(separation),
            ClosestFeature::Intersection => return None,
            ClosestFeature::Boundary(point) if is_global_minimum(hull, face, &point, segment) => {
                return Some(compute_edge_separation(hull, face, &oriented, &point));
            }
            ClosestFeature::Boundary(point) if closest.is_some_and(|(_, best)| best.sort_key <= point.sort_key) => {}
            ClosestFeature::Boundary(point) => closest = Some((face, point)),
        }
    }
    // If the segment is just behind a face that is closer still, it was outside another face only by rounding.
    let (face, point) = closest.filter(|(_, point)| point.squared_distance <= min_squared_depth)?;
    Some(compute_edge_separation(hull, face, &OrientedFace::from_hull_face(hull, face, segment), &point))
}

/// The surface normal is that of whichever of the edge's two faces is better aligned with the contact normal.
#[inline]
fn compute_edge_separation(hull: &Hull, face: &HullFace, oriented: &OrientedFace, point: &EdgePoint) -> Separation {
    let separation = oriented.compute_edge_separation(point);
    let adjacent_normal = hull.adjacent_face(face, point.edge_index).normal;
    let prefers_adjacent = adjacent_normal.cosine(separation.normal) > face.normal.cosine(separation.normal);
    Separation { surface_normal: if prefers_adjacent { adjacent_normal } else { face.normal }, ..separation }
}

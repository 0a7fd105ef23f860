//! The distance to one convex face.

use super::Separation;
use crate::collision::Segment;
use crate::collision::narrow_phase::face::{OrientedFace, projects_onto_face};
use crate::collision::tolerance::CONTACT_EPSILON;
use crate::math::{I64Vec3, UNIT, ratio};

/// The point of a face's boundary that is closest to a segment.
#[derive(Clone, Copy)]
pub struct EdgePoint {
    /// In squared length units. It saturates at 2,048 m, which is beyond the reach of every query.
    pub squared_distance: u64,
    /// The key that candidates are compared by: `squared_distance`, plus its rounding error if the point is a vertex.
    /// An edge is never farther than its own endpoint, and choosing the endpoint would give an inaccurate normal.
    pub sort_key: u64,
    /// From this point to the closest point of the segment.
    pub offset: I64Vec3,
    pub edge_index: usize,
    /// The distance from the start of the edge.
    pub along_edge: i64,
}

/// The part of a face that is closest to a segment.
pub enum ClosestFeature {
    /// The closest endpoint of the segment projects onto the face.
    Interior(Separation),
    /// The segment intersects the face.
    Intersection,
    /// An edge or a vertex is closest.
    Boundary(EdgePoint),
}

impl OrientedFace<'_> {
    /// The separation of the endpoint with the lower height, if it projects onto the face. If the heights are equal to
    /// within rounding, the end is preferred to the start.
    #[inline(always)]
    pub fn find_interior_separation(&self, segment: &Segment) -> Option<Separation> {
        let (start, end) = self.heights;
        let (height, point) = if end <= start + CONTACT_EPSILON && projects_onto_face(self.edges, segment.end()) {
            (end, segment.end())
        } else if start <= end + CONTACT_EPSILON && segment.length > 0 && projects_onto_face(self.edges, segment.start)
        {
            (start, segment.start)
        } else {
            return None;
        };
        Some(Separation::on_face(start.min(end), self.normal, point - self.normal.with_length(height)))
    }

    #[inline(always)]
    pub(super) fn find_closest_feature(&self, segment: &Segment) -> ClosestFeature {
        let (start, end) = self.heights;
        if start.min(end) > 0 {
            if let Some(separation) = self.find_interior_separation(segment) {
                return ClosestFeature::Interior(separation);
            }
        } else if start.max(end) >= 0 {
            let crossing_fraction = if start == end { 0 } else { ratio(start, start - end) };
            if projects_onto_face(self.edges, segment.start + segment.span.scaled(crossing_fraction)) {
                return ClosestFeature::Intersection;
            }
        }
        self.find_closest_edge(segment)
    }

    #[inline(never)]
    fn find_closest_edge(&self, segment: &Segment) -> ClosestFeature {
        let mut closest: Option<EdgePoint> = None;
        for (edge_index, edge) in self.edges.iter().enumerate() {
            // The closest point can be on an edge only if part of the segment is outside that edge.
            let start_outside = edge.outward.project_unrounded(segment.start - edge.start.get());
            if start_outside + edge.outward.project_unrounded(segment.span).max(0) < -2 * CONTACT_EPSILON * UNIT {
                continue;
            }
            let (along_edge, offset) =
                segment.find_closest_points(edge.start.get(), edge.direction, edge.length.into());
            let squared_distance = offset.length_squared();
            let is_vertex = along_edge == 0 || along_edge == i64::from(edge.length);
            let sort_key = squared_distance.saturating_add(if is_vertex { 2 * offset.sum_abs() as u64 } else { 0 });
            if closest.is_none_or(|closest| sort_key < closest.sort_key) {
                closest = Some(EdgePoint { squared_distance, sort_key, offset, edge_index, along_edge });
            }
        }
        closest
            .filter(|closest| closest.squared_distance > 0)
            .map_or(ClosestFeature::Intersection, ClosestFeature::Boundary)
    }

    /// The separation along the face normal of a segment that intersects the face or is behind it.
    pub(super) fn compute_penetration(&self, segment: &Segment) -> Separation {
        let (height, point) = (self.heights.0, segment.start).min((self.heights.1, segment.end()));
        Separation::on_face(height.min(0), self.normal, point - self.normal.with_length(height))
    }

    #[inline(always)]
    pub(super) fn compute_edge_separation(&self, closest: &EdgePoint) -> Separation {
        let edge = &self.edges[closest.edge_index];
        let (normal, distance) =
            closest.offset.normalize_with_length_squared(closest.squared_distance).unwrap_or((self.normal, 0));
        let point = edge.start.get() + edge.direction.with_length(closest.along_edge);
        Separation { distance, on_edge: true, normal, point, surface_normal: self.normal }
    }
}

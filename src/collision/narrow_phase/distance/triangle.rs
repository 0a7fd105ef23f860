//! The distance to a triangle.

use super::Separation;
use super::face::ClosestFeature;
use crate::collision::Segment;
use crate::collision::narrow_phase::face::OrientedFace;
use crate::shape::Triangle;

#[inline(always)]
pub fn compute_separation(triangle: &Triangle, segment: &Segment) -> Separation {
    let segment = segment.translated(-triangle.origin);
    let face = OrientedFace::from_triangle(triangle, &segment);
    let separation = match face.find_closest_feature(&segment) {
        ClosestFeature::Interior(separation) => separation,
        ClosestFeature::Intersection => face.compute_penetration(&segment),
        ClosestFeature::Boundary(closest) => face.compute_edge_separation(&closest),
    };
    Separation { point: triangle.origin + separation.point, ..separation }
}

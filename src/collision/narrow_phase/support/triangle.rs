//! Resting contact with either side of a triangle.

use super::{FaceSupport, SupportSphere};
use crate::collision::narrow_phase::face::projects_onto_face;
use crate::collision::tolerance::WALL_CONTACT_GAPS;
use crate::math::{Direction, I64Vec3};
use crate::shape::Triangle;

#[inline(always)]
pub fn find_support_face(
    triangle: &Triangle,
    sphere: &SupportSphere,
    translation: Option<I64Vec3>,
) -> Option<FaceSupport> {
    let normal = if sphere.matches_normal(triangle.normal) {
        triangle.normal
    } else {
        Some(-triangle.normal).filter(|&back_normal| sphere.matches_normal(back_normal))?
    };
    let centre = sphere.centre - triangle.origin;
    let support = FaceSupport::from_face(&triangle.edges, centre, sphere.radius, normal.project(centre), translation)?;
    Some(support.with_normals(normal, sphere.normal))
}

#[inline(always)]
pub fn visit_touching_faces(triangle: &Triangle, centre: I64Vec3, radius: i64, mut visit: impl FnMut(Direction, i64)) {
    let centre = centre - triangle.origin;
    let height = triangle.normal.project(centre);
    let gap = height.abs() - radius;
    if WALL_CONTACT_GAPS.contains(&gap) && projects_onto_face(&triangle.edges, centre) {
        visit(if height > 0 { triangle.normal } else { -triangle.normal }, gap);
    }
}

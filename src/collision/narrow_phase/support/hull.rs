//! Resting contact with the faces of a convex hull.

use super::{FaceSupport, SupportSphere};
use crate::collision::narrow_phase::face::projects_onto_face;
use crate::collision::tolerance::WALL_CONTACT_GAPS;
use crate::math::{Direction, I64Vec3};
use crate::shape::Hull;

#[inline(always)]
pub fn find_support_face(
    hull: &Hull,
    hull_centre: I64Vec3,
    sphere: &SupportSphere,
    translation: Option<I64Vec3>,
) -> Option<FaceSupport> {
    let centre = sphere.centre - hull_centre;
    for face in &hull.faces {
        if sphere.matches_normal(face.normal) {
            let height = face.normal.project(centre) - face.distance;
            if let Some(support) = FaceSupport::from_face(hull.edges(face), centre, sphere.radius, height, translation)
            {
                return Some(support.with_normals(face.normal, sphere.normal));
            }
        }
    }
    None
}

/// `centre` is the sphere's, relative to the hull's centre.
#[inline(always)]
pub fn visit_touching_faces(hull: &Hull, centre: I64Vec3, radius: i64, mut visit: impl FnMut(Direction, i64)) {
    for face in &hull.faces {
        let gap = face.normal.project(centre) - face.distance - radius;
        // This plane separates the sphere from the whole hull.
        if gap > *WALL_CONTACT_GAPS.end() {
            return;
        }
        if gap >= *WALL_CONTACT_GAPS.start() && projects_onto_face(hull.edges(face), centre) {
            visit(face.normal, gap);
        }
    }
}

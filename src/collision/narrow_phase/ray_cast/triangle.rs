//! The ray cast against a triangle.

use crate::collision::Impact;
use crate::collision::narrow_phase::face::projects_onto_face;
use crate::collision::tolerance::CONTACT_EPSILON;
use crate::math::{I64Vec3, ratio, scale};
use crate::shape::Triangle;

/// The ray hits if any point of it projects onto the triangle and is within [`CONTACT_EPSILON`] of the plane.
///
/// A grazing ray stays that close over a long distance. Testing only the exact crossing would let it pass between two
/// adjacent triangles whose planes round differently.
pub fn cast_ray(triangle: &Triangle, start: I64Vec3, motion: I64Vec3) -> Option<Impact> {
    let offset = start - triangle.origin;
    let (height, normal_motion) = (triangle.normal.project(offset), triangle.normal.project(motion));
    let (normal, height, approach) = if normal_motion < 0 {
        (triangle.normal, height, -normal_motion)
    } else {
        (-triangle.normal, -height, normal_motion)
    };
    if approach == 0 || !(-CONTACT_EPSILON..=approach).contains(&height) {
        return None;
    }
    let mut fraction = ratio(height.max(0), approach);
    for edge in &triangle.edges {
        let start_outside = edge.outward.project(offset - edge.start.get());
        let outward_motion = edge.outward.project(motion);
        // If the ray is outside this edge at `fraction` and inside it elsewhere, try the point where it crosses the
        // edge. The two conditions imply that `outward_motion` is not zero, and that the ratio is from zero to one.
        if start_outside + scale(outward_motion, fraction) > CONTACT_EPSILON / 2
            && start_outside.min(start_outside + outward_motion) <= 0
        {
            let edge_fraction = ratio(start_outside, -outward_motion);
            if (height - scale(approach, edge_fraction)).abs() <= CONTACT_EPSILON {
                fraction = edge_fraction;
            }
        }
    }
    projects_onto_face(&triangle.edges, offset + motion.scaled(fraction))
        .then(|| Impact::from_ray_hit(fraction, normal, start, motion))
}

//! The distance to a hull that is an axis-aligned box in its local frame, by clamping.

use super::Separation;
use crate::collision::Segment;
use crate::collision::tolerance::CONTACT_EPSILON;
use crate::math::{Aabb, Direction, I64Vec3, UNIT};

/// Returns `None` if the general hull test is needed: `segment` touches `cuboid`, or is tilted towards it.
#[inline(always)]
pub fn compute_separation(cuboid: &Aabb, segment: &Segment) -> Option<Separation> {
    let is_vertical = segment.axis == Direction::Y;
    // Of equally close points the highest is chosen, because its height distinguishes a wall from a step.
    let along_segment = if is_vertical { (cuboid.max.y - segment.start.y).clamp(0, segment.length) } else { 0 };
    let segment_point = segment.start + I64Vec3::new(0, along_segment, 0);
    let point = segment_point.max(cuboid.min).min(cuboid.max);
    let offset = segment_point - point;
    let max_component = offset.max_abs();
    let is_closest =
        is_vertical || segment.length == 0 || segment.axis.project_unrounded(offset) > CONTACT_EPSILON * UNIT;
    if !is_closest || max_component <= 2 * CONTACT_EPSILON {
        return None;
    }
    let (axis, component) = if offset.y.abs() == max_component {
        (Direction::Y, offset.y)
    } else if offset.x.abs() == max_component {
        (Direction::X, offset.x)
    } else {
        (Direction::Z, offset.z)
    };
    let surface_normal = if component > 0 { axis } else { -axis };
    // The boundary of a face is inclusive, as in `projects_onto_face`.
    if offset.sum_abs() <= max_component + CONTACT_EPSILON {
        return Some(Separation::on_face(max_component, surface_normal, point));
    }
    let (normal, distance) = offset.normalize_and_length()?;
    Some(Separation { distance, on_edge: true, normal, point, surface_normal })
}

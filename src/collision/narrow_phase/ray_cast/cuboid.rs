//! The ray cast against a hull that is an axis-aligned box in its local frame.

use crate::collision::Impact;
use crate::collision::tolerance::CONTACT_EPSILON;
use crate::math::{Aabb, Direction, I64Vec3, ratio};

/// Finds the last face plane that the ray enters, with one division, and tests whether it enters within the face.
#[inline]
pub fn cast_ray(cuboid: &Aabb, start: I64Vec3, motion: I64Vec3) -> Option<Impact> {
    let (below, above) = ((cuboid.min - start).to_array(), (start - cuboid.max).to_array());
    let (mut entry_gap, mut entry_approach, mut entry_normal) = (0, 1, Direction::Y);
    for (axis, normal) in [Direction::X, Direction::Y, Direction::Z].into_iter().enumerate() {
        let (gap, is_below) = (below[axis].max(above[axis]), below[axis] > above[axis]);
        let approach = if is_below { motion.to_array()[axis] } else { -motion.to_array()[axis] };
        if gap > approach.max(0) {
            return None;
        }
        // Here a positive `gap` is at most `approach`, so the products fit.
        if gap.max(0) * entry_approach > entry_gap * approach.abs() {
            (entry_gap, entry_approach, entry_normal) = (gap, approach, if is_below { -normal } else { normal });
        }
    }
    if entry_gap == 0 {
        return Some(Impact::from_ray_inside(start, motion));
    }
    let impact = Impact::from_ray_hit(ratio(entry_gap, entry_approach), entry_normal, start, motion);
    cuboid.expanded(CONTACT_EPSILON).contains(&Aabb::from_point(impact.point)).then_some(impact)
}

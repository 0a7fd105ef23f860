//! The slab test of a moving box against stationary boxes, which lets a long cast skip empty space.

use super::{Aabb, I64Vec3, METRE, UNIT, UNIT_BITS};

/// The limit on each component of the motion: 1,024 m, plus slack for the rounding of a subdivided or rotated motion.
const MAX_MOTION: i64 = 1025 * METRE;

/// Covers the rounding of the reciprocals, and the treatment of a zero component of the motion as one length unit.
const ROUNDING_MARGIN: i64 = 4;

/// A box and its translation. Its tests are conservative: they may report a near miss as a hit.
pub struct SweptAabb {
    aabb: Aabb,
    motion: I64Vec3,
    /// 2⁶⁰ divided by the magnitude of each component of `motion`, so that the slab test needs no division.
    reciprocals: I64Vec3,
    /// The fraction of `motion` that is tested, from zero to one. A cast lowers it at each hit.
    pub limit: i64,
}

impl SweptAabb {
    /// Each component of `motion` is at most 1,024 m.
    #[inline]
    pub fn new(aabb: Aabb, motion: I64Vec3, limit: i64) -> Self {
        debug_assert!(motion.max_abs() <= MAX_MOTION, "a component of the motion {motion:?} exceeds 1,024 m");
        debug_assert!((0..=UNIT).contains(&limit), "limit {limit} is outside 0..=1");
        let reciprocals = motion.map(|component| UNIT * UNIT / component.abs().max(1));
        Self { aabb: aabb.expanded(ROUNDING_MARGIN), motion, reciprocals, limit }
    }

    /// The same motion, from a box that is moved by `offset`.
    #[inline]
    pub fn translated(&self, offset: I64Vec3) -> Self {
        Self { aabb: self.aabb.translated(offset), ..*self }
    }

    /// The bounding box of the motion up to `limit`.
    #[inline]
    pub fn aabb(&self) -> Aabb {
        self.aabb.swept(self.motion.scaled(self.limit))
    }

    /// The box at the start of the motion.
    pub fn start(&self) -> &Aabb {
        &self.aabb
    }

    pub fn motion(&self) -> I64Vec3 {
        self.motion
    }

    /// A lower bound on the fraction at which the box first overlaps `target`, or `None` if it does not by `limit`.
    /// `target` may be at any distance.
    #[inline(always)]
    pub fn entry_fraction(&self, target: &Aabb) -> Option<i64> {
        let (to_min, to_max) = (target.min - self.aabb.max, target.max - self.aabb.min);
        let x = intersect_slab(self.motion.x, self.reciprocals.x, to_min.x, to_max.x);
        let y = intersect_slab(self.motion.y, self.reciprocals.y, to_min.y, to_max.y);
        let z = intersect_slab(self.motion.z, self.reciprocals.z, to_min.z, to_max.z);
        let (entry, exit) = (x.0.max(y.0).max(z.0).max(0), x.1.min(y.1).min(z.1));
        (entry <= exit.min(self.limit << UNIT_BITS)).then_some(entry >> UNIT_BITS)
    }
}

/// The times, in 2⁻⁶⁰ of the motion, at which `motion` enters and leaves the interval `min..=max` on one axis.
#[inline(always)]
fn intersect_slab(motion: i64, reciprocal: i64, min: i64, max: i64) -> (i64, i64) {
    let (near, far) = if motion < 0 { (-max, -min) } else { (min, max) };
    // Clamping `distance` to just outside the motion keeps the product within 3 × 2⁶⁰.
    let time_at = |distance: i64| distance.max(-1).min(motion.abs() + 2) * reciprocal;
    (time_at(near), time_at(far))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A cube with edges of 2 m, centred at (`x`, `y`, 0) m.
    fn cube_at(x: i64, y: i64) -> Aabb {
        Aabb::from_point(I64Vec3::new(x, y, 0).mul_int(METRE)).expanded(METRE)
    }

    fn sweep_along_x(metres: i64, limit: i64) -> SweptAabb {
        SweptAabb::new(cube_at(0, 0), I64Vec3::new(metres * METRE, 0, 0), limit)
    }

    #[test]
    fn entry_fraction_is_a_tight_lower_bound_in_both_directions() {
        for sign in [1, -1] {
            let entry = sweep_along_x(sign * 1024, UNIT).entry_fraction(&cube_at(sign * 514, 0)).unwrap();
            assert!((UNIT / 2 - 2 * ROUNDING_MARGIN..=UNIT / 2).contains(&entry), "entry is {entry}");
        }
    }

    #[test]
    fn an_initial_overlap_enters_at_zero() {
        assert_eq!(sweep_along_x(0, UNIT).entry_fraction(&cube_at(1, 0)), Some(0));
    }

    #[test]
    fn grazing_contact_is_a_hit() {
        assert!(sweep_along_x(10, UNIT).entry_fraction(&cube_at(5, 2)).is_some());
        assert!(sweep_along_x(10, UNIT).entry_fraction(&cube_at(12, 0)).is_some());
    }

    #[test]
    fn targets_off_the_path_or_past_the_limit_are_missed() {
        let swept = sweep_along_x(10, UNIT / 2);
        for target in [cube_at(-3, 0), cube_at(4, 3), cube_at(8, 0), cube_at(1 << 22, 0), Aabb::EMPTY] {
            assert_eq!(swept.entry_fraction(&target), None, "target is {target:?}");
        }
    }
}

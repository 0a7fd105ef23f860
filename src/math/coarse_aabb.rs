//! A compact bounding box, for scanning many with vector instructions.

use super::{Aabb, I64Vec3};
use wide::i32x4;

/// The number of low bits dropped from a coordinate, which leaves a resolution of 4 mm.
const SHIFT: u32 = 12;
/// Beyond any coordinate in the world, with room to expand a box.
const MAX_COORDINATE: i64 = (1 << 30) - 1;

/// An [`Aabb`] with both corners rounded down. That is monotonic, so boxes that overlap still do.
#[derive(Clone, Copy)]
pub struct CoarseAabb {
    min: i32x4,
    max: i32x4,
}

impl CoarseAabb {
    pub fn is_empty(&self) -> bool {
        self.min.simd_gt(self.max).any()
    }

    /// The box with about `margin`, which is less than the world's extent, added on every side.
    pub fn expanded(&self, margin: i64) -> Self {
        let margin = i32x4::splat((margin >> SHIFT) as i32);
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline(always)]
    pub fn contains(&self, other: &Self) -> bool {
        (self.min.simd_gt(other.min) | other.max.simd_gt(self.max)).none()
    }

    #[inline(always)]
    pub fn new(aabb: &Aabb) -> Self {
        let quantize = |corner: I64Vec3| {
            let I64Vec3 { x, y, z } = corner.map(|length| (length >> SHIFT).clamp(-MAX_COORDINATE, MAX_COORDINATE));
            i32x4::from_array([x as i32, y as i32, z as i32, 0])
        };
        Self { min: quantize(aabb.min), max: quantize(aabb.max) }
    }

    /// True if the original boxes overlap, and possibly if they are within 4 mm of each other.
    #[inline(always)]
    pub fn may_overlap(&self, other: &Self) -> bool {
        (self.min.simd_gt(other.max) | other.min.simd_gt(self.max)).none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::METRE;

    #[test]
    fn touching_boxes_overlap_and_separate_ones_do_not_anywhere_in_the_world() {
        for centre in [0, 12_345, 1 << 41, -1 << 41] {
            let aabb = Aabb::from_point(I64Vec3::splat(centre)).expanded(METRE);
            let overlaps = |offset| CoarseAabb::new(&aabb).may_overlap(&CoarseAabb::new(&aabb.translated(offset)));
            for axis in [[1, 0, 0], [0, -1, 0], [0, 0, 1]].map(I64Vec3::from) {
                assert!(overlaps(axis.mul_int(2 * METRE)));
                assert!(!overlaps(axis.mul_int(2 * METRE + (1 << SHIFT))));
            }
            assert!(!CoarseAabb::new(&aabb).may_overlap(&CoarseAabb::new(&Aabb::EMPTY)));
        }
    }
}

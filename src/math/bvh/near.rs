//! Nearest-first traversal with a rounded box, for short sweeps through dense geometry.
//!
//! A capsule that rests on a fine mesh has thousands of triangles in its bounding box, and touches only a few. Culling by
//! the Euclidean distance between boxes, and shortening the sweep at each hit, visits little more than those few.

use super::Bvh;
use super::node::{LEAF_BIT, Node, STACK_CAPACITY, SplatAabb, WIDTH};
use crate::math::{Aabb, I64Vec3};
use wide::{i16x8, i32x4, i32x8};

/// Gaps are scaled so that the radius has at most this many bits. Larger gaps saturate at 15 bits, and are still culled.
const RADIUS_BITS: u32 = 14;
/// Covers the rounding of both boxes on three axes, in quantised units.
const ROUNDING_MARGIN: i64 = 3;

/// The points within a radius of a box, in quantised coordinates.
struct RoundedBox {
    core: SplatAabb,
    /// The number of low bits dropped from a gap.
    gap_shift: u32,
    /// The least result of [`Self::measure_children`] that is out of range.
    distance_limit: i16x8,
}

impl RoundedBox {
    /// `radius` is in quantised units, and below 2²⁹.
    #[inline(always)]
    fn new(core: SplatAabb, radius: i64) -> Self {
        let gap_shift = (radius.ilog2() + 1).saturating_sub(RADIUS_BITS);
        let squared_radius = ((radius >> gap_shift) + 1).pow(2) >> i16::BITS;
        Self { core, gap_shift, distance_limit: i16x8::splat(squared_radius as i16 + 1) }
    }

    /// For each child of `node`, a scaled lower bound on its squared distance from the core. Also returns a mask of the
    /// children that are in range.
    #[inline(always)]
    fn measure_children(&self, node: &Node) -> ([i16; 2 * WIDTH], u32) {
        let mut sums = i16x8::ZERO;
        for axis in 0..3 {
            let gaps = node.compute_gaps(&self.core, axis).map(|gaps: i32x4| gaps >> self.gap_shift);
            // At most one of a child's two gaps on an axis is positive.
            let gaps = i16x8::from_i32x8_saturate(wide::bytemuck::cast::<_, i32x8>(gaps)).max(i16x8::ZERO);
            sums = sums.saturating_add(gaps.mul_keep_high(gaps));
        }
        let [a, b, c, d, e, f, g, h] = sums.to_array();
        let distances = sums.saturating_add(i16x8::from_array([e, f, g, h, a, b, c, d]));
        (distances.to_array(), distances.simd_lt(self.distance_limit).to_bitmask() % (1 << WIDTH))
    }
}

/// A child that waits to be visited. It packs the distance above the node and the lane, so that entries sort by distance.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct StackEntry(u64);

impl StackEntry {
    #[inline(always)]
    fn new(distance: i16, node_index: u32, lane: usize) -> Self {
        Self((distance as u64) << 48 | (lane as u64) << 32 | u64::from(node_index))
    }

    #[inline(always)]
    fn unpack(self) -> (usize, usize) {
        (self.0 as u32 as usize, (self.0 >> 32) as usize % WIDTH)
    }
}

impl Bvh {
    /// Calls `visit` with each item that may come within `radius` of `core` as that moves by `motion`, up to the fraction
    /// `limit`. `visit` returns the new limit, or a negative value to stop. `radius` is less than 256 m.
    #[inline]
    pub fn visit_near_sweep(
        &self,
        core: &Aabb,
        radius: i64,
        motion: I64Vec3,
        mut limit: i64,
        mut visit: impl FnMut(u32) -> i64,
    ) {
        if limit < 0 || !self.aabb.overlaps(&core.swept(motion).expanded(radius)) {
            return;
        }
        let sweep_core = |limit| SplatAabb::new(&self.quantize(&core.swept(motion.scaled(limit))));
        let mut query = RoundedBox::new(sweep_core(limit), (radius >> self.quantization_shift) + ROUNDING_MARGIN);
        let mut stack = [StackEntry::default(); STACK_CAPACITY];
        // The first `stale_len` entries were measured against a longer sweep.
        let (mut stack_len, mut stale_len, mut child) = (0, 0, 0);
        loop {
            if child & LEAF_BIT == 0 {
                let ((distances, mut lanes), first) = (query.measure_children(&self.nodes[child as usize]), stack_len);
                while lanes != 0 {
                    let lane = lanes.trailing_zeros() as usize % WIDTH;
                    lanes &= lanes - 1;
                    let (entry, mut index) = (StackEntry::new(distances[lane], child, lane), stack_len);
                    while index > first && stack[index - 1] < entry {
                        stack[index] = stack[index - 1];
                        index -= 1;
                    }
                    stack[index] = entry;
                    stack_len += 1;
                }
            } else {
                let new_limit = visit(child & !LEAF_BIT);
                if new_limit < 0 {
                    return;
                } else if new_limit < limit {
                    (limit, query.core, stale_len) = (new_limit, sweep_core(new_limit), stack_len);
                }
            }
            child = loop {
                let Some(top) = stack_len.checked_sub(1) else { return };
                let ((node_index, lane), is_stale) = (stack[top].unpack(), top < stale_len);
                (stack_len, stale_len) = (top, stale_len.min(top));
                let node = &self.nodes[node_index];
                if !is_stale || query.measure_children(node).1 >> lane & 1 != 0 {
                    break node.children[lane];
                }
            };
        }
    }
}

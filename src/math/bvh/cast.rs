//! Front-to-back traversal with a moving box, written to avoid unpredictable branches.

use super::Bvh;
use super::node::{LEAF_BIT, Node, STACK_CAPACITY, WIDTH};
use crate::math::{SweptAabb, UNIT_BITS};
use core::hint::select_unpredictable;

/// The significant bits in the reciprocal of the motion's longest component. A shorter one's has up to twice as many.
const RECIPROCAL_BITS: u32 = 15;

/// One axis of a moving box, in quantised coordinates.
struct AxisSweep {
    /// The initial coordinates of the faces that point along and against the motion.
    leading: i64,
    trailing: i64,
    /// The signed time to travel one unit. Its magnitude is at most 2³⁰.
    reciprocal: i64,
}

/// A moving box in quantised coordinates. It must intersect the tree's box, so that its distances fit 32 bits and their
/// products with the reciprocals fit 64.
struct QuantizedSweep {
    axes: [AxisSweep; 3],
    /// The number of fractional bits in a time. The whole motion takes a time of one.
    time_bits: u32,
}

impl QuantizedSweep {
    #[inline(always)]
    fn new(bvh: &Bvh, swept: &SweptAabb) -> Self {
        let start = swept.start().translated(-bvh.aabb.min);
        let [min, max, motion] =
            [start.min, start.max, swept.motion()].map(|vector| vector.map(|length| length >> bvh.quantization_shift));
        let longest = motion.max_abs().max(1);
        let time_bits = longest.ilog2() + 1 + RECIPROCAL_BITS;
        // This covers the rounding of coordinates and reciprocals, and the cap on the reciprocal of a short component.
        let margin = 3 + (longest >> (RECIPROCAL_BITS - 2));
        let sweep_axis = |min: i64, max: i64, motion: i64| {
            let reciprocal = ((1 << time_bits) / motion.abs().max(1)).min(1 << (2 * RECIPROCAL_BITS));
            if motion < 0 {
                AxisSweep { leading: min - margin, trailing: max + margin, reciprocal: -reciprocal }
            } else {
                AxisSweep { leading: max + margin, trailing: min - margin, reciprocal }
            }
        };
        let axes = [
            sweep_axis(min.x, max.x, motion.x),
            sweep_axis(min.y, max.y, motion.y),
            sweep_axis(min.z, max.z, motion.z),
        ];
        Self { axes, time_bits }
    }

    /// For each child of `node`: a lower bound on the entry fraction, and whether the box enters by the fraction
    /// `limit`. The bound is meaningful only for a child that is entered.
    #[inline(always)]
    fn intersect_children(&self, node: &Node, limit: i64) -> [(i64, bool); WIDTH] {
        let time_shift = 2 * UNIT_BITS - self.time_bits;
        let (mut entry, mut exit) = ([0; WIDTH], [(limit << UNIT_BITS) >> time_shift; WIDTH]);
        for (axis, sweep) in self.axes.iter().enumerate() {
            let (min, max) = (&node.min[axis], &node.max[axis]);
            let (near, far) = if sweep.reciprocal < 0 { (max, min) } else { (min, max) };
            for lane in 0..WIDTH {
                entry[lane] = entry[lane].max((i64::from(near[lane]) - sweep.leading) * sweep.reciprocal);
                exit[lane] = exit[lane].min((i64::from(far[lane]) - sweep.trailing) * sweep.reciprocal);
            }
        }
        core::array::from_fn(|lane| ((entry[lane] << time_shift) >> UNIT_BITS, entry[lane] <= exit[lane]))
    }
}

impl Bvh {
    /// Calls `visit` with each item that `swept` may hit, roughly nearest first. `visit` may lower `swept.limit`.
    #[inline(always)]
    pub fn cast(&self, swept: &mut SweptAabb, mut visit: impl FnMut(u32, &mut SweptAabb)) {
        if self.nodes.is_empty() || swept.entry_fraction(&self.aabb).is_none() {
            return;
        }
        match self.nodes[..] {
            [Node { children: [0, 0, 0, only_child], .. }] => visit(only_child & !LEAF_BIT, swept),
            _ => self.cast_through_nodes(swept, visit),
        }
    }

    #[inline(never)]
    fn cast_through_nodes(&self, swept: &mut SweptAabb, mut visit: impl FnMut(u32, &mut SweptAabb)) {
        let sweep = QuantizedSweep::new(self, swept);
        // A key packs an entry fraction above a child, so that keys sort without branches. A miss is −1.
        let (mut stack, mut stack_len) = ([0_i64; STACK_CAPACITY], 1);
        while stack_len > 0 {
            stack_len -= 1;
            let (entry, child) = (stack[stack_len] >> u32::BITS, stack[stack_len] as u32);
            if entry > swept.limit {
                continue;
            }
            if child & LEAF_BIT != 0 {
                visit(child & !LEAF_BIT, swept);
                continue;
            }
            let node = &self.nodes[child as usize];
            let intersections = sweep.intersect_children(node, swept.limit);
            let mut keys: [i64; WIDTH] = core::array::from_fn(|lane| {
                let (entry, is_hit) = intersections[lane];
                select_unpredictable(is_hit, entry << u32::BITS | i64::from(node.children[lane]), -1)
            });
            // A sorting network, in descending order, so that the nearest child is popped first.
            for (a, b) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
                (keys[a], keys[b]) = (keys[a].max(keys[b]), keys[a].min(keys[b]));
            }
            for key in keys {
                stack[stack_len] = key;
                stack_len += usize::from(key >= 0);
            }
        }
    }
}

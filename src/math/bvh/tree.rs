//! The tree, and its overlap query.

use super::build::{Item, build_subtree};
use super::node::{COORDINATE_BITS, LEAF_BIT, Node, QuantizedAabb, STACK_CAPACITY, SplatAabb, WIDTH};
use crate::math::{Aabb, I64Vec3};
use alloc::vec::Vec;

/// A hierarchy over fewer than 2³¹ boxes. An item is the index of its box in the sequence that the tree was built from.
#[derive(Clone, Default)]
pub struct Bvh {
    /// The root is first. It is empty if there are no items.
    pub(super) nodes: Vec<Node>,
    pub(super) aabb: Aabb,
    /// The number of low bits dropped from a length to give a quantised coordinate.
    pub(super) quantization_shift: u32,
    /// Retained so that a rebuild does not allocate.
    scratch: Vec<Item>,
}

impl Bvh {
    /// Builds a tree that will not be rebuilt, and frees its spare memory.
    pub fn new(aabbs: impl Iterator<Item = Aabb> + Clone) -> Self {
        let mut bvh = Self::default();
        bvh.rebuild(aabbs);
        bvh.scratch = Vec::new();
        bvh.nodes.shrink_to_fit();
        bvh
    }

    /// Replaces every item, reusing the allocations.
    pub fn rebuild(&mut self, aabbs: impl Iterator<Item = Aabb> + Clone) {
        self.aabb = aabbs.clone().fold(Aabb::EMPTY, |union, aabb| union.union(&aabb));
        self.quantization_shift = (64 - self.aabb.size().max_abs().leading_zeros()).saturating_sub(COORDINATE_BITS);
        let mut items = core::mem::take(&mut self.scratch);
        items.clear();
        items.extend(aabbs.zip(0..).map(|(aabb, item)| (self.quantize(&aabb), item)));
        debug_assert!(items.len() < LEAF_BIT as usize, "an item index does not fit 31 bits");
        self.nodes.clear();
        if !items.is_empty() {
            build_subtree(&mut self.nodes, &mut items);
        }
        self.scratch = items;
    }

    /// The exact union of the items' boxes.
    pub fn aabb(&self) -> Aabb {
        self.aabb
    }

    /// Calls `visit` with each item that may overlap `region`, and a box that contains the item, until it returns
    /// false.
    #[inline]
    pub fn visit_while(&self, region: &Aabb, mut visit: impl FnMut(u32, Aabb) -> bool) {
        if !self.aabb.overlaps(region) {
            return;
        }
        let region = SplatAabb::new(&self.quantize(region));
        let (mut stack, mut stack_len) = ([0; STACK_CAPACITY], 1);
        while stack_len > 0 {
            stack_len -= 1;
            let node = &self.nodes[stack[stack_len] as usize];
            let mut lanes = node.find_overlapping_lanes(&region);
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % WIDTH;
                lanes &= lanes - 1;
                let child = node.children[lane];
                if child & LEAF_BIT == 0 {
                    stack[stack_len] = child;
                    stack_len += 1;
                } else if !visit(child & !LEAF_BIT, self.dequantize_child(node, lane)) {
                    return;
                }
            }
        }
    }

    /// Calls `visit` with each item that may overlap `region`, and a box that contains the item.
    #[inline]
    pub fn visit(&self, region: &Aabb, mut visit: impl FnMut(u32, Aabb)) {
        self.visit_while(region, |item, aabb| {
            visit(item, aabb);
            true
        });
    }

    /// The number of items that [`Self::visit`] would report, or `max_count` if that is less. It must be positive.
    pub fn count_up_to(&self, region: &Aabb, max_count: usize) -> usize {
        let mut count = 0;
        self.visit_while(region, |_, _| {
            count += 1;
            count < max_count
        });
        count
    }

    /// Both corners round down. That is monotonic, so boxes that overlap still do.
    #[inline(always)]
    pub(super) fn quantize(&self, aabb: &Aabb) -> QuantizedAabb {
        const LIMIT: i64 = 1 << COORDINATE_BITS;
        let quantize_length = |length: i64| (length >> self.quantization_shift).clamp(-LIMIT, LIMIT) as i32;
        let quantize_corner = |corner: I64Vec3| (corner - self.aabb.min).to_array().map(quantize_length);
        QuantizedAabb { min: quantize_corner(aabb.min), max: quantize_corner(aabb.max) }
    }

    /// A box that contains the child in `lane`.
    #[inline(always)]
    fn dequantize_child(&self, node: &Node, lane: usize) -> Aabb {
        let corner = |axes: &[[i32; WIDTH]; 3], round_up: i64| {
            let quantized = I64Vec3::new(axes[0][lane].into(), axes[1][lane].into(), axes[2][lane].into());
            self.aabb.min + quantized.map(|coordinate| (coordinate + round_up) << self.quantization_shift)
        };
        Aabb { min: corner(&node.min, 0), max: corner(&node.max, 1) }
    }
}

//! The nodes of the tree, and their quantised boxes.

use wide::i32x4;

/// The number of children of a node.
pub const WIDTH: usize = 4;
/// The bit that is set in a child that is an item index, and clear in one that is a node index.
pub const LEAF_BIT: u32 = 1 << 31;
/// Median splits keep 2³¹ items within 16 levels, and a traversal leaves at most three siblings on the stack per level.
pub const STACK_CAPACITY: usize = 16 * (WIDTH - 1) + WIDTH;
/// Quantised coordinates are within ±2²⁹, so the difference of two fits an `i32`.
pub const COORDINATE_BITS: u32 = 29;

/// A box relative to the tree's minimum corner, in units of 2^`quantization_shift` length units, rounded down.
#[derive(Clone, Copy)]
pub struct QuantizedAabb {
    pub min: [i32; 3],
    pub max: [i32; 3],
}

impl QuantizedAabb {
    pub const EMPTY: Self = Self { min: [i32::MAX; 3], max: [i32::MIN; 3] };

    pub fn union(self, other: Self) -> Self {
        Self {
            min: [0, 1, 2].map(|axis| self.min[axis].min(other.min[axis])),
            max: [0, 1, 2].map(|axis| self.max[axis].max(other.max[axis])),
        }
    }
}

/// A [`QuantizedAabb`] with each coordinate in every lane.
pub struct SplatAabb {
    min: [i32x4; 3],
    max: [i32x4; 3],
}

impl SplatAabb {
    #[inline(always)]
    pub fn new(aabb: &QuantizedAabb) -> Self {
        let splat = |[x, y, z]: [i32; 3]| [i32x4::splat(x), i32x4::splat(y), i32x4::splat(z)];
        Self { min: splat(aabb.min), max: splat(aabb.max) }
    }
}

/// The children's boxes are indexed by axis and then by lane, so that one instruction tests all four.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Node {
    pub min: [[i32; WIDTH]; 3],
    pub max: [[i32; WIDTH]; 3],
    pub children: [u32; WIDTH],
}

impl Node {
    /// An unused lane has an inverted box, which is far from every query, and whose gaps still fit an `i32`.
    pub const EMPTY: Self = Self { min: [[1 << 30; WIDTH]; 3], max: [[-1 << 30; WIDTH]; 3], children: [0; WIDTH] };

    /// How far each child is above `region` on `axis`, and how far below. Both are at most zero if they overlap on it.
    #[inline(always)]
    pub fn compute_gaps(&self, region: &SplatAabb, axis: usize) -> [i32x4; 2] {
        [i32x4::from_array(self.min[axis]) - region.max[axis], region.min[axis] - i32x4::from_array(self.max[axis])]
    }

    /// A mask with a bit for each lane whose box overlaps `region`.
    #[inline(always)]
    pub fn find_overlapping_lanes(&self, region: &SplatAabb) -> u32 {
        let mut is_apart = i32x4::ZERO;
        for axis in 0..3 {
            is_apart |= i32x4::from_array(self.min[axis]).simd_gt(region.max[axis])
                | region.min[axis].simd_gt(i32x4::from_array(self.max[axis]));
        }
        is_apart.to_bitmask() ^ ((1 << WIDTH) - 1)
    }
}

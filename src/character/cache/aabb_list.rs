//! A list of boxes with 8-bit coordinates, tested sixteen at a time.

use crate::math::{Aabb, I64Vec3};
use alloc::vec::Vec;
use wide::u8x16;

const LANE_COUNT: usize = 16;
/// The bound of a lane that holds no box. It exceeds every limit.
const UNUSED: u8 = u8::MAX;
const MAX_COORDINATE: i64 = UNUSED as i64 - 1;
/// Fractional bits of [`QuantizedAabbList::scale`].
const SCALE_BITS: u32 = 40;

/// Sixteen boxes, one in each lane: the minimum x, y and z, then `MAX_COORDINATE` minus the maximum x, y and z.
#[derive(Clone)]
#[repr(align(16))]
struct Block([[u8; LANE_COUNT]; 6]);

/// Boxes inside a region, indexed from zero and quantized to 1/254 of the region's size.
///
/// Quantization is monotonic, so boxes that overlap still overlap afterwards.
#[derive(Clone, Default)]
pub struct QuantizedAabbList {
    origin: I64Vec3,
    /// Quantized units per unit of length, on each axis.
    scale: I64Vec3,
    blocks: Vec<Block>,
    len: usize,
}

impl QuantizedAabbList {
    /// Removes every box, and sets the region that later boxes and queries must lie in.
    pub fn reset(&mut self, region: &Aabb) {
        self.origin = region.min;
        self.scale = region.size().map(|side| (MAX_COORDINATE << SCALE_BITS) / side.max(1));
        self.blocks.clear();
        self.len = 0;
    }

    /// Keeps only the first `len` boxes.
    pub fn truncate(&mut self, len: usize) {
        self.blocks.truncate(len.div_ceil(LANE_COUNT));
        if let Some(block) = self.blocks.get_mut(len / LANE_COUNT) {
            block.0[0][len % LANE_COUNT..].fill(UNUSED);
        }
        self.len = len;
    }

    #[inline(always)]
    fn quantize(&self, point: I64Vec3) -> I64Vec3 {
        let quantized = (point - self.origin).zip(self.scale, |length, scale| (length * scale) >> SCALE_BITS);
        let is_in_range = |coordinate| (0..=MAX_COORDINATE).contains(&coordinate);
        debug_assert!(quantized.to_array().into_iter().all(is_in_range), "{point:?} is outside the region");
        quantized
    }

    /// Appends `aabb`, which must lie in the region.
    #[inline(always)]
    pub fn push(&mut self, aabb: &Aabb) {
        let (min, max) = (self.quantize(aabb.min), I64Vec3::splat(MAX_COORDINATE) - self.quantize(aabb.max));
        let (block_index, lane) = (self.len / LANE_COUNT, self.len % LANE_COUNT);
        if lane == 0 {
            self.blocks.push(Block([[UNUSED; LANE_COUNT]; 6]));
        }
        for (lanes, bound) in self.blocks[block_index].0.iter_mut().zip([min.x, min.y, min.z, max.x, max.y, max.z]) {
            lanes[lane] = bound as u8;
        }
        self.len += 1;
    }

    /// The indices of a superset of the boxes that overlap `aabb`, ascending. `aabb` must lie in the region.
    #[inline(always)]
    pub fn find_overlapping(&self, aabb: &Aabb) -> Overlapping<'_> {
        if self.len <= 1 {
            return Overlapping { blocks: [].iter(), limits: [u8x16::ZERO; 6], lanes: self.len as u32, first_index: 0 };
        }
        let (max, min) = (self.quantize(aabb.max), I64Vec3::splat(MAX_COORDINATE) - self.quantize(aabb.min));
        let splat = |bound: i64| u8x16::splat(bound as u8);
        let limits = [splat(max.x), splat(max.y), splat(max.z), splat(min.x), splat(min.y), splat(min.z)];
        Overlapping { blocks: self.blocks.iter(), limits, lanes: 0, first_index: LANE_COUNT.wrapping_neg() }
    }
}

/// The iterator of [`QuantizedAabbList::find_overlapping`].
pub struct Overlapping<'a> {
    blocks: core::slice::Iter<'a, Block>,
    /// A box overlaps the query if none of its bounds exceeds the matching limit.
    limits: [u8x16; 6],
    /// A bit for each of the current block's overlapping boxes that has not been returned yet.
    lanes: u32,
    /// The index of the current block's first box.
    first_index: usize,
}

impl Iterator for Overlapping<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.lanes == 0 {
            let block = self.blocks.next()?;
            let mut excess = u8x16::ZERO;
            for index in 0..6 {
                excess |= u8x16::from_array(block.0[index]).saturating_sub(self.limits[index]);
            }
            self.lanes = excess.simd_eq(u8x16::ZERO).to_bitmask();
            self.first_index = self.first_index.wrapping_add(LANE_COUNT);
        }
        let lane = self.lanes.trailing_zeros() as usize;
        self.lanes &= self.lanes - 1;
        Some(self.first_index + lane)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::METRE;

    /// A 1 m cube whose minimum corner is `x` metres along the X axis.
    fn cube_at(x: i64) -> Aabb {
        Aabb { min: I64Vec3::new(x * METRE, 0, 0), max: I64Vec3::new((x + 1) * METRE, METRE, METRE) }
    }

    /// Twenty cubes, 2 m apart, which take two blocks.
    fn build_list() -> QuantizedAabbList {
        let mut list = QuantizedAabbList::default();
        list.reset(&cube_at(0).union(&cube_at(39)));
        (0..20).for_each(|index| list.push(&cube_at(2 * index)));
        list
    }

    #[test]
    fn finds_each_box_and_no_distant_one() {
        let list = build_list();
        for index in 0..20 {
            assert!(list.find_overlapping(&cube_at(2 * index)).eq([index as usize]));
        }
    }

    #[test]
    fn touching_boxes_overlap() {
        assert!(build_list().find_overlapping(&cube_at(15)).eq([7, 8]));
    }

    #[test]
    fn truncate_removes_only_later_boxes() {
        for len in [2, 16, 17] {
            let mut list = build_list();
            list.truncate(len);
            assert!(list.find_overlapping(&cube_at(0).union(&cube_at(39))).eq(0..len));
            list.push(&cube_at(0));
            assert!(list.find_overlapping(&cube_at(0)).eq([0, len]));
        }
    }

    #[test]
    fn reset_removes_every_box() {
        let mut list = build_list();
        list.reset(&cube_at(0));
        assert_eq!(list.find_overlapping(&cube_at(0)).count(), 0);
    }
}

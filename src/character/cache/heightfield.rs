//! Direct-mapped caches of the triangles and cells that a heightfield computes on demand.
//!
//! Invariant: an entry equals what its shape would compute for its key. Keys are valid for one level.

use crate::level::{Level, ShapeId};
use crate::math::METRE;
use crate::shape::{Cell, ConvexPrimitive, Heightfield, PrimitiveId, Triangle};
use alloc::vec::Vec;

/// One slot for each triangle in a square of 4 × 4 cells, which the low bits of a [`PrimitiveId`] enumerate.
const TRIANGLE_SLOT_COUNT: usize = 32;

#[derive(Clone)]
struct DirectMappedCache<K, V> {
    entries: Vec<(K, V)>,
    /// If false, every lookup computes its value.
    is_enabled: bool,
}

impl<K: Copy + PartialEq, V: Copy> DirectMappedCache<K, V> {
    const fn new(is_enabled: bool) -> Self {
        Self { entries: Vec::new(), is_enabled }
    }

    /// The value for `key`, which is stored at `slot` of `slot_count`. `compute` runs on a miss.
    #[inline(always)]
    fn get(&mut self, slot: usize, slot_count: usize, key: K, compute: impl FnOnce() -> Option<V>) -> Option<&V> {
        if !self.is_enabled || self.entries.get(slot).is_none_or(|entry| entry.0 != key) {
            self.insert(slot, slot_count, key, compute)?;
        }
        Some(&self.entries[slot].1)
    }

    #[inline(never)]
    fn insert(&mut self, slot: usize, slot_count: usize, key: K, compute: impl FnOnce() -> Option<V>) -> Option<()> {
        let entry = (key, compute()?);
        self.entries.resize(self.entries.len().max(slot_count), entry);
        self.entries[slot] = entry;
        Some(())
    }
}

#[derive(Clone)]
pub struct TriangleCache(DirectMappedCache<(ShapeId, PrimitiveId), Triangle>);

impl TriangleCache {
    pub const fn new(is_enabled: bool) -> Self {
        Self(DirectMappedCache::new(is_enabled))
    }

    /// The primitive `id` of any shape. Only a heightfield's is cached, since the other shapes store theirs.
    #[inline(always)]
    pub fn get_primitive<'a>(&'a mut self, level: &'a Level, shape: ShapeId, id: PrimitiveId) -> ConvexPrimitive<'a> {
        level.shape_of(shape).primitive(
            id,
            #[inline(always)]
            |field| {
                let slot = id as usize % TRIANGLE_SLOT_COUNT;
                let triangle = self.0.get(slot, TRIANGLE_SLOT_COUNT, (shape, id), || Some(field.triangle(id)));
                triangle.expect("the computation returns a triangle")
            },
        )
    }
}

#[derive(Clone)]
pub struct CellCache(DirectMappedCache<(ShapeId, u16, u16), Cell>);

impl CellCache {
    pub const fn new(is_enabled: bool) -> Self {
        Self(DirectMappedCache::new(is_enabled))
    }

    /// The cell of `field`, which is the shape `shape`, or `None` for a hole.
    #[inline(always)]
    pub fn get_cell(&mut self, field: &Heightfield, shape: ShapeId, column: usize, row: usize) -> Option<&Cell> {
        let [width, depth] = field.cell_size();
        // The cached square is wide enough to hold the cells under a typical capsule.
        let side = if width.min(depth).to_bits() < METRE / 2 { 8 } else { 4 };
        let slot = (row & (side - 1)) * side + (column & (side - 1));
        self.0.get(slot, side * side, (shape, column as u16, row as u16), move || field.cell(column, row))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Looks up each key in slot `key % 2`, and returns how many lookups missed.
    fn count_misses(is_enabled: bool, keys: &[usize]) -> usize {
        let (mut cache, mut miss_count) = (DirectMappedCache::new(is_enabled), 0);
        for &key in keys {
            let compute = || {
                miss_count += 1;
                Some(10 * key)
            };
            assert_eq!(cache.get(key % 2, 2, key, compute), Some(&(10 * key)));
        }
        miss_count
    }

    #[test]
    fn computes_a_value_again_only_after_eviction() {
        assert_eq!(count_misses(true, &[0, 1, 0, 1]), 2);
        assert_eq!(count_misses(true, &[0, 2, 0]), 3);
    }

    #[test]
    fn a_disabled_cache_always_computes() {
        assert_eq!(count_misses(false, &[0, 0, 0]), 3);
    }

    #[test]
    fn a_failed_computation_does_not_return_the_previous_entry() {
        let mut cache = DirectMappedCache::new(true);
        cache.get(0, 1, 'a', || Some(1));
        assert_eq!(cache.get(0, 1, 'b', || None), None);
    }
}

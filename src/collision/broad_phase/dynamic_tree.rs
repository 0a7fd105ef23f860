//! A bounding-volume hierarchy over moving items.

use super::mix_cache_key;
use crate::math::{Aabb, Bvh};
use alloc::vec::Vec;

/// A [`Bvh`] over padded boxes, rebuilt only when an item leaves its padded box. The padding affects speed only.
#[derive(Clone, Default)]
pub struct DynamicTree {
    padded_aabbs: Vec<Aabb>,
    bvh: Bvh,
    cache_key: u64,
}

impl DynamicTree {
    /// Makes the tree cover the items `0..count`. Returns true if that required a rebuild.
    ///
    /// `aabb` gives an item's current box. `padded_aabb` gives the box to store at a rebuild, which must contain it.
    #[inline]
    pub fn update(&mut self, count: usize, aabb: impl Fn(usize) -> Aabb, padded_aabb: impl Fn(usize) -> Aabb) -> bool {
        self.update_and_report(count, aabb, padded_aabb, |_, _| {})
    }

    /// As [`Self::update`]. Calls `on_change` with each item whose padded box changes, and the union of both boxes.
    #[inline]
    pub fn update_and_report(
        &mut self,
        count: usize,
        aabb: impl Fn(usize) -> Aabb,
        padded_aabb: impl Fn(usize) -> Aabb,
        mut on_change: impl FnMut(usize, Aabb),
    ) -> bool {
        let contains_item = |(index, padded): (usize, &Aabb)| padded.contains(&aabb(index));
        if self.padded_aabbs.len() == count && self.padded_aabbs.iter().enumerate().all(contains_item) {
            return false;
        }
        self.padded_aabbs.resize(count, Aabb::EMPTY);
        for (index, padded) in self.padded_aabbs.iter_mut().enumerate() {
            let previous = core::mem::replace(padded, padded_aabb(index));
            if previous != *padded {
                on_change(index, previous.union(padded));
            }
        }
        debug_assert!(
            self.padded_aabbs.iter().enumerate().all(contains_item),
            "a padded box does not contain its item"
        );
        self.bvh.rebuild(self.padded_aabbs.iter().copied());
        let corners = self.padded_aabbs.iter().flat_map(|padded| [padded.min, padded.max]);
        let coordinates = corners.flat_map(|corner| corner.to_array());
        self.cache_key = coordinates.fold(1, |key, coordinate| mix_cache_key(key, coordinate as u64));
        true
    }

    pub fn bvh(&self) -> &Bvh {
        &self.bvh
    }

    pub fn padded_aabb(&self, index: usize) -> &Aabb {
        &self.padded_aabbs[index]
    }

    /// A hash of the padded boxes. A list of query results is valid for as long as this is unchanged.
    pub fn cache_key(&self) -> u64 {
        self.cache_key
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::I64Vec3;

    const PADDING: i64 = 10;

    fn point_aabb(x: i64) -> Aabb {
        Aabb::from_point(I64Vec3::new(x, 0, 0))
    }

    fn update_tree(tree: &mut DynamicTree, positions: &[i64]) -> bool {
        let aabb = |index: usize| point_aabb(positions[index]);
        tree.update(positions.len(), aabb, |index| aabb(index).expanded(PADDING))
    }

    fn find_items(tree: &DynamicTree, x: i64) -> Vec<u32> {
        let mut items = Vec::new();
        tree.bvh().visit(&point_aabb(x), |item, _| items.push(item));
        items
    }

    #[test]
    fn motion_within_the_padding_keeps_the_tree() {
        let mut tree = DynamicTree::default();
        assert!(update_tree(&mut tree, &[0, 100]));
        let cache_key = tree.cache_key();
        assert!(!update_tree(&mut tree, &[PADDING, 100 - PADDING]));
        assert_eq!(tree.cache_key(), cache_key);
        assert_eq!(find_items(&tree, 100 - PADDING), [1]);
    }

    #[test]
    fn leaving_the_padding_rebuilds_the_tree() {
        let mut tree = DynamicTree::default();
        update_tree(&mut tree, &[0, 100]);
        let cache_key = tree.cache_key();
        assert!(update_tree(&mut tree, &[PADDING + 1, 100]));
        assert_ne!(tree.cache_key(), cache_key);
        assert_eq!(find_items(&tree, PADDING + 1), [0]);
    }

    #[test]
    fn a_rebuild_reports_only_the_items_that_moved() {
        let (mut tree, mut changes) = (DynamicTree::default(), Vec::new());
        update_tree(&mut tree, &[0, 100]);
        let aabb = |index: usize| point_aabb([0, 200][index]);
        tree.update_and_report(2, aabb, |index| aabb(index).expanded(PADDING), |index, it| changes.push((index, it)));
        assert_eq!(changes, [(1, point_aabb(100).union(&point_aabb(200)).expanded(PADDING))]);
    }

    #[test]
    fn removing_an_item_rebuilds_the_tree() {
        let mut tree = DynamicTree::default();
        update_tree(&mut tree, &[0, 100]);
        assert!(update_tree(&mut tree, &[0]));
        assert!(find_items(&tree, 100).is_empty());
    }
}

//! One interface to the two traversals of a [`Bvh`].

use crate::math::{Aabb, Bvh, SweptAabb};

/// The volume that a traversal searches.
pub enum BvhQuery<'a> {
    /// A stationary box.
    Within(&'a Aabb),
    /// A moving box. The visitor may lower its `limit` to prune the rest of the traversal.
    Along(&'a mut SweptAabb),
}

impl BvhQuery<'_> {
    /// Whether the volume may intersect `aabb`.
    #[inline]
    pub fn may_intersect(&self, aabb: &Aabb) -> bool {
        self.find_entry_fraction(aabb).is_some()
    }

    /// A lower bound on the fraction of its motion at which the volume first intersects `aabb`, if it may.
    #[inline]
    pub fn find_entry_fraction(&self, aabb: &Aabb) -> Option<i64> {
        match self {
            Self::Within(region) => region.overlaps(aabb).then_some(0),
            Self::Along(swept) => swept.entry_fraction(aabb),
        }
    }

    /// The fraction of the motion that is still searched.
    #[inline]
    pub fn limit(&self) -> i64 {
        if let Self::Along(swept) = self { swept.limit } else { 0 }
    }

    /// Calls `visit` with the index of each item of `bvh` that may intersect the volume.
    #[inline]
    pub fn traverse(&mut self, bvh: &Bvh, mut visit: impl FnMut(u32, &mut BvhQuery)) {
        match self {
            Self::Within(region) => bvh.visit(region, |index, _| visit(index, &mut BvhQuery::Within(region))),
            Self::Along(swept) => bvh.cast(swept, |index, swept| visit(index, &mut BvhQuery::Along(swept))),
        }
    }
}

//! A broad phase over the characters, which is updated only in ticks that have enough queries to repay it.

use super::occupant::{Occupant, Occupants};
use crate::collision::{BvhQuery, DynamicTree};
use crate::math::{Aabb, METRE};
use alloc::vec::Vec;
use core::sync::atomic::{AtomicU32, Ordering};
use spin::{RwLock, RwLockReadGuard};

/// With fewer characters, testing each is as fast as the tree.
pub const MIN_OCCUPANTS_FOR_TREE: usize = 16;
/// The queries of each tick that test every character. An update costs about as much as this many, on average.
const LINEAR_QUERY_COUNT: u32 = 4;
/// How far a character can move before the tree must be rebuilt.
const PADDING: i64 = METRE;

/// The characters of one tick, and a tree over their capsules and hitboxes.
#[derive(Default)]
pub struct IndexedOccupants {
    is_current: bool,
    occupants: Vec<(Occupant, Aabb)>,
    tree: DynamicTree,
}

impl IndexedOccupants {
    fn update(&mut self, source: &dyn Occupants) {
        self.occupants.clear();
        source.for_each(&mut |occupant| {
            let Some(capsule) = occupant.to_geometry() else { return };
            let hitbox_aabb = occupant.compute_hitbox_aabb(source).unwrap_or(Aabb::EMPTY);
            self.occupants.push((occupant, capsule.segment.aabb(capsule.radius).union(&hitbox_aabb)));
        });
        let get_aabb = |index: usize| self.occupants[index].1;
        self.tree.update(self.occupants.len(), get_aabb, |index| get_aabb(index).expanded(PADDING));
        self.is_current = true;
    }

    /// Calls `visit` with each character that may intersect `query`.
    pub fn traverse(&self, query: &mut BvhQuery, mut visit: impl FnMut(&Occupant, &mut BvhQuery)) {
        query.traverse(self.tree.bvh(), |index, query| visit(&self.occupants[index as usize].0, query));
    }
}

/// A cache that queries share through `&self`. No thread waits for its lock: a query that cannot take it tests every
/// character instead, with the same result.
#[derive(Default)]
pub struct OccupantTree {
    indexed: RwLock<IndexedOccupants>,
    /// The number of queries since the characters last changed.
    query_count: AtomicU32,
}

impl OccupantTree {
    /// Call this whenever the characters change.
    #[inline]
    pub fn invalidate(&mut self) {
        (self.indexed.get_mut().is_current, *self.query_count.get_mut()) = (false, 0);
    }

    /// The tree over `source`, or `None` if this query should not use one.
    pub(super) fn try_read(&self, source: &dyn Occupants) -> Option<RwLockReadGuard<'_, IndexedOccupants>> {
        if let Some(indexed) = self.indexed.try_read().filter(|indexed| indexed.is_current) {
            return Some(indexed);
        }
        if self.query_count.fetch_add(1, Ordering::Relaxed) < LINEAR_QUERY_COUNT {
            return None;
        }
        let mut indexed = self.indexed.try_write()?;
        indexed.update(source);
        Some(indexed.downgrade())
    }
}

impl Clone for OccupantTree {
    /// An empty cache.
    fn clone(&self) -> Self {
        Self::default()
    }
}

//! The most recent changes to the world's broad phase, so that a change discards only the caches that are near it.

use crate::level::ColliderId;
use crate::math::Aabb;

/// Testing more changes than this would cost as much as refilling a cache.
const CAPACITY: usize = 64;

#[derive(Clone, Copy)]
struct LoggedChange {
    /// The world's cache key before the update that made this change, if it was that update's first.
    previous_key: Option<u64>,
    collider: ColliderId,
    /// Contains the collider's box in the broad phase, before and after.
    aabb: Aabb,
}

#[derive(Clone)]
pub struct ChangeLog {
    /// A ring buffer. The next change is stored at `next_index`.
    changes: [Option<LoggedChange>; CAPACITY],
    next_index: usize,
    /// The key that the next change is logged with.
    pending_key: Option<u64>,
}

impl ChangeLog {
    pub const fn new() -> Self {
        Self { changes: [None; CAPACITY], next_index: 0, pending_key: None }
    }

    /// Begins an update of a world whose cache key is `key`.
    #[inline]
    pub fn begin_update(&mut self, key: u64) {
        self.pending_key = Some(key);
    }

    pub fn push(&mut self, collider: ColliderId, aabb: Aabb) {
        self.changes[self.next_index] = Some(LoggedChange { previous_key: self.pending_key.take(), collider, aabb });
        self.next_index = (self.next_index + 1) % CAPACITY;
    }

    /// Whether every change since the world had `key` is in the log, and none of them passes `is_relevant`.
    pub fn has_no_change_since(&self, key: u64, is_relevant: impl Fn(ColliderId, &Aabb) -> bool) -> bool {
        let (newer, older) = self.changes.split_at(self.next_index);
        let newest_first = older.iter().chain(newer).rev().map_while(Option::as_ref);
        newest_first
            .take_while(|change| !is_relevant(change.collider, &change.aabb))
            .any(|change| change.previous_key == Some(key))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A log of updates with the keys 0, 1 and so on. Each changes the colliders with the listed ids.
    fn build_log(updates: &[core::ops::Range<u32>]) -> ChangeLog {
        let mut log = ChangeLog::new();
        for (ids, key) in updates.iter().zip(0..) {
            log.begin_update(key);
            ids.clone().for_each(|id| log.push(ColliderId(id), Aabb::EMPTY));
        }
        log
    }

    #[test]
    fn only_later_changes_count() {
        let log = build_log(&[0..2, 2..4, 4..6]);
        let is_unchanged = |key, id| log.has_no_change_since(key, |changed_id, _| changed_id.0 == id);
        assert_eq!([0, 1, 2, 3, 4, 5, 6].map(|id| is_unchanged(1, id)), [true, true, false, false, false, false, true]);
        assert!(!is_unchanged(7, 6), "an unknown key proves nothing");
    }

    #[test]
    fn an_update_that_does_not_fit_counts_as_a_change_everywhere() {
        for (count, expected) in [(CAPACITY as u32, true), (CAPACITY as u32 + 1, false)] {
            assert_eq!(build_log(&[0..1, 0..count]).has_no_change_since(1, |_, _| false), expected);
        }
    }
}

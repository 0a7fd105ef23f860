//! The set of characters that a change can reach in one tick.

use crate::math::{CoarseAabb, METRE};
use alloc::vec::Vec;
use core::ops::Range;

/// One scan of all the bounds serves every search within this distance.
const REGION_MARGIN: i64 = 3 * METRE;
/// A scan costs about a 1,000th of simulating the tick in full, so more of them could waste much of the gain.
const MAX_REGION_COUNT: usize = 128;

/// The island has grown so large that simulating every character is cheaper.
pub struct TooLarge;

/// A set of character indices, and the search that closes it under overlap of their recorded bounds.
#[derive(Clone, Default)]
pub struct Island {
    is_member: Vec<bool>,
    /// In the order in which they were added.
    members: Vec<usize>,
    /// How many of `members` have had their neighbours added.
    searched_count: usize,
    max_count: usize,
    /// Boxes that have been scanned, each with its part of `candidates`.
    regions: Vec<(CoarseAabb, Range<usize>)>,
    candidates: Vec<usize>,
}

impl Island {
    /// Empties the island, for a tick with `character_count` characters.
    pub fn reset(&mut self, character_count: usize) {
        self.is_member.clear();
        self.is_member.resize(character_count, false);
        self.members.clear();
        self.regions.clear();
        self.candidates.clear();
        // Beyond a quarter of a large crowd, the island usually spans all of it.
        (self.searched_count, self.max_count) = (0, (character_count / 4).max(character_count.min(64).div_ceil(2)));
    }

    pub fn contains(&self, index: usize) -> bool {
        self.is_member[index]
    }

    /// The members. They are in ascending order after [`Self::close`].
    pub fn members(&self) -> &[usize] {
        &self.members
    }

    pub fn insert(&mut self, index: usize) -> Result<(), TooLarge> {
        if !core::mem::replace(&mut self.is_member[index], true) {
            self.members.push(index);
        }
        if self.members.len() <= self.max_count { Ok(()) } else { Err(TooLarge) }
    }

    /// Inserts each character whose entry in `bounds` overlaps `aabb`.
    pub fn insert_overlapping(&mut self, aabb: &CoarseAabb, bounds: &[CoarseAabb]) -> Result<(), TooLarge> {
        if aabb.is_empty() {
            return Ok(());
        }
        for position in self.find_candidates(aabb, bounds)? {
            let index = self.candidates[position];
            if bounds[index].may_overlap(aabb) {
                self.insert(index)?;
            }
        }
        Ok(())
    }

    /// A range of `candidates` that includes every overlap with `aabb`.
    fn find_candidates(&mut self, aabb: &CoarseAabb, bounds: &[CoarseAabb]) -> Result<Range<usize>, TooLarge> {
        if let Some((_, range)) = self.regions.iter().rfind(|(region, _)| region.contains(aabb)) {
            return Ok(range.clone());
        }
        if self.regions.len() == MAX_REGION_COUNT {
            return Err(TooLarge);
        }
        let (region, start) = (aabb.expanded(REGION_MARGIN), self.candidates.len());
        for (index, _) in bounds.iter().enumerate().filter(|(_, other)| other.may_overlap(&region)) {
            self.candidates.push(index);
        }
        self.regions.push((region, start..self.candidates.len()));
        Ok(start..self.candidates.len())
    }

    /// Grows the island until no member overlaps another character in `bounds`, or shares a pair in `links` with one.
    pub fn close(&mut self, bounds: &[CoarseAabb], links: &[[usize; 2]]) -> Result<(), TooLarge> {
        while self.searched_count < self.members.len() {
            while let Some(&index) = self.members.get(self.searched_count) {
                self.searched_count += 1;
                self.insert_overlapping(&bounds[index], bounds)?;
            }
            for &[first, second] in links {
                if self.contains(first) || self.contains(second) {
                    self.insert(first).and_then(|()| self.insert(second))?;
                }
            }
        }
        self.members.sort_unstable();
        Ok(())
    }
}

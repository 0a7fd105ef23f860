//! Limits on the work and the memory of simulating an untrusted replay.
//!
//! Both grow with the bytes read from the file, before decompression, so a small file cannot be expensive. Work is counted, not timed, so that a verdict
//! does not depend on the machine.

use super::error::Resource;
use super::{Keyframe, ReplayError};
use core::num::NonZero;

/// The work allowed for each byte. A unit is about one WebAssembly instruction of an archived simulation.
const WORK_PER_BYTE: u64 = 1 << 21;
/// The work allowed after each keyframe before any tick has been read.
const BASE_WORK: u64 = 1024 * WORK_PER_BYTE;
/// The work allowed after a mismatch, to reach the next keyframe and name the fields that differ.
const EXPLANATION_WORK: u64 = 4096 * WORK_PER_BYTE;
/// The work allowed for loading a level beyond that of its bytes, which covers the most faces that it may generate.
const LEVEL_WORK: u64 = 32_768 * WORK_PER_BYTE;
/// The memory allowed for one thread, in bytes: a base, and an amount for each byte of the level and the segment.
const BASE_MEMORY: u64 = 256 << 20;
const MEMORY_PER_BYTE: u64 = 64;

/// What is left to spend between two keyframes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    /// Multiplies whatever is added.
    scale: u64,
    pub remaining_work: u64,
    pub max_memory: u64,
}

impl Budget {
    /// The budget that each segment starts with, in a level of `level_length` bytes. `scale` multiplies every limit.
    pub fn new(scale: NonZero<u32>, level_length: usize) -> Self {
        let mut budget = Self { scale: scale.get().into(), remaining_work: 0, max_memory: 0 };
        budget.add(BASE_WORK, BASE_MEMORY + MEMORY_PER_BYTE * level_length as u64);
        budget
    }

    fn add(&mut self, work: u64, memory: u64) {
        self.remaining_work = self.remaining_work.saturating_add(work.saturating_mul(self.scale));
        self.max_memory = self.max_memory.saturating_add(memory.saturating_mul(self.scale));
    }

    /// Adds the allowance for `byte_count` bytes of keyframe or ticks.
    pub fn add_bytes(&mut self, byte_count: usize) {
        self.add(WORK_PER_BYTE * byte_count as u64, MEMORY_PER_BYTE * byte_count as u64);
    }

    /// The budget of a simulation that starts from `keyframe`.
    pub fn for_keyframe(mut self, keyframe: &Keyframe) -> Self {
        self.add_bytes(keyframe.stored_length);
        self
    }

    /// The budget for loading a level of `level_length` bytes.
    pub fn for_level(mut self, level_length: usize) -> Self {
        self.add(LEVEL_WORK + WORK_PER_BYTE * level_length as u64, 0);
        self
    }

    /// Replaces the remaining work with what may be spent on simulating past a mismatch, and stops adding to it.
    pub fn reset_for_explanation(&mut self) {
        (self.remaining_work, self.scale) = (EXPLANATION_WORK.saturating_mul(self.scale), 0);
    }

    /// Deducts `work` done at `tick`, or fails if less than that remains.
    pub fn spend(&mut self, tick: u32, work: u64) -> Result<(), ReplayError> {
        let remaining = self.remaining_work.checked_sub(work);
        self.remaining_work = remaining.ok_or(ReplayError::LimitExceeded { tick, resource: Resource::Work })?;
        Ok(())
    }
}

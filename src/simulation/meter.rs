//! Limits on one tick of an untrusted state. They never change a result: a tick either completes, or is abandoned.

use super::character::Character;
use super::slot::CharacterSlot;
use crate::parallel;

/// Only sensors raise more events than this for one character in a tick.
const FREE_EVENT_COUNT: usize = 16;
/// The work charged for each further event. It stands for the event's memory.
const EXCESS_EVENT_WORK: u64 = 4096;

type BatchFunction<'a> = dyn Fn(usize, &mut [Character], &mut [CharacterSlot]) + 'a;

/// The work that ticks may still do. A unit is about one collider, primitive or neighbour visited.
#[derive(Clone, Copy, Default)]
pub enum WorkMeter {
    #[default]
    Unlimited,
    #[cfg_attr(not(feature = "std"), expect(dead_code, reason = "only replays are metered"))]
    Limited {
        remaining_work: u64,
        /// A character whose candidate list is larger has it discarded.
        max_list_bytes: usize,
    },
    /// A tick was abandoned, so the state is meaningless.
    Exhausted,
}

impl WorkMeter {
    #[inline(always)]
    pub fn is_exhausted(&self) -> bool {
        matches!(self, Self::Exhausted)
    }

    pub fn charge(&mut self, work: u64) {
        if let Self::Limited { remaining_work, .. } = self {
            match remaining_work.checked_sub(work) {
                Some(remainder) => *remaining_work = remainder,
                None => *self = Self::Exhausted,
            }
        }
    }

    /// Charges the work that `slot` has counted since the last call.
    pub fn charge_slot(&mut self, CharacterSlot { cache, events, .. }: &mut CharacterSlot) {
        if let Self::Limited { max_list_bytes, .. } = *self {
            cache.collision.limit_list_memory(max_list_bytes);
            let event_work = EXCESS_EVENT_WORK * events.len().saturating_sub(FREE_EVENT_COUNT) as u64;
            self.charge(cache.collision.take_work() + cache.neighbours.take_work() + event_work);
        }
    }

    /// As [`parallel::for_each_batch`]. With a limit, it runs one character at a time and stops once that is exceeded.
    #[inline(always)]
    pub fn for_each_batch(
        &mut self,
        characters: &mut [Character],
        slots: &mut [CharacterSlot],
        run: impl Fn(usize, &mut [Character], &mut [CharacterSlot]) + Sync,
    ) {
        match self {
            Self::Unlimited => parallel::for_each_batch(characters, slots, run),
            _ => self.run_metered(characters, slots, &run),
        }
    }

    #[inline(never)]
    fn run_metered(&mut self, characters: &mut [Character], slots: &mut [CharacterSlot], run: &BatchFunction) {
        for (index, (character, slot)) in characters.chunks_mut(1).zip(slots.chunks_mut(1)).enumerate() {
            if self.is_exhausted() {
                return;
            }
            run(index, character, slot);
            self.charge_slot(&mut slot[0]);
        }
    }
}

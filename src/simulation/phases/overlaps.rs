//! Separates characters that were moved into each other without being constrained by their neighbours.
//!
//! In each iteration, all the characters in conflict yield at once to neighbours of higher [`PushPriority`]. One that
//! cannot yield becomes pinned and moves its pusher back, which leaves that one to be crushed. Only relative motion counts.

use super::crowd::MIN_SCATTER_COUNT;
use super::yield_sum::YieldSum;
use crate::character::{QueryFilter, ReferenceFrame, find_crossed_mover, force_displacement};
use crate::collision::tolerance::{CONTACT_EPSILON, MAX_PUSH_ITERATIONS, PENETRATION_TOLERANCE};
use crate::limits::MAX_DISPLACEMENT;
use crate::math::{Direction, I64Vec3, UNIT, divide};
use crate::simulation::character::Character;
use crate::simulation::context::TickContext;
use crate::simulation::meter::WorkMeter;
use crate::simulation::neighbours::{CharacterProxy, Crowd, NeighbourList, PushPriority};
use crate::simulation::slot::{CacheStatus, CharacterSlot};
use alloc::vec::Vec;
use core::cmp::{Ordering, min_by_key};
use core::ops::Range;

/// After `MAX_PUSH_ITERATIONS`, the characters still in conflict undo their motion, for this many more iterations.
const MAX_REVERT_ITERATIONS: u32 = 64;

/// A character that has yielded this often is caught between neighbours, so they share its conflicts whatever their priority.
const MAX_UNSHARED_YIELDS: u32 = 2;

/// A pinned character whose neighbours have not made room after this many attempts is being crushed.
const MAX_FAILED_YIELDS: u32 = 16;

/// The motion that is checked for overlaps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// That of the platform phase, which has this mean. A character may be forced into a mover.
    Platforms(I64Vec3),
    /// That of the movement and stack phases, in which every collider is at rest.
    Stacks,
}

/// Which colliders block a character's corrections. A character that cannot yield goes on to the next, up to `Stationary`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Blockers {
    All,
    /// Static colliders, and movers at rest in the character's frame.
    Frame,
    /// Static colliders, and movers that have not moved in this tick.
    Stationary,
    Static,
}

/// The part of a character's motion that is its reference frame's.
#[derive(Clone, Copy)]
struct FrameMotion {
    displacement: I64Vec3,
    is_airborne: bool,
}

#[derive(Clone, Copy)]
struct Entry {
    /// The position before the stage's motion.
    origin: I64Vec3,
    frame: FrameMotion,
    priority: PushPriority,
    /// The direction in which the character cannot yield.
    pinned_direction: Option<Direction>,
    blockers: Blockers,
    yield_count: u32,
    /// How often in a row the character has failed to yield in the direction in which it was already pinned.
    failed_yield_count: u32,
    /// True if the crowd phase is moving the character out of a few others, step by step.
    is_separating: bool,
    is_queued: bool,
}

impl Entry {
    /// The displacement of `character` since its origin, within the limit on a move.
    fn compute_motion(&self, character: &Character) -> I64Vec3 {
        (character.body.position - self.origin).clamp_length(MAX_DISPLACEMENT.to_bits())
    }

    /// Whether the character yields to keep an existing overlap from deepening. It gives up before it would be crushed.
    fn resists_deeper_overlap(&self) -> bool {
        self.is_separating && self.yield_count < MAX_FAILED_YIELDS / 2
    }

    /// Whether `direction` is within 30° of the one in which the character cannot yield.
    fn is_pinned_along(&self, direction: Direction) -> bool {
        self.pinned_direction.is_some_and(|pinned| is_head_on(pinned.cosine(direction), UNIT))
    }

    /// The priority with which the character resists yielding along `direction`.
    fn get_priority_along(&self, direction: Direction) -> PushPriority {
        if self.is_pinned_along(direction) { self.priority.max(PushPriority::Pinned) } else { self.priority }
    }
}

/// What one iteration does to a character that is in conflict.
#[derive(Clone, Copy)]
struct Resolution {
    correction: Correction,
    priority: PushPriority,
    pinned_direction: Option<Direction>,
}

#[derive(Clone, Copy)]
enum Correction {
    Yield(I64Vec3),
    /// Undo all motion except that of this frame.
    Revert(FrameMotion),
}

#[derive(Clone, Default)]
pub struct OverlapSolver {
    /// One for each character.
    entries: Vec<Entry>,
    /// The indices of the characters to test in the current iteration.
    queue: Vec<usize>,
    /// By character index.
    corrections: Vec<(usize, Resolution)>,
}

/// The characters of a tick, of which those outside `moving` move only with their frames.
pub struct Characters<'a> {
    pub characters: &'a mut [Character],
    pub slots: &'a mut [CharacterSlot],
    pub moving: Range<usize>,
    pub meter: &'a mut WorkMeter,
}

impl Characters<'_> {
    /// Calls `update` on the character at `index` and charges its work, unless the meter is exhausted.
    #[inline(always)]
    pub fn update_metered(&mut self, index: usize, update: impl FnOnce(&mut Character, &mut CharacterSlot)) {
        if !self.meter.is_exhausted() {
            update(&mut self.characters[index], &mut self.slots[index]);
            self.meter.charge_slot(&mut self.slots[index]);
        }
    }
}

impl OverlapSolver {
    /// Resolves the conflicts that involve the characters at `indices`, directly or through a chain.
    pub fn resolve(
        &mut self,
        context: &TickContext,
        crowd: &mut Crowd,
        all: &mut Characters,
        stage: Stage,
        indices: impl Iterator<Item = usize>,
    ) {
        self.entries.clear();
        self.entries.extend((0..all.characters.len()).map(|index| make_entry(all, index, stage)));
        crowd.proxies.clear();
        crowd.proxies.extend(
            all.characters.iter().zip(&self.entries).map(|(character, entry)| make_proxy(context, character, entry)),
        );
        self.queue.clear();
        self.queue.extend(indices.filter(|&index| crowd.proxies[index].is_solid()));
        let frame_motion = if let Stage::Platforms(mean) = stage { mean } else { I64Vec3::ZERO };
        for iteration in 0..MAX_PUSH_ITERATIONS + MAX_REVERT_ITERATIONS {
            // After the first iteration, the queue holds the characters that were corrected.
            if iteration == 0 || !crowd.try_update_entries(&self.queue) {
                all.meter.charge(all.characters.len() as u64);
                crowd.update_index(context.fast_paths, frame_motion);
            }
            all.meter.charge(self.queue.len() as u64);
            if all.meter.is_exhausted() {
                return;
            }
            let must_revert = iteration >= MAX_PUSH_ITERATIONS;
            self.find_corrections(crowd, all.slots, must_revert);
            if self.corrections.is_empty() {
                return;
            }
            for &(index, Resolution { correction, priority, pinned_direction }) in &self.corrections {
                let entry = &mut self.entries[index];
                (entry.priority, entry.pinned_direction) = (priority, pinned_direction);
                all.update_metered(index, |character, slot| {
                    apply_correction(context, character, slot, entry, correction, stage);
                    slot.scratch.result.report.counters.exhausted_budgets += u32::from(must_revert);
                    crowd.proxies[index] = make_proxy(context, character, entry);
                });
                self.queue.push(index);
            }
        }
        // The crowd phase reports whatever overlap is left, and separates the characters.
        self.queue.iter().for_each(|&index| all.characters[index].mark_unchecked());
    }

    /// Empties the queue, testing each character in it and each one that is in conflict with a tested one.
    fn find_corrections(&mut self, crowd: &Crowd, slots: &mut [CharacterSlot], must_revert: bool) {
        self.corrections.clear();
        self.queue.iter().for_each(|&index| self.entries[index].is_queued = true);
        let mut position = 0;
        while let Some(&index) = self.queue.get(position) {
            position += 1;
            let correction = self.find_correction(crowd, index, &mut slots[index].cache.neighbours, must_revert);
            if self.entries[index].priority != PushPriority::Immovable {
                self.corrections.extend(correction.map(|resolution| (index, resolution)));
            }
        }
        self.queue.drain(..).for_each(|index| self.entries[index].is_queued = false);
    }

    fn find_correction(
        &mut self,
        crowd: &Crowd,
        index: usize,
        list: &mut NeighbourList,
        must_revert: bool,
    ) -> Option<Resolution> {
        let (proxy, entry) = (&crowd.proxies[index], self.entries[index]);
        let own_motion = proxy.motion - entry.frame.displacement;
        let Some(neighbours) = crowd.find_neighbours(index, list) else {
            let Entry { frame, priority, pinned_direction, .. } = entry;
            return (!own_motion.is_zero()).then_some(Resolution {
                correction: Correction::Revert(frame),
                priority,
                pinned_direction,
            });
        };
        let (mut yields, mut priority, mut is_deadlocked) = (None::<YieldSum>, entry.priority, false);
        let (mut common_frame, mut transmitted_pin) = (entry.frame, None);
        for (other_index, other) in neighbours.filter(|(_, other)| other.motion != proxy.motion) {
            let separation = proxy.compute_separation(other, proxy.motion - other.motion);
            let approach = separation.normal.project(other.motion - proxy.motion);
            let depth = approach - separation.gap.max(0);
            let other_entry = &mut self.entries[other_index];
            let is_overlapping = proxy.overlaps(other, &separation);
            let is_conflict = if is_overlapping {
                // The crowd phase separates them. If that takes several ticks, the motion in between must not undo it.
                entry.resists_deeper_overlap() && other_entry.resists_deeper_overlap() && depth > PENETRATION_TOLERANCE
            } else {
                depth > CONTACT_EPSILON && approach - separation.gap > PENETRATION_TOLERANCE
            };
            if !is_conflict {
                continue;
            }
            if !core::mem::replace(&mut other_entry.is_queued, true) {
                self.queue.push(other_index);
            }
            if other.motion == other_entry.frame.displacement {
                let rank = |it: &FrameMotion| (it.is_airborne, it.displacement.length_squared(), it.displacement);
                common_frame = min_by_key(common_frame, other_entry.frame, rank);
            }
            let own_approach = (-separation.normal.project(own_motion)).max(0);
            let total_approach =
                own_approach + separation.normal.project(other.motion - other_entry.frame.displacement).max(0);
            let own_priority = entry.get_priority_along(separation.normal);
            let other_priority = other_entry.get_priority_along(-separation.normal);
            let is_shared = entry.yield_count.max(other_entry.yield_count) >= MAX_UNSHARED_YIELDS
                && own_priority.max(PushPriority::PUSHED) == other_priority.max(PushPriority::PUSHED);
            let share = match own_priority.cmp(&other_priority) {
                // Separating by more than the depth ends a relaxation that would otherwise only converge.
                _ if is_shared => divide(depth + depth.clamp(proxy.skin / 4, proxy.skin), 2),
                Ordering::Less => depth,
                Ordering::Greater => 0,
                Ordering::Equal if total_approach > CONTACT_EPSILON => {
                    (i128::from(depth) * i128::from(own_approach) / i128::from(total_approach)) as i64
                }
                Ordering::Equal => divide(depth, 2),
            };
            yields.get_or_insert_default().add(separation.normal, share);
            match (own_priority, other_priority) {
                _ if is_overlapping => {}
                (PushPriority::Pinned, PushPriority::Pinned | PushPriority::Immovable) => is_deadlocked = true,
                (_, PushPriority::Pinned | PushPriority::Immovable)
                    if is_head_on(own_approach, own_motion.length()) =>
                {
                    priority = priority.max(PushPriority::PUSHED);
                    transmitted_pin = transmitted_pin.max(Some(-separation.normal));
                }
                (_, PushPriority::Pushed(count @ 1..)) => priority = priority.max(PushPriority::Pushed(count - 1)),
                _ => {}
            }
        }
        let pinned_direction = transmitted_pin.filter(|_| !is_deadlocked).or(entry.pinned_direction);
        let displacement = yields?.compute_displacement().clamp_length(MAX_DISPLACEMENT.to_bits());
        let can_revert = own_motion.max_abs() > CONTACT_EPSILON
            && displacement
                .direction()
                .is_some_and(|direction| is_head_on(-direction.project(own_motion), own_motion.length()));
        let correction = if must_revert && own_motion.is_zero() {
            // The frames themselves conflict. Each cluster converges on one of them: a grounded one, or the slowest.
            Correction::Revert(common_frame)
        } else if must_revert || is_deadlocked && can_revert {
            Correction::Revert(entry.frame)
        } else {
            Correction::Yield(displacement)
        };
        Some(Resolution { correction, priority, pinned_direction })
    }
}

/// Whether a motion of `length`, of which `approach` is towards an obstacle, is within 30° of head-on. At a wider angle a
/// character slides around the obstacle.
fn is_head_on(approach: i64, length: i64) -> bool {
    8 * approach > 7 * length
}

fn make_entry(all: &Characters, index: usize, stage: Stage) -> Entry {
    let (position, scratch) = (all.characters[index].body.position, &all.slots[index].scratch);
    let at_rest = Entry {
        origin: position,
        frame: FrameMotion { displacement: I64Vec3::ZERO, is_airborne: !all.characters[index].is_grounded() },
        priority: PushPriority::Free,
        pinned_direction: None,
        blockers: Blockers::All,
        yield_count: 0,
        failed_yield_count: 0,
        is_separating: (1..MIN_SCATTER_COUNT).contains(&all.characters[index].overlap_count),
        is_queued: false,
    };
    let is_passive = !all.moving.contains(&index);
    let entry = match stage {
        Stage::Stacks if is_passive => at_rest,
        Stage::Platforms(_) => {
            let frame = FrameMotion { displacement: scratch.frame.displacement, ..at_rest.frame };
            let origin = if scratch.was_ejected { position - frame.displacement } else { scratch.start_position };
            let is_pushed = scratch.push.has_contact || scratch.depenetration.has_moved;
            Entry {
                origin,
                frame,
                priority: if is_pushed { PushPriority::PUSHED } else { PushPriority::Free },
                ..at_rest
            }
        }
        Stage::Stacks if scratch.is_carry_blocked => {
            Entry { origin: scratch.move_start, priority: PushPriority::PUSHED, ..at_rest }
        }
        Stage::Stacks => Entry { origin: scratch.move_start, ..at_rest },
    };
    if is_passive { Entry { priority: PushPriority::Immovable, ..entry } } else { entry }
}

/// The character at its origin, with its displacement since then as its motion.
fn make_proxy(context: &TickContext, character: &Character, entry: &Entry) -> CharacterProxy {
    let mut proxy = CharacterProxy::stationary(character, context.profile(character));
    proxy.motion = entry.compute_motion(character);
    (proxy.segment, proxy.reach) = (proxy.segment.translated(-proxy.motion), proxy.reach.swept(-proxy.motion));
    proxy
}

fn apply_correction(
    context: &TickContext,
    character: &mut Character,
    slot: &mut CharacterSlot,
    entry: &mut Entry,
    correction: Correction,
    stage: Stage,
) {
    let (displacement, blockers) = match correction {
        Correction::Yield(displacement) => (displacement, entry.blockers),
        Correction::Revert(frame) => {
            entry.frame = frame;
            (entry.origin + frame.displacement - character.body.position, Blockers::Static)
        }
    };
    if displacement.is_zero() {
        return;
    }
    entry.yield_count += 1;
    match slot.scratch.cache_status {
        CacheStatus::Pending => slot.begin_tick(character),
        _ => slot.scratch.cache_status = CacheStatus::Miss,
    }
    (slot.scratch.is_disturbed, slot.scratch.was_corrected) = (true, true);
    if let (Correction::Revert(_), Stage::Stacks) = (correction, stage) {
        // No collider has moved since the character was there.
        character.body.position = entry.origin;
        return character.body.mark_unchecked();
    }
    slot.scratch.constraints.clear();
    slot.constrain_to_world(context, character);
    let (frame, displacement) = (slot.scratch.frame, displacement.clamp_length(MAX_DISPLACEMENT.to_bits()));
    let ((has_yielded, crossed_mover), _) = slot.solve(context, character, |query, state, result| {
        let start = state.position();
        let filter = match blockers {
            Blockers::All => query.filter,
            Blockers::Frame => QueryFilter { blocking_frame: Some(&frame), ..query.filter },
            Blockers::Stationary => QueryFilter { blocking_frame: Some(&ReferenceFrame::WORLD), ..query.filter },
            Blockers::Static => query.filter.static_only(),
        };
        let has_yielded = force_displacement(&mut query.with_filter(filter), state, result, displacement);
        state.mark_unchecked();
        (has_yielded, (blockers != Blockers::All).then(|| find_crossed_mover(query, start, state.position())).flatten())
    });
    slot.scratch.constraints.clear();
    if let Correction::Revert(_) = correction {
        // A static collider may have blocked the frame's motion. The neighbours must then revert to what was possible.
        entry.frame.displacement = entry.compute_motion(character);
    }
    slot.scratch.push.crushed_by = slot.scratch.push.crushed_by.or(crossed_mover);
    if let Some(direction) = displacement.direction().filter(|_| !has_yielded) {
        entry.failed_yield_count = if entry.is_pinned_along(direction) { entry.failed_yield_count + 1 } else { 0 };
        if entry.failed_yield_count >= MAX_FAILED_YIELDS && stage != Stage::Stacks {
            entry.blockers = if entry.blockers == Blockers::All { Blockers::Frame } else { Blockers::Stationary };
        }
        (entry.priority, entry.pinned_direction) = (PushPriority::PUSHED, Some(direction));
    }
}

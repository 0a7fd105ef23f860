//! The order of one tick.

use super::character::Character;
use super::command::Command;
use super::context::{ContextKey, TickContext};
use super::derived::DerivedData;
use super::event::Event;
use super::meter::WorkMeter;
use super::neighbours::Crowd;
use super::phases::character_pushes::PushSolver;
use super::phases::crowd::{make_planned_proxy, make_resting_proxy};
use super::phases::executor::CommandExecutor;
use super::phases::finish::finish_tick;
use super::phases::modifiers::queue_external_motion;
use super::phases::movement::{CrowdEntry, solve_move, try_fast_move};
use super::phases::movers::advance_movers;
use super::phases::overlaps::{Characters, OverlapSolver, Stage};
use super::phases::plan::plan_tick;
use super::phases::platforms::{apply_platforms, carry_passive_character};
use super::phases::publish::publish_results;
use super::phases::pushes::PendingImpulses;
use super::phases::stacks::Stacks;
use super::slot::CharacterSlot;
use super::state::State;
use crate::character::FastPaths;
use crate::level::Level;
use crate::math::{I64Vec3, cold_path, prefetch};
use crate::movement::Input;
use crate::parallel;
use crate::world::{CharacterId, World};
use alloc::vec::Vec;
use core::ops::Range;

/// The slots of more characters than this may not stay in the processor's caches from one phase to the next.
const PREFETCH_THRESHOLD: usize = 2048;

/// Everything that a tick works in, apart from the level and the state.
#[derive(Clone)]
pub struct Pipeline {
    pub fast_paths: FastPaths,
    pub derived: DerivedData,
    /// One for each character.
    pub slots: Vec<CharacterSlot>,
    /// The output of the last tick.
    pub events: Vec<Event>,
    pub meter: WorkMeter,
    pub crowd: Crowd,
    /// The characters that may have commands queued in this tick.
    pub queued_ids: Vec<CharacterId>,
    stacks: Stacks,
    overlap_solver: OverlapSolver,
    impulses: PendingImpulses,
    push_solver: PushSolver,
    stopped_ids: Vec<CharacterId>,
    /// How many times the slots have been through the movement phases, with any table of characters.
    pass_count: u64,
}

impl Pipeline {
    pub fn new(level: &Level, state: &mut State, fast_paths: FastPaths) -> Self {
        let mut pipeline = Self {
            fast_paths,
            derived: DerivedData::new(level),
            slots: Vec::new(),
            events: Vec::new(),
            meter: WorkMeter::Unlimited,
            crowd: Crowd::default(),
            stacks: Stacks::default(),
            overlap_solver: OverlapSolver::default(),
            impulses: PendingImpulses::default(),
            push_solver: PushSolver::default(),
            stopped_ids: Vec::new(),
            queued_ids: Vec::new(),
            pass_count: 0,
        };
        pipeline.reset(level, state);
        pipeline
    }

    /// Discards the last tick, after `state` has changed between ticks.
    pub fn reset(&mut self, level: &Level, state: &mut State) {
        self.events.clear();
        self.queued_ids.clear();
        self.derived.generation += 1;
        self.derived.update(level, state);
        self.slots.resize_with(state.characters.len(), || CharacterSlot::new(self.fast_paths));
    }

    pub fn make_executor<'a>(&'a mut self, level: &'a Level, state: &'a mut State) -> CommandExecutor<'a> {
        let Self { fast_paths, derived, slots, events, stopped_ids, queued_ids, .. } = self;
        let (dynamic_colliders, fast_paths) = (&derived.dynamic_colliders, *fast_paths);
        CommandExecutor { level, state, dynamic_colliders, fast_paths, slots, events, stopped_ids, queued_ids }
    }

    /// Begins a tick: movers, commands and inputs. Returns false, and changes nothing, if the match is over.
    #[inline]
    pub fn run_commands(
        &mut self,
        level: &Level,
        state: &mut State,
        inputs: &[(CharacterId, Input)],
        commands: &[Command],
    ) -> bool {
        self.events.clear();
        self.queued_ids.clear();
        let Some(tick) = state.tick.checked_add(1) else { return false };
        state.tick = tick;
        state.movement_inputs.clear();
        advance_movers(level, state, &self.derived.spins);
        self.make_executor(level, state).execute_tick(inputs, commands);
        self.derived.update(level, state);
        true
    }

    /// Completes a tick. If `only` names a character, the others are only carried.
    pub fn run_movement(&mut self, level: &Level, state: &mut State, only: Option<CharacterId>) {
        let moving = match only {
            Some(id) => state.search(id).map_or(0..0, |index| index..index + 1),
            None => 0..state.characters.len(),
        };
        if only.is_some() && !self.queued_ids.is_empty() {
            self.refuse_queued_commands(state, &moving);
        }
        self.move_characters(level, state, moving.clone());
        if !self.meter.is_exhausted() {
            self.publish(level, state, moving);
        }
    }

    /// Refuses the queued commands of the characters outside `moving`.
    fn refuse_queued_commands(&mut self, state: &State, moving: &Range<usize>) {
        for (index, slot) in self.slots.iter_mut().enumerate().filter(|(index, _)| !moving.contains(index)) {
            let commands = core::mem::take(&mut slot.commands);
            self.events.extend(commands.into_refusals(state.tick, state.characters[index].id));
        }
    }

    /// The per-character phases. Their order is the same for every world.
    fn move_characters(&mut self, level: &Level, state: &mut State, moving: Range<usize>) {
        let Self { derived, slots, crowd, stacks, overlap_solver, fast_paths, meter, pass_count, .. } = self;
        let world = World::with_dynamic_colliders(level, &derived.dynamic_colliders);
        let context = &TickContext {
            world,
            profiles: &derived.profiles,
            in_sensors: &state.in_sensors,
            has_carriers: derived.dynamic_colliders.has_carriers(),
            has_sensors: derived.dynamic_colliders.has_sensors() || !state.in_sensors.is_empty(),
            has_volumes: derived.dynamic_colliders.has_volumes(),
            are_characters_as_moved: state.characters.is_result_of(*pass_count),
            fast_paths: *fast_paths,
            key: ContextKey { world: world.cache_key(), generation: derived.generation },
        };
        *pass_count += 1;
        // If no character is solid, the steps that relate characters to each other have nothing to do.
        let is_solid = |character: &Character| context.profile(character).push.collide_with_characters;
        let has_solid = derived.profiles.has_solid && state.characters.iter().any(is_solid);
        let all = &mut Characters { characters: &mut state.characters, slots, moving: moving.clone(), meter };

        queue_external_motion(&world, &mut state.extras, all);

        // Platforms: frames carry characters, and colliders push them.
        if has_solid {
            stacks.find_riders(context, crowd, all);
        }
        run_phase(all, |character, slot| {
            if slot.scratch.supporter.is_none() {
                apply_platforms(context, character, slot, None);
            }
        });
        for index in (0..moving.start).chain(moving.end..all.characters.len()) {
            all.update_metered(index, |character, slot| carry_passive_character(context, character, slot));
        }
        stacks.apply_platforms(context, all);
        if has_solid {
            let (mean_motion, has_relative_motion) = summarize_platform_motion(all);
            crowd.follow_frame(mean_motion);
            if has_relative_motion {
                overlap_solver.resolve(context, crowd, all, Stage::Platforms(mean_motion), moving.clone());
            }
        }

        // Plan: each character's mode requests a move.
        run_phase(
            all,
            #[inline(always)]
            |character, slot| plan_tick(context, character, slot),
        );
        if all.meter.is_exhausted() {
            return;
        }

        // Movement: each character makes its move, within its share of the gap to each neighbour.
        if has_solid {
            index_planned_moves(context, crowd, all)
        } else {
            crowd.proxies.clear()
        }
        let get_entry = |index| CrowdEntry::new(crowd, moving.start + index);
        run_in_two_passes(
            all.meter,
            &mut all.characters[moving.clone()],
            &mut all.slots[moving.clone()],
            #[inline(always)]
            |index, character, slot| try_fast_move(context, character, slot, get_entry(index)),
            |index, character, slot| solve_move(context, character, slot, get_entry(index)),
        );

        // Stacks: supporters carry their riders.
        let has_riders = stacks.rider_indices().len() > 0;
        if has_riders {
            stacks.carry_riders(context, all);
            overlap_solver.resolve(context, crowd, all, Stage::Stacks, stacks.rider_indices());
        }
        if has_solid && !all.meter.is_exhausted() {
            stacks.finish_tick(context, all);
        }

        // Finish: frame velocities and sensors.
        run_phase(all, |character, slot| finish_tick(context, character, slot));
        // Making room for a rider can change a character after its own move.
        if !has_riders {
            state.characters.mark_result_of(*pass_count);
        }
    }

    #[inline]
    fn publish(&mut self, level: &Level, state: &mut State, moving: Range<usize>) {
        let Self { derived, slots, events, impulses, push_solver, .. } = self;
        let world = World::with_dynamic_colliders(level, &derived.dynamic_colliders);
        let has_pushable = derived.dynamic_colliders.has_carriers() || derived.profiles.has_prop;
        if derived.profiles.has_pusher || !state.extras.pushes.is_empty() {
            push_solver.update_pushes(&derived.profiles, state, slots, moving.clone());
        }
        for (index, slot) in moving.clone().zip(&mut slots[moving]) {
            if has_pushable && slot.scratch.result.was_deflected {
                impulses.add_pushes(&world, &derived.profiles, state, index, slot);
            }
            publish_results(state, index, slot, events);
        }
        if !impulses.is_empty() {
            impulses.apply(&mut state.characters);
        }
    }
}

/// The mean displacement of the characters in the platform phase, and whether it moved any two of them differently.
fn summarize_platform_motion(Characters { characters, slots, .. }: &Characters) -> (I64Vec3, bool) {
    let get_motion = |index: usize| characters[index].body.position - slots[index].scratch.start_position;
    let first_motion = get_motion(0);
    if (1..characters.len()).all(|index| get_motion(index) == first_motion) {
        return (first_motion, false);
    }
    let sum = (0..characters.len()).fold(I64Vec3::ZERO, |sum, index| sum + get_motion(index));
    (sum.div_int(characters.len() as i64), true)
}

/// Fills `crowd` with the planned moves. There must be at least one character.
fn index_planned_moves(
    context: &TickContext,
    crowd: &mut Crowd,
    Characters { characters, slots, moving, .. }: &Characters,
) {
    let make_proxy = |index: usize| match moving.contains(&index) {
        true => make_planned_proxy(context, &characters[index], &slots[index]),
        false => make_resting_proxy(context, &characters[index], &slots[index]),
    };
    crowd.proxies.resize(characters.len(), make_proxy(0));
    parallel::for_each(&mut crowd.proxies, |index, proxy| *proxy = make_proxy(index));
    crowd.update_index(context.fast_paths, I64Vec3::ZERO);
}

/// Runs `phase` on every moving character, in any order and possibly in parallel.
#[inline(always)]
fn run_phase(all: &mut Characters, phase: impl Fn(&mut Character, &mut CharacterSlot) + Sync) {
    let (characters, slots) = (&mut all.characters[all.moving.clone()], &mut all.slots[all.moving.clone()]);
    all.meter.for_each_batch(characters, slots, |_, characters, slots| {
        for (character, slot) in characters.iter_mut().zip(slots) {
            phase(character, slot);
        }
    });
}

/// Runs `try_complete` on every character, and `complete` on those for which it returned false. Running each on a whole
/// batch in turn keeps its code in the instruction cache.
#[inline(always)]
fn run_in_two_passes(
    meter: &mut WorkMeter,
    characters: &mut [Character],
    slots: &mut [CharacterSlot],
    try_complete: impl Fn(usize, &mut Character, &mut CharacterSlot) -> bool + Sync,
    complete: impl Fn(usize, &mut Character, &mut CharacterSlot) + Sync,
) {
    let should_prefetch = slots.len() > PREFETCH_THRESHOLD;
    meter.for_each_batch(characters, slots, |first_index, characters, slots| {
        let mut pending_bits = 0_u64;
        for (index, character) in characters.iter_mut().enumerate() {
            if should_prefetch {
                cold_path();
                slots.get(index + 3..index + 4).into_iter().for_each(prefetch);
                slots.get(index + 1).into_iter().for_each(CharacterSlot::prefetch);
            }
            pending_bits |= u64::from(!try_complete(first_index + index, character, &mut slots[index])) << index;
        }
        while pending_bits != 0 {
            let index = pending_bits.trailing_zeros() as usize;
            complete(first_index + index, &mut characters[index], &mut slots[index]);
            pending_bits &= pending_bits - 1;
        }
    });
}

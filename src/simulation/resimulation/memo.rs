//! Runs the movement phases of a tick, and reuses the recorded results of the characters that a change cannot reach.
//!
//! The *island* begins as the characters whose inputs differ from the record. It is closed under overlap of the recorded
//! bounds, so the others were independent of it in the recorded tick. It is then simulated alone. If none of its new bounds
//! overlaps another character's, they are independent of it in this tick too, and their results stand. Otherwise it grows,
//! and is simulated again.

use super::island::{Island, TooLarge};
use super::record::Record;
use super::tables::{Tables, merge_by_id, visit_differences};
use crate::character::Report;
use crate::level::Level;
use crate::math::{Aabb, CoarseAabb};
use crate::simulation::character::Character;
use crate::simulation::character_table::CharacterTable;
use crate::simulation::event::Event;
use crate::simulation::neighbours::{CharacterProxy, Crowd};
use crate::simulation::pipeline::Pipeline;
use crate::simulation::slot::QueuedCommands;
use crate::simulation::state::State;
use crate::world::CharacterId;
use alloc::vec::Vec;
use core::mem::swap;

/// The most characters in all records together, at about 900 bytes each. A larger world keeps fewer ticks.
const MAX_ENTRY_COUNT: usize = 1 << 17;
/// How many times an island is simulated before the tick is simulated in full.
const MAX_ATTEMPTS: u32 = 4;

/// The records of the last few ticks. They affect only speed.
#[derive(Clone, Default)]
pub struct TickMemo {
    /// The most ticks to keep.
    window: usize,
    /// Indexed by tick, modulo their count.
    records: Vec<Record>,
    /// The record that holds the last tick's reports, if the slots do not.
    report_index: Option<usize>,
    pub reused_count: u64,
    resimulator: Resimulator,
}

impl TickMemo {
    pub fn set_window(&mut self, tick_count: usize) {
        self.window = tick_count;
    }

    /// Stops reporting from a record, because another tick begins.
    pub fn discard_reports(&mut self) {
        self.report_index = None;
    }

    /// The report of the character `id`, if the last tick took it from a record.
    pub fn find_report(&self, id: CharacterId) -> Option<&Report> {
        let record = &self.records[self.report_index?];
        record.after.binary_search_by_key(&id, Character::id).ok().map(|index| &record.reports[index])
    }

    /// Copies the last tick's reports to the slots, before a command adds or removes one.
    pub fn move_reports_to_slots(&mut self, pipeline: &mut Pipeline) {
        let Some(index) = self.report_index.take() else { return };
        for (slot, report) in pipeline.slots.iter_mut().zip(&self.records[index].reports) {
            slot.scratch.result.report.clone_from(report);
        }
        // A tick-cache hit would repeat the report that its slot had before.
        pipeline.derived.generation += 1;
    }

    /// Has the effect of [`Pipeline::run_movement`] for every character.
    pub fn run_movement(&mut self, pipeline: &mut Pipeline, level: &Level, state: &mut State) {
        let character_count = state.characters.len();
        if self.window == 0 || character_count < 2 {
            return pipeline.run_movement(level, state, None);
        }
        let record_count = self.window.min(MAX_ENTRY_COUNT / character_count.next_power_of_two());
        self.records.resize_with(record_count, Record::default);
        let (tick, index) = (state.tick, state.tick as usize % record_count);
        let record = &mut self.records[index];
        let is_futile = |record: &Record| record.futile_tick == Some(tick);
        if !is_futile(record)
            && record.has_same_world(state)
            && self.resimulator.run(record, pipeline, level, state).is_ok()
        {
            self.report_index = Some(index);
            self.reused_count += (character_count - self.resimulator.island.members().len()) as u64;
        } else if is_futile(record) {
            pipeline.run_movement(level, state, None);
        } else {
            simulate_and_record(record, pipeline, level, state, &mut self.resimulator.bounds);
        }
    }
}

/// Runs the movement phases on all of `state`, and replaces `bounds` with those of its characters.
fn simulate_with_bounds(pipeline: &mut Pipeline, level: &Level, state: &mut State, bounds: &mut Vec<Aabb>) {
    let get_bounds = |character| CharacterProxy::stationary(character, pipeline.derived.profiles.get(character)).reach;
    bounds.clear();
    bounds.extend(state.characters.iter().map(get_bounds));
    swap(&mut pipeline.crowd.reach_bounds, bounds);
    pipeline.run_movement(level, state, None);
    swap(&mut pipeline.crowd.reach_bounds, bounds);
}

/// `bounds` is a buffer.
fn simulate_and_record(
    record: &mut Record,
    pipeline: &mut Pipeline,
    level: &Level,
    state: &mut State,
    bounds: &mut Vec<Aabb>,
) {
    record.store_inputs(state, &pipeline.queued_ids);
    record.before.clone_from(&state.characters);
    record.inputs.clear();
    record.inputs.extend(state.characters.iter().map(|character| character.input));
    let first_event_index = pipeline.events.len();
    simulate_with_bounds(pipeline, level, state, bounds);
    record.bounds.clear();
    record.bounds.extend(bounds.iter().map(CoarseAabb::new));
    record.after.clone_from(&state.characters);
    record.after_revision = Some(state.characters.assign_revision());
    record.reports.resize_with(state.characters.len(), Report::compact);
    for (report, slot) in record.reports.iter_mut().zip(&pipeline.slots) {
        report.clone_from(&slot.scratch.result.report);
    }
    record.tables_after.copy_from(state, |_| true);
    record.events.clear();
    record.events.extend_from_slice(&pipeline.events[first_event_index..]);
}

/// The buffers for simulating an island. After an attempt, they hold its outputs, in the order of its members.
#[derive(Clone, Default)]
struct Resimulator {
    island: Island,
    /// The index of each character that stands on another, and of that other.
    links: Vec<[usize; 2]>,
    /// The bounds of the recorded characters that no longer exist.
    removed_bounds: Vec<CoarseAabb>,
    characters: CharacterTable,
    commands: Vec<QueuedCommands>,
    tables: Tables,
    merged_tables: Tables,
    bounds: Vec<Aabb>,
    events: Vec<Event>,
    /// Separate from the pipeline's, whose tree stays valid for the next full tick.
    crowd: Crowd,
}

impl Resimulator {
    /// Completes the tick from `record`, and updates that. On failure only `record` has changed.
    fn run(
        &mut self,
        record: &mut Record,
        pipeline: &mut Pipeline,
        level: &Level,
        state: &mut State,
    ) -> Result<(), TooLarge> {
        self.seed_island(record, pipeline, state)?;
        for _ in 0..MAX_ATTEMPTS {
            self.island.close(&record.bounds, &self.links)?;
            self.simulate_island(pipeline, level, state);
            let member_count = self.island.members().len();
            self.bounds
                .iter()
                .try_for_each(|aabb| self.island.insert_overlapping(&CoarseAabb::new(aabb), &record.bounds))?;
            if self.island.members().len() == member_count {
                self.commit(record, pipeline, state);
                return Ok(());
            }
        }
        Err(TooLarge)
    }

    /// Fills the island with the characters whose inputs differ from `record`, and the neighbours of any that are gone.
    fn seed_island(&mut self, record: &mut Record, pipeline: &Pipeline, state: &State) -> Result<(), TooLarge> {
        let Self { island, links, removed_bounds, .. } = self;
        island.reset(state.characters.len());
        links.clear();
        removed_bounds.clear();
        let changed_indices = record.before_revision.and_then(|revision| state.characters.find_changes_since(revision));
        if changed_indices.is_none() {
            record.align(&state.characters, removed_bounds);
        }
        let mut link_to_supporter = |island: &mut Island, index, rider: &Character| {
            match rider.body.on_character.then(|| state.search(CharacterId(rider.body.ground_id))) {
                Some(Ok(supporter_index)) => links.push([index, supporter_index]),
                Some(Err(_)) => island.insert(index)?,
                None => {}
            }
            Ok(())
        };
        for (index, (character, &input)) in state.characters.iter().zip(&record.inputs).enumerate() {
            if character.input != input {
                // The next rollback is likely to change as many inputs, so recording this tick again would be wasted.
                island.insert(index).inspect_err(|_| record.futile_tick = Some(state.tick))?;
            }
            link_to_supporter(island, index, character)?;
        }
        let compare = |index: usize| match &record.before[index] {
            before if *before == state.characters[index] => Ok(()),
            before => island.insert(index).and_then(|()| link_to_supporter(island, index, before)),
        };
        match changed_indices {
            Some(indices) => indices.iter().copied().try_for_each(compare)?,
            None => (0..state.characters.len()).try_for_each(compare)?,
        }
        let mut outcome = Ok(());
        let mut insert_id = |id| {
            if let (Ok(()), Ok(index)) = (&outcome, state.search(id)) {
                outcome = island.insert(index);
            }
        };
        pipeline.queued_ids.iter().chain(&record.excluded_ids).copied().for_each(&mut insert_id);
        record.tables_before.visit_differences(state, &mut insert_id);
        if let Some(old) = record.own_settings.as_ref().filter(|&old| *old != state.extras.own_settings) {
            visit_differences(old, &state.extras.own_settings, &mut insert_id);
        }
        outcome
            .and_then(|()| removed_bounds.iter().try_for_each(|aabb| island.insert_overlapping(aabb, &record.bounds)))
    }

    /// Simulates the island as if no other character existed. `state` and the queued commands are left unchanged.
    fn simulate_island(&mut self, pipeline: &mut Pipeline, level: &Level, state: &mut State) {
        let members = self.island.members();
        self.characters.clear();
        self.characters.extend(members.iter().map(|&index| state.characters[index]));
        self.commands.clear();
        self.commands.extend(members.iter().map(|&index| pipeline.slots[index].commands));
        self.tables.copy_from(state, |id| state.search(id).is_ok_and(|index| self.island.contains(index)));
        self.events.clear();

        // The members' slots move to the front, so each keeps its caches.
        members.iter().enumerate().for_each(|(position, &index)| pipeline.slots.swap(position, index));
        self.swap_buffers(pipeline, state);
        simulate_with_bounds(pipeline, level, state, &mut self.bounds);
        self.swap_buffers(pipeline, state);
        for (position, &index) in self.island.members().iter().enumerate().rev() {
            pipeline.slots[position].commands = self.commands[position];
            pipeline.slots.swap(position, index);
        }
    }

    fn swap_buffers(&mut self, pipeline: &mut Pipeline, state: &mut State) {
        swap(&mut self.characters, &mut state.characters);
        swap(&mut self.crowd, &mut pipeline.crowd);
        swap(&mut self.events, &mut pipeline.events);
        self.tables.swap_with(state);
    }

    /// Merges the island's outputs into `record`, and gives `state` and `pipeline` the result.
    fn commit(&mut self, record: &mut Record, pipeline: &mut Pipeline, state: &mut State) {
        record.store_inputs(state, &pipeline.queued_ids);
        for (position, &index) in self.island.members().iter().enumerate() {
            (record.before[index], record.after[index]) = (state.characters[index], self.characters[position]);
            pipeline.slots[index].commands = QueuedCommands::default();
            record.reports[index].clone_from(&pipeline.slots[index].scratch.result.report);
            (record.inputs[index], record.bounds[index]) =
                (state.characters[index].input, CoarseAabb::new(&self.bounds[position]));
        }
        let is_reused = |id| state.search(id).is_ok_and(|index| !self.island.contains(index));
        let first_event_index = pipeline.events.len();
        merge_by_id(
            &mut pipeline.events,
            [&record.events, &self.events],
            |event| event.character,
            |id| id.is_some_and(is_reused),
        );
        record.events.clear();
        record.events.extend_from_slice(&pipeline.events[first_event_index..]);
        self.merged_tables.merge([&record.tables_after, &self.tables], is_reused);
        self.merged_tables.swap_with(state);
        record.tables_after.copy_from(state, |_| true);
        record.after_revision =
            Some(state.characters.assign_patch(&record.after, record.after_revision, self.island.members()));
    }
}

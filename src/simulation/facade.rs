//! The public interface to a running match.

use super::character::Character;
use super::command::{Command, count_early_commands};
use super::event::Event;
use super::pipeline::Pipeline;
use super::refusal::Refusal;
use super::resimulation::TickMemo;
use super::state::{State, StateError, check_tick_rate};
use crate::character::{FastPaths, Probe, Report};
use crate::codec::Digest;
use crate::level::Level;
use crate::limits::OutOfRange;
use crate::math::Vec3;
use crate::movement::{Input, Modifiers};
use crate::world::{CharacterId, MIN_OCCUPANTS_FOR_TREE, Obstacle, OccupantTree, World};
use alloc::vec::Vec;
use core::fmt;

/// The characters whose reports belong to the current tick.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reported {
    None,
    Only(CharacterId),
    All,
}

/// A match: a [`Level`], a [`State`], and the caches that make stepping it fast.
///
/// Only the state decides what happens. Restoring it, here or in a fresh simulation, gives the same future.
#[derive(Clone)]
pub struct Simulation {
    level: Level,
    state: State,
    pipeline: Pipeline,
    memo: TickMemo,
    reported: Reported,
    occupant_tree: OccupantTree,
    hash_buffer: Vec<u8>,
}

impl Simulation {
    /// A match with no characters yet, at a `tick_rate` of 1 to 1,000 ticks a second.
    pub fn new(level: Level, tick_rate: u32) -> Result<Self, OutOfRange> {
        check_tick_rate(tick_rate)?;
        let state = State::new(&level, tick_rate);
        Ok(Self::from_valid_state(level, state))
    }

    /// A match that continues from `state`.
    pub fn from_state(level: Level, state: &State) -> Result<Self, StateError> {
        check_state(state, &level)?;
        Ok(Self::from_valid_state(level, State { trusted: true, ..state.clone() }))
    }

    fn from_valid_state(level: Level, mut state: State) -> Self {
        let pipeline = Pipeline::new(&level, &mut state, FastPaths::ALL);
        Self {
            level,
            state,
            pipeline,
            memo: TickMemo::default(),
            reported: Reported::None,
            occupant_tree: OccupantTree::default(),
            hash_buffer: Vec::new(),
        }
    }

    /// Selects the caches and shortcuts that later ticks use. No result depends on them. It empties every cache, and
    /// discards the last tick's events and reports.
    pub fn set_fast_paths(&mut self, fast_paths: FastPaths) {
        (self.pipeline, self.reported) = (Pipeline::new(&self.level, &mut self.state, fast_paths), Reported::None);
    }

    /// Keeps a record of the last `tick_count` ticks, so that stepping through them again after a [restore](Self::restore)
    /// recomputes only the characters that a changed input or command can reach. No result depends on it.
    ///
    /// A record takes about 900 bytes for each character and tick, up to about 120 MB in all. The default is zero, and a
    /// [`History`](crate::rollback::History) sets it to its window.
    pub fn set_rollback_window(&mut self, tick_count: usize) {
        self.memo.set_window(tick_count);
    }

    /// How many times a character's tick has been taken from the [record](Self::set_rollback_window), not recomputed.
    pub fn reused_tick_count(&self) -> u64 {
        self.memo.reused_count
    }

    /// Replaces the state with an earlier or later `state` of the same level. If it is refused, nothing changes.
    pub fn restore(&mut self, state: &State) -> Result<(), StateError> {
        check_state(state, &self.level)?;
        self.state.clone_from(state);
        self.state.trusted = true;
        self.discard_tick();
        Ok(())
    }

    /// Replaces the character that has the id of `character`: for a game that sends state, not inputs.
    pub fn set_character(&mut self, character: Character) -> Result<(), StateError> {
        self.occupant_tree.invalidate();
        self.state.set_character(character)
    }

    /// Replaces the layered moves and the tether of the character `id`. It complements [`Self::set_character`].
    pub fn set_modifiers(&mut self, id: CharacterId, modifiers: Modifiers) -> Result<(), StateError> {
        self.state.set_modifiers(id, modifiers)
    }

    /// Executes `command` between ticks, to set a match up. No replay or peer receives it, so once the match has
    /// begun, pass commands to [`Self::step`].
    pub fn apply(&mut self, command: &Command) -> Result<(), Refusal> {
        self.pipeline.make_executor(&self.level, &mut self.state).execute(command, None)?;
        self.discard_tick();
        Ok(())
    }

    /// Simulates one tick: movers, then `commands` in order, then every character at once.
    ///
    /// A character holds its input until it is given another, so `inputs` need list only the changes. An input for an
    /// id that is not in use is ignored. At tick `u32::MAX` the match is over, and a step changes nothing.
    pub fn step(&mut self, inputs: &[(CharacterId, Input)], commands: &[Command]) -> &[Event] {
        self.run_tick(inputs, commands, None)
    }

    /// Simulates one tick of the movers and of the character `id`, while the others stand still and block it. They
    /// are carried by their reference frames, so passengers keep their positions in a vehicle.
    /// With [`Self::set_character`], that is prediction for a game that sends state, not inputs.
    pub fn step_alone(&mut self, id: CharacterId, input: Input, commands: &[Command]) -> &[Event] {
        self.run_tick(&[(id, input)], commands, Some(id))
    }

    fn run_tick(
        &mut self,
        inputs: &[(CharacterId, Input)],
        commands: &[Command],
        only: Option<CharacterId>,
    ) -> &[Event] {
        let early_count = count_early_commands(commands);
        self.reported = Reported::None;
        self.memo.discard_reports();
        self.occupant_tree.invalidate();
        let Self { level, state, pipeline, memo, .. } = self;
        if pipeline.run_commands(level, state, inputs, &commands[..early_count]) {
            match only.is_none() && pipeline.fast_paths.contains(FastPaths::INCREMENTAL_RESIMULATION) {
                true => memo.run_movement(pipeline, level, state),
                false => pipeline.run_movement(level, state, only),
            }
            if !pipeline.meter.is_exhausted() {
                self.reported = only.map_or(Reported::All, Reported::Only);
                self.execute_late_commands(commands, early_count);
            }
        }
        self.events()
    }

    /// Completes a tick that was stepped with the first `early_count` of its `commands`, by executing the rest.
    #[inline]
    pub(crate) fn execute_late_commands(&mut self, commands: &[Command], early_count: usize) {
        if early_count < commands.len() {
            if commands[early_count..].iter().any(|command| matches!(command, Command::Spawn(_) | Command::Despawn(_)))
            {
                self.memo.move_reports_to_slots(&mut self.pipeline);
            }
            self.occupant_tree.invalidate();
            self.pipeline.make_executor(&self.level, &mut self.state).execute_late(commands, early_count);
            self.pipeline.derived.update(&self.level, &mut self.state);
        }
    }

    /// The current state.
    #[inline]
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The level.
    #[inline]
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The events of the last step: those of its commands, then each character's in order of id, and then those of the
    /// commands [after movement](Command::AfterMovement).
    pub fn events(&self) -> &[Event] {
        &self.pipeline.events
    }

    /// The hash of the state.
    pub fn hash(&mut self) -> Digest {
        self.state.hash_in(&mut self.hash_buffer)
    }

    /// The colliders and characters at the current tick, for queries and for a bare [`Controller`](crate::Controller).
    pub fn world(&self) -> World<'_> {
        let occupant_tree = (self.state.characters.len() >= MIN_OCCUPANTS_FOR_TREE).then_some(&self.occupant_tree);
        World::with_dynamic_colliders(&self.level, &self.pipeline.derived.dynamic_colliders)
            .with_occupants(&self.state)
            .with_occupant_tree(occupant_tree)
    }

    /// The ground, wall, ledge and water queries for the character `id`.
    pub fn probe(&self, id: CharacterId) -> Option<Probe<'_>> {
        let character = self.state.character(id)?;
        Some(Probe::from_valid_parts(self.world(), self.pipeline.derived.profiles.get(character).body, character.body))
    }

    /// The contacts and counters of the last tick of the character `id`. There are none after a restore.
    pub fn report(&self, id: CharacterId) -> Option<&Report> {
        let index =
            self.state.search(id).ok().filter(|_| [Reported::All, Reported::Only(id)].contains(&self.reported))?;
        self.memo.find_report(id).or(Some(&self.pipeline.slots[index].scratch.result.report))
    }

    /// The velocity of what the character `id` stands or slides on, which is zero in the air.
    pub fn ground_velocity(&self, id: CharacterId) -> Option<Vec3> {
        let (character, capsule) = (self.state.character(id)?, self.state.capsule(id)?);
        Some(match character.ground() {
            Some(Obstacle::Collider(id)) => self.world().velocity_at(id, capsule.segment().start).into(),
            Some(Obstacle::Character(_)) if character.is_grounded() => character.frame_velocity(),
            _ => Vec3::ZERO,
        })
    }

    /// Sets the outputs of the last step to those of an archived simulation. `reports` is in the order of the state's
    /// characters. Call it after [`Self::restore`], and do not step afterwards without restoring again.
    #[cfg(feature = "std")]
    pub(crate) fn set_tick_output(&mut self, events: Vec<Event>, reports: Vec<Report>) {
        self.pipeline.events = events;
        self.reported = if reports.is_empty() { Reported::None } else { Reported::All };
        self.pipeline.slots.iter_mut().zip(reports).for_each(|(slot, report)| slot.scratch.result.report = report);
    }

    /// Limits the work of later steps, and the memory of each character's candidate list.
    #[cfg(feature = "std")]
    pub(crate) fn set_limits(&mut self, remaining_work: u64, max_list_bytes: usize) {
        self.pipeline.meter = super::meter::WorkMeter::Limited { remaining_work, max_list_bytes };
    }

    /// What is left of the limit on work. `None` if a step exceeded it, after which the state is meaningless.
    #[cfg(feature = "std")]
    pub(crate) fn remaining_work(&self) -> Option<u64> {
        use super::meter::WorkMeter;
        match self.pipeline.meter {
            WorkMeter::Unlimited => Some(u64::MAX),
            WorkMeter::Limited { remaining_work, .. } => Some(remaining_work),
            WorkMeter::Exhausted => None,
        }
    }

    fn discard_tick(&mut self) {
        self.memo.discard_reports();
        self.reported = Reported::None;
        self.occupant_tree.invalidate();
        self.pipeline.reset(&self.level, &mut self.state);
    }
}

/// A state that this process produced needs no validation beyond its level.
#[inline]
fn check_state(state: &State, level: &Level) -> Result<(), StateError> {
    if state.trusted { state.check_level(level) } else { state.validate(level) }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { level, state, .. } = self;
        formatter.debug_struct("Simulation").field("level", level).field("state", state).finish_non_exhaustive()
    }
}

//! What the simulation keeps for each character outside the state: caches, scratch, queued commands and outputs.

use super::character::Character;
use super::context::TickContext;
use super::event::{Event, EventKind};
use super::extras::CharacterPush;
use super::fast_path::tick_cache::TickCache;
use super::neighbours::NeighbourList;
use super::refusal::Refusal;
use crate::character::{
    BodyQuery, CollisionCache, ConstraintPlane, Depenetration, FastPaths, MoveResult, MoveState, PenetrationState,
    Push, QueryFilter, ReferenceFrame,
};
use crate::level::ColliderId;
use crate::math::{Direction, I64Vec3, Velocity, prefetch};
use crate::movement::{LayeredMotion, MoveRequest, Rope};
use crate::world::{CharacterId, Obstacle};
use alloc::vec::Vec;

/// Persists between ticks, and affects only speed.
#[derive(Clone)]
pub struct CharacterCache {
    pub collision: CollisionCache,
    pub neighbours: NeighbourList,
    pub tick: TickCache,
}

/// Commands that run in the character's own phases, each with its index among the tick's commands.
#[derive(Clone, Copy, Default)]
pub struct QueuedCommands {
    pub jump: Option<u32>,
    /// Has no index if the `up_mode` setting queued it.
    pub up: Option<(Direction, Option<u32>)>,
    /// Whether `TickScratch::external_motion` belongs to this tick.
    pub has_external_motion: bool,
}

impl QueuedCommands {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.jump.is_none() && self.up.is_none() && !self.has_external_motion
    }

    /// The events for discarding the commands of the character `id`, which does not move in `tick`.
    pub fn into_refusals(self, tick: u32, id: CharacterId) -> impl Iterator<Item = Event> {
        let indices = self.jump.into_iter().chain(self.up.and_then(|(_, index)| index));
        indices.map(move |command| Event {
            tick,
            character: Some(id),
            kind: EventKind::Refused { command, reason: Refusal::NotMoving },
        })
    }
}

/// What acts on a character in one tick, besides its mode.
#[derive(Clone, Copy, Default)]
pub struct ExternalMotion {
    pub layered: LayeredMotion,
    pub rope: Option<Rope>,
    pub push: Option<CharacterPush>,
}

/// Whether a tick repeats the previous one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum CacheStatus {
    #[default]
    Miss,
    /// The cached tick applies unless a neighbour interferes. The character has been carried, and has not moved yet.
    Pending,
    Applied,
}

/// What one phase passes to later phases of the same tick. A tick-cache hit reuses the previous tick's values.
#[derive(Clone, Default)]
pub struct TickScratch {
    pub cache_status: CacheStatus,
    /// True if a command, platform push or depenetration affected the character this tick. Disables the fast paths.
    pub is_disturbed: bool,

    /// The feet, the support and the penetration state before the platform phase.
    pub start_position: I64Vec3,
    pub initial_ground: Option<Obstacle>,
    pub initial_penetration: PenetrationState,
    /// The character that carries this one.
    pub supporter: Option<CharacterId>,
    /// Its velocity changes on landing.
    pub frame: ReferenceFrame,
    pub push: Push,
    /// If `push.has_contact`: how much further the character was carried than the ground that it landed on.
    pub overshoot: I64Vec3,
    pub depenetration: Depenetration,
    /// True if depenetration moved the character out of a collider, which is not a swept move.
    pub was_ejected: bool,
    /// True if the character was moved to make room for another.
    pub was_corrected: bool,

    pub external_motion: ExternalMotion,
    pub request: MoveRequest,
    /// True if the character has nothing to do, and makes no collision query.
    pub is_sleeping: bool,

    pub constraints: Vec<ConstraintPlane>,
    pub has_neighbours: bool,
    pub has_rider: bool,
    /// True if the request has been replaced by a move out of other characters.
    pub is_move_forced: bool,
    /// A character that this one began to overlap.
    pub overlapped_character: Option<CharacterId>,
    /// The feet before the character's own move.
    pub move_start: I64Vec3,
    /// How many moves like this tick's, itself included, are known to hit nothing.
    pub clear_move_count: i64,
    /// True if a collider kept the character from following its supporter.
    pub is_carry_blocked: bool,
    pub result: MoveResult,

    pub nearby_sensors: Vec<ColliderId>,
    /// The sensors whose overlap with the character began or ended.
    pub toggled_sensors: Vec<ColliderId>,
}

impl TickScratch {
    /// Whether the character's ground and overlaps may have changed before its own move.
    #[inline(always)]
    pub fn was_unchecked(&self) -> bool {
        self.initial_penetration != PenetrationState::Clear || self.was_corrected
    }
}

#[derive(Clone)]
pub struct CharacterSlot {
    pub cache: CharacterCache,
    pub commands: QueuedCommands,
    pub scratch: TickScratch,
    /// The output. No phase bases a result on it.
    pub events: Vec<EventKind>,
}

impl CharacterSlot {
    pub fn new(fast_paths: FastPaths) -> Self {
        let collision = CollisionCache::new(fast_paths);
        Self {
            cache: CharacterCache { collision, neighbours: NeighbourList::default(), tick: TickCache::default() },
            commands: QueuedCommands::default(),
            scratch: TickScratch::default(),
            events: Vec::new(),
        }
    }

    /// Resets the scratch for a tick that is computed, not repeated.
    #[inline(always)]
    pub fn begin_tick(&mut self, character: &Character) {
        self.cache.tick.begin_recording(character, &self.cache.collision);
        let scratch = &mut self.scratch;
        (scratch.cache_status, scratch.is_disturbed) = (CacheStatus::Miss, !self.commands.is_empty());
        (scratch.initial_penetration, scratch.depenetration) = (PenetrationState::Clear, Depenetration::default());
        (scratch.was_ejected, scratch.was_corrected, scratch.is_carry_blocked) = (false, false, false);
        (scratch.has_neighbours, scratch.has_rider, scratch.clear_move_count) = (false, false, 0);
        scratch.is_move_forced = false;
        scratch.constraints.clear();
        scratch.result.clear();
    }

    /// Discards any queued `SetUp`, and reports that.
    #[inline(always)]
    pub fn refuse_queued_up(&mut self) {
        if let Some((_, Some(command))) = self.commands.up.take() {
            self.events.push(EventKind::Refused { command, reason: Refusal::NoRoomToTurn });
        }
    }

    /// Adds the constraints for the edges of the world that `character` can reach.
    #[inline(always)]
    pub fn constrain_to_world(&mut self, context: &TickContext, character: &Character) {
        let get_segment = || character.body.segment(context.profile(character).body.radius);
        ConstraintPlane::push_world_edges(&mut self.scratch.constraints, character.body.position, get_segment);
    }

    /// The collision queries for `character` under the current constraints, and the result to append to.
    #[inline(always)]
    pub fn make_query<'a>(
        &'a mut self,
        context: &'a TickContext,
        character: &Character,
    ) -> (BodyQuery<'a>, &'a mut MoveResult) {
        let (body, parameters) = (&character.body, &context.profile(character).body);
        let filter = QueryFilter::new(body, &self.scratch.constraints);
        let filter = QueryFilter { ignores_one_way: character.drop_ticks > 0, ..filter };
        (
            BodyQuery::new(&context.world, &mut self.cache.collision, parameters, body.up, filter),
            &mut self.scratch.result,
        )
    }

    /// Runs a solver function on the body of `character`, and writes the body back. The velocities are returned in the
    /// final `MoveState`, for the caller to store.
    #[inline(always)]
    pub fn solve<T>(
        &mut self,
        context: &TickContext,
        character: &mut Character,
        run: impl FnOnce(&mut BodyQuery, &mut MoveState, &mut MoveResult) -> T,
    ) -> (T, MoveState) {
        let (radius, frame_velocity) = (context.profile(character).body.radius, self.scratch.frame.velocity);
        let mut state = MoveState::new(&character.body, radius, character.motor.velocity.get(), frame_velocity);
        state.ground_policy = character.motor.mode.ground_policy();
        let (mut query, result) = self.make_query(context, character);
        let output = run(&mut query, &mut state, result);
        state.write_to(&mut character.body, radius);
        (output, state)
    }

    /// Stores the velocities of a `state` that [`Self::solve`] returned.
    #[inline(always)]
    pub fn store_velocities(&mut self, character: &mut Character, state: &MoveState) {
        (character.motor.velocity, self.scratch.frame.velocity) =
            (Velocity::clamped(state.velocity), state.frame_velocity);
    }

    /// Starts loading the heap data that the movement phase reads.
    #[inline(never)]
    pub fn prefetch(&self) {
        prefetch(&self.scratch.constraints);
        self.scratch.result.prefetch();
        self.cache.collision.prefetch();
        self.cache.neighbours.prefetch();
    }
}

//! Repeats a character's previous tick: a walk across a face, a press into a corner, or standing still.
//!
//! A tick is a function of the character and its surroundings. If one tick changed only the position, the next one
//! makes the same move, provided that nothing new is in the way. If it was a walk that also changed the velocity, the
//! next one differs only in its steering, whatever direction the input then has.

use super::unobstructed_move::compute_ground_motion;
use super::walk_area::{WalkArea, find_ride};
use crate::character::{CollisionCache, Flags, ReferenceFrame, RegionId};
use crate::collision::tolerance::CULL_MARGIN;
use crate::math::{I64Vec3, Velocity};
use crate::movement::{Input, MoveRequest, is_only_steering, try_steer};
use crate::simulation::character::Character;
use crate::simulation::context::{ContextKey, TickContext};
use crate::simulation::slope_tracking::track_slope;

/// Invariant: a character equal to `expected`, in a context with `key` and with no neighbour, changes only in its position,
/// velocity, frame and recent rise. For `remaining_ticks` it moves by `displacement`, and after that as its steering says.
#[derive(Clone, Copy, Default)]
pub struct TickCache {
    remaining_ticks: i64,
    /// Where a recorded walk may continue with new steering.
    walk_area: Option<WalkArea>,
    /// The character at the start of the tick being recorded, or as the next tick must find it.
    expected: Option<Character>,
    key: ContextKey,
    /// The collision cache's region when recording began.
    first_region_id: RegionId,
    /// The move after any carrying.
    displacement: I64Vec3,
    /// The input of the last tick that was computed.
    previous_input: Input,
    /// Whether this tick's input equals `previous_input`.
    pub has_same_input: bool,
    /// False for a tick that is unlikely to repeat.
    pub is_recording: bool,
}

pub enum Lookup {
    Miss,
    Hit,
    /// The cached tick applies after the mover has carried the character.
    HitOnMover(ReferenceFrame),
}

impl TickCache {
    /// Begins a tick that is computed.
    #[inline(always)]
    pub fn begin_recording(&mut self, character: &Character, collision: &CollisionCache) {
        self.has_same_input = self.previous_input == character.input;
        self.previous_input = character.input;
        self.remaining_ticks = 0;
        self.walk_area = None;
        self.is_recording = self.has_same_input || character.body.flags == Flags::DOWN && collision.may_prove_walks();
        if self.is_recording {
            self.expected = Some(*character);
            self.first_region_id = collision.region_id();
        }
    }

    /// Ends an undisturbed tick in which `character` moved by `displacement` after being carried. `clear_move_count` is the
    /// number of such moves, this one included, that are known to hit nothing.
    #[inline(never)]
    pub fn finish_recording(
        &mut self,
        context: &TickContext,
        collision: &mut CollisionCache,
        character: &Character,
        displacement: I64Vec3,
        clear_move_count: i64,
    ) {
        let Some(expected) = &mut self.expected else { return };
        let is_static =
            character.motor.frame_velocity == Velocity::ZERO && collision.is_static_since(self.first_region_id);
        let remaining_ticks = match is_static && expected.motor.velocity == character.motor.velocity {
            true if displacement.is_zero() => i64::MAX,
            true => (clear_move_count - 1).max(0),
            false => 0,
        };
        let walk_area = (clear_move_count > 0)
            .then(|| WalkArea::find(context, collision, character, displacement, is_static))
            .flatten()
            .filter(|_| is_only_steering(&character.motor, &context.make_mode_context(character)));
        if remaining_ticks == 0 && walk_area.is_none() {
            return;
        }
        (expected.body.position, expected.motor.velocity) = (character.body.position, character.motor.velocity);
        expected.motor.recent_rise = character.motor.recent_rise;
        if matches!(walk_area, Some(WalkArea::OnMover(_))) {
            expected.motor.forward = character.motor.forward;
            expected.motor.frame_velocity = character.motor.frame_velocity;
        }
        if expected == character {
            (self.key, self.displacement) = (context.key, displacement);
            (self.remaining_ticks, self.walk_area) = (remaining_ticks, walk_area);
        }
    }

    /// Whether the cached tick applies to `character`, unless [`Self::try_plan`] fails or a neighbour interferes.
    #[inline(always)]
    pub fn lookup(&mut self, context: &TickContext, collision: &CollisionCache, character: &Character) -> Lookup {
        let can_steer = self.walk_area.is_some();
        let Some(expected) = self.expected.as_mut().filter(|_| can_steer || self.remaining_ticks > 0) else {
            return Lookup::Miss;
        };
        if expected.input != character.input {
            if !(can_steer && expected.input.differs_only_in_direction(&character.input)) {
                return Lookup::Miss;
            }
            expected.input = character.input;
            self.remaining_ticks = 0;
        }
        debug_assert!(!context.are_characters_as_moved || expected == character, "a change was not tracked");
        if !context.are_characters_as_moved && expected != character
            || self.key != context.key && !self.try_adopt_key(context, collision, character)
            || context.has_volumes && !self.covers_volume_probes(context, collision, character)
        {
            return Lookup::Miss;
        }
        match &self.walk_area {
            Some(WalkArea::OnMover(bounds)) => {
                find_ride(context, character, bounds).map_or(Lookup::Miss, Lookup::HitOnMover)
            }
            _ => Lookup::Hit,
        }
    }

    /// Keeps the cached tick in a context whose colliders have changed only outside the region of that tick's queries.
    #[cold]
    fn try_adopt_key(&mut self, context: &TickContext, collision: &CollisionCache, character: &Character) -> bool {
        let parameters = &context.profile(character).body;
        let aabb = character.body.segment(parameters.radius).aabb(parameters.clearance + CULL_MARGIN);
        let is_valid = self.key.generation == context.key.generation
            && collision.has_covered_since(self.first_region_id, &aabb)
            && collision.is_unaffected_since(&context.world, self.key.world);
        if is_valid {
            self.key = context.key;
        }
        is_valid
    }

    /// Whether the search for water and ladders would stay inside the candidate region, which holds none.
    #[inline(never)]
    fn covers_volume_probes(&self, context: &TickContext, collision: &CollisionCache, character: &Character) -> bool {
        let mode_context = context.make_mode_context(character);
        let aabb = mode_context.segment().aabb(mode_context.volume_probe_radius() + CULL_MARGIN);
        collision.has_covered_since(collision.region_id(), &aabb)
    }

    /// After a hit and any carrying: updates `request`, which is the previous tick's, if the character steers. Returns
    /// false if the tick must be computed after all.
    #[inline(always)]
    pub fn try_plan(
        &mut self,
        context: &TickContext,
        collision: &mut CollisionCache,
        character: &Character,
        request: &mut MoveRequest,
    ) -> bool {
        self.remaining_ticks > 0 || self.plan_walk(context, collision, character, request).is_some()
    }

    #[inline(always)]
    fn plan_walk(
        &mut self,
        context: &TickContext,
        collision: &mut CollisionCache,
        character: &Character,
        request: &mut MoveRequest,
    ) -> Option<()> {
        let (mode_context, profile) = (context.make_mode_context(character), context.profile(character));
        try_steer(request, &character.motor, &mode_context)?;
        let (up, normal) = (mode_context.up(), character.body.ground_normal);
        let motion = compute_ground_motion(&profile.body, up, normal, request.displacement.get())?;
        let is_clear = self.walk_area.as_ref()?.contains_move(&context.world, collision, (character, profile), motion);
        self.displacement = motion;
        self.expected.as_mut()?.motor.velocity = request.velocity;
        is_clear.then_some(())
    }

    /// Makes the planned move, and returns its displacement. `frame_velocity` is this tick's.
    #[inline(always)]
    pub fn apply(&mut self, character: &mut Character, frame_velocity: I64Vec3) -> I64Vec3 {
        let expected = self.expected.as_mut().expect("a hit has a recorded character");
        let (start, frame_velocity) = (character.body.position, Velocity::new(frame_velocity));
        character.body.position = start + self.displacement;
        expected.body.position = start + self.displacement;
        character.motor.velocity = expected.motor.velocity;
        character.motor.frame_velocity = frame_velocity;
        expected.motor.frame_velocity = frame_velocity;
        track_slope(character, start, true);
        expected.motor.forward = character.motor.forward;
        expected.motor.recent_rise = character.motor.recent_rise;
        self.remaining_ticks -= i64::from(self.remaining_ticks > 0);
        self.displacement
    }
}

//! The read-only inputs of the per-character phases.

use super::character::Character;
use super::profiles::{Profile, Profiles};
use crate::character::{Body, FastPaths};
use crate::level::ColliderId;
use crate::math::I64Vec3;
use crate::movement::{Input, ModeContext, Surroundings};
use crate::world::{CharacterId, World};

/// Changes with everything, apart from characters and mover poses, that can change the outcome of a tick.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct ContextKey {
    pub world: u64,
    pub generation: u64,
}

pub struct TickContext<'a> {
    /// The colliders at the end of the tick, without characters.
    pub world: World<'a>,
    pub profiles: &'a Profiles,
    /// The sensor overlaps at the start of the tick.
    pub in_sensors: &'a [(CharacterId, ColliderId)],
    /// Whether any collider can carry or push a character, or be pushed by one.
    pub has_carriers: bool,
    pub has_sensors: bool,
    /// Whether any collider is water or a ladder.
    pub has_volumes: bool,
    /// True if the characters are as the slots' last pass left them, apart from inputs. A tick cache then needs no comparison.
    pub are_characters_as_moved: bool,
    pub fast_paths: FastPaths,
    pub key: ContextKey,
}

impl<'a> TickContext<'a> {
    #[inline(always)]
    pub fn profile(&self, character: &Character) -> &'a Profile {
        self.profiles.get(character)
    }

    /// What `character` reads to walk in a tick with no command. A walk does not depend on the frame's velocity.
    #[inline(always)]
    pub fn make_mode_context<'b>(&'b self, character: &'b Character) -> ModeContext<'b> {
        ModeContextBuilder::new(self, character, false).build(&character.body, &character.input, &I64Vec3::ZERO)
    }
}

/// The parts of a [`ModeContext`] that stay the same while a character's mode changes.
pub struct ModeContextBuilder<'a> {
    tick: &'a TickContext<'a>,
    pub profile: &'a Profile,
    standing_height: i64,
    is_jump_queued: bool,
}

impl<'a> ModeContextBuilder<'a> {
    #[inline(always)]
    pub fn new(tick: &'a TickContext, character: &Character, is_jump_queued: bool) -> Self {
        let profile = tick.profile(character);
        let standing_height =
            if character.full_height == 0 { profile.standing_height } else { character.full_height.into() };
        Self { tick, profile, standing_height, is_jump_queued }
    }

    #[inline(always)]
    pub fn build(&self, body: &'a Body, input: &'a Input, frame_velocity: &'a I64Vec3) -> ModeContext<'a> {
        ModeContext {
            world: &self.tick.world,
            parameters: &self.profile.motor,
            body_parameters: &self.profile.body,
            body,
            input,
            surroundings: &Surroundings::NONE,
            frame_velocity,
            layered_velocity: None,
            standing_height: self.standing_height,
            is_jump_queued: self.is_jump_queued,
        }
    }
}

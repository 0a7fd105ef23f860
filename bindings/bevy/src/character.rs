//! The components of a character.

use crate::pose::CharacterPose;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use surefoot::{CharacterId, Input, Settings};

/// A capsule that the simulation moves. It is spawned by the next tick, and removed with its entity.
///
/// Its feet start at the entity's `Transform`, which is then written on every frame, so the entity must have no
/// transformed ancestor. To move it afterwards, use [`SurefootCommands`](crate::SurefootCommands).
#[derive(Component, Clone, Debug)]
#[component(on_insert = capture_spawn_position)]
#[require(Transform, CharacterInput, CharacterPose)]
pub struct Character {
    pub(crate) id: CharacterId,
    pub(crate) settings: Option<Settings>,
    /// Kept apart from the `Transform`, so that a spawn that is rolled back repeats at the same position.
    pub(crate) spawn_position: Option<Vec3>,
    pub(crate) follows_facing: bool,
}

impl Character {
    /// A character with the plug-in's default settings. `id` must be unique, and the same on every peer.
    pub fn new(id: u32) -> Self {
        Self { id: CharacterId(id), settings: None, spawn_position: None, follows_facing: true }
    }

    /// This character with its own `settings`.
    pub fn with_settings(self, settings: Settings) -> Self {
        Self { settings: Some(settings), ..self }
    }

    /// This character with a `Transform` whose rotation is left to you. By default it follows up and the input's yaw.
    pub fn with_manual_rotation(self) -> Self {
        Self { follows_facing: false, ..self }
    }

    /// The character's id in the simulation.
    pub fn id(&self) -> CharacterId {
        self.id
    }
}

fn capture_spawn_position(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let position = world.get::<Transform>(entity).map(|transform| transform.translation);
    if let Some(mut character) = world.get_mut::<Character>(entity) {
        character.spawn_position = character.spawn_position.or(position);
    }
}

/// What a [`Character`] is asked to do. It applies to every tick until it is changed.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CharacterInput(pub Input);

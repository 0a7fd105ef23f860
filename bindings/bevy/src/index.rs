//! Finds the entity of a character or a collider.

use crate::character::Character;
use crate::collider::ColliderLink;
use bevy_ecs::prelude::*;
use std::collections::BTreeMap;
use surefoot::{CharacterId, ColliderId, Obstacle};

/// Observers keep it up to date.
#[derive(Resource, Default)]
pub(crate) struct EntityIndex {
    characters: BTreeMap<CharacterId, Entity>,
    colliders: BTreeMap<ColliderId, Entity>,
}

impl EntityIndex {
    pub fn register(world: &mut World) {
        world.init_resource::<Self>();
        world.add_observer(|event: On<Insert, Character>, query: Query<&Character>, mut index: ResMut<Self>| {
            if let Ok(character) = query.get(event.entity) {
                index.characters.insert(character.id, event.entity);
            }
        });
        world.add_observer(|event: On<Discard, Character>, query: Query<&Character>, mut index: ResMut<Self>| {
            if let Ok(character) = query.get(event.entity) {
                remove_entry(&mut index.characters, character.id, event.entity);
            }
        });
        world.add_observer(|event: On<Insert, ColliderLink>, query: Query<&ColliderLink>, mut index: ResMut<Self>| {
            if let Ok(link) = query.get(event.entity) {
                index.colliders.insert(link.0, event.entity);
            }
        });
        world.add_observer(|event: On<Discard, ColliderLink>, query: Query<&ColliderLink>, mut index: ResMut<Self>| {
            if let Ok(link) = query.get(event.entity) {
                remove_entry(&mut index.colliders, link.0, event.entity);
            }
        });
    }

    pub fn find(&self, obstacle: Obstacle) -> Option<Entity> {
        match obstacle {
            Obstacle::Collider(id) => self.colliders.get(&id).copied(),
            Obstacle::Character(id) => self.characters.get(&id).copied(),
        }
    }
}

/// Removes `key` unless another entity has taken it.
fn remove_entry<K: Ord>(map: &mut BTreeMap<K, Entity>, key: K, entity: Entity) {
    if map.get(&key) == Some(&entity) {
        map.remove(&key);
    }
}

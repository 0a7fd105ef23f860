//! Query filtering by layer, kind and id.

use super::{CharacterId, ColliderInstance, Occupant};
use crate::level::ColliderId;

/// Selects the obstacles that a query can hit. The default is every solid collider and every character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filter<'a> {
    /// An obstacle is hit only if its layers have a bit in common with this mask.
    pub mask: u32,
    /// Whether sensors and volumes are hit.
    pub sensors: bool,
    /// Whether sweeps and proximity queries hit [player clip](crate::Surface::player_clip). Clear it for a projectile.
    /// A ray never hits player clip.
    pub player_clip: bool,
    /// Whether characters are hit.
    pub characters: bool,
    /// Whether a character that has [hitboxes](crate::Hitbox) is hit on those. Clear it to hit the capsule, which is
    /// what blocks movement.
    pub hitboxes: bool,
    /// Colliders to exclude.
    pub skip_colliders: &'a [ColliderId],
    /// Characters to exclude, such as the one that makes the query.
    pub skip_characters: &'a [CharacterId],
}

impl Default for Filter<'_> {
    #[inline]
    fn default() -> Self {
        Self {
            mask: u32::MAX,
            sensors: false,
            player_clip: true,
            characters: true,
            hitboxes: true,
            skip_colliders: &[],
            skip_characters: &[],
        }
    }
}

impl Filter<'_> {
    pub(super) fn accepts_collider(&self, instance: &ColliderInstance) -> bool {
        instance.layers & self.mask != 0
            && (self.sensors || !instance.sensor)
            && (self.player_clip || !instance.player_clip)
            && !self.skip_colliders.contains(&instance.id)
    }

    pub(super) fn accepts_occupant(&self, occupant: &Occupant) -> bool {
        occupant.layers & self.mask != 0 && !self.skip_characters.contains(&occupant.id)
    }
}

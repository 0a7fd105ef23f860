//! Data computed from the state and the level, for reuse between ticks.

use super::profiles::Profiles;
use super::state::State;
use crate::codec::Digest;
use crate::level::{Level, Motion, turn_in};
use crate::math::Rotation;
use crate::world::DynamicColliderSet;
use alloc::vec::Vec;

#[derive(Clone)]
pub struct DerivedData {
    /// The settings digests and tick rate that `profiles` and `spins` were computed from.
    settings_digests: [Digest; 2],
    tick_rate: u32,
    pub profiles: Profiles,
    /// For each mover, its rotation per tick if that is constant, and otherwise the identity.
    pub spins: Vec<Rotation>,
    pub dynamic_colliders: DynamicColliderSet,
    /// Increments when the settings change, and when the state changes between ticks.
    pub generation: u64,
}

impl DerivedData {
    /// Call [`Self::update`] before use.
    pub fn new(level: &Level) -> Self {
        Self {
            settings_digests: [Digest::default(); 2],
            tick_rate: 0,
            profiles: Profiles::default(),
            spins: Vec::new(),
            dynamic_colliders: DynamicColliderSet::new(level),
            generation: 0,
        }
    }

    /// Recomputes whatever `state` has made stale, including the digests in `state` itself.
    #[inline]
    pub fn update(&mut self, level: &Level, state: &mut State) {
        state.settings.finish_editing();
        state.extras.own_settings.finish_editing();
        state.extras.hitboxes.finish_editing();
        if self.tick_rate != state.tick_rate {
            let compute_spin = |id| match level.collider(id).map(|collider| &collider.motion) {
                Some(&Motion::Constant { spin, .. }) => turn_in(spin, 1, state.tick_rate),
                _ => Rotation::IDENTITY,
            };
            self.spins = level.movers().iter().copied().map(compute_spin).collect();
        }
        let settings_digests = [*state.settings.digest(), *state.extras.own_settings.digest()];
        if (self.settings_digests, self.tick_rate) != (settings_digests, state.tick_rate) {
            (self.settings_digests, self.tick_rate) = (settings_digests, state.tick_rate);
            self.generation += 1;
            self.profiles.rebuild(&state.settings, &state.extras.own_settings, state.tick_rate);
        }
        self.dynamic_colliders.update(level, &state.movers, &state.edits, state.tick_rate);
    }
}

//! Characters pushing props and dynamic movers.

use crate::character::Flags;
use crate::limits::MAX_SPEED;
use crate::math::{I64Vec3, Scalar, Velocity};
use crate::simulation::character::Character;
use crate::simulation::event::EventKind;
use crate::simulation::profiles::Profiles;
use crate::simulation::slot::CharacterSlot;
use crate::simulation::state::State;
use crate::world::{Obstacle, World};
use alloc::vec::Vec;

/// Velocity changes by character index. They are applied together, so the order of the pushes does not matter.
#[derive(Clone, Default)]
pub struct PendingImpulses(Vec<(usize, I64Vec3)>);

impl PendingImpulses {
    /// Pushes whatever the side contacts of the character at `index` can move. The impulse is the one that would give
    /// both the same speed, by their reduced mass, times `push_strength`. A prop adds its `restitution`.
    pub fn add_pushes(
        &mut self,
        world: &World,
        profiles: &Profiles,
        state: &State,
        index: usize,
        slot: &mut CharacterSlot,
    ) {
        let get_profile = |index: usize| profiles.get(&state.characters[index]);
        let (pusher, up) = (&get_profile(index).push, state.characters[index].up());
        let motor = &get_profile(index).motor;
        let elasticity = Scalar::ONE + if motor.is_prop() { motor.settings.restitution } else { Scalar::ZERO };
        for contact in slot.scratch.result.report.contacts().iter().filter(|contact| contact.side == Flags::SIDES) {
            let prop_index = contact.obstacle.character().and_then(|id| state.search(id).ok());
            let mass = match contact.obstacle {
                Obstacle::Collider(id) => world.surface(id).and_then(|surface| surface.dynamic_mass),
                Obstacle::Character(_) => prop_index
                    .map(get_profile)
                    .filter(|profile| profile.motor.is_prop())
                    .map(|profile| profile.push.mass),
            };
            // The push is horizontal, so that a tall character does not drive a low ball into the ground.
            let Some((mass, direction)) = mass.zip((-contact.normal).reject_normalized(up)) else { continue };
            // If both are approaching, each one's push accounts for its own speed.
            let own_speed = Scalar::from_bits(-contact.normal.project(slot.scratch.request.velocity.get()));
            let speed = contact.closing_speed.min(own_speed) * elasticity;
            let speed_change = (speed.mul_div(pusher.mass, pusher.mass + mass) * pusher.push_strength).min(MAX_SPEED);
            if speed_change <= Scalar::ZERO {
                continue;
            }
            let impulse = direction * (speed_change * mass);
            slot.events.push(EventKind::Pushed { target: contact.obstacle, impulse, point: contact.point });
            if let Some(prop_index) = prop_index {
                // The pusher follows the prop, regaining at most the speed that the contact removed.
                self.0.push((prop_index, (direction * speed_change).into()));
                self.0.push((index, (direction * speed_change.min(speed)).into()));
            }
        }
    }

    #[inline]
    pub fn apply(&mut self, characters: &mut [Character]) {
        self.0.sort_unstable_by_key(|&(index, _)| index);
        for impulses in self.0.chunk_by(|a, b| a.0 == b.0) {
            let motor = &mut characters[impulses[0].0].motor;
            motor.velocity =
                Velocity::clamped(impulses.iter().fold(motor.velocity.get(), |sum, &(_, change)| sum + change));
        }
        self.0.clear();
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

//! The commands that move, switch, place and remove colliders.

use super::executor::{CommandExecutor, CommandIndex, get_body_settings};
use crate::collision::tolerance::{CULL_MARGIN, PENETRATION_TOLERANCE};
use crate::level::{ColliderId, Motion, ShapeId, check_leg};
use crate::limits::{MAX_COLLIDERS, WORLD_EXTENT, check_each};
use crate::math::{Pose, Scalar, Transform};
use crate::movement::ModeState;
use crate::simulation::character::Character;
use crate::simulation::refusal::Refusal;
use crate::simulation::state::check_placed;
use crate::world::{ColliderInstance, MoverPose, Obstacle, Placed, World};

impl CommandExecutor<'_> {
    pub(super) fn teleport_mover(&mut self, id: ColliderId, pose: Pose) -> Result<(), Refusal> {
        let index = self.find_driven_mover(id)?;
        check_each("position", pose.position, WORLD_EXTENT)?;
        let old = core::mem::replace(&mut self.state.movers[index], MoverPose { before: pose, now: pose });
        let shape = self.dynamic_colliders.movers()[index].instance.shape;
        [old.before, old.now, pose].iter().for_each(|pose| self.wake_near(shape, pose));
        // A `SetMoverPose` later in this tick would otherwise carry the former riders from any distance.
        let riders = self.state.characters.iter_mut().filter(|rider| rider.ground() == Some(Obstacle::Collider(id)));
        riders.for_each(|rider| rider.body.detach_from_ground());
        self.release_collider(id);
        Ok(())
    }

    pub(super) fn drive_mover(&mut self, id: ColliderId, pose: Pose) -> Result<(), Refusal> {
        let index = self.find_driven_mover(id)?;
        let (mover, radius) =
            (&mut self.state.movers[index], Scalar::from_bits(self.dynamic_colliders.movers()[index].lever));
        check_leg(&mover.before, &pose, Scalar::ONE, self.state.tick_rate, radius)?;
        mover.now = pose;
        Ok(())
    }

    pub(super) fn switch(
        &mut self,
        id: ColliderId,
        is_enabled: bool,
        command_index: CommandIndex,
    ) -> Result<(), Refusal> {
        let (shape, pose, is_initially_enabled) = self.find_collider(id, command_index)?;
        if self.state.edits.is_switched(id) != (is_enabled != is_initially_enabled) {
            self.state.edits.set_switched(id, is_enabled != is_initially_enabled);
            self.wake_near(shape, &pose);
        }
        Ok(())
    }

    pub(super) fn place(&mut self, placed: Placed) -> Result<(), Refusal> {
        if !placed.id.is_placed() {
            return Err(Refusal::NotPlaced(placed.id));
        }
        if self.state.edits.placed(placed.id).is_some() {
            return Err(Refusal::IdInUse);
        }
        if self.state.edits.placed_count() == MAX_COLLIDERS {
            return Err(Refusal::Full);
        }
        self.check_placement(&placed)?;
        self.state.edits.place(placed);
        Ok(())
    }

    pub(super) fn move_placed(&mut self, id: ColliderId, pose: Pose) -> Result<(), Refusal> {
        let placed = self.find_placed(id)?;
        self.check_placement(&Placed { pose, ..placed })?;
        self.wake_near(placed.shape, &placed.pose);
        self.state.edits.place(Placed { pose, ..placed });
        self.release_collider(id);
        Ok(())
    }

    pub(super) fn remove(&mut self, id: ColliderId) -> Result<(), Refusal> {
        let placed = self.find_placed(id)?;
        self.state.edits.remove(id);
        self.release_collider(id);
        self.wake_near(placed.shape, &placed.pose);
        Ok(())
    }

    /// The index of `id` among the movers, if it is driven.
    fn find_driven_mover(&self, id: ColliderId) -> Result<usize, Refusal> {
        let collider = self.level.collider(id).ok_or(Refusal::UnknownCollider(id))?;
        self.level.mover_index(id).filter(|_| collider.motion == Motion::Driven).ok_or(Refusal::NotDriven(id))
    }

    fn find_placed(&self, id: ColliderId) -> Result<Placed, Refusal> {
        let missing = if id.is_placed() { Refusal::UnknownCollider(id) } else { Refusal::NotPlaced(id) };
        self.state.edits.placed(id).copied().ok_or(missing)
    }

    /// Refuses a collider that would overlap a character. Otherwise wakes the characters near it, whose skin it may enter.
    fn check_placement(&mut self, placed: &Placed) -> Result<(), Refusal> {
        let shape = self.level.shape(placed.shape).ok_or(Refusal::UnknownShape(placed.shape))?;
        if placed.surface.volume.is_some() && !shape.has_interior() {
            return Err(Refusal::HollowVolume(placed.shape));
        }
        check_placed(placed)?;
        let (world, instance) = (World::new(self.level), ColliderInstance::from(placed));
        let aabb = instance.transform.aabb_to_world(self.level.shape_of(instance.shape).aabb());
        let overlaps_collider = |character: &&Character| {
            let body = get_body_settings(self.state, character);
            let (segment, radius) = (character.body.segment(body.radius.to_bits()), body.radius.to_bits());
            let may_block =
                character.active && body.mask & instance.layers != 0 && !instance.sensor && !instance.one_way;
            may_block
                && segment.aabb(radius).overlaps(&aabb)
                && world.find_separation(&instance, &segment, radius - PENETRATION_TOLERANCE).is_some()
        };
        if let Some(character) = self.state.characters.iter().find(overlaps_collider) {
            return Err(Refusal::Occupied(character.id));
        }
        self.wake_near(placed.shape, &placed.pose);
        Ok(())
    }

    fn wake_near(&mut self, shape: ShapeId, pose: &Pose) {
        let aabb = Transform::new(pose).aabb_to_world(self.level.shape_of(shape).aabb());
        for index in 0..self.state.characters.len() {
            let body = get_body_settings(self.state, &self.state.characters[index]);
            let character = &mut self.state.characters[index];
            // A wedged character may rest slightly above its supports.
            let reach = (body.radius * 2 + body.skin).to_bits() + CULL_MARGIN;
            if character.body.segment(body.radius.to_bits()).aabb(reach).overlaps(&aabb) {
                character.body.mark_unchecked();
            }
        }
    }

    /// Ends every mode and tether that holds the collider `id`, which has been repositioned without carrying anything.
    fn release_collider(&mut self, id: ColliderId) {
        for index in 0..self.state.characters.len() {
            let character = &mut self.state.characters[index];
            if character.motor.mode.carrier() == Some(id) {
                let previous_mode = character.mode();
                character.motor.set_mode(ModeState::Walk);
                self.raise_mode_change(index, previous_mode);
            }
        }
        self.state.extras.modifiers.retain_mut(|(_, modifiers)| {
            modifiers.tether.take_if(|tether| tether.collider == Some(id));
            !modifiers.is_empty()
        });
    }
}

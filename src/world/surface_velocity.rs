//! The velocity of a point on a collider, from its motion and its conveyor. Internal velocities count 2⁻²⁰ m/s.

use super::{KinematicBody, World};
use crate::level::ColliderId;
use crate::limits::{MAX_SPEED, WORLD_EXTENT};
use crate::math::{I64Vec3, Vec3};

impl World<'_> {
    /// The velocity in m/s at which the collider `id` carries `point`: a mover's motion in the last tick, plus any
    /// conveyor.
    pub fn surface_velocity(&self, id: ColliderId, point: Vec3) -> Vec3 {
        let limit = WORLD_EXTENT * 2;
        self.velocity_at(id, point.map(|coordinate| coordinate.clamp(-limit, limit)).into()).into()
    }

    /// As [`Self::surface_velocity`], for a `point` within twice [`WORLD_EXTENT`]. It is clamped to [`MAX_SPEED`].
    pub(crate) fn velocity_at(&self, id: ColliderId, point: I64Vec3) -> I64Vec3 {
        (self.mover(id).map_or(I64Vec3::ZERO, |mover| mover.velocity_at(point, self)) + self.conveyor_velocity(id))
            .clamp_length(MAX_SPEED.to_bits())
    }

    /// The conveyor velocity of the collider `id`, rotated into the world frame.
    #[inline]
    pub(crate) fn conveyor_velocity(&self, id: ColliderId) -> I64Vec3 {
        let local = self.surface(id).map_or(I64Vec3::ZERO, |surface| surface.conveyor.into());
        if local.is_zero() {
            local
        } else {
            self.instance(id).map_or(local, |instance| instance.transform.vector_to_world(local))
        }
    }
}

impl KinematicBody {
    /// The mean velocity over the last tick of the body-fixed point that is now at `point`, clamped to [`MAX_SPEED`].
    pub fn velocity_at(&self, point: I64Vec3, world: &World) -> I64Vec3 {
        self.displacement_to(point).mul_int(world.tick_rate().unwrap_or(0)).clamp_length(MAX_SPEED.to_bits())
    }
}

//! The frame that a body moves in: that of its ground or, in the air, of the ground that it left.

use crate::level::ColliderId;
use crate::math::{I64Vec3, Velocity};
use crate::world::{KinematicBody, World};

/// Rounding makes the displacements of equal velocities differ by up to this much.
const DISPLACEMENT_TOLERANCE: i64 = 4;

/// The motion of a body's frame during one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReferenceFrame {
    /// The displacement of the frame at the body's position.
    pub displacement: I64Vec3,
    /// The further displacement from a conveyor.
    pub conveyor_displacement: I64Vec3,
    /// The world velocity of both together.
    pub velocity: I64Vec3,
    /// The mover that the body stands on.
    pub carrier: Option<ColliderId>,
}

/// The velocity that a body keeps when it leaves ground with these last two velocities. Taking the slower one ignores a
/// platform that is reset within one tick.
#[inline]
pub fn select_takeoff_velocity(previous: I64Vec3, current: I64Vec3) -> I64Vec3 {
    if previous.length_squared() < current.length_squared() { previous } else { current }
}

impl ReferenceFrame {
    /// The frame in which static colliders are at rest.
    pub const WORLD: Self = Self {
        displacement: I64Vec3::ZERO,
        conveyor_displacement: I64Vec3::ZERO,
        velocity: I64Vec3::ZERO,
        carrier: None,
    };

    /// A frame with a constant `velocity`.
    #[inline]
    pub fn inertial(velocity: I64Vec3, tick_rate: i64) -> Self {
        Self { displacement: velocity.div_int(tick_rate), velocity, ..Self::default() }
    }

    /// A frame that is translated by `displacement`.
    #[inline(always)]
    pub fn translated(displacement: I64Vec3, tick_rate: i64) -> Self {
        Self { displacement, velocity: Velocity::clamped(displacement.mul_int(tick_rate)).get(), ..Self::default() }
    }

    /// The frame of `mover` at `position`, without its conveyor.
    #[inline(always)]
    pub fn of_mover(mover: &KinematicBody, position: I64Vec3, tick_rate: i64) -> Self {
        Self { carrier: Some(mover.instance.id), ..Self::translated(mover.displacement_at(position), tick_rate) }
    }

    /// The frame of the collider `id` at `position`.
    #[inline(always)]
    pub fn of_collider(world: &World, id: ColliderId, position: I64Vec3, tick_rate: i64) -> Self {
        let frame = world.mover(id).map_or_else(Self::default, |mover| Self::of_mover(mover, position, tick_rate));
        let conveyor_velocity = world.conveyor_velocity(id);
        if conveyor_velocity.is_zero() {
            return frame;
        }
        let velocity = Velocity::clamped(frame.velocity + conveyor_velocity).get();
        Self { conveyor_displacement: conveyor_velocity.div_int(tick_rate), velocity, ..frame }
    }

    /// How far the frame carries the body.
    #[inline(always)]
    pub fn carry(&self) -> I64Vec3 {
        self.displacement + self.conveyor_displacement
    }

    /// Whether `mover` is at rest in this frame, like the walls of a vehicle that the body is in.
    pub fn includes(&self, mover: &KinematicBody) -> bool {
        let translation = mover.instance.transform.origin - mover.previous_transform.origin;
        self.carrier == Some(mover.instance.id)
            || !mover.has_rotated() && (translation - self.displacement).max_abs() <= DISPLACEMENT_TOLERANCE
    }
}

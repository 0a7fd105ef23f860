//! What a movement mode may read.

use super::input::{Input, Wish};
use super::parameters::MotorParameters;
use super::surroundings::Surroundings;
use crate::character::{Body, BodyParameters, WallContact};
use crate::collision::Segment;
use crate::collision::tolerance::HEIGHT_TOLERANCE;
use crate::math::{I64Vec3, Scalar, UpAxis};
use crate::world::{Obstacle, World};

#[derive(Clone, Copy)]
pub struct ModeContext<'a> {
    pub world: &'a World<'a>,
    pub parameters: &'a MotorParameters,
    pub body_parameters: &'a BodyParameters,
    pub body: &'a Body,
    pub input: &'a Input,
    pub surroundings: &'a Surroundings,
    /// The world velocity of the character's reference frame.
    pub frame_velocity: &'a I64Vec3,
    /// The velocity of a layered move that replaces horizontal motion.
    pub layered_velocity: Option<&'a I64Vec3>,
    /// The capsule's height when it is not crouching.
    pub standing_height: i64,
    /// Whether an `Action::Jump` is queued for this tick.
    pub is_jump_queued: bool,
}

impl ModeContext<'_> {
    #[inline(always)]
    pub fn up(&self) -> UpAxis {
        UpAxis::new(self.body.up)
    }

    pub fn segment(&self) -> Segment {
        self.body.segment(self.body_parameters.radius)
    }

    /// The grip of the collider that the body stands on, or one.
    #[inline(always)]
    pub fn get_grip(&self) -> Scalar {
        match self.body.ground() {
            Some(Obstacle::Collider(id)) => self.world.surface(id).map_or(Scalar::ONE, |surface| surface.grip),
            _ => Scalar::ONE,
        }
    }

    /// The capsule height that the crouch button selects. It is never less than a sphere's.
    #[inline(always)]
    pub fn compute_target_height(&self) -> i64 {
        let is_crouching = self.input.crouch() && !self.parameters.is_prop();
        let crouch_height = if is_crouching { self.parameters.settings.crouch_height.to_bits() } else { i64::MAX };
        self.standing_height.min(crouch_height).max(2 * self.body_parameters.radius - 1)
    }

    /// Whether crouch is held, or the capsule has had no room to stand since it was.
    #[inline(always)]
    pub fn is_crouched(&self) -> bool {
        let min_height = 2 * self.body_parameters.radius - 1;
        let crouch_height = self.parameters.settings.crouch_height.to_bits().max(min_height);
        self.input.crouch() || i64::from(self.body.height) == crouch_height && crouch_height < self.standing_height
    }

    /// Whether root motion or a layered move sets the horizontal velocity, in place of steering.
    #[inline(always)]
    pub fn is_steering_replaced(&self) -> bool {
        self.layered_velocity.is_some()
            || matches!(self.input.wish(), Wish::RootMotion(_)) && !self.parameters.is_prop()
    }

    /// The greatest gap at which a surface counts as touched.
    pub fn touch_distance(&self) -> i64 {
        self.body_parameters.skin + HEIGHT_TOLERANCE
    }

    /// The gap at which a mode loses the surface that it holds. It exceeds [`Self::touch_distance`], so no mode flickers.
    pub fn release_distance(&self) -> i64 {
        self.touch_distance() + self.body_parameters.radius / 4
    }

    /// A volume that is farther than this from the segment does not affect the mode.
    pub fn volume_probe_radius(&self) -> i64 {
        self.body_parameters.clearance + self.release_distance()
    }

    /// The velocity of `wall` in the character's reference frame.
    pub fn compute_wall_velocity(&self, wall: &WallContact) -> I64Vec3 {
        self.world.velocity_at(wall.collider, wall.point) - *self.frame_velocity
    }
}

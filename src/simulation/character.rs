//! One character's part of the state.

use super::settings::ProfileId;
use crate::character::{Body, Flags, Footing, GroundState, PenetrationState};
use crate::math::{Direction, I64Vec3, Rotation, Scalar, Vec3, divide};
use crate::movement::{Input, Mode, ModeState, Motor};
use crate::world::{CharacterId, Obstacle};
use serde::{Deserialize, Serialize};

/// A step that a character is climbing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The height of the step's top along the character's up, from the world's origin. With the default up, this is its Y.
    pub top: Scalar,
    /// For how many ticks the character has been climbing.
    pub ticks: u16,
}

/// Everything that the simulation keeps about one character or prop. It changes only through inputs and commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Character {
    pub(crate) id: CharacterId,
    pub(crate) profile: ProfileId,
    /// Whether the state holds settings for this character that differ from its profile.
    pub(crate) has_own_settings: bool,
    pub(crate) input: Input,
    pub(crate) body: Body,
    pub(crate) motor: Motor,
    /// The standing height set by `Action::Resize`, or zero for the profile's.
    pub(crate) full_height: i32,
    /// The height of the step being climbed, relative to the feet.
    pub(crate) step_height_remaining: i32,
    pub(crate) step_ticks: u16,
    pub(crate) freeze_ticks: u16,
    pub(crate) drop_ticks: u8,
    /// The penetration state with respect to other characters.
    pub(crate) crowd_penetration: PenetrationState,
    /// Positive in or near a cluster of overlapping characters. It decreases with time and with distance.
    pub(crate) depenetration_ticks: u8,
    /// How many other characters it overlapped in the last tick.
    pub(crate) overlap_count: u16,
    pub(crate) active: bool,
    /// This and `at_edge` keep `Hit` and `ReachedEdge` from being raised on every tick.
    pub(crate) touching_character: bool,
    pub(crate) at_edge: bool,
    /// The normals of the walls and ceilings touched in the last tick, in units of 1/127. Unused entries are zero.
    pub(crate) contact_normals: [[i8; 3]; 3],
}

impl Character {
    pub(super) fn new(id: CharacterId, profile: ProfileId, body: Body) -> Self {
        Self {
            id,
            profile,
            has_own_settings: false,
            input: Input::default(),
            body,
            motor: Motor::new(body.up),
            full_height: 0,
            step_height_remaining: 0,
            step_ticks: 0,
            freeze_ticks: 0,
            drop_ticks: 0,
            crowd_penetration: PenetrationState::Unchecked,
            depenetration_ticks: 0,
            overlap_count: 0,
            active: true,
            touching_character: false,
            at_edge: false,
            contact_normals: [[0; 3]; 3],
        }
    }

    /// Makes the next tick test the character for overlaps with colliders and with other characters.
    pub(super) fn mark_unchecked(&mut self) {
        self.body.mark_unchecked();
        self.crowd_penetration = self.crowd_penetration.max(PenetrationState::Unchecked);
    }

    pub(super) fn launch(&mut self, velocity: I64Vec3) {
        self.motor.launch(velocity, self.body.up);
    }

    /// Disables one-way surfaces for a fifth of a second.
    pub(super) fn start_drop_through(&mut self, tick_rate: u32) {
        self.drop_ticks = (tick_rate / 5 + 1) as u8;
        self.body.mark_unchecked();
    }

    /// The character's id.
    #[inline]
    pub fn id(&self) -> CharacterId {
        self.id
    }

    /// The index of the character's settings in the state's table.
    pub fn profile(&self) -> ProfileId {
        self.profile
    }

    /// The current input, which applies until a step replaces it.
    #[inline]
    pub fn input(&self) -> Input {
        self.input
    }

    /// The movement mode of the last tick.
    #[inline]
    pub fn mode(&self) -> Mode {
        self.motor.mode.mode()
    }

    /// In [`Mode::Custom`], the `custom_mode` of the latest [`Action::RequestMove`](crate::Action::RequestMove).
    pub fn custom_mode(&self) -> Option<u8> {
        let ModeState::Custom(request) = self.motor.mode else { return None };
        Some(request.custom_mode)
    }

    /// How many of its `air_jumps` the character has used.
    pub fn air_jump_count(&self) -> u8 {
        self.motor.air_jump_count
    }

    /// The capsule's position and ground contact.
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// The position of the feet: the lowest point of the capsule along up.
    #[inline]
    pub fn position(&self) -> Vec3 {
        self.body.position()
    }

    /// The velocity at the end of the tick, in m/s. While grounded, it is horizontal and relative to the ground.
    /// Otherwise it is in the world frame.
    #[inline]
    pub fn velocity(&self) -> Vec3 {
        (self.motor.velocity.get() + self.airborne_frame_velocity()).into()
    }

    /// What [`Self::velocity`] adds to the motor's relative velocity.
    #[inline]
    pub(super) fn airborne_frame_velocity(&self) -> I64Vec3 {
        if self.is_grounded() { I64Vec3::ZERO } else { self.motor.frame_velocity.get() }
    }

    /// The world velocity of the character's reference frame, in m/s: that of its ground, its water, or the ladder or
    /// wall that it holds. In the air, it is that of the last of these.
    pub fn frame_velocity(&self) -> Vec3 {
        self.motor.frame_velocity.get().into()
    }

    /// The speed along up, in m/s. While grounded, it is the rate of climb along the slope, which is zero on level ground.
    pub fn vertical_speed(&self) -> Scalar {
        let (velocity, normal, up) = (I64Vec3::from(self.velocity()), self.body.ground_normal, self.body.up);
        let is_on_slope = self.body.ground_state == GroundState::Standing && normal.cosine(up) > 0;
        let climb_speed = if is_on_slope {
            divide(-normal.project_unrounded(velocity.reject_from(up)), normal.cosine(up))
        } else {
            0
        };
        Scalar::from_bits(up.project(velocity) + climb_speed)
    }

    /// The direction of the capsule's axis.
    pub fn up(&self) -> Direction {
        self.body.up
    }

    /// The direction of gravity for this character.
    pub fn gravity_direction(&self) -> Direction {
        self.motor.gravity_direction(self.body.up)
    }

    /// The direction of a yaw of zero. It starts at −Z, rotates with the ground and with up, and is reset by a teleport.
    pub fn forward(&self) -> Direction {
        self.motor.forward
    }

    /// [`Self::forward`], rotated by the input's yaw.
    pub fn facing(&self) -> Direction {
        Rotation::from_axis_angle(self.body.up, self.input.yaw()) * self.motor.forward
    }

    /// The capsule's current height, in metres.
    pub fn height(&self) -> Scalar {
        self.body.height()
    }

    /// Whether the character is grounded, sliding or airborne.
    #[inline]
    pub fn footing(&self) -> Footing {
        self.body.footing()
    }

    /// Whether the footing is [`Footing::Grounded`].
    pub fn is_grounded(&self) -> bool {
        self.body.is_grounded()
    }

    /// The obstacle that the character stands or slides on.
    pub fn ground(&self) -> Option<Obstacle> {
        self.body.ground()
    }

    /// The normal of the ground contact, or the up direction while airborne.
    pub fn ground_normal(&self) -> Direction {
        self.body.ground_normal()
    }

    /// Which parts of the capsule had contact in the last tick.
    pub fn flags(&self) -> Flags {
        self.body.flags()
    }

    /// Whether the character moves, blocks and can be hit.
    pub fn is_active(&self) -> bool {
        self.active
    }

    /// The remaining ticks of an `Action::Freeze`.
    pub fn frozen_ticks(&self) -> u16 {
        self.freeze_ticks
    }

    /// The remaining ticks of an `Action::Override`.
    pub fn override_ticks(&self) -> u16 {
        self.motor.override_ticks
    }

    /// Whether the character overlaps a collider or another character, and depenetration has not finished.
    pub fn is_overlapping(&self) -> bool {
        self.body.is_overlapping() || self.crowd_penetration == PenetrationState::Overlapping
    }

    /// The step that the character is climbing.
    pub fn step(&self) -> Option<Step> {
        let top = self.body.up.dot(self.position()) + Scalar::from_bits(self.step_height_remaining.into());
        (self.step_ticks > 0).then_some(Step { top, ticks: self.step_ticks })
    }
}

//! The locomotion state that persists from one tick to the next.

use super::mode::ModeState;
use crate::character::GroundPolicy;
use crate::collision::tolerance::{TAKEOFF_THRESHOLD, TILT_TOLERANCE};
use crate::math::{Direction, I64Vec3, UpAxis, Velocity, shift};
use serde::{Deserialize, Serialize};

/// The value of a tick counter whose event has not happened, or has been consumed.
pub const NEVER: u16 = u16::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Motor {
    /// Relative to `frame_velocity`. While grounded, it is horizontal.
    pub velocity: Velocity,
    /// The world velocity of the reference frame: that of the ground in the last tick or, in the air, at takeoff.
    pub frame_velocity: Velocity,
    /// The height gained on walkable faces over about the last metre of ground travel: an exponential moving sum.
    pub recent_rise: i32,
    /// The horizontal direction of a yaw of zero.
    pub forward: Direction,
    /// The direction of gravity in units of 2⁻¹⁴, or zero for the opposite of up.
    pub gravity: [i16; 3],
    pub ticks_off_ground: u16,
    /// Ticks since the jump button went down.
    pub ticks_since_press: u16,
    /// For this many more ticks, neither input nor gravity changes the velocity.
    pub override_ticks: u16,
    pub jump_held: bool,
    /// True while rising from a jump that releasing the button would cut short.
    pub jumping: bool,
    /// How many of `air_jumps` have been used since the character was last supported.
    pub air_jump_count: u8,
    pub mode: ModeState,
}

impl Motor {
    pub fn new(up: Direction) -> Self {
        Self {
            velocity: Velocity::ZERO,
            frame_velocity: Velocity::ZERO,
            recent_rise: 0,
            forward: up.any_perpendicular(),
            gravity: [0; 3],
            ticks_off_ground: NEVER,
            ticks_since_press: NEVER,
            override_ticks: 0,
            jump_held: false,
            jumping: false,
            air_jump_count: 0,
            mode: ModeState::Walk,
        }
    }

    /// Resets everything but the gravity direction, the jump button and flight, for a teleport.
    pub fn reset(&mut self, up: Direction) {
        let mode = if self.mode == ModeState::Fly { self.mode } else { ModeState::Walk };
        *self = Self { gravity: self.gravity, jump_held: self.jump_held, mode, ..Self::new(up) };
    }

    /// Changes the mode. One that ignores the ground supports the character, so it ends a jump and restores air jumps.
    pub fn set_mode(&mut self, mode: ModeState) {
        self.mode = mode;
        if mode.ground_policy() == GroundPolicy::Ignore {
            (self.ticks_off_ground, self.jumping, self.air_jump_count, self.recent_rise) = (NEVER, false, 0, 0);
        }
    }

    /// Sets the relative velocity from outside, which ends a climb or a mantle. Releasing jump does not cut short a rise
    /// that the jump did not cause.
    pub fn launch(&mut self, velocity: I64Vec3, up: Direction) {
        if self.mode.is_anchored() {
            self.mode = ModeState::Walk;
        }
        self.jumping &= up.project(velocity - self.velocity.get()) <= TAKEOFF_THRESHOLD;
        self.velocity = Velocity::clamped(velocity);
    }

    pub fn set_gravity_direction(&mut self, direction: Option<Direction>) {
        self.gravity = direction.map_or([0; 3], |down| down.to_bits().map(|bits| shift(bits.into(), 16) as i16));
    }

    #[inline(always)]
    pub fn has_own_gravity_direction(&self) -> bool {
        self.gravity != [0; 3]
    }

    #[inline(always)]
    pub fn gravity_direction(&self, up: Direction) -> Direction {
        let direction = || I64Vec3::from(self.gravity.map(i64::from)).direction();
        self.has_own_gravity_direction().then(direction).flatten().unwrap_or(-up)
    }

    /// Sets `forward` to the horizontal direction nearest to `direction`.
    #[inline(always)]
    pub fn set_forward(&mut self, direction: Direction, up: Direction) {
        self.forward = if UpAxis::new(up).project(direction.components()).abs() <= TILT_TOLERANCE {
            direction.renormalised()
        } else {
            direction.reject_normalized(up).unwrap_or_else(|| up.any_perpendicular())
        };
    }
}

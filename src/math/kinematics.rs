//! Vectors whose type guarantees the range that the solver's 64-bit products need.

use super::rounding::METRE;
use super::{I32Vec3, I64Vec3, cold_path};
use core::fmt;
use serde::{Deserialize, Serialize};

/// The speed limit in m/s, which is also the longest requested move in metres, at one tick a second.
pub const SPEED_LIMIT: i32 = 1024;

const MAX_LENGTH: i64 = SPEED_LIMIT as i64 * METRE;

/// A velocity in 2⁻²⁰ m/s whose length is within the speed limit, to within rounding. A sum of a few of them can be
/// projected onto a direction without overflow.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Velocity(pub I32Vec3);

impl Velocity {
    pub const ZERO: Self = Self(I32Vec3::ZERO);

    /// `velocity` must be within the speed limit.
    #[inline(always)]
    pub fn new(velocity: I64Vec3) -> Self {
        debug_assert!(velocity.length() <= MAX_LENGTH + 2 * METRE, "velocity {velocity:?} exceeds the speed limit");
        Self(I32Vec3::new(velocity))
    }

    /// `velocity`, shortened to the speed limit if it is longer by more than rounding. Clamping twice changes nothing.
    #[inline(always)]
    pub fn clamped(velocity: I64Vec3) -> Self {
        let is_in_range =
            velocity.is_within(MAX_LENGTH / 2) || velocity.length_squared() <= (MAX_LENGTH + 8).pow(2) as u64;
        if is_in_range {
            return Self::new(velocity);
        }
        cold_path();
        Self::new(velocity.clamp_length(MAX_LENGTH))
    }

    #[inline(always)]
    pub const fn get(self) -> I64Vec3 {
        self.0.get()
    }

    /// The displacement over one tick. `tick_rate` must be positive.
    #[inline(always)]
    pub fn per_tick(self, tick_rate: i64) -> Displacement {
        debug_assert!((1..=i64::from(u16::MAX)).contains(&tick_rate), "tick_rate {tick_rate} is out of range");
        // The narrow type tells the compiler that the divisor is positive and fits the faster division.
        Displacement(self.get().div_int((tick_rate as u16).into()))
    }
}

impl fmt::Debug for Velocity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A move requested for one tick, in 2⁻²⁰ m. It is at most one second at the speed limit, plus the few metres that
/// separating characters adds, so it can be projected onto a direction or scaled by a fraction without overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Displacement(I64Vec3);

impl Displacement {
    #[inline(always)]
    pub fn new(displacement: I64Vec3) -> Self {
        debug_assert!(displacement.length() <= MAX_LENGTH * 5 / 4, "displacement {displacement:?} is too long");
        Self(displacement)
    }

    #[inline(always)]
    pub const fn get(self) -> I64Vec3 {
        self.0
    }
}

//! The active movement mode, and the state that each mode keeps between ticks.

use crate::character::GroundPolicy;
use crate::declare::declare_choice;
use crate::level::ColliderId;
use crate::limits::{MAX_DISPLACEMENT, OutOfRange, WORLD_EXTENT, check_each, check_length};
use crate::math::{Direction, I32Vec3, I64Vec3, Scalar};
use serde::{Deserialize, Serialize};

declare_choice! {
    /// How a character's input becomes motion.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[non_exhaustive]
    pub enum Mode {
        /// Walking, falling and sliding.
        #[default]
        Walk,
        /// Coasting along the ground after crouching at `crouch_slide_speed`.
        CrouchSlide,
        /// In a water volume.
        Swim,
        /// Moving in three dimensions with no gravity.
        Fly,
        /// On a ladder volume.
        Climb,
        /// Moving on to a ledge within `mantle_height`.
        Mantle,
        /// Running along a wall under reduced gravity.
        WallRun,
        /// Moved by the game's own requests.
        Custom,
    }
}

/// A ladder that is being climbed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Climb {
    pub ladder: ColliderId,
    /// Horizontal, from the ladder towards the character.
    pub outward: Direction,
}

/// A move on to a ledge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Mantle {
    pub collider: ColliderId,
    /// Where the feet end, in the local frame of `collider`.
    pub target: I64Vec3,
    pub elapsed_ticks: u16,
    pub duration_ticks: u16,
    /// True at the top of a ladder, where the move counts as [`Mode::Climb`].
    pub is_from_ladder: bool,
}

/// The latest wall that a character has run on since it left the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct WallRun {
    pub wall: ColliderId,
    pub normal: Direction,
    /// How many ticks of `wall_run_seconds` have been used.
    pub elapsed_ticks: u16,
    /// False once the character has lost contact with the wall.
    pub is_touching: bool,
}

/// A move that the game has requested.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CustomMove {
    pub custom_mode: u8,
    pub collider: Option<ColliderId>,
    pub ground_policy: GroundPolicy,
    /// `None` once a tick has made the move.
    pub displacement: Option<I32Vec3>,
}

/// A [`Mode`] with its state. Only the active variant is hashed and stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ModeState {
    Walk,
    CrouchSlide,
    /// Holds the water volume whose current applies.
    Swim(ColliderId),
    Fly,
    Climb(Climb),
    Mantle(Mantle),
    WallRun(WallRun),
    /// [`Mode::Walk`], between a wall run and the next landing.
    AfterWallRun(WallRun),
    Custom(CustomMove),
}

impl ModeState {
    #[inline]
    pub fn mode(&self) -> Mode {
        match self {
            Self::Walk | Self::AfterWallRun(_) => Mode::Walk,
            Self::CrouchSlide => Mode::CrouchSlide,
            Self::Swim(_) => Mode::Swim,
            Self::Fly => Mode::Fly,
            Self::Climb(_) | Self::Mantle(Mantle { is_from_ladder: true, .. }) => Mode::Climb,
            Self::Mantle(_) => Mode::Mantle,
            Self::WallRun(_) => Mode::WallRun,
            Self::Custom(_) => Mode::Custom,
        }
    }

    #[inline(always)]
    pub fn ground_policy(&self) -> GroundPolicy {
        match self {
            Self::Walk | Self::CrouchSlide | Self::WallRun(_) | Self::AfterWallRun(_) => GroundPolicy::Follow,
            Self::Swim(_) | Self::Fly | Self::Climb(_) | Self::Mantle(_) => GroundPolicy::Ignore,
            Self::Custom(request) => request.ground_policy,
        }
    }

    /// The collider that is the character's reference frame while it is not grounded.
    #[inline(always)]
    pub fn carrier(&self) -> Option<ColliderId> {
        match *self {
            Self::Walk | Self::CrouchSlide | Self::Fly | Self::AfterWallRun(_) => None,
            Self::Swim(id)
            | Self::Climb(Climb { ladder: id, .. })
            | Self::Mantle(Mantle { collider: id, .. })
            | Self::WallRun(WallRun { wall: id, .. }) => Some(id),
            Self::Custom(request) => request.collider,
        }
    }

    /// Whether the mode fixes the character's motion relative to its carrier, so that it keeps no momentum.
    pub fn is_anchored(&self) -> bool {
        matches!(self, Self::Climb(_) | Self::Mantle(_))
    }

    pub fn validate(&self) -> Result<(), OutOfRange> {
        match *self {
            Self::Mantle(mantle) => check_each("target", mantle.target.into(), WORLD_EXTENT * 8),
            Self::Custom(CustomMove { displacement: Some(displacement), .. }) => {
                check_length("displacement", displacement.get().into(), MAX_DISPLACEMENT + Scalar::ONE)
            }
            _ => Ok(()),
        }
    }
}

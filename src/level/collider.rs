//! What a level is a list of.

use super::{Motion, ShapeId};
use crate::declare::declare_choice;
use crate::limits::{MAX_MASS, MAX_SPEED, MIN_MASS, OutOfRange, check, check_length};
use crate::math::{Angle, Pose, Scalar, Vec3};
use alloc::string::String;
use serde::{Deserialize, Serialize};

declare_choice! {
    /// What fills a collider that characters move through.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub enum Volume {
        /// A liquid. A character that is deep enough in it swims.
        Water,
        /// A character that touches it can climb.
        Ladder,
    }
}

/// How a collider treats what touches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Surface {
    /// The layers that it is on. It is met only by a mask that shares a bit with them. Default: 1.
    pub layers: u32,
    /// Anything the game likes, such as a material.
    pub tag: u32,
    /// Blocks nothing, and reports characters that enter and leave.
    pub sensor: bool,
    /// Blocks only a character that comes down on it, along the collider's own Y axis.
    pub one_way: bool,
    /// Carries what stands on it at this velocity, in m/s in the collider's own frame.
    pub conveyor: Vec3,
    /// Multiplies the acceleration and deceleration of what stands on it, from 0 to 100. Ice is about 0.1. Default: 1.
    pub grip: Scalar,
    /// Marks a mover as a dynamic body of the game's own physics, with this mass in kilograms. Pushes on it are reported.
    pub dynamic_mass: Option<Scalar>,
    /// Makes the collider water or a ladder. Like a sensor, it then blocks nothing and reports characters that enter and leave.
    /// Its shape must have no triangles and must not be a heightfield.
    pub volume: Option<Volume>,
    /// Makes the collider an invisible wall: it blocks characters, but rays pass through it.
    pub player_clip: bool,
}

impl Default for Surface {
    fn default() -> Self {
        Self {
            layers: 1,
            tag: 0,
            sensor: false,
            one_way: false,
            conveyor: Vec3::ZERO,
            grip: Scalar::ONE,
            dynamic_mass: None,
            volume: None,
            player_clip: false,
        }
    }
}

impl Surface {
    /// Whether the collider blocks movement: it is neither a sensor nor a volume.
    #[inline]
    pub const fn is_solid(&self) -> bool {
        !self.sensor && self.volume.is_none()
    }

    pub(crate) fn validate(&self) -> Result<(), OutOfRange> {
        check_length("conveyor", self.conveyor, MAX_SPEED)?;
        check("grip", self.grip, Scalar::ZERO, Scalar::from_int(100))?;
        self.dynamic_mass.map_or(Ok(()), |mass| check("dynamic_mass", mass, MIN_MASS, MAX_MASS))
    }
}

/// A shape at a place in the level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Collider {
    /// What it is made of. Colliders may share a shape.
    pub shape: ShapeId,
    /// Where it is, or where a mover starts.
    pub pose: Pose,
    /// Whether and how it moves.
    pub motion: Motion,
    /// How it treats what touches it.
    pub surface: Surface,
    /// Whether it starts switched on.
    pub enabled: bool,
    /// What the level's author called it. It may be empty, and need not be unique.
    pub name: String,
}

impl Collider {
    /// A fixed, solid, unnamed collider.
    pub fn new(shape: ShapeId, pose: Pose) -> Self {
        Self { shape, pose, motion: Motion::Fixed, surface: Surface::default(), enabled: true, name: String::new() }
    }
}

/// A place that the level's author marked for a player to start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SpawnPoint {
    /// What the author called it.
    pub name: String,
    /// Where the feet go.
    pub position: Vec3,
    /// Which way to face: about +Y, from −Z.
    pub yaw: Angle,
}

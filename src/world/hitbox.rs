//! The shapes that stand in for a character's capsule in queries.

use crate::collision::{Capsule, OrientedBox};
use crate::declare::declare_choice;
use crate::limits::{MAX_HEIGHT, MIN_SKIN, OutOfRange, check, check_each};
use crate::math::{Direction, Pose, Scalar, Vec3};
use serde::{Deserialize, Serialize};

/// The shape of a hitbox, centred on its position. Lengths are in metres, and at most 64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum HitboxShape {
    /// A sphere.
    Sphere {
        /// The radius.
        radius: Scalar,
    },
    /// A capsule along the hitbox's Y axis.
    Capsule {
        /// The radius of the cylinder and of both caps.
        radius: Scalar,
        /// The total height, caps included. Any value up to twice `radius` gives a sphere.
        height: Scalar,
    },
    /// A box.
    Cuboid {
        /// The full edge lengths.
        size: Vec3,
    },
}

impl HitboxShape {
    /// An upper bound on the distance from the centre to the surface.
    pub(crate) fn compute_bounding_radius(&self) -> Scalar {
        match *self {
            Self::Sphere { radius } => radius,
            Self::Capsule { radius, height } => radius.max(Scalar::from_bits(height.to_bits() / 2)),
            Self::Cuboid { size } => size.max_abs(),
        }
    }
}

declare_choice! {
    /// What a hitbox follows, besides the position of its character's feet.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub enum HitboxAttachment {
        /// The character's up, facing and height. When it crouches or is resized, the hitbox is scaled along up by the
        /// ratio of its height to the `height` setting. A radius is not scaled.
        #[default]
        YawAndHeight,
        /// The character's up and facing: for poses from an animation, in the model's frame.
        Yaw,
        /// Nothing else, so the pose is in the world's axes.
        Position,
    }
}

/// A tagged shape that is attached to a character. Queries hit a character's hitboxes instead of its capsule, and
/// movement ignores them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Hitbox {
    /// Identifies the hitbox within its character. Queries report it as [`Hit::hitbox`](crate::Hit::hitbox).
    pub tag: u32,
    /// The shape.
    pub shape: HitboxShape,
    /// The pose relative to the feet, within 64 m of them on each axis. +Y is up, and the character faces −Z.
    pub pose: Pose,
    /// How the pose follows the character.
    pub attachment: HitboxAttachment,
}

impl Hitbox {
    /// An unrotated hitbox at `position`, which follows the character's yaw and height.
    pub const fn new(tag: u32, shape: HitboxShape, position: Vec3) -> Self {
        Self { tag, shape, pose: Pose::at(position), attachment: HitboxAttachment::YawAndHeight }
    }

    pub(crate) fn validate(&self) -> Result<(), OutOfRange> {
        check_each("position", self.pose.position, MAX_HEIGHT)?;
        match self.shape {
            HitboxShape::Sphere { radius } => check("radius", radius, MIN_SKIN, MAX_HEIGHT),
            HitboxShape::Capsule { radius, height } => {
                check("radius", radius, MIN_SKIN, MAX_HEIGHT).and(check("height", height, Scalar::ZERO, MAX_HEIGHT))
            }
            HitboxShape::Cuboid { size } => {
                size.to_array().into_iter().try_for_each(|length| check("size", length, MIN_SKIN * 2, MAX_HEIGHT))
            }
        }
    }
}

/// A hitbox in the world frame: what queries test, and what a debug view draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PosedHitbox {
    /// The hitbox's tag.
    pub tag: u32,
    /// The shape, after any scaling by the character's height.
    pub shape: HitboxShape,
    /// The pose of its centre.
    pub pose: Pose,
}

/// A [`PosedHitbox`] as one of the public query shapes.
pub enum HitboxVolume {
    Capsule(Capsule),
    Box(OrientedBox),
}

impl PosedHitbox {
    pub(super) fn to_volume(self) -> HitboxVolume {
        let Self { shape, pose, .. } = self;
        match shape {
            HitboxShape::Sphere { radius } => HitboxVolume::Capsule(Capsule::sphere(pose.position, radius)),
            HitboxShape::Capsule { radius, height } => {
                let up = pose.rotation * Direction::Y;
                let position = pose.position - up * shape.compute_bounding_radius();
                HitboxVolume::Capsule(Capsule { position, up, radius, height })
            }
            HitboxShape::Cuboid { size } => HitboxVolume::Box(OrientedBox { pose, size }),
        }
    }
}

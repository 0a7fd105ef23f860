//! The position and orientation of a rigid body.

use super::{Rotation, Scalar, Vec3};
use serde::{Deserialize, Serialize};

/// A rigid transform from a local frame to the world frame: a rotation, then a translation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pose {
    /// The local origin, in the world frame.
    pub position: Vec3,
    /// The rotation from local axes to world axes.
    pub rotation: Rotation,
}

impl Pose {
    /// A pose from a position and a rotation.
    pub const fn new(position: Vec3, rotation: Rotation) -> Self {
        Self { position, rotation }
    }

    /// A pose at `position` with no rotation.
    pub const fn at(position: Vec3) -> Self {
        Self::new(position, Rotation::IDENTITY)
    }

    /// Converts a point from the local frame to the world frame.
    pub fn transform_point(&self, local: Vec3) -> Vec3 {
        self.position + self.rotation * local
    }

    /// Converts a point from the world frame to the local frame.
    pub fn inverse_transform_point(&self, world: Vec3) -> Vec3 {
        self.rotation.inverse() * (world - self.position)
    }

    /// Interpolates from `self` at a `fraction` of 0 to `end` at 1: the position linearly, and the rotation
    /// spherically.
    pub fn lerp(&self, end: &Self, fraction: Scalar) -> Self {
        Self::new(self.position.lerp(end.position, fraction), self.rotation.slerp(end.rotation, fraction))
    }
}

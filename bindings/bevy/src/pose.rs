//! The component that holds a character's interpolation.

use bevy_ecs::prelude::*;
use surefoot::{RenderPose, Smoother};

/// A character's interpolated pose. It is for drawing, and must not affect rules.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct CharacterPose {
    pub(crate) smoother: Option<Smoother>,
    pub(crate) pose: Option<RenderPose>,
}

impl CharacterPose {
    /// The pose in this frame, with the capsule's height and a camera position that steps do not jolt. It is `None` until
    /// the character has been spawned.
    pub fn get(&self) -> Option<RenderPose> {
        self.pose
    }
}

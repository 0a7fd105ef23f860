//! What a plot is drawn from.

use crate::Level;
use crate::math::{Rotation, Vec3};
use alloc::string::String;
use alloc::vec::Vec;

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub seconds: f64,
    /// In the view's axes, where Y is up.
    pub feet: [f64; 3],
    /// Along the view's up, or from the centre that the character's own up follows.
    pub height: f64,
    pub body_height: f64,
    /// Across the character's own up.
    pub speed: f64,
    pub grounded: bool,
    /// Whether it got here from the sample before by moving, and not by a teleport.
    pub joined: bool,
}

#[derive(Debug)]
pub struct Path {
    pub label: String,
    pub samples: Vec<Sample>,
    /// The position and full speed at the last sample.
    pub last: Option<(Vec3, f64)>,
}

/// The contents of the view from above.
pub struct Scene<'a> {
    pub level: &'a Level,
    /// Rotates the first character's up to +Y.
    pub view: Rotation,
    pub paths: &'a [Path],
}

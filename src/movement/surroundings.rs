//! What the probes have found around a character at the start of its move.

use crate::character::{LadderContact, Submersion, WallContact};

/// Each field is `None` if nothing was found, or if no mode that the character can enter needs it.
#[derive(Clone, Copy)]
pub struct Surroundings {
    pub submersion: Option<Submersion>,
    pub ladder: Option<LadderContact>,
    /// True if climbing for one more tick would lose contact with `ladder`.
    pub is_at_ladder_top: bool,
    pub wall: Option<WallContact>,
}

impl Surroundings {
    pub const NONE: Self = Self { submersion: None, ladder: None, is_at_ladder_top: false, wall: None };
}

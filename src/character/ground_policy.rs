//! Whether a move can leave a body on the ground.

use crate::declare::declare_choice;
use serde::{Deserialize, Serialize};

declare_choice! {
    /// How a move treats walkable surfaces.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub enum GroundPolicy {
        /// The character lands on them. A grounded character walks by the horizontal part of the displacement, climbs
        /// steps and follows the ground down, unless the displacement points up.
        #[default]
        Follow,
        /// The character stays airborne, and slides along floors as it does along walls.
        Ignore,
    }
}

//! An overlap in progress.

use std::collections::BTreeMap;
use surefoot::Obstacle;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// A command placed the character, or switched the collider on.
    Command,
    Crush,
    /// A consequence of recovering from another overlap. The character must not pass through this obstacle.
    Recovery,
    /// Already reported as a violation. It is tracked so that it is reported once.
    Violation,
}

/// What one character overlaps, and why.
pub type Overlaps = BTreeMap<Obstacle, Cause>;

//! What the checker reports.

use std::fmt;
use surefoot::{CharacterId, Obstacle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViolationKind {
    /// An overlap began with no allowed cause.
    Overlap,
    /// The character passed through a collider that no allowed cause had put it in.
    Tunnelling,
    /// `Crushed` or `Overlapping` named a collider, although no overlap had an allowed cause.
    SpuriousEvent,
    /// An overlap or a crossing had an allowed cause, but raised neither `Overlapping` nor `Crushed`.
    MissingEvent,
    /// An overlap outlasted the recovery timeout although an escape path existed throughout.
    RecoveryTimeout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Violation {
    pub kind: ViolationKind,
    pub tick: u32,
    pub character: CharacterId,
    pub obstacle: Obstacle,
    /// True if the character began the tick overlapping a collider.
    pub is_depenetrating: bool,
}

impl fmt::Display for Violation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, tick, character, obstacle, is_depenetrating } = self;
        let phase = if *is_depenetrating { ", during depenetration" } else { "" };
        write!(formatter, "{kind:?} at tick {tick}: {character:?} and {obstacle:?}{phase}")
    }
}

//! What a tick reports.
//!
//! The bindings are derived from these declarations, doc comments included.

use super::field_value::Value;
use super::refusal::Refusal;
use super::variants::{Declared, Variant, declare_variants};
use crate::level::ColliderId;
use crate::math::{Direction, Scalar, UNIT, Vec3};
use crate::movement::Mode;
use crate::world::{CharacterId, Obstacle};
use alloc::vec::Vec;
use serde::Serialize;

/// cos 30°.
const SAME_WALL_COSINE: i64 = UNIT / 1000 * 866;

/// Something that happened in a tick.
///
/// Simulating the same tick again gives equal events, so after a rollback a game can drop those that it has seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Event {
    /// The tick that the step produced.
    pub tick: u32,
    /// The character that it happened to. It is `None` only for a refused command that names no character.
    pub character: Option<CharacterId>,
    /// What happened.
    pub kind: EventKind,
}

impl Event {
    /// Whether `other` describes the same occurrence, apart from its tick and its measurements. A rollback that corrects
    /// a character's path slightly gives such a pair.
    ///
    /// Adjacent colliders count as one floor or, if their normals are within 30°, as one wall.
    pub fn is_same_occurrence(&self, other: &Self) -> bool {
        use EventKind::{Hit, Landed, Pushed, Stepped};
        let are_colliders = |a: Obstacle, b: Obstacle| a.collider().and(b.collider()).is_some();
        self.character == other.character
            && match (self.kind, other.kind) {
                (Landed { ground: a, .. }, Landed { ground: b, .. }) => a == b || are_colliders(a, b),
                (Stepped { .. }, Stepped { .. }) => true,
                (Hit { obstacle: a, normal, .. }, Hit { obstacle: b, normal: other_normal, .. }) => {
                    a == b || are_colliders(a, b) && normal.cosine(other_normal) > SAME_WALL_COSINE
                }
                (Pushed { target: a, .. }, Pushed { target: b, .. }) => a == b,
                (kind, other_kind) => kind == other_kind,
            }
    }
}

declare_variants! {
    /// The kind of an [`Event`], with its details.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
    #[non_exhaustive]
    pub enum EventKind {
        /// A jump began.
        Jumped,
        /// The character became grounded.
        Landed {
            /// What it landed on.
            ground: Obstacle,
            /// Its downward speed relative to the ground, in m/s.
            speed: Scalar,
        },
        /// The character began to climb a step.
        Stepped {
            /// The height of the step above the previous ground, in metres.
            rise: Scalar,
        },
        /// The character ran into something. Continued contact raises no further event.
        Hit {
            /// What it ran into.
            obstacle: Obstacle,
            /// The contact normal, from the obstacle towards the character.
            normal: Direction,
            /// The closing speed, in m/s.
            speed: Scalar,
        },
        /// The character entered a sensor.
        Entered {
            /// The sensor.
            sensor: ColliderId,
        },
        /// The character left a sensor, possibly in the tick in which it entered.
        Left {
            /// The sensor.
            sensor: ColliderId,
        },
        /// The character cannot give way to a mover, which overlaps it or has passed through it. This is raised on
        /// every tick while that lasts.
        Crushed {
            /// The mover.
            mover: ColliderId,
        },
        /// The character pushed a prop, which has received the impulse, or a dynamic mover, to which the game's physics
        /// should apply it.
        Pushed {
            /// What it pushed.
            target: Obstacle,
            /// The impulse, in kg m/s.
            impulse: Vec3,
            /// The contact point, in world space.
            point: Vec3,
        },
        /// The character was found overlapping something, and recovery began.
        Overlapping {
            /// What it overlaps. A character in a crowd too dense to search names itself.
            obstacle: Obstacle,
        },
        /// The character was stopped by the edge of the world.
        ReachedEdge,
        /// A command was refused, and changed nothing.
        Refused {
            /// Its index among the tick's commands.
            command: u32,
            /// Why it was refused.
            reason: Refusal,
        },
        /// The character's movement mode changed.
        ModeChanged {
            /// The mode that ended.
            previous: Mode,
            /// The mode that began.
            mode: Mode,
        },
    }
}

impl EventKind {
    /// Describes every kind of event.
    pub fn variants() -> Vec<Variant> {
        Self::describe_variants()
    }

    /// The name of the variant, in `snake_case`.
    pub fn name(&self) -> &'static str {
        self.variant_name()
    }

    /// The name and value of each field, in declaration order. `None` is an optional field that is absent.
    pub fn values(&self) -> Vec<(&'static str, Option<Value>)> {
        let mut values = Vec::new();
        self.write_variant(&mut values);
        values
    }
}

//! The types that a setting, a command or an event can hold.

/// The type of a setting, or of one field of a command or an event.
///
/// This enum is exhaustive on purpose: a binding that matches on it fails to compile when a type is added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldType {
    /// True or false.
    Boolean,
    /// An integer from zero to `max`.
    Integer {
        /// The largest value of the Rust type.
        max: u32,
    },
    /// A fixed-point number.
    Number,
    /// A point, a displacement or a velocity.
    Vector,
    /// A non-zero vector whose length is ignored.
    Direction,
    /// One variant of a [`Choice`](crate::schema::Choice).
    Choice {
        /// The name of the Rust enum.
        type_name: &'static str,
        /// The `snake_case` name of each variant, in declaration order.
        names: &'static [&'static str],
    },
    /// A character id.
    Character,
    /// A collider id.
    Collider,
    /// A shape id.
    Shape,
    /// An index into the table of settings.
    Profile,
    /// A position and a rotation.
    Pose,
    /// A collider's surface properties.
    Surface,
    /// A complete set of settings.
    Settings,
    /// A collider id or a character id. Only events have this type.
    Obstacle,
    /// The reason that a command was refused. Only events have this type.
    Refusal,
}

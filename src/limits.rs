//! The ranges that Surefoot accepts.
//!
//! Each is checked where data enters, and together they keep every product inside the simulation within its integer.

use crate::math::{SPEED_LIMIT, Scalar, Vec3};

/// How far the world reaches from the origin along each axis: 2²⁰ m, a little over 1,000 km.
pub const WORLD_EXTENT: Scalar = Scalar::from_int(1 << 20);
/// The greatest speed of a character or of any point of a mover, in m/s. Speed gathered in play is capped here.
pub const MAX_SPEED: Scalar = Scalar::from_int(SPEED_LIMIT);
/// The longest displacement of one move, in metres: [`MAX_SPEED`] at one tick a second.
pub const MAX_DISPLACEMENT: Scalar = MAX_SPEED;
/// The greatest acceleration, deceleration or gravity, in m/s².
pub const MAX_ACCELERATION: Scalar = Scalar::from_int(100_000);
/// The fastest spin of a mover, in degrees a second.
pub const MAX_SPIN: Scalar = Scalar::from_int(1440);
/// The most ticks in a second. The fewest is 1.
pub const MAX_TICK_RATE: u32 = 1000;

/// The most characters in a state, props included.
pub const MAX_CHARACTERS: usize = 1 << 16;
/// The most hitboxes on one character.
pub const MAX_HITBOXES: usize = 256;
/// The most entries in a state's table of settings.
pub const MAX_PROFILES: usize = 1 << 16;
/// The most layered moves that one character can have at a time.
pub const MAX_LAYERED_MOVES: usize = 8;
/// The smallest radius of a character, in metres.
pub const MIN_RADIUS: Scalar = Scalar::from_ratio(2, 100);
/// The largest radius of a character, in metres.
pub const MAX_RADIUS: Scalar = Scalar::from_int(10);
/// The tallest character, step or ground snap, in metres.
pub const MAX_HEIGHT: Scalar = Scalar::from_int(64);
/// The thinnest skin, and the thinnest capsule that a query takes, in metres. Rounding needs room to work in.
pub const MIN_SKIN: Scalar = Scalar::from_ratio(2, 10_000);
/// The least mass, in kilograms.
pub const MIN_MASS: Scalar = Scalar::from_ratio(1, 1000);
/// The greatest mass, in kilograms.
pub const MAX_MASS: Scalar = Scalar::from_int(1_000_000);

/// The most colliders, shapes, hulls or entities in a level, and the most colliders that commands can have placed at one time.
pub const MAX_COLLIDERS: usize = 1 << 20;
/// The most bytes in a level's groups, where each member counts the length of its group's name and 64 more.
pub const MAX_GROUP_BYTES: usize = 1 << 27;
/// The most triangles in all of a level's meshes.
pub const MAX_TRIANGLES: usize = 1 << 24;
/// The most pieces that a level may gain from faces that are larger than [`MAX_PIECE_SPAN`], and from cylinders.
pub const MAX_GENERATED_FACES: usize = 1 << 20;
/// The widest convex piece along any axis, in metres. Larger boxes and triangles are split; larger hulls, cylinders,
/// capsules and heightfield cells are refused.
pub const MAX_PIECE_SPAN: Scalar = Scalar::from_int(2040);
/// The most points given for one hull.
pub const MAX_HULL_POINTS: usize = 1 << 20;
/// The most corners of a finished hull.
pub const MAX_HULL_CORNERS: usize = 4096;
/// The most samples along one side of a heightfield.
pub const MAX_HEIGHTFIELD_SIDE: usize = 8193;
/// The smallest cell of a heightfield, in metres.
pub const MIN_CELL_SIZE: Scalar = Scalar::from_ratio(1, 100);
/// The most waypoints on one mover's path.
pub const MAX_WAYPOINTS: usize = 4096;

/// A value beyond its limits. Nothing is clamped in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, thiserror::Error)]
#[error("`{field}` is {value}, but must be from {min} to {max}")]
pub struct OutOfRange {
    /// The name of the field. For a vector, the value is its length or its greatest coordinate.
    pub field: &'static str,
    /// What it was.
    pub value: Scalar,
    /// The least that it may be.
    pub min: Scalar,
    /// The most that it may be.
    pub max: Scalar,
}

pub(crate) fn check(field: &'static str, value: Scalar, min: Scalar, max: Scalar) -> Result<(), OutOfRange> {
    if (min..=max).contains(&value) { Ok(()) } else { Err(OutOfRange { field, value, min, max }) }
}

/// Checks each coordinate of a vector against `±limit`.
pub(crate) fn check_each(field: &'static str, vector: Vec3, limit: Scalar) -> Result<(), OutOfRange> {
    vector.to_array().into_iter().try_for_each(|value| check(field, value, -limit, limit))
}

pub(crate) fn check_length(field: &'static str, vector: Vec3, limit: Scalar) -> Result<(), OutOfRange> {
    // Most vectors are far too short to need the root.
    if vector.max_abs() < limit / 2 { Ok(()) } else { check(field, vector.length(), Scalar::ZERO, limit) }
}

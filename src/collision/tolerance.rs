//! Every tolerance and iteration limit of the simulation, each with its reason. Changing one changes hashes.
//!
//! Lengths count 2⁻²⁰ m, about a micrometre. Fractions, sines, cosines and radians count 2⁻³⁰.

use crate::math::{METRE, UNIT};
use core::ops::RangeInclusive;

/// The length error that a few consecutive roundings can accumulate on a primitive of the maximum size. Features within
/// this distance are in contact.
pub const CONTACT_EPSILON: i64 = 8;

/// The depth to which a move may enter the skin without counting as a hit. It is well above the rounding error, so a
/// capsule that slides along a plane is stopped neither by that plane nor by the next coplanar primitive.
pub const SLOP: i64 = 32;

/// The depth into the skin up to which a character needs no depenetration. Beyond it, not even rounding may increase
/// the depth.
pub const PENETRATION_TOLERANCE: i64 = 2 * SLOP;

/// The depth behind a face's plane up to which a capsule counts as outside that plane. It is less than the minimum
/// skin.
pub const PLANE_TOLERANCE: i64 = 3 * SLOP;

/// The gaps at which a face supports a character, which then needs no ground snap.
pub const SUPPORT_GAPS: RangeInclusive<i64> = -SLOP..=SLOP;

/// [`SUPPORT_GAPS`] less the rounding error. Within this range, the full test of a face agrees with a cached result.
pub const CACHED_SUPPORT_GAPS: RangeInclusive<i64> = CONTACT_EPSILON * 3 / 4 - SLOP..=SLOP - CONTACT_EPSILON * 3 / 4;

/// The maximum distance over which a cached support result is extrapolated. Beyond it, a difference of
/// [`NORMAL_TOLERANCE`] between the face normal and the ground normal would change the gap.
pub const MAX_PATCH_RADIUS: i64 = 2 * METRE;

/// The gaps at which a character is in contact with a wall. The upper bound is larger because a slide along a wall
/// increases the gap slightly in each tick.
pub const WALL_CONTACT_GAPS: RangeInclusive<i64> = -PENETRATION_TOLERANCE..=4 * SLOP;

/// The difference per component up to which two normals describe the same ground plane: half a length unit per metre.
pub const NORMAL_TOLERANCE: i64 = UNIT / METRE / 2;

/// The length of the first ground probe. It usually finds the ground, and tests fewer primitives than a full probe.
pub const SHORT_GROUND_PROBE: i64 = METRE / 32;

/// The distance by which a motion of `length` can still approach a plane after projection onto it, due to rounding.
pub const fn max_drift(length: i64) -> i64 {
    // An edge normal is computed from an offset about one radius long, so its error is proportional to `length`.
    2 + (length >> 17)
}

/// The shortest offset from which a sweep derives a normal. At this length, the error is a few length units per metre.
/// The direction of a shorter offset is too inaccurate for a separating plane.
pub const MIN_NORMAL_BASELINE: i64 = METRE / 8;

/// The margin added to a bounding box before it culls primitives. It exceeds every narrow-phase error, so neither the
/// choice of boxes nor any cache of them can change a result.
pub const CULL_MARGIN: i64 = 256;

/// The iteration limit of a sweep, which stops short on reaching it. Newton's method typically needs two or three
/// iterations, and about ten for a grazing miss.
pub const MAX_NEWTON_ITERATIONS: u32 = 20;

/// The longest motion of one narrow-phase cast. Up to this length, a fraction resolves one length unit.
pub const MAX_CAST_LENGTH: i64 = 1024 * METRE;

/// The longest single sweep of a character. A longer move is subdivided, so that a diagonal move does not collect every
/// primitive in its bounding box.
pub const MAX_SWEEP_LENGTH: i64 = 4 * METRE;

/// Makes the slope limit inclusive. Rounding the vertices of a 10 cm triangle tilts its normal by less than this.
pub const SLOPE_TOLERANCE: i64 = UNIT >> 14;

/// Makes the step height and the snap distance inclusive. Heights are measured between contacts, each accurate to
/// [`SLOP`].
pub const HEIGHT_TOLERANCE: i64 = 8 * SLOP;

/// A normal whose up component is smaller than this belongs to a vertical wall.
pub const VERTICAL_TOLERANCE: i64 = UNIT >> 10;

/// cos 10°. An edge whose contact normal is within this angle of a steep face's normal may be only a crease in that
/// face, so it counts as the face.
pub const CREASE_COSINE: i64 = UNIT / 1000 * 985;

/// The speed away from the ground that exceeds rounding error, in 2⁻²⁰ m/s or in length units per tick.
pub const TAKEOFF_THRESHOLD: i64 = 16;

/// The sine of the angle below which two planes count as parallel. Rounding would determine the direction of their
/// crease.
pub const PARALLEL_SINE: i64 = UNIT >> 12;

/// The cosine of 179°. If the normals of an edge's two faces are further apart, rounding dominates their sum.
pub const KNIFE_EDGE_COSINE: i64 = -(UNIT / 100_000 * 99_985);

/// The maximum number of planes in one solve. Three determine a point, and the rest allow for the order of discovery.
pub const MAX_PLANES: usize = 8;

/// The maximum number of substeps in a ground move. Up to this count, each is no longer than the radius, so that speed
/// does not affect what a character can climb.
pub const MAX_SUBSTEPS: i64 = 32;

/// The maximum number of bevels between a step's riser and its top, and of faces that a downward probe slides past.
pub const MAX_BEVELS: u32 = 5;

/// The maximum number of overlaps that one depenetration resolves.
pub const MAX_DEPENETRATION_ITERATIONS: u32 = 8;

/// cos 80°. A character that holds its position on steep slopes still slides down steeper faces.
pub const HOLD_SLOPE_COSINE: i64 = UNIT / 1000 * 174;

/// cos 60°. A one-way surface blocks contacts whose normal is within this angle of its local +Y.
pub const ONE_WAY_COSINE: i64 = UNIT / 2;

/// The maximum angle of one substep of a rotating mover's sweep, 1/16 radian, so that each arc stays near its chord.
pub const MAX_ROTATION_SUBSTEP: i64 = UNIT >> 4;

/// A rotation that changes each component of up by no more than this is a rotation about up, to within rounding.
pub const TILT_TOLERANCE: i64 = 64;

/// The maximum number of substeps in one tick of a rotating mover.
pub const MAX_ROTATION_SUBSTEPS: i64 = 64;

/// The iteration limit for separating characters that movers have pushed together. A single file takes one iteration for
/// each character, and a packed crowd many more.
pub const MAX_PUSH_ITERATIONS: u32 = 256;

/// A blocked substep that ends within this of its start is undone, which makes pressing into a corner exact.
pub const REST_TOLERANCE: i64 = SLOP;

/// The furthest that a trapped body is moved to avoid crossing a collider that it is not in. A longer detour, such as
/// to the far edge of a terrain, would be worse than the crossing.
pub const MAX_DETOUR: i64 = 8 * METRE;

/// A character with more neighbours than this within reach stops short. It bounds the cost of many coincident
/// characters.
pub const MAX_NEIGHBOURS: usize = 1024;

//! Fixed-point maths that gives the same bits on every machine. Games write their own rules in it.
//!
//! Two rules hold in every build profile:
//!
//! - **Rounding** is to the nearest value, ties to even. It is symmetric, so `-x` behaves as `x` does.
//! - **Overflow** saturates at [`Scalar::MAX`] or [`Scalar::MIN`]. Nothing wraps and nothing panics: division by zero
//!   saturates too. Only [`Angle`] wraps, modulo one turn.
//!
//! Axes are right-handed. Floats appear only in the conversion functions.

// The crate-private types work on raw integers and do not saturate. `rounding` defines their units, and each function
// states its input range.

mod aabb;
mod angle;
mod bounds;
mod bvh;
mod coarse_aabb;
mod direction;
mod float;
mod hint;
mod i32vec3;
mod i64vec3;
mod kinematics;
mod matrix;
mod normalize;
mod operator;
mod pose;
mod random;
mod rotation;
mod rounding;
mod scalar;
mod swept_aabb;
mod transform;
mod units;
mod up_axis;
mod vec3;

pub use angle::Angle;
pub use bounds::Bounds;
pub use direction::Direction;
pub use float::NotRepresentable;
pub use pose::Pose;
pub use random::Random;
pub use rotation::Rotation;
pub use scalar::{ParseScalarError, Scalar};
pub use vec3::Vec3;

pub(crate) use aabb::Aabb;
pub(crate) use bvh::Bvh;
pub(crate) use coarse_aabb::CoarseAabb;
pub(crate) use hint::{cold_path, prefetch};
pub(crate) use i32vec3::I32Vec3;
pub(crate) use i64vec3::I64Vec3;
pub(crate) use kinematics::{Displacement, SPEED_LIMIT, Velocity};
pub(crate) use rounding::{METRE, UNIT, UNIT_BITS, divide, divide_wide, ratio, scale, shift};
pub(crate) use swept_aabb::SweptAabb;
pub(crate) use transform::Transform;
pub(crate) use units::Fraction;
pub(crate) use up_axis::UpAxis;

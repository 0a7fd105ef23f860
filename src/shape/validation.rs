//! The range checks that several shapes share.

use super::ShapeError;
use crate::limits::{MAX_PIECE_SPAN, WORLD_EXTENT};
use crate::math::{Scalar, Vec3};

/// Returns `value` as a raw length, if it is positive and at most `limit`. `name` is the field to report otherwise.
pub fn check_dimension(name: &'static str, value: Scalar, limit: Scalar) -> Result<i64, ShapeError> {
    let is_valid = value > Scalar::ZERO && value <= limit;
    is_valid.then_some(value.to_bits()).ok_or(ShapeError::Dimension { name, value, limit })
}

/// As [`check_dimension`], for a dimension that must fit one primitive.
pub fn check_primitive_dimension(name: &'static str, value: Scalar) -> Result<i64, ShapeError> {
    check_dimension(name, value, MAX_PIECE_SPAN)
}

/// Checks that every coordinate of `points` is within ±[`WORLD_EXTENT`].
pub fn check_in_world(points: &[Vec3]) -> Result<(), ShapeError> {
    match points.iter().position(|point| point.max_abs() > WORLD_EXTENT) {
        Some(index) => Err(ShapeError::PointOutOfRange { index, point: points[index] }),
        None => Ok(()),
    }
}

//! The little float geometry that the importers need, in a fixed order of operations, and the way in to fixed point.

use super::Cause;
use super::error::excerpt;
use crate::limits::WORLD_EXTENT;
use crate::math::Vec3;
use core::array::from_fn;

pub type Vector = [f64; 3];

pub fn add(a: Vector, b: Vector) -> Vector {
    from_fn(|axis| a[axis] + b[axis])
}

pub fn sub(a: Vector, b: Vector) -> Vector {
    from_fn(|axis| a[axis] - b[axis])
}

pub fn times(vector: Vector, factor: f64) -> Vector {
    vector.map(|component| component * factor)
}

pub fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

pub fn length(vector: Vector) -> f64 {
    dot(vector, vector).sqrt()
}

/// `vector` with a length of 1, or `None` if its length is zero or not finite.
pub fn normalize(vector: Vector) -> Option<Vector> {
    let length = length(vector);
    length.is_normal().then(|| vector.map(|component| component / length))
}

/// The one rounding that a point in metres undergoes.
pub fn round(point: Vector) -> Result<Vec3, Cause> {
    let inside = point.iter().all(|coordinate| coordinate.abs() <= WORLD_EXTENT.to_f64());
    inside.then(|| Vec3::from_f64(point)).flatten().ok_or(Cause::PointOutOfRange(point))
}

pub fn parse_number(word: &str) -> Result<f64, Cause> {
    let refusal = || if word.contains(',') { Cause::CommaInNumber } else { Cause::NotANumber }(excerpt(word));
    word.parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(refusal)
}

/// Takes the next three words as numbers.
pub fn parse_vector<'a>(words: &mut impl Iterator<Item = &'a str>) -> Result<Vector, Cause> {
    let mut vector = [0.0; 3];
    for (found, component) in vector.iter_mut().enumerate() {
        let Some(word) = words.next() else { return Err(Cause::TooFew { what: "numbers", needed: 3, found }) };
        *component = parse_number(word)?;
    }
    Ok(vector)
}

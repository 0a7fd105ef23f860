//! JavaScript's numbers and objects, as the crate's types.

use crate::Result;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::ops::RangeInclusive;
use surefoot::math::{Direction, Pose, Rotation, Scalar, Vec3};
use surefoot::schema::Choice;
use wasm_bindgen::JsError;

pub fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| {
        // The caller wrote an object, and has never seen this text.
        let place = format!(" at line {} column {}", error.line(), error.column());
        JsError::new(error.to_string().trim_end_matches(&place))
    })
}

#[cold]
pub fn must_be(name: &str, expected: &str) -> JsError {
    JsError::new(&format!("`{name}` must be {expected}"))
}

#[inline]
pub fn whole(name: &str, value: f64) -> Result<u32> {
    let whole = value as u32;
    if f64::from(whole) == value { Ok(whole) } else { Err(must_be(name, "a whole number from 0 to 4294967295")) }
}

/// A whole number within `range`.
pub fn bounded(name: &str, value: f64, range: RangeInclusive<usize>) -> Result<usize> {
    let integer = whole(name, value).ok().map(|integer| integer as usize).filter(|integer| range.contains(integer));
    integer.ok_or_else(|| must_be(name, &format!("a whole number from {} to {}", range.start(), range.end())))
}

#[inline]
pub fn scalar(name: &str, value: f64) -> Result<Scalar> {
    Scalar::from_f64(value).ok_or_else(|| must_be(name, "a finite number within range"))
}

#[inline]
pub fn vector(name: &str, value: &[f64]) -> Result<Vec3> {
    value.try_into().ok().and_then(Vec3::from_f64).ok_or_else(|| must_be(name, "three finite numbers within range"))
}

pub fn direction(name: &str, value: &[f64]) -> Result<Direction> {
    let direction = value.try_into().ok().and_then(Direction::from_f64);
    direction.ok_or_else(|| must_be(name, "three finite numbers that are not all zero"))
}

/// A variant of a [`Choice`], by its name.
#[derive(Deserialize)]
#[serde(try_from = "String", bound = "T: Choice")]
pub struct Named<T>(pub T);

impl<T: Choice> TryFrom<String> for Named<T> {
    type Error = String;

    fn try_from(name: String) -> std::result::Result<Self, String> {
        T::from_name(&name).map(Self).ok_or_else(|| format!("{name:?} is not one of {:?}", T::NAMES))
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f64")]
pub struct Number(pub Scalar);

impl TryFrom<f64> for Number {
    type Error = String;

    fn try_from(value: f64) -> std::result::Result<Self, String> {
        Scalar::from_f64(value).map(Self).ok_or_else(|| format!("{value:e} is out of range"))
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(from = "[Number; 3]")]
pub struct Vector(pub Vec3);

impl From<[Number; 3]> for Vector {
    fn from([x, y, z]: [Number; 3]) -> Self {
        Self(Vec3::new(x.0, y.0, z.0))
    }
}

/// Euler angles in degrees, or a quaternion.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Vec<f64>")]
pub struct Turn(Rotation);

impl TryFrom<Vec<f64>> for Turn {
    type Error = &'static str;

    fn try_from(numbers: Vec<f64>) -> std::result::Result<Self, Self::Error> {
        let rotation = match numbers[..] {
            [x, y, z] => Vec3::from_f64([x, y, z]).map(Rotation::from_euler_degrees),
            [x, y, z, w] => Rotation::from_f64([x, y, z, w]),
            _ => None,
        };
        rotation.map(Self).ok_or("`rotation` must be three angles in degrees, or a quaternion that is not zero")
    }
}

pub fn pose(position: Vector, rotation: Option<Turn>) -> Pose {
    Pose::new(position.0, rotation.map_or(Rotation::IDENTITY, |turn| turn.0))
}

//! The gameplay data that a level's author attached to points and colliders.

use super::ColliderId;
use crate::math::{Pose, Scalar, Vec3};
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// A door, a trigger, an item or any other object that a game's rules interpret. The simulation never reads it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entity {
    /// Its type, such as `func_door`. It may be empty.
    pub class: String,
    /// The name by which other entities refer to it. It may be empty, and need not be unique.
    pub name: String,
    /// Its origin and orientation in the level. It faces along its local −Z.
    pub pose: Pose,
    /// Its keys and values, as the author wrote them. Numbers are in the source file's units and axes.
    pub properties: BTreeMap<String, String>,
    /// The length of one of the source file's units, in metres. Multiply a distance or a speed in `properties` by it.
    pub unit_length: Scalar,
    /// The colliders that it owns, in ascending order. A collider has at most one owner.
    pub colliders: Vec<ColliderId>,
}

/// A property whose value does not have the requested type.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the property {key:?} of the {class:?} entity at {position} is {value:?}, but must be {expected}")]
pub struct PropertyError {
    class: String,
    position: Vec3,
    key: String,
    value: String,
    expected: &'static str,
}

impl Entity {
    /// An unnamed entity in metres, with no properties and no colliders.
    pub fn new(class: &str, pose: Pose) -> Self {
        let (name, properties, colliders) = Default::default();
        Self { class: class.into(), name, pose, properties, unit_length: Scalar::ONE, colliders }
    }

    /// The value of `key`, or `None` if it is missing or empty.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.properties.get(key).map(String::as_str).filter(|value| !value.is_empty())
    }

    /// The value of `key` as a decimal number, or `None` if it is missing or empty. No float is involved.
    pub fn number(&self, key: &str) -> Result<Option<Scalar>, PropertyError> {
        Ok(self.parse_numbers(key, "a number")?.map(|[number]| number))
    }

    /// The value of `key` as three numbers separated by spaces, or `None` if it is missing or empty.
    pub fn vector(&self, key: &str) -> Result<Option<Vec3>, PropertyError> {
        Ok(self.parse_numbers(key, "three numbers")?.map(Vec3::from))
    }

    fn parse_numbers<const N: usize>(
        &self,
        key: &str,
        expected: &'static str,
    ) -> Result<Option<[Scalar; N]>, PropertyError> {
        let Some(value) = self.text(key) else { return Ok(None) };
        let numbers: Option<Vec<Scalar>> = value.split_whitespace().take(N + 1).map(|word| word.parse().ok()).collect();
        numbers.and_then(|numbers| numbers.try_into().ok()).map(Some).ok_or_else(|| PropertyError {
            class: self.class.clone(),
            position: self.pose.position,
            key: key.into(),
            value: value.into(),
            expected,
        })
    }
}

//! The dynamically typed value of one field of a command or an event.

use super::refusal::Refusal;
use super::settings::{ProfileId, Settings};
use crate::declare::{Choice, FieldType};
use crate::level::{ColliderId, ShapeId, Surface};
use crate::math::{Direction, Pose, Scalar, Vec3};
use crate::world::{CharacterId, Obstacle};
use alloc::boxed::Box;

/// The value of one field of a command or an event. Each variant belongs to the [`FieldType`] of the same name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "`FieldType` documents each variant")]
pub enum Value {
    Boolean(bool),
    Integer(u32),
    Number(Scalar),
    /// Also the value of a command's [`FieldType::Direction`] field, at any length.
    Vector(Vec3),
    Direction(Direction),
    /// The name of the variant.
    Choice(&'static str),
    Character(CharacterId),
    Collider(ColliderId),
    Shape(ShapeId),
    Profile(ProfileId),
    Pose(Pose),
    Surface(Surface),
    Settings(Box<Settings>),
    Obstacle(Obstacle),
    Refusal(Refusal),
}

/// A Rust type that a field of a command or an event can have.
pub trait FieldValue: Sized {
    const TYPE: FieldType;

    fn to_value(&self) -> Value;

    /// Returns `None` if `value` has another type, or is outside the range of this one.
    fn from_value(value: Value) -> Option<Self>;
}

/// Implements [`FieldValue`] for types that a variant of [`Value`] holds unchanged.
macro_rules! impl_field_value {
    ($($Variant:ident($Type:ty)),+ $(,)?) => {$(
        impl FieldValue for $Type {
            const TYPE: FieldType = FieldType::$Variant;

            fn to_value(&self) -> Value {
                Value::$Variant(Clone::clone(self))
            }

            fn from_value(value: Value) -> Option<Self> {
                let Value::$Variant(inner) = value else { return None };
                Some(inner)
            }
        }
    )+};
}

impl_field_value!(
    Boolean(bool),
    Number(Scalar),
    Vector(Vec3),
    Character(CharacterId),
    Collider(ColliderId),
    Shape(ShapeId),
    Profile(ProfileId),
    Pose(Pose),
    Surface(Surface),
    Settings(Box<Settings>),
    Obstacle(Obstacle),
    Refusal(Refusal),
);

macro_rules! impl_integer_field_value {
    ($($Integer:ty),+) => {$(
        impl FieldValue for $Integer {
            const TYPE: FieldType = FieldType::Integer { max: Self::MAX as u32 };

            fn to_value(&self) -> Value {
                Value::Integer((*self).into())
            }

            fn from_value(value: Value) -> Option<Self> {
                let Value::Integer(integer) = value else { return None };
                integer.try_into().ok()
            }
        }
    )+};
}

impl_integer_field_value!(u8, u16, u32);

impl FieldValue for Direction {
    const TYPE: FieldType = FieldType::Direction;

    fn to_value(&self) -> Value {
        Value::Direction(*self)
    }

    fn from_value(value: Value) -> Option<Self> {
        match value {
            Value::Direction(direction) => Some(direction),
            _ => Vec3::from_value(value)?.direction(),
        }
    }
}

impl<T: Choice> FieldValue for T {
    const TYPE: FieldType = FieldType::Choice { type_name: T::TYPE_NAME, names: T::NAMES };

    fn to_value(&self) -> Value {
        Value::Choice(self.name())
    }

    fn from_value(value: Value) -> Option<Self> {
        let Value::Choice(name) = value else { return None };
        T::from_name(name)
    }
}

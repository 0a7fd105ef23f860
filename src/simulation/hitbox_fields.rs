//! A [`Hitbox`] as the fields of a command, for scenarios and bindings.

use super::variants::{Field, Member, NamedValues, SchemaError, ValueReader, declare_fields};
use crate::math::{Pose, Scalar, Vec3};
use crate::world::{Hitbox, HitboxAttachment, HitboxShape};
use alloc::vec::Vec;

declare_fields! {
    Hitbox { tag, shape, pose, attachment } {
        /// Identifies the hitbox within its character. Queries report it.
        tag: u32,
        shape: HitboxShape,
        pose: Pose,
        /// How the pose follows the character.
        attachment: HitboxAttachment = HitboxAttachment::YawAndHeight,
    }
}

/// The dimensions that are given select the shape.
impl Member for HitboxShape {
    fn describe(_: &'static str, _: &'static str, _: Option<Self>, fields: &mut Vec<Field>) {
        Option::<Scalar>::describe("radius", "The radius of a sphere or a capsule.\n", None, fields);
        Option::<Scalar>::describe("height", "The total height of a capsule, with `radius`.\n", None, fields);
        Option::<Vec3>::describe("size", "The edge lengths of a box, instead of `radius`.\n", None, fields);
    }

    fn read(_: &'static str, _: Option<Self>, reader: &mut ValueReader<'_>) -> Result<Self, SchemaError> {
        let (radius, height) = (Option::read("radius", None, reader)?, Option::read("height", None, reader)?);
        match (radius, height, Option::read("size", None, reader)?) {
            (Some(radius), None, None) => Ok(Self::Sphere { radius }),
            (Some(radius), Some(height), None) => Ok(Self::Capsule { radius, height }),
            (None, None, Some(size)) => Ok(Self::Cuboid { size }),
            (None, _, None) => Err(SchemaError::MissingField("radius")),
            (Some(_), _, Some(_)) => Err(SchemaError::ConflictingFields("radius", "size")),
            (None, Some(_), Some(_)) => Err(SchemaError::ConflictingFields("height", "size")),
        }
    }

    fn write(&self, _: &'static str, values: &mut NamedValues) {
        let (radius, height, size) = match *self {
            Self::Sphere { radius } => (Some(radius), None, None),
            Self::Capsule { radius, height } => (Some(radius), Some(height), None),
            Self::Cuboid { size } => (None, None, Some(size)),
        };
        radius.write("radius", values);
        height.write("height", values);
        size.write("size", values);
    }
}

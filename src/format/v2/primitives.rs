//! Numbers, vectors and ids.

pub use crate::format::v1::{Angle, Digest, Direction, I32Vec3, Pose, Rotation, Scalar, Vec3};

use crate::codec::{self, DecodeError};
use crate::format::wire::{map_struct, map_values};
use crate::level::{ColliderId, ShapeId};
use crate::math::{self, I64Vec3};
use crate::simulation::ProfileId;
use crate::world::CharacterId;

fn require_unit_length<T>(value: Option<T>, name: &str) -> Result<T, DecodeError> {
    value.ok_or_else(|| DecodeError::Malformed(alloc::format!("a {name} is not of length one")))
}

map_values! {
    math::Scalar as Scalar, |scalar| scalar.to_bits(), |bits| Ok(Self::from_bits(bits));
    math::Vec3 as Vec3, |vector| vector.to_bits(), |bits| Ok(Self::from_bits(bits));
    math::Angle as Angle, |angle| angle.to_bits(), |bits| Ok(Self::from_bits(bits));
    math::Direction as Direction, |unit| unit.to_bits(), |bits| require_unit_length(Self::from_bits(bits), "direction");
    math::Rotation as Rotation, |unit| unit.to_bits(), |bits| require_unit_length(Self::from_bits(bits), "rotation");
    I64Vec3 as Vec3, |vector| [vector.x, vector.y, vector.z], |bits| Ok(bits.into());
    math::I32Vec3 as I32Vec3,
        |vector| vector.get().to_wire().map(|component: i64| component as i32),
        |bits| Ok(Self::new(bits.map(i64::from).into()));
    math::Velocity as I32Vec3, |velocity| velocity.0.to_wire(), |bits| math::I32Vec3::from_wire(bits).map(Self);
    codec::Digest as Digest, |digest| digest.0, |bytes| Ok(Self(bytes));
    CharacterId as u32, |id| id.0, |number| Ok(Self(number));
    ColliderId as u32, |id| id.0, |number| Ok(Self(number));
    ShapeId as u32, |id| id.0, |number| Ok(Self(number));
    ProfileId as u16, |id| id.0, |number| Ok(Self(number));
}

map_struct!(Pose for math::Pose { position, rotation });

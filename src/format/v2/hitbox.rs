//! Hitboxes, as commands and states store them.

use super::primitives::{Pose, Scalar, Vec3};
use crate::format::wire::{Wire, map_byte_enum, map_values, wire_enums, wire_structs};
use crate::simulation;
use crate::world::{self, HitboxAttachment, Shared};
use alloc::vec::Vec;

/// The id and the hitboxes of each character that has any.
pub type HitboxTable = Vec<(u32, Vec<Hitbox>)>;

map_byte_enum!(HitboxAttachment { YawAndHeight = 0, Yaw = 1, Position = 2 });

wire_enums! {
    HitboxShape for world::HitboxShape {
        Sphere { radius: Scalar },
        Capsule { radius: Scalar, height: Scalar },
        Cuboid { size: Vec3 },
    }
}

wire_structs! {
    Hitbox for world::Hitbox {
        tag: u32,
        shape: HitboxShape,
        pose: Pose,
        attachment: u8,
    }
}

map_values! {
    Shared<Vec<world::Hitbox>> as Vec<Hitbox>, |list| Vec::to_wire(list), |list| Wire::from_wire(list).map(Self::new);
    simulation::HitboxTable as HitboxTable, |table| table.0.to_wire(), |entries| Wire::from_wire(entries).map(Self);
}

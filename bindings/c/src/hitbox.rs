//! Reading a character's hitboxes. Commands set them.

use crate::buffer::fill;
use crate::rotation::SfPose;
use crate::scalar::SfScalar;
use crate::status::{SfStatus, guard};
use crate::vector::SfVec3;
use crate::world::{SfWorld, no_character, simulation_of};
use std::mem::MaybeUninit;
use surefoot::math::{Scalar, Vec3};
use surefoot::{CharacterId, HitboxShape, PosedHitbox};

/// A hitbox in the world frame. The dimensions that its shape lacks are zero.
#[repr(C)]
pub struct SfPosedHitbox {
    /// The pose of its centre. A capsule's axis is its Y.
    pub pose: SfPose,
    /// The edge lengths of a box.
    pub size: SfVec3,
    /// The radius of a sphere or a capsule.
    pub radius: SfScalar,
    /// The total height of a capsule.
    pub height: SfScalar,
    pub tag: u32,
}

impl From<PosedHitbox> for SfPosedHitbox {
    fn from(PosedHitbox { tag, shape, pose }: PosedHitbox) -> Self {
        let (size, radius, height) = match shape {
            HitboxShape::Sphere { radius } => (Vec3::ZERO, radius, Scalar::ZERO),
            HitboxShape::Capsule { radius, height } => (Vec3::ZERO, radius, height),
            HitboxShape::Cuboid { size } => (size, Scalar::ZERO, Scalar::ZERO),
        };
        Self { pose: pose.into(), size: size.into(), radius: radius.to_bits(), height: height.to_bits(), tag }
    }
}

/// A character's hitboxes as queries hit them, in order of tag.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_hitboxes(
    world: *const SfWorld,
    character: u32,
    buffer: *mut SfPosedHitbox,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| {
        let (state, id) = (unsafe { simulation_of(world) }?.state(), CharacterId(character));
        state.character(id).ok_or(no_character(character))?;
        let hitboxes: Vec<_> = state.posed_hitboxes(id).map(SfPosedHitbox::from).collect();
        unsafe { fill(buffer, capacity, count, hitboxes.into_iter()) }
    })
}

//! Reading a character's layered moves and its tether. Commands set them.

use crate::buffer::fill;
use crate::declarations::SfBlend;
use crate::query::SfObstacle;
use crate::scalar::SfScalar;
use crate::status::{Result, SfStatus, answer, guard};
use crate::vector::SfVec3;
use crate::world::{SfWorld, no_character, simulation_of};
use std::mem::MaybeUninit;
use surefoot::{CharacterId, LayeredMove, Modifiers, Obstacle, Tether};

/// A velocity that applies on top of a character's mode.
#[repr(C)]
pub struct SfLayeredMove {
    /// In m/s, relative to the character's reference frame.
    pub velocity: SfVec3,
    pub blend: SfBlend,
    pub remaining_ticks: u16,
}

/// A rope from the centre of a character's capsule. It is all zeros if there is none.
#[repr(C)]
#[derive(Default)]
pub struct SfTether {
    /// The other end, in the frame of `collider` or, with none, in the world frame.
    pub anchor: SfVec3,
    pub length: SfScalar,
    /// The collider that the anchor moves with.
    pub collider: SfObstacle,
    /// 1 if the character has a tether.
    pub is_attached: u32,
}

unsafe fn get_modifiers(world: *const SfWorld, character: u32) -> Result<Modifiers> {
    unsafe { simulation_of(world) }?.state().modifiers(CharacterId(character)).ok_or(no_character(character))
}

/// A character's active layered moves, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_layered_moves(
    world: *const SfWorld,
    character: u32,
    buffer: *mut SfLayeredMove,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| {
        let convert = |entry: &LayeredMove| SfLayeredMove {
            velocity: entry.velocity().into(),
            blend: entry.blend().into(),
            remaining_ticks: entry.remaining_ticks(),
        };
        let moves: Vec<_> = unsafe { get_modifiers(world, character) }?.layered_moves().map(convert).collect();
        unsafe { fill(buffer, capacity, count, moves.into_iter()) }
    })
}

/// A character's tether.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_tether(
    world: *const SfWorld,
    character: u32,
    out: Option<&mut MaybeUninit<SfTether>>,
) -> SfStatus {
    let convert = |tether: Tether| SfTether {
        anchor: tether.anchor.into(),
        length: tether.length.to_bits(),
        collider: tether.collider.map(|id| Obstacle::Collider(id).into()).unwrap_or_default(),
        is_attached: 1,
    };
    answer(out, || Ok(unsafe { get_modifiers(world, character) }?.tether().map(convert).unwrap_or_default()))
}

//! The ground, wall, ledge and water queries, for a game's own movement modes.

use crate::query::SfObstacle;
use crate::scalar::{SfScalar, scalar};
use crate::status::{Result, SfStatus, answer};
use crate::vector::SfVec3;
use crate::world::{SfWorld, no_character, simulation_of};
use std::mem::MaybeUninit;
use surefoot::{CharacterId, Ledge, Obstacle, Probe, ProbeHit};

/// A surface that a probe found. After a miss it is all zeros, so its obstacle is `SF_OBSTACLE_KIND_NONE`.
#[repr(C)]
#[derive(Default)]
pub struct SfProbeHit {
    pub obstacle: SfObstacle,
    /// How far the character can move before it touches the surface.
    pub distance: SfScalar,
    /// The contact point on the surface.
    pub point: SfVec3,
    /// From the surface towards the character.
    pub normal: SfVec3,
}

impl From<ProbeHit> for SfProbeHit {
    fn from(hit: ProbeHit) -> Self {
        Self {
            obstacle: Obstacle::Collider(hit.collider).into(),
            distance: hit.distance.to_bits(),
            point: hit.point.into(),
            normal: hit.normal.into(),
        }
    }
}

/// A walkable top that a character can climb on to. After a miss it is all zeros.
#[repr(C)]
#[derive(Default)]
pub struct SfLedge {
    /// The collider that the character would stand on.
    pub obstacle: SfObstacle,
    /// The height of `point` above the feet.
    pub height: SfScalar,
    /// A point on the top, at its edge.
    pub point: SfVec3,
    /// Horizontal, from the face below the ledge towards the character.
    pub normal: SfVec3,
    /// The position of the feet once the character stands on the top.
    pub standing_position: SfVec3,
}

impl From<Ledge> for SfLedge {
    fn from(ledge: Ledge) -> Self {
        Self {
            obstacle: Obstacle::Collider(ledge.collider).into(),
            height: ledge.height.to_bits(),
            point: ledge.point.into(),
            normal: ledge.normal.into(),
            standing_position: ledge.standing_position.into(),
        }
    }
}

unsafe fn make_probe<'a>(world: *const SfWorld, character: u32, position: Option<&SfVec3>) -> Result<Probe<'a>> {
    let probe = unsafe { simulation_of(world) }?.probe(CharacterId(character)).ok_or(no_character(character))?;
    Ok(position.map_or(Ok(probe), |position| probe.with_position(position.get()))?)
}

/// The ground that a character would stand on after moving down by at most `max_distance`. Its feet are taken to be at
/// `position`, or where they are if that is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_find_ground(
    world: *const SfWorld,
    character: u32,
    position: Option<&SfVec3>,
    max_distance: SfScalar,
    out: Option<&mut MaybeUninit<SfProbeHit>>,
) -> SfStatus {
    answer(out, || {
        let probe = unsafe { make_probe(world, character, position) }?;
        Ok(probe.find_ground(scalar(max_distance))?.map(Into::into).unwrap_or_default())
    })
}

/// The nearest surface within 15 degrees of vertical and within `max_distance` of a character. With zero, it is the wall
/// that the character touches. `position` may be NULL, as for `sf_world_find_ground`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_find_wall(
    world: *const SfWorld,
    character: u32,
    position: Option<&SfVec3>,
    max_distance: SfScalar,
    out: Option<&mut MaybeUninit<SfProbeHit>>,
) -> SfStatus {
    answer(out, || {
        let probe = unsafe { make_probe(world, character, position) }?;
        Ok(probe.find_wall(scalar(max_distance))?.map(Into::into).unwrap_or_default())
    })
}

/// The ledge within `max_distance` along `direction` whose top is at most `max_height` above a character's feet, and has
/// room for it. `position` may be NULL, as for `sf_world_find_ground`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_find_ledge(
    world: *const SfWorld,
    character: u32,
    position: Option<&SfVec3>,
    direction: SfVec3,
    max_distance: SfScalar,
    max_height: SfScalar,
    out: Option<&mut MaybeUninit<SfLedge>>,
) -> SfStatus {
    answer(out, || {
        let probe = unsafe { make_probe(world, character, position) }?;
        let ledge = probe.find_ledge(direction.direction("direction")?, scalar(max_distance), scalar(max_height))?;
        Ok(ledge.map(Into::into).unwrap_or_default())
    })
}

/// The length of a character's axis that is in water. `position` may be NULL, as for `sf_world_find_ground`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_measure_submersion(
    world: *const SfWorld,
    character: u32,
    position: Option<&SfVec3>,

    out: Option<&mut MaybeUninit<SfScalar>>,
) -> SfStatus {
    answer(out, || {
        let probe = unsafe { make_probe(world, character, position) }?;
        Ok(probe.measure_submersion().to_bits())
    })
}

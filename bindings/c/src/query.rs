//! Rays, sweeps, overlaps and nearest points.

use crate::buffer::{fill, list};
use crate::rotation::SfPose;
use crate::scalar::{SfScalar, scalar};
use crate::status::{Result, SfStatus, answer, check_flags, guard};
use crate::vector::SfVec3;
use crate::world::{SfWorld, simulation_of};
use std::mem::MaybeUninit;
use surefoot::{Capsule, CharacterId, ColliderId, Filter, Hit, Obstacle, OrientedBox, World};

/// What sort of thing an obstacle is.
#[repr(u32)]
#[derive(Clone, Copy, Default)]
pub enum SfObstacleKind {
    /// Nothing: a query missed, or a body is in the air.
    #[default]
    None,
    /// Part of the level, a mover or a placed collider.
    Collider,
    /// A character or a prop.
    Character,
}

/// Something that can be hit.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfObstacle {
    pub kind: SfObstacleKind,
    pub id: u32,
}

impl From<Obstacle> for SfObstacle {
    fn from(obstacle: Obstacle) -> Self {
        match obstacle {
            Obstacle::Collider(ColliderId(id)) => Self { kind: SfObstacleKind::Collider, id },
            Obstacle::Character(CharacterId(id)) => Self { kind: SfObstacleKind::Character, id },
        }
    }
}

/// What a query found. After a miss it is all zeros, so its obstacle is `SF_OBSTACLE_KIND_NONE`.
#[repr(C)]
#[derive(Default)]
pub struct SfHit {
    pub obstacle: SfObstacle,
    /// How far a ray or a sweep went. For the other queries, the gap, which is negative by the depth of an overlap.
    pub distance: SfScalar,
    /// The point on the obstacle.
    pub point: SfVec3,
    /// From the obstacle towards the query's shape.
    pub normal: SfVec3,
    /// The normal of a face that holds the point.
    pub surface_normal: SfVec3,
    /// The tag of the hitbox that was hit, if `has_hitbox` is 1.
    pub hitbox: u32,
    /// 0 for a collider, or for a character's capsule.
    pub has_hitbox: u32,
}

impl From<Hit> for SfHit {
    fn from(hit: Hit) -> Self {
        Self {
            obstacle: hit.obstacle.into(),
            distance: hit.distance.to_bits(),
            point: hit.point.into(),
            normal: hit.normal.into(),
            surface_normal: hit.surface_normal.into(),
            hitbox: hit.hitbox.unwrap_or(0),
            has_hitbox: hit.hitbox.is_some().into(),
        }
    }
}

/// A capsule, placed by its feet as a character is.
#[repr(C)]
pub struct SfCapsule {
    /// Its lowest point along `up`.
    pub position: SfVec3,
    /// Along its axis. Zero is +Y.
    pub up: SfVec3,
    pub radius: SfScalar,
    /// Caps included. Anything up to twice the radius makes a sphere.
    pub height: SfScalar,
}

impl SfCapsule {
    fn get(&self) -> Capsule {
        Capsule {
            position: self.position.get(),
            up: self.up.up(),
            radius: scalar(self.radius),
            height: scalar(self.height),
        }
    }
}

/// A box at any pose.
#[repr(C)]
pub struct SfOrientedBox {
    /// The position of its centre, and the rotation about it.
    pub pose: SfPose,
    /// The full edge lengths.
    pub size: SfVec3,
}

impl SfOrientedBox {
    fn get(&self) -> Result<OrientedBox> {
        Ok(OrientedBox { pose: self.pose.get()?, size: self.size.get() })
    }
}

/// In `SfFilter.flags`: sensors and volumes are hit.
pub const SF_FILTER_SENSORS: u32 = 1;
/// In `SfFilter.flags`: no character is hit.
pub const SF_FILTER_NO_CHARACTERS: u32 = 2;
/// In `SfFilter.flags`: characters are hit on their capsules, even if they have hitboxes.
pub const SF_FILTER_NO_HITBOXES: u32 = 4;
/// In `SfFilter.flags`: player clip is not hit. A ray never hits it.
pub const SF_FILTER_NO_PLAYER_CLIP: u32 = 8;

/// Which things can be hit. Zeros, or NULL in place of a filter, are every solid collider and every character.
#[repr(C)]
pub struct SfFilter {
    /// Only what is on some other layer is hit.
    pub skip_layers: u32,
    /// Any of the `SF_FILTER_` flags.
    pub flags: u32,
    pub skip_collider_count: u32,
    pub skip_character_count: u32,
    /// The ids of colliders to leave out.
    pub skip_colliders: *const u32,
    /// The ids of characters to leave out, such as the one who is asking.
    pub skip_characters: *const u32,
}

/// Runs `ask` on a world as seen through a filter.
pub(crate) unsafe fn filtered<T>(
    world: *const SfWorld,
    filter: Option<&SfFilter>,
    ask: impl FnOnce(&World) -> Result<T>,
) -> Result<T> {
    let world = unsafe { simulation_of(world) }?.world();
    let Some(filter) = filter else { return ask(&world) };
    check_flags(
        "flags",
        filter.flags,
        SF_FILTER_SENSORS | SF_FILTER_NO_CHARACTERS | SF_FILTER_NO_HITBOXES | SF_FILTER_NO_PLAYER_CLIP,
    )?;
    let colliders = filter.skip_colliders.cast::<ColliderId>();
    let characters = filter.skip_characters.cast::<CharacterId>();
    ask(&world.with_filter(Filter {
        mask: !filter.skip_layers,
        sensors: filter.flags & SF_FILTER_SENSORS != 0,
        characters: filter.flags & SF_FILTER_NO_CHARACTERS == 0,
        hitboxes: filter.flags & SF_FILTER_NO_HITBOXES == 0,
        player_clip: filter.flags & SF_FILTER_NO_PLAYER_CLIP == 0,
        skip_colliders: unsafe { list("skip_colliders", colliders, filter.skip_collider_count) }?,
        skip_characters: unsafe { list("skip_characters", characters, filter.skip_character_count) }?,
    }))
}

// Each id holds one `u32`, so with that size and alignment a list of one is a list of the other.
const _: () = assert!(size_of::<ColliderId>() == 4 && align_of::<ColliderId>() == align_of::<u32>());
const _: () = assert!(size_of::<CharacterId>() == 4 && align_of::<CharacterId>() == align_of::<u32>());

unsafe fn first_hit(
    world: *const SfWorld,
    filter: Option<&SfFilter>,
    out: Option<&mut MaybeUninit<SfHit>>,
    ask: impl FnOnce(&World) -> Result<Option<Hit>>,
) -> SfStatus {
    answer(out, || Ok(unsafe { filtered(world, filter, ask) }?.map(SfHit::from).unwrap_or_default()))
}

/// The first thing that a ray meets within `max_distance`. `filter` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_cast_ray(
    world: *const SfWorld,
    filter: Option<&SfFilter>,
    origin: SfVec3,
    direction: SfVec3,
    max_distance: SfScalar,
    out: Option<&mut MaybeUninit<SfHit>>,
) -> SfStatus {
    let ask =
        |world: &World| Ok(world.cast_ray(origin.get(), direction.direction("direction")?, scalar(max_distance))?);
    unsafe { first_hit(world, filter, out, ask) }
}

/// The first thing that a capsule touches as it moves by `displacement`. `filter` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_sweep(
    world: *const SfWorld,
    filter: Option<&SfFilter>,
    capsule: Option<&SfCapsule>,
    displacement: SfVec3,
    out: Option<&mut MaybeUninit<SfHit>>,
) -> SfStatus {
    unsafe { first_hit(world, filter, out, |world| Ok(world.sweep(&need!(capsule).get(), displacement.get())?)) }
}

/// As `sf_world_sweep`, for a box. A box that touches a surface can slide along it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_sweep_box(
    world: *const SfWorld,
    filter: Option<&SfFilter>,
    oriented_box: Option<&SfOrientedBox>,
    displacement: SfVec3,
    out: Option<&mut MaybeUninit<SfHit>>,
) -> SfStatus {
    let sweep = |world: &World| Ok(world.sweep_box(&need!(oriented_box).get()?, displacement.get())?);
    unsafe { first_hit(world, filter, out, sweep) }
}

/// The nearest point of anything within `max_distance`, which is at most 1,024 m. `filter` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_closest_point(
    world: *const SfWorld,
    filter: Option<&SfFilter>,
    point: SfVec3,
    max_distance: SfScalar,
    out: Option<&mut MaybeUninit<SfHit>>,
) -> SfStatus {
    unsafe { first_hit(world, filter, out, |world| Ok(world.closest_point(point.get(), scalar(max_distance))?)) }
}

/// Everything that a capsule overlaps, deepest first. `filter` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_overlaps(
    world: *const SfWorld,
    filter: Option<&SfFilter>,
    capsule: Option<&SfCapsule>,
    buffer: *mut SfHit,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| unsafe {
        let hits = filtered(world, filter, |world| Ok(world.overlaps(&need!(capsule).get())?))?;
        fill(buffer, capacity, count, hits.into_iter().map(SfHit::from))
    })
}

/// As `sf_world_overlaps`, for a box. An overlap of less than 0.1 mm is not reported.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_overlaps_box(
    world: *const SfWorld,
    filter: Option<&SfFilter>,
    oriented_box: Option<&SfOrientedBox>,
    buffer: *mut SfHit,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| unsafe {
        let hits = filtered(world, filter, |world| Ok(world.overlaps_box(&need!(oriented_box).get()?)?))?;
        fill(buffer, capacity, count, hits.into_iter().map(SfHit::from))
    })
}

//! Reading a match.

use crate::buffer::{fill, fill_bytes, fill_text};
use crate::character::{SfCharacter, SfContact};
use crate::declarations::SfEvent;
use crate::level::{SfHash, SfSurface};
use crate::rotation::SfPose;
use crate::settings::SfSettings;
use crate::status::{Error, Result, SfStatus, answer, create, guard};
use crate::vector::SfVec3;
use std::ffi::c_char;
use std::mem::MaybeUninit;
use surefoot::{CharacterId, ColliderId, EventKind, ProfileId, Report, Simulation};

/// A read-only view of a match, lent by a simulation, a history or a tick. It is never freed.
pub struct SfWorld(());

pub(crate) fn world_of(simulation: &Simulation) -> *const SfWorld {
    std::ptr::from_ref(simulation).cast()
}

#[inline]
pub(crate) unsafe fn simulation_of<'a>(world: *const SfWorld) -> Result<&'a Simulation> {
    unsafe { world.cast::<Simulation>().as_ref() }.ok_or(Error::Null("world"))
}

/// A collider as it is now.
#[repr(C)]
pub struct SfColliderState {
    pub pose: SfPose,
    pub surface: SfSurface,
    /// 1 if it is switched on.
    pub enabled: u32,
}

/// Where a mover or a placed collider is.
#[repr(C)]
pub struct SfColliderPose {
    pub pose: SfPose,
    pub collider: u32,
    pub shape: u32,
}

pub(crate) fn no_character(id: u32) -> Error {
    Error::NotFound { what: "character", id }
}

/// How many steps have been taken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_tick(world: *const SfWorld, out: Option<&mut MaybeUninit<u32>>) -> SfStatus {
    answer(out, || Ok(unsafe { simulation_of(world) }?.state().tick()))
}

/// Steps in a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_tick_rate(world: *const SfWorld, out: Option<&mut MaybeUninit<u32>>) -> SfStatus {
    answer(out, || Ok(unsafe { simulation_of(world) }?.state().tick_rate()))
}

/// The hash of the state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_hash(world: *const SfWorld, out: Option<&mut MaybeUninit<SfHash>>) -> SfStatus {
    answer(out, || Ok(unsafe { simulation_of(world) }?.state().hash().into()))
}

/// The state as versioned, checksummed bytes that are the same on every machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_snapshot(
    world: *const SfWorld,
    buffer: *mut u8,
    capacity: u32,
    size: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| unsafe { fill_bytes(buffer, capacity, size, &simulation_of(world)?.state().to_snapshot()) })
}

/// Every character and prop, in order of id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_characters(
    world: *const SfWorld,
    buffer: *mut SfCharacter,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| unsafe {
        fill(buffer, capacity, count, simulation_of(world)?.state().characters().iter().map(Into::into))
    })
}

/// One character or prop.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_character(
    world: *const SfWorld,
    character: u32,
    out: Option<&mut MaybeUninit<SfCharacter>>,
) -> SfStatus {
    answer(out, || {
        let found = unsafe { simulation_of(world) }?.state().character(CharacterId(character));
        found.map(SfCharacter::from).ok_or(no_character(character))
    })
}

/// The velocity of what a character stands or slides on, which is zero in the air.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_ground_velocity(
    world: *const SfWorld,
    character: u32,
    out: Option<&mut MaybeUninit<SfVec3>>,
) -> SfStatus {
    answer(out, || {
        let velocity = unsafe { simulation_of(world) }?.ground_velocity(CharacterId(character));
        velocity.map(SfVec3::from).ok_or(no_character(character))
    })
}

/// The surfaces that a character touched in the last step. There are none at rest, or after a restore.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_contacts(
    world: *const SfWorld,
    character: u32,
    buffer: *mut SfContact,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| {
        let (simulation, id) = (unsafe { simulation_of(world) }?, CharacterId(character));
        simulation.state().character(id).ok_or(no_character(character))?;
        let contacts = simulation.report(id).map(Report::contacts).unwrap_or_default();
        unsafe { fill(buffer, capacity, count, contacts.iter().map(Into::into)) }
    })
}

/// The ids of the sensors that a character is in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_sensors(
    world: *const SfWorld,
    character: u32,
    buffer: *mut u32,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| {
        let (state, id) = (unsafe { simulation_of(world) }?.state(), CharacterId(character));
        state.character(id).ok_or(no_character(character))?;
        let sensors: Vec<_> = state.sensors_of(id).map(|sensor| sensor.0).collect();
        unsafe { fill(buffer, capacity, count, sensors.into_iter()) }
    })
}

/// The events of the last step: those of its commands first, then each character's in order of id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_events(
    world: *const SfWorld,
    buffer: *mut SfEvent,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| unsafe { fill(buffer, capacity, count, simulation_of(world)?.events().iter().map(Into::into)) })
}

/// One of the last step's events, by its index, in words for a log. For a refusal, that is the reason.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_describe_event(
    world: *const SfWorld,
    index: u32,
    buffer: *mut c_char,
    capacity: u32,
    size: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| {
        let event = unsafe { simulation_of(world) }?.events().get(index as usize);
        let words = match event.ok_or(Error::NotFound { what: "event", id: index })?.kind {
            EventKind::Refused { reason, .. } => reason.to_string(),
            kind => format!("{kind:?}"),
        };
        unsafe { fill_text(buffer, capacity, size, words) }
    })
}

/// One of the level's colliders, or a placed one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_collider(
    world: *const SfWorld,
    collider: u32,
    out: Option<&mut MaybeUninit<SfColliderState>>,
) -> SfStatus {
    answer(out, || {
        let (world, id) = (unsafe { simulation_of(world) }?.world(), ColliderId(collider));
        let found = world.pose(id).zip(world.surface(id));
        let (pose, &surface) = found.ok_or(Error::NotFound { what: "collider", id: collider })?;
        Ok(SfColliderState { pose: pose.into(), surface: surface.into(), enabled: world.is_enabled(id).into() })
    })
}

/// Where every mover is, in order of id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_movers(
    world: *const SfWorld,
    buffer: *mut SfColliderPose,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| {
        let simulation = unsafe { simulation_of(world) }?;
        let level = simulation.level();
        let movers = level.movers().iter().zip(simulation.state().mover_poses()).map(|(id, pose)| SfColliderPose {
            pose: pose.into(),
            collider: id.0,
            shape: level.colliders()[id.0 as usize].shape.0,
        });
        unsafe { fill(buffer, capacity, count, movers) }
    })
}

/// Where every placed collider is, in order of id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_placed(
    world: *const SfWorld,
    buffer: *mut SfColliderPose,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| {
        let placed = unsafe { simulation_of(world) }?.state().placed().iter();
        let placed = placed.map(|one| SfColliderPose { pose: one.pose.into(), collider: one.id.0, shape: one.shape.0 });
        unsafe { fill(buffer, capacity, count, placed) }
    })
}

/// A copy of one entry of the table of settings, for you to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_settings(
    world: *const SfWorld,
    profile: u16,
    out: Option<&mut MaybeUninit<*mut SfSettings>>,
) -> SfStatus {
    create(out, || {
        let settings = unsafe { simulation_of(world) }?.state().profile(ProfileId(profile));
        settings.copied().map(SfSettings).ok_or(Error::NotFound { what: "profile", id: profile.into() })
    })
}

/// A copy of a character's settings, including those changed for it alone, for you to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_character_settings(
    world: *const SfWorld,
    character: u32,
    out: Option<&mut MaybeUninit<*mut SfSettings>>,
) -> SfStatus {
    create(out, || {
        let settings = unsafe { simulation_of(world) }?.state().settings_of(CharacterId(character));
        settings.copied().map(SfSettings).ok_or(no_character(character))
    })
}

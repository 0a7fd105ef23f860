//! Reading a level's entities, each by its index.

use crate::buffer::{fill, fill_text, text};
use crate::level::SfLevel;
use crate::rotation::SfPose;
use crate::scalar::SfScalar;
use crate::status::{Error, Result, SfStatus, answer, guard};
use crate::vector::SfVec3;
use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr;
use surefoot::{ColliderId, Entity};

/// A door, a trigger, an item or any other object that a game's rules interpret.
#[repr(C)]
pub struct SfEntity {
    /// Its origin and orientation. It faces along its local -Z.
    pub pose: SfPose,
    /// The length of one of the source file's units, in metres. Multiply a distance or a speed in its properties by it.
    pub unit_length: SfScalar,
}

fn get_entity(level: Option<&SfLevel>, index: u32) -> Result<&Entity> {
    need!(level).0.entities().get(index as usize).ok_or(Error::NotFound { what: "entity", id: index })
}

/// Reads the property `key` with `parse`, which returns `None` if it is missing or empty.
unsafe fn read_property<'a, T>(
    level: Option<&'a SfLevel>,
    index: u32,
    key: *const c_char,
    parse: impl FnOnce(&'a Entity, &str) -> Result<Option<T>>,
) -> Result<T> {
    let key = unsafe { text("key", key) }?;
    parse(get_entity(level, index)?, key)?.ok_or_else(|| Error::UnknownName { what: "property", name: key.into() })
}

/// Every entity, in order of index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_level_entities(
    level: Option<&SfLevel>,
    buffer: *mut SfEntity,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    let convert = |entity: &Entity| SfEntity { pose: entity.pose.into(), unit_length: entity.unit_length.to_bits() };
    guard(|| unsafe { fill(buffer, capacity, count, need!(level).0.entities().iter().map(convert)) })
}

/// The indices of the entities that have this name or this class.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_level_find_entities(
    level: Option<&SfLevel>,
    name: *const c_char,
    buffer: *mut u32,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| {
        let (SfLevel(level), name) = (need!(level), unsafe { text("name", name) }?);
        let mut matches = level.find_entities(name).peekable();
        let is_match =
            |&index: &u32| matches.next_if(|&found| ptr::eq(found, &level.entities()[index as usize])).is_some();
        let indices: Vec<_> = (0..level.entities().len() as u32).filter(is_match).collect();
        unsafe { fill(buffer, capacity, count, indices.into_iter()) }
    })
}

/// The index of the entity that owns a collider. If none does, it returns `SF_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub extern "C" fn sf_level_collider_owner(
    level: Option<&SfLevel>,
    collider: u32,
    out: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    answer(out, || {
        let index = need!(level).0.owner(ColliderId(collider));
        index.map(|index| index as u32).ok_or(Error::NotFound { what: "owner of collider", id: collider })
    })
}

/// An entity's type, such as "func_door". It may be empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_level_entity_class(
    level: Option<&SfLevel>,
    index: u32,
    buffer: *mut c_char,
    capacity: u32,
    size: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| unsafe { fill_text(buffer, capacity, size, &get_entity(level, index)?.class) })
}

/// The name by which other entities refer to an entity. It may be empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_level_entity_name(
    level: Option<&SfLevel>,
    index: u32,
    buffer: *mut c_char,
    capacity: u32,
    size: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| unsafe { fill_text(buffer, capacity, size, &get_entity(level, index)?.name) })
}

/// The ids of the colliders that an entity owns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_level_entity_colliders(
    level: Option<&SfLevel>,
    index: u32,
    buffer: *mut u32,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| unsafe { fill(buffer, capacity, count, get_entity(level, index)?.colliders.iter().map(|id| id.0)) })
}

/// The key of each of an entity's properties, from `key_index` zero until `SF_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_level_entity_key(
    level: Option<&SfLevel>,
    index: u32,
    key_index: u32,
    buffer: *mut c_char,
    capacity: u32,
    size: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| {
        let key = get_entity(level, index)?.properties.keys().nth(key_index as usize);
        unsafe { fill_text(buffer, capacity, size, key.ok_or(Error::NotFound { what: "property", id: key_index })?) }
    })
}

/// An entity's property as text. One that is missing or empty gives `SF_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_level_entity_text(
    level: Option<&SfLevel>,
    index: u32,
    key: *const c_char,
    buffer: *mut c_char,
    capacity: u32,
    size: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| unsafe {
        fill_text(buffer, capacity, size, read_property(level, index, key, |entity, key| Ok(entity.text(key)))?)
    })
}

/// As `sf_level_entity_text`, parsed as a decimal number with no float.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_level_entity_number(
    level: Option<&SfLevel>,
    index: u32,
    key: *const c_char,
    out: Option<&mut MaybeUninit<SfScalar>>,
) -> SfStatus {
    answer(out, || Ok(unsafe { read_property(level, index, key, |entity, key| Ok(entity.number(key)?)) }?.to_bits()))
}

/// As `sf_level_entity_number`, for three numbers separated by spaces.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_level_entity_vector(
    level: Option<&SfLevel>,
    index: u32,
    key: *const c_char,
    out: Option<&mut MaybeUninit<SfVec3>>,
) -> SfStatus {
    answer(out, || Ok(unsafe { read_property(level, index, key, |entity, key| Ok(entity.vector(key)?)) }?.into()))
}

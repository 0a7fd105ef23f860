//! A finished level.

use crate::buffer::{fill, fill_bytes, list, text};
use crate::scalar::{SfAngle, SfScalar, scalar};
use crate::status::{Error, Result, SfStatus, answer, check_flags, create, destroy, guard};
use crate::vector::SfVec3;
use std::ffi::c_char;
use std::mem::MaybeUninit;
use surefoot::math::Scalar;
use surefoot::{Digest, Level, Surface, Volume};

/// A level, which never changes. Simulations share it, so it may be freed while they run.
pub struct SfLevel(pub(crate) Level);

/// A blake3 hash.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfHash {
    pub bytes: [u8; 32],
}

impl From<Digest> for SfHash {
    fn from(Digest(bytes): Digest) -> Self {
        Self { bytes }
    }
}

/// In `SfSurface.flags`: it blocks nothing, and reports characters that enter and leave.
pub const SF_SURFACE_SENSOR: u32 = 1;
/// In `SfSurface.flags`: it blocks only a character that comes down on it.
pub const SF_SURFACE_ONE_WAY: u32 = 2;
/// In `SfSurface.flags`: it blocks characters, and rays pass through it.
pub const SF_SURFACE_PLAYER_CLIP: u32 = 4;
/// In `SfSurface.flags`: it is a volume of water. It blocks nothing, and reports characters as a sensor does.
pub const SF_SURFACE_WATER: u32 = 8;
/// In `SfSurface.flags`: it is a volume that characters climb in. It cannot also be water.
pub const SF_SURFACE_LADDER: u32 = 16;

/// How a collider treats what touches it. Start from `sf_surface_default`, not from zeros.
#[repr(C)]
pub struct SfSurface {
    /// Carries what stands on it at this velocity, in m/s in the collider's own frame.
    pub conveyor: SfVec3,
    /// Multiplies the acceleration of what stands on it. Ice is about 0.1.
    pub grip: SfScalar,
    /// Unless zero, marks a mover as a body of the game's own physics, with this mass. Pushes on it are reported.
    pub dynamic_mass: SfScalar,
    /// It is met only by a mask that shares a bit with these.
    pub layers: u32,
    /// Anything the game likes, such as a material.
    pub tag: u32,
    /// Any of the `SF_SURFACE_` flags.
    pub flags: u32,
}

impl From<Surface> for SfSurface {
    fn from(
        Surface { layers, tag, sensor, one_way, conveyor, grip, dynamic_mass, volume, player_clip }: Surface,
    ) -> Self {
        let flags = [
            (sensor, SF_SURFACE_SENSOR),
            (one_way, SF_SURFACE_ONE_WAY),
            (player_clip, SF_SURFACE_PLAYER_CLIP),
            (volume == Some(Volume::Water), SF_SURFACE_WATER),
            (volume == Some(Volume::Ladder), SF_SURFACE_LADDER),
        ];
        Self {
            conveyor: conveyor.into(),
            grip: grip.to_bits(),
            dynamic_mass: dynamic_mass.map_or(0, Scalar::to_bits),
            layers,
            tag,
            flags: flags.into_iter().map(|(is_set, flag)| u32::from(is_set) * flag).sum(),
        }
    }
}

pub(crate) unsafe fn surface_or_default(surface: *const SfSurface) -> Result<Surface> {
    let Some(surface) = (unsafe { surface.as_ref() }) else { return Ok(Surface::default()) };
    let volume_flags = SF_SURFACE_WATER | SF_SURFACE_LADDER;
    check_flags(
        "flags",
        surface.flags,
        SF_SURFACE_SENSOR | SF_SURFACE_ONE_WAY | SF_SURFACE_PLAYER_CLIP | volume_flags,
    )?;
    let volume = match surface.flags & volume_flags {
        0 => None,
        SF_SURFACE_WATER => Some(Volume::Water),
        SF_SURFACE_LADDER => Some(Volume::Ladder),
        _ => return Err(Error::Malformed { field: "flags", expected: "water or a ladder, not both" }),
    };
    // A zeroed struct would otherwise make a collider that everything silently falls through.
    if surface.layers == 0 && surface.grip == 0 {
        return Err(Error::Malformed {
            field: "surface",
            expected: "initialised with `sf_surface_default`, not zeros",
        });
    }
    Ok(Surface {
        layers: surface.layers,
        tag: surface.tag,
        sensor: surface.flags & SF_SURFACE_SENSOR != 0,
        one_way: surface.flags & SF_SURFACE_ONE_WAY != 0,
        conveyor: surface.conveyor.get(),
        grip: scalar(surface.grip),
        dynamic_mass: (surface.dynamic_mass != 0).then(|| scalar(surface.dynamic_mass)),
        volume,
        player_clip: surface.flags & SF_SURFACE_PLAYER_CLIP != 0,
    })
}

/// A place that the level's author marked for a player to start.
#[repr(C)]
pub struct SfSpawnPoint {
    /// Where the feet go.
    pub position: SfVec3,
    /// Which way to face: about +Y, from -Z.
    pub yaw: SfAngle,
}

/// A solid surface on layer 1, with full grip.
#[unsafe(no_mangle)]
pub extern "C" fn sf_surface_default() -> SfSurface {
    Surface::default().into()
}

/// Loads a baked level, and validates it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_level_from_bytes(
    bytes: *const u8,
    size: u32,
    out: Option<&mut MaybeUninit<*mut SfLevel>>,
) -> SfStatus {
    create(out, || Ok(SfLevel(Level::from_bytes(unsafe { list("bytes", bytes, size) }?)?)))
}

/// Frees a level.
#[unsafe(no_mangle)]
pub extern "C" fn sf_level_free(level: Option<Box<SfLevel>>) {
    destroy(level);
}

/// Bakes a level, as `surefoot bake` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_level_to_bytes(
    level: Option<&SfLevel>,
    buffer: *mut u8,
    capacity: u32,
    size: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| unsafe { fill_bytes(buffer, capacity, size, &need!(level).0.to_bytes()) })
}

/// The hash of everything in a level. Peers with equal fingerprints have the same level.
#[unsafe(no_mangle)]
pub extern "C" fn sf_level_fingerprint(level: Option<&SfLevel>, out: Option<&mut MaybeUninit<SfHash>>) -> SfStatus {
    answer(out, || Ok(need!(level).0.fingerprint().into()))
}

/// The ids of the colliders that have this name, or are in the group of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_level_find(
    level: Option<&SfLevel>,
    name: *const c_char,
    buffer: *mut u32,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| {
        let found: Vec<_> = need!(level).0.find(unsafe { text("name", name) }?).map(|id| id.0).collect();
        unsafe { fill(buffer, capacity, count, found.into_iter()) }
    })
}

/// The places marked for players to start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_level_spawn_points(
    level: Option<&SfLevel>,
    buffer: *mut SfSpawnPoint,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| {
        let points = need!(level).0.spawn_points().iter();
        let points = points.map(|point| SfSpawnPoint { position: point.position.into(), yaw: point.yaw.to_bits() });
        unsafe { fill(buffer, capacity, count, points) }
    })
}

//! The bare controller, for games that bring their own locomotion.

use crate::buffer::fill;
use crate::character::{SfContact, SfPlacement};
use crate::query::{SfFilter, filtered};
use crate::scalar::{SfScalar, scalar};
use crate::settings::SfSettings;
use crate::status::{Result, SfStatus, answer, create, destroy, guard};
use crate::vector::SfVec3;
use crate::world::SfWorld;
use std::mem::MaybeUninit;
use surefoot::{Body, Controller, World, codec};

/// Moves a body through a world. It holds settings and caches, but no state. It is fastest with one for each body.
pub struct SfController {
    controller: Controller,
    encoded: Vec<u8>,
}

/// All of the bare controller's state, as bytes that are the same on every machine. Copy it to roll back.
#[repr(C)]
pub struct SfBody {
    pub bytes: [u8; 64],
}

impl SfBody {
    fn new(body: &Body, encoded: &mut Vec<u8>) -> Self {
        encoded.clear();
        codec::encode_into(body, encoded);
        let mut bytes = [0; 64];
        bytes[..encoded.len()].copy_from_slice(encoded);
        Self { bytes }
    }

    fn get(&self) -> Result<Body> {
        Ok(codec::decode_prefix(&mut &self.bytes[..])?)
    }
}

unsafe fn change<T>(
    controller: Option<&mut SfController>,
    world: *const SfWorld,
    filter: Option<&SfFilter>,
    body: Option<&mut SfBody>,
    run: impl FnOnce(&mut Controller, &World, &mut Body) -> Result<T>,
) -> Result<T> {
    let (SfController { controller, encoded }, stored) = (need!(controller), need!(body));
    let mut body = stored.get()?;
    let result = unsafe { filtered(world, filter, |world| run(controller, world, &mut body)) }?;
    *stored = SfBody::new(&body, encoded);
    Ok(result)
}

/// A controller with the size, slope, step and mask of some settings.
#[unsafe(no_mangle)]
pub extern "C" fn sf_controller_new(
    settings: Option<&SfSettings>,
    out: Option<&mut MaybeUninit<*mut SfController>>,
) -> SfStatus {
    create(out, || Ok(SfController { controller: Controller::new(need!(settings).0.body)?, encoded: Vec::new() }))
}

/// Frees a controller.
#[unsafe(no_mangle)]
pub extern "C" fn sf_controller_free(controller: Option<Box<SfController>>) {
    destroy(controller);
}

/// Gets a body out of anything that it is in, and moves it. Gravity is yours to add. `filter` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_controller_move(
    controller: Option<&mut SfController>,
    world: *const SfWorld,
    filter: Option<&SfFilter>,
    body: Option<&mut SfBody>,
    displacement: SfVec3,
) -> SfStatus {
    guard(|| unsafe {
        change(controller, world, filter, body, |controller, world, body| {
            controller.move_by(world, body, displacement.get())?;
            Ok(())
        })
    })
}

/// Lets the movers carry and push a body by their last tick, and gives the ground's velocity. Call it once after each
/// step. `filter` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_controller_ride(
    controller: Option<&mut SfController>,
    world: *const SfWorld,
    filter: Option<&SfFilter>,
    body: Option<&mut SfBody>,
    out: Option<&mut MaybeUninit<SfVec3>>,
) -> SfStatus {
    answer(out, || unsafe {
        change(controller, world, filter, body, |controller, world, body| Ok(controller.ride(world, body)?.into()))
    })
}

/// Changes a body's height with its feet planted, and says whether there was room. `filter` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_controller_resize(
    controller: Option<&mut SfController>,
    world: *const SfWorld,
    filter: Option<&SfFilter>,
    body: Option<&mut SfBody>,
    height: SfScalar,
    out: Option<&mut MaybeUninit<bool>>,
) -> SfStatus {
    answer(out, || unsafe {
        change(controller, world, filter, body, |controller, world, body| {
            Ok(controller.resize(world, body, scalar(height))?)
        })
    })
}

/// Turns a body to a new up, and says whether there was room. `filter` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_controller_turn(
    controller: Option<&mut SfController>,
    world: *const SfWorld,
    filter: Option<&SfFilter>,
    body: Option<&mut SfBody>,
    up: SfVec3,
    out: Option<&mut MaybeUninit<bool>>,
) -> SfStatus {
    answer(out, || unsafe {
        change(controller, world, filter, body, |controller, world, body| {
            Ok(controller.turn(world, body, up.direction("up")?)?)
        })
    })
}

/// The surfaces that the last move touched, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_controller_contacts(
    controller: Option<&SfController>,
    buffer: *mut SfContact,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| {
        let contacts = need!(controller).controller.report().contacts();
        unsafe { fill(buffer, capacity, count, contacts.iter().map(Into::into)) }
    })
}

/// A body of a controller's full height, with its feet at `position`. A zero `up` is +Y.
#[unsafe(no_mangle)]
pub extern "C" fn sf_body_init(
    controller: Option<&SfController>,
    position: SfVec3,
    up: SfVec3,
    out: Option<&mut MaybeUninit<SfBody>>,
) -> SfStatus {
    answer(out, || {
        let body = Body::new(position.get(), up.up(), need!(controller).controller.settings());
        Ok(SfBody::new(&body, &mut Vec::new()))
    })
}

/// Where a body is, and what it stands on.
#[unsafe(no_mangle)]
pub extern "C" fn sf_body_placement(body: Option<&SfBody>, out: Option<&mut MaybeUninit<SfPlacement>>) -> SfStatus {
    answer(out, || Ok(SfPlacement::from(&need!(body).get()?)))
}

/// Whether the last move left a body inside something that it could not yet leave.
#[unsafe(no_mangle)]
pub extern "C" fn sf_body_is_overlapping(body: Option<&SfBody>, out: Option<&mut MaybeUninit<bool>>) -> SfStatus {
    answer(out, || Ok(need!(body).get()?.is_overlapping()))
}

/// Puts a body's feet somewhere else, with no sweep. The next move gets it out of anything there.
#[unsafe(no_mangle)]
pub extern "C" fn sf_body_teleport(body: Option<&mut SfBody>, position: SfVec3) -> SfStatus {
    guard(|| {
        let stored = need!(body);
        let mut body = stored.get()?;
        body.teleport(position.get());
        *stored = SfBody::new(&body, &mut Vec::new());
        Ok(())
    })
}

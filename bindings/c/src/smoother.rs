//! Poses to draw with, between ticks.

use crate::client::{SfClient, borrow_client};
use crate::history::{SfHistory, enter};
use crate::scalar::{SfScalar, scalar};
use crate::status::{Error, SfStatus, answer, create, destroy, guard};
use crate::vector::SfVec3;
use crate::world::{SfWorld, simulation_of};
use std::mem::MaybeUninit;
use surefoot::{CharacterId, Smoother};

/// Follows one character, and gives its pose at any moment between the last two ticks. None of it is state.
pub struct SfSmoother(Smoother);

/// Where to draw a character.
#[repr(C)]
pub struct SfRenderPose {
    /// Its feet.
    pub position: SfVec3,
    /// Its feet with steps smoothed out. Add the eye height along `up` for a first-person camera.
    pub camera_position: SfVec3,
    pub up: SfVec3,
    /// Where it faces at a yaw of zero.
    pub forward: SfVec3,
    pub height: SfScalar,
}

/// A smoother that has seen no tick yet. Make a new one after a teleport, so that it does not glide there.
#[unsafe(no_mangle)]
pub extern "C" fn sf_smoother_new(character: u32, out: Option<&mut MaybeUninit<*mut SfSmoother>>) -> SfStatus {
    create(out, || Ok(SfSmoother(Smoother::new(CharacterId(character)))))
}

/// Frees a smoother.
#[unsafe(no_mangle)]
pub extern "C" fn sf_smoother_free(smoother: Option<Box<SfSmoother>>) {
    destroy(smoother);
}

/// Takes in the latest tick. Call it once for each tick that is shown, and not for those re-simulated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_smoother_observe(smoother: Option<&mut SfSmoother>, world: *const SfWorld) -> SfStatus {
    guard(|| {
        need!(smoother).0.observe(unsafe { simulation_of(world) }?);
        Ok(())
    })
}

/// Takes the re-simulated `world` of the tick that was observed last, and ignores that of any other tick. The pose does
/// not jump: its distance from the corrected position decays over the following ticks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_smoother_correct(smoother: Option<&mut SfSmoother>, world: *const SfWorld) -> SfStatus {
    guard(|| {
        need!(smoother).0.correct(unsafe { simulation_of(world) }?.state());
        Ok(())
    })
}

/// Corrects and observes as a history's rollbacks and ticks require. Call it once a frame, after `sf_history_settle`, in
/// place of `sf_smoother_observe`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_smoother_follow_history(
    smoother: Option<&mut SfSmoother>,
    history: *mut SfHistory,
) -> SfStatus {
    guard(|| {
        need!(smoother).0.follow(&unsafe { enter(history) }?.history);
        Ok(())
    })
}

/// As `sf_smoother_follow_history`, after `sf_client_update`. It is refused while the client is connecting.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_smoother_follow_client(
    smoother: Option<&mut SfSmoother>,
    client: *mut SfClient,
) -> SfStatus {
    guard(|| {
        let SfSmoother(smoother) = need!(smoother);
        dispatch!(&*unsafe { borrow_client(client) }?, |session| smoother.follow(session.get_history()?));
        Ok(())
    })
}

/// Sets how corrections are drawn. The offset decays with `time_constant`, in seconds from 0 to 10; the default is 0.1.
/// An offset longer than `max_distance`, by default 3 m, is dropped at once.
#[unsafe(no_mangle)]
pub extern "C" fn sf_smoother_set_correction(
    smoother: Option<&mut SfSmoother>,
    time_constant: SfScalar,
    max_distance: SfScalar,
) -> SfStatus {
    guard(|| {
        let SfSmoother(smoother) = need!(smoother);
        *smoother = smoother.with_correction(scalar(time_constant), scalar(max_distance));
        Ok(())
    })
}

/// The pose a `fraction` of the way from the tick before last to the last.
#[unsafe(no_mangle)]
pub extern "C" fn sf_smoother_pose(
    smoother: Option<&SfSmoother>,
    fraction: SfScalar,
    out: Option<&mut MaybeUninit<SfRenderPose>>,
) -> SfStatus {
    answer(out, || {
        let pose = need!(smoother).0.pose(scalar(fraction));
        let pose = pose.ok_or(Error::NotNow("the smoother has not seen its character in the last tick"))?;
        Ok(SfRenderPose {
            position: pose.position.into(),
            camera_position: pose.camera_position.into(),
            up: pose.up.into(),
            forward: pose.forward.into(),
            height: pose.height.to_bits(),
        })
    })
}

//! Rotations and poses.

use crate::scalar::{SfAngle, SfScalar, scalar};
use crate::status::{Error, Result, SfStatus, answer};
use crate::vector::SfVec3;
use std::mem::MaybeUninit;
use surefoot::math::{Angle, Pose, Rotation};

/// The length of an `SfRotation`. Divide by it to draw with one.
pub const SF_ROTATION_ONE: i32 = 1073741824;

const _: () = assert!(SF_ROTATION_ONE == Rotation::IDENTITY.to_bits()[3]);

/// A unit quaternion in steps of 2^-30, from one of the `sf_rotation_` functions. All zeros is no rotation.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfRotation {
    pub x: i32,
    pub y: i32,
    pub z: i32,
    pub w: i32,
}

/// A place and a rotation. All zeros is the origin.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfPose {
    /// Where the local origin is.
    pub position: SfVec3,
    /// Takes local axes to world axes.
    pub rotation: SfRotation,
}

impl SfRotation {
    fn get(self) -> Result<Rotation> {
        match [self.x, self.y, self.z, self.w] {
            [0, 0, 0, 0] => Ok(Rotation::IDENTITY),
            bits => Rotation::from_bits(bits).ok_or(Error::Malformed {
                field: "rotation",
                expected: "a unit quaternion, as `sf_rotation_from_quaternion` makes",
            }),
        }
    }
}

impl From<Rotation> for SfRotation {
    fn from(rotation: Rotation) -> Self {
        let [x, y, z, w] = rotation.to_bits();
        Self { x, y, z, w }
    }
}

impl SfPose {
    pub(crate) fn get(self) -> Result<Pose> {
        Ok(Pose::new(self.position.get(), self.rotation.get()?))
    }
}

impl From<Pose> for SfPose {
    fn from(pose: Pose) -> Self {
        Self { position: pose.position.into(), rotation: pose.rotation.into() }
    }
}

/// A rotation from a quaternion of any length but zero. The longer it is, the more precise.
#[unsafe(no_mangle)]
pub extern "C" fn sf_rotation_from_quaternion(
    x: SfScalar,
    y: SfScalar,
    z: SfScalar,
    w: SfScalar,
    out: Option<&mut MaybeUninit<SfRotation>>,
) -> SfStatus {
    let refusal = Error::Malformed { field: "quaternion", expected: "a rotation, not zero" };
    answer(out, || Rotation::from_quaternion([x, y, z, w].map(scalar)).map(SfRotation::from).ok_or(refusal))
}

/// A turn about `axis`, anticlockwise as seen from its tip.
#[unsafe(no_mangle)]
pub extern "C" fn sf_rotation_from_axis_angle(
    axis: SfVec3,
    angle: SfAngle,
    out: Option<&mut MaybeUninit<SfRotation>>,
) -> SfStatus {
    answer(out, || Ok(Rotation::from_axis_angle(axis.direction("axis")?, Angle::from_bits(angle)).into()))
}

/// Turns in degrees about the fixed X axis, then Y, then Z.
#[unsafe(no_mangle)]
pub extern "C" fn sf_rotation_from_euler_degrees(degrees: SfVec3) -> SfRotation {
    Rotation::from_euler_degrees(degrees.get()).into()
}

/// The shortest rotation that takes one direction to another.
#[unsafe(no_mangle)]
pub extern "C" fn sf_rotation_from_arc(
    start: SfVec3,
    end: SfVec3,
    out: Option<&mut MaybeUninit<SfRotation>>,
) -> SfStatus {
    answer(out, || Ok(Rotation::from_arc(start.direction("start")?, end.direction("end")?).into()))
}

/// The rotation that does `first`, then `second`.
#[unsafe(no_mangle)]
pub extern "C" fn sf_rotation_mul(
    second: SfRotation,
    first: SfRotation,
    out: Option<&mut MaybeUninit<SfRotation>>,
) -> SfStatus {
    answer(out, || Ok((second.get()? * first.get()?).into()))
}

/// The rotation that undoes another.
#[unsafe(no_mangle)]
pub extern "C" fn sf_rotation_inverse(rotation: SfRotation, out: Option<&mut MaybeUninit<SfRotation>>) -> SfStatus {
    answer(out, || Ok(rotation.get()?.inverse().into()))
}

/// `start` at a `fraction` of 0 and `end` at 1, the short way round and at a steady rate.
#[unsafe(no_mangle)]
pub extern "C" fn sf_rotation_slerp(
    start: SfRotation,
    end: SfRotation,
    fraction: SfScalar,
    out: Option<&mut MaybeUninit<SfRotation>>,
) -> SfStatus {
    answer(out, || Ok(start.get()?.slerp(end.get()?, scalar(fraction)).into()))
}

/// Turns a vector.
#[unsafe(no_mangle)]
pub extern "C" fn sf_rotation_apply(
    rotation: SfRotation,
    vector: SfVec3,
    out: Option<&mut MaybeUninit<SfVec3>>,
) -> SfStatus {
    answer(out, || Ok((rotation.get()? * vector.get()).into()))
}

/// Where a local point is in the world.
#[unsafe(no_mangle)]
pub extern "C" fn sf_pose_transform_point(
    pose: SfPose,
    point: SfVec3,
    out: Option<&mut MaybeUninit<SfVec3>>,
) -> SfStatus {
    answer(out, || Ok(pose.get()?.transform_point(point.get()).into()))
}

/// Where a world point is in the local frame.
#[unsafe(no_mangle)]
pub extern "C" fn sf_pose_inverse_transform_point(
    pose: SfPose,
    point: SfVec3,
    out: Option<&mut MaybeUninit<SfVec3>>,
) -> SfStatus {
    answer(out, || Ok(pose.get()?.inverse_transform_point(point.get()).into()))
}

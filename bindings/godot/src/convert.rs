//! Conversions between Godot's floats and fixed point. Both use the same axes and units.

use crate::error::ScriptResult;
use godot::classes::Engine;
use godot::prelude::*;
use std::f64::consts::TAU;
use std::path::PathBuf;
use surefoot::math::{Angle, Direction, Pose, Rotation, Scalar, Vec3};

/// The number of an [`Angle`]'s units in one radian.
const ANGLE_UNITS_PER_RADIAN: f64 = (1u64 << 32) as f64 / TAU;

/// A Godot value that rounds to a fixed-point one.
pub trait ToFixed: Copy + std::fmt::Display {
    type Fixed;

    fn try_to_fixed(self) -> Option<Self::Fixed>;

    fn to_fixed(self) -> ScriptResult<Self::Fixed> {
        Ok(self.try_to_fixed().ok_or_else(|| format!("{self} is not finite, or is out of range"))?)
    }
}

impl ToFixed for f64 {
    type Fixed = Scalar;

    fn try_to_fixed(self) -> Option<Scalar> {
        Scalar::from_f64(self)
    }
}

impl ToFixed for Vector3 {
    type Fixed = Vec3;

    fn try_to_fixed(self) -> Option<Vec3> {
        Vec3::from_f64(self.to_array().map(f64::from))
    }
}

/// Scale and shear are dropped.
impl ToFixed for Transform3D {
    type Fixed = Pose;

    fn try_to_fixed(self) -> Option<Pose> {
        let Quaternion { x, y, z, w } = extract_rotation(self.basis)?.get_quaternion();
        Some(Pose::new(self.origin.try_to_fixed()?, Rotation::from_f64([x, y, z, w].map(f64::from))?))
    }
}

/// A fixed-point value as the nearest Godot one.
pub trait ToFloat {
    type Float;

    fn to_float(self) -> Self::Float;
}

impl ToFloat for Vec3 {
    type Float = Vector3;

    fn to_float(self) -> Vector3 {
        Vector3::from_array(self.to_f64().map(|component| component as real))
    }
}

impl ToFloat for Direction {
    type Float = Vector3;

    fn to_float(self) -> Vector3 {
        Vector3::from_array(self.to_f64().map(|component| component as real))
    }
}

impl ToFloat for Pose {
    type Float = Transform3D;

    fn to_float(self) -> Transform3D {
        let [x, y, z, w] = self.rotation.to_f64().map(|component| component as real);
        Transform3D::new(Basis::from_quaternion(Quaternion::new(x, y, z, w)), self.position.to_float())
    }
}

impl ToFloat for Angle {
    type Float = f64;

    fn to_float(self) -> f64 {
        f64::from(self.to_bits().cast_signed()) / ANGLE_UNITS_PER_RADIAN
    }
}

/// The nearest angle to `radians`.
pub fn convert_angle(radians: f64) -> ScriptResult<Angle> {
    radians.to_fixed()?;
    Ok(Angle::from_bits((radians % TAU * ANGLE_UNITS_PER_RADIAN).round() as i64 as u32))
}

/// The proper rotation in `basis`, or `None` if it is singular or not finite.
pub fn extract_rotation(basis: Basis) -> Option<Basis> {
    let x = basis.col_a().try_normalized()?;
    let z = x.cross(basis.col_b()).try_normalized()?;
    basis.determinant().is_normal().then(|| Basis::from_cols(x, z.cross(x), z))
}

/// The scale, shear and reflection that remain of `basis` without its rotation.
pub fn extract_stretch(basis: Basis) -> Option<Basis> {
    Some(extract_rotation(basis)?.transposed() * basis)
}

/// Resolves `user://` and `res://` in `path`.
pub fn globalize_path(path: &GString) -> PathBuf {
    let mut settings = Engine::singleton().get_singleton("ProjectSettings").expect("the singleton always exists");
    settings.call("globalize_path", &[path.to_variant()]).to_string().into()
}

//! Conversions to and from floats. No other module in the simulation layers may use a float type.
//!
//! Each conversion rounds once, so the same float gives the same bits everywhere. A game's own float arithmetic may
//! differ between machines, so convert a value before sending it, not after receiving it.

#![allow(clippy::disallowed_types, clippy::float_arithmetic)]

use super::normalize::normalize_wide;
use super::{Direction, Rotation, Scalar, Vec3};
use fixed::types::{I2F30, I44F20, I64F64};

impl Scalar {
    /// The nearest scalar, or `None` for NaN, an infinity or a number out of range.
    pub fn from_f64(value: f64) -> Option<Self> {
        I44F20::checked_from_num(value).map(|value| Self::from_bits(value.to_bits()))
    }

    /// The nearest float, which is exact up to 8 × 10⁹.
    #[inline]
    pub fn to_f64(self) -> f64 {
        self.to_bits() as f64 / Self::ONE.to_bits() as f64
    }
}

impl Vec3 {
    /// The nearest vector, or `None` if a component is NaN, an infinity or out of range.
    pub fn from_f64([x, y, z]: [f64; 3]) -> Option<Self> {
        Some(Self::new(Scalar::from_f64(x)?, Scalar::from_f64(y)?, Scalar::from_f64(z)?))
    }

    /// The nearest floats.
    #[inline]
    pub fn to_f64(self) -> [f64; 3] {
        self.to_array().map(Scalar::to_f64)
    }
}

fn normalize_floats<const N: usize>(components: [f64; N]) -> Option<[i32; N]> {
    let mut wide = [0; N];
    for (wide, component) in wide.iter_mut().zip(components) {
        *wide = I64F64::checked_from_num(component)?.to_bits() / 2;
    }
    normalize_wide(wide)
}

impl Direction {
    /// The normalised `vector`, at full precision, or `None` if it is zero or not finite.
    pub fn from_f64(vector: [f64; 3]) -> Option<Self> {
        normalize_floats(vector).and_then(Self::from_bits)
    }

    /// The exact components.
    pub fn to_f64(self) -> [f64; 3] {
        self.to_bits().map(|bits| I2F30::from_bits(bits).to_num())
    }
}

impl Rotation {
    /// A rotation from a quaternion `[x, y, z, w]` of any length, or `None` if it is zero or not finite.
    pub fn from_f64(quaternion: [f64; 4]) -> Option<Self> {
        normalize_floats(quaternion).and_then(Self::from_bits)
    }

    /// The exact `[x, y, z, w]`.
    pub fn to_f64(self) -> [f64; 4] {
        self.to_bits().map(|bits| I2F30::from_bits(bits).to_num())
    }
}

/// The error for a float that has no fixed-point value: NaN, an infinity, a number out of range, or a zero direction or
/// quaternion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the value is not finite, is out of range or has no direction")]
pub struct NotRepresentable;

/// Implements `From<$fixed>` for each `$external` type and `TryFrom<$external>` for `$fixed`, through an array of
/// floats.
#[cfg(any(feature = "glam", feature = "glam032", feature = "mint"))]
macro_rules! interop {
    ($fixed:ty, $count:literal, $from_array:ident, $($external:ty: $float:ty),+) => {$(
        impl From<$fixed> for $external {
            fn from(value: $fixed) -> Self {
                Self::$from_array(value.to_f64().map(|component| component as $float))
            }
        }

        impl TryFrom<$external> for $fixed {
            type Error = NotRepresentable;

            fn try_from(value: $external) -> Result<Self, NotRepresentable> {
                Self::from_f64(<[$float; $count]>::from(value).map(f64::from)).ok_or(NotRepresentable)
            }
        }
    )+};
}

#[cfg(feature = "glam")]
mod with_glam {
    use super::*;

    interop!(Vec3, 3, from_array, glam::Vec3: f32, glam::DVec3: f64);
    interop!(Direction, 3, from_array, glam::Vec3: f32, glam::DVec3: f64);
    interop!(Rotation, 4, from_array, glam::Quat: f32, glam::DQuat: f64);
}

#[cfg(feature = "glam032")]
mod with_glam032 {
    use super::*;

    interop!(Vec3, 3, from_array, glam032::Vec3: f32, glam032::DVec3: f64);
    interop!(Direction, 3, from_array, glam032::Vec3: f32, glam032::DVec3: f64);
    interop!(Rotation, 4, from_array, glam032::Quat: f32, glam032::DQuat: f64);
}

#[cfg(feature = "mint")]
mod with_mint {
    use super::*;

    interop!(Vec3, 3, from, mint::Vector3<f32>: f32, mint::Vector3<f64>: f64);
    interop!(Direction, 3, from, mint::Vector3<f32>: f32, mint::Vector3<f64>: f64);
    interop!(Rotation, 4, from, mint::Quaternion<f32>: f32, mint::Quaternion<f64>: f64);
}

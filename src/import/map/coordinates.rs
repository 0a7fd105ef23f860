//! Conversion from Quake's axes and angles.

use super::parser::MapEntity;
use crate::import::Cause;
use crate::import::vector::{Vector, parse_number, parse_vector, round, times};
use crate::math::{Angle, Direction, Rotation, Scalar, Vec3};

/// Converts from map units with Z up to metres with Y up.
pub fn convert_point([x, y, z]: Vector, scale: f64) -> Result<Vec3, Cause> {
    round(times([x, z, -y], scale))
}

pub fn read_vector(entity: &MapEntity<'_>, key: &str) -> Result<Option<Vector>, Cause> {
    entity.get(key).map(|text| parse_vector(&mut text.split_whitespace())).transpose()
}

pub fn read_number(entity: &MapEntity<'_>, key: &str) -> Result<Option<f64>, Cause> {
    entity.get(key).map(|text| parse_number(text.trim())).transpose()
}

/// The direction that an entity faces, as angles about the level's axes.
pub struct Orientation {
    /// About +Y, from −Z.
    pub yaw: Angle,
    /// About the local +X.
    pitch: Angle,
    /// About the local +Z.
    roll: Angle,
}

impl Orientation {
    /// Reads `angle`, which is a yaw, or else `angles`. An `angle` of −1 is up and −2 is down, as in `SetMovedir` in
    /// Quake's `subs.qc`.
    pub fn read(entity: &MapEntity<'_>) -> Result<Self, Cause> {
        let [pitch, yaw, roll] = match read_number(entity, "angle")? {
            Some(-1.0) => [-90.0, 0.0, 0.0],
            Some(-2.0) => [90.0, 0.0, 0.0],
            Some(yaw) => [0.0, yaw, 0.0],
            None => read_vector(entity, "angles")?.unwrap_or_default(),
        };
        let convert =
            |degrees| Scalar::from_f64(degrees).map(Angle::from_degrees).ok_or(Cause::InvalidField { field: "angle" });
        // In Quake's `AngleVectors`, yaw starts from +X, pitch is positive downwards, and roll is about the forward axis.
        Ok(Self { yaw: convert(yaw - 90.0)?, pitch: convert(-pitch)?, roll: convert(-roll)? })
    }

    pub fn to_rotation(&self) -> Rotation {
        let about = Rotation::from_axis_angle;
        about(Direction::Y, self.yaw) * about(Direction::X, self.pitch) * about(Direction::Z, self.roll)
    }
}

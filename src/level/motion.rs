//! How movers move.

use super::LevelError;
use crate::limits::{MAX_SPEED, MAX_SPIN, MAX_WAYPOINTS, OutOfRange, WORLD_EXTENT, check, check_each, check_length};
use crate::math::{Angle, I64Vec3, Pose, Rotation, Scalar, Vec3};
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// Whether and how a collider moves. Any but [`Motion::Fixed`] makes it a *mover*.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Motion {
    /// It stays where it is.
    #[default]
    Fixed,
    /// It moves and turns at a steady rate for ever.
    Constant {
        /// In m/s.
        velocity: Vec3,
        /// A rotation vector in degrees a second, in world axes, about the collider's position.
        spin: Vec3,
    },
    /// It goes from its pose through each waypoint, and round again. The last waypoint must be its starting pose.
    Waypoints(Vec<Waypoint>),
    /// The game sets its pose with a command. Between commands it stays where it is.
    Driven,
}

/// One leg of a looping path. To pause, repeat a pose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Waypoint {
    /// Where the leg ends. The turn to it goes the short way round.
    pub pose: Pose,
    /// How long the leg takes.
    pub seconds: Scalar,
}

/// Checks the speeds of a mover whose farthest point is `radius` from its position.
fn check_rates(speed: Scalar, spin: Scalar, radius: Scalar) -> Result<(), OutOfRange> {
    check("velocity", speed, Scalar::ZERO, MAX_SPEED)?;
    let degrees_in_radian = Scalar::from_ratio(57_295_780, 1_000_000);
    // The rim goes at the two speeds together.
    let rim_limit = (MAX_SPEED - speed).mul_div(degrees_in_radian, radius.max(Scalar::ONE));
    check("spin", spin, Scalar::ZERO, MAX_SPIN.min(rim_limit))
}

/// Checks that a mover can get from one pose to another in `seconds / divisor`.
pub(crate) fn check_leg(
    from: &Pose,
    to: &Pose,
    seconds: Scalar,
    divisor: u32,
    radius: Scalar,
) -> Result<(), OutOfRange> {
    check_each("position", to.position, WORLD_EXTENT)?;
    let turn = (to.rotation * from.rotation.inverse()).to_axis_angle().filter(|_| from.rotation != to.rotation);
    let degrees = turn.map_or(Scalar::ZERO, |(_, angle)| angle.to_degrees().abs());
    let rate = |amount: Scalar| amount.mul_div(Scalar::from_int(divisor as i32), seconds);
    check_rates(rate(from.position.distance(to.position)), rate(degrees), radius)
}

impl Motion {
    pub(super) fn validate(&self, start: &Pose, radius: Scalar) -> Result<(), LevelError> {
        match self {
            Self::Fixed | Self::Driven => Ok(()),
            Self::Constant { velocity, spin } => {
                check_length("spin", *spin, MAX_SPIN)?;
                Ok(check_rates(velocity.length(), spin.length(), radius)?)
            }
            Self::Waypoints(path) => {
                if path.len() > MAX_WAYPOINTS {
                    return Err(LevelError::TooManyWaypoints);
                }
                let mut from = start;
                for Waypoint { pose, seconds } in path {
                    check("seconds", *seconds, Scalar::from_ratio(1, 1000), Scalar::from_int(1_000_000))?;
                    check_leg(from, pose, *seconds, 1, radius)?;
                    from = pose;
                }
                if path.is_empty() || from != start { Err(LevelError::OpenPath) } else { Ok(()) }
            }
        }
    }

    /// Where a mover that began at `start` is at time `tick / tick_rate`. A driven mover has no path, and gives `start`.
    pub(crate) fn pose_at(&self, start: &Pose, tick: u32, tick_rate: u32) -> Pose {
        match self {
            Self::Fixed | Self::Driven => *start,
            Self::Constant { velocity, spin } => Pose::new(
                position_at(start.position, *velocity, tick, tick_rate),
                turn_in(*spin, tick, tick_rate) * start.rotation,
            ),
            Self::Waypoints(path) => {
                // Counting in seconds times the tick rate keeps the clock exact.
                let duration = |leg: &Waypoint| leg.seconds.to_bits() * i64::from(tick_rate);
                let mut elapsed = i64::from(tick) * Scalar::ONE.to_bits() % path.iter().map(duration).sum::<i64>();
                let mut from = start;
                for leg in path {
                    if elapsed < duration(leg) {
                        return part_way(from, &leg.pose, elapsed, duration(leg));
                    }
                    (from, elapsed) = (&leg.pose, elapsed - duration(leg));
                }
                *start
            }
        }
    }
}

fn part_way(from: &Pose, to: &Pose, elapsed: i64, duration: i64) -> Pose {
    let travel = I64Vec3::from(to.position - from.position).mul_div(elapsed, duration);
    Pose::new(from.position + travel.into(), from.rotation.slerp(to.rotation, Scalar::from_ratio(elapsed, duration)))
}

/// A mover that leaves the world is halted well outside it, where it can meet nothing.
#[inline]
pub(crate) fn position_at(start: Vec3, velocity: Vec3, tick: u32, tick_rate: u32) -> Vec3 {
    let far = MOVER_RANGE.to_bits();
    let travel = I64Vec3::from(velocity).mul_int(tick.into()).div_int(tick_rate.into());
    (I64Vec3::from(start) + travel).map(|coordinate| coordinate.clamp(-far, far)).into()
}

/// How far from the origin a mover can be, along each axis.
pub(crate) const MOVER_RANGE: Scalar = Scalar::from_bits(4 * WORLD_EXTENT.to_bits());

/// The rotation that a spin makes in so many ticks.
pub(crate) fn turn_in(spin: Vec3, ticks: u32, tick_rate: u32) -> Rotation {
    spin.direction().map_or(Rotation::IDENTITY, |axis| {
        let angle = Angle::from_degree_ratio(spin.length().wide() * i128::from(ticks), tick_rate.into());
        Rotation::from_axis_angle(axis, angle)
    })
}

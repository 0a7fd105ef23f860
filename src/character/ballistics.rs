//! The vertical speed that a body keeps when it leaves the ground, and the speed at which it lands.

use super::body::{Ground, GroundState};
use crate::limits::MAX_SPEED;
use crate::math::{I64Vec3, METRE, Scalar, UpAxis, divide};

/// How a body under gravity leaves the ground.
#[derive(Clone, Copy, Debug)]
pub struct Ballistics {
    /// The downward acceleration in this tick, in 2⁻²⁰ m/s².
    pub gravity: i64,
    /// The `slope_momentum` setting.
    pub slope_momentum: Scalar,
    /// The height gained on walkable faces over about the last metre of ground travel.
    pub recent_rise: i32,
    /// An airborne body that a walkable slope deflects upwards faster than this does not land.
    pub ramp_slide_speed: i32,
    /// Whether sliding along a steep face may turn horizontal speed into height.
    pub can_surf: bool,
}

impl Ballistics {
    /// The vertical part that a `horizontal` velocity or displacement keeps when the body leaves `ground`.
    pub fn compute_takeoff_rise(&self, up: UpAxis, ground: &Ground, horizontal: I64Vec3) -> i64 {
        let cosine = up.project(ground.normal.components());
        if ground.state != GroundState::Standing || cosine <= 0 {
            return 0;
        }
        let max_rise = MAX_SPEED.to_bits();
        let rise = divide(-ground.normal.project_unrounded(horizontal), cosine).clamp(-max_rise, max_rise);
        if ground.is_on_edge && rise < 0 {
            // The body was already descending around the edge, and its vertical speed stays continuous.
            return rise;
        }
        let mean_rise = horizontal.length() * i64::from(self.recent_rise) / METRE;
        (Scalar::from_bits(rise.clamp(mean_rise.min(0), mean_rise.max(0))) * self.slope_momentum).to_bits()
    }

    /// The downward speed at a contact, given the `final_speed` that the body would have reached after falling by
    /// `remaining_drop` more.
    pub fn compute_contact_speed(&self, final_speed: i64, remaining_drop: i64) -> i64 {
        if final_speed <= 0 || remaining_drop <= 0 {
            return final_speed;
        }
        let squared = i128::from(final_speed).pow(2) - 2 * i128::from(self.gravity) * i128::from(remaining_drop);
        (squared.max(0) as u64).isqrt() as i64
    }
}

/// Updates [`Ballistics::recent_rise`] for a ground move of horizontal length `distance` that gained `rise` on faces.
#[inline]
pub fn update_recent_rise(recent_rise: i32, distance: i64, rise: i64) -> i32 {
    /// A smaller value on level ground becomes zero, so that the state stops changing.
    const NEGLIGIBLE: i64 = METRE / 128;
    let previous = i64::from(recent_rise);
    let updated = match distance < METRE {
        true if rise == 0 && previous.abs() < NEGLIGIBLE => 0,
        true => previous + rise - previous * distance / METRE,
        false => rise * METRE / distance,
    };
    updated.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

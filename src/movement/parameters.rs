//! Motor settings converted for one tick rate.

use super::settings::{AirModel, MotorSettings};
use crate::character::Ballistics;
use crate::limits::MAX_SPEED;
use crate::math::{I64Vec3, METRE, Scalar, divide};

/// The greatest change of speed in one tick. It is enough to reverse the greatest velocity.
pub const MAX_SPEED_CHANGE: i64 = 2047 * METRE;

/// Speed changes per tick, towards a wish and towards rest.
#[derive(Clone, Copy, Debug)]
pub struct SteeringRates {
    pub acceleration: i64,
    pub deceleration: i64,
}

impl SteeringRates {
    /// The rate that applies to `wish_velocity`.
    #[inline(always)]
    pub fn select(&self, wish_velocity: I64Vec3) -> i64 {
        if wish_velocity.is_zero() { self.deceleration } else { self.acceleration }
    }
}

/// Validated [`MotorSettings`], with each acceleration converted to a change of speed per tick.
#[derive(Clone, Copy, Debug)]
pub struct MotorParameters {
    pub settings: MotorSettings,
    pub tick_rate: i64,
    pub ground_rates: SteeringRates,
    pub air_rates: SteeringRates,
    pub gravity: i64,
    pub slide_boost: i64,
    pub max_fall_speed: i64,
    pub crouch_slide_deceleration: i64,
    pub swim_acceleration: i64,
    /// With no recent rise.
    pub ballistics: Ballistics,
    pub jump_buffer_ticks: u16,
    pub mantle_ticks: i64,
    pub wall_run_ticks: u16,
    /// Whether `sprint_speed` or `crouch_speed` is set.
    pub has_gait_speeds: bool,
    /// Whether the character can run on walls or jump off them.
    pub uses_walls: bool,
    /// Whether any setting needs the modes to be selected in a world that has no volume.
    pub has_abilities: bool,
}

impl MotorParameters {
    pub fn new(settings: &MotorSettings, tick_rate: u32) -> Self {
        let per_tick = |rate: Scalar| divide(rate.to_bits(), tick_rate.into()).min(MAX_SPEED_CHANGE);
        let count_ticks = |seconds: Scalar| (seconds * tick_rate as i32).round_to_int();
        let (is_strafing, is_prop) = (settings.air_model == AirModel::Strafe, settings.prop_friction.is_some());
        let wall_run_ticks = count_ticks(settings.wall_run_seconds) as u16;
        let uses_walls = !is_prop && (wall_run_ticks > 0 || settings.wall_jump_speed > Scalar::ZERO);
        Self {
            settings: *settings,
            tick_rate: tick_rate.into(),
            ground_rates: SteeringRates {
                acceleration: per_tick(settings.acceleration),
                deceleration: per_tick(settings.deceleration),
            },
            air_rates: SteeringRates {
                acceleration: per_tick(settings.acceleration * settings.air_control),
                deceleration: per_tick(settings.air_deceleration),
            },
            gravity: per_tick(settings.gravity),
            slide_boost: per_tick(settings.slide_boost),
            max_fall_speed: settings.max_fall_speed.unwrap_or(MAX_SPEED).to_bits(),
            crouch_slide_deceleration: per_tick(settings.crouch_slide_deceleration),
            swim_acceleration: per_tick(settings.swim_acceleration),
            ballistics: Ballistics {
                gravity: settings.gravity.to_bits(),
                slope_momentum: settings.slope_momentum,
                recent_rise: 0,
                ramp_slide_speed: settings.ramp_slide_speed.map_or(i32::MAX, |speed| speed.to_bits() as i32),
                can_surf: is_strafing,
            },
            // A press in the tick of a landing takes effect in the next one.
            jump_buffer_ticks: settings.jump_buffer_ticks.max(is_strafing.into()),
            mantle_ticks: count_ticks(settings.mantle_seconds),
            wall_run_ticks,
            has_gait_speeds: settings.sprint_speed.or(settings.crouch_speed).is_some(),
            uses_walls,
            has_abilities: uses_walls || settings.mantle_height > Scalar::ZERO || settings.crouch_slide_speed.is_some(),
        }
    }

    #[inline(always)]
    pub fn is_prop(&self) -> bool {
        self.settings.prop_friction.is_some()
    }
}

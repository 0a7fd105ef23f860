//! Complete settings for common kinds of game.

use super::settings::Settings;
use crate::character::{BodySettings, Foot};
use crate::declare::declare_choice;
use crate::limits::MAX_TICK_RATE;
use crate::math::Scalar;
use crate::movement::{AirModel, MotorSettings};

declare_choice! {
    /// A starting point for [`Settings`]. Every preset has the default capsule.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Preset {
        /// Deliberate movement with a sprint, a slow crouch, a low jump and a mantle on to cover.
        TacticalShooter,
        /// Quake's movement at 32 units to the metre: strafe jumping, ramp slides, surfing and crouch jumps.
        ArenaShooter,
        /// A high jump of variable height, strong air control, a double jump and wall jumps.
        Platformer,
        /// A sprint that flows into crouch slides, wall runs, wall jumps and mantles.
        Parkour,
    }
}

const fn hundredths(count: i64) -> Scalar {
    Scalar::from_ratio(count, 100)
}

impl Preset {
    /// The preset's settings. Its coyote time and jump buffer are converted to ticks at `tick_rate`.
    pub fn settings(self, tick_rate: u32) -> Settings {
        let count_ticks = |milliseconds: u32| (milliseconds * tick_rate.min(MAX_TICK_RATE)).div_ceil(1000) as u16;
        let motor = match self {
            Self::TacticalShooter => MotorSettings {
                max_speed: hundredths(450),
                sprint_speed: Some(hundredths(650)),
                crouch_speed: Some(2.into()),
                crouch_height: hundredths(120),
                acceleration: 30.into(),
                deceleration: 45.into(),
                air_control: hundredths(10),
                jump_speed: hundredths(550),
                slope_momentum: Scalar::ZERO,
                coyote_ticks: count_ticks(50),
                jump_buffer_ticks: count_ticks(80),
                mantle_height: hundredths(80),
                mantle_seconds: hundredths(60),
                ..MotorSettings::default()
            },
            // From Quake's `sv_maxspeed`, `sv_accelerate`, `sv_gravity` and `sv_maxvelocity`, its jump of 270 units a
            // second, its air wish of 30, and the 180 above which QuakeWorld's player leaves the ground.
            Self::ArenaShooter => MotorSettings {
                max_speed: 10.into(),
                crouch_speed: Some(4.into()),
                acceleration: 100.into(),
                deceleration: 50.into(),
                air_model: AirModel::Strafe,
                air_control: Scalar::ONE,
                air_wish_speed: Scalar::from_ratio(30, 32),
                gravity: 25.into(),
                max_fall_speed: Some(Scalar::from_ratio(2000, 32)),
                jump_speed: Scalar::from_ratio(270, 32),
                ramp_slide_speed: Some(Scalar::from_ratio(180, 32)),
                jump_buffer_ticks: count_ticks(100),
                crouch_lifts_feet: true,
                swim_speed: 7.into(),
                swim_acceleration: 35.into(),
                climb_speed: 6.into(),
                ..MotorSettings::default()
            },
            Self::Platformer => MotorSettings {
                max_speed: 7.into(),
                crouch_speed: Some(hundredths(250)),
                acceleration: 60.into(),
                deceleration: 70.into(),
                air_control: hundredths(60),
                air_deceleration: 12.into(),
                gravity: 35.into(),
                max_fall_speed: Some(25.into()),
                jump_speed: 12.into(),
                jump_cutoff: hundredths(45),
                slope_momentum: hundredths(50),
                coyote_ticks: count_ticks(100),
                jump_buffer_ticks: count_ticks(120),
                air_jumps: 1,
                wall_jump_speed: 8.into(),
                swim_speed: 4.into(),
                swim_acceleration: 25.into(),
                buoyancy: hundredths(130),
                climb_speed: hundredths(350),
                ..MotorSettings::default()
            },
            Self::Parkour => MotorSettings {
                max_speed: 6.into(),
                sprint_speed: Some(9.into()),
                crouch_speed: Some(3.into()),
                crouch_slide_speed: Some(7.into()),
                crouch_slide_deceleration: 5.into(),
                acceleration: 35.into(),
                air_control: hundredths(30),
                coyote_ticks: count_ticks(120),
                jump_buffer_ticks: count_ticks(120),
                mantle_height: hundredths(140),
                wall_run_seconds: hundredths(150),
                wall_jump_speed: 5.into(),
                swim_speed: 4.into(),
                swim_acceleration: 20.into(),
                buoyancy: hundredths(120),
                climb_speed: hundredths(350),
                ..MotorSettings::default()
            },
        };
        let body = match self {
            Self::ArenaShooter => {
                let step_height = Scalar::from_ratio(18, 32);
                BodySettings { foot: Foot::Flat, step_height, snap_distance: step_height, ..BodySettings::default() }
            }
            Self::TacticalShooter | Self::Platformer => BodySettings { foot: Foot::Flat, ..BodySettings::default() },
            Self::Parkour => BodySettings::default(),
        };
        Settings { body, motor, ..Settings::default() }
    }
}

//! Settings, as states and commands store them.

use super::primitives::Scalar;
use super::varint::VarScalar;
use crate::codec::DecodeError;
use crate::declare::Choice;
use crate::format::wire::{map_values, wire_enums, wire_structs};
use crate::{character, movement, simulation};
use alloc::format;
use alloc::string::String;

// A key is stored by name, so that adding a setting does not change the others.
map_values! {
    simulation::SettingKey as String,
    |key| key.name().into(),
    |name| Self::from_name(&name).ok_or_else(|| DecodeError::Malformed(format!("{name:?} is not a setting")));
}

wire_enums! {
    SteepSlopes for character::SteepSlopes { Slide, Hold }
    SlopeSpeed for character::SlopeSpeed { Across, AlongSurface }
    Foot for character::Foot { Round, Flat }
    AirModel for movement::AirModel { Steer, Strafe }
    UpMode for movement::UpMode { Fixed, AwayFromCentre, TowardsCentre }
}

wire_structs! {
    BodySettings for character::BodySettings {
        radius: VarScalar,
        height: VarScalar,
        skin: VarScalar,
        step_height: VarScalar,
        slope_limit: VarScalar,
        steep_slopes: SteepSlopes,
        slope_speed: SlopeSpeed,
        snap_distance: VarScalar,
        slide_budget: u16,
        min_move_distance: VarScalar,
        mask: u32,
        foot: Foot,
        walk_off_ledges: bool,
    }

    MotorSettings for movement::MotorSettings {
        max_speed: VarScalar,
        acceleration: VarScalar,
        deceleration: VarScalar,
        air_control: VarScalar,
        gravity: VarScalar,
        max_fall_speed: Option<Scalar>,
        jump_speed: VarScalar,
        jump_cutoff: VarScalar,
        coyote_ticks: u16,
        jump_buffer_ticks: u16,
        crouch_height: VarScalar,
        slide_boost: VarScalar,
        prop_friction: Option<Scalar>,
        air_deceleration: VarScalar,
        slope_momentum: VarScalar,
        up_mode: UpMode,
        up_centre_x: VarScalar,
        up_centre_y: VarScalar,
        up_centre_z: VarScalar,
        up_axis_x: VarScalar,
        up_axis_y: VarScalar,
        up_axis_z: VarScalar,
        sprint_speed: Option<Scalar>,
        crouch_speed: Option<Scalar>,
        air_model: AirModel,
        air_wish_speed: VarScalar,
        ramp_slide_speed: Option<Scalar>,
        air_jumps: u8,
        crouch_lifts_feet: bool,
        restitution: VarScalar,
        crouch_slide_speed: Option<Scalar>,
        crouch_slide_deceleration: VarScalar,
        swim_speed: VarScalar,
        swim_acceleration: VarScalar,
        swim_depth: VarScalar,
        buoyancy: VarScalar,
        fly_speed: VarScalar,
        climb_speed: VarScalar,
        mantle_height: VarScalar,
        mantle_seconds: VarScalar,
        wall_run_seconds: VarScalar,
        wall_run_gravity: VarScalar,
        wall_jump_speed: VarScalar,
    }

    PushSettings for simulation::PushSettings {
        collide_with_characters: bool,
        layers: u32,
        mass: VarScalar,
        push_strength: VarScalar,
        push_characters: bool,
        can_be_stood_on: bool,
    }

    Settings for simulation::Settings {
        body: BodySettings,
        motor: MotorSettings,
        push: PushSettings,
    }
}

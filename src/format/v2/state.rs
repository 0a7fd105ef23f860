//! The state at one tick, as snapshots and keyframes store it.

use super::level::Surface;
use super::modes::{CharacterExtras, ModeState};
use super::primitives::{Digest, Direction, I32Vec3, Pose, Vec3};
use super::settings::Settings;
use crate::character::{self, Flags, GroundState, PenetrationState};
use crate::codec::DecodeError;
use crate::format::v1::MoverPose;
use crate::format::wire::{Wire, map_byte_enum, map_struct, map_values, wire_structs};
use crate::world::{self, Shared};
use crate::{movement, simulation};
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

map_values!(Flags as u8, |flags| flags.0, |bits| Ok(Self(bits)););
map_byte_enum!(GroundState { Airborne = 0, Sliding = 1, Standing = 2, Perched = 3, Holding = 4 });
map_byte_enum!(PenetrationState { Clear = 0, Unchecked = 1, Placed = 2, Overlapping = 3 });
map_struct!(MoverPose for world::MoverPose { before, now });

wire_structs! {
    // `replay/inputs.rs` and `replay/link.rs` depend on the widths and the order of these fields.
    Input for movement::Input {
        vector: I32Vec3,
        yaw: u16,
        buttons: u8,
        kind: u8,
    }

    Body for character::Body {
        position: Vec3,
        up: Direction,
        height: i32,
        ground_normal: Direction,
        ground_id: u32,
        on_character: bool,
        is_on_edge: bool,
        ground_state: u8,
        flags: u8,
        penetration: u8,
    }

    Motor for movement::Motor {
        velocity: I32Vec3,
        frame_velocity: I32Vec3,
        recent_rise: i32,
        forward: Direction,
        gravity: [i16; 3],
        ticks_off_ground: u16,
        ticks_since_press: u16,
        override_ticks: u16,
        jump_held: bool,
        jumping: bool,
        air_jump_count: u8,
        mode: ModeState,
    }

    Character for simulation::Character {
        id: u32,
        profile: u16,
        has_own_settings: bool,
        input: Input,
        body: Body,
        motor: Motor,
        full_height: i32,
        step_height_remaining: i32,
        step_ticks: u16,
        freeze_ticks: u16,
        drop_ticks: u8,
        crowd_penetration: u8,
        depenetration_ticks: u8,
        overlap_count: u16,
        active: bool,
        touching_character: bool,
        at_edge: bool,
        contact_normals: [[i8; 3]; 3],
    }

    Placed for world::Placed {
        id: u32,
        shape: u32,
        pose: Pose,
        surface: Surface,
    }

    Edits for world::EditLists {
        switched: Vec<u32>,
        placed: Vec<Placed>,
    }
}

#[derive(Serialize, Deserialize)]
pub struct State {
    pub level: Digest,
    pub tick_rate: u32,
    pub tick: u32,
    pub settings: Vec<Settings>,
    pub edits: Edits,
    pub movers: Vec<MoverPose>,
    pub in_sensors: Vec<(u32, u32)>,
    pub characters: Vec<Character>,
    pub extras: CharacterExtras,
}

impl Wire<State> for simulation::State {
    fn to_wire(&self) -> State {
        let Self {
            level,
            tick_rate,
            tick,
            settings,
            edits,
            movers,
            in_sensors,
            characters,
            extras,
            movement_inputs: _,
            trusted: _,
        } = self;
        State {
            level: level.to_wire(),
            tick_rate: *tick_rate,
            tick: *tick,
            settings: settings.to_wire(),
            edits: world::EditLists::from(edits.clone()).to_wire(),
            movers: movers.to_wire(),
            in_sensors: in_sensors.to_wire(),
            characters: characters.to_wire(),
            extras: extras.to_wire(),
        }
    }

    fn from_wire(wire: State) -> Result<Self, DecodeError> {
        let State { level, tick_rate, tick, settings, edits, movers, in_sensors, characters, extras } = wire;
        Ok(Self {
            level: Wire::from_wire(level)?,
            tick_rate,
            tick,
            settings: Shared::new(Wire::from_wire(settings)?),
            edits: world::Edits::try_from(world::EditLists::from_wire(edits)?)
                .map_err(|cause| DecodeError::Malformed(cause.into()))?,
            movers: Wire::from_wire(movers)?,
            in_sensors: Wire::from_wire(in_sensors)?,
            characters: Vec::<simulation::Character>::from_wire(characters)?.into(),
            extras: Wire::from_wire(extras)?,
            movement_inputs: Vec::new(),
            trusted: false,
        })
    }
}

/// The body of a snapshot.
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub simulation_version: u32,
    pub state: State,
}

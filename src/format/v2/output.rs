//! The events and reports of a tick. No file stores them: an archived simulation returns them to the player.

use super::modes::Mode;
use super::primitives::{Direction, Scalar, Vec3};
use crate::codec::DecodeError;
use crate::format::v1::{Obstacle, OutOfRange};
use crate::format::wire::{Wire, map_enum, map_struct, map_values, wire_enums, wire_structs};
use crate::{character, limits, simulation, world};
use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};
use std::sync::{Mutex, PoisonError};

/// Allocates each distinct `name` once. Names come from the archived modules' code, so there are few.
fn intern_name(name: String) -> &'static str {
    static NAMES: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    names.get(name.as_str()).copied().unwrap_or_else(|| {
        let name = name.leak();
        names.insert(name);
        name
    })
}

map_values!(&'static str as String, |name| String::from(*name), |name| Ok(intern_name(name)););
map_struct!(OutOfRange for limits::OutOfRange { field, value, min, max });
map_enum!(Obstacle for world::Obstacle { Collider(id), Character(id) });

wire_enums! {
    Refusal for simulation::Refusal {
        OutOfRange(error: OutOfRange),
        UnknownCharacter(character: u32),
        UnknownCollider(collider: u32),
        UnknownShape(shape: u32),
        UnknownProfile(profile: u16),
        IdInUse,
        Full,
        ZeroDirection,
        NotDriven(collider: u32),
        NotPlaced(collider: u32),
        Occupied(character: u32),
        CannotJump,
        NoRoomToTurn,
        NeedsTick,
        Superseded,
        NotMoving,
        AutomaticMode,
        InvalidValue,
        HollowVolume(shape: u32),
        UnknownHitbox(tag: u32),
    }

    EventKind for simulation::EventKind {
        Jumped,
        Landed { ground: Obstacle, speed: Scalar },
        Stepped { rise: Scalar },
        Hit { obstacle: Obstacle, normal: Direction, speed: Scalar },
        Entered { sensor: u32 },
        Left { sensor: u32 },
        Crushed { mover: u32 },
        Pushed { target: Obstacle, impulse: Vec3, point: Vec3 },
        Overlapping { obstacle: Obstacle },
        ReachedEdge,
        Refused { command: u32, reason: Refusal },
        ModeChanged { previous: Mode, mode: Mode },
    }
}

wire_structs! {
    Event for simulation::Event {
        tick: u32,
        character: Option<u32>,
        kind: EventKind,
    }

    Contact for character::Contact {
        obstacle: Obstacle,
        point: Vec3,
        normal: Direction,
        surface_normal: Direction,
        side: u8,
        closing_speed: Scalar,
    }

    Counters for character::Counters {
        slides: u32,
        steps: u32,
        exhausted_budgets: u32,
        refused_moves: u32,
    }
}

/// The part of a report that its accessors and the smoother read.
#[derive(Serialize, Deserialize)]
pub struct Report {
    pub contacts: Vec<Contact>,
    pub flags: u8,
    pub counters: Counters,
    pub step_rise: Option<Scalar>,
    /// The distance that steps and snaps moved the character along up.
    pub camera_offset: Scalar,
}

impl Wire<Report> for character::Report {
    fn to_wire(&self) -> Report {
        Report {
            contacts: self.contacts().iter().map(Wire::to_wire).collect(),
            flags: self.flags().to_wire(),
            counters: self.counters().to_wire(),
            step_rise: self.step_rise().to_wire(),
            camera_offset: self.snap_height,
        }
    }

    fn from_wire(Report { contacts, flags, counters, step_rise, camera_offset }: Report) -> Result<Self, DecodeError> {
        let (contacts, flags) = (Wire::from_wire(contacts)?, Wire::from_wire(flags)?);
        Ok(Self::from_parts(contacts, flags, Wire::from_wire(counters)?, step_rise, camera_offset))
    }
}

#[derive(Serialize, Deserialize)]
pub struct TickOutput {
    pub events: Vec<Event>,
    /// One for each character in order of id, or none if no tick has been simulated.
    pub reports: Vec<Report>,
}

//! The state of the movement modes, and what only some characters have.

use super::hitbox::HitboxTable;
use super::primitives::{Direction, I32Vec3, Scalar, Vec3};
use super::settings::Settings;
use crate::codec::DecodeError;
use crate::format::wire::{Wire, wire_enums, wire_structs};
use crate::world::Shared;
use crate::{character, movement, simulation};
use alloc::string::String;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

wire_enums! {
    Mode for movement::Mode { Walk, CrouchSlide, Swim, Fly, Climb, Mantle, WallRun, Custom }
    Blend for movement::Blend { Add, Horizontal, Override }
    GroundPolicy for character::GroundPolicy { Follow, Ignore }

    ModeState for movement::ModeState {
        Walk,
        CrouchSlide,
        Swim(water: u32),
        Fly,
        Climb(climb: Climb),
        Mantle(mantle: Mantle),
        WallRun(run: WallRun),
        AfterWallRun(run: WallRun),
        Custom(request: CustomMove),
    }
}

wire_structs! {
    Climb for movement::Climb {
        ladder: u32,
        outward: Direction,
    }

    Mantle for movement::Mantle {
        collider: u32,
        target: Vec3,
        elapsed_ticks: u16,
        duration_ticks: u16,
        is_from_ladder: bool,
    }

    WallRun for movement::WallRun {
        wall: u32,
        normal: Direction,
        elapsed_ticks: u16,
        is_touching: bool,
    }

    CustomMove for movement::CustomMove {
        custom_mode: u8,
        collider: Option<u32>,
        ground_policy: GroundPolicy,
        displacement: Option<I32Vec3>,
    }

    LayeredMove for movement::LayeredMove {
        velocity: I32Vec3,
        remaining_ticks: u16,
        blend: Blend,
    }

    Tether for movement::Tether {
        anchor: Vec3,
        length: Scalar,
        collider: Option<u32>,
    }

    CharacterPush for simulation::CharacterPush {
        velocity: I32Vec3,
        mass: Scalar,
        retreat_ticks: u8,
    }

    OwnSettings for simulation::OwnSettings {
        keys: Vec<String>,
        settings: Settings,
    }
}

#[derive(Serialize, Deserialize)]
pub struct Modifiers {
    pub moves: Vec<LayeredMove>,
    pub tether: Option<Tether>,
}

impl Wire<Modifiers> for movement::Modifiers {
    fn to_wire(&self) -> Modifiers {
        Modifiers { moves: self.layered_moves().map(Wire::to_wire).collect(), tether: self.tether.to_wire() }
    }

    fn from_wire(Modifiers { moves, tether }: Modifiers) -> Result<Self, DecodeError> {
        let mut modifiers = Self { tether: Wire::from_wire(tether)?, ..Self::default() };
        for layered_move in moves {
            if !modifiers.try_add_move(Wire::from_wire(layered_move)?) {
                return Err(DecodeError::Malformed("a character has too many layered moves".into()));
            }
        }
        Ok(modifiers)
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct CharacterExtras {
    pub modifiers: Vec<(u32, Modifiers)>,
    pub pushes: Vec<(u32, CharacterPush)>,
    pub own_settings: Vec<(u32, OwnSettings)>,
    pub hitboxes: HitboxTable,
}

impl Wire<CharacterExtras> for simulation::CharacterExtras {
    fn to_wire(&self) -> CharacterExtras {
        let Self { modifiers, pushes, own_settings, hitboxes } = self;
        CharacterExtras {
            modifiers: modifiers.to_wire(),
            pushes: pushes.to_wire(),
            own_settings: own_settings.to_wire(),
            hitboxes: hitboxes.to_wire(),
        }
    }

    fn from_wire(
        CharacterExtras { modifiers, pushes, own_settings, hitboxes }: CharacterExtras,
    ) -> Result<Self, DecodeError> {
        let own_settings = Shared::new(Wire::from_wire(own_settings)?);
        Ok(Self {
            modifiers: Wire::from_wire(modifiers)?,
            pushes: Wire::from_wire(pushes)?,
            own_settings,
            hitboxes: Wire::from_wire(hitboxes)?,
        })
    }
}

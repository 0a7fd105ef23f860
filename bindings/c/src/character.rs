//! What can be read of a character or a body.

use crate::declarations::SfMode;
use crate::query::SfObstacle;
use crate::scalar::SfScalar;
use crate::vector::SfVec3;
use surefoot::{Body, Character, Contact, Flags, Footing};

/// A wall, or a face too steep to walk on, was touched.
pub const SF_TOUCHED_SIDES: u32 = 1;
/// A ceiling was touched.
pub const SF_TOUCHED_UP: u32 = 2;
/// The ground was touched.
pub const SF_TOUCHED_DOWN: u32 = 4;

const _: () = assert!(SF_TOUCHED_SIDES == Flags::SIDES.bits() as u32);
const _: () = assert!(SF_TOUCHED_UP == Flags::UP.bits() as u32);
const _: () = assert!(SF_TOUCHED_DOWN == Flags::DOWN.bits() as u32);

/// Whether something holds a body up.
#[repr(u32)]
pub enum SfFooting {
    /// On walkable ground, on the edge of a step, or wedged between faces.
    Grounded,
    /// Against a face that is too steep to stand on.
    Sliding,
    /// Touching nothing below.
    Airborne,
}

/// Where a capsule is, and what it stands on.
#[repr(C)]
pub struct SfPlacement {
    /// Its feet: its lowest point along `up`.
    pub position: SfVec3,
    /// Along its axis.
    pub up: SfVec3,
    /// The normal of the contact that it stands or slides on, or `up` in the air.
    pub ground_normal: SfVec3,
    /// Its height now.
    pub height: SfScalar,
    /// What it stands or slides on.
    pub ground: SfObstacle,
    pub footing: SfFooting,
    /// The `SF_TOUCHED_` flags of its last move.
    pub touched: u32,
}

impl From<&Body> for SfPlacement {
    fn from(body: &Body) -> Self {
        Self {
            position: body.position().into(),
            up: body.up().into(),
            ground_normal: body.ground_normal().into(),
            height: body.height().to_bits(),
            ground: body.ground().map(SfObstacle::from).unwrap_or_default(),
            footing: match body.footing() {
                Footing::Grounded => SfFooting::Grounded,
                Footing::Sliding => SfFooting::Sliding,
                Footing::Airborne => SfFooting::Airborne,
            },
            touched: body.flags().bits().into(),
        }
    }
}

/// A character or a prop.
#[repr(C)]
pub struct SfCharacter {
    pub id: u32,
    /// Which entry of the table holds its settings.
    pub profile: u16,
    /// For how many more ticks it is frozen.
    pub frozen_ticks: u16,
    /// For how many more ticks its velocity overrides the motor.
    pub override_ticks: u16,
    /// 1 if it moves, blocks and can be hit.
    pub active: u8,
    /// 1 if it is inside something, and still on its way out.
    pub overlapping: u8,
    /// The `SfAngle` of its input. It faces `forward`, turned by this about its up.
    pub yaw: u32,
    pub placement: SfPlacement,
    /// In m/s. On the ground, it is across up and relative to the ground.
    pub velocity: SfVec3,
    /// Where it faces at a yaw of zero. It turns with its platform and with its up.
    pub forward: SfVec3,
    /// Which way gravity pulls it.
    pub gravity_direction: SfVec3,
    /// Its speed along up, also on a slope.
    pub vertical_speed: SfScalar,
    pub mode: SfMode,
    /// In `SF_MODE_CUSTOM`, the `custom_mode` of the latest move request. Otherwise 0.
    pub custom_mode: u8,
    /// How many of its `air_jumps` it has used.
    pub air_jump_count: u8,
}

impl From<&Character> for SfCharacter {
    fn from(character: &Character) -> Self {
        Self {
            id: character.id().0,
            profile: character.profile().0,
            frozen_ticks: character.frozen_ticks(),
            override_ticks: character.override_ticks(),
            active: character.is_active().into(),
            overlapping: character.is_overlapping().into(),
            yaw: character.input().yaw().to_bits(),
            placement: character.body().into(),
            velocity: character.velocity().into(),
            forward: character.forward().into(),
            gravity_direction: character.gravity_direction().into(),
            vertical_speed: character.vertical_speed().to_bits(),
            mode: character.mode().into(),
            custom_mode: character.custom_mode().unwrap_or(0),
            air_jump_count: character.air_jump_count(),
        }
    }
}

/// A surface that a move touched.
#[repr(C)]
pub struct SfContact {
    pub obstacle: SfObstacle,
    /// The point on the obstacle.
    pub point: SfVec3,
    /// From the obstacle towards the body.
    pub normal: SfVec3,
    /// The normal of a face that holds the point.
    pub surface_normal: SfVec3,
    /// Along the normal: in m/s, or in metres a move on the bare controller.
    pub closing_speed: SfScalar,
    /// One of the `SF_TOUCHED_` flags.
    pub side: u32,
}

impl From<&Contact> for SfContact {
    fn from(contact: &Contact) -> Self {
        Self {
            obstacle: contact.obstacle.into(),
            point: contact.point.into(),
            normal: contact.normal.into(),
            surface_normal: contact.surface_normal.into(),
            closing_speed: contact.closing_speed.to_bits(),
            side: contact.side.bits().into(),
        }
    }
}

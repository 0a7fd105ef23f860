//! Commands, as replays store them.

use super::hitbox::Hitbox;
use super::modes::{Blend, GroundPolicy, Mode};
use super::primitives::{Pose, Scalar, Vec3};
use super::settings::Settings;
use super::state::Placed;
use crate::format::wire::{wire_enums, wire_structs};
use crate::simulation;
use alloc::boxed::Box;
use alloc::string::String;

wire_structs! {
    Spawn for simulation::Spawn {
        id: u32,
        position: Vec3,
        velocity: Vec3,
        up: Vec3,
        profile: u16,
    }
}

wire_enums! {
    Action for simulation::Action {
        Jump,
        Impulse(velocity: Vec3),
        SetVelocity(velocity: Vec3),
        Override { velocity: Vec3, ticks: u16 },
        Freeze { ticks: u16 },
        Teleport(position: Vec3),
        Translate(offset: Vec3),
        DeclareGrounded,
        Stop,
        SetUp(up: Vec3),
        SetGravity(direction: Option<Vec3>),
        Resize(height: Option<Scalar>),
        SetProfile(profile: u16),
        SetActive(active: bool),
        DropThrough,
        SetForward(forward: Vec3),
        SetFrameVelocity(velocity: Vec3),
        SetMode(mode: Mode),
        AddMove { velocity: Vec3, ticks: u16, blend: Blend },
        ClearMoves,
        SetTether { anchor: Option<Vec3>, length: Option<Scalar>, collider: Option<u32> },
        RequestMove { displacement: Vec3, velocity: Vec3, ground_policy: GroundPolicy, collider: Option<u32>, custom_mode: u8 },
        SetSetting { setting: String, value: Option<Scalar> },
        ResetSetting(setting: Option<String>),
        SetHitbox(hitbox: Hitbox),
        MoveHitbox { tag: u32, pose: Pose },
        RemoveHitbox(tag: Option<u32>),
    }

    Command for simulation::Command {
        Spawn(spawn: Spawn),
        Despawn(character: u32),
        Act(character: u32, action: Action),
        SetSettings(profile: u16, settings: Box<Settings>),
        SetMoverPose(collider: u32, pose: Pose),
        Switch(collider: u32, enabled: bool),
        Place(placed: Placed),
        MovePlaced(collider: u32, pose: Pose),
        Remove(collider: u32),
        TeleportMover(collider: u32, pose: Pose),
        AfterMovement,
    }
}

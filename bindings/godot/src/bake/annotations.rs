//! The nodes that give a body the properties that Godot's own classes lack.

use crate::convert::ToFixed;
use crate::error::ScriptResult;
use godot::prelude::*;
use surefoot::math::Pose;
use surefoot::{Motion, Surface, Volume, Waypoint};

#[derive(GodotConvert, Var, Export, Clone, Copy, Default)]
#[godot(via = i64)]
pub enum VolumeKind {
    #[default]
    None,
    Water,
    Ladder,
}

/// Sets how its parent treats characters. The parent is a physics body, an `Area3D`, a root CSG shape or a `GridMap`.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct SurefootSurface {
    /// Makes the parent water or a ladder, which blocks nothing. Its shapes must be convex.
    #[export]
    volume: VolumeKind,
    /// Multiplies the acceleration and deceleration of what stands on it. Ice is about 0.1.
    #[export(range = (0.0, 2.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    grip: f64,
    /// The velocity in m/s, in the parent's axes, of a conveyor belt or of the current in water.
    #[export]
    conveyor: Vector3,
    /// Blocks only a character that comes down on it.
    #[export]
    one_way: bool,
    /// Blocks characters, but not rays.
    #[export]
    player_clip: bool,
    /// Any number, such as a material. `SurefootHit.tag` reports it.
    #[export]
    tag: u32,
}

#[godot_api]
impl SurefootSurface {
    /// The `volume` of an ordinary surface.
    #[constant]
    const VOLUME_NONE: i64 = VolumeKind::None as i64;
    /// The `volume` in which a character swims.
    #[constant]
    const VOLUME_WATER: i64 = VolumeKind::Water as i64;
    /// The `volume` that a character climbs.
    #[constant]
    const VOLUME_LADDER: i64 = VolumeKind::Ladder as i64;

    /// `surface` with this node's properties. The conveyor is added to any that `surface` has.
    pub fn apply(&self, surface: Surface) -> ScriptResult<Surface> {
        let volume = match self.volume {
            VolumeKind::None => None,
            VolumeKind::Water => Some(Volume::Water),
            VolumeKind::Ladder => Some(Volume::Ladder),
        };
        let Self { one_way, player_clip, tag, .. } = *self;
        let (grip, conveyor) = (self.grip.to_fixed()?, surface.conveyor + self.conveyor.to_fixed()?);
        Ok(Surface { volume, grip, conveyor, one_way, player_clip, tag, ..surface })
    }
}

/// Moves its parent on a path that is part of the level, so that the platform rolls back with the characters.
///
/// The parent visits each child of this node in order, such as a `Marker3D`, and then returns to its start. With no
/// children, it moves at `velocity` and `spin` for ever.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct SurefootMotion {
    /// The duration of the move to each waypoint.
    #[export(range = (0.01, 30.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 2.0)]
    travel_time: f64,
    /// The duration of the stop at each waypoint.
    #[export(range = (0.0, 30.0, 0.01, or_greater, suffix = "s"))]
    pause_time: f64,
    /// In m/s, in world axes.
    #[export]
    velocity: Vector3,
    /// A rotation vector in degrees a second, in world axes, about the parent's origin.
    #[export]
    spin: Vector3,
    base: Base<Node3D>,
}

impl SurefootMotion {
    /// The motion of a parent that starts at `start`.
    pub fn to_motion(&self, start: Pose) -> ScriptResult<Motion> {
        let markers = self
            .base()
            .get_children()
            .iter_shared()
            .filter_map(|child| child.try_cast::<Node3D>().ok())
            .collect::<Vec<_>>();
        if markers.is_empty() {
            return Ok(Motion::Constant { velocity: self.velocity.to_fixed()?, spin: self.spin.to_fixed()? });
        }
        if self.velocity != Vector3::ZERO || self.spin != Vector3::ZERO {
            func_bail!("a SurefootMotion with waypoints cannot have a `velocity` or a `spin`");
        }
        let mut waypoints = Vec::new();
        for pose in markers.iter().map(|marker| marker.get_global_transform().to_fixed()).chain([Ok(start)]) {
            let pose = pose?;
            waypoints.push(Waypoint { pose, seconds: self.travel_time.to_fixed()? });
            if self.pause_time != 0.0 {
                waypoints.push(Waypoint { pose, seconds: self.pause_time.to_fixed()? });
            }
        }
        Ok(Motion::Waypoints(waypoints))
    }
}

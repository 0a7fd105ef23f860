//! The wire structs of format version 1.
//!
//! **Frozen.** Users' files have this layout, so no field or variant may be added, removed, reordered or retyped.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// In units of 2⁻²⁰.
pub type Scalar = i64;
pub type Vec3 = [Scalar; 3];
/// In units of 2⁻²⁰.
pub type I32Vec3 = [i32; 3];
/// A unit vector, in units of 2⁻³⁰.
pub type Direction = [i32; 3];
/// A unit quaternion x, y, z, w, in units of 2⁻³⁰.
pub type Rotation = [i32; 4];
/// In units of 2⁻³² of a turn.
pub type Angle = u32;
pub type Digest = [u8; 32];

// Levels.

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub position: Vec3,
    pub rotation: Rotation,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Grid<'a> {
    pub columns: u32,
    pub rows: u32,
    pub cell_size: [Scalar; 2],
    pub solid: bool,
    pub coarseness: u32,
    pub samples: Cow<'a, [i32]>,
    pub holes: Cow<'a, [u8]>,
}

/// Large arrays are borrowed for encoding.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Form<'a> {
    Cuboid { size: Vec3 },
    Sphere { radius: Scalar },
    Capsule { radius: Scalar, height: Scalar },
    Cylinder { radius: Scalar, height: Scalar },
    Hull { points: Vec<Vec3> },
    Mesh { vertices: Vec<Vec3>, triangles: Cow<'a, [[u32; 3]]> },
    Heightfield(Grid<'a>),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Waypoint {
    pub pose: Pose,
    pub seconds: Scalar,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Motion {
    Fixed,
    Constant { velocity: Vec3, spin: Vec3 },
    Waypoints(Vec<Waypoint>),
    Driven,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Surface {
    pub layers: u32,
    pub tag: u32,
    pub sensor: bool,
    pub one_way: bool,
    pub conveyor: Vec3,
    pub grip: Scalar,
    pub dynamic_mass: Option<Scalar>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Collider {
    pub shape: u32,
    pub pose: Pose,
    pub motion: Motion,
    pub surface: Surface,
    pub enabled: bool,
    pub name: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SpawnPoint {
    pub name: String,
    pub position: Vec3,
    pub yaw: Angle,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Level<'a> {
    pub shapes: Vec<Form<'a>>,
    pub colliders: Vec<Collider>,
    pub spawn_points: Vec<SpawnPoint>,
}

// Settings.

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum SteepSlopes {
    Slide,
    Hold,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum SlopeSpeed {
    Across,
    AlongSurface,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct BodySettings {
    pub radius: Scalar,
    pub height: Scalar,
    pub skin: Scalar,
    pub step_height: Scalar,
    pub slope_limit: Scalar,
    pub steep_slopes: SteepSlopes,
    pub slope_speed: SlopeSpeed,
    pub snap_distance: Scalar,
    pub slide_budget: u16,
    pub min_move_distance: Scalar,
    pub mask: u32,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct MotorSettings {
    pub max_speed: Scalar,
    pub acceleration: Scalar,
    pub deceleration: Scalar,
    pub air_control: Scalar,
    pub gravity: Scalar,
    pub max_fall_speed: Option<Scalar>,
    pub jump_speed: Scalar,
    pub jump_cutoff: Scalar,
    pub coyote_ticks: u16,
    pub jump_buffer_ticks: u16,
    pub crouch_height: Scalar,
    pub slide_boost: Scalar,
    pub prop_friction: Option<Scalar>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PushSettings {
    pub collide_with_characters: bool,
    pub layers: u32,
    pub mass: Scalar,
    pub push_strength: Scalar,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub body: BodySettings,
    pub motor: MotorSettings,
    pub push: PushSettings,
}

// States.

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub vector: I32Vec3,
    pub yaw: u16,
    pub buttons: u8,
    pub kind: u8,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub position: Vec3,
    pub up: Direction,
    pub height: i32,
    pub ground_normal: Direction,
    pub ground_id: u32,
    pub on_character: bool,
    pub ground_state: u8,
    pub flags: u8,
    pub penetration: u8,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Motor {
    pub velocity: I32Vec3,
    pub forward: Direction,
    pub gravity: [i16; 3],
    pub ticks_off_ground: u16,
    pub ticks_since_press: u16,
    pub override_ticks: u16,
    pub jump_held: bool,
    pub jumping: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Character {
    pub id: u32,
    pub profile: u16,
    pub input: Input,
    pub body: Body,
    pub motor: Motor,
    pub full_height: i32,
    pub step_height_remaining: i32,
    pub step_ticks: u16,
    pub freeze_ticks: u16,
    pub drop_ticks: u8,
    pub crowd_penetration: u8,
    pub depenetration_ticks: u8,
    pub active: bool,
    pub touching_character: bool,
    pub at_edge: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Placed {
    pub id: u32,
    pub shape: u32,
    pub pose: Pose,
    pub surface: Surface,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Edits {
    pub switched: Vec<u32>,
    pub placed: Vec<Placed>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct MoverPose {
    pub before: Pose,
    pub now: Pose,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub level: Digest,
    pub tick_rate: u32,
    pub tick: u32,
    pub settings: Vec<Settings>,
    pub edits: Edits,
    pub movers: Vec<MoverPose>,
    pub in_sensors: Vec<(u32, u32)>,
    pub characters: Vec<Character>,
}

// Replay records.

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ReplayHeader {
    pub simulation_version: u32,
    pub tick_rate: u32,
    pub level: Digest,
    pub dump: bool,
    pub game: Option<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Spawn {
    pub id: u32,
    pub position: Vec3,
    pub velocity: Vec3,
    pub up: Vec3,
    pub profile: u16,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Action {
    Jump,
    Impulse(Vec3),
    SetVelocity(Vec3),
    Override { velocity: Vec3, ticks: u16 },
    Freeze { ticks: u16 },
    Teleport(Vec3),
    Translate(Vec3),
    DeclareGrounded,
    Stop,
    SetUp(Vec3),
    SetGravity(Option<Vec3>),
    Resize(Option<Scalar>),
    SetProfile(u16),
    SetActive(bool),
    DropThrough,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Command {
    Spawn(Spawn),
    Despawn(u32),
    Act(u32, Action),
    SetSettings(u16, Box<Settings>),
    SetMoverPose(u32, Pose),
    Switch(u32, bool),
    Place(Placed),
    MovePlaced(u32, Pose),
    Remove(u32),
}

// The outputs of a tick, as the archived simulation returns them.

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Obstacle {
    Collider(u32),
    Character(u32),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OutOfRange {
    pub field: String,
    pub value: Scalar,
    pub min: Scalar,
    pub max: Scalar,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Refusal {
    OutOfRange(OutOfRange),
    UnknownCharacter(u32),
    UnknownCollider(u32),
    UnknownShape(u32),
    UnknownProfile(u16),
    IdInUse,
    Full,
    ZeroDirection,
    NotDriven(u32),
    NotPlaced(u32),
    Occupied(u32),
    CannotJump,
    NoRoomToTurn,
    NeedsTick,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum EventKind {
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
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub tick: u32,
    pub character: Option<u32>,
    pub kind: EventKind,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    pub obstacle: Obstacle,
    pub point: Vec3,
    pub normal: Direction,
    pub surface_normal: Direction,
    pub side: u8,
    pub closing_speed: Scalar,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Counters {
    pub slides: u32,
    pub steps: u32,
    pub exhausted_budgets: u32,
    pub refused_moves: u32,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub contacts: Vec<Contact>,
    pub flags: u8,
    pub counters: Counters,
    pub step_rise: Option<Scalar>,
    pub camera_offset: Scalar,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TickOutput {
    pub events: Vec<Event>,
    pub reports: Vec<Report>,
}

//! Migration from format version 1 to version 2.
//!
//! A field that version 2 adds is listed under `added`, with the value that reproduces version 1's behaviour. That value
//! is a wire literal, never a live default, which may change. It may use the old fields by name. A field that version 2
//! drops is listed under `removed`. A new enum variant needs no entry.

use super::v2::VarScalar;
use super::version::Versioned;
use super::{v1, v2};
use alloc::boxed::Box;
use alloc::vec::Vec;

/// Implements `From<v1::Name> for v2::Name` for structs. A field is converted with `Into`, or by the given function.
macro_rules! migrate_structs {
    ($($Name:ident { $($field:ident $(: $convert:expr)?),+ $(,)? }
        $(; added { $($added:ident: $value:expr),+ $(,)? })?
        $(; removed { $($removed:ident),+ $(,)? })?
    )+) => {$(
        impl From<v1::$Name> for v2::$Name {
            #[inline]
            #[allow(unused_variables, reason = "a removed field is bound in case an added one derives from it")]
            fn from(v1::$Name { $($field,)+ $($($removed,)+)? }: v1::$Name) -> Self {
                Self { $($($added: $value,)+)? $($field: convert!($field $(, $convert)?),)+ }
            }
        }

        impl Versioned for v2::$Name {
            type V1 = v1::$Name;
        }
    )+};
}

/// As `migrate_structs`, for enums.
macro_rules! migrate_enums {
    ($($Name:ident {
        $($Variant:ident
            $(($($item:ident $(: $convert:expr)?),+))?
            $({ $($field:ident),+ $(; added { $($added:ident: $value:expr),+ })? })?
        ),+ $(,)?
    })+) => {$(
        impl From<v1::$Name> for v2::$Name {
            fn from(old: v1::$Name) -> Self {
                match old {
                    $(v1::$Name::$Variant $(($($item),+))? $({ $($field),+ })? => Self::$Variant
                        $(($(convert!($item $(, $convert)?)),+))?
                        $({ $($($added: $value,)+)? $($field: $field.into()),+ })?,)+
                }
            }
        }

        impl Versioned for v2::$Name {
            type V1 = v1::$Name;
        }
    )+};
}

macro_rules! convert {
    ($value:ident) => {
        $value.into()
    };
    ($value:ident, $convert:expr) => {
        $convert($value)
    };
}

fn convert_vec<T: Into<U>, U>(values: Vec<T>) -> Vec<U> {
    values.into_iter().map(Into::into).collect()
}

#[expect(clippy::boxed_local, reason = "the wire enum holds a box")]
fn convert_box<T: Into<U>, U>(value: Box<T>) -> Box<U> {
    Box::new((*value).into())
}

// Levels.

migrate_structs! {
    Surface { layers, tag, sensor, one_way, conveyor, grip, dynamic_mass }; added { volume: None, player_clip: false }
    Collider { shape, pose, motion, surface, enabled, name }
    SpawnPoint { name, position, yaw }
}

/// Converts between the `Form` enums of two versions, for the variants that both have. Further arms follow.
macro_rules! convert_form {
    ($form:expr, $from:ident => $to:ident $(, $pattern:pat => $value:expr)?) => {
        match $form {
            $from::Form::Cuboid { size } => $to::Form::Cuboid { size },
            $from::Form::Sphere { radius } => $to::Form::Sphere { radius },
            $from::Form::Capsule { radius, height } => $to::Form::Capsule { radius, height },
            $from::Form::Cylinder { radius, height } => $to::Form::Cylinder { radius, height },
            $from::Form::Hull { points } => $to::Form::Hull { points },
            $from::Form::Mesh { vertices, triangles } => $to::Form::Mesh { vertices, triangles },
            $from::Form::Heightfield(grid) => $to::Form::Heightfield(grid),
            $($pattern => $value,)?
        }
    };
}

impl<'a> From<v1::Level<'a>> for v2::Level<'a> {
    fn from(v1::Level { shapes, colliders, spawn_points }: v1::Level<'a>) -> Self {
        Self {
            shapes: shapes.into_iter().map(|form| convert_form!(form, v1 => v2)).collect(),
            colliders: convert_vec(colliders),
            spawn_points: convert_vec(spawn_points),
            entities: Vec::new(),
            groups: Vec::new(),
        }
    }
}

impl Versioned for v2::Level<'static> {
    type V1 = v1::Level<'static>;
}

/// Drops whatever version 1 cannot store. Adding a field to version 2 needs no change here.
pub fn project_level_to_v1(level: v2::Level<'_>) -> v1::Level<'_> {
    let project_collider = |v2::Collider { shape, pose, motion, surface, enabled, name, .. }| {
        let v2::Surface { layers, tag, sensor, one_way, conveyor, grip, dynamic_mass, .. } = surface;
        let surface = v1::Surface { layers, tag, sensor, one_way, conveyor, grip, dynamic_mass };
        v1::Collider { shape, pose, motion, surface, enabled, name }
    };
    let project_spawn_point = |v2::SpawnPoint { name, position, yaw, .. }| v1::SpawnPoint { name, position, yaw };
    v1::Level {
        shapes: level
            .shapes
            .into_iter()
            .filter_map(|form| Some(convert_form!(form, v2 => v1, _ => return None)))
            .collect(),
        colliders: level.colliders.into_iter().map(project_collider).collect(),
        spawn_points: level.spawn_points.into_iter().map(project_spawn_point).collect(),
    }
}

// Settings.

migrate_enums! {
    SteepSlopes { Slide, Hold }
    SlopeSpeed { Across, AlongSurface }
}

migrate_structs! {
    BodySettings {
        radius, height, skin, step_height, slope_limit, steep_slopes, slope_speed, snap_distance, slide_budget,
        min_move_distance, mask
    }; added { foot: v2::Foot::Round, walk_off_ledges: true }
    MotorSettings {
        max_speed, acceleration, deceleration, air_control, gravity, max_fall_speed, jump_speed, jump_cutoff,
        coyote_ticks, jump_buffer_ticks, crouch_height, slide_boost, prop_friction
    }; added {
        air_deceleration: VarScalar(deceleration.saturating_mul(air_control) >> 20), slope_momentum: VarScalar(0),
        up_mode: v2::UpMode::Fixed, up_centre_x: VarScalar(0), up_centre_y: VarScalar(0), up_centre_z: VarScalar(0),
        up_axis_x: VarScalar(0), up_axis_y: VarScalar(0), up_axis_z: VarScalar(0), sprint_speed: None,
        crouch_speed: None, air_model: v2::AirModel::Steer, air_wish_speed: VarScalar(796_918), ramp_slide_speed: None,
        air_jumps: 0, crouch_lifts_feet: false, restitution: VarScalar(0), crouch_slide_speed: None,
        crouch_slide_deceleration: VarScalar(4 << 20), swim_speed: VarScalar(3 << 20),
        swim_acceleration: VarScalar(12 << 20), swim_depth: VarScalar(629_146), buoyancy: VarScalar(1 << 20),
        fly_speed: VarScalar(6 << 20), climb_speed: VarScalar(5 << 19), mantle_height: VarScalar(0),
        mantle_seconds: VarScalar(419_430), wall_run_seconds: VarScalar(0), wall_run_gravity: VarScalar(1 << 18),
        wall_jump_speed: VarScalar(0),
    }
    PushSettings { collide_with_characters, layers, mass, push_strength };
        added { push_characters: false, can_be_stood_on: true }
    Settings { body, motor, push }
}

// States.

migrate_structs! {
    Input { vector, yaw, buttons: |bits: u8| bits % 8, kind: |bits: u8| bits % 4 }
    Body { position, up, height, ground_normal, ground_id, on_character, ground_state, flags, penetration };
        added { is_on_edge: false }
    Motor { velocity, forward, gravity, ticks_off_ground, ticks_since_press, override_ticks, jump_held, jumping };
        added { frame_velocity: [0; 3], recent_rise: 0, air_jump_count: 0, mode: v2::ModeState::Walk }
    Character {
        id, profile, input, body, motor, full_height, step_height_remaining, step_ticks, freeze_ticks, drop_ticks,
        crowd_penetration, depenetration_ticks, active, touching_character, at_edge
    }; added { has_own_settings: false, overlap_count: 0, contact_normals: [[0; 3]; 3] }
    Placed { id, shape, pose, surface }
    Edits { switched, placed: convert_vec }
    State { level, tick_rate, tick, settings: convert_vec, edits, movers, in_sensors, characters: convert_vec };
        added { extras: v2::CharacterExtras::default() }
}

/// Only simulation version 1 wrote snapshots of format version 1, whose body is a bare state.
impl From<v1::State> for v2::Snapshot {
    fn from(state: v1::State) -> Self {
        Self { simulation_version: 1, state: state.into() }
    }
}

impl Versioned for v2::Snapshot {
    type V1 = v1::State;
}

// Replay records.

migrate_structs! {
    ReplayHeader { simulation_version, tick_rate, level, dump, game }; added { tuning: None, signer: None }
    Spawn { id, position, velocity, up, profile }
}

migrate_enums! {
    Action {
        Jump, Impulse(velocity), SetVelocity(velocity), Override { velocity, ticks }, Freeze { ticks },
        Teleport(position), Translate(offset), DeclareGrounded, Stop, SetUp(up), SetGravity(direction), Resize(height),
        SetProfile(profile), SetActive(active), DropThrough
    }
    Command {
        Spawn(spawn), Despawn(character), Act(character, action), SetSettings(profile, settings: convert_box),
        SetMoverPose(collider, pose), Switch(collider, enabled), Place(placed), MovePlaced(collider, pose),
        Remove(collider)
    }
}

// The outputs of a tick.

#[cfg(feature = "std")]
migrate_enums! {
    Refusal {
        OutOfRange(error), UnknownCharacter(character), UnknownCollider(collider), UnknownShape(shape),
        UnknownProfile(profile), IdInUse, Full, ZeroDirection, NotDriven(collider), NotPlaced(collider),
        Occupied(character), CannotJump, NoRoomToTurn, NeedsTick
    }
    EventKind {
        Jumped, Landed { ground, speed }, Stepped { rise }, Hit { obstacle, normal, speed }, Entered { sensor },
        Left { sensor }, Crushed { mover }, Pushed { target, impulse, point }, Overlapping { obstacle }, ReachedEdge,
        Refused { command, reason }
    }
}

#[cfg(feature = "std")]
migrate_structs! {
    Event { tick, character, kind }
    Contact { obstacle, point, normal, surface_normal, side, closing_speed }
    Counters { slides, steps, exhausted_budgets, refused_moves }
    Report { contacts: convert_vec, flags, counters, step_rise, camera_offset }
    TickOutput { events: convert_vec, reports: convert_vec }
}

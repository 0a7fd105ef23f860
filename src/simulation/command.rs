//! Every change from outside, as data.
//!
//! The scenario reader and the bindings are derived from these declarations, doc comments included.

use super::field_value::Value;
use super::setting_key::SettingKey;
use super::settings::{ProfileId, Settings};
use super::variants::{
    Declared, Field, Member, NamedValues, SchemaError, ValueReader, Variant, declare_fields, declare_variants,
};
use crate::character::GroundPolicy;
use crate::declare::{SettingValue, SettingsError};
use crate::level::{ColliderId, ShapeId, Surface};
use crate::math::{Pose, Scalar, Vec3};
use crate::movement::{Blend, Mode};
use crate::world::{CharacterId, Hitbox, Placed};
use alloc::boxed::Box;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// A new character or prop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Spawn {
    /// Any id that is not in use.
    pub id: CharacterId,
    /// The position of the feet. If the capsule overlaps something there, it is moved out by the shortest path.
    pub position: Vec3,
    /// In m/s. For a character that starts on the ground it is relative to the ground, so it rides a mover at once.
    pub velocity: Vec3,
    /// Any non-zero vector. A longer one gives the direction more precisely.
    pub up: Vec3,
    /// The index of the character's settings in the table.
    pub profile: ProfileId,
}

impl Spawn {
    /// A stationary, upright character with the first settings in the table.
    pub const fn new(id: CharacterId, position: Vec3) -> Self {
        Self { id, position, velocity: Vec3::ZERO, up: Vec3::Y, profile: ProfileId(0) }
    }
}

declare_fields! {
    Spawn { id: character, position, velocity, up, profile } {
        character: CharacterId,
        position: Vec3,
        velocity: Vec3 = Vec3::ZERO,
        up: Vec3 as Direction = Vec3::Y,
        profile: ProfileId = ProfileId(0),
    }
}

declare_fields! {
    Placed { id: collider, shape, pose, surface } {
        collider: ColliderId,
        shape: ShapeId,
        pose: Pose,
        surface: Surface = Surface::default(),
    }
}

declare_variants! {
    /// An operation on one character.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub enum Action {
        /// Jumps now if possible. The tick raises either a jumped event or a refused event.
        Jump,
        /// Adds `velocity`, in m/s, to the character's velocity. An upward result leaves the ground.
        Impulse(velocity: Vec3),
        /// Replaces the character's velocity with `velocity`, in m/s: relative to its ground or, in the air, to the world.
        /// An upward one leaves the ground.
        SetVelocity(velocity: Vec3),
        /// Replaces the character's velocity, and suspends acceleration and gravity: a dash. Walls still clip the velocity.
        Override {
            /// In m/s, relative to the character's reference frame.
            velocity: Vec3,
            /// The duration.
            ticks: u16,
        },
        /// Holds the character still and keeps its velocity for later: hit-stop. Movers still carry and push it.
        Freeze {
            /// The duration. Zero ends a freeze.
            ticks: u16,
        },
        /// Puts the character's feet at `position`, clears its motion, its layered moves and its tether, and restores the
        /// default forward direction.
        Teleport(position: Vec3),
        /// Moves the character by `offset` with no sweep, and keeps its motion.
        Translate(offset: Vec3),
        /// Marks the character as grounded. The tick verifies that, snapping down as it does when walking.
        DeclareGrounded,
        /// Clears the wish of the character's current input, and nothing else.
        Stop,
        /// Turns the capsule's axis to `up`, which may have any length but zero. With no room to turn, it is refused.
        SetUp(up: Vec3 as Direction),
        /// Makes gravity pull along `direction`. Without one, gravity is opposite to the character's up again.
        SetGravity(direction: Option<Vec3> as Direction),
        /// Sets the standing `height`. Without one, the height setting applies again. Growth waits until there is room.
        Resize(height: Option<Scalar>),
        /// Gives the character the settings at index `profile` of the table.
        SetProfile(profile: ProfileId),
        /// Activates or deactivates the character. An inactive character does not move, block or get hit.
        SetActive(active: bool),
        /// Lets the character fall through one-way platforms for a fifth of a second.
        DropThrough,
        /// Sets the direction of a yaw of zero to the horizontal part of `forward`.
        SetForward(forward: Vec3 as Direction),
        /// Sets the velocity, in m/s, of the frame that an airborne character moves in, as if it had left ground with that
        /// velocity. Use it after a spawn or a teleport into the air inside a vehicle.
        SetFrameVelocity(velocity: Vec3),
        /// Begins flight, or with `walk`, ends it or any other mode. The character enters the other modes by itself.
        SetMode(mode: Mode),
        /// Adds a layered move: a dash, a lunge or wind. A character can have eight. Of those that replace motion, the
        /// newest applies.
        AddMove {
            /// In m/s, relative to the character's reference frame.
            velocity: Vec3,
            /// The duration.
            ticks: u16,
            /// How it combines with the motion of the character's mode.
            blend: Blend = Blend::Add,
        },
        /// Ends all of the character's layered moves.
        ClearMoves,
        /// Keeps the centre of the capsule within a distance of a point, as a rope does. Collision takes priority.
        SetTether {
            /// The point, in world space. Without one, the character lets go.
            anchor: Option<Vec3>,
            /// In metres, up to 1,024. Without one, it is the current distance.
            length: Option<Scalar>,
            /// The collider that the point moves with. The character lets go if that is disabled, removed or repositioned.
            collider: Option<ColliderId>,
        },
        /// Moves the character for one tick in a mode of the game's own. A tick with no request returns it to walking.
        RequestMove {
            /// In metres, relative to the character's reference frame. It is swept, and has no gravity added.
            displacement: Vec3,
            /// The velocity that the character keeps afterwards, in m/s and in the same frame. Contacts clip it.
            velocity: Vec3 = Vec3::ZERO,
            /// Whether the character walks and lands, or stays airborne.
            ground_policy: GroundPolicy = GroundPolicy::Follow,
            /// The collider that carries the character while it is not grounded, such as the ledge that it hangs from.
            collider: Option<ColliderId>,
            /// Any number, which the character keeps so that the rules can tell their modes apart.
            custom_mode: u8 = 0,
        },
        /// Changes one setting for this character alone. Its other settings still follow its profile.
        SetSetting {
            /// Which setting.
            setting: SettingKey,
            /// A number, 0 or 1 for a flag, or the index of a choice. Without one, the setting becomes `none`.
            value: Option<Scalar>,
        },
        /// Makes `setting` follow the character's profile again. Without one, every setting does.
        ResetSetting(setting: Option<SettingKey>),
        /// Adds a hitbox, or replaces the one that has its `tag`. Queries hit a character's hitboxes instead of its capsule.
        SetHitbox(hitbox: Hitbox),
        /// Sets the pose of one hitbox, as for an animation.
        MoveHitbox {
            /// The hitbox's tag.
            tag: u32,
            /// The pose relative to the feet.
            pose: Pose,
        },
        /// Removes the hitbox that has `tag`. Without one, it removes them all.
        RemoveHitbox(tag: Option<u32>),
    }
}

impl Action {
    /// The [`Action::SetSetting`] that gives the setting called `name` this `value`.
    pub fn set_setting(name: &str, value: SettingValue<'_>) -> Result<Self, SettingsError> {
        let setting = SettingKey::new(name)?;
        Ok(Self::SetSetting { setting, value: setting.encode_value(value)? })
    }
}

declare_variants! {
    /// A change to the state from outside. A tick applies its commands in order, before anything moves a character.
    #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub enum Command {
        /// Adds a character or a prop, with any id that is not in use.
        Spawn(spawn: Spawn),
        /// Removes a character or a prop.
        Despawn(character: CharacterId),
        /// Applies an action to a character or a prop.
        Act(character: CharacterId, action: Action),
        /// Replaces the entry at index `profile` of the table of settings, or appends the next entry.
        SetSettings(profile: ProfileId, settings: Box<Settings>),
        /// Moves a [driven](crate::Motion::Driven) mover to a pose over this tick.
        SetMoverPose(collider: ColliderId, pose: Pose),
        /// Enables or disables a collider.
        Switch(collider: ColliderId, enabled: bool),
        /// Adds a collider made of one of the level's shapes, unless it would overlap a character. Its id must be a
        /// [placed id](ColliderId::placed).
        Place(placed: Placed),
        /// Repositions a placed collider, unless it would overlap a character. It carries and pushes nothing.
        MovePlaced(collider: ColliderId, pose: Pose),
        /// Removes a placed collider.
        Remove(collider: ColliderId),
        /// Repositions a [driven](crate::Motion::Driven) mover at once. It carries and pushes nothing.
        TeleportMover(collider: ColliderId, pose: Pose),
        /// Makes the tick's remaining commands run after the characters have moved. There, those that need a move are
        /// refused: jumping, setting up, and setting a mover's pose.
        AfterMovement,
    }
}

/// The number of `commands` that precede the first [`Command::AfterMovement`], which is all of them if there is none.
#[inline]
pub fn count_early_commands(commands: &[Command]) -> usize {
    commands.iter().position(|command| matches!(command, Command::AfterMovement)).unwrap_or(commands.len())
}

/// The name of [`Command::Act`], which the schema replaces with one command for each [`Action`].
const ACT: &str = "act";

/// An action's fields depend on its variant, so [`Command::variants`] appends them.
impl Member for Action {
    fn describe(_: &'static str, _: &'static str, _: Option<Self>, _: &mut Vec<Field>) {}

    fn read(_: &'static str, _: Option<Self>, reader: &mut ValueReader<'_>) -> Result<Self, SchemaError> {
        Self::read_variant(reader.variant_name, reader)
    }

    fn write(&self, _: &'static str, values: &mut NamedValues) {
        self.write_variant(values);
    }
}

impl Command {
    /// Describes every command. Each [`Action`] is listed as a command whose first field is `character`.
    pub fn variants() -> Vec<Variant> {
        let mut variants = Vec::new();
        for command in Self::describe_variants() {
            if command.name == ACT {
                let as_command =
                    |action: Variant| Variant { fields: [&command.fields[..], &action.fields].concat(), ..action };
                variants.extend(Action::describe_variants().into_iter().map(as_command));
            } else {
                variants.push(command);
            }
        }
        variants
    }

    /// Builds the command that [`Self::variants`] calls `name`, from a value for each of its fields in order.
    /// `None` omits a field.
    pub fn from_values(name: &str, values: impl IntoIterator<Item = Option<Value>>) -> Result<Self, SchemaError> {
        let mut reader = ValueReader { variant_name: name, values: &mut values.into_iter() };
        Self::read_variant(if Action::NAMES.contains(&name) { ACT } else { name }, &mut reader)
    }
}

//! Reads a declared command from a `[[command]]` table, with a key for each of its fields.

use super::cast::Member;
use super::collider_keys::{SURFACE_KEYS, pose, surface};
use super::controller::{at_full_precision, changed};
use super::document::{Node, Read, Table};
use super::error::Cause;
use crate::math::{Pose, Vec3};
use crate::schema::{Field, FieldType, Presence, Value, Variant};
use crate::{CharacterId, ColliderId, Command, ProfileId, Settings, ShapeId, Surface};
use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

/// A collider that commands can refer to by name.
#[derive(Clone)]
pub(super) struct NamedCollider {
    pub id: ColliderId,
    /// The position that an `offset` is relative to.
    pub initial_position: Vec3,
    /// The pose after the commands read so far.
    pub pose: Pose,
}

/// Everything that a command can refer to by name.
pub(super) struct Scope<'a> {
    pub members: &'a [Member],
    pub shapes: &'a BTreeMap<String, ShapeId>,
    pub colliders: &'a BTreeMap<String, Vec<NamedCollider>>,
}

/// The keys that hold the value of `field`. A pose and a surface are flattened into the command's table.
pub(super) fn get_keys(field: &Field) -> &[&'static str] {
    match field.field_type {
        FieldType::Pose => &["position", "rotation"],
        FieldType::Surface => SURFACE_KEYS,
        _ => core::slice::from_ref(&field.name),
    }
}

impl Scope<'_> {
    /// Reads the command `variant`. If its first field is a collider, it is repeated for each collider of that name.
    pub fn read_commands(&self, variant: &Variant, table: Table<'_>) -> Read<Vec<Command>> {
        let read_values =
            |fields: &[Field]| fields.iter().map(|field| self.read_field(field, table)).collect::<Read<Vec<_>>>();
        let build = |values| Command::from_values(variant.name, values).map_err(|error| table.mistake(error));
        match &variant.fields[..] {
            [Field { name, field_type: FieldType::Collider, presence: Presence::Required, .. }, other_fields @ ..] => {
                let colliders = table.need::<Node<'_>>(name)?.look_up("collider", self.colliders)?;
                let other_values = read_values(other_fields)?;
                let build_for = |id| build([&[Some(Value::Collider(id))], &other_values[..]].concat());
                colliders.iter().map(|collider| build_for(collider.id)).collect()
            }
            fields => Ok(Vec::from([build(read_values(fields)?)?])),
        }
    }

    /// The id of the character that `node` names or counts to.
    pub fn find_character(&self, node: Node<'_>) -> Read<CharacterId> {
        let names = self.members.iter().map(|member| member.name.as_str());
        Ok(CharacterId(node.index_among("character", names)? as u32))
    }

    fn read_field(&self, field: &Field, table: Table<'_>) -> Read<Option<Value>> {
        let keys = get_keys(field);
        let Some(node) = keys.iter().find_map(|key| table.node(key)) else {
            let is_required = field.presence == Presence::Required;
            return if is_required { Err(table.mistake(Cause::Missing(keys[0]))) } else { Ok(None) };
        };
        Ok(Some(match field.field_type {
            FieldType::Boolean => Value::Boolean(node.read()?),
            FieldType::Integer { max } => Value::Integer(node.whole(0..=max.into())? as u32),
            FieldType::Number => Value::Number(node.read()?),
            FieldType::Vector => Value::Vector(node.read()?),
            FieldType::Direction => Value::Vector(at_full_precision(node.read()?)),
            FieldType::Choice { names, .. } => {
                node.read::<&str>()?;
                Value::Choice(names[node.index_among(field.name, names.iter().copied())?])
            }
            FieldType::Character => Value::Character(self.find_character(node)?),
            FieldType::Collider => match &node.look_up("collider", self.colliders)?[..] {
                [collider] => Value::Collider(collider.id),
                _ => return Err(node.expected("a name that only one collider has")),
            },
            FieldType::Shape => Value::Shape(*node.look_up("[[shape]]", self.shapes)?),
            FieldType::Profile => Value::Profile(ProfileId(node.read()?)),
            FieldType::Pose => Value::Pose(pose(table, Pose::default(), Vec3::ZERO)?),
            FieldType::Surface => Value::Surface(surface(table, Surface::default())?),
            FieldType::Settings => {
                let changes: Table<'_> = node.read()?;
                changes.allow(&[Settings::NAMES])?;
                Value::Settings(Box::new(changed(Settings::default(), changes)?))
            }
            FieldType::Obstacle | FieldType::Refusal => return Ok(None),
        }))
    }
}

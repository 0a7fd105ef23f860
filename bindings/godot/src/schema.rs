//! Commands and events as dictionaries, by the library's descriptions of them.

use crate::bake::SurefootSurface;
use crate::convert::{ToFixed, ToFloat};
use crate::error::ScriptResult;
use crate::math::{read_vector, wrap_vector};
use crate::settings::SurefootSettings;
use godot::prelude::*;
use std::sync::LazyLock;
use surefoot::math::Pose;
use surefoot::schema::{FieldType, Value, Variant as Declaration};
use surefoot::{CharacterId, ColliderId, Command, Event, Obstacle, ProfileId, ShapeId, Surface};

static COMMANDS: LazyLock<Vec<Declaration>> = LazyLock::new(Command::variants);

/// Builds the command called `name` from its `fields`. `character` is the default for the field of that name.
pub fn read_command(
    name: &str,
    fields: &AnyDictionary,
    character: Option<CharacterId>,
    tick_rate: u32,
) -> ScriptResult<Command> {
    let declaration = COMMANDS.iter().find(|command| command.name == name).ok_or_else(|| {
        let names: Vec<_> = COMMANDS.iter().map(|command| command.name).collect();
        format!("unknown command `{name}`: expected {}", names.join(", "))
    })?;
    let mut values: Vec<_> = declaration
        .fields
        .iter()
        .map(|field| character.filter(|_| field.name == "character").map(Value::Character))
        .collect();
    for (key, value) in fields.iter_shared() {
        let key = key.to_string();
        let Some(index) = declaration.fields.iter().position(|field| field.name == key) else {
            let names: Vec<_> = declaration.fields.iter().map(|field| field.name).collect();
            func_bail!("`{name}` has no field `{key}`: expected {}", names.join(", "));
        };
        let read = || read_value(declaration.fields[index].field_type, &value, tick_rate);
        values[index] = (!value.is_nil()).then(read).transpose().map_err(|error| format!("`{name}.{key}`: {error}"))?;
    }
    Ok(Command::from_values(name, values).map_err(|error| format!("`{name}`: {error}"))?)
}

fn convert<T: FromGodot>(value: &Variant) -> ScriptResult<T> {
    Ok(value.try_to().map_err(|error| error.to_string())?)
}

fn read_value(field_type: FieldType, value: &Variant, tick_rate: u32) -> ScriptResult<Value> {
    Ok(match field_type {
        FieldType::Boolean => Value::Boolean(convert(value)?),
        FieldType::Integer { .. } => Value::Integer(convert(value)?),
        FieldType::Number => {
            Value::Number(convert::<i32>(value).map(f64::from).or_else(|_| convert(value))?.to_fixed()?)
        }
        FieldType::Vector | FieldType::Direction => Value::Vector(read_vector(value)?),
        FieldType::Choice { names, .. } => {
            let name = names.iter().find(|&&name| name == value.to_string());
            Value::Choice(name.ok_or_else(|| format!("expected {}, got {value}", names.join(", ")))?)
        }
        FieldType::Character => Value::Character(CharacterId(convert(value)?)),
        FieldType::Collider => Value::Collider(ColliderId(convert(value)?)),
        FieldType::Shape => Value::Shape(ShapeId(convert(value)?)),
        FieldType::Profile => Value::Profile(ProfileId(convert(value)?)),
        FieldType::Pose => Value::Pose(match value.try_to::<Transform3D>() {
            Ok(transform) => transform.to_fixed()?,
            Err(_) => Pose::at(read_vector(value)?),
        }),
        FieldType::Surface => Value::Surface(convert::<Gd<SurefootSurface>>(value)?.bind().apply(Surface::default())?),
        FieldType::Settings => {
            Value::Settings(convert::<Gd<SurefootSettings>>(value)?.bind().resolve(tick_rate).into())
        }
        FieldType::Obstacle | FieldType::Refusal => func_bail!("only events have a field of this type"),
    })
}

/// The keys are `type`, `tick`, `character` and the name of each field.
pub fn write_event(event: &Event) -> VarDictionary {
    let character = event.character.map_or(-1, |id| i64::from(id.0));
    let mut dictionary = vdict! { "type" => event.kind.name(), "tick" => event.tick, "character" => character };
    for (name, value) in event.kind.values() {
        dictionary.set(name, &value.map(write_value).unwrap_or_default());
    }
    dictionary
}

fn write_value(value: Value) -> Variant {
    match value {
        Value::Boolean(flag) => flag.to_variant(),
        Value::Integer(integer)
        | Value::Character(CharacterId(integer))
        | Value::Collider(ColliderId(integer))
        | Value::Shape(ShapeId(integer)) => integer.to_variant(),
        Value::Profile(ProfileId(index)) => index.to_variant(),
        Value::Number(number) => number.to_f64().to_variant(),
        Value::Vector(vector) => wrap_vector(vector).to_variant(),
        Value::Direction(direction) => wrap_vector(direction.to_vec3()).to_variant(),
        Value::Choice(name) => name.to_variant(),
        Value::Pose(pose) => pose.to_float().to_variant(),
        Value::Obstacle(Obstacle::Collider(id)) => vdict! { "collider" => id.0 }.to_variant(),
        Value::Obstacle(Obstacle::Character(id)) => vdict! { "character" => id.0 }.to_variant(),
        Value::Refusal(refusal) => refusal.to_string().to_variant(),
        Value::Surface(_) | Value::Settings(_) => unreachable!("only commands have a field of this type"),
    }
}

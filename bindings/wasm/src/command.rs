//! Reads commands from JSON, in the form that the generated `Command` type in `js/declarations.ts` describes.

use crate::convert::{Number, Turn, Vector, must_be, parse, pose};
use crate::level::SurfaceObject;
use crate::{Result, settings};
use heck::ToLowerCamelCase;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value as Json};
use std::collections::BTreeMap;
use std::sync::LazyLock;
use surefoot::math::Scalar;
use surefoot::schema::{Field, FieldType, Presence, Value, Variant};
use surefoot::{Action, Command};
use wasm_bindgen::JsError;

type Object = Map<String, Json>;

/// A declared command, and the `camelCase` key of each of its fields.
struct CommandType {
    variant: Variant,
    keys: Vec<String>,
}

/// Every command, by the value of its `type` property.
static COMMAND_TYPES: LazyLock<BTreeMap<String, CommandType>> = LazyLock::new(|| {
    let get_key = |field: &Field| match field.field_type {
        FieldType::Pose => "position".to_owned(),
        _ => field.name.to_lower_camel_case(),
    };
    let make_entry = |variant: Variant| {
        let keys = variant.fields.iter().map(get_key).collect();
        (variant.name.to_lower_camel_case(), CommandType { variant, keys })
    };
    Command::variants().into_iter().map(make_entry).collect()
});

pub fn parse_all(json: &str) -> Result<Vec<Command>> {
    parse::<Vec<Object>>(json)?.into_iter().map(read_command).collect()
}

fn read_command(mut object: Object) -> Result<Command> {
    let name: String = take_property(&mut object, "type")?.ok_or_else(|| report_missing("type"))?;
    let Some(CommandType { variant, keys }) = COMMAND_TYPES.get(&name) else {
        let known = COMMAND_TYPES.keys().map(String::as_str).collect::<Vec<_>>().join("`, `");
        return Err(JsError::new(&format!("unknown variant `{name}`, expected one of `{known}`")));
    };
    if variant.name == "set_setting" {
        encode_setting_value(&mut object)?;
    }
    let fields = || variant.fields.iter().zip(keys);
    let values =
        fields().map(|(field, key)| take_value(&mut object, key, field.field_type)).collect::<Result<Vec<_>>>()?;

    // A misspelt key also leaves a field missing, and the unknown key is the more useful of the two errors.
    if let Some(key) = object.keys().next() {
        return Err(JsError::new(&format!("unknown field `{key}` in a `{name}` command")));
    }
    match fields().zip(&values).find(|((field, _), value)| field.presence == Presence::Required && value.is_none()) {
        Some(((_, key), _)) => Err(report_missing(key)),
        None => Ok(Command::from_values(variant.name, values)?),
    }
}

/// Replaces the `value` of a `setSetting` command, which may be a boolean or a string, by the number that stands for it.
fn encode_setting_value(object: &mut Object) -> Result<()> {
    if let (Some(Json::String(name)), Some(value)) = (object.get("setting"), object.get("value"))
        && let Action::SetSetting { value, .. } = settings::make_action(name, value)?
    {
        object.insert("value".into(), value.map(Scalar::to_f64).into());
    }
    Ok(())
}

fn report_missing(key: &str) -> JsError {
    JsError::new(&format!("missing field `{key}`"))
}

/// Removes and converts the property `key`. Returns `None` if it is absent or `null`.
fn take_property<T: DeserializeOwned>(object: &mut Object, key: &str) -> Result<Option<T>> {
    serde_json::from_value(object.remove(key).unwrap_or_default())
        .map_err(|error| JsError::new(&format!("`{key}`: {error}")))
}

/// Removes the properties that hold a field of type `field_type`.
fn take_value(object: &mut Object, key: &str, field_type: FieldType) -> Result<Option<Value>> {
    Ok(match field_type {
        FieldType::Boolean => take_property(object, key)?.map(Value::Boolean),
        FieldType::Integer { max } => match take_property(object, key)? {
            Some(integer) if integer > max => return Err(must_be(key, &format!("a whole number from 0 to {max}"))),
            integer => integer.map(Value::Integer),
        },
        FieldType::Number => take_property(object, key)?.map(|Number(number)| Value::Number(number)),
        FieldType::Vector | FieldType::Direction => {
            take_property(object, key)?.map(|Vector(vector)| Value::Vector(vector))
        }
        FieldType::Choice { names, .. } => match take_property::<String>(object, key)? {
            Some(given) => {
                let name = names.iter().find(|name| **name == given);
                Some(Value::Choice(name.ok_or_else(|| must_be(key, &format!("one of {names:?}")))?))
            }
            None => None,
        },
        FieldType::Character => take_property(object, key)?.map(Value::Character),
        FieldType::Collider => take_property(object, key)?.map(Value::Collider),
        FieldType::Shape => take_property(object, key)?.map(Value::Shape),
        FieldType::Profile => take_property(object, key)?.map(Value::Profile),
        FieldType::Pose => match (take_property(object, key)?, take_property::<Turn>(object, "rotation")?) {
            (None, Some(_)) => return Err(report_missing(key)),
            (position, rotation) => position.map(|position| Value::Pose(pose(position, rotation))),
        },
        FieldType::Surface => {
            take_property::<SurfaceObject>(object, key)?.map(|surface| Value::Surface(surface.into()))
        }
        FieldType::Settings => match take_property::<Object>(object, key)? {
            Some(changes) => Some(Value::Settings(settings::from_json(&changes)?.into())),
            None => None,
        },
        FieldType::Obstacle | FieldType::Refusal => None,
    })
}

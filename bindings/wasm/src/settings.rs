//! Settings as one flat object, by the crate's own table of names.

use crate::Result;
use crate::convert::{Named, must_be, parse, scalar, whole};
use serde_json::{Map, Value, json};
use surefoot::limits::MAX_TICK_RATE;
use surefoot::schema::{Choice, FieldType, Setting};
use surefoot::{Action, Preset, SettingValue, Settings, SettingsError};
use wasm_bindgen::prelude::*;

/// The defaults, with these changes.
pub fn from_json(changes: &Map<String, Value>) -> Result<Settings> {
    let mut settings = Settings::default();
    for (name, value) in changes {
        settings.set(name, read_value(name, value)?).map_err(|error| describe_error(name, error))?;
    }
    Ok(settings)
}

/// The action that gives one character's setting `name` this `value`.
pub fn make_action(name: &str, value: &Value) -> Result<Action> {
    Action::set_setting(name, read_value(name, value)?).map_err(|error| describe_error(name, error))
}

fn read_value<'a>(name: &str, value: &'a Value) -> Result<SettingValue<'a>> {
    match (value, value.as_f64()) {
        (_, Some(number)) => Ok(SettingValue::Number(scalar(name, number)?)),
        (Value::Bool(flag), _) => Ok(SettingValue::Flag(*flag)),
        (Value::String(word), _) => Ok(SettingValue::Word(word)),
        _ => Err(must_be(name, "a number, a boolean or a string")),
    }
}

fn describe_error(name: &str, error: SettingsError) -> JsError {
    JsError::new(&format!("{name}: {error}"))
}

pub fn to_json(settings: &Settings) -> String {
    describe(settings).to_string()
}

pub fn describe(settings: &Settings) -> Value {
    let entry = |&name: &&str| {
        let value = match settings.get(name)? {
            SettingValue::Number(number) => json!(number.to_f64()),
            SettingValue::Flag(flag) => json!(flag),
            SettingValue::Word(word) => json!(word),
        };
        Some((name.to_owned(), value))
    };
    Value::Object(Settings::NAMES.iter().filter_map(entry).collect())
}

#[wasm_bindgen]
pub fn default_settings() -> String {
    to_json(&Settings::default())
}

#[wasm_bindgen]
pub fn resolve_settings(changes: &str) -> Result<String> {
    let settings = from_json(&parse(changes)?)?;
    settings.validate()?;
    Ok(to_json(&settings))
}

#[wasm_bindgen]
pub fn describe_settings() -> Result<String> {
    // The declarations are one flat list, and only the serialised struct shows which group holds each.
    let groups: Map<String, Value> = serde_json::from_value(serde_json::to_value(Settings::default())?)?;
    let describe_setting = |setting: &Setting| {
        let group = groups.iter().find_map(|(group, fields)| fields.get(setting.name).map(|_| group));
        let (type_name, choice) = match setting.field_type {
            FieldType::Boolean => ("boolean", None),
            FieldType::Integer { .. } => ("integer", None),
            FieldType::Choice { type_name, names } => ("choice", Some(json!({ "name": type_name, "values": names }))),
            _ => ("number", None),
        };
        json!({
            "name": setting.name,
            "group": group,
            "documentation": setting.documentation.split_whitespace().collect::<Vec<_>>().join(" "),
            "type": type_name,
            "choice": choice,
            "isOptional": setting.is_optional,
        })
    };
    Ok(Value::from_iter(Settings::DECLARATIONS.iter().map(describe_setting)).to_string())
}

#[wasm_bindgen]
pub fn list_presets() -> Vec<String> {
    Preset::NAMES.iter().map(ToString::to_string).collect()
}

#[wasm_bindgen]
pub fn prop_settings(radius: f64, height: f64, mass: f64, friction: f64) -> Result<String> {
    let (radius, height) = (scalar("radius", radius)?, scalar("height", height)?);
    let settings = Settings::barrel(radius, height, scalar("mass", mass)?, scalar("friction", friction)?);
    settings.validate()?;
    Ok(to_json(&settings))
}

#[wasm_bindgen]
pub fn preset_settings(name: String, tick_rate: f64) -> Result<String> {
    let Named(preset) = Named::<Preset>::try_from(name).map_err(|message| JsError::new(&message))?;
    match whole("tickRate", tick_rate)? {
        tick_rate @ 1..=MAX_TICK_RATE => Ok(to_json(&preset.settings(tick_rate))),
        _ => Err(must_be("tickRate", &format!("from 1 to {MAX_TICK_RATE}"))),
    }
}

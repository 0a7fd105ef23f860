//! A node's `extras`, flattened into the properties of an entity.

use crate::Entity;
use crate::import::Cause;
use crate::import::assembly::Assembly;
use crate::import::limits::{MAX_EXTRAS_BYTES, within};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use serde_json::value::RawValue;
use serde_json::{Number, Value};

/// Sets a property for each leaf of `extras`. Nested keys and array indices are joined with dots, except that an array
/// of numbers is one value, separated by spaces. So the result does not depend on how the JSON is formatted.
pub fn read_extras(extras: &RawValue, entity: &mut Entity, assembly: &mut Assembly) -> Result<(), Cause> {
    within(extras.get().len(), MAX_EXTRAS_BYTES, "bytes in its `extras`")?;
    match serde_json::from_str(extras.get())? {
        Value::Object(members) => members.iter().try_for_each(|(key, value)| flatten(key, value, entity, assembly)),
        value => flatten("extras", &value, entity, assembly),
    }
}

/// The recursion is bounded by `serde_json`, which refuses more than 128 levels.
fn flatten(key: &str, value: &Value, entity: &mut Entity, assembly: &mut Assembly) -> Result<(), Cause> {
    // An empty container sets no property, so the cost of building its key is counted here.
    assembly.steps.spend(key.len())?;
    let mut flatten_child = |name: &str, child| flatten(&format!("{key}.{name}"), child, entity, assembly);
    let text = match value {
        Value::Null => return Ok(()),
        Value::Bool(flag) => flag.to_string(),
        Value::Number(number) => format_number(number),
        Value::String(text) => text.clone(),
        Value::Object(members) => return members.iter().try_for_each(|(name, child)| flatten_child(name, child)),
        Value::Array(items) => match items.iter().map(Value::as_number).collect::<Option<Vec<_>>>() {
            Some(numbers) => numbers.into_iter().map(format_number).collect::<Vec<_>>().join(" "),
            None => {
                return items.iter().zip(0..).try_for_each(|(child, index)| flatten_child(&format!("{index}"), child));
            }
        },
    };
    assembly.set_property(entity, key, &text)
}

/// The shortest text that parses to the same value. It is the same for `1`, `1.0` and `1e0`.
fn format_number(number: &Number) -> String {
    match number.as_f64().filter(|_| number.is_f64()) {
        Some(value) if value == 0.0 || (1e-9..1e18).contains(&value.abs()) => format!("{value}"),
        Some(value) => format!("{value:e}"),
        None => number.to_string(),
    }
}

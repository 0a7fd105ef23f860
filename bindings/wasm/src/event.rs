//! Writes events as JSON, in the form that the generated `TickEvent` type in `js/declarations.ts` describes.

use crate::{level, read, settings};
use heck::ToLowerCamelCase;
use serde_json::{Value as Json, json};
use surefoot::Event;
use surefoot::schema::Value;

/// `None` if there are no events, so that most ticks make no text.
pub fn list_events(events: &[Event]) -> Option<String> {
    (!events.is_empty()).then(|| Json::from_iter(events.iter().map(to_json)).to_string())
}

pub fn to_json(event: &Event) -> Json {
    let name = event.kind.name().to_lower_camel_case();
    let mut object = json!({ "type": name, "tick": event.tick, "character": event.character });
    for (name, value) in event.kind.values() {
        object[name.to_lower_camel_case()] = value.map_or(Json::Null, convert_value);
    }
    object
}

fn convert_value(value: Value) -> Json {
    match value {
        Value::Boolean(boolean) => json!(boolean),
        Value::Integer(integer) => json!(integer),
        Value::Number(number) => json!(number.to_f64()),
        Value::Vector(vector) => json!(vector.to_f64()),
        Value::Direction(direction) => json!(direction.to_f64()),
        Value::Choice(name) => json!(name),
        Value::Character(id) => json!(id),
        Value::Collider(id) => json!(id),
        Value::Shape(id) => json!(id),
        Value::Profile(id) => json!(id),
        Value::Pose(pose) => json!({ "position": pose.position.to_f64(), "rotation": pose.rotation.to_f64() }),
        Value::Surface(surface) => level::describe_surface(&surface),
        Value::Settings(settings) => settings::describe(&settings),
        Value::Obstacle(obstacle) => read::obstacle(obstacle),
        Value::Refusal(refusal) => json!(refusal.to_string()),
    }
}

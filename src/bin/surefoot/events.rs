//! `surefoot events`.

use crate::failure::Outcome;
use crate::playback::PlaybackArguments;
use crate::terminal::{print_json, say};
use clap::builder::PossibleValuesParser;
use serde_json::{Value as Json, json};
use surefoot::math::Vec3;
use surefoot::schema::Value;
use surefoot::{Event, EventKind, Obstacle};

/// List the events of a replay or a desync dump, one a line
#[derive(clap::Args)]
pub struct Arguments {
    /// Print one JSON object for each event
    #[arg(long)]
    json: bool,
    /// List only the events of these characters
    #[arg(long = "character", value_name = "ID", value_delimiter = ',')]
    characters: Vec<u32>,
    /// List only these kinds of event
    #[arg(long = "kind", value_name = "KIND", value_delimiter = ',', value_parser = create_kind_parser())]
    kinds: Vec<String>,
    #[command(flatten)]
    playback: PlaybackArguments,
}

fn create_kind_parser() -> PossibleValuesParser {
    PossibleValuesParser::new(EventKind::variants().iter().map(|variant| variant.name))
}

pub fn execute(Arguments { json, characters, kinds, playback }: &Arguments) -> Outcome {
    let is_selected = |event: &&Event| {
        (characters.is_empty() || event.character.is_some_and(|id| characters.contains(&id.0)))
            && (kinds.is_empty() || kinds.iter().any(|kind| kind == event.kind.name()))
    };
    let print_event = if *json { print_as_json } else { print_as_text };
    let mut playback = playback.open()?;
    playback.play(None, |simulation| simulation.events().iter().filter(is_selected).try_for_each(print_event))?;
    playback.check_ending()
}

fn print_as_json(event: &Event) -> Outcome {
    let mut line =
        json!({ "tick": event.tick, "character": event.character.map(|id| id.0), "kind": event.kind.name() });
    for (name, value) in event.kind.values() {
        line[name] = value.as_ref().map_or(Json::Null, convert_to_json);
    }
    print_json(&line)
}

fn print_as_text(event: &Event) -> Outcome {
    let character = event.character.map_or(String::new(), |id| format!(", character {}", id.0));
    let format_field = |(name, value): (_, Option<Value>)| Some(format!(", {name} {}", convert_to_text(&value?)));
    let fields: String = event.kind.values().into_iter().filter_map(format_field).collect();
    say!("tick {}{character}: {}{fields}", event.tick, event.kind.name())
}

fn convert_to_json(value: &Value) -> Json {
    match value {
        Value::Boolean(flag) => json!(flag),
        Value::Integer(integer) => json!(integer),
        Value::Number(number) => json!(number.to_f64()),
        Value::Vector(vector) => json!(vector.to_f64()),
        Value::Direction(direction) => json!(direction.to_f64()),
        Value::Choice(name) => json!(name),
        Value::Character(id) => json!(id.0),
        Value::Collider(id) => json!(id.0),
        Value::Shape(id) => json!(id.0),
        Value::Profile(id) => json!(id.0),
        Value::Obstacle(Obstacle::Collider(id)) => json!({ "collider": id.0 }),
        Value::Obstacle(Obstacle::Character(id)) => json!({ "character": id.0 }),
        Value::Refusal(refusal) => json!(refusal.to_string()),
        // Only commands have these.
        Value::Pose(_) | Value::Surface(_) | Value::Settings(_) => json!(format!("{value:?}")),
    }
}

fn convert_to_text(value: &Value) -> String {
    let format_vector = |Vec3 { x, y, z }| format!("({x:.3}, {y:.3}, {z:.3})");
    match value {
        Value::Number(number) => format!("{number:.3}"),
        Value::Vector(vector) => format_vector(*vector),
        Value::Direction(direction) => format_vector(*direction * surefoot::math::Scalar::ONE),
        Value::Choice(name) => name.to_string(),
        Value::Obstacle(Obstacle::Collider(id)) => format!("collider {}", id.0),
        Value::Obstacle(Obstacle::Character(id)) => format!("character {}", id.0),
        _ => convert_to_json(value).to_string(),
    }
}

//! A level's entities, as `js/level.ts` describes them.

use crate::Result;
use crate::convert::{Number, Turn, Vector, parse, pose};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use surefoot::math::Scalar;
use surefoot::{ColliderId, Entity};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
struct EntityObject {
    class: String,
    name: String,
    position: Vector,
    rotation: Option<Turn>,
    properties: BTreeMap<String, String>,
    unit_length: Option<Number>,
    colliders: Vec<ColliderId>,
}

pub fn from_json(json: &str) -> Result<Entity> {
    let EntityObject { class, name, position, rotation, properties, unit_length, colliders } = parse(json)?;
    let unit_length = unit_length.map_or(Scalar::ONE, |length| length.0);
    Ok(Entity { class, name, pose: pose(position, rotation), properties, unit_length, colliders })
}

pub fn to_json(Entity { class, name, pose, properties, unit_length, colliders }: &Entity) -> Value {
    json!({
        "class": class,
        "name": name,
        "position": pose.position.to_f64(),
        "rotation": pose.rotation.to_f64(),
        "properties": properties,
        "unitLength": unit_length.to_f64(),
        "colliders": colliders,
    })
}

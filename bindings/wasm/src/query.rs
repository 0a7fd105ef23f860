//! Queries, with their hits packed as `js/queries.ts` unpacks them.

use crate::Result;
use crate::convert::{Turn, Vector, direction, must_be, parse, pose, scalar, vector};
use serde::Deserialize;
use surefoot::{Capsule, CharacterId, ColliderId, Filter, Hit, Obstacle, OrientedBox, Simulation};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Query {
    Ray,
    Sweep,
    Overlaps,
    ClosestPoint,
    SweepBox,
    OverlapsBox,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
struct FilterObject {
    mask: Option<u32>,
    sensors: Option<bool>,
    characters: Option<bool>,
    hitboxes: Option<bool>,
    player_clip: Option<bool>,
    skip_colliders: Vec<ColliderId>,
    skip_characters: Vec<CharacterId>,
}

pub fn ask(simulation: &Simulation, query: Query, numbers: &[f64], filter: Option<&str>) -> Result<Vec<f64>> {
    let (filter, default) = (filter.map(parse::<FilterObject>).transpose()?.unwrap_or_default(), Filter::default());
    let world = simulation.world().with_filter(Filter {
        mask: filter.mask.unwrap_or(default.mask),
        sensors: filter.sensors.unwrap_or(default.sensors),
        characters: filter.characters.unwrap_or(default.characters),
        hitboxes: filter.hitboxes.unwrap_or(default.hitboxes),
        player_clip: filter.player_clip.unwrap_or(default.player_clip),
        skip_colliders: &filter.skip_colliders,
        skip_characters: &filter.skip_characters,
    });
    Ok(match (query, numbers.as_chunks::<3>()) {
        (Query::Ray, ([origin, way], &[reach])) => pack(world.cast_ray(
            vector("origin", origin)?,
            direction("direction", way)?,
            scalar("maxDistance", reach)?,
        )?),
        (Query::Sweep, ([position, up, displacement], &[radius, height])) => {
            pack(world.sweep(&capsule(position, up, radius, height)?, vector("displacement", displacement)?)?)
        }
        (Query::Overlaps, ([position, up], &[radius, height])) => {
            pack(world.overlaps(&capsule(position, up, radius, height)?)?)
        }
        (Query::ClosestPoint, ([point], &[reach])) => {
            pack(world.closest_point(vector("point", point)?, scalar("maxDistance", reach)?)?)
        }
        (Query::SweepBox, ([displacement, position, size, ..], _)) => {
            pack(world.sweep_box(&make_box(position, size, &numbers[9..])?, vector("displacement", displacement)?)?)
        }
        (Query::OverlapsBox, ([position, size, ..], _)) => {
            pack(world.overlaps_box(&make_box(position, size, &numbers[6..])?)?)
        }
        _ => return Err(must_be("a vector", "three numbers")),
    })
}

fn capsule(position: &[f64], up: &[f64], radius: f64, height: f64) -> Result<Capsule> {
    Ok(Capsule {
        position: vector("position", position)?,
        up: direction("up", up)?,
        radius: scalar("radius", radius)?,
        height: scalar("height", height)?,
    })
}

fn make_box(position: &[f64], size: &[f64], rotation: &[f64]) -> Result<OrientedBox> {
    let rotation = Turn::try_from(rotation.to_vec()).map_err(JsError::new)?;
    Ok(OrientedBox { pose: pose(Vector(vector("position", position)?), Some(rotation)), size: vector("size", size)? })
}

fn pack(hits: impl IntoIterator<Item = Hit>) -> Vec<f64> {
    let pack = |hit: Hit| {
        let (is_character, id) = match hit.obstacle {
            Obstacle::Collider(id) => (0.0, id.0),
            Obstacle::Character(id) => (1.0, id.0),
        };
        let vectors = [hit.point.to_f64(), hit.normal.to_f64(), hit.surface_normal.to_f64()].into_iter().flatten();
        [is_character, id.into(), hit.hitbox.map_or(-1.0, f64::from), hit.distance.to_f64()].into_iter().chain(vectors)
    };
    hits.into_iter().flat_map(pack).collect()
}

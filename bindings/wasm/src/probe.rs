//! The ground, wall, ledge and water queries, as `js/probe.ts` calls them.

use crate::Result;
use crate::convert::{Number, Vector, direction, parse, whole};
use serde::Deserialize;
use serde_json::{Value, json};
use surefoot::{CharacterId, Ledge, ProbeHit, Refusal, Simulation};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Ground { max_distance: Number },
    Wall { max_distance: Number },
    Ledge { direction: Vec<f64>, max_distance: Number, max_height: Number },
    Submersion,
}

/// `arguments` is a JSON array: a [`Request`], and the position of the feet or `null`.
pub fn run_probe(simulation: &Simulation, character: f64, arguments: &str) -> Result<Option<Value>> {
    let (id, (request, position)) =
        (CharacterId(whole("character", character)?), parse::<(_, Option<Vector>)>(arguments)?);
    let probe = simulation.probe(id).ok_or(Refusal::UnknownCharacter(id))?;
    let probe = position.map_or(Ok(probe), |position| probe.with_position(position.0))?;
    Ok(match request {
        Request::Ground { max_distance } => probe.find_ground(max_distance.0)?.map(describe_hit),
        Request::Wall { max_distance } => probe.find_wall(max_distance.0)?.map(describe_hit),
        Request::Ledge { direction: heading, max_distance, max_height } => {
            probe.find_ledge(direction("direction", &heading)?, max_distance.0, max_height.0)?.map(describe_ledge)
        }
        Request::Submersion => Some(json!(probe.measure_submersion().to_f64())),
    })
}

fn describe_hit(hit: ProbeHit) -> Value {
    json!({
        "collider": hit.collider,
        "point": hit.point.to_f64(),
        "normal": hit.normal.to_f64(),
        "distance": hit.distance.to_f64(),
    })
}

fn describe_ledge(ledge: Ledge) -> Value {
    json!({
        "collider": ledge.collider,
        "point": ledge.point.to_f64(),
        "normal": ledge.normal.to_f64(),
        "height": ledge.height.to_f64(),
        "standingPosition": ledge.standing_position.to_f64(),
    })
}

//! Building, reading and describing levels.

use crate::convert::{Named, Number, Turn, Vector, parse, pose, whole};
use crate::files::Files;
use crate::{Result, entity};
use serde::Deserialize;
use serde_json::{Value, json};
use surefoot::import::{self, GameMode, Options};
use surefoot::math::{Angle, Pose, Scalar, Vec3};
use surefoot::schema::Choice;
use surefoot::{
    Collider, ColliderId, Form, Heightfield, LevelError, Motion, Shape, ShapeId, SpawnPoint, Surface, Volume, Waypoint,
};
use wasm_bindgen::prelude::*;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
enum ShapeObject {
    Box {
        size: Vector,
    },
    Sphere {
        radius: Number,
    },
    Capsule {
        radius: Number,
        height: Number,
    },
    Cylinder {
        radius: Number,
        height: Number,
    },
    Hull {
        points: Vec<Number>,
    },
    Compound {
        hulls: Vec<Vec<Number>>,
    },
    Mesh {
        vertices: Vec<Number>,
        indices: Vec<u32>,
    },
    Heightfield {
        columns: usize,
        cell_size: [Number; 2],
        heights: Vec<Number>,
        holes: Option<Vec<[usize; 2]>>,
        sheet: Option<bool>,
    },
}

fn triples<'a, T>(name: &str, flat: &'a [T]) -> Result<&'a [[T; 3]]> {
    match flat.as_chunks() {
        (triples, []) => Ok(triples),
        _ => Err(JsError::new(&format!("`{name}` has {} numbers, which is not a multiple of three", flat.len()))),
    }
}

fn points(name: &str, flat: &[Number]) -> Result<Vec<Vec3>> {
    Ok(triples(name, flat)?.iter().map(|&point| Vector::from(point).0).collect())
}

impl ShapeObject {
    fn build(self) -> Result<Shape> {
        Ok(Shape::new(match self {
            Self::Box { size } => Form::Cuboid { size: size.0 },
            Self::Sphere { radius } => Form::Sphere { radius: radius.0 },
            Self::Capsule { radius, height } => Form::Capsule { radius: radius.0, height: height.0 },
            Self::Cylinder { radius, height } => Form::Cylinder { radius: radius.0, height: height.0 },
            Self::Hull { points: flat } => Form::Hull { points: points("points", &flat)? },
            Self::Compound { hulls } => {
                let hulls = hulls.iter().map(|flat| points("hulls", flat)).collect::<Result<_>>()?;
                Form::Compound { hulls, vertices: Vec::new(), triangles: Vec::new() }
            }
            Self::Mesh { vertices, indices } => {
                Form::Mesh { vertices: points("vertices", &vertices)?, triangles: triples("indices", &indices)?.into() }
            }
            Self::Heightfield { columns, cell_size, heights, holes, sheet } => {
                let heights: Vec<Scalar> = heights.iter().map(|height| height.0).collect();
                let field = Heightfield::new(columns, cell_size.map(|size| size.0), &heights)?;
                let field = field.with_holes(holes.unwrap_or_default())?;
                Form::Heightfield(if sheet == Some(true) { field.into_sheet() } else { field })
            }
        })?)
    }
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SurfaceObject {
    layers: Option<u32>,
    tag: Option<u32>,
    sensor: Option<bool>,
    one_way: Option<bool>,
    conveyor: Option<Vector>,
    grip: Option<Number>,
    dynamic_mass: Option<Number>,
    volume: Option<Named<Volume>>,
    player_clip: Option<bool>,
}

impl From<SurfaceObject> for Surface {
    fn from(object: SurfaceObject) -> Self {
        let default = Self::default();
        Self {
            layers: object.layers.unwrap_or(default.layers),
            tag: object.tag.unwrap_or(default.tag),
            sensor: object.sensor.unwrap_or(default.sensor),
            one_way: object.one_way.unwrap_or(default.one_way),
            conveyor: object.conveyor.map_or(default.conveyor, |velocity| velocity.0),
            grip: object.grip.map_or(default.grip, |grip| grip.0),
            dynamic_mass: object.dynamic_mass.map(|mass| mass.0),
            volume: object.volume.map(|volume| volume.0),
            player_clip: object.player_clip.unwrap_or(default.player_clip),
        }
    }
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
enum MotionObject {
    Constant { velocity: Option<Vector>, spin: Option<Vector> },
    Waypoints { waypoints: Vec<WaypointObject> },
    Driven {},
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WaypointObject {
    position: Vector,
    rotation: Option<Turn>,
    seconds: Number,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ColliderObject {
    shape: ShapeId,
    position: Option<Vector>,
    rotation: Option<Turn>,
    motion: Option<MotionObject>,
    surface: Option<SurfaceObject>,
    enabled: Option<bool>,
    name: Option<String>,
}

impl From<ColliderObject> for Collider {
    fn from(object: ColliderObject) -> Self {
        let leg = |leg: WaypointObject| Waypoint {
            pose: pose(leg.position, leg.rotation.or(object.rotation)),
            seconds: leg.seconds.0,
        };
        let motion = object.motion.map(|motion| match motion {
            MotionObject::Constant { velocity, spin } => {
                Motion::Constant { velocity: velocity.unwrap_or_default().0, spin: spin.unwrap_or_default().0 }
            }
            MotionObject::Waypoints { waypoints } => Motion::Waypoints(waypoints.into_iter().map(leg).collect()),
            MotionObject::Driven {} => Motion::Driven,
        });
        Self {
            shape: object.shape,
            pose: pose(object.position.unwrap_or_default(), object.rotation),
            motion: motion.unwrap_or_default(),
            surface: object.surface.unwrap_or_default().into(),
            enabled: object.enabled.unwrap_or(true),
            name: object.name.unwrap_or_default(),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SpawnPointObject {
    name: Option<String>,
    position: Vector,
    yaw: Option<Number>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct OptionsObject {
    scale: Option<f64>,
    cell_size: Option<[f64; 2]>,
    max_height: Option<f64>,
    columns: Option<usize>,
    max_triangles: Option<usize>,
    game_mode: Option<Named<GameMode>>,
    all_meshes: Option<bool>,
    position: Option<Vector>,
    rotation: Option<Turn>,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct LevelBuilder(pub(crate) surefoot::LevelBuilder);

#[wasm_bindgen]
impl LevelBuilder {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add_shape(&mut self, shape: &str) -> Result<u32> {
        Ok(self.0.add_shape(parse::<ShapeObject>(shape)?.build()?)?.0)
    }

    pub fn add_collider(&mut self, collider: &str) -> Result<u32> {
        Ok(self.0.add_collider(parse::<ColliderObject>(collider)?.into())?.0)
    }

    pub fn add_spawn_point(&mut self, point: &str) -> Result<()> {
        let SpawnPointObject { name, position, yaw } = parse(point)?;
        let yaw = Angle::from_degrees(yaw.unwrap_or_default().0);
        Ok(self.0.add_spawn_point(SpawnPoint { name: name.unwrap_or_default(), position: position.0, yaw })?)
    }

    pub fn add_entity(&mut self, entity: &str) -> Result<()> {
        Ok(self.0.add_entity(entity::from_json(entity)?)?)
    }

    pub fn add_to_group(&mut self, name: &str, colliders: &str) -> Result<()> {
        Ok(self.0.add_to_group(name, &parse::<Vec<ColliderId>>(colliders)?)?)
    }

    /// Adds what a level file holds, and gives the importer's warnings.
    pub fn add_file(&mut self, name: &str, bytes: &[u8], options: &str, buffers: Files) -> Result<Vec<String>> {
        let OptionsObject {
            scale,
            cell_size,
            max_height,
            columns,
            max_triangles,
            game_mode,
            all_meshes,
            position,
            rotation,
        } = parse(options)?;
        let (game_mode, all_meshes) = (game_mode.map(|mode| mode.0), all_meshes.unwrap_or(false));
        let options = Options { scale, cell_size, max_height, columns, max_triangles, game_mode, all_meshes };
        let mut file = import::read_bytes_with_buffers(name, bytes, &buffers.list_under(""), &options)?;
        file.place(pose(position.unwrap_or_default(), rotation));
        file.add_to(&mut self.0, Pose::default())?;
        Ok(file.warnings().iter().map(ToString::to_string).collect())
    }

    pub fn build(&self) -> Level {
        Level(self.0.clone().build())
    }
}

#[wasm_bindgen]
pub fn is_baked_level(prefix: &[u8]) -> bool {
    prefix.starts_with(&surefoot::Level::MAGIC)
}

#[wasm_bindgen]
pub struct Level(pub(crate) surefoot::Level);

#[wasm_bindgen]
impl Level {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(Self(surefoot::Level::from_bytes(bytes)?))
    }

    /// Another handle to this level, for a call that takes ownership.
    pub fn share(&self) -> Self {
        Self(self.0.clone())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    pub fn fingerprint(&self) -> String {
        self.0.fingerprint().to_string()
    }

    pub fn bounds(&self) -> String {
        json!(self.0.bounds().map(|bounds| json!({ "min": bounds.min.to_f64(), "max": bounds.max.to_f64() })))
            .to_string()
    }

    pub fn colliders(&self) -> String {
        let describe = |(collider, id): (&Collider, u32)| {
            let mut object = describe(id, collider.shape, &collider.pose, &collider.surface);
            object["name"] = json!(collider.name);
            object
        };
        Value::from_iter(self.0.colliders().iter().zip(0..).map(describe)).to_string()
    }

    pub fn find(&self, name: &str) -> Vec<u32> {
        self.0.find(name).map(|id| id.0).collect()
    }

    pub fn entities(&self, name: Option<String>) -> String {
        match name {
            Some(name) => Value::from_iter(self.0.find_entities(&name).map(entity::to_json)),
            None => Value::from_iter(self.0.entities().iter().map(entity::to_json)),
        }
        .to_string()
    }

    pub fn owner(&self, collider: f64) -> Result<Option<String>> {
        let index = self.0.owner(ColliderId(whole("collider", collider)?));
        Ok(index.map(|index| entity::to_json(&self.0.entities()[index]).to_string()))
    }

    pub fn movers(&self) -> Vec<u32> {
        self.0.movers().iter().map(|id| id.0).collect()
    }

    pub fn spawn_points(&self) -> String {
        let describe = |SpawnPoint { name, position, yaw }: &SpawnPoint| json!({ "name": name, "position": position.to_f64(), "yaw": yaw.to_degrees().to_f64() });
        Value::from_iter(self.0.spawn_points().iter().map(describe)).to_string()
    }

    pub fn shape_type(&self, shape: f64) -> Result<String> {
        let name = match self.shape(shape)?.form() {
            Form::Cuboid { .. } => "box",
            Form::Sphere { .. } => "sphere",
            Form::Capsule { .. } => "capsule",
            Form::Cylinder { .. } => "cylinder",
            Form::Hull { .. } => "hull",
            Form::Compound { .. } => "compound",
            Form::Mesh { .. } => "mesh",
            Form::Heightfield(_) => "heightfield",
        };
        Ok(name.into())
    }

    pub fn triangles(&self, shape: f64) -> Result<Vec<f32>> {
        let mut coordinates = Vec::new();
        self.shape(shape)?.for_each_triangle(|corners| {
            coordinates.extend(corners.into_iter().flat_map(Vec3::to_f64).map(|coordinate| coordinate as f32));
        });
        Ok(coordinates)
    }

    fn shape(&self, id: f64) -> Result<&Shape> {
        let id = ShapeId(whole("shape", id)?);
        Ok(self.0.shape(id).ok_or(LevelError::UnknownShape(id))?)
    }
}

/// What a collider of the level and a placed one have in common.
pub fn describe(id: u32, shape: ShapeId, pose: &Pose, surface: &Surface) -> Value {
    json!({
        "id": id,
        "shape": shape,
        "position": pose.position.to_f64(),
        "rotation": pose.rotation.to_f64(),
        "surface": describe_surface(surface),
    })
}

pub fn describe_surface(surface: &Surface) -> Value {
    json!({
        "layers": surface.layers,
        "tag": surface.tag,
        "sensor": surface.sensor,
        "oneWay": surface.one_way,
        "conveyor": surface.conveyor.to_f64(),
        "grip": surface.grip.to_f64(),
        "dynamicMass": surface.dynamic_mass.map(Scalar::to_f64),
        "volume": surface.volume.map(Choice::name),
        "playerClip": surface.player_clip,
    })
}

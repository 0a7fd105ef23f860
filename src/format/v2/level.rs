//! The body of a baked level.

use super::primitives::{Angle, Pose, Scalar, Vec3};
use crate::codec::DecodeError;
use crate::format::v1::{Grid, Motion, Waypoint};
use crate::format::wire::{Wire, map_enum, map_struct, map_values, wire_enums, wire_structs};
use crate::level::{self, LevelBuilder, LevelError, LevelParts};
use crate::shape::{self, Heightfield, Shape};
use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

map_struct!(Waypoint for level::Waypoint { pose, seconds });
map_enum!(Motion for level::Motion { Fixed, Constant { velocity, spin }, Waypoints(path), Driven });

map_values! {
    BTreeMap<String, String> as Vec<(String, String)>,
        |properties| properties.clone().into_iter().collect(),
        |pairs| Ok(pairs.into_iter().collect());
}

wire_enums! {
    Volume for level::Volume { Water, Ladder }
}

wire_structs! {
    Surface for level::Surface {
        layers: u32,
        tag: u32,
        sensor: bool,
        one_way: bool,
        conveyor: Vec3,
        grip: Scalar,
        dynamic_mass: Option<Scalar>,
        volume: Option<Volume>,
        player_clip: bool,
    }

    Collider for level::Collider {
        shape: u32,
        pose: Pose,
        motion: Motion,
        surface: Surface,
        enabled: bool,
        name: String,
    }

    SpawnPoint for level::SpawnPoint {
        name: String,
        position: Vec3,
        yaw: Angle,
    }

    Entity for level::Entity {
        class: String,
        name: String,
        pose: Pose,
        properties: Vec<(String, String)>,
        unit_length: Scalar,
        colliders: Vec<u32>,
    }
}

/// Large arrays are borrowed for encoding.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Form<'a> {
    Cuboid { size: Vec3 },
    Sphere { radius: Scalar },
    Capsule { radius: Scalar, height: Scalar },
    Cylinder { radius: Scalar, height: Scalar },
    Hull { points: Vec<Vec3> },
    Mesh { vertices: Vec<Vec3>, triangles: Cow<'a, [[u32; 3]]> },
    Heightfield(Grid<'a>),
    Compound { hulls: Vec<Vec<Vec3>>, vertices: Vec<Vec3>, triangles: Cow<'a, [[u32; 3]]> },
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Level<'a> {
    pub shapes: Vec<Form<'a>>,
    pub colliders: Vec<Collider>,
    pub spawn_points: Vec<SpawnPoint>,
    pub entities: Vec<Entity>,
    /// The name and the members of each group.
    pub groups: Vec<(String, Vec<u32>)>,
}

impl<'a> Level<'a> {
    pub fn from_parts(LevelParts { shapes, colliders, spawn_points, entities, groups }: &'a LevelParts) -> Self {
        let shapes = shapes.iter().map(|shape| convert_form_to_wire(shape.form())).collect();
        let groups = groups.iter().map(|(name, ids)| (name.clone(), ids.iter().map(Wire::to_wire).collect())).collect();
        Self {
            shapes,
            colliders: colliders.to_wire(),
            spawn_points: spawn_points.to_wire(),
            entities: entities.to_wire(),
            groups,
        }
    }

    /// Adds every part to a builder, which validates it.
    pub fn into_builder(self) -> Result<LevelBuilder, LevelError> {
        let (Self { shapes, colliders, spawn_points, entities, groups }, mut builder) = (self, LevelBuilder::new());
        for form in shapes {
            builder.add_shape(Shape::new(convert_form_from_wire(form)?)?)?;
        }
        for collider in colliders {
            builder.add_collider(Wire::from_wire(collider)?)?;
        }
        for point in spawn_points {
            builder.add_spawn_point(Wire::from_wire(point)?)?;
        }
        for entity in entities {
            builder.add_entity(Wire::from_wire(entity)?)?;
        }
        for (name, members) in groups {
            builder.add_to_group(&name, &Vec::from_wire(members)?)?;
        }
        Ok(builder)
    }
}

fn convert_form_to_wire(form: &shape::Form) -> Form<'_> {
    use shape::Form as Live;
    match form {
        Live::Cuboid { size } => Form::Cuboid { size: size.to_wire() },
        Live::Sphere { radius } => Form::Sphere { radius: radius.to_wire() },
        Live::Capsule { radius, height } => Form::Capsule { radius: radius.to_wire(), height: height.to_wire() },
        Live::Cylinder { radius, height } => Form::Cylinder { radius: radius.to_wire(), height: height.to_wire() },
        Live::Hull { points } => Form::Hull { points: points.to_wire() },
        Live::Mesh { vertices, triangles } => Form::Mesh { vertices: vertices.to_wire(), triangles: triangles.into() },
        Live::Compound { hulls, vertices, triangles } => {
            Form::Compound { hulls: hulls.to_wire(), vertices: vertices.to_wire(), triangles: triangles.into() }
        }
        Live::Heightfield(field) => {
            let &shape::Grid { columns, rows, cell_size, solid, coarseness, ref samples, ref holes } = field.grid();
            let (cell_size, samples, holes) = (cell_size.map(|size| size.to_wire()), samples.into(), holes.into());
            Form::Heightfield(Grid { columns, rows, cell_size, solid, coarseness, samples, holes })
        }
    }
}

fn convert_form_from_wire(form: Form<'_>) -> Result<shape::Form, LevelError> {
    use shape::Form as Live;
    fn convert<W, L: Wire<W>>(wire: W) -> Result<L, DecodeError> {
        L::from_wire(wire)
    }
    Ok(match form {
        Form::Cuboid { size } => Live::Cuboid { size: convert(size)? },
        Form::Sphere { radius } => Live::Sphere { radius: convert(radius)? },
        Form::Capsule { radius, height } => Live::Capsule { radius: convert(radius)?, height: convert(height)? },
        Form::Cylinder { radius, height } => Live::Cylinder { radius: convert(radius)?, height: convert(height)? },
        Form::Hull { points } => Live::Hull { points: convert(points)? },
        Form::Mesh { vertices, triangles } => Live::Mesh { vertices: convert(vertices)?, triangles: triangles.into() },
        Form::Compound { hulls, vertices, triangles } => {
            Live::Compound { hulls: convert(hulls)?, vertices: convert(vertices)?, triangles: triangles.into() }
        }
        Form::Heightfield(Grid { columns, rows, cell_size: [width, depth], solid, coarseness, samples, holes }) => {
            let (cell_size, samples, holes) = ([convert(width)?, convert(depth)?], samples.into(), holes.into());
            let grid = shape::Grid { columns, rows, cell_size, solid, coarseness, samples, holes };
            Live::Heightfield(Heightfield::try_from(grid)?)
        }
    })
}

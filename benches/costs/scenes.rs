//! Levels, and simulations with characters in them.

use crate::geometry::{Mesh, Point, grid, hills, walls};
use surefoot::math::{Pose, Scalar, Vec3};
use surefoot::{CharacterId, Command, Heightfield, Level, LevelBuilder, ProfileId, Settings, Shape, Simulation, Spawn};

pub fn scalar(value: f64) -> Scalar {
    Scalar::from_f64(value).unwrap()
}

pub fn vector(point: Point) -> Vec3 {
    Vec3::from_f64(point).unwrap()
}

pub fn cuboid(size: Point) -> Shape {
    Shape::cuboid(vector(size)).unwrap()
}

pub fn mesh(mesh: Mesh) -> Shape {
    Shape::mesh(mesh.vertices.into_iter().map(vector).collect(), mesh.triangles).unwrap()
}

pub fn level_of(shape: Shape) -> Level {
    let mut level = Level::builder();
    level.add(shape, Pose::at(Vec3::ZERO)).unwrap();
    level.build()
}

/// A walled floor.
pub fn yard(side: f64) -> LevelBuilder {
    let mut level = Level::builder();
    for (size, centre) in walls(side).into_iter().chain([([side + 2.0, 1.0, side + 2.0], [0.0, -0.5, 0.0])]) {
        level.add(cuboid(size), Pose::at(vector(centre))).unwrap();
    }
    level
}

#[derive(Clone, Copy, PartialEq)]
pub enum Characters {
    Collide,
    PassThrough,
}

pub fn populate(level: Level, characters: Characters, places: impl Iterator<Item = [f64; 2]>, y: f64) -> Simulation {
    let (mut simulation, mut settings) = (Simulation::new(level, 60).unwrap(), Settings::default());
    settings.push.collide_with_characters = characters == Characters::Collide;
    simulation.apply(&Command::SetSettings(ProfileId(0), Box::new(settings))).unwrap();
    for ([x, z], id) in places.zip(0..) {
        simulation.apply(&Command::Spawn(Spawn::new(CharacterId(id), vector([x, y, z])))).unwrap();
    }
    simulation
}

/// Hills, sampled `side` times along each axis.
pub fn terrain(side: usize, cell_size: f64) -> Shape {
    let height = |column, row| scalar(hills(column as f64 * cell_size, row as f64 * cell_size));
    Shape::heightfield(Heightfield::from_fn(side, side, [scalar(cell_size); 2], height).unwrap())
}

/// 64 characters spread over a mesh level of `side` × `side` rooms.
pub fn rooms(side: usize) -> Simulation {
    let centres: Vec<_> = grid(side * side, Mesh::ROOM).collect();
    let places = (0..64).map(|index| centres[index * centres.len() / 64]);
    populate(level_of(mesh(Mesh::rooms(side))), Characters::PassThrough, places, Mesh::FLOOR)
}

/// Characters that collide, with 2.56 m² each.
pub fn crowd(count: usize) -> Simulation {
    const PITCH: f64 = 1.6;
    populate(yard((count as f64).sqrt().ceil() * PITCH).build(), Characters::Collide, grid(count, PITCH), 0.01)
}

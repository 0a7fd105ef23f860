//! Short ways to write a scene down. Every number here is exact: it is what a `Scalar` prints.

pub use crate::harness::scene::Scene;
pub use surefoot::math::{Pose, Rotation, Scalar, Vec3};
pub use surefoot::*;

use crate::harness::invariants::runner::check_invariants;
use crate::harness::{equivalence, levels};

/// Checks every promise, and gives the state at the end.
pub fn check(scene: &Scene) -> State {
    equivalence::check_warm_equals_cold(scene);
    equivalence::check_translation_invariance(scene, v(117_737.5, -94_190.3, 5298.2));
    check_invariants(scene).state().clone()
}

pub fn n(number: f64) -> Scalar {
    Scalar::from_f64(number).unwrap()
}

pub fn v(x: f64, y: f64, z: f64) -> Vec3 {
    Vec3::from_f64([x, y, z]).unwrap()
}

pub fn turned(position: Vec3, rotation: [i32; 4]) -> Pose {
    Pose::new(position, Rotation::from_bits(rotation).unwrap())
}

pub fn cuboid(size: Vec3) -> Shape {
    Shape::cuboid(size).unwrap()
}

/// A shape's surface as bare triangles.
pub fn hollow(shape: Shape) -> Shape {
    Shape::new(levels::mesh_of(&shape)).unwrap()
}

pub fn mesh<const N: usize>(triangles: [[Vec3; 3]; N]) -> Shape {
    Shape::new(levels::soup(&triangles)).unwrap()
}

pub fn field(columns: usize, cell_size: [f64; 2], heights: &[f64], holes: &[[usize; 2]], solid: bool) -> Shape {
    let heights: Vec<Scalar> = heights.iter().copied().map(n).collect();
    let field = Heightfield::new(columns, cell_size.map(n), &heights).unwrap().with_holes(holes.to_vec()).unwrap();
    Shape::heightfield(if solid { field } else { field.into_sheet() })
}

pub fn spawn(id: u32, position: Vec3) -> Command {
    Command::Spawn(Spawn::new(CharacterId(id), position))
}

/// The default settings, with some changed by name.
pub fn settings(profile: u16, changes: &[(&str, &str)]) -> Command {
    let mut settings = Settings::default();
    for &(name, text) in changes {
        let value = text.parse().map(SettingValue::Number).or(text.parse().map(SettingValue::Flag));
        settings.set(name, value.unwrap_or(SettingValue::Word(text))).unwrap();
    }
    Command::SetSettings(ProfileId(profile), Box::new(settings))
}

pub fn hull(points: impl Into<Vec<Vec3>>) -> Shape {
    Shape::hull(points.into()).unwrap()
}

/// A looping path whose legs all take as long.
pub fn path(seconds: f64, poses: impl IntoIterator<Item = Pose>) -> Motion {
    Motion::Waypoints(poses.into_iter().map(|pose| Waypoint { pose, seconds: n(seconds) }).collect())
}

//! Shapes, small and large, and where to query them.

use crate::geometry::{Mesh, Random};
use crate::scenes::{self, cuboid, scalar, vector};
use crate::timing::fastest;
use surefoot::math::{Direction, Scalar, Vec3};
use surefoot::{Capsule, Level, Shape, World};

const PROBES: usize = 500;
/// How far outside a shape's box a cast starts.
const STAND_OFF: Scalar = Scalar::from_int(3);

pub fn ball_of_points(count: usize, radius: f64) -> Vec<Vec3> {
    let mut random = Random(1);
    (0..count).map(|_| vector(random.on_sphere(radius))).collect()
}

pub fn shapes() -> [(&'static str, Shape); 14] {
    [
        ("box, 2 m", cuboid([2.0; 3])),
        ("box, 5 km", cuboid([5000.0, 2.0, 5000.0])),
        ("sphere, 2 m", Shape::sphere(scalar(1.0)).unwrap()),
        ("sphere, 1 km", Shape::sphere(scalar(500.0)).unwrap()),
        ("capsule, 3 m", Shape::capsule(scalar(1.0), scalar(3.0)).unwrap()),
        ("capsule, 300 m", Shape::capsule(scalar(100.0), scalar(300.0)).unwrap()),
        ("cylinder, 2 m", Shape::cylinder(scalar(1.0), scalar(2.0)).unwrap()),
        ("cylinder, 200 m", Shape::cylinder(scalar(100.0), scalar(200.0)).unwrap()),
        ("hull, 16 corners", Shape::hull(ball_of_points(16, 2.0)).unwrap()),
        ("hull, 1,000 corners", Shape::hull(ball_of_points(1000, 10.0)).unwrap()),
        ("mesh, 1,000 triangles", scenes::mesh(Mesh::rooms(2))),
        ("mesh, 240,000 triangles", scenes::mesh(Mesh::rooms(32))),
        ("heightfield, 33²", scenes::terrain(33, 1.0)),
        ("heightfield, 1,025²", scenes::terrain(1025, 1.0)),
    ]
}

/// What sweeps and overlaps are made with.
pub fn person(centre: Vec3) -> Capsule {
    const HEIGHT: Scalar = Scalar::from_ratio(18, 10);
    Capsule::upright(centre - Vec3::Y * (HEIGHT / 2), Scalar::from_ratio(3, 10), HEIGHT)
}

/// A cast that hits, and a point 0.2 m off where it does.
pub struct Probe {
    pub origin: Vec3,
    pub direction: Direction,
    pub length: Scalar,
    pub near_surface: Vec3,
}

/// Casts from above a level to a point in its box, so on a large one they are long and shallow.
pub fn probes(level: &Level) -> Vec<Probe> {
    let (world, bounds) = (World::new(level), level.bounds().unwrap());
    let (mut random, min, max) = (Random(2), bounds.min.to_f64(), bounds.max.to_f64());
    let probe = || {
        let [from, target] = [(); 2].map(|()| vector([0, 1, 2].map(|axis| random.between(min[axis], max[axis]))));
        let origin = Vec3::new(from.x, bounds.max.y + STAND_OFF, from.z);
        let (direction, length) = ((target - origin).direction()?, target.distance(origin));
        let hit = world.cast_ray(origin, direction, length).unwrap()?;
        Some(Probe { origin, direction, length, near_surface: hit.point + hit.normal * scalar(0.2) })
    };
    std::iter::repeat_with(probe).flatten().take(PROBES).collect()
}

/// The mean time of a query, in ns.
pub fn time<P, T>(probes: &[P], query: impl Fn(&P) -> T) -> u128 {
    let all = fastest(|| probes.iter().for_each(|probe| drop(std::hint::black_box(query(probe)))));
    all.as_nanos() / probes.len() as u128
}

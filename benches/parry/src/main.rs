//! Rays and capsule sweeps on each shape, beside Parry's: `cargo run --release` in this folder.

#![allow(dead_code, reason = "the modules are shared with `benches/costs`, which uses the rest")]

#[path = "../../geometry/mod.rs"]
mod geometry;
#[path = "../../costs/probes.rs"]
mod probes;
#[path = "../../costs/scenes.rs"]
mod scenes;
#[path = "../../costs/timing.rs"]
mod timing;

use parry3d::math::{Pose, Vector};
use parry3d::query::{Ray, ShapeCastOptions, cast_shapes};
use parry3d::shape::{Capsule, SharedShape};
use parry3d::utils::Array2;
use probes::{Probe, person, probes, shapes, time};
use surefoot::math::{Scalar, Vec3};
use surefoot::{Form, World};

/// Two casts agree if they go the same distance to within this many metres.
const AGREEMENT: f32 = 0.05;

fn real(value: Scalar) -> f32 {
    value.to_f64() as f32
}

fn vector(value: Vec3) -> Vector {
    value.to_array().map(real).into()
}

/// The same shape for Parry, and where it must be to match.
fn convert(form: &Form) -> (SharedShape, Pose) {
    let vectors = |points: &[Vec3]| points.iter().copied().map(vector).collect::<Vec<_>>();
    let shape = match form {
        Form::Cuboid { size } => SharedShape::cuboid(real(size.x) / 2.0, real(size.y) / 2.0, real(size.z) / 2.0),
        Form::Sphere { radius } => SharedShape::ball(real(*radius)),
        Form::Capsule { radius, height } => SharedShape::capsule_y(real(*height / 2 - *radius), real(*radius)),
        Form::Cylinder { radius, height } => SharedShape::cylinder(real(*height / 2), real(*radius)),
        Form::Hull { points } => SharedShape::convex_hull(&vectors(points)).unwrap(),
        Form::Mesh { vertices, triangles } => SharedShape::trimesh(vectors(vertices), triangles.clone()).unwrap(),
        Form::Compound { .. } => unreachable!("the benchmark has no compound shapes"),
        Form::Heightfield(field) => {
            let point = |row, column| vector(field.point(column, row).unwrap());
            let heights = Array2::from_fn(field.rows(), field.columns(), |row, column| point(row, column).y);
            let corner = point(field.rows() - 1, field.columns() - 1);
            let centre = Pose::from_translation(corner.with_y(0.0) / 2.0);
            return (SharedShape::heightfield(heights, corner.with_y(1.0)), centre);
        }
    };
    (shape, Pose::IDENTITY)
}

/// Prints both times, and the share of casts on which the two agree.
fn compare(probes: &[Probe], ours: impl Fn(&Probe) -> Option<Scalar>, theirs: impl Fn(&(Ray, f32)) -> Option<f32>) {
    let ray = |probe: &Probe| (Ray::new(vector(probe.origin), vector(probe.direction.to_vec3())), real(probe.length));
    let rays: Vec<_> = probes.iter().map(ray).collect();
    let distances = probes.iter().zip(&rays).filter_map(|(probe, ray)| ours(probe).zip(theirs(ray)));
    let agreed = distances.filter(|&(ours, theirs)| (real(ours) - theirs).abs() <= AGREEMENT).count();
    print!(" {:>9} {:>9} {:>5}%", time(probes, ours), time(&rays, theirs), 100 * agreed / probes.len());
}

fn main() {
    let ours = person(Vec3::ZERO);
    let capsule = Capsule::new_y(real(ours.height / 2 - ours.radius), real(ours.radius));
    println!("ns a query                     ray     Parry  agree     sweep     Parry  agree");
    for (name, shape) in shapes() {
        let ((solid, pose), level) = (convert(shape.form()), scenes::level_of(shape));
        let (world, probes) = (World::new(&level), probes(&level));
        print!("{name:24}");
        compare(
            &probes,
            |probe| Some(world.cast_ray(probe.origin, probe.direction, probe.length).unwrap()?.distance),
            |(ray, length)| Some(solid.cast_ray_and_get_normal(&pose, ray, *length, true)?.time_of_impact),
        );
        compare(
            &probes,
            |probe| Some(world.sweep(&person(probe.origin), probe.direction * probe.length).unwrap()?.distance),
            |(ray, length)| {
                let (start, options) =
                    (Pose::from_translation(ray.origin), ShapeCastOptions::with_max_time_of_impact(*length));
                let hit = cast_shapes(&start, ray.dir, &capsule, &pose, Vector::ZERO, &*solid, options).unwrap();
                Some(hit?.time_of_impact)
            },
        );
        println!();
    }
}

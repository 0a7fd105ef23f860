//! Dense meshes, hulls of many faces and many edited colliders, each of which has its own search.

use crate::harness::equivalence::check_warm_equals_cold;
use crate::harness::fast_paths::check_simulation_fast_paths;
use crate::harness::fuzz_input::{FuzzInput, hundredths};
use crate::harness::levels;
use crate::harness::queries::Probe;
use crate::harness::scene::Scene;
use crate::overlaps::check_scene;
use crate::{for_all, for_seeds};
use std::cell::Cell;
use surefoot::math::{Pose, Random, Scalar, Vec3};
use surefoot::*;

/// An ellipsoid of 80 to 400 faces, from a pebble to a hill, and from a ball to a needle or a disc.
fn generate_large_hull(fuzz: &mut FuzzInput) -> Shape {
    let (mut random, scale) = (Random::new(fuzz.bits(32)), fuzz.pick(&[100, 100, 300, 10, 5000]));
    let radii = [(); 3].map(|()| hundredths(scale) * fuzz.pick(&[1, 1, 2, 12]));
    let generate_point = |_| {
        let direction = random.next_direction().to_vec3().to_array();
        Vec3::from([0, 1, 2].map(|axis| direction[axis] * radii[axis]))
    };
    Shape::hull((0..42 + fuzz.below(160)).map(generate_point).collect()).unwrap()
}

/// Rough ground of 64 × 64 cells, centred on the origin. A candidate region holds far more triangles than are listed.
fn generate_dense_mesh(fuzz: &mut FuzzInput) -> Shape {
    const SIDE: u32 = 65;
    let (mut random, cell_size) = (Random::new(fuzz.bits(32)), hundredths(fuzz.pick(&[5, 10])));
    let roughness = cell_size / fuzz.pick(&[1, 5, 1000]);
    let generate_vertex = |index: u32| {
        let [x, z] = [index % SIDE, index / SIDE].map(|sample| cell_size * (sample as i32 - 32));
        Vec3::new(x, random.next_scalar(Scalar::ZERO, roughness), z)
    };
    let corners = (0..SIDE * (SIDE - 1)).filter(|index| index % SIDE < SIDE - 1);
    let triangles = corners.flat_map(|at| [[at, at + SIDE, at + 1], [at + 1, at + SIDE, at + SIDE + 1]]);
    Shape::mesh((0..SIDE * SIDE).map(generate_vertex).collect(), triangles.collect()).unwrap()
}

/// Two characters that start at `height` above the origin, and walk in a new direction every few ticks.
fn add_walkers(scene: &mut Scene, fuzz: &mut FuzzInput, height: Scalar) {
    for id in 0..2 {
        let position = Vec3::new(Scalar::from_int(id) - hundredths(50), height, Scalar::ZERO);
        scene.setup.push(Command::Spawn(Spawn::new(CharacterId(id as u32), position)));
    }
    for _ in 0..5 {
        scene.tick([0, 1].map(|id| (id, Input::toward(fuzz.direction().to_vec3()).with_jump(fuzz.one_in(6)))), []);
        scene.wait(fuzz.pick(&[4, 12]));
    }
}

#[test]
fn queries_on_a_large_hull_agree_with_the_reference() {
    let hit_counts = Cell::new([0; 3]);
    for_all(40, |fuzz| {
        let fuzz = &mut fuzz.without_extremes();
        let shape = generate_large_hull(fuzz);
        for _ in 0..12 {
            let Probe { capsule, motion, .. } = Probe::random(fuzz);
            let position = fuzz.vector(Scalar::from_int(2), Scalar::from_int(2));
            let pose = levels::pose_through(fuzz, &shape, Vec3::ZERO);
            let hits = Probe { shape: shape.clone(), pose, capsule: Capsule { position, ..capsule }, motion }.check();
            hit_counts.update(|counts| [0, 1, 2].map(|query| counts[query] + u32::from(hits[query])));
        }
    });
    assert!(hit_counts.get().iter().all(|&count| count > 20), "too few hits: {hit_counts:?}");
}

#[test]
fn walking_among_large_hulls_keeps_the_invariants_and_equals_the_reference() {
    for_all(6, |fuzz| {
        let (fuzz, mut scene) = (&mut fuzz.without_extremes(), Scene::new(60));
        for _ in 0..3 {
            let (shape, point) = (generate_large_hull(fuzz), fuzz.vector(Scalar::ONE, Scalar::ONE));
            let pose = levels::pose_through(fuzz, &shape, point);
            scene.put(shape, pose);
        }
        add_walkers(&mut scene, fuzz, Scalar::ONE);
        check_scene(&scene);
        check_simulation_fast_paths(&scene);
    });
}

#[test]
fn walking_on_a_dense_mesh_equals_walking_on_its_listed_parts() {
    let grounded_percentage = for_seeds(6, |fuzz| {
        let (fuzz, mut whole) = (&mut fuzz.without_extremes(), Scene::new(60));
        whole.put(generate_dense_mesh(fuzz), Pose::at(Vec3::ZERO));
        add_walkers(&mut whole, fuzz, hundredths(12));
        check_simulation_fast_paths(&whole);

        // A compound's triangles are listed and culled by their boxes alone, however many there are.
        let Form::Mesh { vertices, triangles } = whole.parts[0].0.form().clone() else { unreachable!() };
        let distant_hull = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z].map(|corner| corner + Vec3::X * 100).to_vec();
        let mut listed = whole.clone();
        listed.parts[0].0 = Shape::new(Form::Compound { hulls: vec![distant_hull], vertices, triangles }).unwrap();
        let ([mut actual, mut expected], mut was_grounded) = ([&whole, &listed].map(Scene::start), false);
        for tick in &whole.ticks {
            assert_eq!(actual.step(&tick.inputs, &[]), expected.step(&tick.inputs, &[]));
            assert_eq!(actual.state().characters(), expected.state().characters());
            was_grounded |= actual.state().characters()[0].is_grounded();
        }
        was_grounded
    });
    assert!(grounded_percentage > 80, "only {grounded_percentage}% of the characters landed");
}

#[test]
fn edits_near_and_far_leave_no_cache_stale() {
    for_all(12, |fuzz| {
        let (fuzz, mut scene) = (&mut fuzz.without_extremes(), Scene::new(60));
        scene.put(Shape::cuboid(Vec3::from_ints(40, 2, 40)).unwrap(), Pose::at(-Vec3::Y));
        for x in [-3, 3, 15] {
            scene.put(Shape::cuboid(Vec3::from_ints(1, 1, 2)).unwrap(), Pose::at(Vec3::X * x));
        }
        add_walkers(&mut scene, fuzz, Scalar::ZERO);
        let mut random = Random::new(fuzz.bits(32));
        let mut generate_command = || {
            let [x, z] = [(); 2].map(|()| random.next_scalar((-9).into(), 9.into()));
            let (id, pose) = (ColliderId::placed(random.next_u32() % 24), Pose::at(Vec3::new(x, Scalar::ZERO, z)));
            let surface = Surface { sensor: random.next_u32().is_multiple_of(8), ..Surface::default() };
            match random.next_u32() % 6 {
                0 | 1 => Command::Place(Placed { id, shape: ShapeId(1), pose, surface }),
                2 => Command::MovePlaced(id, pose),
                3 => Command::Remove(id),
                4 => Command::Switch(id, random.next_u32().is_multiple_of(2)),
                _ => Command::Switch(ColliderId(1 + random.next_u32() % 3), random.next_u32().is_multiple_of(2)),
            }
        };
        for tick in &mut scene.ticks {
            tick.commands.extend((0..fuzz.pick(&[0, 1, 1, 2, 1, 1, 2, 200])).map(|_| generate_command()));
        }
        check_simulation_fast_paths(&scene);
        check_warm_equals_cold(&scene);
    });
}

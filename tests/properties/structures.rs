//! Hulls, trees and heightfields against the plain things that they stand for.

use crate::for_seeds;
use crate::harness::fuzz_input::{FuzzInput, hundredths};
use crate::harness::hulls::check_hull;
use crate::harness::levels::{self, NEAR};
use crate::harness::queries::DISTANCE_ERROR;
use surefoot::math::{Direction, Pose, Scalar, Vec3};
use surefoot::{Capsule, Form, Heightfield, Level, Shape, World};

#[test]
fn a_hull_is_closed_and_holds_all_its_points() {
    assert!(for_seeds(600, |mut fuzz| check_hull(&levels::cloud(&mut fuzz, 40))) > 80);
}

fn level_of(parts: impl IntoIterator<Item = (Shape, Pose)>) -> Level {
    let mut builder = Level::builder();
    parts.into_iter().for_each(|(shape, pose)| _ = builder.add(shape, pose).unwrap());
    builder.build()
}

/// The distances that a ray, a sweep, an overlap and a search for the closest point find.
type Answers = [Option<Scalar>; 4];

/// A random question for any level round `middle`.
fn question(fuzz: &mut FuzzInput, middle: Vec3, spread: Scalar) -> impl Fn(&Level) -> Answers + use<> {
    // Off the grid: a ray exactly along a rim may fairly hit or miss.
    let (from, to) = (middle + fuzz.vector(spread, spread * 2), middle + fuzz.vector(spread, spread * 2));
    let (from, to) = (from + Vec3::from_bits([1013, 2027, 3041]), to + Vec3::from_bits([5059, 7079, 4051]));
    let radius = fuzz.between(hundredths(5), hundredths(80));
    let capsule = Capsule { position: from, up: fuzz.direction(), radius, height: radius * 4 };
    move |level| {
        let world = World::new(level);
        let ray = world.cast_ray(from, (to - from).direction().unwrap_or(Direction::X), from.distance(to)).unwrap();
        let (sweep, overlaps) = (world.sweep(&capsule, to - from).unwrap(), world.overlaps(&capsule).unwrap());
        [ray, sweep, overlaps.first().copied(), world.closest_point(from, NEAR).unwrap()].map(|hit| Some(hit?.distance))
    }
}

/// A level answers exactly as the nearest of its parts does, each asked alone.
fn agrees_with_its_parts(fuzz: &mut FuzzInput, whole: &Level, parts: &[Level], spread: Scalar) -> bool {
    let mut hits = 0;
    for _ in 0..40 {
        let ask = question(fuzz, Vec3::ZERO, spread);
        let each: Vec<Answers> = parts.iter().map(&ask).collect();
        let nearest = [0, 1, 2, 3].map(|query| each.iter().filter_map(|answers| answers[query]).min());
        assert_eq!(ask(whole), nearest);
        hits += nearest.iter().flatten().count();
    }
    hits > 40
}

#[test]
fn the_tree_of_colliders_agrees_with_brute_force() {
    let spread = Scalar::from_int(8);
    let busy = for_seeds(20, |fuzz| {
        let fuzz = &mut fuzz.without_extremes();
        let parts = fuzz
            .list(20, 50, |fuzz| (levels::shape(fuzz), Pose::new(fuzz.vector(spread, spread * 2), fuzz.rotation())));
        let alone: Vec<Level> = parts.iter().map(|part| level_of([part.clone()])).collect();
        agrees_with_its_parts(fuzz, &level_of(parts), &alone, spread)
    });
    assert!(busy > 80);
}

#[test]
fn the_tree_of_triangles_agrees_with_brute_force() {
    let busy = for_seeds(20, |fuzz| {
        let fuzz = &mut fuzz.without_extremes();
        let triangle = |fuzz: &mut FuzzInput| {
            let centre = fuzz.vector(NEAR, NEAR * 2);
            [Vec3::X, Vec3::Y, Vec3::Z].map(|corner| centre + corner + fuzz.vector(Scalar::ONE / 3, NEAR))
        };
        let (triangles, pose) = (fuzz.list(30, 130, triangle), Pose::new(Vec3::ZERO, fuzz.rotation()));
        let level = |triangles: &[[Vec3; 3]]| level_of([(Shape::new(levels::soup(triangles)).unwrap(), pose)]);
        let alone: Vec<Level> = triangles.chunks(1).map(level).collect();
        agrees_with_its_parts(fuzz, &level(&triangles), &alone, NEAR)
    });
    assert!(busy > 80);
}

#[test]
fn a_heightfield_agrees_with_the_same_mesh() {
    let busy = for_seeds(40, |fuzz| {
        let fuzz = &mut fuzz.without_extremes();
        let (columns, rows) = (3 + fuzz.below(30), 3 + fuzz.below(30));
        let cell_size = [columns, rows].map(|samples| NEAR * 2 / samples as i32);
        let heights: Vec<Scalar> = (0..columns * rows).map(|_| fuzz.signed(Scalar::ONE / 2, NEAR)).collect();
        let holes = fuzz.list(0, 3, |fuzz| [fuzz.below(columns - 1), fuzz.below(rows - 1)]);
        let field = Heightfield::new(columns, cell_size, &heights).unwrap().with_holes(holes).unwrap().into_sheet();
        let field = Shape::new(Form::Heightfield(field)).unwrap();
        let (mesh, pose) = (Shape::new(levels::mesh_of(&field)).unwrap(), Pose::new(Vec3::ZERO, fuzz.rotation()));
        let middle = pose.transform_point(Vec3::new(NEAR, Scalar::ZERO, NEAR));
        let (field, mesh, mut hits) = (level_of([(field, pose)]), level_of([(mesh, pose)]), 0);
        for _ in 0..40 {
            let ask = question(fuzz, middle, NEAR);
            let (mut found, mut expected) = (ask(&field), ask(&mesh));
            // Which way is out of an overlap may be a tie, so only sweeps that start clear compare.
            if expected[2].is_some() {
                (found[1], expected[1]) = (None, None);
            }
            // The two start each triangle from different corners, and a glancing sweep magnifies that.
            for ((found, expected), allowance) in found.into_iter().zip(expected).zip([16.0, 16.0, 1.0, 1.0]) {
                assert_eq!(found.is_some(), expected.is_some());
                let apart = (found.unwrap_or_default() - expected.unwrap_or_default()).abs();
                assert!(apart.to_f64() <= allowance * DISTANCE_ERROR, "{found:?}, not {expected:?}");
                hits += usize::from(found.is_some());
            }
        }
        hits > 40
    });
    assert!(busy > 80);
}

//! Distance, sweep and ray against the reference, and the reference against exact rationals.

use crate::for_seeds;
use crate::harness::geometry::{Point, Segment, segment_to_triangle};
use crate::harness::queries::{DISTANCE_ERROR, Probe};
use crate::harness::solid::{FloatCapsule, RESOLUTION, Solid};
use num_rational::BigRational;
use num_traits::ToPrimitive;
use std::cell::Cell;
use surefoot::World;

#[test]
fn distance_sweep_and_ray_agree_with_the_reference() {
    let hits = Cell::new([0; 3]);
    for_seeds(3000, |mut fuzz| {
        let (found, so_far) = (Probe::random(&mut fuzz).check(), hits.get());
        hits.set([0, 1, 2].map(|query| so_far[query] + u32::from(found[query])));
        true
    });
    assert!(hits.get().iter().all(|&count| count > 200), "too few hits to show much: {hits:?}");
}

#[test]
fn the_depth_of_an_overlap_agrees_with_exact_rationals() {
    let exact = |point: Point| point.map(|coordinate| BigRational::from_float(coordinate).unwrap());
    let tried = for_seeds(600, |mut fuzz| {
        let probe = Probe::random(&mut fuzz);
        let (solid, capsule) = (Solid::new(&probe.shape), FloatCapsule::from(probe.capsule).to_local(&probe.pose));
        let Solid::Faceted { triangles, .. } = &solid else { return false };
        let (gap, error) = (solid.gap(&capsule), DISTANCE_ERROR + capsule.lever_error());
        if gap > -error || gap + capsule.radius < error {
            return false;
        }
        // Rationals are slow, so floats pick the triangle.
        let in_floats = |triangle: &&_| (segment_to_triangle(&capsule.segment, triangle).sqrt() / RESOLUTION) as u64;
        let (segment, nearest): (Segment<_>, _) =
            (capsule.segment.map(exact), triangles.iter().min_by_key(in_floats).unwrap());
        let exact_gap = segment_to_triangle(&segment, &nearest.map(exact)).to_f64().unwrap().sqrt() - capsule.radius;
        assert!((gap - exact_gap).abs() <= RESOLUTION, "the reference gives {gap}, not {exact_gap}");
        let found = World::new(&probe.level()).overlaps(&probe.capsule).unwrap()[0].distance.to_f64();
        assert!((found - exact_gap).abs() <= error, "{found}, not {exact_gap}");
        true
    });
    assert!(tried >= 4, "only {tried}% overlapped");
}

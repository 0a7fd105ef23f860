//! The slowest ticks, of ordinary play and of the worst places to be.

use crate::geometry::{Mesh, Random};
use crate::run::Run;
use crate::scenes::{self, Characters, level_of, populate, yard};
use crate::timing::mean;
use std::f64::consts::TAU;
use std::iter::repeat_n;
use surefoot::Simulation;

pub fn report() {
    let heap = populate(yard(100.0).build(), Characters::Collide, repeat_n([0.0; 2], 1000), 0.01);
    let runs = [
        ("64 in rooms", Run::of_bots(scenes::rooms(8), 2000)),
        ("256 in a crowd", Run::of_bots(scenes::crowd(256), 2000)),
        ("1 wedged in 2,048 triangles", Run::of_bots(funnel(), 2000)),
        ("1 spawned in 10,000 triangles", Run::of_bots(thicket(), 200)),
        ("1,000 spawned on one point", Run::idle(heap, 300)),
    ];
    println!("{:30} {:>6} {:>10} {:>10} {:>10}", "whole tick", "ticks", "mean", "99.9%", "slowest");
    for (name, run) in runs {
        let mut times = run.tick_times();
        times.sort_unstable_by(|a, b| b.cmp(a));
        let (ticks, mean) = (times.len(), mean(&times));
        println!("{name:30} {ticks:>6} {mean:>10.1?} {:>10.1?} {:>10.1?}", times[ticks / 1000], times[0]);
    }
}

/// A character that drops into a steep cone, and so touches a whole ring of its faces.
fn funnel() -> Simulation {
    const SECTORS: u32 = 64;
    let corner = |sector: u32, ring: u32| {
        let ((x, z), y) = ((f64::from(sector) * TAU / f64::from(SECTORS)).sin_cos(), f64::from(ring) / 4.0);
        [x * (0.05 + y / 4.0), y, z * (0.05 + y / 4.0)]
    };
    let mut mesh = Mesh::default();
    for (sector, ring) in (0..SECTORS).flat_map(|sector| (0..16).map(move |ring| (sector, ring))) {
        mesh.add_quad([(0, 0), (1, 0), (1, 1), (0, 1)].map(|(round, up)| corner(sector + round, ring + up)));
    }
    populate(level_of(scenes::mesh(mesh)), Characters::Collide, repeat_n([0.0; 2], 1), 1.5)
}

/// A character in the middle of a 4 m cube of leaves, with no room anywhere near.
fn thicket() -> Simulation {
    let (mut mesh, mut random) = (Mesh::default(), Random(1));
    for _ in 0..5000 {
        let centre = [(); 3].map(|()| random.between(-2.0, 2.0));
        let corners = [(); 4].map(|()| random.on_sphere(0.15));
        mesh.add_quad(corners.map(|corner| [0, 1, 2].map(|axis| centre[axis] + corner[axis])));
    }
    populate(level_of(scenes::mesh(mesh)), Characters::Collide, repeat_n([0.0; 2], 1), -0.9)
}

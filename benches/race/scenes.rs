//! The scenes of the race, as scenario files that keep to what every engine can read.

use crate::geometry::{Mesh, Point, Random, grid, hills, walls};
use std::f64::consts::TAU;

const TICKS: u32 = 600;
const RUNNERS: usize = 64;

pub type Generator = fn(&mut Scene);

pub const ALL: [(&str, Generator); 8] = [
    ("flat", flat),
    ("course", course),
    ("terrain", terrain),
    ("rooms", rooms),
    ("hulls", hulls),
    ("crowd", crowd),
    ("platforms", platforms),
    ("scan", scan),
];

pub struct Scene {
    random: Random,
    characters_collide: bool,
    tables: String,
}

impl Scene {
    pub fn text(generate: Generator, seed: u64) -> String {
        let mut scene = Self { random: Random(seed), characters_collide: false, tables: String::new() };
        generate(&mut scene);
        let Self { characters_collide, tables, .. } = scene;
        format!("ticks = {TICKS}\ncontroller = {{ collide_with_characters = {characters_collide} }}\n{tables}")
    }

    fn add_collider(&mut self, shape: &str, position: Point, keys: &str) {
        self.tables += &format!("\n[[collider]]\nshape = '{shape}'\nposition = {position:.4?}\n{keys}\n");
    }

    fn add_box(&mut self, size: Point, centre: Point, keys: &str) {
        self.add_collider("box", centre, &format!("size = {size:.4?}\n{keys}"));
    }

    fn add_mesh(&mut self, Mesh { vertices, triangles }: &Mesh) {
        self.add_collider("mesh", [0.0; 3], &format!("vertices = {vertices:.4?}\ntriangles = {triangles:?}"));
    }

    fn add_yard(&mut self, side: f64) {
        self.add_box([side + 2.0, 1.0, side + 2.0], [0.0, -0.5, 0.0], "");
        walls(side).into_iter().for_each(|(size, centre)| self.add_box(size, centre, ""));
    }

    /// A character that picks a heading about once a second, and jumps at one pick in five. As with a mouse or a stick, its
    /// direction also drifts by a few degrees on every tick.
    fn add_runner(&mut self, position: Point) {
        self.tables += &format!("\n[[character]]\nposition = {position:.4?}\ninput = [\n");
        let (mut next_pick, mut heading, mut jump, mut drift, mut turn_rate) = (0, 0.0, false, 0.0, 0.0);
        for tick in 0..TICKS {
            if tick == next_pick {
                (heading, jump) = (self.random.between(0.0, TAU), self.random.between(0.0, 5.0) < 1.0);
                next_pick += self.random.between(30.0, 90.0) as u32;
            }
            turn_rate = 0.9 * turn_rate - 0.01 * drift + self.random.between(-0.012, 0.012);
            drift += turn_rate;
            let (x, z) = (heading + drift).sin_cos();
            self.tables += &format!("  {{ tick = {tick}, move = [{x:.5}, 0, {z:.5}], jump = {jump} }},\n");
        }
        self.tables += "]\n";
    }

    fn add_runners(&mut self, count: usize, pitch: f64, height: impl Fn(f64, f64) -> f64) {
        grid(count, pitch).for_each(|[x, z]| self.add_runner([x, height(x, z), z]));
    }
}

fn flat(scene: &mut Scene) {
    scene.add_yard(120.0);
    scene.add_runners(RUNNERS, 3.0, |_, _| 0.01);
}

/// Stairs, ramps, crates and posts, with runners that start in the lanes between them.
fn course(scene: &mut Scene) {
    scene.add_yard(66.0);
    for [x, z] in grid(169, 5.0) {
        let (size, turn) = (scene.random.between(0.5, 1.5), scene.random.between(0.0, 360.0));
        match scene.random.between(0.0, 5.0) as u32 {
            0 => (0..6).map(f64::from).for_each(|stair| {
                scene.add_box([0.4, 1.2, 2.5], [x - 1.0 + 0.4 * stair, 0.2 * stair - 0.4, z], "");
            }),
            1 => scene.add_box([3.0, 0.4, 2.0], [x, 0.3, z], &format!("rotation = [0, {turn:.1}, {:.1}]", size * 35.0)),
            2 => scene.add_box([2.0, size, 2.0], [x, 0.0, z], &format!("rotation = [0, {turn:.1}, 0]")),
            3 => scene.add_collider("cylinder", [x, 1.0, z], &format!("radius = {size:.2}\nheight = 2")),
            _ => scene.add_collider("sphere", [x, 0.0, z], &format!("radius = {size:.2}")),
        }
    }
    scene.add_runners(RUNNERS, 5.0, |_, _| 0.01);
}

fn terrain(scene: &mut Scene) {
    let samples = || (-128..=128).map(f64::from);
    let heights: Vec<Vec<_>> = samples().map(|z| samples().map(|x| hills(x, z)).collect()).collect();
    scene.add_collider("heightfield", [-128.0, 0.0, -128.0], &format!("cell_size = 1\nheights = {heights:.4?}"));
    scene.add_runners(RUNNERS, 16.0, |x, z| hills(x, z) + 0.3);
}

fn rooms(scene: &mut Scene) {
    scene.add_mesh(&Mesh::rooms(RUNNERS.isqrt()));
    scene.add_runners(RUNNERS, Mesh::ROOM, |_, _| Mesh::FLOOR);
}

fn scan(scene: &mut Scene) {
    scene.add_yard(20.0);
    let mesh = Mesh::scan(20.0, 0.1, &mut scene.random);
    scene.add_mesh(&mesh);
    scene.add_runners(RUNNERS, 2.0, |_, _| 0.6);
}

/// A field of half-buried rocks, some low enough to step on.
fn hulls(scene: &mut Scene) {
    scene.add_yard(76.0);
    for [x, z] in grid(625, 3.0) {
        let radius = scene.random.between(0.3, 1.4);
        let points: Vec<_> = (0..14).map(|_| scene.random.on_sphere(radius)).collect();
        scene.add_collider("hull", [x, 0.0, z], &format!("points = {points:.4?}"));
    }
    scene.add_runners(RUNNERS, 3.0, |_, _| 0.01);
}

fn crowd(scene: &mut Scene) {
    scene.characters_collide = true;
    scene.add_yard(25.0);
    scene.add_runners(256, 1.4, |_, _| 0.01);
}

/// Each runner has a platform that drifts and turns.
fn platforms(scene: &mut Scene) {
    for [x, z] in grid(RUNNERS, 80.0) {
        let (velocity, spin) = (scene.random.on_sphere(1.0), scene.random.between(-20.0, 20.0));
        scene.add_box([50.0, 1.0, 50.0], [x, -0.5, z], &format!("velocity = {velocity:.4?}\nspin = [0, {spin:.2}, 0]"));
    }
    scene.add_runners(RUNNERS, 80.0, |_, _| 0.01);
}

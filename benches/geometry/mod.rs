//! Generated geometry that several benchmarks share. Lengths are in metres.

pub type Point = [f64; 3];

/// A seeded source of numbers: Knuth's 64-bit linear congruential generator, of which only the high bits are used.
pub struct Random(pub u64);

impl Random {
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        low + (high - low) * (self.0 >> 32) as f64 / 2_f64.powi(32)
    }

    /// A point spread evenly over a sphere about the origin.
    pub fn on_sphere(&mut self, radius: f64) -> Point {
        let (y, turn) = (self.between(-1.0, 1.0), self.between(0.0, std::f64::consts::TAU));
        let across = (1.0 - y * y).sqrt();
        [across * turn.cos(), y, across * turn.sin()].map(|part| part * radius)
    }
}

/// The centres of `count` squares of side `pitch`, which fill a larger square about the origin row by row.
pub fn grid(count: usize, pitch: f64) -> impl Iterator<Item = [f64; 2]> + Clone {
    let side = (count as f64).sqrt().ceil() as usize;
    (0..count).map(move |index| [index % side, index / side].map(|at| (at as f64 + 0.5 - side as f64 / 2.0) * pitch))
}

/// Rolling ground, with slopes of up to about 40°.
pub fn hills(x: f64, z: f64) -> f64 {
    4.0 * (x / 11.0).sin() * (z / 13.0).cos()
        + 0.8 * (x / 3.1 + z / 4.3).sin()
        + 0.1 * (x * 1.3).sin() * (z * 1.7).sin()
}

/// The sizes and centres of four walls round a square about the origin.
pub fn walls(side: f64) -> [(Point, Point); 4] {
    let (along_z, along_x, half) = ([1.0, 6.0, side], [side, 6.0, 1.0], side / 2.0 + 0.5);
    [
        (along_z, [-half, 2.0, 0.0]),
        (along_z, [half, 2.0, 0.0]),
        (along_x, [0.0, 2.0, -half]),
        (along_x, [0.0, 2.0, half]),
    ]
}

#[derive(Default)]
pub struct Mesh {
    pub vertices: Vec<Point>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// The side of a room. A room's centre is clear, and its floor is below [`Self::FLOOR`].
    pub const ROOM: f64 = 8.0;
    pub const FLOOR: f64 = 0.2;

    /// A square of `side` × `side` rooms about the origin, each with an uneven floor, doorways, a pillar and stairs.
    pub fn rooms(side: usize) -> Self {
        let mut mesh = Self::default();
        for [x, z] in grid(side * side, Self::ROOM) {
            for [dx, dz] in grid(64, 1.0) {
                let corners = [[-0.5, -0.5], [-0.5, 0.5], [0.5, 0.5], [0.5, -0.5]];
                let on_floor = |x: f64, z: f64| [x, 0.08 * (x * 1.9).sin() * (z * 1.3).cos(), z];
                mesh.add_quad(corners.map(|[across, along]| on_floor(x + dx + across, z + dz + along)));
            }
            for beside_door in [-2.5, 2.5] {
                mesh.add_box([3.0, 4.0, 0.4], [x + beside_door, 1.5, z + 4.0]);
                mesh.add_box([0.4, 4.0, 3.0], [x + 4.0, 1.5, z + beside_door]);
            }
            mesh.add_box([0.8, 4.0, 0.8], [x + 2.0, 1.5, z + 2.0]);
            for stair in (0..4).map(f64::from) {
                mesh.add_box([0.4, 1.0, 1.5], [x - 1.5 - 0.4 * stair, 0.2 * stair - 0.3, z - 2.5]);
            }
        }
        walls(side as f64 * Self::ROOM).into_iter().for_each(|(size, centre)| mesh.add_box(size, centre));
        mesh
    }

    /// Rough ground like a photogrammetry scan: a square of `side` about the origin, of cells of `cell_size`. Its bumps are a
    /// third of a cell high, and it lies between heights of 0.1 and 0.5.
    pub fn scan(side: f64, cell_size: f64, random: &mut Random) -> Self {
        let count = (side / cell_size).round() as u32 + 1;
        let generate_vertex = |[x, z]: [f64; 2]| {
            [x, 0.3 + 0.15 * x.sin() * (0.8 * z).cos() + random.between(-cell_size, cell_size) / 6.0, z]
        };
        let corners = (0..count * (count - 1)).filter(|index| index % count < count - 1);
        Self {
            vertices: grid(count.pow(2) as usize, cell_size).map(generate_vertex).collect(),
            triangles: corners
                .flat_map(|at| [[at, at + count, at + 1], [at + 1, at + count, at + count + 1]])
                .collect(),
        }
    }

    pub fn add_quad(&mut self, corners: [Point; 4]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        self.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
    }

    fn add_box(&mut self, size: Point, centre: Point) {
        for (axis, outwards) in (0..3).flat_map(|axis| [(axis, -0.5), (axis, 0.5)]) {
            let corners = [[-0.5, -outwards], [0.5, -outwards], [0.5, outwards], [-0.5, outwards]];
            self.add_quad(corners.map(|[u, v]| {
                let mut signs = [outwards, u, v];
                signs.rotate_right(axis);
                [0, 1, 2].map(|axis| centre[axis] + signs[axis] * size[axis])
            }));
        }
    }
}

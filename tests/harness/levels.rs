//! Random shapes, surfaces and movers, put where they will be met.

use super::fuzz_input::{FuzzInput, Range, hundredths};
use super::solid::triangles_of;
use surefoot::limits::*;
use surefoot::math::{Angle, Direction, Pose, Rotation, Scalar, Vec3};
use surefoot::{Collider, Form, Heightfield, Motion, Shape, ShapeId, Surface, Waypoint};

/// Most of a scene is within this of its middle.
pub const NEAR: Scalar = Scalar::from_int(3);
/// Wide enough that triangles are split, and narrow enough that they are split into few.
const WIDEST_MESH: Scalar = Scalar::from_int(5000);

fn length(fuzz: &mut FuzzInput, limit: Scalar) -> Scalar {
    fuzz.amount(Range::new([20, 420], Scalar::EPSILON, limit))
}

fn size(fuzz: &mut FuzzInput, limit: Scalar) -> Vec3 {
    [(); 3].map(|()| length(fuzz, limit)).into()
}

pub fn cloud(fuzz: &mut FuzzInput, most: usize) -> Vec<Vec3> {
    let centre = if fuzz.next_is_extreme() { fuzz.vector(NEAR, WORLD_EXTENT) } else { Vec3::ZERO };
    fuzz.list(4, most, |fuzz| centre + fuzz.vector(Scalar::from_int(2), MAX_PIECE_SPAN / 2))
}

pub fn soup(corners: &[[Vec3; 3]]) -> Form {
    let triangles = (0..corners.len() as u32).map(|index| [0, 1, 2].map(|corner| 3 * index + corner)).collect();
    Form::Mesh { vertices: corners.concat(), triangles }
}

pub fn mesh_of(shape: &Shape) -> Form {
    soup(&triangles_of(shape))
}

fn heightfield(fuzz: &mut FuzzInput) -> Option<Heightfield> {
    let (columns, rows) = (2 + fuzz.below(6), 2 + fuzz.below(6));
    let cell_size = [(); 2].map(|()| fuzz.amount(Range::new([50, 250], MIN_CELL_SIZE, MAX_PIECE_SPAN)));
    let (base, relief) = (fuzz.signed(Scalar::ONE, WORLD_EXTENT), fuzz.pick(&[10, 50, 200]));
    let height = |_| base + fuzz.signed(hundredths(relief), Scalar::from_int(500));
    let heights: Vec<Scalar> = (0..columns * rows).map(height).collect();
    let holes = fuzz.list(0, 2, |fuzz| [fuzz.below(columns - 1), fuzz.below(rows - 1)]);
    let field = Heightfield::new(columns, cell_size, &heights).ok()?.with_holes(holes).ok()?;
    Some(if fuzz.one_in(3) { field.into_sheet() } else { field })
}

/// Rolling ground with `middle` over it, which is mostly gentle enough to walk on.
pub fn terrain(fuzz: &mut FuzzInput, middle: Vec3) -> (Shape, Pose) {
    const SIDE: usize = 12;
    let size = fuzz.amount(Range::new([10, 300], MIN_CELL_SIZE, MAX_PIECE_SPAN / 2));
    let cell_size = [size, size * fuzz.pick(&[1, 1, 2])];
    let roughness = fuzz.pick(&[10, 0, 2, 30, 60]);
    let tilt = [(); 2].map(|()| fuzz.signed(hundredths(40), hundredths(40)) * size);
    let bumps: Vec<Scalar> =
        (0..SIDE + 7).map(|_| fuzz.signed(hundredths(roughness), hundredths(roughness)) * size / 2).collect();
    let height = |column: usize, row: usize| {
        tilt[0] * (column as i32 - 5) + tilt[1] * (row as i32 - 5) + bumps[(column * SIDE + row * row) % bumps.len()]
    };
    let holes = fuzz.list(0, 1, |fuzz| [fuzz.below(SIDE - 1), fuzz.below(SIDE - 1)]);
    let field = Heightfield::from_fn(SIDE, SIDE, cell_size, height).and_then(|field| field.with_holes(holes));
    let shape = field.map_or_else(|_| room(fuzz), Shape::heightfield);
    let yaw = Rotation::from_axis_angle(Direction::Y, Angle::from_bits(fuzz.pick(&[0, 1]) * fuzz.bits(32) as u32));
    let centre = Vec3::new(cell_size[0] * 5, Scalar::from_int(2), cell_size[1] * 5);
    (shape, Pose::new(middle - yaw * centre, yaw))
}

fn form(fuzz: &mut FuzzInput) -> Option<Form> {
    Some(match fuzz.byte() % 10 {
        0..3 => Form::Cuboid { size: size(fuzz, WORLD_EXTENT * 2) },
        3 => Form::Sphere { radius: length(fuzz, WORLD_EXTENT * 2) / 2 },
        4 => {
            let radius = length(fuzz, MAX_PIECE_SPAN) / 2;
            Form::Capsule { radius, height: radius * 2 + length(fuzz, (MAX_PIECE_SPAN - radius * 2).max(Scalar::ONE)) }
        }
        5 => Form::Cylinder { radius: length(fuzz, MAX_PIECE_SPAN) / 2, height: length(fuzz, MAX_PIECE_SPAN) },
        6 => Form::Hull { points: cloud(fuzz, 10) },
        7 => {
            let vertices = fuzz.list(3, 8, |fuzz| fuzz.vector(NEAR, WIDEST_MESH));
            let triangles = fuzz.list(1, 8, |fuzz| [(); 3].map(|()| fuzz.below(vertices.len()) as u32));
            Form::Mesh { vertices, triangles }
        }
        8 => mesh_of(&Shape::hull(cloud(fuzz, 6)).ok()?),
        _ => Form::Heightfield(heightfield(fuzz)?),
    })
}

/// Any shape. One that is refused gives way to a cube.
pub fn shape(fuzz: &mut FuzzInput) -> Shape {
    form(fuzz)
        .and_then(|form| Shape::new(form).ok())
        .unwrap_or_else(|| Shape::cuboid(Vec3::splat(Scalar::ONE)).unwrap())
}

/// A closed box of bare triangles. Whatever is in it can leave only by going through one.
pub fn room(fuzz: &mut FuzzInput) -> Shape {
    let size = [(); 3].map(|()| fuzz.amount(Range::new([400, 1200], Scalar::ONE, WIDEST_MESH)));
    Shape::new(mesh_of(&Shape::cuboid(size.into()).unwrap())).unwrap()
}

/// A pose that puts some point of the shape's surface at `place`, however large the shape is.
pub fn pose_through(fuzz: &mut FuzzInput, shape: &Shape, place: Vec3) -> Pose {
    let point = match *shape.form() {
        Form::Sphere { radius } | Form::Capsule { radius, .. } => fuzz.direction() * radius,
        _ => {
            let triangles = triangles_of(shape);
            let [a, b, c] = triangles.get(fuzz.below(triangles.len().max(1))).copied().unwrap_or_default();
            a.lerp(b, fuzz.between(Scalar::ZERO, Scalar::ONE)).lerp(c, fuzz.between(Scalar::ZERO, Scalar::ONE))
        }
    };
    let rotation = fuzz.rotation();
    Pose::new(place - rotation * point, rotation)
}

pub fn layers(fuzz: &mut FuzzInput, usual: u32) -> u32 {
    if fuzz.one_in(16) { fuzz.pick(&[0, 1, 2, 3, u32::MAX]) } else { usual }
}

pub fn mass(fuzz: &mut FuzzInput) -> Scalar {
    fuzz.amount(Range::new([100, 20_000], MIN_MASS, MAX_MASS))
}

pub fn surface(fuzz: &mut FuzzInput) -> Surface {
    if !fuzz.one_in(3) {
        return Surface::default();
    }
    Surface {
        layers: layers(fuzz, 1),
        tag: fuzz.byte().into(),
        sensor: fuzz.one_in(4),
        one_way: fuzz.one_in(4),
        conveyor: if fuzz.one_in(3) { fuzz.vector(Scalar::from_int(4), MAX_SPEED) } else { Vec3::ZERO },
        grip: fuzz.amount(Range::new([0, 200], Scalar::ZERO, Scalar::from_int(100))),
        dynamic_mass: fuzz.one_in(4).then(|| mass(fuzz)),
        volume: None,
        player_clip: false,
    }
}

/// A pose that is `seconds` of travel from another.
pub fn onward(fuzz: &mut FuzzInput, from: &Pose, seconds: Scalar) -> Pose {
    let travel = fuzz.vector(Scalar::from_int(4), MAX_SPEED) * seconds;
    let turn = fuzz.amount(Range::new([0, 100], Scalar::ZERO, Scalar::from_int(8))) * seconds;
    Pose::new(from.position + travel, from.rotation.slerp(fuzz.rotation() * from.rotation, turn.min(Scalar::ONE)))
}

fn motion(fuzz: &mut FuzzInput, start: &Pose) -> Motion {
    match fuzz.byte() % 3 {
        0 => Motion::Constant {
            velocity: fuzz.vector(Scalar::from_int(4), MAX_SPEED),
            spin: if fuzz.one_in(2) {
                fuzz.direction() * fuzz.signed(Scalar::from_int(180), MAX_SPIN)
            } else {
                Vec3::ZERO
            },
        },
        1 => {
            let seconds = fuzz.amount(Range::new([10, 210], Scalar::from_ratio(1, 1000), Scalar::from_int(1_000_000)));
            let poses = fuzz.list(1, 2, |fuzz| onward(fuzz, start, seconds));
            Motion::Waypoints(poses.into_iter().chain([*start]).map(|pose| Waypoint { pose, seconds }).collect())
        }
        _ => Motion::Driven,
    }
}

/// A collider at a pose. It moves only if `may_move`.
pub fn collider(fuzz: &mut FuzzInput, shape: ShapeId, pose: Pose, may_move: bool) -> Collider {
    let motion = if may_move && fuzz.one_in(3) { motion(fuzz, &pose) } else { Motion::Fixed };
    Collider { motion, surface: surface(fuzz), enabled: !fuzz.one_in(16), ..Collider::new(shape, pose) }
}

//! Random scenes with hundreds of characters.

use super::fuzz_input::{FuzzInput, hundredths};
use super::scene::{Scene, Tick};
use super::{levels, script};
use surefoot::math::{Pose, Scalar, Vec3};
use surefoot::*;

const ROOM_HEIGHT: Scalar = Scalar::from_int(6);
const TICK_COUNT: u32 = 48;

/// From 100 to 324 characters and props on a grid in a closed room. The room may be a vehicle, may contain a moving
/// wall, and may have a pile spawned into it.
pub fn generate_crowd_scene(fuzz: &mut FuzzInput) -> Scene {
    let mut scene = Scene::new(fuzz.pick(&[60, 60, 30, 20]));
    let (row_count, spacing) = (10 + fuzz.below(9) as i32, hundredths(fuzz.pick(&[90, 110, 160])));
    let width = spacing * (row_count + 2);
    let velocity = fuzz.direction() * fuzz.pick(&[0, 0, 5, 50].map(Scalar::from_int));
    add_room(&mut scene, fuzz, width, velocity);
    if fuzz.one_in(2) {
        add_moving_wall(&mut scene, fuzz, width, velocity);
    }

    let barrel = Settings::barrel(hundredths(30), Scalar::ONE, 20.into(), Scalar::ONE);
    scene.setup.push(Command::SetSettings(ProfileId(1), Box::new(barrel)));
    let ids = || (0..(row_count * row_count) as u32).map(CharacterId);
    for id in ids() {
        let [x, z] =
            [id.0 as i32 % row_count, id.0 as i32 / row_count].map(|it| spacing * (2 * it + 1 - row_count) / 2);
        let position = Vec3::new(x, BodySettings::default().skin, z);
        scene
            .setup
            .push(Command::Spawn(Spawn { profile: ProfileId(fuzz.one_in(16).into()), ..Spawn::new(id, position) }));
    }

    let (seed, shared_input) = (fuzz.bits(32), fuzz.one_in(3).then(|| script::input(fuzz)));
    for tick in 0..TICK_COUNT {
        let get_input = |id: CharacterId| match shared_input {
            Some(input) if !id.0.is_multiple_of(4) => input,
            _ => Bot::new(seed + u64::from(id.0)).input(tick, scene.tick_rate),
        };
        scene.ticks.push(Tick { inputs: ids().map(|id| (id, get_input(id))).collect(), commands: Vec::new() });
    }
    if fuzz.one_in(3) {
        let (first_id, pile_size) = (ids().count() as u32, fuzz.pick(&[8, 32, 128]));
        let position = Vec3::new(hundredths(7), BodySettings::default().skin, hundredths(3));
        scene
            .setup
            .extend((0..pile_size).map(|index| Command::Spawn(Spawn::new(CharacterId(first_id + index), position))));
    }
    scene
}

fn to_motion(velocity: Vec3, spin: Vec3) -> Motion {
    if (velocity, spin) == (Vec3::ZERO, Vec3::ZERO) { Motion::Fixed } else { Motion::Constant { velocity, spin } }
}

/// A room with its floor at the origin: either one closed mesh, which may spin, or six boxes.
fn add_room(scene: &mut Scene, fuzz: &mut FuzzInput, width: Scalar, velocity: Vec3) {
    let (size, centre) = (Vec3::new(width, ROOM_HEIGHT, width), Vec3::Y * (ROOM_HEIGHT / 2));
    if fuzz.one_in(2) {
        let mesh = Shape::new(levels::mesh_of(&Shape::cuboid(size).unwrap())).unwrap();
        scene.put(mesh, Pose::at(centre)).motion = to_motion(velocity, Vec3::Y * fuzz.pick(&[0, 0, 30]));
        return;
    }
    for normal in [Vec3::Y, Vec3::X, Vec3::Z].into_iter().flat_map(|axis| [-axis, axis]) {
        let (axis, extent) = (normal.map(Scalar::abs), normal.dot(size).abs());
        let slab = Shape::cuboid(size + Vec3::splat(2.into()) - axis * (extent + Scalar::ONE)).unwrap();
        let position = centre + normal * ((extent + Scalar::ONE) / 2);
        scene.put(slab, Pose::at(position)).motion = to_motion(velocity, Vec3::ZERO);
    }
}

/// A wall that starts beside the grid and either advances into it or swings through it.
fn add_moving_wall(scene: &mut Scene, fuzz: &mut FuzzInput, room_width: Scalar, room_velocity: Vec3) {
    let wall = Shape::cuboid(Vec3::new(hundredths(20), 3.into(), room_width / fuzz.pick(&[1, 3]))).unwrap();
    let position = Vec3::new(hundredths(30) - room_width / 2, hundredths(150), Scalar::ZERO);
    let (speed, spin) = fuzz.pick(&[(2, 0), (8, 0), (0, 90), (2, 45)]);
    scene.put(wall, Pose::at(position)).motion = to_motion(room_velocity + Vec3::X * speed, Vec3::Y * spin);
}

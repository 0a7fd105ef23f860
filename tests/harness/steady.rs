//! Random scenes in which input is held for a long time, so that caches fill and shortcuts are taken.

use super::fuzz_input::{FuzzInput, hundredths};
use super::scene::{Scene, Tick};
use super::script::IDS;
use super::{levels, script};
use surefoot::math::{Angle, Direction, Pose, Rotation, Scalar, Vec3};
use surefoot::*;

/// Characters that idle, walk, ride and press into corners, on a floor, a platform or terrain, with an occasional command.
pub fn generate_steady_scene(fuzz: &mut FuzzInput) -> Scene {
    let mut scene = Scene::new(fuzz.pick(&[60, 60, 30, 128]));
    add_ground(&mut scene, fuzz);
    if fuzz.one_in(2) {
        add_corner(&mut scene, fuzz);
    }
    for _ in 0..fuzz.below(3) {
        let (shape, point) = (levels::shape(fuzz), Vec3 { y: hundredths(-180), ..fuzz.vector(6.into(), 12.into()) });
        let (pose, may_move) = (levels::pose_through(fuzz, &shape, point), fuzz.one_in(4));
        scene.add(shape, levels::collider(fuzz, ShapeId(0), pose, may_move));
    }
    if fuzz.one_in(3) {
        scene.setup.push(Command::SetSettings(ProfileId(0), Box::new(script::settings(fuzz))));
    }
    let ids = &IDS[..fuzz.pick(&[1, 2, 4])];
    for &id in ids {
        let position = Vec3 { y: hundredths(-199), ..fuzz.vector(4.into(), 8.into()) };
        scene.setup.push(Command::Spawn(Spawn::new(id, position)));
    }
    let mut poses: Vec<Pose> = scene.parts.iter().map(|(_, collider)| collider.pose).collect();
    for _ in 0..3 {
        let inputs = ids.iter().map(|&id| (id, generate_held_input(fuzz))).collect();
        scene.ticks.push(Tick { inputs, commands: Vec::new() });
        scene.wait(15 + fuzz.below(32));
        let commands = fuzz.list(0, 1, |fuzz| script::command(fuzz, &scene, &mut poses));
        scene.tick([], commands);
        scene.wait(fuzz.below(16));
    }
    scene
}

/// A steady scene in which each held input turns a little on every tick, as with a mouse or a stick. It may have water or a
/// ladder, and a preset with abilities.
pub fn generate_steering_scene(fuzz: &mut FuzzInput) -> Scene {
    let mut scene = generate_steady_scene(fuzz);
    if fuzz.one_in(2) {
        let preset = fuzz.pick(&[Preset::Parkour, Preset::TacticalShooter, Preset::ArenaShooter]);
        scene.setup.insert(0, Command::SetSettings(ProfileId(0), Box::new(preset.settings(60))));
    }
    if fuzz.one_in(3) {
        let surface = Surface { volume: Some(fuzz.pick(&[Volume::Water, Volume::Ladder])), ..Surface::default() };
        let pose = Pose::at(Vec3 { y: Scalar::ZERO, ..fuzz.vector(8.into(), 12.into()) });
        let collider = Collider { surface, ..Collider::new(ShapeId(0), pose) };
        scene.add(Shape::cuboid(Vec3::from_ints(3, 6, 3)).unwrap(), collider);
    }
    let (is_local, turn) = (fuzz.one_in(2), Angle::from_degrees(fuzz.between(Scalar::ZERO, 5.into())));
    let rotation = Rotation::from_axis_angle(Direction::Y, turn);
    let mut held_inputs = Vec::new();
    for tick in &mut scene.ticks {
        if !tick.inputs.is_empty() {
            held_inputs.clone_from(&tick.inputs);
        }
        for (_, input) in &mut held_inputs {
            *input = match input.wish() {
                Wish::Toward(direction) if !is_local => input.with_wish(Wish::Toward(rotation * direction)),
                Wish::Velocity(velocity) => input.with_wish(Wish::Velocity(rotation * velocity)),
                Wish::Toward(_) | Wish::Local { .. } => Input::local(Scalar::ONE, Scalar::ZERO, input.yaw() + turn)
                    .with_crouch(input.crouch())
                    .with_sprint(input.sprint()),
                _ => *input,
            };
        }
        tick.inputs.clone_from(&held_inputs);
    }
    scene
}

/// Ground whose top is 2 m below the origin.
fn add_ground(scene: &mut Scene, fuzz: &mut FuzzInput) {
    let slab = Shape::cuboid(Vec3::from_ints(30, 2, 30)).unwrap();
    let slope = Rotation::from_axis_angle(Direction::Z, Angle::from_degrees(fuzz.pick(&[0, 0, 0, 10]).into()));
    let (shape, pose) = match fuzz.byte() % 4 {
        0 | 1 => (slab, Pose::new(Vec3::Y * -3, slope)),
        2 => (Shape::new(levels::mesh_of(&slab)).unwrap(), Pose::new(Vec3::Y * -3, slope)),
        _ => levels::terrain(fuzz, Vec3::ZERO),
    };
    let mut collider = Collider::new(ShapeId(0), pose);
    if fuzz.one_in(3) {
        let (velocity, spin) = (fuzz.vector(3.into(), 6.into()), Vec3::Y * fuzz.pick(&[0, 20]));
        collider.motion = Motion::Constant { velocity, spin };
    }
    scene.add(shape, collider);
}

/// Two walls that meet in the direction (1, 0, 1).
fn add_corner(scene: &mut Scene, fuzz: &mut FuzzInput) {
    let height = fuzz.pick(&[hundredths(800), hundredths(800), hundredths(50)]);
    for (normal, yaw) in [(Vec3::X, fuzz.pick(&[0, 0, 25, -25])), (Vec3::Z, 90)] {
        let rotation = Rotation::from_axis_angle(Direction::Y, Angle::from_degrees(yaw.into()));
        let wall = Shape::cuboid(Vec3::new(Scalar::ONE, height, 24.into())).unwrap();
        scene.put(wall, Pose::new(normal * 3 - Vec3::Y * 2, rotation));
    }
}

fn generate_held_input(fuzz: &mut FuzzInput) -> Input {
    match fuzz.byte() % 8 {
        0 | 1 => Input::default(),
        2..5 => Input::toward(Vec3::from_ints(1, 0, 1)),
        5 => Input::toward(fuzz.direction().to_vec3()),
        _ => script::input(fuzz),
    }
}

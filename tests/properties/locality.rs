//! A character or collider that is out of reach changes no other character's path.

use crate::for_seeds;
use crate::harness::equivalence::get_motion_state;
use crate::harness::fuzz_input::FuzzInput;
use crate::harness::scene::Scene;
use crate::harness::steady::generate_steady_scene;
use crate::harness::{levels, script};
use surefoot::math::{Angle, Direction, Pose, Rotation, Scalar, Vec3};
use surefoot::*;

/// An id that no generated scene uses, between ids that they do.
const EXTRA_CHARACTER: CharacterId = CharacterId(5);
/// Within the speed limit, nothing that starts 500 km away comes into reach in a scene of fewer seconds than this.
const MAX_DURATION_SECONDS: u32 = 200;

fn generate_scene(fuzz: &mut FuzzInput) -> Scene {
    let mut scene = match fuzz.byte() % 3 {
        0 => Scene::random(fuzz),
        1 => generate_steady_scene(fuzz),
        _ => generate_slope_scene(fuzz),
    };
    scene.ticks.truncate((MAX_DURATION_SECONDS * scene.tick_rate) as usize);
    scene
}

/// One character on a slope of any walkable angle, where a move is at its longest along up.
fn generate_slope_scene(fuzz: &mut FuzzInput) -> Scene {
    let mut scene = Scene::new(fuzz.pick(&[60, 30, 10]));
    let mut settings = script::settings(fuzz);
    settings.body.slope_limit = 89.into();
    let rotation = Rotation::from_axis_angle(Direction::Z, Angle::from_degrees(fuzz.between(0.into(), 88.into())));
    scene.put(Shape::cuboid(Vec3::from_ints(200, 2, 200)).unwrap(), Pose::new(rotation * -Vec3::Y, rotation));
    scene.setup.push(Command::SetSettings(ProfileId(0), Box::new(settings)));
    scene.setup.push(Command::Spawn(Spawn::new(CharacterId(0), Vec3::ZERO)));
    for _ in 0..3 {
        scene.tick([(0, script::input(fuzz))], []);
        scene.wait(15);
    }
    scene
}

fn generate_distant_position(fuzz: &mut FuzzInput) -> Vec3 {
    fuzz.direction() * Scalar::from_int(500_000)
}

/// Adds something distant to random scenes with `extend`, and compares the original characters on every tick.
fn check_locality(extend: impl Fn(&mut Scene, &mut FuzzInput)) {
    let moved_percentage = for_seeds(150, |fuzz| {
        let fuzz = &mut fuzz.without_extremes();
        let scene = generate_scene(fuzz);
        let mut extended_scene = scene.clone();
        extend(&mut extended_scene, fuzz);
        let (mut original, mut extended, mut has_moved) = (scene.start(), extended_scene.start(), false);
        for (tick, extended_tick) in scene.ticks.iter().zip(&extended_scene.ticks) {
            let expected_events = original.step(&tick.inputs, &tick.commands).to_vec();
            let mut events = extended.step(&extended_tick.inputs, &extended_tick.commands).to_vec();
            for expected in original.state().characters() {
                let (id, tick) = (expected.id(), original.state().tick());
                let [actual, expected] = [&extended, &original].map(|it| it.state().character(id).unwrap());
                let states = [actual, expected].map(|character| get_motion_state(character, Vec3::ZERO));
                assert_eq!(states[0], states[1], "{id:?} differs at tick {tick}");
                has_moved |= expected.velocity() != Vec3::ZERO;
            }
            events.retain(|event| event.character != Some(EXTRA_CHARACTER));
            assert_eq!(events, expected_events, "events differ");
        }
        has_moved
    });
    assert!(moved_percentage > 80, "only {moved_percentage}% of the scenes had a moving character");
}

#[test]
fn a_distant_character_changes_no_path() {
    check_locality(|scene, fuzz| {
        scene.setup.push(Command::Spawn(Spawn::new(EXTRA_CHARACTER, generate_distant_position(fuzz))));
        scene.ticks[0].inputs.push((EXTRA_CHARACTER, script::input(fuzz)));
    });
}

#[test]
fn a_distant_collider_changes_no_path() {
    check_locality(|scene, fuzz| {
        let pose = Pose::new(generate_distant_position(fuzz), fuzz.rotation());
        scene.add(levels::shape(fuzz), levels::collider(fuzz, ShapeId(0), pose, true));
    });
}

//! A scene inside a vehicle at constant velocity plays as it does at rest, to within rounding.
//!
//! The two simulations run side by side. After each tick the moving one's positions and velocities are corrected to the
//! resting one's, so that every tick starts from equal states and rounding errors cannot accumulate.

use crate::for_seeds;
use crate::harness::fuzz_input::FuzzInput;
use crate::harness::scene::{Scene, Tick};
use crate::harness::script::{self, IDS};
use std::cell::Cell;
use std::mem::discriminant;
use surefoot::math::{Scalar, Vec3};
use surefoot::*;

/// The most that one tick's move may differ by: 0.24 mm, twice the depth to which a capsule may graze a surface.
const MOVE_TOLERANCE: Scalar = Scalar::from_bits(256);

/// How far the rounding of a moving collider's pose may shift a contact: 8 µm.
const ROUNDING_ERROR: Scalar = Scalar::from_bits(8);

/// A random level with constant motions only, and characters that start on its ground with random input and actions.
fn generate_scene(fuzz: &mut FuzzInput) -> Scene {
    let mut scene = Scene::random(fuzz);
    scene.tick_rate = fuzz.pick(&[60, 60, 30, 20]);
    for (_, Collider { motion, .. }) in &mut scene.parts {
        if !matches!(motion, Motion::Constant { .. }) {
            *motion = Motion::Fixed;
        }
    }
    scene.setup.retain(|command| matches!(command, Command::SetSettings(..)));
    let spawns = find_grounded_spawns(&scene, fuzz);
    scene.setup.extend(spawns.into_iter().map(Command::Spawn));

    scene.ticks.clear();
    scene.wait(1);
    for _ in 0..8 {
        let mut inputs = fuzz.list(1, 4, |fuzz| (fuzz.pick(&IDS), script::input(fuzz)));
        let mut commands = fuzz.list(0, 3, |fuzz| Command::Act(fuzz.pick(&IDS), script::action(fuzz, &scene)));
        // The other inputs and actions give a position or a velocity in the world's frame.
        inputs.retain(|(_, input)| !matches!(input.wish(), Wish::Displacement(_)));
        commands.retain(|command| {
            use Action::*;
            matches!(command, Command::Act(_, Jump | Impulse(_) | Stop | SetUp(_) | Resize(_) | DropThrough))
        });
        scene.ticks.push(Tick { inputs, commands });
        scene.wait(fuzz.below(16));
    }
    scene
}

/// Drops characters into `scene` with its movers stopped, and returns those that come to rest on a collider.
fn find_grounded_spawns(scene: &Scene, fuzz: &mut FuzzInput) -> Vec<Spawn> {
    let mut stopped = scene.clone();
    stopped.parts.iter_mut().for_each(|(_, collider)| collider.motion = Motion::Fixed);
    stopped.setup.extend(IDS.map(|id| script::spawn(fuzz, scene, id)));
    let mut simulation = stopped.start();
    (0..2 * scene.tick_rate).for_each(|_| _ = simulation.step(&[], &[]));
    let is_on_collider = |character: &&Character| {
        character.is_grounded()
            && !character.is_overlapping()
            && character.ground().and_then(Obstacle::collider).is_some()
    };
    let to_spawn =
        |it: &Character| Spawn { up: it.up().to_vec3(), profile: it.profile(), ..Spawn::new(it.id(), it.position()) };
    simulation.state().characters().iter().filter(is_on_collider).map(to_spawn).collect()
}

fn add_velocity(scene: &Scene, frame_velocity: Vec3) -> Scene {
    let mut moving = scene.clone();
    for (_, Collider { motion, .. }) in &mut moving.parts {
        *motion = match *motion {
            Motion::Constant { velocity, spin } => Motion::Constant { velocity: velocity + frame_velocity, spin },
            _ => Motion::Constant { velocity: frame_velocity, spin: Vec3::ZERO },
        };
    }
    let get_id = |command: &Command| if let Command::Spawn(spawn) = command { Some(spawn.id) } else { None };
    let set_frame = |id| Command::Act(id, Action::SetFrameVelocity(frame_velocity));
    moving.setup.extend(scene.setup.iter().filter_map(get_id).map(set_frame));
    moving
}

/// Where a simulation's origin is, and how fast it moves, relative to the resting one.
#[derive(Clone, Copy, Default)]
struct Frame {
    origin: Vec3,
    velocity: Vec3,
}

/// The errors in the position and the velocity of `actual`, which is in `frame`.
fn compute_errors(actual: &Character, expected: &Character, frame: Frame) -> (Vec3, Vec3) {
    // A grounded character's velocity is relative to its ground, and any other's is in the world's frame.
    let frame_velocity = if expected.is_grounded() { Vec3::ZERO } else { frame.velocity };
    (actual.position() - frame.origin - expected.position(), actual.velocity() - frame_velocity - expected.velocity())
}

/// Describes how the last tick of `actual`, which is in `frame`, differs from that of `expected`.
fn find_difference(actual: &Simulation, expected: &Simulation, frame: Frame, tick_rate: i32) -> Option<String> {
    let get_stance = |it: &Character| (it.footing(), it.up(), it.height());
    let differs = |(actual, expected): &(&Character, &Character)| {
        let (position_error, velocity_error) = compute_errors(actual, expected, frame);
        get_stance(actual) != get_stance(expected)
            || position_error.length() > MOVE_TOLERANCE
            || velocity_error.length() > MOVE_TOLERANCE * tick_rate
    };
    if let Some((actual, expected)) =
        actual.state().characters().iter().zip(expected.state().characters()).find(differs)
    {
        return Some(format!(
            "{:?}\n  actual: {actual:?}\n  expected: {expected:?}",
            compute_errors(actual, expected, frame)
        ));
    }
    let list_kinds =
        |it: &Simulation| Vec::from_iter(it.events().iter().map(|it| (it.character, discriminant(&it.kind))));
    (list_kinds(actual) != list_kinds(expected))
        .then(|| format!("{:?}, expected {:?}", actual.events(), expected.events()))
}

/// Whether `tick` has another outcome at rest if one character starts it a rounding error away. Such a tick is at a
/// threshold, such as the edge of a step, and either outcome is right.
fn is_ill_conditioned(start: &Simulation, tick: &Tick, tick_rate: i32) -> bool {
    let step_with_offset = |id, offset| {
        let mut simulation = start.clone();
        simulation.apply(&Command::Act(id, Action::Translate(offset))).unwrap();
        simulation.step(&tick.inputs, &tick.commands);
        simulation
    };
    let offsets = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| [axis * ROUNDING_ERROR, -axis * ROUNDING_ERROR]);
    start.state().characters().iter().map(Character::id).any(|id| {
        let expected = step_with_offset(id, Vec3::ZERO);
        let differs =
            |&offset| find_difference(&step_with_offset(id, offset), &expected, Frame::default(), tick_rate).is_some();
        offsets.as_flattened().iter().any(differs)
    })
}

/// Whether a character left accelerating ground. It keeps the slower of that ground's last two velocities, and which
/// one is slower depends on the frame.
fn has_left_accelerating_ground(scene: &Scene, start: &Simulation, end: &Simulation) -> bool {
    let accelerates = |ground: Obstacle| {
        let get_motion = |id: ColliderId| &scene.parts[id.0 as usize].1.motion;
        ground
            .collider()
            .is_none_or(|id| matches!(get_motion(id), Motion::Constant { spin, .. } if *spin != Vec3::ZERO))
    };
    let mut pairs = start.state().characters().iter().zip(end.state().characters());
    pairs.any(|(start, end)| start.is_grounded() && !end.is_grounded() && start.ground().is_some_and(accelerates))
}

/// Compares the ticks of `scene` for as long as `is_comparable` holds for the resting simulation after the tick.
/// `frame_displacement` is per tick, so that the frame's positions are exact. Returns how many moves were compared, or
/// `None` if the comparison ended at an ill-conditioned tick.
fn compare_frames(
    scene: &Scene,
    frame_displacement: Vec3,
    is_comparable: impl Fn(&Simulation) -> bool,
) -> Option<usize> {
    let tick_rate = scene.tick_rate as i32;
    let (mut resting, mut moving) = (scene.start(), add_velocity(scene, frame_displacement * tick_rate).start());
    let mut move_count = 0;
    for (tick, tick_count) in scene.ticks.iter().zip(1..) {
        let start = resting.clone();
        resting.step(&tick.inputs, &tick.commands);
        moving.step(&tick.inputs, &tick.commands);
        if !is_comparable(&resting) || has_left_accelerating_ground(scene, &start, &resting) {
            break;
        }
        let frame = Frame { origin: frame_displacement * tick_count, velocity: frame_displacement * tick_rate };
        if let Some(difference) = find_difference(&moving, &resting, frame, tick_rate) {
            assert!(is_ill_conditioned(&start, tick, tick_rate), "tick {tick_count} differs: {difference}");
            return None;
        }
        for expected in resting.state().characters().to_vec() {
            let id = expected.id();
            let (position_error, velocity_error) =
                compute_errors(moving.state().character(id).unwrap(), &expected, frame);
            // The resting simulation gets the same action with a zero vector, so that any side effect is shared.
            let mut correct = |create_action: fn(Vec3) -> Action, error: Vec3| {
                if error != Vec3::ZERO {
                    moving.apply(&Command::Act(id, create_action(-error))).unwrap();
                    resting.apply(&Command::Act(id, create_action(Vec3::ZERO))).unwrap();
                }
            };
            correct(Action::Translate, position_error);
            correct(Action::Impulse, velocity_error);
            move_count += 1;
        }
    }
    Some(move_count)
}

/// Up to 50 m/s along each axis.
fn generate_frame_displacement(fuzz: &mut FuzzInput, scene: &Scene) -> Vec3 {
    fuzz.vector(50.into(), 100.into()) / scene.tick_rate as i32
}

/// A crush depends on which colliders are fixed, and in the moving scene none is.
fn is_free_of_overlaps(simulation: &Simulation) -> bool {
    let is_overlap = |event: &Event| matches!(event.kind, EventKind::Crushed { .. } | EventKind::Overlapping { .. });
    !simulation.events().iter().any(is_overlap)
}

#[test]
fn a_constant_velocity_changes_no_relative_move() {
    let (scene_count, ill_conditioned_count) = (Cell::new(0), Cell::new(0));
    let compared_percentage = for_seeds(300, |fuzz| {
        let fuzz = &mut fuzz.without_extremes();
        let scene = generate_scene(fuzz);
        let move_count = compare_frames(&scene, generate_frame_displacement(fuzz, &scene), is_free_of_overlaps);
        scene_count.update(|count| count + 1);
        ill_conditioned_count.update(|count| count + u32::from(move_count.is_none()));
        move_count > Some(50)
    });
    assert!(compared_percentage > 50, "only {compared_percentage}% of the scenes compared over 50 moves");
    let ill_conditioned_count = ill_conditioned_count.get();
    assert!(ill_conditioned_count <= 1 + scene_count.get() / 50, "{ill_conditioned_count} scenes ended at a threshold");
}

#[test]
fn a_constant_velocity_changes_no_relative_move_on_open_ground() {
    let compared_percentage = for_seeds(30, |fuzz| {
        let fuzz = &mut fuzz.without_extremes();
        let mut scene = generate_scene(fuzz);
        let frame_displacement = generate_frame_displacement(fuzz, &scene);
        scene.parts.clear();
        scene.put(Shape::cuboid(Vec3::from_ints(400, 2, 400)).unwrap(), math::Pose::at(-Vec3::Y));
        scene.setup = vec![Command::Spawn(Spawn::new(IDS[0], Vec3::Y * BodySettings::default().skin))];
        compare_frames(&scene, frame_displacement, |resting| resting.state().characters()[0].is_grounded()) > Some(10)
    });
    assert!(compared_percentage > 50, "only {compared_percentage}% of the scenes compared over 10 moves");
}

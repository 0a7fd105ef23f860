//! Every motion and every kind of surface, and every command that changes the world.

use super::{Scene, cm, turned};
use surefoot::math::{Pose, Scalar, Vec3};
use surefoot::{
    Action, Collider, ColliderId, Command, Input, Level, Motion, Placed, ProfileId, Settings, Shape, SpawnPoint,
    Surface, Waypoint,
};

pub fn scene() -> Scene {
    let mut level = Level::builder();
    level.add(Shape::cuboid(Vec3::from_ints(200, 2, 200)).unwrap(), Pose::at(-Vec3::Y)).unwrap();
    let slab = level.add_shape(Shape::cuboid(cm(300, 30, 300)).unwrap()).unwrap();
    let lane = |lane: i32, x, y| cm(x, y, 600 * lane);
    let mut add = |position, motion, surface, enabled| {
        level.add_collider(Collider { motion, surface, enabled, ..Collider::new(slab, Pose::at(position)) }).unwrap()
    };
    let plain = Surface::default();
    let leg = |pose, tenths| Waypoint { pose, seconds: Scalar::from_ratio(tenths, 10) };

    add(lane(0, 0, 50), Motion::Constant { velocity: cm(120, 10, 0), spin: Vec3::from_ints(0, 50, 0) }, plain, true);
    let tilting = vec![leg(turned(lane(1, 100, 200), [0, 40, 10]), 11), leg(Pose::at(lane(1, 0, 50)), 7)];
    add(lane(1, 0, 50), Motion::Waypoints(tilting), plain, true);
    let press = vec![leg(Pose::at(lane(2, 0, 120)), 10), leg(Pose::at(lane(2, 0, 250)), 10)];
    add(lane(2, 0, 250), Motion::Waypoints(press), plain, true);
    let driven = add(lane(3, 0, 50), Motion::Driven, plain, true);
    add(lane(4, 0, 90), Motion::Driven, Surface { dynamic_mass: Some(40.into()), ..plain }, true);
    add(lane(5, 0, 90), Motion::Fixed, Surface { sensor: true, tag: 7, ..plain }, true);
    add(lane(6, 0, 80), Motion::Fixed, Surface { one_way: true, ..plain }, true);
    add(lane(7, 0, 15), Motion::Fixed, Surface { conveyor: cm(90, 0, 20), ..plain }, true);
    add(lane(8, 0, 15), Motion::Fixed, Surface { grip: Scalar::from_ratio(1, 10), ..plain }, true);
    add(lane(9, 0, 90), Motion::Fixed, Surface { layers: 2, ..plain }, true);
    let door = add(lane(10, 0, 90), Motion::Fixed, plain, false);
    // A leaning plough, which pushes a row of characters along its slant.
    let motion = Motion::Constant { velocity: cm(200, 0, 0), spin: Vec3::ZERO };
    level.add_collider(Collider { motion, ..Collider::new(slab, turned(lane(13, -200, 120), [0, 30, 70])) }).unwrap();
    level
        .add_spawn_point(SpawnPoint { name: "start".into(), position: lane(0, 0, 66), yaw: Default::default() })
        .unwrap();

    let mut scene = Scene::new(level.build(), 60, 200);
    let (idle, run) = (Input::default(), Input::toward(Vec3::X));
    let rider = scene.spawn(lane(0, 80, 66), idle);
    scene.steer(120, rider, idle.with_jump(true));
    scene.spawn(lane(1, -50, 66), idle);
    scene.spawn(lane(2, 0, 1), idle);
    scene.spawn(lane(3, 0, 66), idle);
    scene.spawn(lane(3, 200, 1), idle);
    for tick in 10..40 {
        let moved = tick as i32 - 9;
        scene.command(tick, Command::SetMoverPose(driven, turned(lane(3, 3 * moved, 50), [0, moved, 0])));
    }
    scene.command(70, Command::TeleportMover(driven, Pose::at(lane(3, -400, 50))));
    for number in [4, 5, 9, 10] {
        scene.spawn(lane(number, -250, 1), run);
    }
    scene.command(30, Command::Switch(door, true));
    scene.command(120, Command::Switch(door, false));

    let jumper = scene.spawn(lane(6, 0, 1), idle);
    for (tick, input) in
        [(5, idle.with_jump(true)), (50, idle), (60, idle.with_drop(true)), (65, idle), (100, idle.with_jump(true))]
    {
        scene.steer(tick, jumper, input);
    }
    scene.command(160, Command::Act(jumper, Action::DropThrough));
    let ghost = scene.spawn(lane(9, -250, 1) + cm(0, 0, 90), run);
    let mut masked = Settings::default();
    masked.body.mask = 1;
    scene.command(0, Command::SetSettings(ProfileId(1), masked.into()));
    scene.command(0, Command::Act(ghost, Action::SetProfile(ProfileId(1))));
    scene.spawn(lane(7, -100, 31), idle);
    let skater = scene.spawn(lane(8, -140, 31), run);
    scene.steer(35, skater, idle);

    for x in [0, 70, 140] {
        scene.spawn(lane(13, x, 1), idle);
    }

    let id = ColliderId::placed(5);
    scene.spawn(lane(11, 0, 300), idle);
    scene.command(2, Command::Place(Placed { id, shape: slab, pose: Pose::at(lane(11, 0, 100)), surface: plain }));
    scene.command(50, Command::MovePlaced(id, turned(lane(11, 5, 80), [0, 2, 0])));
    scene.command(90, Command::Remove(id));
    // This one stays, so that the last snapshot holds it.
    scene.command(
        100,
        Command::Place(Placed { id, shape: slab, pose: turned(lane(11, 0, 0), [0, 0, 10]), surface: plain }),
    );
    scene
}

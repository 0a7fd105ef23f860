//! Warm simulations that did not do what cold ones do.

use crate::words::*;

#[test]
fn a_tick_with_a_command_is_not_repeated() {
    let mut scene = Scene::new(1);
    scene.put(Shape::capsule(n(2.1), n(8.400001)).unwrap(), Pose::at(v(3.0, 0.9, 3.0)));
    scene.setup = vec![
        settings(1, &[("radius", "10"), ("height", "20")]),
        Command::Spawn(Spawn { profile: ProfileId(1), ..Spawn::new(CharacterId(0), v(1.3125, 1.875, -0.000616)) }),
    ];
    scene.wait(1);
    scene.tick([], [Command::Act(CharacterId(0), Action::SetUp(Vec3::Y))]);
    scene.wait(1);
    check(&scene);
}

#[test]
fn whether_a_tumbling_sensor_is_passed_through_does_not_depend_on_what_was_gathered() {
    let mut scene = Scene::new(1);
    let shape = Shape::cylinder(n(2.1), n(1.2)).unwrap();
    let sensor = scene.put(shape, turned(v(-0.505378, 0.676522, 2.268893), [0, 0, -992008095, 410903206]));
    sensor.motion =
        Motion::Constant { velocity: v(0.5, 1.236071, -3.153814), spin: v(-79.32039, 85.288139, 105.76052) };
    sensor.surface.sensor = true;
    scene.setup =
        vec![settings(0, &[("radius", "0.37"), ("height", "0.74")]), spawn(1, v(1.399234, -5.755339, -2.625))];
    scene.tick([(1, Input::displacement(v(-0.286589, 0.34375, 0.0)))], []);
    scene.wait(3);
    check(&scene);
}

#[test]
fn a_sensor_query_along_a_path_of_many_kilometres_does_not_overflow_the_cached_planes() {
    let mut scene = Scene::new(1);
    let slope = Rotation::from_axis_angle(math::Direction::Z, math::Angle::from_degrees(88.into()));
    scene.put(cuboid(v(200_000.0, 2.0, 20.0)), Pose::new(slope * -Vec3::Y, slope));
    scene.put(cuboid(v(1.0, 1.0, 1.0)), Pose::at(v(0.0, 0.0, 50.0))).surface.sensor = true;
    scene.setup = vec![
        settings(0, &[("slope_limit", "89"), ("acceleration", "1000"), ("collide_with_characters", "false")]),
        spawn(0, v(-0.32, 0.0, 0.0)),
    ];
    scene.wait(2);
    scene.tick([(0, Input::velocity(v(500.0, 0.0, 0.0)))], []);
    scene.tick([(0, Input::velocity(v(-0.1, 0.0, 0.0)))], []);
    scene.wait(2);
    assert!(check(&scene).characters()[0].position().y > n(8192.0));
}

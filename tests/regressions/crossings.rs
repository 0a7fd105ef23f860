//! Characters that ended inside something, or beyond it, and said nothing.

use crate::words::*;

#[test]
fn a_fast_floor_that_lifts_a_character_into_an_overhang_says_that_it_crushed() {
    let mut scene = Scene::new(1);
    scene.put(hollow(cuboid(v(25.979912, 6.475828, 11.0))), Pose::at(Vec3::ZERO)).motion =
        Motion::Constant { velocity: v(-1.5, 3.75, -0.000002), spin: Vec3::ZERO };
    scene.put(
        hull([
            v(-0.82282, 0.017959, -1.629479),
            v(0.583337, 1.125, 53.4843025),
            v(1.25, -2.852164, 0.875),
            v(1.90306, 1019.998221, -0.054245),
            v(1.938455, 0.0, 0.25),
        ]),
        Pose::at(v(-0.864143, 2.033771, -22.758188)),
    );
    scene.setup = vec![settings(0, &[("radius", "0.1")]), spawn(0, v(3.0, -0.000001, 0.0))];
    scene.wait(9);
    check(&scene);
}

#[test]
fn a_room_that_turns_over_in_one_tick_does_not_spill_a_character_unannounced() {
    let mut scene = Scene::new(1);
    scene
        .put(hollow(cuboid(v(8.478411, 8.943947, 8.868992))), turned(Vec3::ZERO, [0, 0, 498237768, 951147008]))
        .motion = Motion::Constant { velocity: v(3.25, 0.0, 2.027962), spin: v(97.125747, 33.514118, 145.936897) };
    scene.setup = vec![spawn(7, v(-1.293692, 0.948989, 2.949141))];
    scene.tick(
        [],
        [Command::Place(Placed {
            id: ColliderId::placed(1),
            shape: ShapeId(0),
            pose: Pose::at(v(3.301705, -3.722071, 4.244295)),
            surface: Surface::default(),
        })],
    );
    scene.wait(1);
    check(&scene);
}

#[test]
fn being_pushed_into_a_mover_that_has_had_its_turn_is_noticed() {
    let mut scene = Scene::new(10);
    scene.put(hollow(cuboid(v(1.0, 7.72364, 5.545261))), Pose::at(Vec3::ZERO)).motion = Motion::Driven;
    scene
        .put(
            Shape::capsule(n(462.5179), n(925.745216)).unwrap(),
            turned(v(104.783141, -266.824068, -363.853484), [-327779195, 273149328, -600928525, 780869168]),
        )
        .motion = path(
        1.058586,
        [
            turned(v(105.312434, -266.559422, -364.599848), [-297736847, 234297167, -616366013, 793392746]),
            turned(v(104.783141, -266.824068, -363.853484), [-327779195, 273149328, -600928525, 780869168]),
        ],
    );
    scene.setup = vec![spawn(0, v(0.672235, 1.219761, -3.0))];
    scene.tick([], [Command::SetMoverPose(ColliderId(0), Pose::at(v(0.394088, -0.284404, -0.200001)))]);
    scene.wait(11);
    check(&scene);
}

#[test]
fn walking_along_a_long_ridge_does_not_sink_into_it() {
    let mut scene = Scene::new(1);
    scene.put(
        field(
            2,
            [2040.0, 2.464244],
            &[-2.226604, 1.33717, -0.537835, 0.229729, -0.537833, 0.71217, -0.537043, -0.53783, -0.537803, -1.03783],
            &[[0, 0]],
            false,
        ),
        Pose::at(v(-1787.332347, 0.754387, -10.145676)),
    );
    scene.setup = vec![
        settings(1, &[("radius", "0.46"), ("skin", "0.0002"), ("slope_limit", "62.5")]),
        Command::Spawn(Spawn {
            profile: ProfileId(1),
            ..Spawn::new(CharacterId(1), v(-57.981027, -0.374511, 0.013489))
        }),
    ];
    scene.tick([(1, Input::velocity(v(-2046.980789, 8.8684435, -0.000025)))], []);
    scene.wait(2);
    check(&scene);
}

#[test]
fn a_character_on_top_of_another_does_not_drop_through_it() {
    let mut scene = Scene::new(1);
    scene.put(hollow(cuboid(v(7.882658, 9.0, 8.338142))), Pose::at(Vec3::ZERO));
    scene.put(Shape::sphere(n(1.786949)).unwrap(), Pose::at(v(-2.433334, -1.175511, 0.336124)));
    scene.setup = vec![
        settings(1, &[("radius", "0.280001"), ("snap_distance", "0.75"), ("max_speed", "6"), ("crouch_height", "0.4")]),
        Command::Spawn(Spawn {
            up: v(0.0, 0.0, 1.0),
            profile: ProfileId(1),
            ..Spawn::new(CharacterId(1), v(2.25, -1.3125, 0.375))
        }),
        Command::Spawn(Spawn { profile: ProfileId(1), ..Spawn::new(CharacterId(2), v(0.163063, 0.0, -0.75)) }),
    ];
    scene.tick(
        [
            (2, Input::toward(v(-1.237104, -0.327902, -0.106544))),
            (1, Input::toward(v(-0.637614, -1.625, 0.335911)).with_crouch(true)),
        ],
        [],
    );
    scene.wait(2);
    scene.tick([(2, Input::toward(v(-1.286495, 0.75, -1.155465)).with_drop(true))], []);
    scene.wait(1);
    check(&scene);
}

#[test]
fn a_rider_far_from_the_middle_of_a_turned_mover_does_not_sink_into_it() {
    let mut scene = Scene::new(60);
    scene
        .put(
            Shape::sphere(n(1048576.0)).unwrap(),
            turned(v(-660765.530478, -804379.792573, -126011.863439), [252725, 0, 1010900513, 361941422]),
        )
        .motion = Motion::Constant { velocity: v(0.053893, -3.25, 2.0), spin: Vec3::ZERO };
    scene.setup = vec![Command::Spawn(Spawn {
        velocity: v(-0.006926, -1023.99011, 4.499956),
        ..Spawn::new(CharacterId(0), v(0.0, -0.000541, -0.000428))
    })];
    scene.wait(3);
    scene.tick([], [settings(0, &[("skin", "0.000397")])]);
    scene.wait(13);
    check(&scene);
}

#[test]
fn a_rider_far_from_the_middle_of_a_turning_mover_does_not_sink_into_it() {
    let mut scene = Scene::new(128);
    scene
        .put(
            cuboid(v(2097152.0, 2.59151, 363587.2059145)),
            turned(v(926996.382027, 185.161975, -181793.506521), [0, 1073741680, 556617, 0]),
        )
        .motion = path(
        0.6,
        [
            turned(v(926995.988316, 617.12387, -181791.256519), [-1, 1073741680, 556616, 2721]),
            turned(v(926996.382027, 185.161975, -181793.506521), [0, 1073741680, 556617, 0]),
        ],
    );
    scene.setup = vec![settings(0, &[("skin", "0.000646")]), spawn(1, v(2.722149, -0.612012, -0.75))];
    scene.wait(13);
    check(&scene);
}

#[test]
fn freeing_the_skin_does_not_put_the_body_inside_a_mover() {
    let mut scene = Scene::new(1);
    scene
        .put(
            hollow(cuboid(v(6.735027, 5.5, 9.189072))),
            turned(Vec3::ZERO, [661798384, -347799609, -132359677, 759250125]),
        )
        .motion = path(
        0.690036,
        [
            turned(v(0.439303, -0.345018, -1.380072), [577158233, -434629377, -139971119, 781866529]),
            turned(Vec3::ZERO, [661798384, -347799609, -132359677, 759250125]),
        ],
    );
    scene.put(cuboid(v(1.806558, 2.710886, 0.788589)), Pose::at(v(-0.90348, -1.421877, -1.1325445))).motion = path(
        1.805247,
        [
            turned(v(-3.61135, -1.403173, -1.132532), [661769664, 165442416, 261727498, 786835395]),
            turned(v(4.198704, -4.129747, 2.076902), [429413717, -27073208, 413848359, 892480779]),
            Pose::at(v(-0.90348, -1.421877, -1.1325445)),
        ],
    );
    scene.setup = vec![
        settings(1, &[("radius", "0.52"), ("height", "1.040001"), ("skin", "0.52")]),
        Command::Spawn(Spawn { profile: ProfileId(1), ..Spawn::new(CharacterId(1), v(-0.75, -1.875, -2.0625)) }),
    ];
    scene.wait(4);
    scene.tick([(1, Input::displacement(v(-0.125, 0.0, 0.5)))], []);
    scene.wait(30);
    check(&scene);
}

#[test]
fn being_pushed_into_the_mover_underfoot_is_noticed() {
    let mut scene = Scene::new(10);
    scene.put(cuboid(v(40.0, 2.0, 40.0)), Pose::at(v(0.0, -3.0, 0.0))).motion =
        Motion::Constant { velocity: v(-3.472713, 3.25, 3.75), spin: Vec3::ZERO };
    scene
        .put(
            field(
                7,
                [0.625, 0.625],
                &[
                    -0.06875, -0.06875, -0.06875, -0.06875, -0.06875, -0.06875, -0.06875, -0.06875, -0.06875, -0.06875,
                    -0.06875, -0.06875, -0.06875, -0.06875, -0.06875, -0.1, 0.01875, -0.0625, 0.028688, -0.10625,
                    -0.040905, -0.067903, -0.075, -0.1125, 0.036124, -0.051191, -0.135796, 0.03125, -0.1625, -0.1625,
                    -0.139816, -0.1, -500.0625, -0.082664, 0.017843, -0.134626, 0.012501, -0.01875, -0.0625, -0.0125,
                    -0.01875, -0.137501, -0.06248, -0.14375, 0.0375, -0.15625, 499.9375, 0.00625, -0.06875,
                ],
                &[[2, 0], [5, 2]],
                true,
            ),
            turned(v(-0.513289, 3.905604, -2.925417), [294228909, -63776975, 57557513, 1029062915]),
        )
        .motion = Motion::Driven;
    scene.setup = vec![
        settings(1, &[("radius", "0.288356"), ("height", "1.3"), ("skin", "0.035")]),
        Command::Spawn(Spawn { profile: ProfileId(1), ..Spawn::new(CharacterId(1), v(1.5, 1.6875, -0.767582)) }),
    ];
    scene.wait(11);
    check(&scene);
}

#[test]
fn two_that_have_all_but_parted_are_still_recovering() {
    let mut scene = Scene::new(20);
    let sheets = mesh([
        [v(-2.0, 0.5, -5.75), v(-2.0, 0.5, 5.75), v(2.0, 0.5, 5.75)],
        [v(-2.0, -0.5, -5.75), v(2.0, -0.5, 5.75), v(-2.0, -0.5, 5.75)],
    ]);
    let edge = v(1048576.0, 0.0, 0.0);
    scene.put(sheets, Pose::at(edge));
    let (velocity, up) = (v(-1.908083, 0.0, -5.25), v(-0.453289, 0.891363, 0.0009165));
    scene.setup = vec![
        settings(
            0,
            &[
                ("radius", "0.514802"),
                ("height", "1.029609"),
                ("skin", "0.0002"),
                ("slope_limit", "0.000542"),
                ("gravity", "0.240574"),
                ("slide_boost", "100000"),
                ("prop_friction", "0"),
            ],
        ),
        spawn(2, edge),
        Command::Spawn(Spawn { velocity, up, ..Spawn::new(CharacterId(3), edge) }),
    ];
    scene.wait(2);
    assert!(check(&scene).characters().iter().all(Character::is_overlapping));
}

#[test]
fn a_crush_through_a_mover_is_reported_although_its_first_hit_only_grazes_the_skin() {
    let mut scene = Scene::new(10);
    scene.put(hollow(cuboid(v(4.0, 10.0, 4.0))), Pose::default()).motion = Motion::Driven;
    let vehicle_motion = Motion::Constant { velocity: v(20.0, 0.0, 0.0), spin: Vec3::ZERO };
    scene.put(cuboid(v(20.0, 2.0, 20.0)), Pose::at(-Vec3::Y)).motion = vehicle_motion.clone();
    let yaw = Rotation::from_axis_angle(math::Direction::Y, math::Angle::from_degrees(n(0.2)));
    scene.put(cuboid(v(0.2, 4.0, 20.0)), Pose::new(v(0.59, 2.0, -1.69), yaw)).motion = vehicle_motion;
    scene.setup = vec![spawn(0, v(1.0, 0.01, -1.69))];
    scene.wait(1);
    assert!(check(&scene).characters()[0].position().x > n(2.5));
}

#[test]
fn a_character_that_rotates_near_the_edge_of_the_world_stops_before_it_is_clamped() {
    let (mut scene, edge) = (Scene::new(60), -limits::WORLD_EXTENT.to_f64());
    scene.setup = vec![settings(0, &[("radius", "10"), ("height", "20")]), spawn(0, v(edge + 12.0, 0.0, 0.0))];
    scene.tick([(0, Input::displacement(v(-10.0, 0.0, 0.0)))], [Command::Act(CharacterId(0), Action::SetUp(Vec3::X))]);
    let position = check(&scene).characters()[0].position();
    assert!((position.x - n(edge)).abs() < n(0.001), "{position}");
}

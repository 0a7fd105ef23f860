//! Overflows and invalid states, at the limits of size, speed and place.

use crate::words::*;

#[test]
fn a_character_at_the_centre_of_a_planet_does_not_overflow() {
    let mut scene = Scene::new(20);
    scene.put(Shape::sphere(n(1048576.0)).unwrap(), Pose::at(v(1048576.0, 0.0, 0.0)));
    scene.setup = vec![spawn(2, v(1048575.953491, 0.0, -1.951317))];
    scene.wait(1);
    check(&scene);
}

#[test]
fn rounding_takes_nobody_further_past_the_edge_of_the_world() {
    let mut scene = Scene::new(10);
    scene.put(hollow(cuboid(v(4.494995, 9.905848, 1.0))), Pose::at(v(0.0, 0.0, 1048576.0)));
    scene.put(
        field(
            7,
            [2040.0, 2040.0],
            &[
                -0.385623,
                0.409771,
                -0.277729,
                0.005116,
                500.003521,
                -0.360202,
                0.433189,
                500.003521,
                0.003521,
                -0.371479,
                -0.371479,
                -499.996479,
                -0.183979,
                -499.996479,
            ],
            &[[1, 0], [3, 0]],
            true,
        ),
        Pose::at(v(0.0, 0.0, 1048576.0)),
    );
    scene.put(
        cuboid(v(2.95, 905.380216, 4058.3083)),
        turned(v(1394.828948, -372.0890465, 1047101.620672), [0, -396764754, 0, 997747079]),
    );
    scene.setup = vec![settings(0, &[("radius", "0.58")]), spawn(0, v(1.3125, -14.043627, 1048576.0))];
    scene.tick([(0, Input::toward(v(-0.4768305, 2.0, -1.125)))], []);
    check(&scene);
}

#[test]
fn a_rim_that_outruns_its_riders_by_speed_and_spin_together_is_refused() {
    let add = |speed, spin| {
        let mut builder = Level::builder();
        let shape = builder.add_shape(cuboid(v(2000.0, 1.0, 1.0))).unwrap();
        let motion = Motion::Constant { velocity: v(speed, 0.0, 0.0), spin: v(0.0, spin, 0.0) };
        builder.add_collider(Collider { motion, ..Collider::new(shape, Pose::default()) }).is_ok()
    };
    assert_eq!([add(1024.0, 0.0), add(0.0, 58.0), add(500.0, 29.0), add(1000.0, 29.0)], [true, true, true, false]);
}

#[test]
fn a_huge_moving_box_is_not_tested_from_far_away() {
    let mut scene = Scene::new(1);
    scene
        .put(
            cuboid(v(0.000001, 2097152.0, 0.556628)),
            turned(v(2167.457182, -897302.824835, 542544.536311), [-288376916, -1014918, 1434915, 1034290660]),
        )
        .motion = Motion::Constant { velocity: v(0.005387, -0.53687, 1.5), spin: Vec3::ZERO };
    scene.setup = vec![
        settings(1, &[("gravity", "24"), ("max_fall_speed", "none")]),
        Command::Spawn(Spawn { profile: ProfileId(1), ..Spawn::new(CharacterId(7), v(63.997355, 0.147792, 0.562477)) }),
    ];
    scene.wait(17);
    scene.tick([(7, Input::toward(v(1479.811114, -1513.418264, 1840.429964)).with_drop(true))], []);
    scene.wait(20);
    check(&scene);
}

#[test]
fn a_wide_body_that_is_driven_into_a_long_crease_does_not_overflow() {
    let mut scene = Scene::new(1);
    scene.put(
        hull([
            v(-1019.999542, -0.875, -0.406208),
            v(-0.375, 0.0, 1.75),
            v(0.0, -0.086412, 0.0),
            v(1.875, 0.299651, -0.0007305),
        ]),
        Pose::at(v(120.53994, 0.127139, 0.047601)),
    );
    scene.put(
        hollow(hull([
            v(-2.6875, 1020.7180195, -1.85351),
            v(-2.650827, 0.740351, -0.058359),
            v(-2.436928, 1.093584, -1020.811885),
            v(-2.425693, 0.843584, -0.436955),
        ])),
        Pose::at(v(0.288683, -0.895791, 257.459022)),
    );
    scene.setup = vec![
        settings(1, &[("radius", "10"), ("height", "20.047353"), ("skin", "10"), ("slope_limit", "0.003228")]),
        Command::Spawn(Spawn {
            up: v(0.1588, 0.000009, 0.98731),
            profile: ProfileId(1),
            ..Spawn::new(CharacterId(2), v(0.0, 0.0, -0.1875))
        }),
    ];
    scene.tick([(2, Input::displacement(v(0.09375, 0.0, -1023.999994)))], []);
    check(&scene);
}

#[test]
fn the_edge_of_the_world_does_not_put_a_recovering_body_back_into_a_collider() {
    let mut scene = Scene::new(20);
    let sliver = mesh([[v(-2.0, 0.500145, -211.587271), v(-2.0, 0.500145, 211.587271), v(2.0, 0.500145, 211.587271)]]);
    scene.put(sliver, turned(v(1048576.0, 0.0, 0.0), [461984295, -513137276, -135217748, 811109309])).motion =
        Motion::Constant { velocity: v(0.345151, 0.0, -0.25), spin: Vec3::ZERO };
    scene.put(
        hull([
            v(-1.7499075, 125.525472, -3.174944),
            v(-1.4999075, 0.424409, -1.174944),
            v(-0.7564945, -0.171956, -0.174944),
            v(0.145907, 0.000003, 0.51642),
            v(0.6250925, 0.625003, -0.049944),
            v(1.106429, -1.217168, -3.299944),
            v(1.665751, -0.962857, -2.194994),
        ]),
        Pose::at(v(1048576.0, 0.0, 0.0)),
    );
    scene.put(
        cuboid(v(287.087782, 1.962809, 852.586757)),
        turned(v(1048517.395275, 401.253044, 141.269286), [-620849562, 85, -271622, 876052083]),
    );
    scene.setup = vec![settings(1, &[("radius", "0.02"), ("skin", "0.02")])];
    scene.wait(13);
    scene.tick(
        [],
        [Command::Spawn(Spawn {
            profile: ProfileId(1),
            ..Spawn::new(CharacterId(7), v(1048575.98888, 0.1875, -0.9375))
        })],
    );
    scene.wait(60);
    check(&scene);
}

#[test]
fn being_dug_out_from_far_underground_in_the_middle_of_a_step_does_not_overflow() {
    let mut scene = Scene::new(60);
    scene.put(cuboid(v(8.0, 2.0, 8.0)), Pose::at(v(0.0, -1.0, 0.0)));
    scene.put(cuboid(v(2.0, 0.5, 2.0)), Pose::at(v(1.5, 0.0, 0.0)));
    scene.put(field(2, [40.0, 40.0], &[0.0; 4], &[], true), Pose::at(v(-20.0, 20_000.0, -20.0))).enabled = false;
    scene.setup = vec![spawn(0, v(0.0, 0.02, 0.0))];
    scene.tick([(0, Input::toward(Vec3::X))], []);
    while check(&scene).characters()[0].step().is_none() {
        assert!(scene.ticks.len() < 30, "it never reached the step");
        scene.wait(1);
    }
    scene.tick([], [Command::Switch(ColliderId(2), true)]);
    assert!(check(&scene).characters()[0].position().y >= n(20_000.0));
}

#[test]
fn racing_up_the_steepest_ground_beside_a_neighbour_does_not_overflow() {
    let mut scene = Scene::new(1);
    let walls = mesh([
        [v(-4.0, -3.784849, 5.529927), v(4.0, 3.784849, 5.529927), v(-4.0, 3.784849, 5.529927)],
        [v(-4.0, -3.784849, -5.529927), v(4.0, 3.784849, -5.529927), v(4.0, -3.784849, -5.529927)],
    ]);
    scene.put(walls, turned(Vec3::ZERO, [0, 410903206, 0, 992008095]));
    scene.put(cuboid(v(1.2, 2097152.0, 0.682311)), Pose::at(Vec3::ZERO));
    let giant = |id, position| Spawn { profile: ProfileId(1), ..Spawn::new(CharacterId(id), position) };
    scene.setup = vec![
        settings(1, &[("radius", "10"), ("height", "20"), ("slope_limit", "89")]),
        Command::Spawn(giant(0, v(-0.2697735, 0.0, -1.5))),
        spawn(3, v(0.000094, 3.0, 1.158987)),
        Command::Spawn(Spawn { velocity: v(0.0, 0.0, -1024.0), ..giant(7, v(-0.000007, -2.67617, 1.5)) }),
    ];
    scene.wait(1);
    check(&scene);
}

#[test]
fn a_turn_that_would_swing_the_feet_out_of_the_world_is_refused() {
    let mut scene = Scene::new(128);
    let pose = turned(v(402527.767713, 791583.016114, -1048569.829146), [0, 0, -250240345, 1044174925]);
    scene.put(cuboid(v(3.2, 2097152.0, 0.7)), pose);
    let giant = Spawn { profile: ProfileId(1), ..Spawn::new(CharacterId(2), v(0.0, 1.776407, -1048576.0)) };
    scene.setup = vec![
        settings(1, &[("radius", "10"), ("height", "20"), ("steep_slopes", "hold")]),
        Command::Spawn(Spawn { velocity: v(0.0, -1024.0, -0.000091), ..giant }),
    ];
    scene.wait(7);
    scene.tick([], [Command::Act(giant.id, Action::SetUp(v(0.470274, 0.000239, 0.4375)))]);
    assert_eq!(check(&scene).characters()[0].up().to_vec3(), Vec3::Y);
}

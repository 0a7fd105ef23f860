//! Overlaps that lasted too long, or whose recovery crossed another collider.

use crate::words::*;

#[test]
fn depenetration_does_not_cross_a_floor_that_is_inside_the_skin() {
    let mut scene = Scene::new(60);
    scene.put(hollow(cuboid(v(30.0, 2.0, 30.0))), Pose::at(v(0.0, -3.0, 0.0)));
    scene.put(cuboid(v(3.95, 3.95, 4.2)), Pose::at(v(-1.025, 0.175, 0.5625)));
    scene.setup = vec![settings(0, &[("height", "0.799999"), ("skin", "0.014335")]), spawn(1, v(-1.5, -1.99, 1.5))];
    scene.wait(1);
    check(&scene);
}

#[test]
fn depenetration_does_not_end_under_a_heightfield() {
    let mut scene = Scene::new(10);
    scene.put(
        field(
            5,
            [1.685404, 0.6862755],
            &[
                0.209414, 0.334414, 0.209414, 0.374311, 0.365664, -0.009336, 0.459414, 0.396914, -0.134336, 0.365664,
                0.740664, 0.365664, 0.615664, 0.678164, 0.146914,
            ],
            &[[0, 0], [3, 0]],
            true,
        ),
        Pose::at(v(-5.652427, 0.727476, -1.770729)),
    );
    scene.put(
        Shape::capsule(n(1.319089), n(3.319593)).unwrap(),
        turned(v(-0.9676485, -1.818663, -2.10771), [0, 0, 860914102, 641676253]),
    );
    scene.setup = vec![spawn(1, v(0.0, -2.25, -1.125))];
    scene.wait(32);
    check(&scene);
}

#[test]
fn a_character_leaves_a_moving_mesh_that_it_spans() {
    let mut scene = Scene::new(10);
    scene.put(cuboid(v(2097152.0, 2.563857, 3.984788)), Pose::at(v(0.0, 1048576.0, 0.0)));
    scene
        .put(
            hollow(hull([
                v(-0.989311, 117.778346, 1013.176825),
                v(0.0, -1.930195, 1.328274),
                v(0.0, 0.25, 2.476142),
                v(1019.999399, 0.000834, -1.105413),
            ])),
            turned(v(67.355344, 1048566.135296, 177.146498), [-1097343, 1069737937, -25578951, 89032379]),
        )
        .motion = Motion::Constant { velocity: v(3.25, -1.75, 0.0), spin: Vec3::ZERO };
    scene.setup = vec![spawn(4294967295, v(0.0, 1048574.906642, -2.75949))];
    scene.wait(42);
    check(&scene);
}

#[test]
fn an_exit_from_a_sphere_ends_inside_the_world() {
    let mut scene = Scene::new(60);
    scene.put(Shape::sphere(n(1048576.0)).unwrap(), Pose::at(v(0.0, 0.000465, 106617.839214)));
    scene.setup = vec![Command::Spawn(Spawn {
        velocity: v(3.712286, 724.072584, -724.072584),
        ..Spawn::new(CharacterId(1), v(-0.75, 0.000465, 106620.276714))
    })];
    scene.wait(32);
    check(&scene);
}

#[test]
fn overlapping_characters_that_walk_into_each_other_separate() {
    let mut scene = Scene::new(30);
    scene.put(hollow(cuboid(v(30.0, 2.0, 30.0))), Pose::at(v(0.0, -3.0, 0.0)));
    scene.put(cuboid(v(1.0, 8.0, 24.0)), turned(v(0.0, -2.0, 3.0), [0, 759250125, 0, 759250125]));
    scene.setup = vec![spawn(0, v(0.0, -1.99, 2.5)), spawn(1, v(0.503504, -1.99, 2.361531))];
    scene.tick([(0, Input::toward(v(1.0, 0.0, 1.0))), (1, Input::toward(v(-0.707464, -0.57567, 0.409999)))], []);
    scene.wait(31);
    check(&scene);
}

#[test]
fn overlapping_characters_separate_when_a_wall_deflects_one_into_the_other() {
    let mut scene = Scene::new(30);
    scene.put(hollow(cuboid(v(30.0, 2.0, 30.0))), Pose::at(v(0.0, -3.0, 0.0)));
    scene.put(cuboid(v(1.0, 8.0, 24.0)), turned(v(0.0, -2.0, 3.0), [0, 759250125, 0, 759250125]));
    scene.setup = vec![
        settings(0, &[("radius", "0.34"), ("acceleration", "120")]),
        spawn(1, v(0.629534, -1.99, 1.081736)),
        spawn(2, v(1.088078, -1.99, 1.5)),
    ];
    scene.tick([(1, Input::toward(v(1.0, 0.0, 1.0)))], []);
    scene.wait(31);
    check(&scene);
}

#[test]
fn a_blocked_depenetration_searches_for_an_exit_from_the_initial_position() {
    let mut scene = Scene::new(20);
    scene.put(hollow(cuboid(v(9.0, 6.0, 7.0))), turned(Vec3::ZERO, [-143419472, 384094134, 639033101, 759250124]));
    scene.put(Shape::cylinder(n(1.6), n(1.7)).unwrap(), Pose::at(v(0.814509, -0.275, 0.496803)));
    scene.put(
        Shape::capsule(n(1.225), n(5.400001)).unwrap(),
        turned(v(2.118408, 1.054275, -0.20983), [117438752, -232732569, -325825597, 989344670]),
    );
    scene.setup = vec![spawn(1, v(2.537945, 0.079798, -0.1875))];
    scene.wait(1);
    check(&scene);
}

#[test]
fn a_character_leaves_a_large_mover_within_the_recovery_timeout() {
    let mut scene = Scene::new(60);
    scene.put(cuboid(v(400.0, 2.0, 400.0)), Pose::at(-Vec3::Y));
    scene.put(Shape::sphere(n(60.0)).unwrap(), Pose::at(v(0.0, 100.0, 0.0))).motion = Motion::Driven;
    scene.setup = vec![spawn(0, v(0.0, 0.01, 0.0))];
    scene.tick([], [Command::TeleportMover(ColliderId(1), Pose::at(v(30.0, 3.0, 0.0)))]);
    scene.wait(40);
    assert!(!check(&scene).characters()[0].is_overlapping());
}

#[test]
fn an_exit_from_a_static_collider_does_not_cross_a_mover_if_another_is_near() {
    let mut scene = Scene::new(60);
    scene.put(hollow(cuboid(v(4.5, 8.0, 6.424244))), Pose::at(Vec3::ZERO)).motion = Motion::Driven;
    scene.put(
        cuboid(v(3.9256735, 2.991772, 2097152.0)),
        turned(v(831473.43155, -0.217262, 638874.939327), [0, -963164465, 0, 474590052]),
    );
    scene.setup = vec![settings(0, &[("radius", "0.22"), ("skin", "0.049119")]), spawn(0, v(-1.875, -0.75, 2.210542))];
    scene.tick([], [Command::Act(CharacterId(0), Action::Translate(v(-0.08844, 0.8125, 0.0)))]);
    check(&scene);
}

#[test]
fn a_ledge_guard_does_not_keep_overlapping_characters_together() {
    let mut scene = Scene::new(60);
    scene.put(cuboid(v(3.0, 4.0, 10.0)), turned(v(2.121321, -1.15625, 2.121321), [0, -410903206, 0, 992008095]));
    scene.setup = vec![
        settings(0, &[("radius", "10"), ("height", "20.000008"), ("walk_off_ledges", "false")]),
        spawn(0, v(-3.303846, -1.99, 0.000032)),
        spawn(1, v(2.75, -1.99, -0.481692)),
    ];
    scene.wait(32);
    check(&scene);
}

#[test]
fn overlapping_characters_separate_with_a_slide_budget_of_one() {
    let mut scene = Scene::new(20);
    scene.put(hollow(cuboid(v(9.735811, 10.5, 10.781813))), turned(Vec3::ZERO, [0, 144873712, 0, 1063923452]));
    scene.setup = vec![
        settings(
            0,
            &[
                ("radius", "10"),
                ("height", "20"),
                ("slide_budget", "1"),
                ("up_mode", "away_from_centre"),
                ("up_centre_y", "1048536"),
            ],
        ),
        spawn(0, v(-2.4375, 1.545447, -2.4375)),
        spawn(3, v(-2.625, -1.5, 2.897888)),
    ];
    scene.wait(32);
    check(&scene);
}

#[test]
fn overlapping_characters_separate_along_a_corridor() {
    let mut scene = Scene::new(60);
    scene.put(hollow(cuboid(v(200.0, 4.0, 0.8))), Pose::at(v(0.0, 2.0, 0.0)));
    scene.setup = vec![spawn(0, v(0.0, 0.01, -0.05)), spawn(1, v(0.0, 0.01, 0.05))];
    scene.wait(40);
    let state = check(&scene);
    assert!(state.characters().iter().all(|it| !it.is_overlapping() && it.position().length() < n(3.0)));
}

#[test]
fn overlapping_characters_separate_on_ground_that_carries_them_into_a_corner() {
    let velocity = v(28.0, 0.0, 15.0);
    for (conveyor, motion) in [(velocity, Motion::Fixed), (Vec3::ZERO, Motion::Constant { velocity, spin: Vec3::ZERO })]
    {
        let mut scene = Scene::new(10);
        let ground = scene.put(cuboid(v(400.0, 2.0, 400.0)), Pose::at(-Vec3::Y));
        (ground.surface.conveyor, ground.motion) = (conveyor, motion);
        scene.put(hollow(cuboid(v(10.0, 10.0, 10.0))), Pose::default());
        scene.setup = vec![spawn(1, v(4.69, 0.01, 4.69)), spawn(7, v(4.69, 0.01, 4.69))];
        scene.wait(40);
        assert!(check(&scene).characters().iter().all(|it| !it.is_overlapping()), "conveyor {conveyor}");
    }
}

#[test]
fn a_buried_character_leaves_sideways_if_another_heightfield_covers_the_surface() {
    let mut scene = Scene::new(60);
    scene.put(hollow(cuboid(v(6.0, 6.5, 8.714664))), turned(Vec3::ZERO, [332421468, 249662270, 469882496, 871376304]));
    let solid = field(2, [1.75, 2.1190605], &[0.444198, 0.487684, 0.418631, 0.433654], &[], true);
    scene.put(solid, Pose::at(v(-0.777825, 1.445872, 0.777379)));
    let heights = [
        0.34375, 0.71875, 0.594457, 0.128394, 0.298732, 0.0625, 0.125, 0.325769, 0.28125, 1.0, 0.75, 0.835595, 0.5,
        0.131599, 0.0625, 0.379542, 0.083889, 0.90625, 0.854748, 0.830991,
    ];
    scene.put(field(5, [0.70493, 2.030981], &heights, &[], false), Pose::at(v(-1.731558, 1.814776, -2.030981)));
    scene.setup = vec![spawn(0, v(-0.5625, 0.75, 0.8366165))];
    scene.wait(1);
    assert!(!check(&scene).characters()[0].is_overlapping());
}

#[test]
fn a_character_buried_kilometres_deep_leaves_through_a_nearby_wall() {
    let mut scene = Scene::new(60);
    scene.put(hollow(cuboid(v(20.0, 3000.0, 20.0))), Pose::default());
    scene.put(field(2, [2.0, 2.0], &[0.0; 4], &[], true), Pose::at(v(-1.0, 2000.0, -1.0)));
    scene.setup = vec![spawn(0, Vec3::ZERO)];
    scene.wait(1);
    assert!(check(&scene).characters()[0].position().length() < n(2.0));
}

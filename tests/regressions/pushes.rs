//! Characters that movers crushed, or pushed through a surface, although there was room.

use crate::words::*;

#[test]
fn a_wall_that_tilts_into_the_capsule_pushes_it_out_by_the_whole_depth() {
    let mut scene = Scene::new(10);
    scene
        .put(
            hollow(cuboid(v(11.0, 5.307957, 10.575962))),
            turned(Vec3::ZERO, [813994944, -62614996, -563534961, 410903206]),
        )
        .motion =
        Motion::Constant { velocity: v(-0.799641, 0.25, 3.685669), spin: v(-124.322829, -0.24071, -96.695534) };
    scene.setup = vec![Command::Spawn(Spawn {
        velocity: v(0.75, -3.0, -10.5),
        ..Spawn::new(CharacterId(0), v(0.9375, -1.5, -1.125))
    })];
    scene.wait(14);
    check(&scene);
}

#[test]
fn a_wedge_that_closes_on_the_skin_alone_does_not_crush() {
    let mut scene = Scene::new(20);
    scene
        .put(
            hollow(cuboid(v(9.209578, 5.5, 9.958431))),
            turned(Vec3::ZERO, [145261082, 188802944, -150896335, 1036052348]),
        )
        .motion = Motion::Constant { velocity: v(2.75, -0.25, -0.25), spin: Vec3::ZERO };
    scene.put(Shape::sphere(n(1.246554)).unwrap(), Pose::at(v(0.584055, 0.917817, -3.263877)));
    scene.setup = vec![
        settings(
            0,
            &[
                ("radius", "0.480487"),
                ("height", "0.960974"),
                ("skin", "0.0322275"),
                ("gravity", "14"),
                ("prop_friction", "0.9375"),
            ],
        ),
        Command::Spawn(Spawn {
            velocity: v(-3.75, -2.649298, -8.251096),
            ..Spawn::new(CharacterId(3), v(-0.9375, 2.831738, -1.7533045))
        }),
    ];
    scene.wait(25);
    scene.tick([], [Command::Act(CharacterId(3), Action::SetUp(v(0.998151, 0.5625, -0.39012)))]);
    scene.wait(4);
    check(&scene);
}

#[test]
fn a_character_follows_the_arc_of_a_room_that_turns_over() {
    let mut scene = Scene::new(1);
    scene
        .put(hollow(cuboid(v(6.5, 12.0, 4.0))), turned(Vec3::ZERO, [-378936488, -23683530, -288136370, 962156518]))
        .motion = Motion::Constant { velocity: v(-1.760431, 1.012033, -0.75), spin: v(0.0, 0.0, -146.25) };
    scene.put(cuboid(v(2.7, 1.003928, 3.974294)), Pose::at(v(-2.74377, 2.363727, -4.28854)));
    scene.setup = vec![spawn(1, v(-1.5, 1.875, -1.125))];
    scene.wait(4);
    check(&scene);
}

#[test]
fn a_room_stops_a_character_whose_frame_moves_at_the_speed_limit() {
    let mut scene = Scene::new(1);
    scene.put(hollow(cuboid(v(4.323292, 7.752007, 4.5))), turned(Vec3::ZERO, [5, 10, 4, 1073741824])).motion = path(
        1.326851,
        [
            turned(v(4.975691, -3.863591, 0.0), [6, 797665819, -1, 718784214]),
            turned(Vec3::ZERO, [5, 10, 4, 1073741824]),
        ],
    );
    scene.setup = vec![
        spawn(1, v(2.907234, -1.413257, -0.5625)),
        Command::Spawn(Spawn {
            velocity: v(8.684391, 0.789482, -8.5818615),
            ..Spawn::new(CharacterId(2), v(0.26106, -1.5, 0.1875))
        }),
    ];
    scene.tick([(1, Input::displacement(v(-0.20791, -1023.999855, -0.5)).with_jump(true))], []);
    scene.wait(2);
    check(&scene);
}

#[test]
fn a_rising_slope_pushes_a_character_out_from_under_a_ceiling() {
    let mut scene = Scene::new(128);
    scene.put(hollow(cuboid(v(5000.0, 6.0, 52.499729))), Pose::at(v(0.0, 0.0, 464.008154)));
    scene
        .put(
            field(
                3,
                [2040.0, 194.344316],
                &[1.5, -2.145417, -0.25, -0.25, 0.382668, -500.25, 0.144515, -0.125, 0.5],
                &[],
                true,
            ),
            Pose::at(v(-508.956001, -0.120358, 91.998657)),
        )
        .motion =
        path(0.863252, [Pose::at(v(-502.19813, 2.901023, 94.905613)), Pose::at(v(-508.956001, -0.120358, 91.998657))]);
    scene.setup = vec![
        settings(1, &[("height", "0.70807")]),
        Command::Spawn(Spawn { profile: ProfileId(1), ..Spawn::new(CharacterId(1), v(0.375, 2.0625, 464.008154)) }),
    ];
    scene.tick([], [settings(1, &[("radius", "0.430939"), ("height", "64"), ("skin", "0.041666")])]);
    scene.wait(76);
    check(&scene);
}

#[test]
fn a_rising_heightfield_does_not_eject_a_character_through_a_static_wall() {
    let mut scene = Scene::new(1);
    scene.put(hollow(cuboid(v(5.497723, 7.0, 4.647112))), Pose::at(Vec3::ZERO));
    scene
        .put(
            mesh([
                [v(-1.462287, -0.711393, 0.9375), v(-1.771882, 1.5, 2.4375), v(0.741848, -2.625, 2.625)],
                [v(-2.620532, -1.015835, -1.973721), v(-0.75, 1.195738, -0.80197), v(1.125, -1.84663, 3.0)],
                [v(1.125, -1.84663, 3.0), v(-0.75, 1.195738, -0.80197), v(0.046968, 2.0625, -2.25)],
                [v(0.741848, -2.625, 2.625), v(-0.75, 1.195738, -0.80197), v(1.125, -1.84663, 3.0)],
                [v(0.741848, -2.625, 2.625), v(1.125, -1.84663, 3.0), v(-1.771882, 1.5, 2.4375)],
            ]),
            turned(v(1.98618, 1.013403, -1.213323), [0, -439112250, 0, 979847915]),
        )
        .motion = path(
        0.879234,
        [
            turned(v(0.332552, 1.860732, -4.053139), [0, -439112250, 0, 979847915]),
            turned(v(3.305032, -1.243201, -4.290643), [0, -439112250, 0, 979847915]),
            turned(v(1.98618, 1.013403, -1.213323), [0, -439112250, 0, 979847915]),
        ],
    );
    scene
        .put(
            field(
                7,
                [0.633523, 2.25],
                &[
                    0.448885, 0.3125, -1.6875, -2.92106, -0.719956, -0.1875, -1.718485, -0.472514, 0.40507, -0.5625,
                    -1.819704, -0.936584, -0.675572, 0.5625, -1.183382, -1.5625, 1.029755, -0.1875, -2.1875, -2.5625,
                    -1.5625, -1.5771885, -1.4375, -1.5625, -1.244173, -1.191386, 0.029512, 0.451709, 0.82246,
                    -2.451396, -2.6875, -1.2853155, 0.400644, -0.9375, -2.0625, -1.4375, -0.294715, -2.712488, -0.4375,
                    -0.342787, -2.5625, 0.883247, -1.53828, -2.9375, 0.6875, -2.778778, -0.9375, -0.8125, -1.51289,
                ],
                &[[4, 0]],
                true,
            ),
            turned(v(7.814098, -4.341417, -7.944902), [-186578265, -467916970, -568069549, 759250125]),
        )
        .motion = Motion::Driven;
    scene.setup = vec![
        settings(1, &[("radius", "0.190001"), ("height", "0.599999"), ("skin", "0.04")]),
        Command::Spawn(Spawn { profile: ProfileId(1), ..Spawn::new(CharacterId(2), v(-0.75, 1.281292, -1.630057)) }),
    ];
    scene.wait(1);
    scene.tick(
        [],
        [Command::SetMoverPose(
            ColliderId(2),
            turned(v(8.497594, -2.442185, -6.944902), [-186578265, -467916970, -568069549, 759250125]),
        )],
    );
    check(&scene);
}

#[test]
fn a_wedged_character_falls_when_either_support_moves_away() {
    for driven_index in [0, 1] {
        let mut scene = Scene::new(60);
        for (x, degrees) in [(-0.5, -60), (0.5, 70)] {
            let rotation = Rotation::from_axis_angle(math::Direction::Z, math::Angle::from_degrees(degrees.into()));
            scene.put(cuboid(v(2.0, 0.2, 4.0)), Pose::new(v(x, 0.0, 0.0), rotation));
        }
        let support = &mut scene.parts[driven_index].1;
        support.motion = Motion::Driven;
        let distant_pose = Pose { position: support.pose.position * 10, ..support.pose };
        scene.setup = vec![spawn(0, Vec3::Y)];
        scene.wait(60);
        assert!(check(&scene).characters()[0].is_grounded());

        scene.tick([], [Command::SetMoverPose(ColliderId(driven_index as u32), distant_pose)]);
        scene.wait(60);
        assert!(check(&scene).characters()[0].position().y < n(-2.0), "support {driven_index} moved away");
    }
}

#[test]
fn a_thin_wall_that_tilts_through_the_capsule_pushes_it_to_the_side_of_its_feet() {
    let mut scene = Scene::new(10);
    scene.put(hollow(cuboid(v(8.0, 10.0, 6.0))), Pose::default()).motion = Motion::Driven;
    scene.setup = vec![settings(0, &[("radius", "0.1"), ("height", "1.3")]), spawn(0, v(3.89, -4.99, 2.89))];
    let rotation =
        Rotation::from_axis_angle(v(1.0, 0.0, 0.5).direction().unwrap(), math::Angle::from_degrees(n(-16.0)));
    scene.wait(1);
    scene.tick([], [Command::SetMoverPose(ColliderId(0), Pose::new(Vec3::ZERO, rotation))]);
    assert!((rotation.inverse() * check(&scene).characters()[0].position()).z < n(3.0));
}

#[test]
fn a_character_flies_out_of_a_gap_before_it_closes() {
    let mut scene = Scene::new(20);
    scene.put(cuboid(v(0.4, 0.2, 4.0)), Pose::default());
    scene.put(cuboid(v(20.0, 1.0, 20.0)), Pose::at(v(0.0, 2.5, 0.0))).motion =
        Motion::Constant { velocity: v(0.0, -7.0, 0.0), spin: Vec3::ZERO };
    let position = v(0.22, 0.16, 0.0);
    scene.setup = vec![Command::Spawn(Spawn { velocity: v(15.0, 0.0, 0.0), ..Spawn::new(CharacterId(0), position) })];
    scene.wait(1);
    let character = check(&scene).characters()[0];
    assert!(!character.is_overlapping() && (character.position().x - n(0.97)).abs() < n(0.05), "{character:?}");
}

#[test]
fn a_wall_does_not_crush_overlapping_characters_that_have_no_room_to_separate() {
    let mut scene = Scene::new(30);
    scene.put(hollow(cuboid(v(6.269602, 9.0, 1.0965))), Pose::default()).motion =
        Motion::Constant { velocity: v(-1000.0, 0.0, 0.0), spin: Vec3::ZERO };
    let moving = Spawn { velocity: v(7.5, 4.909746, 6.0), ..Spawn::new(CharacterId(2), v(0.0, 0.649967, -0.016941)) };
    scene.setup = vec![spawn(0, v(0.375, 0.1875, 0.016139)), Command::Spawn(moving)];
    scene.tick([(2, Input::toward(v(1.25, 1.47751, 0.259693)))], []);
    scene.wait(2);
    check(&scene);
}

#[test]
fn a_push_through_a_hexagonal_packing_is_not_amplified() {
    const WALL_SPEED: f64 = 3.0;
    const SPACING: f64 = 0.62;
    let mut scene = Scene::new(60);
    scene.put(cuboid(v(200.0, 1.0, 200.0)), Pose::at(v(0.0, -0.5, 0.0)));
    scene.put(cuboid(v(1.0, 3.0, 40.0)), Pose::at(v(-0.82, 1.5, 0.0))).motion =
        Motion::Constant { velocity: v(WALL_SPEED, 0.0, 0.0), spin: Vec3::ZERO };
    let spawn_in_grid = |id: u32| {
        let (row, column) = (f64::from(id / 12), f64::from(id % 12));
        spawn(id, v(row * SPACING * 0.75_f64.sqrt(), 0.01, (column + row % 2.0 / 2.0) * SPACING))
    };
    scene.setup = (0..144).map(spawn_in_grid).collect();
    scene.wait(12);
    let (start, end) = (scene.start(), check(&scene));
    let pairs = start.state().characters().iter().zip(end.characters());
    let max_advance = pairs.map(|(start, end)| end.position().x - start.position().x).max().unwrap();
    let wall_advance = WALL_SPEED * 12.0 / 60.0;
    assert!((n(0.9 * wall_advance)..n(1.2 * wall_advance)).contains(&max_advance), "one advanced by {max_advance} m");
}

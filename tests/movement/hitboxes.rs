//! Hitboxes: their commands, their poses, and the queries that hit them.

use crate::prelude::*;

const HEAD: u32 = 1;
const TORSO: u32 = 2;
const SHIELD: u32 = 3;

/// A head, a torso, and a shield 0.5 m in front of the character.
fn list_hitboxes() -> [Hitbox; 3] {
    [
        Hitbox::new(HEAD, HitboxShape::Sphere { radius: n(0.15) }, v(0, 1.65, 0)),
        Hitbox::new(TORSO, HitboxShape::Capsule { radius: n(0.2), height: n(0.9) }, v(0, 1.05, 0)),
        Hitbox::new(SHIELD, HitboxShape::Cuboid { size: v(0.6, 0.6, 0.1) }, v(0, 1, -0.5)),
    ]
}

fn start_with_hitboxes() -> Run {
    let mut run = Scene::floor().start();
    list_hitboxes().into_iter().for_each(|hitbox| _ = run.act(Action::SetHitbox(hitbox)));
    run.ticks(1);
    run
}

/// The hit of a ray that starts 5 m from the hero's axis, at `height` above its feet, and points at that axis.
fn shoot(world: World<'_>, direction: Direction, height: f64) -> Option<Hit> {
    world.cast_ray(v(0, SKIN + height, 0) - direction * n(5), direction, n(10)).unwrap()
}

fn find_tag(run: &Run, direction: Direction, height: f64) -> Option<u32> {
    shoot(run.simulation.world(), direction, height).map(|hit| hit.hitbox.unwrap())
}

#[test]
fn every_query_hits_the_hitboxes_instead_of_the_capsule_and_reports_the_tag() {
    let run = start_with_hitboxes();
    let world = run.simulation.world();
    for (height, tag, distance) in [(1.65, HEAD, 4.85), (1.0, SHIELD, 4.45), (0.68, TORSO, 4.84)] {
        let hit = shoot(world, Direction::Z, height).unwrap();
        assert_eq!((hit.obstacle, hit.hitbox), (Obstacle::Character(HERO), Some(tag)));
        assert_near(hit.distance, distance, 0.0002);
    }
    assert_eq!(shoot(world, Direction::Z, 0.4), None);

    let cube = |centre| OrientedBox { pose: Pose::at(centre), size: v(0.2, 0.2, 0.2) };
    let hits = [
        world.sweep(&Capsule::sphere(v(0, 1, -5), n(0.1)), v(0, 0, 9)).unwrap().unwrap(),
        world.sweep_box(&cube(v(0, 1, -5)), v(0, 0, 9)).unwrap().unwrap(),
        world.closest_point(v(0, 1, -1), n(1)).unwrap().unwrap(),
        only(world.overlaps(&Capsule::sphere(v(0, 1, -0.4), n(0.3))).unwrap()),
        only(world.overlaps_box(&cube(v(0, 1, -0.6))).unwrap()),
    ];
    assert_eq!(hits.map(|hit| hit.hitbox), [Some(SHIELD); 5]);
}

#[test]
fn a_filter_selects_the_capsule_or_skips_the_character() {
    let run = start_with_hitboxes();
    let shoot_with = |filter| shoot(run.simulation.world().with_filter(filter), Direction::Z, 1.0);
    let hit = shoot_with(Filter { hitboxes: false, ..Filter::default() }).unwrap();
    assert_eq!(hit.hitbox, None);
    assert_near(hit.distance, 4.7, 0.0002);
    assert_eq!(shoot_with(Filter { skip_characters: &[HERO], ..Filter::default() }), None);
}

#[test]
fn hitboxes_follow_the_yaw_the_forward_direction_and_the_height() {
    let mut run = start_with_hitboxes();
    run.hold(idle().with_yaw(Angle::QUARTER_TURN)).ticks(1);
    assert_eq!(
        [Direction::X, Direction::Z].map(|direction| find_tag(&run, direction, 1.0)),
        [Some(SHIELD), Some(TORSO)]
    );
    run.act(Action::SetForward(-Vec3::X)).ticks(1);
    assert_eq!(find_tag(&run, -Direction::Z, 1.0), Some(SHIELD));

    run.hold(idle()).act(Action::Resize(Some(n(0.9)))).ticks(1);
    let tags = [1.65, 0.85, 0.35, 0.28].map(|height| find_tag(&run, Direction::Z, height));
    assert_eq!(tags, [None, Some(HEAD), Some(TORSO), None]);
    let shield = run.simulation.state().posed_hitboxes(HERO).last().unwrap();
    let HitboxShape::Cuboid { size } = shield.shape else { panic!("the shape is {:?}", shield.shape) };
    assert_at(size, v(0.6, 0.3, 0.1), 0.00001);
}

#[test]
fn hitboxes_follow_any_up() {
    for up in [v(1, 2, 3), v(0, -1, 0), v(0, 0, 1)] {
        let mut simulation = Simulation::new(Level::builder().build(), 60).unwrap();
        let commands = [
            Command::Spawn(Spawn { up, ..Spawn::new(HERO, v(70_000, 5, 5)) }),
            Command::Act(HERO, Action::SetHitbox(list_hitboxes()[2])),
        ];
        simulation.step(&[(HERO, idle().with_yaw(Angle::from_degrees(n(50))))], &commands);
        let (hero, shield) =
            (simulation.state().characters()[0], simulation.state().posed_hitboxes(HERO).next().unwrap());
        assert_at(shield.pose.position, hero.position() + hero.up() * n(1) + hero.facing() * n(0.5), 0.00001);
        assert_at(shield.pose.rotation * -Vec3::Z, hero.facing().to_vec3(), 0.00001);
    }
}

#[test]
fn a_hitbox_that_the_game_poses_ignores_the_height_and_optionally_the_yaw() {
    for (attachment, expected) in [(HitboxAttachment::Yaw, v(-2, 1, 0)), (HitboxAttachment::Position, v(0, 1, -2))] {
        let mut run = Scene::floor().start();
        run.act(Action::SetHitbox(Hitbox { attachment, ..list_hitboxes()[0] }));
        run.act(Action::MoveHitbox { tag: HEAD, pose: Pose::at(v(0, 1, -2)) });
        run.hold(idle().with_yaw(Angle::QUARTER_TURN).with_crouch(true)).ticks(2);
        let head = run.simulation.state().posed_hitboxes(HERO).next().unwrap();
        assert_at(head.pose.position - run.position(), expected, 0.00001);
    }
}

#[test]
fn hitboxes_do_not_affect_movement() {
    let walk = |mut run: Run| {
        run.add(v(0, SKIN, -3), Settings::default());
        (0..90).for_each(|_| _ = run.simulation.step(&[(OTHER, Input::toward(Vec3::Z))], &[]));
        run.positions()
    };
    assert_eq!(walk(start_with_hitboxes()), walk(Scene::floor().start()));
}

#[test]
fn hitboxes_are_hashed_restored_stored_and_named_by_differences() {
    let mut run = start_with_hitboxes();
    let (simulation, pose) = (&mut run.simulation, Pose::at(v(0, 2, 0)));
    let saved = simulation.state().clone();
    simulation.apply(&Command::Act(HERO, Action::MoveHitbox { tag: HEAD, pose })).unwrap();
    simulation.apply(&Command::Act(HERO, Action::RemoveHitbox(Some(SHIELD)))).unwrap();
    assert_ne!(simulation.hash(), saved.hash());
    let differences = saved.differences(simulation.state());
    let fields: Vec<_> = differences.iter().map(|entry| (entry.character, entry.field.as_str())).collect();
    assert_eq!(fields, [(Some(HERO), "hitboxes[1].pose"), (Some(HERO), "hitboxes[3]")]);

    simulation.restore(&State::from_snapshot(&saved.to_snapshot(), simulation.level()).unwrap()).unwrap();
    assert_eq!((simulation.hash(), simulation.state().hitboxes(HERO)), (saved.hash(), &list_hitboxes()[..]));
}

#[test]
fn removing_every_hitbox_or_the_character_leaves_no_trace_in_the_state() {
    let act = |action| Command::Act(HERO, action);
    let cases = [
        (vec![act(Action::RemoveHitbox(None))], vec![]),
        ([HEAD, TORSO, SHIELD].map(|tag| act(Action::RemoveHitbox(Some(tag)))).to_vec(), vec![]),
        (vec![Command::Despawn(HERO)], vec![Command::Despawn(HERO)]),
    ];
    for (commands, plain_commands) in cases {
        let (mut run, mut plain) = (start_with_hitboxes(), Scene::floor().start());
        run.simulation.step(&[], &commands);
        plain.ticks(1).simulation.step(&[], &plain_commands);
        assert_eq!(run.simulation.hash(), plain.simulation.hash());
    }
}

#[test]
fn invalid_hitbox_commands_are_refused_and_change_nothing() {
    let mut simulation = start_with_hitboxes().simulation;
    let head = list_hitboxes()[0];
    for tag in 4..=surefoot::limits::MAX_HITBOXES as u32 {
        simulation.apply(&Command::Act(HERO, Action::SetHitbox(Hitbox { tag, ..head }))).unwrap();
    }
    let hash = simulation.hash();
    let mut get_refusal = |action| simulation.apply(&Command::Act(HERO, action)).unwrap_err();
    assert_eq!(get_refusal(Action::SetHitbox(Hitbox { tag: 0, ..head })), Refusal::Full);
    assert_eq!(get_refusal(Action::RemoveHitbox(Some(0))), Refusal::UnknownHitbox(0));
    assert_eq!(get_refusal(Action::MoveHitbox { tag: 0, pose: Pose::default() }), Refusal::UnknownHitbox(0));
    let out_of_range = [
        Action::SetHitbox(Hitbox { shape: HitboxShape::Sphere { radius: n(0) }, ..head }),
        Action::SetHitbox(Hitbox { shape: HitboxShape::Cuboid { size: v(1, 65, 1) }, ..head }),
        Action::MoveHitbox { tag: HEAD, pose: Pose::at(v(65, 0, 0)) },
    ];
    assert!(out_of_range.into_iter().all(|action| matches!(get_refusal(action), Refusal::OutOfRange(_))));
    assert_eq!(simulation.hash(), hash);
}

/// A world made by `with_occupants` has no tree.
#[test]
fn queries_in_a_crowd_give_the_same_hits_with_and_without_the_tree() {
    let mut random = surefoot::math::Random::new(1);
    let mut simulation =
        Scene::floor().start_all((0..40).map(|index| v(index % 8 * 2, SKIN, index / 8 * 2))).simulation;
    let (start, mut character_hit_count) = (simulation.state().clone(), 0);
    for round in 0..60 {
        let id = CharacterId(round % 40);
        let position = Vec3::new(random.next_scalar(n(0), n(14)), n(1), random.next_scalar(n(0), n(8)));
        let far_hitbox = Hitbox { pose: Pose::at(v(5, 1, 0)), ..list_hitboxes()[round as usize % 3] };
        match round % 5 {
            0 => _ = simulation.step(&[], &[Command::Act(id, Action::Teleport(position))]),
            1 => simulation.apply(&Command::Act(id, Action::SetHitbox(far_hitbox))).unwrap(),
            2 => _ = simulation.step(&[], &[Command::AfterMovement, Command::Despawn(id)]),
            3 if round % 20 == 18 => simulation.restore(&start).unwrap(),
            3 => simulation.set_character(start.characters()[0]).unwrap(),
            _ => _ = simulation.step(&[(id, east())], &[]),
        }
        let (indexed, linear) = (simulation.world(), simulation.world().with_occupants(simulation.state()));
        for _ in 0..30 {
            let origin = Vec3::new(random.next_scalar(n(0), n(14)), n(1), random.next_scalar(n(0), n(8)));
            let (direction, sphere) = (random.next_direction(), Capsule::sphere(origin, n(0.9)));
            assert_eq!(indexed.cast_ray(origin, direction, n(9)), linear.cast_ray(origin, direction, n(9)));
            assert_eq!(indexed.overlaps(&sphere), linear.overlaps(&sphere));
            character_hit_count += indexed.overlaps(&sphere).unwrap().len();
        }
    }
    assert!(character_hit_count > 1000, "character_hit_count is {character_hit_count}");
}

#[test]
fn the_bounds_that_cull_a_character_contain_its_hitboxes_at_any_pose_and_height() {
    let mut random = surefoot::math::Random::new(2);
    for _ in 0..300 {
        let mut simulation = Simulation::new(Level::builder().build(), 60).unwrap();
        let [size, position] = [0.01, -2.0].map(|min| [(); 3].map(|()| random.next_scalar(n(min), n(2))).into());
        let attachments = [HitboxAttachment::YawAndHeight, HitboxAttachment::Yaw, HitboxAttachment::Position];
        let hitbox = Hitbox {
            tag: HEAD,
            shape: HitboxShape::Cuboid { size },
            pose: Pose::new(position, Rotation::from_axis_angle(random.next_direction(), random.next_angle())),
            attachment: *random.choose(&attachments).unwrap(),
        };
        let commands = [
            Command::Spawn(Spawn { up: random.next_direction().to_vec3(), ..Spawn::new(HERO, Vec3::ZERO) }),
            Command::Act(HERO, Action::SetHitbox(hitbox)),
            Command::Act(HERO, Action::Resize(Some(random.next_scalar(n(0.7), n(6))))),
        ];
        simulation.step(&[(HERO, idle().with_yaw(random.next_angle()))], &commands);
        let bounds = simulation.state().get_hitbox_bounds(HERO).unwrap();
        let PosedHitbox { shape, pose, .. } = simulation.state().posed_hitboxes(HERO).next().unwrap();
        let HitboxShape::Cuboid { size } = shape else { panic!("the shape is {shape:?}") };
        for corner_index in 0..8 {
            let offset = [0, 1, 2].map(|axis| size.to_array()[axis] * ((corner_index >> axis & 1) * 2 - 1) / 2);
            let corner = pose.transform_point(offset.into());
            assert_eq!(corner.max(bounds.min).min(bounds.max), corner, "{hitbox:?}");
        }
    }
}

//! Ticks that keep every promise, and that the invariant checker must not report.

use crate::words::*;

#[test]
fn a_mode_may_carry_a_character_round_a_corner() {
    let mut scene = Scene::new(10);
    scene.put(cuboid(v(1.0, 1.0, 1.0)), Pose::at(v(50.0, 0.0, 0.0))).surface.conveyor = v(0.0, 0.0, 100.0);
    scene.put(cuboid(v(4.0, 4.0, 4.0)), Pose::at(v(0.0, -5.0, 5.0)));
    scene.setup = vec![spawn(0, Vec3::ZERO)];
    // The conveyor takes the character 10 m along z, and then it descends 10 m. Only the diagonal is blocked.
    let request = Action::RequestMove {
        displacement: v(0.0, -10.0, 0.0),
        velocity: Vec3::ZERO,
        ground_policy: GroundPolicy::Ignore,
        collider: Some(ColliderId(0)),
        custom_mode: 1,
    };
    scene.tick([], [Command::Act(CharacterId(0), request)]);
    assert_eq!(check(&scene).characters()[0].position(), v(0.0, -10.0, 10.0));
}

#[test]
fn a_way_out_that_the_mover_covers_within_the_tick_does_not_count() {
    let mut scene = Scene::new(1);
    scene.put(hollow(cuboid(v(6.0, 6.0, 6.0))), Pose::default());
    // The surface starts 1 m above the character's head, and ends 20 m above the room.
    scene.put(field(2, [100.0, 100.0], &[0.0; 4], &[], true), Pose::at(v(-50.0, -0.5, -50.0))).motion =
        Motion::Constant { velocity: v(0.0, 23.5, 0.0), spin: Vec3::ZERO };
    scene.setup = vec![spawn(0, v(0.0, -2.5, 0.0))];
    scene.wait(1);
    assert!(!check(&scene).characters()[0].is_overlapping());
}

#[test]
fn a_carried_character_may_push_a_falling_one_round_a_corner() {
    let mut scene = Scene::new(10);
    scene.put(cuboid(v(2.0, 2.0, 0.5)), Pose::at(v(0.0, -5.0, 1.1)));
    let frame_velocity = v(0.0, 0.0, 50.0);
    scene.setup = vec![
        settings(0, &[("max_fall_speed", "100")]),
        Command::Spawn(Spawn { velocity: v(0.0, -100.0, 0.0), ..Spawn::new(CharacterId(0), Vec3::ZERO) }),
        spawn(1, v(0.0, 0.0, -1.0)),
        Command::Act(CharacterId(1), Action::SetFrameVelocity(frame_velocity)),
    ];
    scene.wait(1);
    let position = check(&scene).characters()[0].position();
    assert!(position.y < n(-9.0) && position.z > n(2.0), "{position}");
}

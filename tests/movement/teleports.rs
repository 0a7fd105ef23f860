//! Teleporting characters and driven movers, and the forward direction.

use crate::movers::deck;
use crate::prelude::*;

const MOVER: ColliderId = ColliderId(0);

fn walk_forward() -> Input {
    Input::local(Scalar::ONE, Scalar::ZERO, Angle::ZERO)
}

#[test]
fn a_teleport_restores_the_default_forward_direction() {
    let turntable = block(v(-2, 0, -2), v(2, 0.2, 2)).spinning(v(0, 90, 0));
    let mut run = Scene::floor().with(turntable).start_at(v(0, 0.21, 0));
    assert_at(run.ticks(60).hero().forward().to_vec3(), -Vec3::X, 0.03);
    run.act(Action::Teleport(v(20, SKIN, 0))).hold(walk_forward()).ticks(60).is_at(v(20, SKIN, -walked(60)));
}

#[test]
fn set_forward_uses_the_horizontal_part_of_its_direction() {
    let mut run = Scene::floor().start();
    run.act(Action::SetForward(v(3, 7, 4))).hold(walk_forward()).ticks(60);
    run.is_at(v(0.6 * walked(60), SKIN, 0.8 * walked(60)));
}

#[test]
fn set_forward_after_a_teleport_in_the_same_tick_takes_effect() {
    let mut run = Scene::floor().start();
    run.act(Action::Teleport(v(0, SKIN, 9))).act(Action::SetForward(Vec3::X)).hold(walk_forward()).ticks(60);
    run.is_at(v(walked(60), SKIN, 9));
}

#[test]
fn set_forward_without_a_horizontal_part_is_refused() {
    let mut run = Scene::floor().start();
    run.act(Action::SetForward(Vec3::ZERO)).act(Action::SetForward(v(0, -2, 0))).ticks(1);
    assert_eq!((run.refusals(), run.hero().forward()), (vec![Refusal::ZeroDirection; 2], -Direction::Z));
}

#[test]
fn a_mover_teleported_under_its_rider_does_not_carry_or_turn_it() {
    let mut run = Scene::of([deck().motion(Motion::Driven)]).start();
    let pose = Pose::new(v(3, -0.5, 0), Rotation::from_euler_degrees(v(0, 40, 0)));
    run.ticks(2).order(Command::TeleportMover(MOVER, pose)).ticks(5).never_left_the_ground().is_at(v(0, SKIN, 0));
    assert_eq!((run.hero().forward(), run.hero().ground()), (-Direction::Z, Some(collider(0))));
    run.order(Command::SetMoverPose(MOVER, Pose { position: v(3.1, -0.5, 0), ..pose })).ticks(1).is_at(v(0.1, SKIN, 0));
}

#[test]
fn the_rider_of_a_mover_teleported_away_falls_straight_down() {
    let destination = Pose::at(v(5000, -0.5, 0));
    let next_pose = Pose::new(v(5000.1, -0.5, 0), Rotation::from_euler_degrees(v(0, 0.1, 0)));
    for drive in [None, Some(Command::SetMoverPose(MOVER, next_pose))] {
        let mut run = Scene::of([deck().motion(Motion::Driven)]).start();
        run.ticks(2).order(Command::TeleportMover(MOVER, destination));
        drive.into_iter().for_each(|command| _ = run.order(command));
        assert_eq!(run.ticks(1).refusals(), []);
        run.ticks(29).is_at(v(0, SKIN - 2.5, 0)).has_velocity(v(0, -10, 0));
    }
}

#[test]
fn a_teleported_mover_pushes_nothing_on_its_path() {
    let mut run = Scene::of([wall(-2.0).motion(Motion::Driven), deck()]).start();
    run.ticks(2).order(Command::TeleportMover(MOVER, Pose::at(v(2.5, 4, 0)))).ticks(5).is_at(v(0, SKIN, 0));
    assert_eq!(run.events, []);
    run.hold(east()).ticks(60).is_at(v(2.0 - CLEARANCE, SKIN, 0));
}

#[test]
fn a_mover_teleported_into_a_character_is_an_overlap_and_gives_it_no_speed() {
    let mut run = Scene::of([wall(-2.0).motion(Motion::Driven), deck()]).start();
    run.ticks(2).order(Command::TeleportMover(MOVER, Pose::at(v(-0.5, 4, 0)))).ticks(1);
    assert_eq!(run.events_of(HERO).collect::<Vec<_>>(), [EventKind::Overlapping { obstacle: collider(0) }]);
    assert_at(run.has_velocity(Vec3::ZERO).ticks(5).rests().position(), v(CLEARANCE, SKIN, 0), SKIN + 0.001);
}

#[test]
fn teleport_mover_is_refused_for_other_colliders_and_outside_the_world() {
    let mut run = Scene::of([deck().motion(Motion::Driven), wall(9.0).moving(Vec3::X), wall(-9.0)]).start();
    for (index, position) in [(1, Vec3::ZERO), (2, Vec3::ZERO), (3, Vec3::ZERO), (0, v(2_000_000, 0, 0))] {
        run.order(Command::TeleportMover(ColliderId(index), Pose::at(position)));
    }
    let refusals = run.ticks(1).is_at(v(0, SKIN, 0)).refusals();
    let expected =
        [Refusal::NotDriven(ColliderId(1)), Refusal::NotDriven(ColliderId(2)), Refusal::UnknownCollider(ColliderId(3))];
    assert_eq!(refusals[..3], expected);
    assert!(matches!(refusals[3..], [Refusal::OutOfRange(error)] if error.field == "position"), "{refusals:?}");
}

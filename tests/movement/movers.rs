//! Moving platforms: carrying, pushing and crushing.

use crate::jumps::APEX;
use crate::prelude::*;

pub fn deck() -> Part {
    block(v(-5, -1, -5), v(5, 0, 5))
}

/// A wall that comes from −X, a metre from touching a character at the origin.
pub fn piston(speed: f64) -> Part {
    wall(-1.0 - CLEARANCE).moving(v(speed, 0, 0))
}

fn crushers(run: &Run) -> Vec<ColliderId> {
    events!(run, HERO, EventKind::Crushed { mover } => mover)
}

#[test]
fn rides_in_any_direction_and_reports_the_grounds_velocity() {
    for velocity in [v(3, 0, 1), v(0, 5, 0), v(0, -30, 0), v(200, 40, 0)] {
        let mut run = Scene::of([deck().moving(velocity)]).start();
        run.ticks(60).is_at(velocity + v(0, SKIN, 0)).has_velocity(Vec3::ZERO).never_left_the_ground();
        assert_at(run.simulation.ground_velocity(HERO).unwrap(), velocity, 0.001);
        assert_eq!(run.events, []);
    }
}

#[test]
fn rides_a_mover_of_every_shape() {
    let movers = [
        part(Shape::sphere(n(2)), v(0, -2, 0)),
        part(Shape::capsule(n(1), n(4)), v(0, -2, 0)),
        part(Shape::cylinder(n(1), n(4)), v(0, -2, 0)),
        prism(&[[-1.0, 0.0], [1.0, 0.0], [0.0, -1.0]]),
        sheet([v(-2, 0, -2), v(2, 0, -2), v(2, 0, 2), v(-2, 0, 2)]),
        terrain(field(|_, _| 0.0)),
    ];
    for mover in movers {
        Scene::of([mover.moving(v(2, 1, 0))]).start().ticks(60).is_at(v(2, 1.01, 0)).never_left_the_ground();
    }
}

#[test]
fn a_turntable_carries_it_round_and_turns_its_yaw() {
    let mut run = Scene::of([deck().spinning(v(0, 90, 0))]).start_row([3.0]);
    run.ticks(60).is_at(v(0, SKIN, -3));
    assert_at(run.hero().facing().to_vec3(), -Vec3::X, 0.001);
    run.ticks(180).is_at(v(3, SKIN, 0)).never_left_the_ground();
}

#[test]
fn rides_a_seesaw_until_it_is_too_steep() {
    let mut run = Scene::of([deck().spinning(v(0, 0, 20))]).start_row([2.0]);
    run.ticks(120).never_left_the_ground();
    let on_deck =
        run.simulation.world().pose(ColliderId(0)).unwrap().inverse_transform_point(run.position() + v(0, 0.3, 0));
    assert_at(on_deck, v(2, 0.5 + CLEARANCE, 0), 0.01);
    assert!(!run.ticks(30).hero().is_grounded());
}

#[test]
fn walks_on_a_moving_deck() {
    Scene::of([deck().moving(v(0, 1, 7))]).start().hold(east()).ticks(60).is_at(v(walked(60), 1.01, 7));
}

#[test]
fn a_jump_keeps_the_platforms_velocity_and_landing_gives_it_back() {
    let mut run = Scene::of([deck().moving(v(6, 0, 0))]).set("air_control", 0).start();
    run.ticks(5).hold(jump()).ticks(3).has_velocity(v(6, 6, 0)).ticks(52).is(Footing::Grounded);
    assert_at(run.has_velocity(Vec3::ZERO).position(), v(6, SKIN, 0), 0.005);
}

#[test]
fn a_jump_on_a_lift_is_as_high_above_it() {
    for speed in [-5.0, 5.0] {
        let mut run = Scene::of([deck().moving(v(0, speed, 0))]).start();
        run.ticks(9).hold(jump()).ticks(21).is_at(v(0, speed / 2.0 + APEX, 0)).ticks(30).is(Footing::Grounded);
        assert_near(only(events!(run, HERO, EventKind::Landed { speed, .. } => speed)), 7, 0.4);
    }
}

#[test]
fn walking_off_a_deck_keeps_its_velocity() {
    let mut run = Scene::of([deck().moving(v(0, 0, 6))]).set("air_control", 0).start_row([4.0]);
    assert_near(run.hold(east()).until(|hero| hero.footing() == Footing::Airborne).hero().velocity().z, 6, 0.001);
}

#[test]
fn is_picked_up_by_a_lift_that_rises_through_the_floor() {
    let mut run = Scene::floor().with(slab([-1.0, 1.0], [-2.0, -1.0]).moving(v(0, 2, 0))).start();
    run.ticks(90).is_at(v(0, 2.01, 0)).never_left_the_ground();
    assert_eq!(run.hero().ground(), Some(collider(1)));
}

#[test]
fn is_set_down_by_a_lift_that_sinks_through_the_floor() {
    let mut run = Scene::floor().with(slab([-1.0, 1.0], [0.0, 1.0]).moving(v(0, -2, 0))).start_at(v(0, 1.01, 0));
    run.ticks(60).is_at(v(0, SKIN, 0)).never_left_the_ground().rests();
}

#[test]
fn a_wall_pushes_it_at_any_speed() {
    for (speed, ticks) in [(2.0, 120), (240.0, 10)] {
        let mut run = Scene::floor().with(piston(speed)).start();
        run.ticks(ticks).is_at(v(speed * f64::from(ticks) / 60.0 - 1.0, SKIN, 0)).never_left_the_ground();
    }
}

#[test]
fn a_wall_pushes_it_up_a_ramp_and_over_a_kerb() {
    let mut run = Scene::floor().with(piston(2.0)).with(ramp(1.0, 30.0)).start();
    run.ticks(120).is_at(on_ramp(2.0, 30.0) + Vec3::X).never_left_the_ground();
    let mut run = Scene::floor().with(piston(2.0)).with(slab([1.0, 9.0], [0.0, 0.15])).start();
    assert_eq!(crushers(run.ticks(120).is_at(v(3, 0.16, 0))), []);
}

#[test]
fn a_teleport_on_to_a_fast_deck_rides_it_at_once() {
    let mut run = Scene::of([deck().moving(v(120, -60, 0))]).start_at(v(0, 50, 50));
    run.ticks(10).act(Action::Teleport(v(20, SKIN - 10.0, 0))).ticks(10).is_at(v(40, SKIN - 20.0, 0));
}

#[test]
fn a_wall_hands_its_speed_to_a_character_in_the_air() {
    let mut run = Scene::of([piston(12.0)]).set("air_control", 0).set("gravity", 0).start();
    run.ticks(60).has_velocity(v(12, 0, 0)).is_at(v(11, SKIN, 0));
}

#[test]
fn steps_up_on_to_a_moving_deck_and_off_again() {
    let mut run = Scene::floor().with(slab([1.0, 3.0], [0.0, 0.3]).moving(v(0, 0, 2))).start();
    let feet = run.hold(east()).ticks(90).never_left_the_ground().position();
    assert_at(feet, v(walked(90), SKIN, 1.25), 0.1);
}

#[test]
fn a_frozen_character_is_still_carried() {
    let mut run = Scene::of([deck().moving(v(3, 0, 0))]).start();
    run.ticks(1).hold(west()).act(Action::Freeze { ticks: 59 }).ticks(59).is_at(v(3, SKIN, 0));
}

#[test]
fn a_spinning_arm_sweeps_it_off_its_end_and_never_passes_through() {
    let arm = |spin: i32| Scene::floor().with(block(v(-4, 0, -0.1), v(4, 2, 0.1)).spinning(v(0, spin, 0)));
    assert_near(arm(90).start_at(v(0, SKIN, 2)).ticks(300).rests().position().length(), 4.315, 0.01);
    let mut run = arm(1440).start_at(v(0, SKIN, 2));
    let pose = run.ticks(50).simulation.world().pose(ColliderId(1)).unwrap();
    assert_near(pose.inverse_transform_point(run.position()).z, 0.1 + CLEARANCE, 0.001);
}

#[test]
fn is_scraped_off_a_deck_by_a_wall() {
    let mut run = Scene::of([deck().moving(v(2, 0, 0)), slab([1.0, 2.0], [0.1, 5.0])]).start();
    run.ticks(90).is_at(v(1.0 - CLEARANCE, SKIN, 0)).never_left_the_ground();
    assert_eq!(crushers(&run), []);
}

#[test]
fn a_press_crushes_it_but_the_floor_wins() {
    let floor = sheet([v(-30, 0, -30), v(30, 0, -30), v(30, 0, 30), v(-30, 0, 30)]);
    let mut run = Scene::of([floor, slab([-9.0, 9.0], [2.0, 3.0]).moving(v(0, -1, 0))]).start();
    assert_eq!(crushers(run.ticks(10)), []);
    assert_eq!(crushers(run.may_overlap_for(220).ticks(10))[0], ColliderId(1));
    run.ticks(220).is(Footing::Grounded);
    assert!(run.path().all(|hero| hero.position().y >= Scalar::ZERO));
}

#[test]
fn a_piston_crushes_it_but_the_wall_wins() {
    let mut run = Scene::floor().with(piston(2.0)).with(wall(1.0)).start();
    assert_eq!(crushers(run.ticks(50)), []);
    assert_eq!(crushers(run.may_overlap_for(100).ticks(10))[0], ColliderId(1));
    assert!(run.ticks(100).path().all(|hero| hero.position().x <= n(0.7)));
}

#[test]
fn a_lift_crushes_it_but_the_ceiling_wins() {
    let mut run = Scene::of([deck().moving(v(0, 1, 0)), slab([-9.0, 9.0], [2.5, 2.6])]).start();
    assert_eq!(crushers(run.ticks(40)), []);
    assert_eq!(crushers(run.may_overlap_for(30).ticks(30))[0], ColliderId(0));
    assert_near(run.highest(), 0.69, 0.01);
}

#[test]
fn two_movers_crush_it_between_them() {
    let mut run = Scene::floor().with(piston(1.0)).with(wall(1.0 + CLEARANCE).moving(v(-1, 0, 0))).start();
    assert_eq!(crushers(run.ticks(59)), []);
    assert!(!crushers(run.may_overlap_for(10).ticks(10)).is_empty());
}

#[test]
fn rides_a_loop_of_waypoints() {
    let leg =
        |x: i32, y: i32, seconds: f64| Waypoint { pose: Pose::at(v(x, f64::from(y) - 0.5, 0)), seconds: n(seconds) };
    let path = Motion::Waypoints(vec![leg(4, 0, 1.0), leg(4, 0, 0.5), leg(4, 3, 0.5), leg(0, 0, 1.0)]);
    let mut run = Scene::of([deck().motion(path)]).start();
    run.ticks(30).is_at(v(2, SKIN, 0)).ticks(45).is_at(v(4, SKIN, 0)).ticks(45).is_at(v(4, 3.01, 0));
    run.ticks(90).is_at(v(2, SKIN, 0)).never_left_the_ground();
}

#[test]
fn rides_a_mover_that_the_game_drives() {
    let mut run = Scene::of([deck().motion(Motion::Driven)]).start();
    for tick in 1..=30 {
        run.order(Command::SetMoverPose(ColliderId(0), Pose::at(v(f64::from(tick) / 10.0, -0.5, 0)))).ticks(1);
    }
    assert_at(run.simulation.ground_velocity(HERO).unwrap(), v(6, 0, 0), 0.001);
    run.is_at(v(3, SKIN, 0)).rests();
    assert_eq!(run.simulation.ground_velocity(HERO), Some(Vec3::ZERO));
}

#[test]
fn only_a_driven_mover_takes_a_pose_and_only_within_the_speed_limit() {
    let mut run = Scene::floor().with(wall(5.0).motion(Motion::Driven)).start();
    let far = Pose::at(v(50, 0, 0));
    run.order(Command::SetMoverPose(ColliderId(0), far)).order(Command::SetMoverPose(ColliderId(1), far)).ticks(1);
    assert!(matches!(run.refusals()[..], [Refusal::NotDriven(_), Refusal::OutOfRange(_)]));
    assert_eq!(run.simulation.world().pose(ColliderId(1)), Some(Pose::at(v(5.5, 4, 0))));
}

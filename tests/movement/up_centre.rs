//! The settings that make up follow a centre.

use crate::prelude::*;

fn make_planet() -> Scene {
    let scene = Scene::of([part(Shape::sphere(n(3)), v(7, -8, 9))]).choose("up_mode", "away_from_centre");
    scene.set("up_centre_x", 7).set("up_centre_y", -8).set("up_centre_z", 9)
}

#[test]
fn a_character_walks_round_a_planet_without_commands() {
    let (mut run, centre) = (make_planet().start_at(v(7, -4.99, 9)), v(7, -8, 9));
    run.hold(Input::local(Scalar::ONE, Scalar::ZERO, Angle::ZERO)).ticks(320).never_left_the_ground();
    run.path().for_each(|hero| assert_near(hero.position().distance(centre), 3.01, 0.002));
    assert!(run.path().any(|hero| hero.up().to_vec3().y < n(-0.99)), "the far side was not reached");
    run.hold(idle()).ticks(30).rests();
    assert_eq!(run.events, []);
}

#[test]
fn in_a_ring_up_points_at_the_nearest_point_of_the_axis() {
    let scene = Scene::of([crate::any_up::station().parts.remove(0).motion(Motion::Fixed)]);
    let scene = scene.choose("up_mode", "towards_centre").set("up_centre_z", -100).set("up_axis_z", 2);
    let mut run = scene.start_at(v(0, -9.985, 3));
    run.hold(Input::local(Scalar::ONE, Scalar::ZERO, Angle::QUARTER_TURN)).ticks(462).never_left_the_ground();
    assert_at(run.position(), v(0, 9.985, 3), 0.5);
    assert_near(run.position().z, 3, 0.001);
    assert_at(run.hero().up().to_vec3(), -Vec3::Y, 0.05);
}

#[test]
fn set_up_takes_priority_for_one_tick() {
    let mut run = Scene::of([]).set("gravity", 0).choose("up_mode", "away_from_centre").start_at(v(50, 0, 0));
    assert_eq!(run.act(Action::SetUp(Vec3::Z)).ticks(1).hero().up(), Direction::Z);
    assert_at(run.ticks(5).hero().up().to_vec3(), Vec3::X, 0.1);
    assert_eq!(run.events, []);
}

#[test]
fn at_the_centre_up_is_unchanged() {
    let mut run = Scene::of([]).set("gravity", 0).choose("up_mode", "towards_centre").start_at(Vec3::ZERO);
    assert_eq!((run.ticks(2).hero().up(), run.events.len()), (Direction::Y, 0));
}

#[test]
fn the_centre_may_lie_outside_the_world() {
    let scene = Scene::floor().choose("up_mode", "away_from_centre").set("up_centre_y", -6_371_000);
    let mut run = scene.start_row([63.71]);
    assert_at(run.ticks(2).never_left_the_ground().hero().up().to_vec3(), v(1e-5, 1, 0), 2e-6);
}

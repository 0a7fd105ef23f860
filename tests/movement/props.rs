//! Balls, barrels and dynamic movers.

use crate::movers::{deck, piston};
use crate::prelude::*;

fn ball(mass: f64, friction: f64) -> Settings {
    Settings::ball(n(0.5), n(mass), n(friction))
}

fn barrel(mass: f64, friction: f64) -> Settings {
    Settings::barrel(n(0.4), n(1.2), n(mass), n(friction))
}

/// A prop that is the hero.
fn alone(scene: Scene, position: Vec3, settings: Settings) -> Run {
    Scene { settings, ..scene }.start_at(position)
}

fn pushes(run: &Run) -> Vec<(Obstacle, Vec3)> {
    events!(run, HERO, EventKind::Pushed { target, impulse, .. } => (target, impulse))
}

#[test]
fn a_prop_falls_rests_and_ignores_input() {
    let mut run = alone(Scene::floor(), v(0, 3, 0), ball(10.0, 0.5));
    run.hold(east().with_jump(true)).ticks(60).is_at(v(0, SKIN, 0)).rests();
}

#[test]
fn friction_stops_a_prop_in_the_textbook_distance() {
    let mut run = alone(Scene::floor(), v(0, SKIN, 0), barrel(10.0, 0.25));
    // 5² / (2 × 0.25 × 20), less half a tick's travel.
    run.act(Action::Impulse(v(5, 0, 0))).ticks(70).is_at(v(2.5 - 2.5 / 60.0, SKIN, 0)).rests();
}

#[test]
fn a_prop_slides_down_a_slope_only_if_its_friction_is_too_low() {
    let on_slope = |friction| alone(Scene::floor().with(ramp(0.0, 20.0)), v(15, 5.51, 0), ball(10.0, friction));
    on_slope(0.4).ticks(10).rests();
    let mut run = on_slope(0.1);
    let before = run.ticks(10).hero().velocity().x;
    let (sine, cosine) = 20f64.to_radians().sin_cos();
    assert_near(before - run.ticks(60).hero().velocity().x, 20.0 * (sine - 0.1 * cosine) * cosine, 0.01);
}

#[test]
fn a_push_is_the_reduced_mass_impulse_times_the_strength() {
    for (mass, strength) in [(20.0, 1.0), (320.0, 1.0), (20.0, 2.0)] {
        let mut run = Scene::floor().set("push_strength", strength).start();
        let prop = run.add(v(2, SKIN, 0), barrel(mass, 0.0));
        let impulse = 4.0 * strength * 80.0 * mass / (80.0 + mass);
        run.hold(east()).until(|hero| hero.flags().contains(Flags::SIDES));
        assert_eq!(only(pushes(&run)).0, Obstacle::Character(prop));
        assert_at(only(pushes(&run)).1, v(impulse, 0, 0), 0.05);
        assert_at(run.character(prop).velocity(), v(impulse / mass, 0, 0), 0.001);
    }
}

#[test]
fn pushing_can_be_turned_off() {
    let mut run = Scene::floor().set("push_strength", 0).start();
    run.add(v(2, SKIN, 0), barrel(1.0, 0.1));
    run.hold(east()).ticks(60).is_at(v(1.29, SKIN, 0)).rests();
    assert_eq!(pushes(&run), []);
}

#[test]
fn a_light_prop_is_pushed_at_a_walk_and_a_heavy_one_not_at_all() {
    let moved = |settings| {
        let mut run = Scene::floor().start();
        let prop = run.add(v(1, SKIN, 0), settings);
        run.hold(east()).ticks(120).never_left_the_ground().character(prop).position().x - n(1)
    };
    assert_near(moved(barrel(10.0, 0.5)), 7.2, 0.5);
    assert_near(moved(ball(10.0, 0.5)), 7.2, 0.5);
    assert_near(moved(barrel(5000.0, 0.5)), 0, 0.001);
}

#[test]
fn dribbles_a_small_ball() {
    let mut run = Scene::floor().start();
    let football = run.add(v(1, SKIN, 0), Settings::ball(n(0.11), n(0.45), n(0.1)));
    run.hold(east()).ticks(120).never_left_the_ground();
    assert!(
        run.character(football).position().x > run.position().x && run.position().x > n(7),
        "{:?}",
        run.positions()
    );
}

#[test]
fn a_prop_is_not_pushed_through_a_wall() {
    let mut run = Scene::floor().with(wall(4.0)).set("push_strength", 100).start();
    let prop = run.add(v(1, SKIN, 0), barrel(1.0, 0.2));
    assert_at(run.hold(east()).ticks(120).rests().character(prop).position(), v(3.59, SKIN, 0), 0.001);
}

#[test]
fn one_prop_hands_its_momentum_to_another() {
    let mut run = alone(Scene::floor(), v(0, SKIN, 0), ball(10.0, 0.0));
    let heavy = run.add(v(2, SKIN, 0), ball(30.0, 0.0));
    run.act(Action::Impulse(v(4, 0, 0))).ticks(60);
    assert_near(run.hero().velocity().x * 10 + run.character(heavy).velocity().x * 30, 40, 0.05);
    assert_near(run.character(heavy).velocity().x, 1, 0.01);
}

#[test]
fn stands_on_a_barrel_without_pushing_it() {
    let mut run = Scene::floor().start_at(v(0.1, 3, 0));
    let prop = run.add(v(0, SKIN, 0), barrel(10.0, 0.5));
    assert_eq!(run.ticks(60).rests().hero().ground(), Some(Obstacle::Character(prop)));
    assert_eq!(pushes(&run), []);
}

#[test]
fn equal_pushes_from_both_sides_leave_a_prop_in_place() {
    let mut run = Scene::floor().start_row([-2.0, 2.0]);
    let prop = run.add(v(0, SKIN, 0), barrel(10.0, 0.1));
    assert_eq!(run.hold(east()).steer(OTHER, west()).ticks(60).rests().character(prop).position(), v(0, SKIN, 0));
}

#[test]
fn a_ball_comes_to_rest_in_a_valley() {
    let mut run = alone(Scene::of([terrain(field(|x, z| (x * x + z * z) / 40.0))]), v(8, 4, 3), ball(5.0, 0.1));
    assert!(run.ticks(900).rests().position().length() < n(2.5), "{}", run.position());
}

#[test]
fn movers_carry_and_push_props() {
    alone(Scene::of([deck().moving(v(2, 1, 0))]), v(0, SKIN, 0), ball(5.0, 0.5)).ticks(60).is_at(v(2, 1.01, 0));
    alone(Scene::floor().with(piston(2.0)), v(0, SKIN, 0), ball(5.0, 0.5)).ticks(60).is_at(v(1.2, SKIN, 0));
}

#[test]
fn a_dynamic_mover_is_told_the_impulse_and_left_to_the_game() {
    let crate_ = wall(2.0).motion(Motion::Driven).surface(|surface| surface.dynamic_mass = Some(n(20)));
    let mut run = Scene::floor().with(crate_).start();
    run.hold(east()).until(|hero| hero.flags().contains(Flags::SIDES)).is_at(v(2.0 - CLEARANCE, SKIN, 0));
    assert_eq!(only(pushes(&run)).0, collider(1));
    assert_at(only(pushes(&run)).1, v(64, 0, 0), 0.01);
    assert_near(only(events!(run, HERO, EventKind::Pushed { point, .. } => point.x)), 2, 0.001);
}

//! Walkable slopes and steep faces.

use crate::prelude::*;

fn on_slope(degrees: f64) -> Scene {
    Scene::floor().with(ramp(0.0, degrees))
}

#[test]
fn lands_on_a_slope_and_rests_without_creeping() {
    let mut run = on_slope(40.0).start_at(on_ramp(5.0, 40.0) + v(0, 2, 0));
    run.until(Character::is_grounded).is_at(on_ramp(5.0, 40.0)).rests();
}

#[test]
fn keeps_its_heading_and_its_speed_across_up() {
    for way in [v(1, 0, 0), v(-1, 0, 0), v(0.6, 0, 0.8)] {
        let mut run = on_slope(30.0).start_at(on_ramp(8.0, 30.0));
        let end = on_ramp(8.0 + way.x.to_f64() * walked(60), 30.0) + v(0, 0, way.z.to_f64() * walked(60));
        run.hold(Input::toward(way)).ticks(60).is_at(end).never_left_the_ground();
        assert_near(run.hero().vertical_speed(), 4.0 * way.x.to_f64() * 30f64.to_radians().tan(), 0.001);
        assert_at(run.hero().ground_normal().to_vec3(), v(-0.5, 0.75f64.sqrt(), 0), 0.0001);
        run.hold(idle()).ticks(10).never_left_the_ground().rests();
    }
}

#[test]
fn keeps_its_speed_along_the_surface_when_asked() {
    for input in [east(), west()] {
        let mut run = on_slope(30.0).choose("slope_speed", "along_surface").start_at(on_ramp(8.0, 30.0));
        assert_near(run.hold(input).ticks(60).position().distance(on_ramp(8.0, 30.0)), walked(60), 0.002);
    }
}

#[test]
fn climbs_exactly_the_limit_and_no_more() {
    on_slope(45.0).start_row([-1.0]).hold(east()).ticks(90).is_at(on_ramp(walked(90) - 1.0, 45.0));
    let mut run = on_slope(45.5).start_row([-1.0]);
    assert_near(run.hold(east()).ticks(90).rests().highest(), SKIN, 0.001);
}

#[test]
fn a_crest_does_not_launch_a_sprinter() {
    let scene = Scene::floor().with(prism(&[[1.0, 0.0], [6.0, 2.0], [11.0, 0.0]])).set("max_speed", 15);
    assert_near(scene.start().hold(east()).ticks(90).never_left_the_ground().position().y, SKIN, 0.001);
}

#[test]
fn walks_over_a_dome() {
    let mut run = Scene::floor().with(part(Shape::sphere(n(10)), v(6, -9, 0))).start();
    assert_near(run.hold(east()).ticks(180).never_left_the_ground().highest(), 1.01, 0.002);
}

#[test]
fn zigzags_and_jumps_do_not_climb_a_steep_face() {
    let mut run = on_slope(55.0).start_row([-1.0]);
    for turn in 0..40 {
        let side = if turn % 4 < 2 { 1 } else { -1 };
        run.hold(Input::toward(v(1, 0, side)).with_jump(turn % 2 == 0)).ticks(8);
    }
    assert!(run.highest() < n(1.225 + 0.02), "{}", run.highest());
}

#[test]
fn slides_down_a_steep_face_and_cannot_jump_there() {
    let mut run = on_slope(60.0).start_at(on_ramp(5.0, 60.0));
    run.ticks(5).is(Footing::Sliding).hold(jump()).ticks(5).is(Footing::Sliding);
    assert_at(run.hero().ground_normal().to_vec3(), v(-0.75f64.sqrt(), 0.5, 0), 0.0001);
    assert_eq!((run.hero().ground(), run.jumps()), (Some(collider(1)), 0));
    assert_near(run.until(Character::is_grounded).position().y, SKIN, 0.001);
}

#[test]
fn a_slide_boost_adds_to_the_pull_of_gravity() {
    let speed = |boost: i32| {
        let scene = on_slope(60.0).set("slide_boost", boost).set("air_control", 0);
        scene.start_at(on_ramp(15.0, 60.0)).ticks(30).hero().velocity().length()
    };
    assert_near(speed(0), 10.0 * 60f64.to_radians().sin(), 0.05);
    assert_near(speed(10) - speed(0), 5, 0.2);
}

#[test]
fn holds_on_a_steep_face_when_asked_but_only_walks_down() {
    let mut run = on_slope(60.0).choose("steep_slopes", "hold").start_at(on_ramp(5.0, 60.0));
    run.ticks(5).is_at(on_ramp(5.0, 60.0)).rests().hold(east().with_jump(true)).ticks(30).is_at(on_ramp(5.0, 60.0));
    run.hold(west()).ticks(30).is_at(on_ramp(5.0 - walked(30), 60.0));
}

#[test]
fn stands_walks_and_jumps_in_a_crease() {
    let sides = [prism(&[[0.0, 0.0], [5.0, 0.0], [5.0, 10.0]]), prism(&[[0.0, 0.0], [-5.0, 0.0], [-5.0, 10.0]])];
    let mut run = Scene::of(sides).start_at(v(0.5, 3, 0));
    let bottom = run.ticks(120).is(Footing::Grounded).rests().position();
    run.hold(Input::toward(Vec3::Z)).ticks(30).is_at(bottom + v(0, 0, walked(30)));
    assert_eq!(run.hold(jump()).ticks(10).jumps(), 1);
}

#[test]
fn without_snap_it_leaves_a_downhill_slope() {
    on_slope(30.0).set("snap_distance", 0).start_at(on_ramp(8.0, 30.0)).hold(west()).until(|hero| !hero.is_grounded());
}

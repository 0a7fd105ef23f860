//! Settings and inputs that change walking: gaits, crouch slides, air jumps, strafing and root motion.

use crate::prelude::*;

#[test]
fn crouch_speed_applies_until_there_is_room_to_stand() {
    let scene = Scene::floor().with(slab([8.0, 12.0], [1.2, 3.0])).set("sprint_speed", 7).set("crouch_speed", 1.5);
    let (mut run, sprint) = (scene.start(), east().with_sprint(true));
    run.hold(sprint).ticks(30).has_velocity(v(7, 0, 0));
    run.hold(sprint.with_crouch(true)).until(|hero| hero.position().x > n(9)).has_velocity(v(1.5, 0, 0));
    run.hold(sprint)
        .ticks(30)
        .has_velocity(v(1.5, 0, 0))
        .until(|hero| hero.position().x > n(14))
        .has_velocity(v(7, 0, 0));
}

fn start_crouch_slide(scene: Scene, position: Vec3, velocity: Vec3) -> Run {
    let mut run = scene.set("crouch_speed", 2).set("crouch_slide_speed", 6).start_at(position);
    run.ticks(1).act(Action::SetVelocity(velocity)).hold(east().with_crouch(true));
    run
}

#[test]
fn a_crouch_slide_coasts_down_to_crouch_speed() {
    let mut run = start_crouch_slide(Scene::floor(), v(0, SKIN, 0), v(8, 0, 0));
    run.ticks(60).has_velocity(v(4, 0, 0)).ticks(60).has_velocity(v(2, 0, 0));
    assert_eq!(run.list_modes(), [Mode::CrouchSlide, Mode::Walk]);
    assert_eq!(start_crouch_slide(Scene::floor(), v(0, SKIN, 0), v(5.9, 0, 0)).ticks(30).list_modes(), []);
}

#[test]
fn a_slope_pulls_a_crouch_slide() {
    let mut run = start_crouch_slide(Scene::of([ramp(0.0, 30.0)]), on_ramp(19.0, 30.0), v(-6, 0, 0));
    let acceleration = 20.0 * 30_f64.to_radians().sin() * 30_f64.to_radians().cos() - 4.0;
    run.ticks(60).has_velocity(v(-6.0 - acceleration, 0, 0));
}

#[test]
fn standing_up_or_jumping_ends_a_crouch_slide() {
    for input in [east(), east().with_crouch(true).with_jump(true)] {
        let mut run = start_crouch_slide(Scene::floor(), v(0, SKIN, 0), v(9, 0, 0));
        assert_eq!(run.ticks(5).hold(input).ticks(3).list_modes(), [Mode::CrouchSlide, Mode::Walk]);
    }
}

#[test]
fn air_jumps_are_counted_cut_short_and_restored_by_landing() {
    let mut run = Scene::floor().set("air_jumps", 2).set("jump_cutoff", 0.5).start();
    for expected_jumps in [3, 6] {
        for _ in 0..5 {
            run.hold(jump()).ticks(2).hold(idle()).ticks(2);
        }
        assert_eq!(run.until(Character::is_grounded).jumps(), expected_jumps);
    }
    assert!(run.highest() < n(1.5), "{}", run.highest());
}

#[test]
fn strafing_adds_speed_only_up_to_air_wish_speed_along_the_wish() {
    let mut run = Scene::floor().choose("air_model", "strafe").set("gravity", 0).start_at(v(0, 9, 0));
    run.act(Action::SetVelocity(v(10, 0, 0))).hold(east()).ticks(5).has_velocity(v(10, 0, 0));
    run.hold(Input::toward(Vec3::Z)).ticks(3).has_velocity(v(10, 0, 0.5)).ticks(9).has_velocity(v(10, 0, 0.76));
}

#[test]
fn a_strafe_jump_pressed_in_the_landing_tick_loses_no_speed() {
    let start = || {
        let mut run = Scene::floor().choose("air_model", "strafe").start_at(v(0, 1, 0));
        run.act(Action::SetVelocity(v(15, 0, 0))).hold(east());
        run
    };
    let landing_tick = start().until(Character::is_grounded).tick();
    for press_tick in [landing_tick, landing_tick + 1] {
        let mut run = start();
        run.ticks(press_tick - 1).hold(east().with_jump(true)).ticks(5).is(Footing::Airborne);
        assert_near(run.hero().velocity().x, 15, 0.001);
    }
}

#[test]
fn only_the_strafe_model_surfs_up_a_steep_face() {
    for (air_model, expected_rise) in [("strafe", 2.5), ("steer", 0.0)] {
        let mut run = Scene::of([ramp(0.0, 60.0)]).choose("air_model", air_model).start_at(on_ramp(5.0, 60.0));
        run.act(Action::SetVelocity(v(20, 0, 0))).ticks(60);
        assert_near(run.highest() - on_ramp(5.0, 60.0).y, expected_rise, 0.15);
    }
}

#[test]
fn a_ramp_deflects_only_a_character_above_ramp_slide_speed() {
    for (speed, footing) in [(25, Footing::Airborne), (8, Footing::Grounded)] {
        let mut run = Scene::of([ramp(0.0, 30.0)]).set("ramp_slide_speed", 4).start_at(v(0.5, 0.5, 0));
        run.act(Action::SetVelocity(v(speed, 0, 0))).ticks(15).is(footing);
    }
}

#[test]
fn crouching_in_the_air_keeps_the_head_in_place() {
    let mut run = Scene::floor().set_flag("crouch_lifts_feet", true).start();
    run.hold(jump()).ticks(10).hold(idle().with_crouch(true)).ticks(10).hold(idle()).ticks(1);
    assert_near(run.highest(), 1.235 + 0.8, 0.01);
    run.hold(idle().with_crouch(true)).until(|hero| hero.position().y < n(0.5));
    let head_heights: Vec<_> = run.path().map(|hero| hero.position().y + hero.height()).collect();
    assert!(head_heights.windows(2).all(|pair| (pair[1] - pair[0]).abs() < n(0.15)), "{head_heights:?}");
    // Near the floor, the head rises by what the feet cannot descend.
    run.hold(idle()).ticks(2).is_at(v(0, SKIN, 0));
    assert_near(run.hero().height(), 1.8, 1e-5);
}

#[test]
fn root_motion_replaces_steering_and_keeps_jumps_and_steps() {
    let mut run = Scene::floor().with(slab([2.0, 40.0], [0.0, 0.3])).start();
    let input = Input::root_motion(v(0.1, 5, 0));
    run.hold(input).ticks(30).is_at(v(3, 0.3 + SKIN, 0)).hold(input.with_jump(true)).ticks(21).is_at(v(5.1, 1.535, 0));
    assert_eq!(run.hold(Input::root_motion(v(18, 0, 0))).ticks(1).report().counters().refused_moves, 1);
}

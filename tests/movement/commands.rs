//! The ways that a game controls a character.

use crate::prelude::*;

#[test]
fn a_wished_velocity_may_exceed_the_top_speed() {
    Scene::floor().start().hold(Input::velocity(v(6, 5, 8))).ticks(20).has_velocity(v(6, 0, 8));
}

#[test]
fn forward_and_right_follow_the_yaw() {
    let mut run = Scene::floor().start();
    run.hold(Input::local(n(1), n(0), Angle::ZERO)).ticks(20).has_velocity(v(0, 0, -4));
    run.hold(Input::local(n(0), n(1), Angle::ZERO)).ticks(20).has_velocity(v(4, 0, 0));
    run.hold(Input::local(n(1), n(0), Angle::QUARTER_TURN)).ticks(20).has_velocity(v(-4, 0, 0));
    assert_eq!(run.hero().facing(), -Direction::X);
}

#[test]
fn a_raw_displacement_has_no_gravity_and_a_minimum() {
    let mut run = Scene::floor().set("min_move_distance", 0.01).start_at(v(0, 3, 0));
    run.hold(Input::displacement(v(0.1, 0, 0))).ticks(10).is_at(v(1, 3, 0));
    run.hold(Input::displacement(v(0.009, 0, 0))).rests();
    run.hold(Input::displacement(v(0, -5, 0))).ticks(1).is_at(v(1, SKIN, 0)).is(Footing::Grounded);
}

#[test]
fn a_displacement_past_the_speed_limit_is_counted_and_moves_nothing() {
    let mut run = Scene::floor().start();
    run.ticks(1).hold(Input::displacement(v(18, 0, 0))).rests();
    assert_eq!(run.report().counters().refused_moves, 1);
}

#[test]
fn an_impulse_adds_and_a_set_velocity_replaces() {
    let mut run = Scene::of([]).set("gravity", 0).set("air_control", 0).start();
    run.act(Action::Impulse(v(1, 0, 0))).act(Action::Impulse(v(0, 0, 2))).ticks(1).has_velocity(v(1, 0, 2));
    run.act(Action::SetVelocity(v(0, 3, 0))).ticks(1).has_velocity(v(0, 3, 0));
}

#[test]
fn knock_back_stays_on_the_ground_and_dies_away() {
    let mut run = Scene::floor().start();
    run.ticks(2).act(Action::Impulse(v(8, -3, 0))).ticks(20).never_left_the_ground();
    run.is_at(v(0.8 - 4.0 / 60.0, SKIN, 0)).rests();
}

#[test]
fn a_jump_pad_leaves_the_ground_and_gives_no_coyote_jump() {
    let mut run = Scene::floor().set("coyote_ticks", 9).set("jump_cutoff", 0).start();
    run.ticks(2).act(Action::Impulse(v(0, 10, 0))).ticks(1).is(Footing::Airborne).hold(jump()).ticks(70);
    assert_near(run.highest(), 2.5 + SKIN, 0.001);
    assert_eq!(run.jumps(), 0);
}

#[test]
fn a_jump_pad_in_the_middle_of_a_jump_is_not_cut_short() {
    let mut run = Scene::floor().set("jump_cutoff", 0.2).start();
    run.hold(jump()).ticks(6).act(Action::SetVelocity(v(0, 10, 0))).ticks(1).hold(idle()).ticks(60);
    assert_near(run.highest(), SKIN + 0.6 + 2.5, 0.001);
}

#[test]
fn an_override_holds_off_input_and_gravity_for_its_ticks() {
    let mut run = Scene::of([]).start();
    run.hold(west()).act(Action::Override { velocity: v(12, 0, 0), ticks: 10 }).ticks(10).is_at(v(2, SKIN, 0));
    assert_eq!(run.hero().override_ticks(), 0);
    run.ticks(3).has_velocity(v(11.5, -1, 0));
}

#[test]
fn an_override_climbs_steps_and_is_stopped_by_walls() {
    let mut run = Scene::floor().with(slab([1.0, 9.0], [0.0, 0.3])).with(wall(3.0)).start();
    run.act(Action::Override { velocity: v(30, 0, 0), ticks: 20 }).ticks(20).is_at(v(3.0 - CLEARANCE, 0.31, 0));
    assert_eq!(only(events!(run, HERO, EventKind::Hit { speed, .. } => speed)), n(30));
}

#[test]
fn a_freeze_pauses_a_jump_which_then_goes_on_unchanged() {
    let [mut frozen, mut free] = [(); 2].map(|()| Scene::floor().start());
    let held = frozen.hold(east().with_jump(true)).ticks(10).position();
    assert_eq!(frozen.act(Action::Freeze { ticks: 7 }).ticks(7).position(), held);
    assert_eq!(frozen.ticks(15).position(), free.hold(east().with_jump(true)).ticks(25).position());
}

#[test]
fn a_teleport_clears_motion_and_a_translation_keeps_it() {
    let mut run = Scene::floor().with(wall(5.0)).set("air_control", 0).start();
    run.hold(east()).ticks(30).act(Action::Translate(v(10, 0, 0))).ticks(30).is_at(v(10.0 + walked(60), SKIN, 0));
    run.never_left_the_ground().act(Action::Override { velocity: v(9, 9, 0), ticks: 50 }).ticks(2);
    run.act(Action::Teleport(v(-20, 50, 0))).ticks(30).is_at(v(-20, 47.5, 0));
}

#[test]
fn declared_ground_is_checked_by_the_tick() {
    let declared = |height: f64| {
        let mut run = Scene::floor().start_at(v(0, height, 0));
        *run.act(Action::DeclareGrounded).ticks(1).hero()
    };
    assert_eq!((declared(0.3).ground(), declared(3.0).footing()), (Some(collider(0)), Footing::Airborne));
    assert_near(declared(0.3).position().y, SKIN, 0.001);
}

#[test]
fn stop_clears_only_the_wish() {
    let mut run = Scene::floor().start();
    run.hold(east().with_crouch(true)).ticks(20).act(Action::Stop).ticks(3).has_velocity(v(2, 0, 0));
    assert_eq!(run.hero().input(), idle().with_crouch(true));
}

#[test]
fn settings_change_during_a_match_and_differ_by_character() {
    let mut run = Scene::floor().start();
    let runner = run.add(v(0, SKIN, 5), Scene::floor().set("max_speed", 9).settings);
    run.hold(east()).steer(runner, east()).ticks(20).has_velocity(v(4, 0, 0));
    assert_eq!(run.character(runner).velocity(), v(9, 0, 0));
    let slow = Scene::floor().set("max_speed", 1).set("height", 1.2).settings;
    run.order(Command::SetSettings(ProfileId(0), Box::new(slow))).ticks(20).has_velocity(v(1, 0, 0));
    assert_eq!(run.hero().height(), n(1.2));
    run.act(Action::SetProfile(ProfileId(1))).ticks(20).has_velocity(v(9, 0, 0)).never_left_the_ground();
}

#[test]
fn a_lower_slope_limit_sets_a_resting_character_sliding() {
    let scene = Scene::floor().with(ramp(0.0, 40.0));
    let mut run = scene.start_at(on_ramp(9.0, 40.0));
    let stricter = Box::new(scene.set("slope_limit", 30).settings);
    run.ticks(5).order(Command::SetSettings(ProfileId(0), stricter)).ticks(5).is(Footing::Sliding);
}

#[test]
fn an_inactive_character_neither_moves_nor_blocks() {
    let mut run = Scene::floor().start_all([v(0, SKIN, 0), v(2, 0.5, 0)]);
    run.order(Command::Act(OTHER, Action::SetActive(false))).hold(east()).ticks(60).is_at(v(walked(60), SKIN, 0));
    assert_eq!((run.character(OTHER).is_active(), run.character(OTHER).position()), (false, v(2, 0.5, 0)));
    assert!(run.order(Command::Act(OTHER, Action::SetActive(true))).ticks(20).character(OTHER).is_grounded());
}

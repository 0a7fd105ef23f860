//! The settings `foot` and `walk_off_ledges`.

use crate::prelude::*;

fn make_cliff() -> Scene {
    Scene::of([block(v(-9, -9, -20), v(0, 0, 20))])
}

#[test]
fn a_flat_foot_stays_level_for_one_radius_and_then_falls() {
    for throttle in [0.05, 1.0] {
        let mut run = make_cliff().choose("foot", "flat").start_row([-0.5]);
        run.hold(Input::toward(v(throttle, 0, 0))).until(|hero| !hero.is_grounded());
        assert_near(run.position().y, SKIN, 0.0001);
        assert_near(run.position().x, 0.3 + throttle / 30.0, throttle / 30.0);
    }
}

#[test]
fn a_flat_foot_rests_and_lands_past_the_edge() {
    let mut run = make_cliff().choose("foot", "flat").start_row([0.28]);
    run.ticks(3).is(Footing::Grounded).rests().hold(jump()).ticks(60).is(Footing::Grounded).is_at(v(0.28, SKIN, 0));
    assert_eq!(run.jumps(), 1);
}

#[test]
fn a_flat_foot_follows_a_crest_as_a_round_one_does() {
    let hill = Scene::of([prism(&[[-9.0, -9.0], [-9.0, 0.0], [0.0, 0.0], [12.0, -9.0]])]);
    let [round, flat] = ["round", "flat"].map(|foot| {
        let mut run = hill.clone().choose("foot", foot).start_row([-0.5]);
        run.hold(Input::toward(v(0.3, 0, 0))).ticks(90).list_displacements()
    });
    assert_eq!(round, flat);
}

#[test]
fn both_settings_leave_stairs_passable() {
    let stairs = (1..9).map(|index| slab([0.3 * f64::from(index), 9.0], [0.0, 0.2 * f64::from(index)]));
    let scene = Scene::floor().with_all(stairs);
    for scene in [scene.clone().choose("foot", "flat"), scene.set_flag("walk_off_ledges", false)] {
        let mut run = scene.start_row([-1.0]);
        run.hold(east()).ticks(90).is_at(v(walked(90) - 1.0, 1.6 + SKIN, 0));
        assert_eq!(events!(run, HERO, EventKind::Stepped { .. } => ()).len(), 8);
        run.hold(west()).ticks(120).never_left_the_ground().has_velocity(v(-4, 0, 0));
        assert_near(run.position().y, SKIN, 0.001);
    }
}

#[test]
fn a_guarded_ledge_acts_as_a_wall_at_any_speed_and_with_either_foot() {
    for (max_speed, foot) in [(0.2, "round"), (4.0, "round"), (60.0, "round"), (4.0, "flat")] {
        let scene = make_cliff().set_flag("walk_off_ledges", false).set("max_speed", max_speed).choose("foot", foot);
        let mut run = scene.set("acceleration", 1000).start_at(v(-0.2, SKIN, 19.6));
        run.hold(Input::toward(v(1, 0, 1))).ticks(240).rests().never_left_the_ground();
        assert_at(run.position(), v(0, SKIN, 20), 0.02);
    }
}

#[test]
fn a_guarded_walker_slides_along_a_sloping_ledge_and_can_jump_off() {
    let mut run =
        Scene::of([ramp(0.0, 25.0)]).set_flag("walk_off_ledges", false).start_at(on_ramp(2.0, 25.0) + v(0, 0, 19));
    run.hold(Input::toward(v(0.6, 0, 0.8))).ticks(180).never_left_the_ground();
    assert_at(run.hero().velocity(), v(2.4, 0, 0), 0.01);
    assert_near(run.position().z, 20, 0.01);
    run.hold(Input::toward(Vec3::Z).with_jump(true)).ticks(90).is(Footing::Airborne);
}

#[test]
fn a_guarded_walker_falls_when_its_ground_is_removed() {
    let mut run = make_cliff().set_flag("walk_off_ledges", false).start_row([-3.0]);
    run.hold(east()).ticks(9).order(Command::Switch(ColliderId(0), false)).ticks(2).is(Footing::Airborne);
}

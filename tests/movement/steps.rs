//! Kerbs and stairs.

use crate::prelude::*;

fn kerb(height: f64) -> Scene {
    Scene::floor().with(slab([1.0, 30.0], [0.0, height]))
}

/// Eight steps of 0.2 m, from x = 1.
pub fn stairs() -> Scene {
    Scene::floor().with_all((0..8).map(f64::from).map(|step| slab([1.0 + 0.3 * step, 30.0], [0.0, 0.2 * (step + 1.0)])))
}

#[test]
fn climbs_exactly_the_step_height_without_losing_pace() {
    kerb(0.4).start().hold(east()).ticks(60).is_at(v(walked(60), 0.41, 0)).never_left_the_ground();
}

#[test]
fn refuses_a_little_more_at_any_speed() {
    for speed in [0.5, 4.0, 40.0] {
        let mut run = kerb(0.405).set("max_speed", speed).set("acceleration", 1000).start();
        run.hold(east()).ticks(120).is_at(v(1.0 - CLEARANCE, SKIN, 0)).rests();
    }
}

#[test]
fn a_step_height_of_zero_turns_stepping_off() {
    assert_near(kerb(0.15).set("step_height", 0).start().hold(east()).ticks(60).highest(), SKIN, 0.001);
}

#[test]
fn climbs_at_a_crawl_and_at_a_glancing_angle() {
    for velocity in [v(0.2, 0, 0), v(0.2, 0, 4)] {
        let mut run = kerb(0.3).start_row([0.68]);
        assert_near(run.hold(Input::velocity(velocity)).ticks(150).never_left_the_ground().position().y, 0.31, 0.001);
    }
}

#[test]
fn climbs_at_any_tick_rate() {
    for rate in [1, 10, 240, 1000] {
        let mut run = stairs().rate(rate).start();
        run.hold(east()).ticks(2 * rate).never_left_the_ground();
        assert_at(run.position(), v(7.9, 1.61, 0), 0.11);
        assert_near(run.position().y, 1.61, 0.001);
    }
}

#[test]
fn runs_up_stops_on_and_runs_down_stairs() {
    let mut run = stairs().start();
    run.hold(east()).ticks(30).hold(idle()).ticks(8).rests().hold(east()).ticks(40);
    assert_near(run.position().y, 1.61, 0.001);
    assert_near(run.hold(west()).ticks(90).never_left_the_ground().position().y, SKIN, 0.001);
}

#[test]
fn each_stair_is_announced_once_at_a_walk() {
    for speed in [0.5, 4.0] {
        let mut run = stairs().set("max_speed", speed).start();
        run.hold(east()).until(|hero| hero.position().x > n(4));
        let rises = events!(run, HERO, EventKind::Stepped { rise } => rise);
        assert_eq!(rises.len(), 8, "at {speed} m/s: {rises:?}");
        rises.into_iter().for_each(|rise| assert_near(rise, 0.2, 0.005));
        assert_eq!(run.events.len(), 8, "{:?}", run.events);
    }
}

#[test]
fn reports_the_step_that_it_is_climbing() {
    let mut run = kerb(0.3).set("max_speed", 1).start();
    run.hold(east()).until(|hero| hero.step().is_some());
    assert_eq!(run.report().counters().steps, 1);
    assert_near(run.report().step_rise().unwrap(), 0.3, 0.001);
    let step = run.ticks(4).hero().step().unwrap();
    assert_eq!(step.ticks, 5);
    assert_near(step.top, 0.3, 0.001);
    assert_eq!(run.ticks(30).hero().step(), None);
}

#[test]
fn needs_its_own_height_of_headroom_and_no_more() {
    let under =
        |ceiling: f64| kerb(0.3).with(slab([-5.0, 30.0], [ceiling, 3.0])).start().hold(east()).ticks(60).position();
    assert_near(under(2.13).y, 0.31, 0.001);
    assert_at(under(2.05), v(1.0 - CLEARANCE, SKIN, 0), 0.005);
}

#[test]
fn climbs_a_bevelled_kerb_and_a_thin_rail() {
    let bevelled = prism(&[[1.0, 0.0], [1.0, 0.2], [1.1, 0.35], [9.0, 0.35], [9.0, 0.0]]);
    assert_near(Scene::floor().with(bevelled).start().hold(east()).ticks(60).position().y, 0.36, 0.001);
    let mut run = Scene::floor().with(slab([1.0, 1.02], [0.0, 0.3])).start();
    run.hold(east()).ticks(60).is_at(v(walked(60), SKIN, 0)).never_left_the_ground();
}

#[test]
fn does_not_step_in_mid_air() {
    let mut run = kerb(1.55).start_row([0.6]);
    assert_near(run.hold(east().with_jump(true)).ticks(90).position().y, SKIN, 0.001);
}

#[test]
fn follows_a_drop_of_the_snap_distance_and_falls_off_a_deeper_one() {
    let leaves = |drop: f64| {
        let mut run = kerb(drop).start_at(v(2, drop + SKIN, 0));
        run.hold(west()).ticks(60).path().any(|hero| !hero.is_grounded())
    };
    assert_eq!([leaves(0.4), leaves(0.45)], [false, true]);
}

#[test]
fn steps_up_between_one_way_platforms() {
    let platforms = [slab([-1.0, 1.0], [-0.1, 0.0]), slab([1.0, 30.0], [0.1, 0.2])];
    let scene = Scene::of(platforms.map(|platform| platform.surface(|surface| surface.one_way = true)));
    scene.start().hold(east()).ticks(60).is_at(v(walked(60), 0.2 + SKIN, 0)).never_left_the_ground();
}

#[test]
fn climbs_stairs_under_a_sloping_ceiling_with_two_metres_of_headroom() {
    for (rise, tread) in [(0.15, 0.3), (0.18, 0.28), (0.2, 0.3), (0.3, 0.45)] {
        let steps = (0..8).map(f64::from).map(|step| slab([1.0 + tread * step, 30.0], [0.0, rise * (step + 1.0)]));
        // The ceiling is 2 m above the line through the steps' edges.
        let (start, end, top) = (1.0 - tread, 1.0 + 7.0 * tread, 2.0 + 8.0 * rise);
        let scene = Scene::floor().with_all(steps).with(prism(&[[start, 2.0], [end, top], [start, top]]));
        for speed in [1.0, 4.0, 8.0] {
            let mut run = scene.clone().set("max_speed", speed).set("acceleration", 1000).start();
            let position = run.hold(east()).ticks((360.0 / speed) as u32).never_left_the_ground().position();
            let error = position.distance(v(6, 8.0 * rise + SKIN, 0));
            assert!(error < n(0.005), "steps of {rise} m by {tread} m at {speed} m/s: ended at {position}");
        }
    }
}

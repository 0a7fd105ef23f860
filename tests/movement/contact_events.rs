//! When `Hit`, `Landed` and `Stepped` are raised, and the values that they report.

use crate::prelude::*;
use crate::steps::stairs;

#[test]
fn hit_is_raised_once_however_the_character_is_pressed_into_a_wall() {
    let velocity = v(5, 0, 0);
    let presses = [
        (idle(), Some(Action::SetVelocity(velocity))),
        (idle(), Some(Action::Impulse(velocity))),
        (idle(), Some(Action::Override { velocity, ticks: 1 })),
        (Input::displacement(velocity / 60), None),
        (east(), None),
    ];
    for (input, action) in presses {
        for height in [SKIN, 8.0] {
            let mut run = Scene::floor().with(wall(CLEARANCE + 0.05)).start_at(v(0, height, 0));
            for _ in 0..30 {
                action.into_iter().for_each(|action| _ = run.act(action));
                run.hold(input).ticks(1);
            }
            let obstacles = events!(run, HERO, EventKind::Hit { obstacle, .. } => obstacle);
            assert_eq!(obstacles, [collider(1)], "{input:?} and {action:?} at height {height}");
        }
    }
}

#[test]
fn hit_is_raised_again_after_the_contact_has_ended() {
    let mut run = Scene::floor().with(wall(2.0)).start();
    run.hold(east()).ticks(60).hold(west()).ticks(20).hold(east()).ticks(60);
    assert_eq!(events!(run, HERO, EventKind::Hit { speed, .. } => speed), [n(4); 2]);
}

#[test]
fn landed_reports_the_launch_speed_of_a_ball_at_any_tick_rate() {
    let scene = Scene { settings: Settings::ball(n(0.5), n(10), n(0.5)), ..Scene::floor() };
    for (speed, rate) in [(1.7, 60), (1.7, 20), (1.7, 144), (6.1, 60)] {
        let mut run = scene.clone().rate(rate).start();
        run.ticks(1).act(Action::SetVelocity(v(0, speed, 0))).ticks(rate);
        assert_near(only(events!(run, HERO, EventKind::Landed { speed, .. } => speed)), speed, 0.002);
    }
}

#[test]
fn landed_reports_the_free_fall_speed_at_the_moment_of_contact() {
    for height in [0.3, 1.0, 2.05, 17.0] {
        let mut run = Scene::floor().start_at(v(0, height + SKIN, 0));
        run.until(Character::is_grounded);
        assert_near(
            only(events!(run, HERO, EventKind::Landed { speed, .. } => speed)),
            f64::sqrt(40.0 * height),
            0.002,
        );
    }
}

#[test]
fn stepped_is_raised_once_for_each_stair_at_any_speed() {
    for speed in [0.5, 4.0, 6.0, 9.0, 14.0, 20.0, 40.0] {
        for start in [0.0, -0.05, -0.11, -0.23] {
            let mut run = stairs().set("max_speed", speed).set("acceleration", 10_000).start_row([start]);
            run.hold(east()).until(|hero| hero.position().x > n(4));
            let rises = events!(run, HERO, EventKind::Stepped { rise } => rise);
            assert_eq!((rises.len(), run.events.len()), (8, 8), "at {speed} m/s from x = {start}: {rises:?}");
            rises.into_iter().for_each(|rise| assert_near(rise, 0.2, 0.005));
        }
    }
}

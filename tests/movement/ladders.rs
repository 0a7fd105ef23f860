//! Ladder volumes.

use crate::prelude::*;

#[test]
fn a_climber_steps_on_to_the_ledge_wherever_the_volume_ends() {
    // Thin, deep, and inside the wall; level with the top, above it, and short of it.
    for x in [[1.9, 2.0], [1.0, 2.0], [2.0, 2.1]] {
        for top in [4.0, 5.0, 3.5] {
            let mut run = Scene::tower().with(ladder(x, top)).start();
            run.hold(east()).until(|hero| hero.position().x > n(3)).is(Footing::Grounded);
            assert_near(run.highest(), 4.0 + SKIN, 0.002);
            assert_eq!(run.list_modes(), [Mode::Climb, Mode::Walk], "x {x:?}, top {top}");
        }
    }
}

#[test]
fn a_climber_holds_without_input_and_descends_to_the_floor() {
    let looking_down = Input::local(n(1), n(0), Angle::from_degrees(n(-90))).with_pitch(Angle::from_degrees(n(-60)));
    for descent in [west(), looking_down] {
        let mut run = Scene::tower().with(ladder([1.9, 2.0], 4.0)).start();
        run.hold(east()).ticks(70).has_velocity(v(0, 2.5, 0)).hold(idle()).ticks(1).rests();
        run.hold(descent).ticks(5).has_velocity(v(0, -2.5, 0)).ticks(90).is(Footing::Grounded);
        assert_eq!(run.list_modes(), [Mode::Climb, Mode::Walk]);
    }
}

#[test]
fn an_oblique_wish_climbs_straight_and_a_sideways_one_leaves() {
    let mut run = Scene::tower().with(ladder([1.9, 2.0], 4.0)).start_at(v(1.69, SKIN, 0));
    run.hold(Input::toward(v(1, 0, 1))).ticks(40).is_at(v(1.69, SKIN + 40.0 / 24.0, 0));
    run.hold(Input::toward(Vec3::Z)).until(Character::is_grounded);
    assert_eq!(run.list_modes(), [Mode::Climb, Mode::Walk]);
}

#[test]
fn walking_along_the_wall_passes_a_ladder() {
    let mut run = Scene::tower().with(ladder([1.9, 2.0], 4.0)).start_at(v(1.66, SKIN, -3));
    run.hold(Input::toward(Vec3::Z)).ticks(90).never_left_the_ground();
    assert_eq!(run.list_modes(), []);
}

#[test]
fn a_jump_leaves_at_climb_speed_even_with_input_towards_the_ladder() {
    let mut run = Scene::tower().with(ladder([1.9, 2.0], 4.0)).start();
    run.hold(east()).ticks(90).hold(east().with_jump(true)).ticks(1);
    assert_near(run.hero().velocity().x, -2.5, 0.001);
    assert_eq!((run.ticks(10).jumps(), run.list_modes()), (1, vec![Mode::Climb, Mode::Walk]));
}

#[test]
fn an_impulse_knocks_a_climber_off() {
    let mut run = Scene::tower().with(ladder([1.9, 2.0], 4.0)).start();
    run.hold(east()).ticks(90).hold(idle()).act(Action::Impulse(v(-5, 0, 0))).until(Character::is_grounded);
    assert!(run.position().x < n(0), "{}", run.position());
}

#[test]
fn a_climber_stops_at_the_top_of_a_ladder_with_no_ledge() {
    for tick_rate in [10, 60] {
        let mut run = Scene::floor().with(ladder([1.9, 2.0], 3.0)).rate(tick_rate).start();
        run.hold(east()).ticks(4 * tick_rate).rests();
        assert_near(run.position().y, 2.7, 0.3);
        assert_eq!(run.list_modes(), [Mode::Climb]);
    }
}

#[test]
fn a_leaning_ladder_is_climbed_along_its_face() {
    let cliff = prism(&[[2.0, 0.0], [20.0, 0.0], [20.0, 4.0], [3.5, 4.0]]);
    let rungs = prism(&[[1.9, 0.0], [2.0, 0.0], [3.5, 4.0], [3.4, 4.0]]).volume(Volume::Ladder);
    let mut run = Scene::floor().with_all([cliff, rungs]).start();
    run.hold(east()).ticks(70);
    assert_near(run.list_displacements().last().unwrap().length() * 60, 2.5, 0.01);
    run.until(|hero| hero.position().x > n(5)).is(Footing::Grounded);
    assert_eq!(run.list_modes(), [Mode::Climb, Mode::Walk]);
}

#[test]
fn a_ladder_that_is_repositioned_or_switched_off_drops_its_climber() {
    let teleport = Command::TeleportMover(ColliderId(1), Pose::at(v(50, 5, 0)));
    for command in [teleport, Command::Switch(ColliderId(1), false)] {
        let mut run = Scene::floor().with(ladder([1.9, 2.0], 10.0).motion(Motion::Driven)).start();
        run.hold(east()).ticks(90).hold(idle()).ticks(1).order(command).until(Character::is_grounded);
        assert_near(run.position().x, 1.6, 0.1);
    }
}

#[test]
fn zero_climb_speed_disables_climbing() {
    let mut run = Scene::tower().with(ladder([1.9, 2.0], 4.0)).set("climb_speed", 0).start();
    run.hold(east()).ticks(60).never_left_the_ground();
}

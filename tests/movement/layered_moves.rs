//! `Action::AddMove`.

use crate::prelude::*;

fn add_move(velocity: Vec3, ticks: u16, blend: Blend) -> Action {
    Action::AddMove { velocity, ticks, blend }
}

#[test]
fn added_moves_sum_and_leave_no_velocity() {
    let mut run = Scene::floor().start();
    run.act(add_move(v(0, 0, 3), 20, Blend::Add)).act(add_move(v(6, 0, 0), 10, Blend::Add));
    run.ticks(20).is_at(v(1, SKIN, 1)).has_velocity(Vec3::ZERO).rests();
    assert_eq!(run.simulation.state().modifiers(HERO), Some(Modifiers::default()));
}

#[test]
fn a_horizontal_move_keeps_gravity_and_an_override_does_not() {
    for (blend, expected_fall) in [(Blend::Horizontal, 2.5), (Blend::Override, 0.0)] {
        let mut run = Scene::floor().start_at(v(0, 30, 0));
        run.hold(west()).act(add_move(v(6, 0, 0), 30, blend)).ticks(30).is_at(v(3, 30.0 - expected_fall, 0));
        assert_near(run.hero().velocity().x, 6, 0.001);
    }
}

#[test]
fn the_newest_replacing_move_applies_until_it_ends() {
    let mut run = Scene::floor().start();
    run.act(add_move(v(6, 0, 0), 30, Blend::Horizontal)).ticks(10).act(add_move(v(0, 0, 6), 10, Blend::Override));
    run.ticks(20).is_at(v(2, SKIN, 1)).never_left_the_ground();
}

#[test]
fn a_layered_move_applies_in_water_and_stops_at_walls() {
    let mut run = Scene::pool().start_at(v(-3, -4, 0));
    run.act(add_move(v(900, 0, 0), 5, Blend::Horizontal)).ticks(5).is_at(v(-CLEARANCE, -4, 0));
    assert_eq!(run.list_modes(), [Mode::Swim]);
}

#[test]
fn a_freeze_pauses_layered_moves_and_a_teleport_or_clear_ends_them() {
    let mut run = Scene::floor().start();
    run.act(add_move(v(6, 0, 0), 10, Blend::Add)).act(Action::Freeze { ticks: 30 }).ticks(50).is_at(v(1, SKIN, 0));
    for action in [Action::ClearMoves, Action::Teleport(run.position())] {
        run.act(add_move(v(6, 0, 0), 10, Blend::Add)).act(action).rests();
    }
}

#[test]
fn a_move_beyond_the_limits_is_refused() {
    let mut run = Scene::floor().start();
    for _ in 0..=limits::MAX_LAYERED_MOVES {
        run.act(add_move(Vec3::X, 9, Blend::Add));
    }
    assert_eq!(run.ticks(1).refusals(), [Refusal::Full]);
    assert!(matches!(
        run.act(add_move(v(1025, 0, 0), 1, Blend::Add)).ticks(1).refusals()[..],
        [Refusal::OutOfRange(_)]
    ));
}

#[test]
fn layered_moves_are_hashed_named_by_diff_and_can_be_copied() {
    let mut run = Scene::floor().start();
    let mut without = run.simulation.clone();
    run.set_up(Command::Act(HERO, add_move(Vec3::X, 9, Blend::Add)));
    assert_ne!(run.simulation.hash(), without.hash());
    assert_eq!(run.simulation.state().differences(without.state())[0].field, "layered_moves");
    without.set_modifiers(HERO, run.simulation.state().modifiers(HERO).unwrap()).unwrap();
    assert_eq!(run.simulation.hash(), without.hash());
}

//! `Action::SetTether`.

use crate::prelude::*;

fn set_tether(anchor: Vec3, length: Option<f64>, collider: Option<u32>) -> Action {
    Action::SetTether { anchor: Some(anchor), length: length.map(n), collider: collider.map(ColliderId) }
}

/// The centre of a default capsule, relative to its feet.
fn centre_offset() -> Vec3 {
    v(0, 0.9, 0)
}

#[test]
fn a_swing_keeps_its_energy_at_any_tick_rate() {
    for tick_rate in [20, 60, 120] {
        let (anchor, start) = (v(0, 30, 0), v(-4, 27, 0) - centre_offset());
        let mut run = Scene::floor().rate(tick_rate).start_at(start);
        run.act(set_tether(anchor, None, None)).ticks(20 * tick_rate);
        let distances = run.path().map(|hero| (hero.position() + centre_offset()).distance(anchor));
        assert_near(distances.max().unwrap(), 5, 0.0001);
        let last_apex = run.path().skip(17 * tick_rate as usize).map(|hero| hero.position().y).max();
        assert_near(last_apex.unwrap(), start.y.to_f64(), 0.02);
    }
}

#[test]
fn a_slack_rope_does_nothing_until_it_catches_a_fall() {
    let mut run = Scene::floor().start_at(v(0, 30, 0));
    run.act(set_tether(v(0, 30.9, 0), Some(5.0), None)).ticks(30).is_at(v(0, 27.5, 0));
    run.ticks(30).is_at(v(0, 25, 0)).has_velocity(Vec3::ZERO);
    run.act(Action::SetTether { anchor: None, length: None, collider: None }).ticks(30).is_at(v(0, 22.5, 0));
}

#[test]
fn a_walker_stops_at_the_end_of_the_rope_and_stays_grounded() {
    let mut run = Scene::floor().start();
    run.act(set_tether(v(0, 4.91, 0), Some(5.0), None))
        .hold(east())
        .ticks(120)
        .is_at(v(3, SKIN, 0))
        .never_left_the_ground();
}

#[test]
fn shortening_the_rope_reels_in_without_flinging() {
    let mut run = Scene::floor().start();
    run.act(set_tether(v(0, 20, 0), Some(4.1), None)).ticks(60).is_at(v(0, 15, 0));
    assert_near(run.highest(), 15, 0.001);
}

#[test]
fn collision_takes_priority_over_the_rope() {
    let mut run = Scene::floor().with(wall(2.0)).start();
    run.act(set_tether(v(50, 0.91, 0), Some(1.0), None)).ticks(30).is_at(v(2.0 - CLEARANCE, SKIN, 0));
}

#[test]
fn the_anchor_moves_with_its_collider_until_that_is_switched_off() {
    let crane = block(v(-1, 30, -1), v(1, 31, 1)).moving(v(0, 2, 0));
    let mut run = Scene::floor().with(crane).start_at(v(0, 24.1, 0));
    run.act(set_tether(v(0, 30, 0), Some(5.0), Some(1))).ticks(60).is_at(v(0, 26.1, 0)).has_velocity(v(0, 2, 0));
    run.order(Command::Switch(ColliderId(1), false)).ticks(1);
    assert_eq!(run.simulation.state().modifiers(HERO).unwrap().tether(), None);
}

#[test]
fn an_unknown_collider_or_an_excessive_length_is_refused() {
    let mut run = Scene::floor().start();
    run.act(set_tether(Vec3::Y, None, Some(7))).act(set_tether(v(2000, 0, 0), None, None)).ticks(1);
    assert!(matches!(run.refusals()[..], [Refusal::UnknownCollider(ColliderId(7)), Refusal::OutOfRange(_)]));
}

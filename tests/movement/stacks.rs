//! Characters that stand on other characters and on props.

use crate::movers::deck;
use crate::prelude::*;

/// From the feet of a default character to those of one that stands on it.
const STACK_SPACING: f64 = 1.8 + SKIN;

/// Starts a stack of `count` characters at the origin, with the hero at the bottom.
fn start_stack(scene: Scene, count: u32) -> Run {
    scene.start_all((0..count).map(|level| v(0, SKIN + STACK_SPACING * f64::from(level), 0)))
}

#[track_caller]
fn assert_stacked(run: &Run) {
    for (position, level) in run.positions().into_iter().zip(0..).skip(1) {
        assert_at(position, run.position() + v(0, STACK_SPACING * f64::from(level), 0), 0.001);
        assert_eq!(run.character(CharacterId(level)).ground(), Some(Obstacle::Character(CharacterId(level - 1))));
    }
}

#[test]
fn a_walking_character_carries_the_whole_stack() {
    let mut run = start_stack(Scene::floor(), 4);
    run.hold(east());
    (0..60).for_each(|_| assert_stacked(run.ticks(1)));
    assert_eq!(run.is_at(v(walked(60), SKIN, 0)).events, []);
}

#[test]
fn a_stack_rides_a_platform_with_no_landings() {
    for velocity in [v(0, -2, 0), v(0, -30, 0), v(0, 5, 0), v(50, 0, 0)] {
        let mut run = start_stack(Scene::of([deck().moving(velocity)]), 3);
        (0..180).for_each(|_| assert_stacked(run.ticks(1)));
        assert_eq!(run.is_at(velocity * n(3) + v(0, SKIN, 0)).events, []);
    }
}

#[test]
fn a_sliding_barrel_carries_its_rider() {
    let mut run = Scene::floor().start_at(v(0, 1.2 + 2.0 * SKIN, 0));
    let barrel = run.add(v(0, SKIN, 0), Settings::barrel(n(0.4), n(1.2), n(10), n(0.25)));
    // The barrel stops after 5² / (2 × 0.25 × 20) m, less half a tick's travel.
    run.ticks(2).order(Command::Act(barrel, Action::Impulse(v(5, 0, 0)))).ticks(70).never_left_the_ground();
    run.is_at(v(2.5 - 2.5 / 60.0, 1.2 + 2.0 * SKIN, 0));
}

#[test]
fn a_rider_that_jumps_lands_on_its_walking_supporter_again() {
    let mut run = start_stack(Scene::floor(), 2);
    run.hold(east()).ticks(20).steer(OTHER, jump()).ticks(60).is_at(v(walked(80), SKIN, 0));
    assert_stacked(&run);
    assert_eq!(run.events_of(OTHER).map(|kind| kind.name()).collect::<Vec<_>>(), ["jumped", "landed", "hit"]);
}

#[test]
fn a_lintel_blocks_the_rider_and_not_its_supporter() {
    let mut run = start_stack(Scene::floor().with(slab([2.0, 3.0], [2.5, 5.0])), 2);
    run.hold(east()).ticks(120).is_at(v(walked(120), SKIN, 0));
    assert_near(run.character(OTHER).position().y, SKIN, 0.001);
}

#[test]
fn standing_up_never_lifts_a_rider() {
    for velocity in [Vec3::ZERO, v(0, -3, 0), v(20, 3, 0)] {
        let mut run = start_stack(Scene::of([deck().moving(velocity)]), 2);
        run.hold(idle().with_crouch(true)).ticks(60).hold(idle()).ticks(60);
        assert_eq!(run.hero().height(), n(1));
        assert_at(run.character(OTHER).position(), velocity * n(2) + v(0, 1.0 + 2.0 * SKIN, 0), 0.001);
        assert_eq!(run.steer(OTHER, east()).ticks(40).hero().height(), n(1.8));
    }
}

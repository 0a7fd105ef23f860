//! `Action::RequestMove`, and the ledge hang of the parkour example.

#[path = "../../examples/parkour/ledge_hang.rs"]
mod ledge_hang;

use crate::prelude::*;
use ledge_hang::{HANG_HEIGHT, HANGING, HangInput, plan_hang};

fn request_move(displacement: Vec3, velocity: Vec3, ground_policy: GroundPolicy) -> Action {
    Action::RequestMove { displacement, velocity, ground_policy, collider: None, custom_mode: 7 }
}

#[test]
fn the_mode_lasts_while_moves_are_requested_and_leaves_its_velocity() {
    let mut run = Scene::floor().start_at(v(0, 9, 0));
    for _ in 0..10 {
        run.hold(west()).act(request_move(v(0.1, 0.2, 0), v(0, 0, 3), GroundPolicy::Ignore)).ticks(1);
    }
    assert_eq!(run.is_at(v(1, 11, 0)).hero().custom_mode(), Some(7));
    run.hold(idle()).ticks(30).is_at(v(1, 8.5, 1.5));
    assert_eq!((run.list_modes(), run.hero().custom_mode()), (vec![Mode::Custom, Mode::Walk], None));
}

#[test]
fn the_ground_policy_decides_whether_steps_are_climbed() {
    for (policy, expected, footing) in [
        (GroundPolicy::Follow, v(3, 0.4 + SKIN, 0), Footing::Grounded),
        (GroundPolicy::Ignore, v(1.0 - CLEARANCE, SKIN, 0), Footing::Airborne),
    ] {
        let mut run = Scene::floor().with(slab([1.0, 9.0], [0.0, 0.4])).start();
        for _ in 0..30 {
            run.act(request_move(v(0.1, 0, 0), Vec3::ZERO, policy)).ticks(1);
        }
        run.is_at(expected).is(footing);
    }
}

#[test]
fn a_request_beyond_the_speed_limit_is_refused() {
    let mut run = Scene::floor().start();
    run.act(request_move(v(18, 0, 0), Vec3::ZERO, GroundPolicy::Follow)).ticks(1);
    assert!(matches!(run.refusals()[..], [Refusal::OutOfRange(_)]));
    assert_eq!(run.list_modes(), []);
}

fn hang_for(run: &mut Run, tick_count: u32, input: HangInput) {
    for _ in 0..tick_count {
        if let Some(action) = plan_hang(&run.simulation, HERO, input) {
            run.act(action);
        }
        run.hold(Input::toward(input.direction)).ticks(1);
    }
}

#[test]
fn the_example_hangs_shimmies_to_the_end_of_a_moving_ledge_and_pulls_up() {
    let lift = block(v(2, 20, -2), v(9, 30, 2)).moving(v(0, -0.5, 0));
    let mut run = Scene::floor().with(lift).start_at(v(1.69, 29, 0));
    let make_input = |direction| HangInput { direction, ..HangInput::default() };
    hang_for(&mut run, 60, make_input(Vec3::X));
    assert_eq!(run.is_at(v(1.69, 29.5 - HANG_HEIGHT.to_f64(), 0)).hero().custom_mode(), Some(HANGING));
    hang_for(&mut run, 120, make_input(Vec3::Z));
    assert_at(run.position(), v(1.69, 26.5, 1.8), 0.1);
    hang_for(&mut run, 50, HangInput { pulls_up: true, ..make_input(Vec3::X) });
    assert_eq!((run.hero().ground(), run.list_modes()), (Some(collider(1)), vec![Mode::Custom, Mode::Walk]));
}

//! Jumping and crouching.

use crate::prelude::*;

/// The top of a default jump: 7² / (2 × 20), from a skin above the floor.
pub const APEX: f64 = 1.225 + SKIN;

#[test]
fn a_jump_is_as_high_at_any_tick_rate() {
    for rate in [20, 60, 144, 1000] {
        assert_near(Scene::floor().rate(rate).start().hold(jump()).ticks(rate).highest(), APEX, 0.001);
    }
}

#[test]
fn a_held_button_jumps_once_and_none_works_in_the_air() {
    let mut run = Scene::floor().start();
    assert_eq!(run.hold(jump()).ticks(5).hold(idle()).ticks(5).hold(jump()).ticks(120).jumps(), 1);
}

#[test]
fn a_request_says_whether_it_was_taken() {
    let mut run = Scene::floor().set("jump_cutoff", 0.5).start();
    assert_eq!((run.act(Action::Jump).ticks(1).refusals(), run.jumps()), (vec![], 1));
    assert_eq!(run.act(Action::Jump).ticks(1).refusals(), [Refusal::CannotJump]);
    assert_near(run.ticks(60).highest(), APEX, 0.001);
}

#[test]
fn a_jump_speed_of_zero_never_jumps() {
    let mut run = Scene::floor().set("jump_speed", 0).start();
    assert_eq!(run.hold(jump()).act(Action::Jump).ticks(1).refusals(), [Refusal::CannotJump]);
    assert_eq!(run.rests().never_left_the_ground().jumps(), 0);
}

#[test]
fn a_small_hop_is_not_snapped_away() {
    assert_near(Scene::floor().set("jump_speed", 1).start().hold(jump()).ticks(20).highest(), 0.025 + SKIN, 0.001);
}

#[test]
fn jumps_while_running_uphill() {
    let mut run = Scene::floor().with(ramp(0.0, 40.0)).start_at(on_ramp(2.0, 40.0));
    run.hold(east()).ticks(20).hold(east().with_jump(true)).ticks(10).is(Footing::Airborne);
}

#[test]
fn coyote_time_lasts_its_ticks_and_gives_no_second_jump() {
    let jumps = |coyote: i32, late: u32| {
        let mut run = Scene::of([slab([-1.0, 1.0], [-1.0, 0.0])]).set("coyote_ticks", coyote).start();
        run.hold(east()).until(|hero| !hero.is_grounded()).ticks(late - 1);
        run.hold(jump()).ticks(1).hold(idle()).ticks(1).hold(jump()).ticks(1).jumps()
    };
    assert_eq!([jumps(0, 1), jumps(6, 1), jumps(6, 6), jumps(6, 7)], [0, 1, 1, 0]);
}

#[test]
fn a_buffered_press_waits_its_ticks_for_the_ground() {
    let fall = |buffer: i32| Scene::floor().set("jump_buffer_ticks", buffer).start_at(v(0, 2, 0));
    let landing = fall(0).until(Character::is_grounded).tick();
    let jumps = |buffer, early| fall(buffer).ticks(landing - early).hold(jump()).ticks(20).jumps();
    assert_eq!([jumps(0, 1), jumps(5, 5), jumps(5, 6)], [0, 1, 0]);
}

#[test]
fn letting_go_cuts_the_jump() {
    let mut run = Scene::floor().set("jump_cutoff", 0.4).start();
    // Let go at 5 m/s, 0.6 m up, which leaves 2 m/s.
    assert_near(run.hold(jump()).ticks(6).hold(idle()).ticks(40).highest(), SKIN + 0.6 + 0.1, 0.001);
}

#[test]
fn air_control_scales_acceleration() {
    Scene::of([]).set("air_control", 0.5).start().hold(east()).ticks(6).has_velocity(v(2, -2, 0));
}

#[test]
fn jumps_as_high_against_a_wall() {
    let mut run = Scene::floor().with(wall(CLEARANCE)).start();
    assert_near(run.hold(east().with_jump(true)).ticks(60).highest(), APEX, 0.001);
}

#[test]
fn a_ceiling_ends_the_rise() {
    let mut run = Scene::floor().with(slab([-5.0, 5.0], [2.3, 3.0])).start();
    run.hold(jump()).until(|hero| hero.flags().contains(Flags::UP)).is_at(v(0, 0.49, 0)).has_velocity(Vec3::ZERO);
    assert_eq!(only(events!(run, HERO, EventKind::Hit { normal, .. } => normal)), -Direction::Y);
}

#[test]
fn crouches_through_a_tunnel_and_stands_once_there_is_room() {
    let mut run = Scene::floor().with(slab([1.0, 3.0], [1.1, 3.0])).start();
    assert_eq!(run.hold(east().with_crouch(true)).ticks(30).hold(east()).ticks(5).hero().height(), n(1));
    assert_eq!(run.ticks(25).is_at(v(walked(60), SKIN, 0)).hero().height(), n(1.8));
    assert!(run.path().all(|hero| hero.position().y == n(SKIN)));
}

#[test]
fn resizes_with_planted_feet_once_there_is_headroom() {
    let mut run = Scene::floor().with(slab([-1.0, 1.0], [2.2, 3.0])).start();
    assert_eq!(run.act(Action::Resize(Some(n(0.6)))).ticks(1).is_at(v(0, SKIN, 0)).hero().height(), n(0.6));
    assert_eq!(run.act(Action::Resize(Some(n(2.5)))).ticks(5).hero().height(), n(0.6));
    assert_eq!(run.hold(east()).ticks(40).hero().height(), n(2.5));
    assert_eq!(run.act(Action::Resize(None)).ticks(1).hero().height(), n(1.8));
}

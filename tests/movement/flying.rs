//! `Mode::Fly`.

use crate::prelude::*;

#[test]
fn flight_has_no_gravity_snap_or_slope_limit() {
    let mut run = Scene::floor().with(ramp(3.0, 70.0)).start();
    run.act(Action::SetMode(Mode::Fly)).hold(east()).ticks(240).is(Footing::Airborne);
    assert!(run.position().y > n(4), "{}", run.position());
    run.hold(west()).ticks(60).hold(idle()).ticks(20).rests();
    assert!(run.position().y > n(4), "{}", run.position());
    run.act(Action::SetMode(Mode::Walk)).until(Character::is_grounded);
    assert_eq!(run.list_modes(), [Mode::Fly, Mode::Walk]);
}

#[test]
fn pitch_tilts_forward_and_leaves_right_level() {
    let mut run = Scene::floor().start_at(v(0, 50, 0));
    let input = Input::local(n(0.6), n(0.8), Angle::from_degrees(n(-90))).with_pitch(Angle::from_degrees(n(-90)));
    run.act(Action::SetMode(Mode::Fly)).hold(input).ticks(30).has_velocity(v(0, -3.6, 4.8));
}

#[test]
fn pitch_does_not_slow_a_walker() {
    let mut run = Scene::floor().start();
    run.hold(Input::local(n(1), n(0), Angle::ZERO).with_pitch(Angle::from_degrees(n(80))))
        .ticks(30)
        .has_velocity(v(0, 0, -4));
}

#[test]
fn flight_survives_a_teleport_and_ignores_water() {
    let mut run = Scene::pool().start_at(v(5, 3, 0));
    run.act(Action::SetMode(Mode::Fly)).ticks(1).act(Action::Teleport(v(-9, -4, 0))).ticks(10).is_at(v(-9, -4, 0));
    assert_eq!(run.list_modes(), [Mode::Fly]);
}

#[test]
fn only_walk_and_fly_can_be_commanded() {
    let mut run = Scene::floor().start();
    assert_eq!(run.act(Action::SetMode(Mode::Swim)).ticks(1).refusals(), [Refusal::AutomaticMode]);
    assert_eq!(run.hero().mode(), Mode::Walk);
}

#[test]
fn an_input_with_every_field_set_is_16_bytes() {
    let pitch = Angle::from_degrees(n(-45));
    let input = Input::local(n(1), n(-1), Angle::QUARTER_TURN).with_pitch(pitch).with_sprint(true);
    let bytes = codec::encode(&input);
    let decoded: Input = codec::decode(&bytes).unwrap();
    assert_eq!((bytes.len(), decoded.pitch(), decoded.sprint(), decoded.limited()), (16, pitch, true, input));
    assert_eq!(Input::root_motion(v(9, 0, 0)).limited(), east());
}

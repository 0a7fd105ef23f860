//! State, hashes, snapshots and events.

use crate::prelude::*;
use std::collections::HashSet;

/// Stairs, a hill, a turntable and a piston, with three characters that run and jump across them.
fn busy_match(origin: Vec3, reversed: bool) -> Run {
    let turntable = part(Shape::cylinder(n(2), n(0.4)), v(-3, 0, 3)).spinning(v(0, 50, 0));
    let hill = part(Shape::sphere(n(5)), v(-3, -4.2, -3));
    let mut scene = crate::steps::stairs().with_all([turntable, hill, wall(-9.0).moving(v(1, 0, 0))]);
    scene.parts.iter_mut().for_each(|part| part.collider.pose.position += origin);
    if reversed {
        scene.parts.reverse();
    }
    let mut run = scene.start_all([0, 1, 2].map(|z| origin + v(0, SKIN, z)));
    for turn in 0..12 {
        for id in 0..3 {
            let (sine, cosine) = (f64::from(turn) * 0.7 + f64::from(id) * 2.0).sin_cos();
            run.steer(CharacterId(id), Input::toward(v(cosine, 0, sine)).with_jump((turn + id) % 4 == 0));
        }
        run.ticks(25);
    }
    run
}

fn tracks(run: &Run, origin: Vec3) -> Vec<Vec3> {
    run.states.iter().flat_map(State::characters).map(|character| character.position() - origin).collect()
}

#[test]
fn place_and_storage_order_do_not_change_a_bit() {
    let (here, far) = (tracks(&busy_match(Vec3::ZERO, false), Vec3::ZERO), v(999_000.123, -512_345.7, 77_777.7));
    assert!(here == tracks(&busy_match(far, false), far));
    assert!(here == tracks(&busy_match(Vec3::ZERO, true), Vec3::ZERO));
}

#[test]
fn every_tick_has_a_hash_of_its_own_that_a_second_run_repeats() {
    let hashes = |run: &Run| run.states.iter().map(State::hash).collect::<Vec<_>>();
    let mut run = busy_match(Vec3::ZERO, false);
    assert_eq!(hashes(&run), hashes(&busy_match(Vec3::ZERO, false)));
    assert_eq!(hashes(&run).iter().map(|hash| hash.0).collect::<HashSet<_>>().len(), 300);
    assert_eq!(run.simulation.hash(), run.states[299].hash());
}

#[test]
fn a_rollback_repeats_the_same_states_and_events() {
    let mut run = busy_match(Vec3::ZERO, false);
    let (states, events) = (std::mem::take(&mut run.states), std::mem::take(&mut run.events));
    run.simulation.restore(&states[99]).unwrap();
    for state in &states[100..] {
        state
            .characters()
            .iter()
            .fold(&mut run, |run, character| run.steer(character.id(), character.input()))
            .ticks(1);
    }
    assert!(run.states == states[100..] && run.events.len() > 10);
    assert_eq!(run.events, events.iter().copied().filter(|event| event.tick > 100).collect::<Vec<_>>());
    assert_eq!(events.iter().collect::<HashSet<_>>().len(), events.len(), "an event is its own key");
}

#[test]
fn a_difference_of_one_bit_changes_the_hash_and_is_named() {
    let state = |x| Scene::floor().start_at(Vec3::from_bits([x, 0, 0])).simulation.state().clone();
    assert_ne!(state(0).hash(), state(1).hash());
    let difference = state(0).differences(&state(1)).remove(0);
    assert_eq!(difference.character, Some(HERO));
    assert!(difference.field.contains("position"), "{difference:?}");
}

#[test]
fn a_snapshot_of_another_level_or_with_damage_is_refused() {
    let (mut run, other) = (Scene::floor().start(), Scene::floor().with(wall(9.0)).start());
    let (before, level) = (run.simulation.state().clone(), run.simulation.level().clone());
    assert!(matches!(run.simulation.restore(other.simulation.state()), Err(StateError::WrongLevel { .. })));
    assert_eq!(run.simulation.state(), &before);
    let mut bytes = before.to_snapshot();
    assert!(matches!(State::from_snapshot(&bytes, other.simulation.level()), Err(StateError::WrongLevel { .. })));
    assert!((0..bytes.len()).all(|length| State::from_snapshot(&bytes[..length], &level).is_err()));
    bytes[60] ^= 1;
    assert!(matches!(State::from_snapshot(&bytes, &level), Err(StateError::Decode(_))));
}

#[test]
fn a_walker_is_stored_in_at_most_176_bytes_and_any_input_in_16() {
    let size = |count: u32| Scene::floor().start_row((0..count).map(f64::from)).simulation.state().to_snapshot().len();
    assert!(size(2) - size(1) <= 176, "{}", size(2) - size(1));
    // In memory, every character also has room for the state of the largest mode.
    assert!(size_of::<Character>() <= 176 + 40, "{}", size_of::<Character>());
    for input in [idle(), Input::velocity(v(-900, 1, 3)).with_drop(true), Input::local(n(1), n(1), Angle::HALF_TURN)] {
        assert_eq!((codec::encode(&input).len(), codec::decode(&codec::encode(&input))), (16, Ok(input)));
    }
}

#[test]
fn one_character_stepped_alone_is_blocked_by_the_rest_which_stay_put() {
    let mut run = Scene::floor().with(wall(-30.0).moving(v(1, 0, 0))).start_all([v(0, SKIN, 0), v(2, 0.5, 0)]);
    for _ in 0..60 {
        run.simulation.step_alone(HERO, east(), &[]);
    }
    assert_eq!(run.is_at(v(1.39, SKIN, 0)).character(OTHER).position(), v(2, 0.5, 0));
}

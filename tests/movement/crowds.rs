//! Characters against each other.

use crate::movers::{deck, piston};
use crate::prelude::*;

/// Between the axes of two default characters that touch.
const SPACING: f64 = 0.61;

fn row(count: u32) -> impl Iterator<Item = f64> {
    (0..count).map(|index| f64::from(index) * SPACING)
}

#[test]
fn head_on_is_a_draw() {
    let mut run = Scene::floor().start_row([-2.0, 2.0]);
    run.hold(east()).steer(OTHER, west()).ticks(60).is_at(v(-SPACING / 2.0, SKIN, 0)).rests();
    assert_eq!(run.position().x, -run.character(OTHER).position().x);
    assert_near(only(events!(run, HERO, EventKind::Hit { speed, .. } => speed)), 8, 0.001);
}

#[test]
fn two_brush_past_each_other() {
    let mut run = Scene::floor().start_all([v(-2, SKIN, 0.2), v(2, SKIN, -0.2)]);
    run.hold(east()).steer(OTHER, west()).ticks(90).has_velocity(v(4, 0, 0));
}

#[test]
fn following_at_the_same_speed_loses_no_ground() {
    let mut run = Scene::floor().start_row([0.0, 0.8]);
    run.hold(east()).steer(OTHER, east()).ticks(60).is_at(v(walked(60), SKIN, 0));
}

#[test]
fn a_scrum_stays_on_the_ground_and_no_one_gains_from_their_id() {
    let scrum = |places: Vec<u32>| {
        let place = |index: u32| v(3.0 * (f64::from(index) * 0.52).cos(), SKIN, 2.6 * (f64::from(index) * 0.52).sin());
        let mut run = Scene::floor().start_all(places.iter().copied().map(place));
        for (&index, id) in places.iter().zip(0..) {
            run.steer(CharacterId(id), Input::toward(-place(index)));
        }
        run.ticks(120);
        assert!(run.states.iter().flat_map(State::characters).all(|character| character.position().y == n(SKIN)));
        run.positions()
    };
    let mut reversed = scrum((0..12).rev().collect());
    reversed.reverse();
    assert_eq!(scrum((0..12).collect()), reversed);
}

#[test]
fn a_queue_pushes_nobody_through_a_wall() {
    let mut run = Scene::floor().with(wall(6.0)).start_row((0..5).map(f64::from));
    (0..5).fold(&mut run, |run, id| run.steer(CharacterId(id), east())).ticks(120).rests();
    run.is_at(v(6.0 - CLEARANCE - 4.0 * SPACING, SKIN, 0));
}

#[test]
fn a_dash_reaches_a_standing_character_and_reports_the_closing_speed() {
    let mut run = Scene::floor().start_row([0.0, 7.0]);
    run.act(Action::Override { velocity: v(300, 0, 0), ticks: 3 }).ticks(3).is_at(v(7.0 - SPACING, SKIN, 0));
    let hit = only(events!(run, HERO, EventKind::Hit { obstacle, speed, .. } => (obstacle, speed)));
    assert_eq!((hit, run.character(OTHER).position()), ((Obstacle::Character(OTHER), n(300)), v(7, SKIN, 0)));
}

#[test]
fn those_on_one_point_part_sideways_within_half_a_second() {
    for count in [2, 5, 9, 24, 64] {
        let mut run = Scene::floor().start_row(vec![0.0; count]);
        run.may_overlap_for(29).ticks(90).never_left_the_ground().has_velocity(Vec3::ZERO).rests();
        assert!(run.positions().iter().all(|feet| feet.length() < n(4)), "{:?}", run.positions());
        assert_eq!(events!(run, HERO, EventKind::Overlapping { .. } => ()).len(), 1);
    }
}

#[test]
fn a_scrum_makes_room_for_one_spawned_inside_it_and_calms_down() {
    let place = |index: u32| v(f64::from(index % 5) - 2.1, SKIN, f64::from(index / 5) - 1.9);
    let mut run = Scene::floor().start_all((0..25).map(place));
    for tick in 0..240 {
        if tick == 60 {
            run.order(Command::Spawn(Spawn::new(CharacterId(25), v(0, SKIN, 0)))).may_overlap_for(59);
        }
        for (feet, id) in run.positions().into_iter().zip(0..) {
            run.steer(CharacterId(id), Input::toward(-feet));
        }
        let before = run.positions();
        let fastest = run.ticks(1).positions().into_iter().zip(before).map(|(now, before)| now.distance(before)).max();
        assert!(tick < 150 || fastest < Some(n(0.068)), "at tick {tick}, one is still thrown {fastest:?}");
    }
}

#[test]
fn ghosts_and_masked_teams_pass_through() {
    let mut ghost = Settings::default();
    ghost.push.collide_with_characters = false;
    let mut run = Scene::floor().set("mask", 1).start();
    run.add(v(1, SKIN, 0), ghost);
    run.add(v(2, SKIN, 0), Scene::floor().set("layers", 2).settings);
    run.hold(east()).ticks(60).is_at(v(walked(60), SKIN, 0));
}

#[test]
fn lands_on_a_head_and_is_carried_when_it_walks_away() {
    let mut run = Scene::floor().start_all([v(0, 3, 0), v(0, SKIN, 0)]);
    assert_eq!(run.ticks(40).is_at(v(0, 1.82, 0)).hero().ground(), Some(Obstacle::Character(OTHER)));
    run.steer(OTHER, east()).ticks(90).is_at(v(walked(90), 1.82, 0));
}

#[test]
fn cannot_stand_up_under_another() {
    let mut run = Scene::floor().start_all([v(0, SKIN, 0), v(0, 3, 0)]);
    assert_eq!(run.hold(idle().with_crouch(true)).ticks(60).hold(idle()).ticks(10).hero().height(), n(1));
    assert_eq!(run.order(Command::Despawn(OTHER)).ticks(1).hero().height(), n(1.8));
}

#[test]
fn touching_riders_are_carried_together() {
    let mut run = Scene::of([deck().moving(v(9, 2, 0))]).start_row(row(4));
    for (feet, x) in run.ticks(60).positions().into_iter().zip(row(4)) {
        assert_at(feet, v(x + 9.0, 2.01, 0), 0.001);
    }
    let mut run = Scene::of([deck().spinning(v(0, 90, 0))]).start_row(row(4));
    for (feet, x) in run.ticks(60).positions().into_iter().zip(row(4)) {
        assert_at(feet, v(0, SKIN, -x), 0.005);
    }
}

#[test]
fn riders_pile_up_behind_one_that_a_wall_holds() {
    let mut run = Scene::of([deck().moving(v(2, 0, 0)), slab([3.0, 4.0], [0.1, 5.0])]).start_row([0.0, 1.0, 2.0]);
    run.ticks(90).is_at(v(3.0 - CLEARANCE - 2.0 * SPACING, SKIN, 0));
}

#[test]
fn a_mover_pushes_a_whole_row() {
    for count in [2, 6, 16] {
        let mut run = Scene::floor().with(piston(3.0)).start_row(row(count));
        for (feet, x) in run.ticks(60).positions().into_iter().zip(row(count)) {
            assert_at(feet, v(x + 2.0, SKIN, 0), 0.005);
        }
    }
}

#[test]
fn a_row_against_a_wall_leaves_the_nearest_to_be_crushed() {
    let mut run = Scene::floor().with(piston(2.0)).with(wall(2.0)).start_row(row(3));
    run.ticks(43).may_overlap_for(6).ticks(6);
    assert_eq!(events!(run, HERO, EventKind::Crushed { mover } => mover).first(), Some(&ColliderId(1)));
    assert_eq!((run.overlaps(OTHER), run.overlaps(CharacterId(2))), (vec![], vec![]));
}

#[test]
fn a_row_that_is_pushed_at_a_slanting_wall_slides_along_it_uncrushed() {
    let slant = sheet([v(1, -1, -2), v(1, 5, -2), v(13, 5, 10), v(13, -1, 10)]);
    let mut run = Scene::floor().with(piston(2.0)).with(slant).start_row(row(3));
    run.ticks(180);
    assert!(!run.events.iter().any(|event| matches!(event.kind, EventKind::Crushed { .. })));
    assert!(run.positions().iter().all(|feet| feet.x >= n(4.99) && feet.z > n(2)), "{:?}", run.positions());
}

#[test]
fn spawns_and_despawns_at_any_tick_with_the_ids_that_the_game_chose() {
    let (mut run, late) = (Scene::floor().start(), CharacterId(4_000_000_000));
    let spawn = Command::Spawn(Spawn::new(late, v(2, SKIN, 0)));
    run.hold(east()).ticks(5).order(spawn.clone()).ticks(55).is_at(v(2.0 - SPACING, SKIN, 0));
    assert_eq!(run.order(spawn).ticks(1).refusals(), [Refusal::IdInUse]);
    run.order(Command::Despawn(late)).ticks(30).is_at(v(2.0 - SPACING + walked(30), SKIN, 0));
    assert_eq!(run.order(Command::Despawn(late)).ticks(1).refusals(), [Refusal::UnknownCharacter(late)]);
    run.simulation.restore(&run.states[30]).unwrap();
    assert_eq!(run.character(late).position(), v(2, SKIN, 0));
}

#[test]
fn a_row_of_forty_is_pushed_with_nobody_inside_anybody() {
    let mut run = Scene::floor().with(piston(3.0)).start_row(row(40));
    assert_at(run.ticks(60).positions()[39], v(39.0 * SPACING + 2.0, SKIN, 0), 0.005);
}

#[test]
fn up_to_a_thousand_characters_on_one_point_separate_within_half_a_second() {
    for count in [100, 200, 1000] {
        let mut run = Scene::floor().start_row(vec![0.0; count]);
        // Checking every tick as `Run` does would take time quadratic in `count`.
        (0..29).for_each(|_| _ = run.simulation.step(&[], &[]));
        // A disc of this radius has four times the area of the characters' cross-sections.
        let max_distance = n(SPACING * (count as f64).sqrt());
        for position in run.ticks(1).positions() {
            assert!(position.y == n(SKIN) && position.length() < max_distance, "one of {count} is at {position}");
        }
    }
}

#[test]
fn a_dash_between_two_hundred_neighbours_covers_its_whole_distance() {
    let neighbours = (0..200).map(|index| {
        let side = if index < 100 { 1.0 } else { -1.0 };
        v(0.7 * f64::from(index % 20) - 5.0, SKIN, side * 0.7 * f64::from(1 + index / 20 % 5))
    });
    let mut run = Scene::floor().start_all([v(0, SKIN, 0)].into_iter().chain(neighbours));
    run.ticks(2).act(Action::Override { velocity: v(360, 0, 0), ticks: 2 }).ticks(2).is_at(v(12, SKIN, 0));
    assert_eq!(run.events, []);
}

#[test]
fn a_distant_character_does_not_change_a_steep_climb() {
    let scene = Scene::floor().with(ramp(0.0, 75.0)).set("slope_limit", 80);
    let start = on_ramp(1.0, 75.0);
    let (mut alone, mut with_other) = (scene.start_at(start), scene.start_all([start, v(0, 0, 1000)]));
    for run in [&mut alone, &mut with_other] {
        run.hold(east()).ticks(60).is_at(on_ramp(1.0 + walked(60), 75.0));
    }
    assert!(alone.path().eq(with_other.path()));
}

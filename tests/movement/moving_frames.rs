//! Scenes in moving reference frames: platforms, vehicles and the takeoff frame.

use crate::movers::deck;
use crate::prelude::*;

const VEHICLE_SPEED: i32 = 50;

/// A closed room, 8 m by 2.6 m by 3 m inside, whose six sides are separate movers.
fn make_carriage(velocity: Vec3) -> Scene {
    let sides = [
        block(v(-4.2, -0.2, -1.7), v(4.2, 0, 1.7)),
        block(v(-4.2, 2.6, -1.7), v(4.2, 2.8, 1.7)),
        block(v(-4.2, 0, -1.7), v(-4, 2.6, 1.7)),
        block(v(4, 0, -1.7), v(4.2, 2.6, 1.7)),
        block(v(-4, 0, -1.7), v(4, 2.6, -1.5)),
        block(v(-4, 0, 1.5), v(4, 2.6, 1.7)),
    ];
    Scene::of(sides.map(|side| side.moving(velocity)))
}

/// Every character's position relative to a vehicle that has moved at `velocity` since tick 0.
fn get_relative_positions(run: &Run, velocity: Vec3) -> Vec<Vec3> {
    run.positions().into_iter().map(|position| position - velocity * n(run.tick()) / 60).collect()
}

fn count_crushed_events(run: &Run) -> usize {
    run.events.iter().filter(|event| matches!(event.kind, EventKind::Crushed { .. })).count()
}

#[test]
fn a_jump_in_place_on_a_platform_lands_where_it_left() {
    for air_deceleration in [0, 40] {
        let mut run = Scene::of([deck().moving(v(5, 0, 0))]).set("air_deceleration", air_deceleration).start();
        run.ticks(10).hold(jump()).ticks(50).is(Footing::Grounded).is_at(v(5, SKIN, 0));
        assert_eq!(run.jumps(), 1);
    }
}

#[test]
fn max_fall_speed_is_relative_to_the_takeoff_frame() {
    let mut run = Scene::of([deck().moving(v(0, -80, 0))]).start();
    run.ticks(2).hold(jump()).ticks(21).has_velocity(v(0, -80, 0));
    run.order(Command::Switch(ColliderId(0), false)).ticks(200);
    assert_at(run.hero().velocity(), v(0, -80 - 55, 0), 0.001);
}

#[test]
fn a_character_spawned_in_the_air_with_a_frame_velocity_falls_straight_in_its_vehicle() {
    let velocity = v(VEHICLE_SPEED, 0, 0);
    let mut run = make_carriage(velocity).set("air_deceleration", 40).start_at(v(0, 0.5, 0));
    assert_eq!(run.hero().frame_velocity(), Vec3::ZERO);
    run.act(Action::SetFrameVelocity(velocity)).ticks(6).has_velocity(v(VEHICLE_SPEED, -2, 0));
    run.ticks(54).is_at(v(VEHICLE_SPEED, SKIN, 0));
    assert_eq!(run.events_of(HERO).map(|kind| kind.name()).collect::<Vec<_>>(), ["landed"]);
}

#[test]
fn a_teleport_into_the_air_resets_the_frame_velocity_unless_one_is_given() {
    for frame_velocity in [None, Some(v(0, 0, 3))] {
        let mut run = Scene::of([deck().moving(v(5, 0, 0))]).start();
        run.ticks(5).act(Action::Teleport(v(0, 20, 0)));
        frame_velocity.into_iter().for_each(|velocity| _ = run.act(Action::SetFrameVelocity(velocity)));
        run.ticks(60).is_at(v(0, 10, 0) + frame_velocity.unwrap_or(Vec3::ZERO));
    }
}

#[test]
fn a_jump_among_passengers_plays_as_it_does_at_rest() {
    for speed in [VEHICLE_SPEED, -VEHICLE_SPEED] {
        for jumper in [0, 1, 2].map(CharacterId) {
            let velocity = v(speed, 0, 0);
            let start = |velocity| make_carriage(velocity).start_row([-3.68, -3.06, -2.44]);
            let (mut at_rest, mut moving) = (start(Vec3::ZERO), start(velocity));
            for tick in 0..60 {
                for run in [&mut at_rest, &mut moving] {
                    run.steer(jumper, idle().with_jump(tick >= 5)).ticks(1);
                }
                for (actual, expected) in get_relative_positions(&moving, velocity).into_iter().zip(at_rest.positions())
                {
                    assert_at(actual, expected, 0.001);
                }
            }
            let list_events =
                |run: &Run| run.events.iter().map(|event| (event.tick, event.character, event.kind.name())).collect();
            let (actual, expected): (Vec<_>, Vec<_>) = (list_events(&moving), list_events(&at_rest));
            assert_eq!(actual, expected);
            assert_eq!(expected.iter().map(|event| event.2).collect::<Vec<_>>(), ["jumped", "hit", "landed"]);
        }
    }
}

#[test]
fn eight_bots_stay_inside_a_closed_carriage_for_a_minute() {
    let velocity = v(VEHICLE_SPEED, 0, 0);
    let mut run = make_carriage(velocity).start_row((0..8).map(|index| 0.9 * f64::from(index) - 3.15));
    for tick in 0..3600_u32 {
        for id in 0..8 {
            // Each bot turns by about the golden angle, and jumps, with its own periods.
            let (sine, cosine) = (2.4 * f64::from(tick / (23 + 4 * id) + 3 * id)).sin_cos();
            run.steer(CharacterId(id), Input::toward(v(cosine, 0, sine)).with_jump(tick % (47 + 6 * id) > 40));
        }
        for position in get_relative_positions(run.ticks(1), velocity) {
            let is_inside =
                position.x.abs() < n(3.7) && position.z.abs() < n(1.2) && (n(0)..n(0.8)).contains(&position.y);
            assert!(is_inside, "at tick {tick}, a bot is at {position} in the carriage");
        }
    }
    assert_eq!(count_crushed_events(&run), 0);
    assert!(run.jumps() > 60, "{}", run.jumps());
}

#[test]
fn a_revolving_door_never_pushes_walkers_into_each_other_or_a_wall() {
    let walls = [block(v(-0.1, 0, 2.05), v(0.1, 3, 30)), block(v(-0.1, 0, -30), v(0.1, 3, -2.05))];
    let panels = [block(v(-2, 0.02, -0.05), v(2, 2.5, 0.05)), block(v(-0.05, 0.02, -2), v(0.05, 2.5, 2))];
    let scene = Scene::floor().with_all(walls).with_all(panels.map(|panel| panel.spinning(v(0, 90, 0))));
    let get_column = |id: u32| f64::from(id % 7);
    let mut run =
        scene.start_all((0..12).map(|id| v(-4.0 - 0.8 * f64::from(id / 7), SKIN, 0.8 * get_column(id) - 1.89)));
    for id in 0..12 {
        run.steer(CharacterId(id), Input::toward(v(1, 0, 0.3 - 0.1 * get_column(id))));
    }
    // A panel may crush a walker against the edge of a wall, so only overlaps with panels are allowed.
    run.may_overlap_for(900);
    for tick in 1..=900 {
        run.ticks(1);
        for id in (0..12).map(CharacterId) {
            let is_crushed = run
                .simulation
                .events()
                .iter()
                .any(|event| event.character == Some(id) && matches!(event.kind, EventKind::Crushed { .. }));
            let mut overlaps = run.overlaps(id);
            overlaps.retain(|hit| !(is_crushed && [collider(3), collider(4)].contains(&hit.obstacle)));
            assert_eq!(overlaps, [], "{id:?} at tick {tick}");
        }
    }
    assert!(run.positions().iter().any(|position| position.x > n(2)), "no walker passed: {:?}", run.positions());
}

#[test]
fn the_rider_of_a_platform_that_is_reset_and_disabled_keeps_the_previous_velocity() {
    const PLATFORM: ColliderId = ColliderId(0);
    for speed in [0.0, 3.0] {
        let mut run = Scene::of([deck().motion(Motion::Driven)]).start();
        for tick in 1..=20 {
            run.order(Command::SetMoverPose(PLATFORM, Pose::at(v(speed * f64::from(tick) / 60.0, -0.5, 0)))).ticks(1);
        }
        run.order(Command::SetMoverPose(PLATFORM, Pose::at(v(-10, -0.5, 0)))).order(Command::Switch(PLATFORM, false));
        run.ticks(30).has_velocity(v(speed, -10, 0)).is_at(v(speed * 50.0 / 60.0, SKIN - 2.5, 0));
    }
}

#[test]
fn step_alone_carries_the_other_passengers_of_a_vehicle() {
    for speed in [0.0, 3.0, -50.0, 50.0] {
        let mut run = Scene::of([deck().moving(v(speed, 0, 0))]).start_row([0.0, 1.0]);
        for tick in 1..=30 {
            let events = run.simulation.step_alone(HERO, idle(), &[]);
            assert_eq!(events, [], "at {speed} m/s");
            run.is(Footing::Grounded).is_at(v(speed * f64::from(tick) / 60.0, SKIN, 0));
        }
        for _ in 0..30 {
            run.simulation.step_alone(HERO, Input::toward(Vec3::X), &[]);
        }
        run.is_at(v(speed + 1.0 - 0.61, SKIN, 0));
        assert!((run.character(OTHER).position() - v(speed + 1.0, SKIN, 0)).length() < n(0.001), "at {speed} m/s");
    }
}

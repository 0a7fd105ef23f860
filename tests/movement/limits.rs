//! The ends of every stated range, and what lies beyond them.

use crate::prelude::*;
use surefoot::limits::*;

#[test]
fn the_smallest_and_the_largest_climb_jump_and_stop_alike() {
    for radius in [0.02, 10.0] {
        let scale = radius / 0.3;
        let cube = |min: Vec3, max: Vec3| block(min * n(scale), max * n(scale));
        let parts = [cube(v(-9, -1, -9), v(9, 0, 9)), cube(v(1, 0, -9), v(9, 0.39, 9)), cube(v(3, 0, -9), v(4, 5, 9))];
        let lengths =
            ["height", "skin", "step_height", "snap_distance", "max_speed", "acceleration", "gravity", "jump_speed"];
        let scene = lengths.into_iter().fold(
            Scene::of(parts).set("radius", radius).choose("max_fall_speed", "none"),
            |scene, name| {
                let Some(SettingValue::Number(value)) = scene.settings.get(name) else { panic!("{name}") };
                scene.set(name, value.to_f64() * scale)
            },
        );
        let mut run = scene.start_at(v(0, SKIN * scale, 0));
        run.hold(east()).ticks(60).never_left_the_ground().rests();
        assert_at(run.position() / n(scale), v(3.0 - CLEARANCE, 0.4, 0), 0.002);
        assert_near(run.hold(jump()).ticks(60).is(Footing::Grounded).highest() / n(scale), 0.4 + 1.225, 0.002);
    }
}

#[test]
fn the_greatest_rates_work_at_the_lowest_and_highest_tick_rates() {
    for rate in [1, 1000] {
        let scene = Scene::floor().with(wall(15.0)).rate(rate).choose("max_fall_speed", "none");
        let scene =
            scene.set("max_speed", 1000).set("jump_speed", 1000).set("acceleration", 100_000).set("gravity", 100_000);
        let mut run = scene.start();
        run.hold(east()).ticks(40).hold(east().with_jump(true)).ticks(40).is_at(v(15.0 - CLEARANCE, SKIN, 0));
        assert_eq!(run.jumps(), 1);
    }
}

#[test]
fn rides_and_falls_at_one_tick_a_second() {
    let deck = crate::movers::deck().motion(Motion::Constant { velocity: v(7, 2, 0), spin: v(0, 90, 0) });
    Scene::of([deck]).rate(1).start_row([2.0]).ticks(3).is_at(v(21, 6.01, 2)).never_left_the_ground();
    Scene::of([]).rate(1).start().ticks(2).is_at(v(0, SKIN - 40.0, 0));
}

#[test]
fn speed_gathered_in_play_is_capped() {
    let mut run = Scene::of([]).choose("max_fall_speed", "none").set("gravity", 100_000).start();
    for _ in 0..10 {
        run.act(Action::Impulse(v(1000, 0, 0))).ticks(1);
    }
    assert_near(run.hero().velocity().length(), MAX_SPEED.to_f64(), 0.01);
}

#[test]
fn stops_at_the_edge_of_the_world_with_one_event() {
    let edge = WORLD_EXTENT.to_f64();
    let mut walker = Scene::of([slab([edge - 20.0, edge], [-1.0, 0.0])]).start_row([edge - 2.0]);
    let mut faller = Scene::of([]).start_at(v(0, 5.0 - edge, 0));
    for (run, end) in [(walker.hold(east()), v(edge, SKIN, 0)), (&mut faller, v(0, -edge, 0))] {
        run.ticks(60).is_at(end).rests();
        assert_eq!(run.events_of(HERO).collect::<Vec<_>>(), [EventKind::ReachedEdge]);
    }
    walker.hold(west()).ticks(30).is_at(v(edge - walked(30), SKIN, 0));
}

#[test]
fn every_invalid_setting_is_refused_by_name_and_not_clamped() {
    let mut run = Scene::floor().start();
    let ranged = Settings::NAMES.iter().filter(|name| !matches!(**name, "mask" | "layers"));
    for &name in ranged.filter(|&&name| matches!(Settings::default().get(name), Some(SettingValue::Number(_)))) {
        let is_coordinate = name.starts_with("up_");
        let (too_low, too_high) = if is_coordinate { (n(-2e9), n(2e9)) } else { (n(-1), n(2_000_000)) };
        for value in [too_low, too_high, Scalar::MAX] {
            let mut settings = Settings::default();
            match settings.set(name, SettingValue::Number(value)) {
                Err(error) => assert!(matches!(error, SettingsError::WrongKind { field, .. } if field == name)),
                Ok(()) => {
                    run.order(Command::SetSettings(ProfileId(0), Box::new(settings))).ticks(1);
                    assert!(
                        matches!(only(run.refusals()), Refusal::OutOfRange(error) if error.field == name),
                        "{name}"
                    );
                }
            }
        }
    }
    assert!(run.tick() > 40 && run.simulation.state().settings() == [Settings::default()]);
}

#[test]
fn a_command_beyond_the_limits_is_refused_and_changes_nothing() {
    let mut run = Scene::floor().start();
    let before = *run.ticks(2).hero();
    for huge in [Vec3::splat(Scalar::MAX), Vec3::splat(Scalar::MIN), v(0, 0, 1_100_000)] {
        let dash = |velocity| Action::Override { velocity, ticks: 5 };
        let resize = |size: Vec3| Action::Resize(Some(size.z));
        for action in [Action::Impulse, Action::SetVelocity, Action::Teleport, Action::Translate, dash, resize] {
            run.act(action(huge));
        }
        run.order(Command::Spawn(Spawn::new(OTHER, huge))).ticks(1);
        assert!(run.refusals().iter().all(|reason| matches!(reason, Refusal::OutOfRange(_))));
        assert_eq!((run.refusals().len(), run.simulation.state().characters()), (7, &[before][..]));
    }
}

#[test]
fn tick_rates_and_mover_speeds_are_bounded() {
    for rate in [0, 1001] {
        assert_eq!(Simulation::new(Scene::floor().level(), rate).unwrap_err().field, "tick_rate");
    }
    for (part, field) in [(wall(1.0).moving(v(1025, 0, 0)), "velocity"), (wall(1.0).spinning(v(0, 1441, 0)), "spin")] {
        let mut level = Level::builder();
        level.add_shape(part.shape).unwrap();
        assert!(level.add_collider(part.collider).unwrap_err().to_string().contains(field));
    }
}

#[test]
fn holds_65_536_characters_and_no_more() {
    // The harness's overlap check is quadratic, so this one steps the simulation itself.
    let mut simulation = Simulation::new(Scene::of([block(v(-1, -1, -1), v(300, 0, 300))]).level(), 60).unwrap();
    let spawn = |id: u32| Command::Spawn(Spawn::new(CharacterId(id), v(id % 256, 0, id / 256)));
    let events = simulation.step(&[], &(0..=65_536).map(spawn).collect::<Vec<_>>());
    let refused = EventKind::Refused { command: 65_536, reason: Refusal::Full };
    assert_eq!(events[0].kind, refused);
    assert_eq!(simulation.state().characters().iter().filter(|character| character.is_grounded()).count(), 65_536);
}

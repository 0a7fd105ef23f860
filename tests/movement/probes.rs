//! The public queries of the movement modes.

use crate::prelude::*;

#[test]
fn the_ground_probe_gives_the_distance_within_its_range() {
    let run = Scene::floor().start_at(v(0, 3, 0));
    let probe = run.simulation.probe(HERO).unwrap();
    let ground = probe.find_ground(n(5)).unwrap().unwrap();
    assert_near(ground.distance, 3.0 - SKIN, 0.0001);
    assert_eq!((ground.collider, ground.normal, probe.find_ground(n(2.9))), (ColliderId(0), Direction::Y, Ok(None)));
    assert!(probe.find_ground(n(65)).is_err());
}

#[test]
fn the_touched_wall_survives_a_restore() {
    let mut run = Scene::floor().with(wall(2.0)).start();
    assert_eq!(run.simulation.probe(HERO).unwrap().find_wall(n(1)), Ok(None));
    run.hold(east()).ticks(60);
    let restored = Simulation::from_state(run.simulation.level().clone(), run.simulation.state()).unwrap();
    let wall = restored.probe(HERO).unwrap().find_wall(n(0)).unwrap().unwrap();
    assert_eq!((wall.collider, wall.normal), (ColliderId(1), -Direction::X));
    assert_eq!(run.simulation.probe(HERO).unwrap().find_wall(n(0)), Ok(Some(wall)));
}

#[test]
fn the_ledge_probe_works_for_a_bare_body() {
    let (level, settings) = (Scene::tower().level(), BodySettings::default());
    let probe = Probe::new(World::new(&level), &settings, &Body::new(v(1, 1, 0), Direction::Y, &settings)).unwrap();
    let ledge = probe.find_ledge(Direction::X, n(1), n(3)).unwrap().unwrap();
    assert_at(ledge.point, v(2, 4, 0), 0.001);
    assert_at(ledge.standing_position, v(2.075, 4.0 + SKIN, 0), 0.001);
    assert_near(ledge.height, 3, 0.001);
    assert_eq!((ledge.collider, ledge.normal), (ColliderId(1), -Direction::X));
    for (direction, max_distance, max_height) in
        [(Direction::X, 0.6, 3.0), (Direction::X, 1.0, 2.99), (Direction::Y, 1.0, 3.0)]
    {
        assert_eq!(probe.find_ledge(direction, n(max_distance), n(max_height)), Ok(None));
    }
}

#[test]
fn submersion_is_the_length_of_the_axis_in_water() {
    let bubble = part(Shape::sphere(n(0.25)), v(-5, 1, 0)).volume(Volume::Water);
    let run = Scene::pool().with(bubble).start();
    for (position, expected) in [(v(-9, 1, 0), 0.0), (v(-9, -0.7, 0), 0.7), (v(-9, -5, 0), 1.8), (v(-5, -0.2, 0), 0.7)]
    {
        assert_near(
            run.simulation.probe(HERO).unwrap().with_position(position).unwrap().measure_submersion(),
            expected,
            0.0001,
        );
    }
}

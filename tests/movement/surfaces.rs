//! Layers, one-way platforms, sensors, conveyors, ice, tags and doors.

use crate::jumps::APEX;
use crate::prelude::*;

fn one_way(part: Part) -> Part {
    part.surface(|surface| surface.one_way = true)
}

fn sensor(part: Part) -> Part {
    part.surface(|surface| surface.sensor = true)
}

fn belt(x: [f64; 2], velocity: Vec3) -> Part {
    slab(x, [-1.0, 0.0]).surface(|surface| surface.conveyor = velocity)
}

/// The tick of each entry as it is, and of each exit negated.
fn crossings(run: &Run) -> Vec<i32> {
    let crossing = |event: &Event| match event.kind {
        EventKind::Entered { .. } => Some(event.tick as i32),
        EventKind::Left { .. } => Some(-(event.tick as i32)),
        _ => None,
    };
    run.events.iter().filter_map(crossing).collect()
}

#[test]
fn meets_only_the_layers_in_its_mask() {
    let scene = Scene::floor().with(wall(1.0).surface(|surface| surface.layers = 2)).with(wall(3.0));
    scene.start().hold(east()).ticks(60).is_at(v(1.0 - CLEARANCE, SKIN, 0));
    scene.set("mask", 1).start().hold(east()).ticks(60).is_at(v(3.0 - CLEARANCE, SKIN, 0));
}

#[test]
fn jumps_up_through_a_one_way_platform_and_drops_back() {
    let thin = sheet([v(-2, 1, -2), v(2, 1, -2), v(2, 1, 2), v(-2, 1, 2)]);
    for platform in [slab([-2.0, 2.0], [0.8, 1.0]), thin] {
        let mut run = Scene::floor().with(one_way(platform)).start();
        run.ticks(1).is_at(v(0, SKIN, 0)).hold(jump()).ticks(60).is_at(v(0, 1.01, 0)).rests();
        assert_near(run.highest(), APEX, 0.001);
        run.act(Action::DropThrough).ticks(40).is_at(v(0, SKIN, 0)).hold(idle()).ticks(1).hold(jump()).ticks(60);
        run.is_at(v(0, 1.01, 0)).hold(idle().with_drop(true)).ticks(1).hold(idle()).ticks(40).is_at(v(0, SKIN, 0));
    }
}

#[test]
fn a_jump_that_falls_short_of_a_one_way_platform_falls_back() {
    Scene::floor().with(one_way(slab([-2.0, 2.0], [1.2, 1.3]))).start().hold(jump()).ticks(60).is_at(v(0, SKIN, 0));
}

#[test]
fn walks_through_a_one_way_platform_from_the_side() {
    for top in [0.6, 1.0, 1.7] {
        let mut run = Scene::floor().with(one_way(slab([1.0, 2.0], [top - 0.1, top]))).start();
        run.hold(east()).ticks(60).is_at(v(walked(60), SKIN, 0));
    }
}

#[test]
fn a_drop_stops_at_the_next_one_way_platform_and_any_fall_at_the_first() {
    let scene =
        Scene::of([0.0, -2.5].map(|top| one_way(slab([-2.0, 2.0], [top - 0.1, top])))).choose("max_fall_speed", "none");
    let mut run = scene.start_at(v(0, 50, 0));
    run.act(Action::SetVelocity(v(0, -900, 0))).ticks(9).is_at(v(0, SKIN, 0));
    run.act(Action::DropThrough).ticks(60).is_at(v(0, -2.49, 0));
}

#[test]
fn a_one_way_lift_picks_it_up_from_below_and_passes_it_from_above() {
    let lift =
        |top: f64, speed: i32| Scene::floor().with(one_way(slab([-2.0, 2.0], [top - 0.1, top])).moving(v(0, speed, 0)));
    lift(-1.0, 2).start().ticks(90).is_at(v(0, 2.01, 0)).never_left_the_ground();
    assert_eq!(lift(3.0, -2).start().ticks(120).is_at(v(0, SKIN, 0)).events, []);
}

#[test]
fn a_sensor_blocks_nothing_and_reports_entry_and_exit() {
    let mut run = Scene::floor().with(sensor(wall(1.0))).start();
    run.hold(east()).ticks(25);
    assert_eq!(run.simulation.state().sensors_of(HERO).collect::<Vec<_>>(), [ColliderId(1)]);
    run.ticks(35).is_at(v(walked(60), SKIN, 0));
    // The capsule touches from x = 0.7 to 2.3.
    let ticks = crossings(&run);
    assert!(matches!(ticks[..], [13 | 14, -38 | -37]), "{ticks:?}");
}

#[test]
fn a_volume_blocks_nothing_and_reports_entry_and_exit() {
    // The water is too shallow to swim in.
    let puddle = slab([1.0, 2.0], [0.0, 0.6]).surface(|surface| surface.volume = Some(surefoot::Volume::Water));
    let mut run = Scene::floor().with(puddle).start();
    run.hold(east()).ticks(60).is_at(v(walked(60), SKIN, 0));
    let ticks = crossings(&run);
    assert!(matches!(ticks[..], [13 | 14, -38 | -37]), "{ticks:?}");
}

#[test]
fn a_paper_sensor_is_noticed_at_any_speed() {
    let paper = sensor(sheet([v(25, -9, -9), v(25, 9, -9), v(25, 9, 9), v(25, -9, 9)]));
    for height in [SKIN, 3.0] {
        let mut run = Scene::floor().with(paper.clone()).start_at(v(0, height, 0));
        assert_eq!(crossings(run.act(Action::Override { velocity: v(1000, 0, 0), ticks: 3 }).ticks(3)), [2, -2]);
    }
}

#[test]
fn a_fast_sensor_notices_a_resting_character() {
    let mut run = Scene::floor().with(sensor(wall(-25.0)).moving(v(600, 0, 0))).start();
    assert_eq!(crossings(run.ticks(6).is_at(v(0, SKIN, 0))), [3, -3]);
}

#[test]
fn a_teleport_crosses_no_sensor_on_the_way() {
    let mut run = Scene::floor().with(sensor(wall(5.0))).start();
    run.ticks(1).act(Action::Teleport(v(9, SKIN, 0))).ticks(1).act(Action::Teleport(v(5.5, SKIN, 0))).ticks(1);
    assert_eq!(crossings(run.act(Action::Teleport(v(0, SKIN, 0))).ticks(1)), [3, -4]);
}

#[test]
fn every_entry_has_its_exit() {
    let mut run = Scene::floor().with(sensor(slab([-2.0, 2.0], [0.0, 3.0]))).start();
    run.ticks(2).order(Command::Switch(ColliderId(1), false)).ticks(2).order(Command::Switch(ColliderId(1), true));
    run.ticks(2).act(Action::SetActive(false)).ticks(2).act(Action::SetActive(true)).ticks(2);
    assert_eq!(crossings(run.order(Command::Despawn(HERO)).ticks(2)), [1, -3, 5, -7, 9, -11]);
}

#[test]
fn crouching_leaves_an_overhead_sensor() {
    let mut run = Scene::floor().with(sensor(slab([-2.0, 2.0], [1.5, 3.0]))).start();
    assert_eq!(crossings(run.ticks(3).hold(idle().with_crouch(true)).ticks(3).hold(idle()).ticks(3)), [1, -4, 7]);
}

#[test]
fn a_conveyor_carries_in_its_own_frame_and_hands_on_its_speed() {
    let mut run = Scene::of([belt([-20.0, 20.0], v(3, 0, 0)).turned(v(0, 90, 0))]).set("air_control", 0).start();
    run.ticks(60).is_at(v(0, SKIN, -3)).has_velocity(Vec3::ZERO);
    assert_at(run.simulation.ground_velocity(HERO).unwrap(), v(0, 0, -3), 0.001);
    run.hold(jump()).ticks(3).has_velocity(v(0, 6, -3));
}

#[test]
fn a_conveyor_is_a_treadmill_and_stops_at_a_wall() {
    let mut run = Scene::of([belt([-9.0, 9.0], v(4, 0, 0)), wall(3.0)]).start();
    run.hold(west()).ticks(60).is_at(v(4.0 - walked(60), SKIN, 0));
    run.hold(idle()).ticks(90).is_at(v(3.0 - CLEARANCE, SKIN, 0)).rests();
}

#[test]
fn a_conveyor_delivers_it_over_a_kerb_height_drop() {
    let mut run = Scene::of([belt([-2.0, 2.0], v(2, 0, 0)), slab([2.0, 9.0], [-1.0, -0.2])]).start();
    assert_near(run.ticks(120).never_left_the_ground().position().y, SKIN - 0.2, 0.001);
}

#[test]
fn ice_scales_both_starting_and_stopping() {
    let mut run = Scene::of([slab([-9.0, 30.0], [-1.0, 0.0]).surface(|surface| surface.grip = n(0.1))]).start();
    run.hold(east()).ticks(30).has_velocity(v(2, 0, 0)).hold(idle()).ticks(15).has_velocity(v(1, 0, 0));
}

#[test]
fn the_tag_underfoot_can_be_read() {
    let mut run = Scene::floor().with(slab([1.0, 9.0], [0.0, 0.1]).surface(|surface| surface.tag = 77)).start();
    let ground = run.hold(east()).ticks(60).hero().ground().and_then(Obstacle::collider).unwrap();
    assert_eq!(run.simulation.world().surface(ground).unwrap().tag, 77);
}

#[test]
fn a_door_blocks_only_while_it_is_on() {
    let (mut run, door) = (Scene::floor().with(wall(1.0)).start(), ColliderId(1));
    run.hold(east()).ticks(30).is_at(v(0.69, SKIN, 0)).order(Command::Switch(door, false)).ticks(60);
    assert!(!run.is_at(v(0.69 + walked(60), SKIN, 0)).simulation.world().is_enabled(door));
    run.order(Command::Switch(door, true)).hold(west()).ticks(90).is_at(v(2.0 + CLEARANCE, SKIN, 0));
}

#[test]
fn a_door_that_closes_on_it_puts_it_out_the_nearest_side() {
    let mut run = Scene::floor().with(slab([-0.1, 0.3], [0.0, 3.0]).switched_off()).start();
    run.ticks(5).order(Command::Switch(ColliderId(1), true)).ticks(1).is_at(v(-0.1 - CLEARANCE, SKIN, 0));
    assert_eq!(only(events!(run, HERO, EventKind::Overlapping { obstacle } => obstacle)), collider(1));
}

//! The invariant checker reports each kind of violation. Each test falsifies the record of a valid tick.

use crate::harness::fuzz_input::hundredths;
use crate::harness::invariants::checker::{InvariantChecker, get_recovery_timeout};
use crate::harness::invariants::record::{END, START, TickRecord, TickRecorder};
use crate::harness::invariants::violation::ViolationKind::{self, *};
use crate::harness::levels::mesh_of;
use crate::harness::scene::Scene;
use surefoot::math::{Angle, Direction, Pose, Rotation, Vec3};
use surefoot::*;

const FIRST: CharacterId = CharacterId(0);
const SECOND: CharacterId = CharacterId(1);
/// Fills x from 0.5 to 1.5.
const BLOCK: ColliderId = ColliderId(1);

fn create_box(x: i32, y: i32, z: i32) -> Shape {
    Shape::cuboid(Vec3::from_ints(x, y, z)).unwrap()
}

/// A position on the floor, `x` centimetres from the origin.
fn on_floor(x: i64) -> Vec3 {
    Vec3::new(hundredths(x), hundredths(1), 0.into())
}

/// A floor, [`BLOCK`], and two characters at x = 0 and x = -3.
fn create_scene() -> Scene {
    let mut scene = Scene::new(60);
    scene.put(create_box(200, 2, 200), Pose::at(-Vec3::Y));
    scene.put(create_box(1, 4, 4), Pose::at(Vec3::from_ints(1, 2, 0)));
    scene.setup = [(FIRST, 0), (SECOND, -300)].map(|(id, x)| Command::Spawn(Spawn::new(id, on_floor(x)))).into();
    scene.wait(1);
    scene
}

/// Checks that `scene` has no violation, and returns those that it has once `falsify` has edited its last tick.
fn check_falsified(scene: &Scene, falsify: impl Fn(&mut TickRecord)) -> Vec<ViolationKind> {
    let mut records = record_scene(scene);
    assert_eq!(check_records(&records), [], "the unedited scene has a violation");
    falsify(records.last_mut().unwrap());
    check_records(&records)
}

fn record_scene(scene: &Scene) -> Vec<TickRecord> {
    let mut recorder = TickRecorder::new(scene.start());
    scene.ticks.iter().map(|tick| recorder.record_tick(tick)).collect()
}

fn check_records(records: &[TickRecord]) -> Vec<ViolationKind> {
    let mut checker = InvariantChecker::default();
    records.iter().flat_map(|record| checker.check_tick(record)).map(|violation| violation.kind).collect()
}

/// Makes character `id` end the tick at `offset` from where it started.
fn displace(record: &mut TickRecord, id: CharacterId, offset: [f64; 3]) {
    let capsules = &mut record.characters[id.0 as usize].capsules;
    capsules[END] = capsules[START].moved(&offset, 1.0);
}

fn add_crushed_event(record: &mut TickRecord, id: CharacterId) {
    record.events.push(Event { tick: record.tick, character: Some(id), kind: EventKind::Crushed { mover: BLOCK } });
}

/// Makes [`FIRST`] end the tick 10 cm inside [`BLOCK`], with an event.
fn push_into_block(record: &mut TickRecord) {
    displace(record, FIRST, [0.3, 0.0, 0.0]);
    add_crushed_event(record, FIRST);
}

fn set_velocity(collider: &mut Collider, x: i32) {
    collider.motion = Motion::Constant { velocity: Vec3::X * x, spin: Vec3::ZERO };
}

fn teleport(id: CharacterId, x: i64) -> Command {
    Command::Act(id, Action::Teleport(on_floor(x)))
}

#[test]
fn an_unrelated_command_excuses_no_overlap() {
    let pose = Pose::at(Vec3::Z * 20);
    let placed = Placed { id: ColliderId::placed(0), shape: ShapeId(1), pose, surface: Surface::default() };
    let settings = Command::SetSettings(ProfileId(0), Box::default());
    for command in
        [Command::Place(placed), Command::Switch(BLOCK, true), settings, teleport(SECOND, 100), teleport(FIRST, 1)]
    {
        let mut scene = create_scene();
        scene.tick([], [command.clone()]);
        assert_eq!(check_falsified(&scene, push_into_block), [Overlap], "{command:?}");
    }
}

#[test]
fn a_mover_that_closes_on_nothing_excuses_no_overlap() {
    let mut scene = create_scene();
    set_velocity(&mut scene.parts[1].1, -6);
    scene.wait(3);
    let stay_in_place = |record: &mut TickRecord| {
        displace(record, FIRST, [0.0; 3]);
        add_crushed_event(record, FIRST);
    };
    assert_eq!(check_falsified(&scene, stay_in_place), [Overlap]);
    assert_eq!(check_falsified(&scene, |record| add_crushed_event(record, FIRST)), [SpuriousEvent]);
}

#[test]
fn a_wedge_that_leaves_room_to_slide_crushes_nobody() {
    let mut scene = create_scene();
    let rotation = Rotation::from_axis_angle(Direction::Y, Angle::from_degrees(45.into()));
    scene.put(create_box(1, 4, 8), Pose::new(Vec3::new(hundredths(-120), 2.into(), 0.into()), rotation));
    set_velocity(&mut scene.parts[1].1, -6);
    scene.wait(4);
    let records = record_scene(&scene);
    let slide = records.last().unwrap().get_character(FIRST).displacement();
    assert!(slide[2].abs() > 0.05, "the character does not slide along the wedge: {slide:?}");
    assert_eq!(check_falsified(&scene, |record| add_crushed_event(record, FIRST)), [SpuriousEvent]);
}

#[test]
fn a_vehicle_at_constant_velocity_crushes_nobody() {
    let mut scene = create_scene();
    scene.put(create_box(1, 4, 4), Pose::at(Vec3::from_ints(-1, 2, 0)));
    scene.parts.iter_mut().for_each(|(_, collider)| set_velocity(collider, 50));
    scene.wait(3);
    assert_eq!(check_falsified(&scene, |record| add_crushed_event(record, FIRST)), [SpuriousEvent]);
}

#[test]
fn a_crush_needs_an_event_and_excuses_only_the_mover() {
    let mut scene = create_scene();
    scene.put(create_box(1, 4, 4), Pose::at(Vec3::from_ints(-1, 2, 0)));
    set_velocity(&mut scene.parts[1].1, -6);
    while !record_scene(&scene).last().unwrap().has_crushed_event(FIRST) {
        assert!(scene.ticks.len() < 10, "the block crushes nobody");
        scene.wait(1);
    }
    assert_eq!(check_falsified(&scene, |record| record.events.clear()), [MissingEvent]);
    assert_eq!(check_falsified(&scene, |record| displace(record, FIRST, [0.0, -0.1, 0.0])), [Overlap]);
}

#[test]
fn a_commanded_overlap_needs_an_event() {
    for command in [teleport(FIRST, 40), teleport(FIRST, -299)] {
        let mut scene = create_scene();
        scene.tick([], [command]);
        let falsify = |record: &mut TickRecord| {
            record.events.clear();
            [FIRST, SECOND].into_iter().for_each(|id| displace(record, id, [0.0; 3]));
        };
        assert_eq!(check_falsified(&scene, falsify), [MissingEvent]);
    }
}

#[test]
fn characters_may_not_walk_into_each_other() {
    let mut scene = create_scene();
    scene.wait(1);
    assert_eq!(check_falsified(&scene, |record| displace(record, SECOND, [2.5, 0.0, 0.0])), [Overlap]);
}

#[test]
fn an_overlap_with_a_character_excuses_none_with_a_collider() {
    let mut scene = create_scene();
    scene.tick([], [teleport(SECOND, -10)]);
    assert_eq!(check_falsified(&scene, push_into_block), [Overlap]);
}

#[test]
fn a_depenetrating_character_may_not_cross_another_collider() {
    let mut scene = create_scene();
    scene.put(Shape::new(mesh_of(&create_box(10, 10, 10))).unwrap(), Pose::default());
    scene.tick([], [teleport(FIRST, 40)]);
    assert_eq!(check_falsified(&scene, |record| displace(record, FIRST, [2.0, 0.0, 0.0])), []);
    for through_room_or_floor in [[6.0, 0.0, 0.0], [0.0, -4.0, 0.0]] {
        assert_eq!(check_falsified(&scene, |record| displace(record, FIRST, through_room_or_floor)), [Tunnelling]);
    }
}

#[test]
fn a_free_flight_may_not_cross_a_small_collider() {
    let mut scene = create_scene();
    scene.tick([], [Command::Act(FIRST, Action::Teleport(Vec3::Y))]);
    scene.wait(1);
    assert_eq!(check_falsified(&scene, |record| displace(record, FIRST, [2.0, 0.0, 0.0])), [Tunnelling]);
}

#[test]
fn an_overlap_must_end_within_the_timeout_unless_there_is_no_way_out() {
    let check_stalled = |scene: &mut Scene, tick_count| {
        scene.tick([], [teleport(FIRST, 40)]);
        let mut records = record_scene(scene);
        let mut stalled = records.pop().unwrap();
        displace(&mut stalled, FIRST, [0.0; 3]);
        records.push(stalled.clone());
        stalled.characters[0].is_placed = false;
        records.extend(vec![stalled; tick_count as usize]);
        check_records(&records)
    };
    let timeout = get_recovery_timeout(60);
    assert_eq!(check_stalled(&mut create_scene(), timeout), []);
    assert_eq!(check_stalled(&mut create_scene(), timeout + 1), [RecoveryTimeout]);

    let (mut enclosed, cage) = (create_scene(), Shape::cuboid([70, 200, 70].map(hundredths).into()).unwrap());
    enclosed.put(Shape::new(mesh_of(&cage)).unwrap(), Pose::at([40, 90, 0].map(hundredths).into()));
    enclosed.setup[0] = Command::Spawn(Spawn::new(FIRST, on_floor(-100)));
    assert_eq!(check_stalled(&mut enclosed, timeout + 1), []);
}

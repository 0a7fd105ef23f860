//! Shots judged against what the shooter saw.

use crate::brawler::{TICK_RATE, empty_arena};
use crate::common::metres;
use std::collections::VecDeque;
use surefoot::math::{Angle, Direction, Pose, Scalar, Vec3};
use surefoot::rollback::{LagCompensation, LagError};
use surefoot::{
    Action, Capsule, CharacterId, Collider, Command, Hitbox, HitboxShape, Input, Level, Motion, Obstacle, Shape,
    Simulation, Spawn, World,
};

const TARGET: CharacterId = CharacterId(1);
const HALF: Scalar = Scalar::from_ratio(1, 2);
/// 150 ms.
const DELAY: usize = 9;

fn with_target(mut simulation: Simulation, x: i32) -> Simulation {
    simulation.apply(&Command::Spawn(Spawn::new(TARGET, Vec3::new(x.into(), metres(1), Scalar::ZERO)))).unwrap();
    simulation
}

/// What a shot along +Z from 5 m away meets, within 10 m.
fn shoot(world: World<'_>, x: Scalar, y: Scalar) -> Option<(Obstacle, Scalar)> {
    let hit = world.cast_ray(Vec3::new(x, y, (-5).into()), Direction::Z, 10.into()).unwrap();
    hit.map(|hit| (hit.obstacle, hit.distance))
}

#[test]
fn a_hit_on_the_shooters_screen_registers_at_150_ms() {
    let mut server = with_target(empty_arena(), -6);
    let mut past = LagCompensation::new(&server, 2 * DELAY + 2);
    let (mut screen, mut sent, mut shots) = (empty_arena(), VecDeque::new(), VecDeque::new());
    let mut registered = 0;
    for _ in 0..150 {
        server.step(&[(TARGET, Input::toward(Vec3::X))], &[]);
        past.record(server.state());
        sent.push_back(server.state().clone());
        if sent.len() < DELAY + 2 {
            continue;
        }
        // The shooter draws the target half way between the last two states to arrive, and grazes its trailing edge.
        let older = sent.pop_front().unwrap();
        screen.restore(&older.blend(&sent[0], HALF)).unwrap();
        let aim = screen.state().character(TARGET).unwrap().position().x - metres(29);
        shots.push_back((older.tick(), aim, shoot(screen.world(), aim, Scalar::ONE)));
        if shots.len() > DELAY
            && let Some((tick, aim, seen)) = shots.pop_front()
            && tick > 10
        {
            assert_eq!(seen.unwrap().0, Obstacle::Character(TARGET));
            assert_eq!(shoot(past.world_at(tick, HALF).unwrap(), aim, Scalar::ONE), seen);
            assert_eq!(
                shoot(past.world_at(tick + 1, Scalar::ZERO).unwrap(), aim, Scalar::ONE),
                None,
                "the fraction counts"
            );
            assert_eq!(shoot(server.world(), aim, Scalar::ONE), None, "the target has moved on");
            registered += 1;
        }
    }
    assert_eq!(registered, 121);
}

#[test]
fn a_target_that_has_since_crouched_is_hit_in_the_head_by_a_ray_and_a_sweep() {
    let mut server = with_target(empty_arena(), 0);
    let mut past = LagCompensation::new(&server, 30);
    for tick in 0..30 {
        server.step(&[(TARGET, Input::default().with_crouch(tick >= 5))], &[]);
        past.record(server.state());
    }
    let ball = Capsule::sphere(Vec3::new(Scalar::ZERO, metres(150), (-5).into()), metres(10));
    let sweep = |world: World<'_>| world.sweep(&ball, Vec3::Z * Scalar::from(10)).unwrap().map(|hit| hit.obstacle);
    assert_eq!((shoot(server.world(), Scalar::ZERO, metres(150)), sweep(server.world())), (None, None));
    let then = past.world_at(4, HALF).unwrap();
    let (obstacle, distance) = shoot(then, Scalar::ZERO, metres(150)).unwrap();
    assert_eq!((obstacle, sweep(then)), (Obstacle::Character(TARGET), Some(Obstacle::Character(TARGET))));
    assert!((distance - metres(470)).abs() < metres(1), "{distance}");
}

#[test]
fn movers_and_switches_are_as_they_were() {
    let mut builder = Level::builder();
    let cube = builder.add_shape(Shape::cuboid(Vec3::from_ints(1, 1, 1)).unwrap()).unwrap();
    let motion = Motion::Constant { velocity: Vec3::from_ints(6, 0, 0), spin: Vec3::ZERO };
    let shuttle = builder.add_collider(Collider { motion, ..Collider::new(cube, Pose::at(Vec3::ZERO)) }).unwrap();
    let door = builder.add_collider(Collider::new(cube, Pose::at(Vec3::from_ints(0, 5, 0)))).unwrap();
    let mut server = Simulation::new(builder.build(), TICK_RATE).unwrap();
    let mut past = LagCompensation::new(&server, 30);
    for tick in 0..30 {
        server.step(&[], (tick == 20).then_some(Command::Switch(door, false)).as_slice());
        past.record(server.state());
    }
    // At tick 10.5 the shuttle reaches from 0.55 m to 1.55 m.
    let then = past.world_at(10, HALF).unwrap();
    let met = [54, 56, 154, 156].map(|x| shoot(then, metres(x), Scalar::ZERO).map(|(obstacle, _)| obstacle));
    assert_eq!(met, [None, Some(Obstacle::Collider(shuttle)), Some(Obstacle::Collider(shuttle)), None]);
    assert_eq!(shoot(then, Scalar::ZERO, 5.into()).unwrap().0, Obstacle::Collider(door));
    assert_eq!(shoot(past.world_at(21, Scalar::ZERO).unwrap(), Scalar::ZERO, 5.into()), None);
}

#[test]
fn only_the_kept_ticks_can_be_shot_at_and_a_rollback_replaces_them() {
    let mut server = with_target(empty_arena(), 0);
    let mut past = LagCompensation::new(&server, 5);
    let mut states = Vec::new();
    for _ in 0..20 {
        server.step(&[], &[]);
        past.record(server.state());
        states.push(server.state().clone());
    }
    let mut error = |tick, fraction| past.world_at(tick, fraction).err();
    assert_eq!([error(15, HALF), error(20, Scalar::ZERO)], [None, None]);
    assert_eq!([error(14, HALF), error(20, HALF)], [14, 21].map(|tick| Some(LagError::NotKept { tick })));
    assert_eq!(error(16, 2.into()), Some(LagError::Fraction(2.into())));

    server.restore(&states[16]).unwrap();
    server.step(&[], &[Command::Despawn(TARGET)]);
    past.record(server.state());
    assert_eq!(shoot(past.world_at(18, Scalar::ZERO).unwrap(), Scalar::ZERO, Scalar::ONE), None);
    assert_eq!(past.world_at(19, Scalar::ZERO).err(), Some(LagError::NotKept { tick: 19 }));
}

#[test]
fn a_hitbox_is_hit_at_its_interpolated_yaw_and_pose() {
    const HAND: u32 = 9;
    let hand = Hitbox::new(HAND, HitboxShape::Sphere { radius: metres(5) }, Vec3::from_ints(0, 1, -1));
    let mut server = with_target(empty_arena(), 0);
    let look = |degrees: i32| [(TARGET, Input::default().with_yaw(Angle::from_degrees(degrees.into())))];
    server.step(&look(60), &[Command::Act(TARGET, Action::SetHitbox(hand))]);
    let mut past = LagCompensation::new(&server, 4);
    let extend = Action::MoveHitbox { tag: HAND, pose: Pose::at(Vec3::from_ints(0, 1, -3)) };
    for action in [extend, Action::RemoveHitbox(None)] {
        server.step(&look(120), &[Command::Act(TARGET, action)]);
        past.record(server.state());
    }
    // Half way, the yaw is 90° and the hand is 2 m out, which is along −X.
    let find_tag = |world: World<'_>| {
        world.cast_ray(Vec3::from_ints(-2, 1, -1), Direction::Z, 2.into()).unwrap().map(|hit| hit.hitbox)
    };
    let tags = [Scalar::ZERO, HALF, Scalar::ONE].map(|fraction| find_tag(past.world_at(1, fraction).unwrap()));
    assert_eq!((tags, find_tag(server.world())), ([None, Some(Some(HAND)), None], None));
}

//! Neither the players' ids nor the order of the level's colliders changes a path.

use crate::for_seeds;
use crate::harness::equivalence::get_motion_state;
use crate::harness::fuzz_input::FuzzInput;
use crate::harness::scene::Scene;
use crate::harness::{levels, script};
use surefoot::math::{Pose, Scalar, Vec3};
use surefoot::*;

const PLAYERS: u32 = 9;

/// A room with a few things in it.
fn hall(fuzz: &mut FuzzInput) -> Scene {
    let mut scene = Scene::new(60);
    let room = Shape::new(levels::mesh_of(&Shape::cuboid(Vec3::from_ints(9, 8, 9)).unwrap())).unwrap();
    scene.put(room, Pose::at(Vec3::Y * 4));
    for _ in 0..3 {
        let (rock, place) = (Shape::hull(levels::cloud(fuzz, 10)), fuzz.vector(levels::NEAR, Scalar::MAX));
        let pose = Pose::new(Vec3 { y: -Scalar::ONE, ..place } + Vec3::from_bits([0, 4099, 0]), fuzz.rotation());
        rock.into_iter().for_each(|rock| _ = scene.put(rock, pose));
    }
    scene
        .setup
        .push(Command::SetSettings(ProfileId(1), Box::new(Settings::ball(Scalar::ONE / 3, 20.into(), Scalar::ONE))));
    scene
}

/// Players and balls drop in on a grid, and the players run for the middle. Gives everyone's path by their place on it.
fn play(
    hall: &Scene,
    wishes: &[Input],
    id_of: fn(u32) -> CharacterId,
) -> (Vec<impl PartialEq + std::fmt::Debug + use<>>, bool) {
    let (mut simulation, mut paths, mut met) = (hall.start(), Vec::new(), false);
    for place in 0..PLAYERS {
        // Nudged off the grid, since an id does break an exact tie.
        let nudge = Vec3::from_bits([7919, 0, 3571]) * (place * place) as i32;
        let position = Vec3::from_ints(place as i32 % 3 * 2 - 2, 3, place as i32 / 3 * 2 - 2) + nudge;
        let spawn = Spawn { profile: ProfileId((place % 4 == 0).into()), ..Spawn::new(id_of(place), position) };
        simulation.apply(&Command::Spawn(spawn)).unwrap();
    }
    for tick in 0..120 {
        let steer = |place: u32| {
            let inward = -simulation.state().character(id_of(place)).unwrap().position();
            let wish = wishes[(tick / 20 * PLAYERS + place) as usize];
            (id_of(place), if wish.crouch() { wish } else { wish.with_wish(Wish::Toward(inward)) })
        };
        let inputs: Vec<_> = (0..PLAYERS).map(steer).collect();
        let is_meeting = |event: &Event| matches!(event.kind, EventKind::Hit { obstacle: Obstacle::Character(_), .. });
        met |= simulation.step(&inputs, &[]).iter().any(is_meeting);
        let state = simulation.state();
        paths.extend((0..PLAYERS).map(|place| get_motion_state(state.character(id_of(place)).unwrap(), Vec3::ZERO)));
    }
    (paths, met)
}

fn same_paths(change: impl Fn(&mut Scene), id_of: fn(u32) -> CharacterId) {
    let met = for_seeds(12, |fuzz| {
        let fuzz = &mut fuzz.without_extremes();
        let (mut hall, wishes) = (hall(fuzz), fuzz.list(54, 54, script::input));
        let (expected, met) = play(&hall, &wishes, CharacterId);
        change(&mut hall);
        let (found, _) = play(&hall, &wishes, id_of);
        for ((found, expected), index) in found.iter().zip(&expected).zip(0..) {
            assert_eq!(found, expected, "tick {}, place {}", index / PLAYERS, index % PLAYERS);
        }
        met
    });
    assert_eq!(met, 100);
}

#[test]
fn reordered_players_take_the_same_paths() {
    same_paths(|_| {}, |place| CharacterId(1000 - place * 4 % PLAYERS * 7));
}

#[test]
fn reordered_colliders_give_the_same_paths() {
    same_paths(|hall| hall.parts.reverse(), CharacterId);
}

//! The bare controller, for games that bring their own locomotion.

use crate::movers::deck;
use crate::prelude::*;

struct Walker {
    controller: Controller,
    body: Body,
}

impl Walker {
    fn at(position: Vec3) -> Self {
        let settings = BodySettings { min_move_distance: n(0.001), ..BodySettings::default() };
        Self { controller: Controller::new(settings).unwrap(), body: Body::new(position, Direction::Y, &settings) }
    }

    /// Moves, and checks that a fresh controller does the same with the body read back from bytes, and that it is clear.
    #[track_caller]
    fn go(&mut self, world: &World, displacement: Vec3) -> Flags {
        let mut restored: Body = codec::decode(&codec::encode(&self.body)).unwrap();
        Controller::new(*self.controller.settings()).unwrap().move_by(world, &mut restored, displacement).unwrap();
        let flags = self.controller.move_by(world, &mut self.body, displacement).unwrap().flags();
        assert_eq!((restored, world.overlaps(&self.body.capsule(n(0.3)))), (self.body, Ok(vec![])));
        flags
    }

    #[track_caller]
    fn is_at(&self, expected: Vec3) {
        assert_at(self.body.position(), expected, 0.001);
    }
}

#[test]
fn flags_are_sides_1_up_2_and_down_4() {
    let level = Scene::floor().with(wall(2.0)).with(slab([-9.0, 9.0], [4.0, 5.0])).level();
    let (world, mut walker) = (World::new(&level), Walker::at(v(0, 1, 0)));
    let moves = [v(0.5, 0, 0), v(5, 0, 0), v(-1, 5, 0), v(0, -9, 0), v(5, -1, 1)];
    assert_eq!(moves.map(|displacement| walker.go(&world, displacement).bits()), [0, 1, 2, 4, 5]);
    walker.is_at(v(2.0 - CLEARANCE, SKIN, 1));
    let touched: Vec<_> = walker.controller.report().contacts().iter().map(|contact| contact.obstacle).collect();
    assert_eq!((touched, walker.body.ground()), (vec![collider(0), collider(1)], Some(collider(0))));
}

#[test]
fn one_long_move_climbs_stairs_and_another_snaps_down_them() {
    let level = crate::steps::stairs().level();
    let (world, mut walker) = (World::new(&level), Walker::at(v(0, SKIN, 0)));
    walker.go(&world, v(6, 0, 0));
    walker.is_at(v(6, 1.61, 0));
    assert!(walker.controller.report().counters().steps >= 8);
    walker.go(&world, v(-6, 0, 0));
    walker.is_at(v(0, SKIN, 0));
}

#[test]
fn gravity_added_to_every_move_neither_creeps_nor_slows_a_climb() {
    let level = Scene::of([ramp(0.0, 30.0)]).level();
    let (world, mut walker) = (World::new(&level), Walker::at(on_ramp(5.0, 30.0)));
    for (x, times) in [(0.0, 50), (0.1, 20)] {
        (0..times).for_each(|_| assert_eq!(walker.go(&world, v(x, -0.2, 0)), Flags::DOWN));
    }
    walker.is_at(on_ramp(7.0, 30.0));
}

#[test]
fn a_steep_face_blocks_a_walk_and_sheds_a_fall() {
    let level = Scene::floor().with(ramp(0.0, 60.0)).level();
    let (world, mut walker) = (World::new(&level), Walker::at(on_ramp(2.0, 60.0)));
    walker.go(&world, v(0, -0.5, 0));
    assert_eq!(walker.body.footing(), Footing::Sliding);
    walker.go(&world, v(0, -9, 0));
    walker.go(&world, v(3, 0, 0));
    walker.is_at(v(-CLEARANCE * 30f64.to_radians().tan(), SKIN, 0));
}

#[test]
fn recovers_even_when_asked_for_no_move() {
    let level = Scene::floor().level();
    let mut walker = Walker::at(v(0, 5, 0));
    walker.body.teleport(v(3, -0.2, 0));
    walker.go(&World::new(&level), v(0.0009, 0, 0));
    assert_eq!((walker.body.position().x, walker.body.is_grounded()), (n(3), true));
}

#[test]
fn a_refused_move_is_counted_and_changes_nothing() {
    let (level, Walker { mut controller, mut body }) = (Scene::floor().level(), Walker::at(v(0, -0.2, 0)));
    let before = body;
    assert_eq!(controller.move_by(&World::new(&level), &mut body, v(1025, 0, 0)).unwrap_err().field, "displacement");
    assert_eq!((body, controller.report().counters().refused_moves), (before, 1));
    assert_eq!(Controller::new(BodySettings { skin: n(0), ..BodySettings::default() }).unwrap_err().field, "skin");
}

#[test]
fn resizes_and_turns_only_where_there_is_room() {
    let level = Scene::floor().with(slab([-1.0, 1.0], [2.0, 3.0])).with(wall(0.4)).with(wall(-0.4)).level();
    let (world, Walker { mut controller, mut body }) = (World::new(&level), Walker::at(v(0, SKIN, 0)));
    assert_eq!([2.5, 1.9].map(|height| controller.resize(&world, &mut body, n(height))), [Ok(false), Ok(true)]);
    assert_eq!((body.height(), body.position()), (n(1.9), v(0, SKIN, 0)));
    assert_eq!([Direction::X, Direction::Z].map(|up| controller.turn(&world, &mut body, up)), [Ok(false), Ok(true)]);
    assert_eq!((body.up(), world.overlaps(&body.capsule(n(0.3)))), (Direction::Z, Ok(vec![])));
}

#[test]
fn is_blocked_by_the_occupants_that_the_game_lists() {
    let level = Scene::floor().level();
    let others = vec![Occupant { id: OTHER, capsule: Capsule::upright(v(3, SKIN, 0), n(0.5), n(2)), layers: 1 }];
    let mut walker = Walker::at(v(0, SKIN, 0));
    walker.go(&World::new(&level).with_occupants(&others), v(6, 0, 0));
    walker.is_at(v(2.5 - CLEARANCE, SKIN, 0));
    assert_eq!(
        walker.controller.report().contacts().iter().filter_map(|contact| contact.obstacle.character()).next(),
        Some(OTHER)
    );
}

#[test]
fn rides_the_movers_of_a_simulation() {
    let (mut run, mut walker) = (Scene::of([deck().moving(v(2, 1, 0))]).start_all([]), Walker::at(v(0, SKIN, 0)));
    walker.go(&run.simulation.world(), Vec3::ZERO);
    for _ in 0..60 {
        let world = run.ticks(1).simulation.world();
        assert_at(walker.controller.ride(&world, &mut walker.body).unwrap(), v(2, 1, 0), 0.001);
        walker.go(&world, v(0, -0.01, 0.05));
    }
    walker.is_at(v(2, 1.01, 3));
}

#[test]
fn one_controller_serves_two_levels_in_turn() {
    let (near, far) = (Scene::floor().with(wall(1.0)).level(), Scene::floor().with(wall(1.2)).level());
    let mut walker = Walker::at(v(0, SKIN, 0));
    for (level, face) in [(&near, 1.0), (&far, 1.2), (&near, 1.0)] {
        walker.go(&World::new(level), v(1, 0, 0));
        walker.is_at(v(face - CLEARANCE, SKIN, 0));
    }
}

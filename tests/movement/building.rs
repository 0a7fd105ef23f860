//! Placing, moving and removing colliders during a match.

use crate::prelude::*;

const PIECE: ColliderId = ColliderId::placed(7);

/// Shape 1 is a cube of a metre.
fn yard() -> Scene {
    Scene::floor().with(block(v(-50, 0, 0), v(-49, 1, 1)))
}

fn cube(id: ColliderId, centre: Vec3) -> Placed {
    Placed { id, shape: ShapeId(1), pose: Pose::at(centre), surface: Surface::default() }
}

fn place(centre: Vec3) -> Command {
    Command::Place(cube(PIECE, centre))
}

#[test]
fn a_piece_blocks_until_it_is_moved_or_removed() {
    let mut run = yard().start();
    run.hold(east()).ticks(2).order(place(v(2, 0.5, 0))).ticks(60).is_at(v(1.5 - CLEARANCE, SKIN, 0));
    run.order(Command::MovePlaced(PIECE, Pose::at(v(3, 0.5, 0)))).ticks(60).is_at(v(2.5 - CLEARANCE, SKIN, 0));
    run.order(Command::Remove(PIECE)).ticks(30).is_at(v(2.5 - CLEARANCE + walked(30), SKIN, 0));
    assert_eq!(run.simulation.state().placed(), []);
}

#[test]
fn placing_or_moving_on_to_a_character_is_refused() {
    let mut run = yard().start();
    assert_eq!(run.order(place(v(0.7, 0.5, 0))).ticks(1).refusals(), [Refusal::Occupied(HERO)]);
    run.order(place(v(3, 0.5, 0))).order(Command::MovePlaced(PIECE, Pose::at(v(0, 2, 0)))).ticks(1);
    let refused = EventKind::Refused { command: 1, reason: Refusal::Occupied(HERO) };
    assert_eq!(run.simulation.events(), [Event { tick: 2, character: None, kind: refused }]);
    assert_eq!(run.simulation.state().placed(), [cube(PIECE, v(3, 0.5, 0))]);
}

#[test]
fn a_piece_within_the_skin_nudges_it_clear() {
    yard().start().ticks(2).order(place(v(0.805, 0.5, 0))).ticks(2).is_at(v(-0.005, SKIN, 0));
}

#[test]
fn a_piece_under_a_jump_is_landed_on() {
    let mut run = yard().start();
    run.hold(jump()).ticks(20).order(place(v(0, 0.5, 0))).ticks(30).is_at(v(0, 1.01, 0));
    assert_eq!(run.hero().ground(), Some(Obstacle::Collider(PIECE)));
}

#[test]
fn taking_away_its_support_wakes_a_resting_character() {
    let away = Command::MovePlaced(PIECE, Pose::at(v(9, 0.5, 0)));
    for command in [Command::Remove(PIECE), Command::Switch(PIECE, false), away] {
        let mut run = yard().start_at(v(0, 1.01, 0));
        run.set_up(place(v(0, 0.5, 0))).ticks(1).rests().order(command).ticks(1).is(Footing::Airborne);
        run.ticks(30).is_at(v(0, SKIN, 0));
    }
}

#[test]
fn mistaken_ids_are_refused() {
    let mut run = yard().start();
    run.order(Command::Remove(PIECE)).order(Command::Remove(ColliderId(0)));
    run.order(Command::Place(Placed { shape: ShapeId(9), ..cube(PIECE, v(5, 0, 0)) }));
    run.order(place(v(5, 0, 0))).order(place(v(8, 0, 0))).ticks(1);
    use Refusal::*;
    assert_eq!(run.refusals(), [UnknownCollider(PIECE), NotPlaced(ColliderId(0)), UnknownShape(ShapeId(9)), IdInUse]);
}

#[test]
fn glides_over_two_thousand_pieces() {
    let mut run = yard().start_at(v(0, 1.01, 0));
    for index in 0..2000 {
        run.order(Command::Place(cube(ColliderId::placed(index), v(index % 50, 0.5, index / 50))));
    }
    run.hold(Input::toward(v(0.6, 0, 0.8))).ticks(40).is_at(v(0.6 * walked(40), 1.01, 0.8 * walked(40)));
    assert_eq!(run.never_left_the_ground().simulation.state().placed().len(), 2000);
}

//! Starting inside something.

use crate::prelude::*;

/// Leaves within half a second, gaining no speed, and says so once.
#[track_caller]
fn recovers(scene: Scene, from: Vec3, to: Vec3) {
    let mut run = scene.start_at(from);
    run.may_overlap_for(29).ticks(30).is_at(to).rests();
    assert!(run.path().all(|hero| hero.velocity().y <= Scalar::ZERO && hero.velocity().x == Scalar::ZERO));
    assert_eq!(events!(run, HERO, EventKind::Overlapping { .. } => ()).len(), 1);
    assert!(!run.hero().is_overlapping());
}

#[test]
fn feet_exactly_on_the_floor_are_no_overlap() {
    let mut run = Scene::floor().start_at(Vec3::ZERO);
    run.ticks(1).is_at(v(0, SKIN, 0)).is(Footing::Grounded);
    assert_eq!(events!(run, HERO, EventKind::Overlapping { obstacle } => obstacle), []);
}

#[test]
fn leaves_a_box_the_nearest_way() {
    recovers(Scene::of([slab([-9.0, 9.0], [-9.0, 0.0])]), v(0, -0.9, 0), v(0, SKIN, 0));
    recovers(Scene::floor().with(wall(1.0)), v(1.1, SKIN, 0), v(1.0 - CLEARANCE, SKIN, 0));
}

#[test]
fn leaves_a_mesh_that_it_is_knee_deep_in() {
    recovers(Scene::of([sheet([v(-9, 0, -9), v(9, 0, -9), v(9, 0, 9), v(-9, 0, 9)])]), v(1, -0.5, 3), v(1, SKIN, 3));
}

#[test]
fn rises_from_under_terrain() {
    recovers(Scene::of([terrain(field(|_, _| 0.0))]), v(0.3, -12, 0.4), v(0.3, SKIN, 0.4));
}

#[test]
fn leaves_a_corner() {
    let scene = Scene::floor().with(wall(1.0)).with(block(v(-9, -1, 1), v(9, 9, 2)));
    recovers(scene, v(0.9, -0.1, 0.8), v(1.0 - CLEARANCE, SKIN, 1.0 - CLEARANCE));
}

#[test]
fn a_translation_into_a_wall_is_announced_and_undone() {
    let mut run = Scene::floor().with(wall(1.0)).start();
    run.ticks(2).act(Action::Translate(v(0.9, 0, 0))).ticks(1).is_at(v(1.0 - CLEARANCE, SKIN, 0));
    assert_eq!(only(events!(run, HERO, EventKind::Overlapping { obstacle } => obstacle)), collider(1));
}

#[test]
fn growing_wider_beside_a_wall_moves_it_clear() {
    let wider = Scene::floor().set("radius", 0.6).settings;
    let mut run = Scene::floor().with(wall(CLEARANCE)).start();
    run.ticks(2).order(Command::SetSettings(ProfileId(0), Box::new(wider))).ticks(1).is_at(v(-0.3, SKIN, 0));
}

#[test]
fn leaves_a_large_sphere_from_any_depth() {
    for (radius, depth) in [(10, 8), (50, 30), (50, 49), (500, 400)] {
        recovers(Scene::of([part(Shape::sphere(n(radius)), v(0, -radius, 0))]), v(0, -depth, 0), v(0, SKIN, 0));
    }
}

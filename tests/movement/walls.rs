//! Walls, corners and ceilings, at a walk and at great speed.

use crate::prelude::*;

/// Two walls that meet at x = 3, each so many degrees from the X axis.
fn corner(half_angle: f64) -> Scene {
    let (sine, cosine) = half_angle.to_radians().sin_cos();
    let side = |sign: f64| {
        let (x, z) = (3.0 - 9.0 * cosine, sign * 9.0 * sine);
        sheet([v(3, -1, 0), v(3, 5, 0), v(x, 5, z), v(x, -1, z)])
    };
    Scene::floor().with(side(1.0)).with(side(-1.0))
}

#[test]
fn stops_at_a_wall_and_reports_one_hit() {
    let mut run = Scene::floor().with(wall(2.0)).start();
    run.hold(east()).ticks(60).is_at(v(2.0 - CLEARANCE, SKIN, 0)).has_velocity(Vec3::ZERO).rests();
    assert_eq!((run.hero().flags(), run.report().counters().slides), (Flags::SIDES | Flags::DOWN, 1));
    let contact = run.report().contacts().iter().find(|contact| contact.side == Flags::SIDES).unwrap();
    assert_eq!((contact.obstacle, contact.normal), (collider(1), -Direction::X));
    assert_near(contact.point.x, 2, 0.0001);
    let hit = EventKind::Hit { obstacle: collider(1), normal: -Direction::X, speed: n(4) };
    assert_eq!(run.events_of(HERO).collect::<Vec<_>>(), [hit]);
}

#[test]
fn slides_along_a_wall_of_many_boxes_without_a_snag() {
    let boxes = (-2..20).map(f64::from).map(|z| block(v(CLEARANCE, 0, z / 2.0), v(1, 3, z / 2.0 + 0.5)));
    let mut run = Scene::floor().with_all(boxes).start();
    let before = run.hold(Input::toward(v(0.6, 0, 0.8))).ticks(60).position();
    run.ticks(60).is_at(before + v(0, 0, 3.2));
    assert_eq!(run.events.len(), 1, "{:?}", run.events);
}

#[test]
fn falls_freely_past_a_stack_of_boxes() {
    let boxes = (-30..3).map(f64::from).map(|y| slab([CLEARANCE, 1.0], [y / 2.0, y / 2.0 + 0.5]));
    Scene::of(boxes).start().hold(east()).ticks(60).is_at(v(0, SKIN - 10.0, 0));
}

#[test]
fn rests_exactly_in_any_corner() {
    for half_angle in [15.0, 45.0, 80.0] {
        let mut run = corner(half_angle).start_at(v(0, SKIN, 0.2));
        run.hold(east()).ticks(240).is_at(v(3.0 - CLEARANCE / half_angle.to_radians().sin(), SKIN, 0)).rests();
    }
}

#[test]
fn wedges_under_a_sloping_ceiling_and_backs_out() {
    let mut run = Scene::floor().with(prism(&[[0.0, 3.0], [10.0, 0.5], [10.0, 3.0]])).start();
    let wedged = run.hold(east()).ticks(120).rests().never_left_the_ground().position();
    assert_near(wedged.x, 4.682, 0.002);
    run.hold(west()).ticks(30).is_at(wedged - v(walked(30), 0, 0));
}

#[test]
fn fits_a_tight_corridor_but_no_narrower() {
    let reach = |half: f64| {
        let sides = [block(v(1, 0, half), v(9, 3, 2)), block(v(1, 0, -2), v(9, 3, -half))];
        Scene::floor().with_all(sides).start().hold(east()).ticks(60).position().x
    };
    assert_near(reach(0.312), walked(60), 0.001);
    assert_near(reach(0.29), 0.89, 0.002);
}

#[test]
fn rounds_a_thin_pole() {
    for pole in [Shape::cylinder(n(0.02), n(6)), Shape::capsule(n(0.02), n(6))] {
        let mut run = Scene::floor().with(part(pole, v(1, 1, 0.05))).start();
        run.hold(east()).ticks(90).has_velocity(v(4, 0, 0)).never_left_the_ground();
    }
}

#[test]
fn a_spent_slide_budget_stops_short_and_is_counted() {
    let after_one_move = |budget: i32| {
        let mut run = Scene::floor().with(wall(0.4)).set("slide_budget", budget).start();
        run.hold(Input::displacement(v(0.18, 0, 0.18))).ticks(1);
        (run.position().z.to_f64(), run.report().counters().exhausted_budgets)
    };
    let ((short, exhausted), (whole, none)) = (after_one_move(1), after_one_move(8));
    assert_eq!((exhausted, none), (1, 0));
    assert_at(v(short, whole, 0), v(0.09, 0.18, 0), 0.001);
}

#[test]
fn paper_stops_a_thousand_metres_a_second() {
    let paper = sheet([v(30, -9, -9), v(30, 9, -9), v(30, 9, 9), v(30, -9, 9)]);
    let mut run = Scene::floor().with(paper).start();
    run.act(Action::SetVelocity(v(1000, 0, 0))).ticks(5).is_at(v(30.0 - CLEARANCE, SKIN, 0));
    for floor in [sheet([v(-9, 0, -9), v(9, 0, -9), v(9, 0, 9), v(-9, 0, 9)]), terrain(field(|_, _| 0.0))] {
        let mut run = Scene::of([floor]).choose("max_fall_speed", "none").start_at(v(0, 40, 0));
        run.act(Action::SetVelocity(v(0, -1000, 0))).ticks(5).is_at(v(0, SKIN, 0));
    }
}

#[test]
fn rattles_in_a_paper_box_without_getting_out() {
    let corners = (0..8).map(|bits| v((bits & 1) * 4 - 2, (bits & 2) * 2, (bits & 4) - 2)).collect();
    let faces = [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
    let triangles = faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
    let mut run = Scene::of([part(Shape::mesh(corners, triangles), Vec3::ZERO)]).start();
    for turn in (0..200).map(f64::from) {
        run.act(Action::SetVelocity(v((turn * 1.7).sin(), (turn * 2.3).sin(), (turn * 0.9).cos()) * 500)).ticks(1);
        assert!((run.position() - v(0, 2, 0)).max_abs() < n(2), "{}", run.position());
    }
}

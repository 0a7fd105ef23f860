//! Level ground, its seams, its edges, and terrain.

use crate::prelude::*;

#[test]
fn stands_exactly_still_and_reports_its_ground() {
    let mut run = Scene::floor().start();
    run.ticks(1).rests().is_at(v(0, SKIN, 0)).never_left_the_ground();
    let hero = run.hero();
    assert_eq!((hero.ground(), hero.ground_normal(), hero.flags()), (Some(collider(0)), Direction::Y, Flags::DOWN));
    assert_eq!((hero.velocity(), hero.vertical_speed()), (Vec3::ZERO, Scalar::ZERO));
    assert_eq!(run.simulation.state().capsule(HERO), Some(Capsule::upright(hero.position(), n(0.3), n(1.8))));
}

#[test]
fn spawning_on_the_ground_is_no_landing() {
    assert_eq!(Scene::floor().start().ticks(5).events, []);
}

#[test]
fn makes_no_query_while_idle() {
    let mut run = Scene::floor().with(slab([30.0, 32.0], [0.0, 1.0]).moving(v(1, 0, 0))).start_row([0.0, 0.62]);
    assert_eq!(run.hold(west()).ticks(1).report().contacts()[0].obstacle, collider(0));
    run.hold(idle()).ticks(3);
    assert_eq!((run.report().contacts(), run.report().flags()), (&[][..], Flags::DOWN));
}

#[test]
fn reaches_full_speed_and_stops_dead() {
    let mut run = Scene::floor().set("deceleration", 24).start();
    run.hold(east()).ticks(3).has_velocity(v(2, 0, 0)).ticks(57).is_at(v(walked(60), SKIN, 0));
    assert_eq!(run.hero().vertical_speed(), Scalar::ZERO);
    run.hold(idle()).ticks(11).is_at(v(walked(60) + 0.3, SKIN, 0)).has_velocity(Vec3::ZERO).rests();
}

#[test]
fn a_long_or_tilted_wish_is_no_faster() {
    Scene::floor().start().hold(Input::toward(v(3, 7, 4))).ticks(20).has_velocity(v(2.4, 0, 3.2));
}

#[test]
fn creeps_at_a_millimetre_a_second() {
    let mut run = Scene::floor().start();
    assert_near(run.hold(Input::velocity(v(0.001, 0, 0))).ticks(120).position().x, 0.002, 0.0001);
}

#[test]
fn lands_once_without_bouncing_and_reports_the_speed() {
    let mut run = Scene::floor().start_at(v(0, 2.5 + SKIN, 0));
    assert_eq!((run.ticks(1).hero().ground(), run.hero().ground_normal()), (None, Direction::Y));
    run.until(Character::is_grounded).is_at(v(0, SKIN, 0)).rests();
    let (ground, speed) = only(events!(run, HERO, EventKind::Landed { ground, speed } => (ground, speed)));
    assert_eq!(ground, collider(0));
    assert_near(speed, 10, 0.34);
}

#[test]
fn falls_no_faster_than_its_cap_unless_it_has_none() {
    Scene::of([]).start().ticks(240).has_velocity(v(0, -55, 0));
    Scene::of([]).choose("max_fall_speed", "none").start().ticks(240).has_velocity(v(0, -80, 0));
}

#[test]
fn drifts_in_zero_gravity() {
    let mut run = Scene::floor().set("gravity", 0).set("air_control", 0).start_at(v(0, 5, 0));
    run.ticks(1).rests().act(Action::Impulse(v(1, 2, 0))).ticks(60).is_at(v(1, 7, 0)).is(Footing::Airborne);
    Scene::floor().set("gravity", 0).start().hold(east()).ticks(60).is_at(v(walked(60), SKIN, 0)).is(Footing::Grounded);
}

#[test]
fn walks_off_a_ledge_and_keeps_its_pace() {
    let mut run = Scene::floor().with(slab([-1.0, 1.0], [0.0, 3.0])).start_at(v(0, 3.01, 0));
    run.hold(east()).until(|hero| !hero.is_grounded());
    // Tick 18 is the first that ends beyond the edge.
    assert_near(run.position().x, walked(18), 0.001);
    run.ticks(60).is(Footing::Grounded).has_velocity(v(4, 0, 0));
}

#[test]
fn stands_on_a_lip() {
    Scene::of([slab([-2.0, -0.1], [-1.0, 0.0])]).start().ticks(20).is(Footing::Grounded).rests();
}

#[test]
fn crosses_a_crack() {
    let mut run = Scene::of([slab([-1.0, 1.0], [-3.0, 0.0]), slab([1.2, 9.0], [-3.0, 0.0])]).start();
    run.hold(east()).ticks(60).never_left_the_ground();
    assert_at(run.position(), v(walked(60), SKIN, 0), 0.02);
}

#[test]
fn glides_over_every_kind_of_seam() {
    let strips = || (-2..30).map(|index| f64::from(index) * 0.25);
    let quad = |x: f64, width: f64| sheet([v(x, 0, -9), v(x + width, 0, -9), v(x + width, 0, 9), v(x, 0, 9)]);
    let mixed =
        [slab([-1.0, 1.0], [-1.0, 0.0]), quad(1.0, 1.0), part(Ok(terrain(field(|_, _| 0.0)).shape), v(2, 0, -9))];
    let floors = [
        Scene::of(strips().map(|x| slab([x, x + 0.25], [-1.0, 0.0]))),
        Scene::of(strips().map(|x| slab([x, x + 0.6], [-1.0, 0.0]))),
        Scene::of(strips().map(|x| quad(x, 0.25))),
        Scene::of([sheet([v(-5000, 0, -5000), v(5000, 0, -5000), v(5000, 0, 5000), v(-5000, 0, 5000)])]),
        Scene::of([terrain(field(|_, _| 0.0))]),
        Scene::of(mixed),
    ];
    for floor in floors {
        let mut run = floor.start();
        run.hold(Input::toward(v(0.8, 0, 0.6))).ticks(90).never_left_the_ground();
        run.is_at(v(0.8 * walked(90), SKIN, 0.6 * walked(90)));
        assert!(run.path().all(|hero| hero.flags() == Flags::DOWN && hero.step().is_none()));
    }
}

#[test]
fn feet_follow_rolling_hills() {
    let hills = field(|x, z| (x / 3.0).sin() * (z / 4.0).cos());
    let mut run = Scene::of([terrain(hills.clone())]).start_at(v(0, 0.03, 0));
    run.ticks(10).states.clear();
    run.hold(Input::toward(v(0.8, 0, 0.6))).ticks(240).never_left_the_ground();
    assert_near(run.position().x, 0.8 * walked(240), 0.01);
    for feet in run.path().map(Character::position) {
        assert_near(feet.y - hills.height_at(feet.x + n(20), feet.z + n(20)).unwrap(), 0.025, 0.016);
    }
}

#[test]
fn a_terrain_cliff_blocks_and_its_rim_drops() {
    let scene = Scene::of([terrain(field(|x, _| if x > 2.0 { 10.0 } else { 0.0 }))]);
    assert_near(scene.start().hold(east()).ticks(90).never_left_the_ground().position().x, 1.72, 0.01);
    scene.start_row([-19.0]).hold(west()).ticks(60).is(Footing::Airborne);
}

#[test]
fn comes_to_rest_in_a_steep_pit() {
    let pit = terrain(field(|x, z| 2.0 * x.hypot(z)));
    Scene::of([pit]).start_at(v(1.5, 6, 0.7)).ticks(180).is(Footing::Grounded).rests();
}

#[test]
fn falls_through_a_hole_in_terrain() {
    let holes = [[22, 19], [22, 20], [23, 19], [23, 20]];
    let scene = Scene::of([terrain(field(|_, _| 0.0).with_holes(holes).unwrap())]);
    scene.start_row([3.0]).ticks(60).is_at(v(3, SKIN - 10.0, 0));
    scene.start_at(v(0, SKIN, 1.5)).hold(east()).ticks(90).is_at(v(walked(90), SKIN, 1.5)).never_left_the_ground();
}

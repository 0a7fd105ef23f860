//! Up in any direction.

use crate::prelude::*;

#[test]
fn a_tilted_course_is_run_as_the_level_one() {
    let play = |turn: Rotation| {
        let mut scene = crate::steps::stairs().with(wall(6.0));
        for Pose { position, rotation } in scene.parts.iter_mut().map(|part| &mut part.collider.pose) {
            (*position, *rotation) = (turn * *position, turn * *rotation);
        }
        let (mut run, way) = (scene.start_all([]), Input::toward(turn * v(0.8, 0, 0.6)));
        run.set_up(Command::Spawn(Spawn { up: turn * v(0, 1000, 0), ..Spawn::new(HERO, turn * v(0, SKIN, 0)) }));
        run.hold(way).ticks(90).never_left_the_ground().hold(way.with_jump(true)).ticks(60).is(Footing::Grounded);
        turn.inverse() * run.position()
    };
    assert_at(play(Rotation::from_euler_degrees(v(110, 25, -40))), play(Rotation::IDENTITY), 0.01);
}

#[test]
fn walks_and_jumps_round_a_small_planet() {
    let mut run = Scene::of([part(Shape::sphere(n(3)), Vec3::ZERO)]).start_at(v(0, 3.01, 0));
    let ahead = Input::local(n(1), n(0), Angle::ZERO);
    for _ in 0..320 {
        let outward = run.position();
        run.act(Action::SetUp(outward)).hold(ahead).ticks(1);
        assert_near(run.position().length(), 3.01, 0.002);
    }
    run.never_left_the_ground();
    assert!(run.path().any(|hero| hero.position().y < n(-3)), "it never reached the far side");
    assert_at(run.hero().velocity().map(Scalar::abs).min(Vec3::X), Vec3::ZERO, 0.01);
    for _ in 0..60 {
        let outward = run.position();
        run.act(Action::SetUp(outward)).hold(jump()).ticks(1);
    }
    assert_eq!(run.is(Footing::Grounded).jumps(), 1);
}

/// The inside of a drum of radius 10, which spins about Z.
pub fn station() -> Scene {
    let rim = |corner: u32| (f64::from(corner / 2) * std::f64::consts::TAU / 64.0).sin_cos();
    let corners = (0..128).map(|i| v(10.0 * rim(i).0, -10.0 * rim(i).1, if i % 2 == 0 { -5 } else { 5 })).collect();
    let triangles = (0..128).map(|i| [i, (i + 1) % 128, (i + 2) % 128]).collect();
    Scene::of([part(Shape::mesh(corners, triangles), Vec3::ZERO).spinning(v(0, 0, 30))])
}

fn stay_upright(run: &mut Run, ticks: u32) {
    for _ in 0..ticks {
        let inward = -run.position();
        run.act(Action::SetUp(inward)).ticks(1);
    }
}

#[test]
fn stands_inside_a_spinning_station() {
    let mut run = station().start_at(v(0, -9.985, 0));
    stay_upright(&mut run, 360);
    assert_at(run.never_left_the_ground().position(), v(0, 9.985, 0), 0.03);
}

#[test]
fn walks_against_a_stations_spin_and_faces_the_same_way_round() {
    let mut run = station().start_at(v(0, -9.985, 0));
    stay_upright(run.hold(Input::local(n(1), n(0), Angle::QUARTER_TURN)), 240);
    let angle = 120f64.to_radians() - walked(240) / 9.7;
    assert_at(run.never_left_the_ground().position(), v(9.98 * angle.sin(), -9.98 * angle.cos(), 0), 0.15);
    assert_at(run.hero().forward().to_vec3(), -Vec3::Z, 0.001);
}

#[test]
fn gravity_follows_up_unless_it_is_set_apart() {
    let mut run = Scene::of([]).set("air_control", 0).start();
    run.act(Action::SetUp(Vec3::X)).ticks(1).act(Action::SetVelocity(Vec3::ZERO)).ticks(30).has_velocity(v(-10, 0, 0));
    run.act(Action::SetGravity(Some(v(0, 0, 5)))).ticks(30).has_velocity(v(-10, 0, 10));
    assert_eq!((run.hero().up(), run.hero().gravity_direction()), (Direction::X, Direction::Z));
    assert_eq!(run.act(Action::SetGravity(None)).ticks(1).hero().gravity_direction(), -Direction::X);
}

#[test]
fn reversed_gravity_lifts_a_resting_character() {
    let mut run = Scene::floor().start();
    run.ticks(5).act(Action::SetGravity(Some(Vec3::Y))).ticks(30).is_at(v(0, 2.5 + SKIN, 0));
}

#[test]
fn flips_over_and_lands_on_the_ceiling() {
    let mut run = Scene::floor().with(slab([-9.0, 9.0], [4.0, 5.0])).start();
    assert_eq!(run.ticks(2).act(Action::SetUp(-Vec3::Y)).ticks(1).refusals(), []);
    run.ticks(60).is_at(v(0, 4.0 - SKIN, 0)).is(Footing::Grounded);
}

#[test]
fn turns_to_walk_up_a_wall() {
    let mut run = Scene::floor().with(wall(CLEARANCE)).start();
    run.ticks(2).act(Action::SetUp(-Vec3::X)).hold(Input::toward(Vec3::Y)).ticks(60).has_velocity(v(0, 4, 0));
    assert_eq!(run.hero().ground(), Some(collider(1)));
}

#[test]
fn a_turn_with_no_room_is_refused() {
    for mut run in
        [Scene::floor().with(wall(0.4)).with(wall(-0.4)).start(), Scene::floor().start_row([0.0, 0.65, -0.65])]
    {
        assert_eq!(run.ticks(2).act(Action::SetUp(Vec3::X)).ticks(1).refusals(), [Refusal::NoRoomToTurn]);
        assert_eq!(run.is_at(v(0, SKIN, 0)).hero().up(), Direction::Y);
    }
}

#[test]
fn a_zero_direction_is_refused_and_the_old_frame_kept() {
    let mut run = Scene::floor().start();
    let before = *run.ticks(2).hero();
    run.act(Action::SetUp(Vec3::ZERO)).act(Action::SetGravity(Some(Vec3::ZERO))).ticks(1);
    assert_eq!((run.refusals(), *run.hero()), (vec![Refusal::ZeroDirection; 2], before));
}

#[test]
fn tumbling_in_a_small_room_never_puts_it_inside_anything() {
    let room = [wall(1.0), wall(-1.0), slab([-2.0, 2.0], [2.1, 3.0])];
    let mut run = Scene::floor().with_all(room).start_all([v(0, SKIN, 0), v(0, SKIN, 1.3)]);
    for turn in (0..200).map(f64::from) {
        run.act(Action::SetUp(v((turn * 0.31).sin(), (turn * 0.17).cos(), (turn * 0.23).sin() / 2.0))).ticks(1);
        assert!(run.position().x.abs() < n(1) && (n(0)..n(2.1)).contains(&run.position().y));
    }
    assert!(run.path().any(|hero| hero.up().to_vec3().y < n(-0.9)));
}

//! Every mode plays alike at any tick rate, with any up, and on colliders that move.

use crate::prelude::*;

/// A run that passes through `mode` and ends on the ground at `final_height`.
struct Case {
    mode: Mode,
    scene: Scene,
    start: Vec3,
    input: Input,
    /// When jump or crouch is added to `input`, in tenths of a second.
    button_time: u32,
    final_height: f64,
}

fn list_cases() -> [Case; 5] {
    let make_case = |mode, scene, start, input, button_time, final_height| Case {
        mode,
        scene,
        start,
        input,
        button_time,
        final_height,
    };
    let low_tower = Scene::floor().with(slab([2.0, 30.0], [0.0, 2.0])).set("mantle_height", 1);
    let corridor = Scene::floor().with(block(v(-9, 0, CLEARANCE), v(40, 9, 2))).set("wall_run_seconds", 2);
    let slide = Scene::floor().set("crouch_slide_speed", 3).set("crouch_speed", 1);
    [
        make_case(Mode::Swim, Scene::pool(), v(-2, -1.2, 0), Input::toward(v(0.9, 0.4, 0)).with_jump(true), 15, 0.3),
        make_case(Mode::Climb, Scene::tower().with(ladder([1.9, 2.0], 4.0)), v(0, SKIN, 0), east(), 0, 4.0),
        make_case(Mode::Mantle, low_tower, v(1, SKIN, 0), east().with_jump(true), 5, 2.0),
        make_case(Mode::WallRun, corridor, v(0, SKIN, 0), Input::toward(v(1, 0, 0.1)).with_jump(true), 5, 0.0),
        make_case(Mode::CrouchSlide, slide, v(0, SKIN, 0), east().with_crouch(true), 5, 0.0),
    ]
}

/// Plays `case` for 3.5 s with the whole scene rotated by `rotation` and given `motion`. Returns the final position in the
/// scene's own frame.
#[track_caller]
fn play_case(case: &Case, tick_rate: u32, rotation: Rotation, motion: Option<(Vec3, Vec3)>) -> Vec3 {
    let mut scene = case.scene.clone().rate(tick_rate);
    for part in &mut scene.parts {
        // With its pose at the origin, every part spins about the same axis.
        let (min, max) = (
            part.shape.bounds().min + part.collider.pose.position,
            part.shape.bounds().max + part.collider.pose.position,
        );
        let corners = (0..8)
            .map(|bits| Vec3::new([min.x, max.x][bits % 2], [min.y, max.y][bits / 2 % 2], [min.z, max.z][bits / 4]));
        (part.shape, part.collider.pose) = (Shape::hull(corners.collect()).unwrap(), Pose::new(Vec3::ZERO, rotation));
        part.collider.motion = motion.map_or(Motion::Fixed, |(velocity, spin)| Motion::Constant { velocity, spin });
    }
    let mut run = scene.start_all([]);
    run.set_up(Command::Spawn(Spawn { up: rotation * v(0, 1000, 0), ..Spawn::new(HERO, rotation * case.start) }));
    run.set_up(Command::Act(HERO, Action::SetFrameVelocity(motion.unwrap_or_default().0)));
    let get_pose = |run: &Run| run.simulation.world().pose(ColliderId(0)).unwrap();
    for tick in 0..tick_rate * 35 / 10 {
        let Wish::Toward(direction) = case.input.wish() else { unreachable!("every case has a direction") };
        let buttons = if tick >= case.button_time * tick_rate / 10 { case.input } else { idle() };
        let wish = Wish::Toward(get_pose(&run).rotation * direction);
        run.hold(buttons.with_wish(wish)).ticks(1);
    }
    assert_eq!(run.is(Footing::Grounded).list_modes(), [case.mode, Mode::Walk], "at {tick_rate} Hz with {motion:?}");
    let position = get_pose(&run).rotation.inverse() * (run.position() - get_pose(&run).position);
    assert_near(position.y, case.final_height + SKIN, 0.002);
    position
}

#[test]
fn every_mode_works_at_any_tick_rate() {
    for case in list_cases() {
        let expected = play_case(&case, 60, Rotation::IDENTITY, None);
        for tick_rate in [10, 30, 240] {
            assert_at(
                play_case(&case, tick_rate, Rotation::IDENTITY, None),
                expected,
                10.0 / f64::from(tick_rate.min(60)),
            );
        }
    }
}

#[test]
fn every_mode_plays_alike_with_any_up_and_at_any_constant_velocity() {
    for case in list_cases() {
        let expected = play_case(&case, 60, Rotation::IDENTITY, None);
        assert_at(play_case(&case, 60, Rotation::from_euler_degrees(v(70, 20, 140)), None), expected, 0.01);
        assert_at(play_case(&case, 60, Rotation::IDENTITY, Some((v(-45, 12, 30), Vec3::ZERO))), expected, 0.01);
    }
}

#[test]
fn water_ladders_and_ledges_carry_a_character_as_they_spin() {
    for case in &list_cases()[..3] {
        let expected = play_case(case, 60, Rotation::IDENTITY, None);
        assert_at(play_case(case, 60, Rotation::IDENTITY, Some((Vec3::ZERO, v(0, 20, 0)))), expected, 0.5);
    }
}

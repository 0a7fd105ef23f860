//! Wall runs and wall jumps.

use crate::prelude::*;

/// A wall along X whose face is at `z`, on the side away from the origin.
fn side_wall(x: [f64; 2], z: f64) -> Part {
    block(v(x[0], 0, z.min(z + z.signum())), v(x[1], 200, z.max(z + z.signum())))
}

fn start_running(scene: Scene) -> Run {
    let mut run = scene.set("wall_run_seconds", 1).start_at(v(0, 150, 0));
    run.act(Action::SetVelocity(v(4, 0, 0))).hold(Input::toward(v(1, 0, 0.1)));
    run
}

fn count_running_ticks(run: &Run) -> usize {
    run.path().filter(|hero| hero.mode() == Mode::WallRun).count()
}

#[test]
fn a_run_scales_gravity_for_wall_run_seconds_even_across_seams() {
    let panels = (-1..20).map(|index| side_wall([f64::from(index), f64::from(index + 1)], CLEARANCE));
    let mut run = start_running(Scene::floor().with_all(panels));
    assert_near(run.ticks(60).position().y, 150.0 - 2.5, 0.001);
    assert_eq!((count_running_ticks(run.ticks(90)), run.list_modes()), (60, vec![Mode::WallRun, Mode::Walk]));
}

#[test]
fn the_rise_of_a_jump_has_full_gravity() {
    let mut run = Scene::floor().with(side_wall([-9.0, 40.0], CLEARANCE)).set("wall_run_seconds", 2).start();
    run.hold(east()).ticks(10).hold(east().with_jump(true)).ticks(2).until(Character::is_grounded).ticks(1);
    assert_near(run.highest(), 1.225 + SKIN, 0.002);
    assert_near(n(count_running_ticks(&run) as f64), 21.0 + 42.0, 1.0);
}

#[test]
fn a_slow_character_does_not_run() {
    let mut run = start_running(Scene::floor().with(side_wall([-9.0, 40.0], CLEARANCE)));
    run.act(Action::SetVelocity(v(1.9, 0, 0))).hold(idle()).ticks(30);
    assert_eq!(run.list_modes(), []);
}

#[test]
fn another_wall_restores_the_time_and_the_same_wall_does_not() {
    let corridor = Scene::floor().with_all([side_wall([-9.0, 40.0], CLEARANCE), side_wall([-9.0, 40.0], -1.0)]);
    for (lean, expected_ticks) in [(-0.3, 50 + 60), (0.9, 60)] {
        let mut run = start_running(corridor.clone().set("wall_jump_speed", 1.5).set("max_speed", 3));
        run.ticks(50).hold(Input::toward(v(1, 0, lean)).with_jump(true)).ticks(200);
        assert_eq!(run.list_modes(), [Mode::WallRun, Mode::Walk, Mode::WallRun, Mode::Walk], "lean {lean}");
        assert_near(n(count_running_ticks(&run) as f64), expected_ticks, 1.0);
    }
}

#[test]
fn a_runner_follows_a_convex_wall() {
    let pillar = part(Shape::capsule(n(5), n(400)), v(0, 100, 5.0 + CLEARANCE));
    let mut run = start_running(Scene::floor().with(pillar));
    assert_eq!(count_running_ticks(run.hold(idle()).ticks(60)), 60);
    assert!(run.position().z > n(1), "{}", run.position());
}

#[test]
fn a_wall_jump_keeps_the_speed_along_the_wall_and_uses_no_air_jump() {
    let scene = Scene::floor().with(side_wall([-9.0, 40.0], CLEARANCE)).set("wall_jump_speed", 5).set("air_jumps", 1);
    let mut run = scene.start_at(v(0, 150, 0));
    run.act(Action::SetVelocity(v(3, 0, 0))).ticks(30).hold(jump()).ticks(1).has_velocity(v(3, 7.0 - 1.0 / 3.0, -5));
    assert_eq!((run.jumps(), run.hero().air_jump_count()), (1, 0));
}

#[test]
fn a_slope_far_from_vertical_gives_no_wall_jump() {
    let mut run = Scene::of([ramp(0.0, 65.0)]).set("wall_jump_speed", 5).start_at(on_ramp(15.0, 65.0));
    assert_eq!(run.ticks(5).hold(jump()).ticks(5).jumps(), 0);
}

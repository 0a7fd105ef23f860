//! Momentum in the air, and the velocity kept on leaving slopes and ledges.

use crate::prelude::*;
use crate::steps::stairs;

/// The height of a default jump: 7² / (2 × 20).
const JUMP_HEIGHT: f64 = 1.225;

/// Launches the hero at (12, 12, 0) m/s, which is a flight of 72 ticks, while it holds `input`.
fn launch(scene: Scene, input: Input) -> Run {
    let mut run = scene.start();
    run.hold(input).act(Action::SetVelocity(v(12, 12, 0)));
    run
}

#[test]
fn a_launch_has_the_same_range_with_and_without_forward_input() {
    for input in [idle(), east()] {
        launch(Scene::floor(), input).ticks(72).is_at(v(14.4, SKIN, 0));
    }
}

#[test]
fn backward_input_brakes_a_launch_at_the_air_acceleration() {
    launch(Scene::floor(), west()).ticks(30).has_velocity(v(7, 2, 0));
}

#[test]
fn sideways_input_turns_a_launch_and_keeps_its_speed() {
    // The angle from the launch direction follows dθ/dt = (10 / 12) cos θ, so sin θ = tanh(10 t / 12).
    let velocity = launch(Scene::floor(), Input::toward(Vec3::Z)).ticks(36).hero().velocity();
    assert_near(velocity.length(), 12, 0.001);
    assert_near(velocity.z, 12.0 * 0.5_f64.tanh(), 0.02);
}

#[test]
fn air_deceleration_applies_only_without_input_and_stops_at_zero() {
    let make_scene = |deceleration| Scene::floor().set("air_deceleration", deceleration);
    launch(make_scene(6), idle()).ticks(30).has_velocity(v(9, 2, 0));
    launch(make_scene(6), east()).ticks(30).has_velocity(v(12, 2, 0));
    launch(make_scene(50), idle()).ticks(30).has_velocity(v(0, 2, 0));
}

#[test]
fn a_jump_clears_an_uphill_slope_as_it_clears_a_floor() {
    for (degrees, speed) in [(40.0, 9.0), (20.0, 9.0), (40.0, 4.0)] {
        let mut run = Scene::floor().with(ramp(0.0, degrees)).set("max_speed", speed).start_at(on_ramp(1.0, degrees));
        run.hold(east()).until(|hero| hero.position().x > n(10));
        let position = run.hold(east().with_jump(true)).ticks(21).position();
        assert_near(position.y - on_ramp(position.x.to_f64(), degrees).y, JUMP_HEIGHT, 0.002);
    }
}

#[test]
fn a_jump_adds_no_slope_speed_downhill_or_with_zero_slope_momentum() {
    for (input, slope_momentum) in [(west(), 1), (east(), 0)] {
        let scene = Scene::floor().with(ramp(0.0, 20.0)).set("slope_momentum", slope_momentum);
        let mut run = scene.start_at(on_ramp(10.0, 20.0));
        let start_height = run.hold(input).ticks(60).position().y;
        assert_near(run.hold(input.with_jump(true)).ticks(21).position().y - start_height, JUMP_HEIGHT, 0.001);
    }
}

/// The upward speed with which the hero left the ground, derived from the apex of the flight that follows.
fn measure_takeoff_speed(run: &mut Run) -> Scalar {
    let takeoff_height = run.until(|hero| !hero.is_grounded()).position().y;
    let takeoff_index = run.states.len() - 1;
    let apex = run.ticks(60).path().skip(takeoff_index).map(|hero| hero.position().y).max().unwrap();
    n((2.0 * 20.0 * (apex - takeoff_height).to_f64()).sqrt())
}

#[test]
fn running_off_a_ramp_keeps_the_slope_momentum_fraction_of_the_vertical_speed() {
    let gradient = 30_f64.to_radians().tan();
    for slope_momentum in [1.0, 0.5, 0.0] {
        let scene = Scene::floor().with(ramp(0.0, 30.0)).set("max_speed", 20).set("slope_momentum", slope_momentum);
        let mut run = scene.start_at(on_ramp(1.0, 30.0));
        assert_near(measure_takeoff_speed(run.hold(east())), slope_momentum * 20.0 * gradient, 0.02);
        // The takeoff is within one substep, or 0.3 m, of the top of the ramp.
        let expected_rise = (slope_momentum * 20.0 * gradient).powi(2) / 40.0;
        assert_near(run.highest(), 20.0 * gradient + expected_rise, 0.3 * gradient);
    }
}

#[test]
fn the_takeoff_from_a_ramp_does_not_depend_on_where_the_last_tick_ends() {
    for index in 0..16 {
        let scene = Scene::floor().with(ramp(0.0, 30.0)).set("max_speed", 18);
        let mut run = scene.start_at(on_ramp(1.0 + 0.02 * f64::from(index), 30.0));
        assert_near(measure_takeoff_speed(run.hold(east())), 18.0 * 30_f64.to_radians().tan(), 0.02);
    }
}

#[test]
fn a_chamfer_at_a_ledge_gives_at_most_its_mean_gradient_over_a_metre() {
    let chamfer = prism(&[[9.88, 0.0], [10.0, 0.0], [10.0, 0.1]]);
    for start in [0.0, 0.08, 0.16, 0.24] {
        let mut run =
            Scene::of([slab([-1.0, 10.0], [-1.0, 0.0]), chamfer.clone()]).set("max_speed", 20).start_row([start]);
        let speed = measure_takeoff_speed(run.hold(east()));
        assert!(speed <= n(20.0 * 0.1), "from x = {start}, the takeoff speed is {speed}");
    }
}

#[test]
fn walking_off_a_ledge_follows_a_parabola() {
    for start in [0.0, 0.02, 0.04] {
        let mut run = Scene::of([slab([-1.0, 2.0], [-9.0, 0.0])]).start_row([start]);
        run.hold(east()).until(|hero| !hero.is_grounded());
        let takeoff = run.position();
        assert_at(takeoff, v(2.0 + 2.0 / 60.0, SKIN, 0), 2.0 / 60.0 + 0.001);
        for tick in 1..=30 {
            let seconds = f64::from(tick) / 60.0;
            run.ticks(1).is_at(takeoff + v(4.0 * seconds, -10.0 * seconds * seconds, 0));
        }
    }
}

#[test]
fn jumping_up_stairs_keeps_the_horizontal_speed() {
    for jump_tick in 6..50 {
        let mut run = stairs().start();
        run.hold(east()).ticks(jump_tick).hold(east().with_jump(true)).ticks(100 - jump_tick);
        assert_eq!(run.jumps(), 1);
        assert!(run.position().distance(v(walked(100), 1.61, 0)) < n(0.005), "{jump_tick}: {}", run.position());
    }
}

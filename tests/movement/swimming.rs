//! Water volumes.

use crate::prelude::*;

/// The height of the feet of a default character at the surface.
const SURFACE_HEIGHT: f64 = -0.6 * 1.8;

#[test]
fn a_swimmer_follows_a_wish_in_three_dimensions_and_rests_without_one() {
    let mut run = Scene::pool().start_at(v(-20, -4, 0));
    run.ticks(30).is_at(v(-20, -4, 0)).rests();
    run.hold(Input::toward(v(0.8, -0.6, 0))).ticks(30).has_velocity(v(2.4, -1.8, 0));
    run.hold(Input::local(n(1), n(0), Angle::QUARTER_TURN).with_pitch(Angle::from_degrees(n(30))));
    run.ticks(45).has_velocity(v(-3.0 * 0.75_f64.sqrt(), 1.5, 0));
    assert_eq!(run.list_modes(), [Mode::Swim]);
}

#[test]
fn swimming_upwards_stops_smoothly_at_swim_depth() {
    for swim_depth in [0.3, 0.6, 1.0] {
        let mut run = Scene::pool().set("swim_depth", swim_depth).start_at(v(-20, -5, 0));
        run.hold(Input::toward(Vec3::Y)).ticks(180).is_at(v(-20, -1.8 * swim_depth, 0));
        assert_eq!(run.list_modes(), [Mode::Swim]);
        let speed_changes = run.list_displacements().windows(2).map(|pair| (pair[1] - pair[0]).length() * 60).max();
        assert!(speed_changes.unwrap() < n(0.25), "the speed changed by {speed_changes:?} in one tick");
    }
}

#[test]
fn holding_jump_under_water_swims_up() {
    let mut run = Scene::pool().start_at(v(-20, -5, 0));
    run.hold(jump()).ticks(180).is_at(v(-20, SURFACE_HEIGHT, 0));
    assert_eq!(run.jumps(), 0);
}

#[test]
fn a_jump_at_the_surface_lifts_the_feet_step_height_above_it() {
    for tick_rate in [30, 60, 500] {
        let mut run = Scene::pool().set("jump_cutoff", 0).rate(tick_rate).start_at(v(-20, -1.2, 0));
        run.ticks(5).hold(jump()).ticks(1).hold(idle()).ticks(tick_rate);
        assert_near(run.highest(), 0.4, 0.005);
        assert_eq!((run.jumps(), run.list_modes()), (1, vec![Mode::Swim, Mode::Walk, Mode::Swim]));
    }
}

#[test]
fn a_launch_carries_a_swimmer_out_of_the_water() {
    let mut run = Scene::pool().start_at(v(-20, -2, 0));
    run.ticks(2).act(Action::Impulse(v(0, 12, 0))).ticks(40);
    assert!(run.highest() > n(1.5), "{}", run.highest());
}

#[test]
fn buoyancy_lifts_a_prop_to_the_surface_and_sinks_another() {
    for (buoyancy, expected_height) in [(1.5, -0.6), (0.5, -6.0 + SKIN)] {
        let mut settings = Settings::ball(n(0.5), n(10), n(0.5));
        settings.motor.buoyancy = n(buoyancy);
        let mut run = Scene { settings, ..Scene::pool() }.start_at(v(-20, -3, 0));
        run.ticks(180).is_at(v(-20, expected_height, 0));
    }
}

#[test]
fn touching_volumes_act_as_one() {
    let water = |x, y| slab(x, y).volume(Volume::Water);
    // The axis starts on the vertical seam, and each layer is too shallow to swim in.
    let layers = (0..12).flat_map(|index| {
        let y = [-0.5 * f64::from(index + 1), -0.5 * f64::from(index)];
        [water([-9.0, 0.0], y), water([0.0, 9.0], y)]
    });
    let mut run = Scene::of(layers).start_at(v(0, -5, 0));
    run.hold(Input::toward(Vec3::Y)).ticks(150).is_at(v(0, SURFACE_HEIGHT, 0));
    run.hold(east()).ticks(60).hold(west()).ticks(120);
    assert_eq!(run.list_modes(), [Mode::Swim]);
}

#[test]
fn overlapping_volumes_count_once() {
    let puddle = || slab([-9.0, 9.0], [0.0, 0.7]).volume(Volume::Water);
    let mut run = Scene::floor().with_all([puddle(), puddle()]).start();
    run.hold(east()).ticks(30).never_left_the_ground();
    assert_eq!(run.list_modes(), []);
}

#[test]
fn a_current_takes_hold_at_swim_acceleration() {
    let river =
        slab([-40.0, 40.0], [-30.0, 0.0]).volume(Volume::Water).surface(|surface| surface.conveyor = v(0, 0, 3));
    let mut run = Scene::of([river]).start_at(v(0, 0, -10));
    run.ticks(120).has_velocity(v(0, 0, 3));
    let speed_changes = run.list_displacements().windows(2).map(|pair| (pair[1].z - pair[0].z).abs() * 60).max();
    assert_near(speed_changes.unwrap(), 0.1, 0.101);
}

#[test]
fn a_current_that_presses_a_swimmer_on_a_slope_raises_no_landing() {
    let river =
        slab([-40.0, 40.0], [-9.0, 30.0]).volume(Volume::Water).surface(|surface| surface.conveyor = v(2, 0, 0));
    let mut run = Scene::of([ramp(0.0, 20.0), river]).start_at(v(0, 0.5, 0));
    run.ticks(180);
    assert!(run.position().x > n(3), "{}", run.position());
    assert_eq!((events!(run, HERO, EventKind::Landed { .. } => ()), run.list_modes()), (vec![], vec![Mode::Swim]));
}

#[test]
fn crossing_a_beach_changes_mode_once_in_each_direction() {
    for degrees in [3.0, 15.0, 35.0] {
        let depth = 10.0 * f64::to_radians(degrees).tan() + 1.0;
        let sea = slab([-20.0, 20.0], [-9.0, depth]).volume(Volume::Water);
        let mut run = Scene::of([ramp(0.0, degrees), sea]).start_at(on_ramp(16.0, degrees));
        run.hold(west()).until(|hero| hero.position().x < n(3));
        run.hold(east()).until(|hero| hero.position().x > n(16)).is(Footing::Grounded);
        assert_eq!(run.list_modes(), [Mode::Swim, Mode::Walk], "at {degrees}°");
    }
}

#[test]
fn rising_water_lifts_a_character_that_stands_still() {
    let tide = slab([-9.0, 9.0], [-20.0, 0.0]).volume(Volume::Water).moving(v(0, 1, 0));
    let mut run = Scene::floor().with(tide).start();
    run.ticks(240).has_velocity(v(0, 1, 0));
    assert_near(run.position().y, 4.0 + SURFACE_HEIGHT, 0.06);
    assert_eq!(run.list_modes(), [Mode::Swim]);
}

#[test]
fn a_swimmer_falls_when_the_water_is_switched_off() {
    let mut run = Scene::pool().start_at(v(-20, -3, 0));
    run.ticks(5).order(Command::Switch(ColliderId(2), false)).ticks(60).is_at(v(-20, -6.0 + SKIN, 0));
    assert_eq!(run.list_modes(), [Mode::Swim, Mode::Walk]);
}

#[test]
fn water_can_be_placed_unless_its_shape_has_no_interior() {
    let mut run =
        Scene::floor().with(sheet([v(50, 0, 0), v(51, 0, 0), v(51, 0, 1), v(50, 0, 1)])).start_at(v(0, 9.2, 0));
    let surface = Surface { volume: Some(Volume::Water), ..Surface::default() };
    for index in [0, 1] {
        let (id, pose) = (ColliderId::placed(index), Pose::at(v(0, 10, 0)));
        run.order(Command::Place(Placed { id, shape: ShapeId(index), pose, surface }));
    }
    run.act(Action::set_setting("swim_depth", SettingValue::Number(n(0.5))).unwrap()).ticks(1);
    assert_eq!((run.refusals(), run.hero().mode()), (vec![Refusal::HollowVolume(ShapeId(1))], Mode::Swim));
}

//! The settings `push_characters`, `can_be_stood_on` and `restitution`.

use crate::prelude::*;

fn make_pusher(mass: f64) -> Settings {
    Scene::floor().set_flag("push_characters", true).set("mass", mass).settings
}

/// Starts a row along X of characters with `settings`, of which the first walks east.
fn start_row(settings: &[Settings]) -> Run {
    let mut run = Scene::floor().start_all([]);
    for (&settings, index) in settings.iter().zip(0..) {
        run.add(v(index, SKIN, 0), settings);
    }
    run.hold(east());
    run
}

#[test]
fn a_pushed_character_moves_steadily_at_the_mass_weighted_speed() {
    for (masses, other_input, expected_speed) in
        [([80.0, 80.0], idle(), 2.0), ([240.0, 80.0], idle(), 3.0), ([240.0, 80.0], west(), 2.0)]
    {
        let mut run = start_row(&masses.map(make_pusher));
        run.steer(OTHER, other_input).ticks(90);
        for displacement in &run.list_displacements()[60..] {
            assert_near(displacement.x * 60, expected_speed, 0.01);
        }
    }
}

#[test]
fn equal_opponents_and_characters_without_the_setting_stay_in_place() {
    start_row(&[make_pusher(80.0); 2]).steer(OTHER, west()).ticks(30).rests();
    start_row(&[make_pusher(800.0), Settings::default()]).ticks(30).rests();
}

#[test]
fn a_push_passes_down_a_row() {
    let mut run = start_row(&[make_pusher(800.0), make_pusher(80.0), make_pusher(80.0)]);
    let start = run.ticks(60).character(CharacterId(2)).position();
    assert_near(run.ticks(60).character(CharacterId(2)).position().x - start.x, 4.0 * 800.0 / 960.0, 0.1);
}

#[test]
fn a_pushing_crowd_passes_an_opening_in_which_others_jam() {
    let make_jamb = |half_width: f64, side: f64| {
        let outline = [[0.0, half_width], [-4.0, half_width + 4.0], [0.0, half_width + 4.0]];
        part(
            Shape::hull(outline.iter().flat_map(|&[x, z]| [v(x, 0, side * z), v(x, 3, side * z)]).collect()),
            Vec3::ZERO,
        )
    };
    let count_passed = |half_width, pushes| {
        let scene = Scene::floor().with_all([make_jamb(half_width, 1.0), make_jamb(half_width, -1.0)]);
        let positions =
            (0..16).map(|index| v(-3.0 - 0.8 * f64::from(index / 4), SKIN, 0.8 * f64::from(index % 4) - 1.2));
        let mut simulation = scene.set_flag("push_characters", pushes).start_all(positions).simulation;
        let inputs: Vec<_> = (0..16).map(|id| (CharacterId(id), east())).collect();
        (0..600).for_each(|_| _ = simulation.step(&inputs, &[]));
        simulation.state().characters().iter().filter(|character| character.position().x > n(0.5)).count()
    };
    assert!(count_passed(0.5, false) < 16);
    for half_width in [0.35, 0.45, 0.5, 0.55, 0.6, 0.7, 0.8, 0.9] {
        assert_eq!(count_passed(half_width, true), 16, "half width {half_width}");
    }
}

#[test]
fn a_character_slides_off_one_that_cannot_be_stood_on() {
    for offset in [0.0, 0.2] {
        let mut run = Scene::floor().set_flag("can_be_stood_on", false).start_all([v(offset, 2.5, 0), v(0, SKIN, 0)]);
        run.until(Character::is_grounded);
        assert_eq!(events!(run, HERO, EventKind::Landed { ground, .. } => ground), [collider(0)]);
        assert_eq!(run.character(OTHER).position(), v(0, SKIN, 0));
    }
}

fn make_ball(restitution: f64) -> Settings {
    let mut settings = Settings::ball(n(0.3), n(10), n(0));
    settings.motor.restitution = n(restitution);
    settings
}

#[test]
fn a_prop_bounces_to_the_square_of_its_restitution_and_comes_to_rest() {
    let mut run = Scene { settings: make_ball(0.5), ..Scene::floor() }.start_at(v(0, 4.0 + SKIN, 0));
    run.ticks(300).is(Footing::Grounded).rests();
    assert_near(run.path().skip(45).map(|ball| ball.position().y).max().unwrap(), 1.0 + SKIN, 0.005);
}

#[test]
fn a_prop_bounces_off_a_wall_a_slope_and_another_prop() {
    let scene = Scene { settings: make_ball(0.5), ..Scene::floor() };
    scene.clone().with(wall(2.0)).start().act(Action::SetVelocity(v(6, 0, 1))).ticks(30).has_velocity(v(-3, 0, 1));

    let mut run = scene.clone().with(ramp(0.0, 45.0)).set("gravity", 0).start_at(v(5, 9, 0));
    run.act(Action::SetVelocity(v(0, -8, 0))).ticks(40).has_velocity(v(-6, -2, 0));

    let mut run = scene.start_row([0.0, 2.0]);
    run.act(Action::SetVelocity(v(4, 0, 0))).ticks(40).has_velocity(v(1, 0, 0));
    assert_at(run.character(OTHER).velocity(), v(3, 0, 0), 0.001);
}

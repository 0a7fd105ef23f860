//! The parkour example.

#[path = "../../examples/parkour/autopilot.rs"]
mod autopilot;
#[path = "../../examples/parkour/ledge_hang.rs"]
mod ledge_hang;

use crate::parse;
use surefoot::schema::Choice;
use surefoot::{Mode, Preset};

#[test]
fn the_course_is_completed_with_every_mode() {
    let scenario = parse(include_str!("../../examples/parkour/course.toml"));
    let (mut simulation, mut unused_modes) = (scenario.simulation(), Mode::VARIANTS.to_vec());
    for _ in 0..scenario.ticks() {
        autopilot::step(&mut simulation);
        unused_modes.retain(|&mode| mode != simulation.state().characters()[0].mode());
    }
    let runner = &simulation.state().characters()[0];
    assert_eq!((unused_modes, runner.is_grounded()), (vec![], true));
    assert!(runner.position().x.floor_to_int() >= autopilot::GOAL_X, "{}", runner.position());
}

#[test]
fn a_preset_applies_before_the_other_keys_and_keeps_up() {
    let scenario = parse(
        "tick_rate = 120\n[controller]\nup = { away_from = [0, -9, 0] }\n\
         [[character]]\nposition = [0, 0, 0]\ncontroller = { max_speed = 1, preset = 'platformer' }",
    );
    let mut expected = Preset::Platformer.settings(120);
    (expected.motor.max_speed, expected.motor.up_centre_y) = (1.into(), (-9).into());
    expected.motor.up_mode = surefoot::UpMode::AwayFromCentre;
    assert_eq!(scenario.start().settings_of(autopilot::RUNNER), Some(&expected));
}

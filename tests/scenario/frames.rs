//! The keys that set a character's reference frame: `up`, `frame_velocity`, and `teleport` on a `move`.

use crate::{FLOOR, assert_near, number, parse, play};
use surefoot::math::{Pose, Vec3};
use surefoot::scenario::{OpenError, Scenario};
use surefoot::{Action, CharacterId, ColliderId, Command, Settings, UpMode};

const PLANET: &str = "controller.up = { away_from = [1, 2, 3] }\n";

fn get_settings(scenario: &Scenario, index: usize) -> Settings {
    scenario.start().settings()[usize::from(scenario.cast()[index].spawn.profile.0)]
}

#[track_caller]
fn assert_error_contains(text: &str, expected: &str) {
    let message = Scenario::parse(text).unwrap_err().cause.to_string();
    assert!(message.contains(expected), "{message}");
}

#[test]
fn an_up_table_is_a_shorthand_for_settings_and_issues_no_commands() {
    let character = "character = [{ position = [1, 2, 9], velocity = [5, 0, 0] }]";
    let shorthand = parse(&format!("ticks = 30\n{PLANET}{character}"));
    let settings = "up_mode = 'away_from_centre', up_centre_x = 1, up_centre_y = 2, up_centre_z = 3";
    assert_eq!(shorthand.start(), parse(&format!("controller = {{ {settings} }}\n{character}")).start());
    assert_near(shorthand.start().characters()[0].up().to_vec3(), [0.0, 0.0, 1.0], 0.0);
    assert!(shorthand.rehearse().iter().all(|cues| cues.commands.is_empty()));
}

#[test]
fn a_prop_inherits_the_centre_and_a_fixed_up_overrides_it() {
    let scenario = parse(&format!(
        "{PLANET}character = [{{ position = [0, 0, 0], controller.up = [1, 0, 0] }}]\n\
         prop = [{{ shape = 'ball', radius = 1, position = [9, 0, 0] }}]"
    ));
    assert_eq!(get_settings(&scenario, 0), Settings::default());
    let motor = get_settings(&scenario, 1).motor;
    assert_eq!((motor.up_mode, motor.up_centre()), (UpMode::AwayFromCentre, Vec3::from_ints(1, 2, 3)));
}

#[test]
fn configure_keeps_the_centre_until_it_changes_the_mode() {
    let states = play(&parse(&format!(
        "ticks = 40\n{PLANET}character = [{{ position = [1, 12, 3], velocity = [10, 0, 0] }}]\n\
         command = [{{ tick = 0, do = 'configure', character = 0, controller.gravity = 0 }},\
                    {{ tick = 20, do = 'configure', character = 0, controller.up_mode = 'fixed' }}]"
    )));
    let get_up = |tick: usize| states[tick].characters()[0].up().to_vec3();
    let outward = (states[20].characters()[0].position() - Vec3::from_ints(1, 2, 3)).direction().unwrap();
    assert_near(get_up(20), outward.to_f64(), 0.02);
    assert!(get_up(20).x > number("0.2"), "{}", get_up(20));
    assert_eq!(get_up(40), get_up(20));
}

#[test]
fn an_invalid_up_is_refused() {
    assert_error_contains("controller = { up = [0, 1, 0], up_mode = 'fixed' }", "`up` and `up_mode`");
    assert_error_contains("controller.up = { towards = [0, 2e9, 0] }", "up_centre_y");
    assert_error_contains(&format!("{PLANET}character = [{{ position = [1, 2, 3] }}]"), "a direction cannot be zero");
}

#[test]
fn frame_velocity_is_set_directly_after_the_spawn() {
    let scenario = parse(
        "character = [{ position = [0, 9, 0], frame_velocity = [3, 0, 0] },\
                      { position = [5, 9, 0], frame_velocity = [0, 0, 4], spawn_tick = 1 }]",
    );
    assert_eq!(scenario.start().characters()[0].frame_velocity(), Vec3::from_ints(3, 0, 0));
    let set_frame = Command::Act(CharacterId(1), Action::SetFrameVelocity(Vec3::from_ints(0, 0, 4)));
    assert_eq!(scenario.rehearse()[1].commands, [Command::Spawn(scenario.cast()[1].spawn), set_frame]);
    assert_error_contains(
        "character = [{ position = [0, 9, 0], frame_velocity = [2000, 0, 0], spawn_tick = 1 }]",
        "frame_velocity",
    );
}

#[test]
fn a_match_keeps_the_frame_velocity_of_a_prop_and_refuses_that_of_a_player() {
    let open_match = |player_speed: u32| {
        let text = format!(
            "character = [{{ position = [0, 9, 0], frame_velocity = [{player_speed}, 0, 0] }}]\n\
             prop = [{{ shape = 'ball', radius = 1, position = [9, 9, 0], frame_velocity = [3, 0, 0] }}]"
        );
        parse(&text).open_match(1)
    };
    assert_eq!(open_match(0).unwrap().simulation().state().characters()[0].frame_velocity(), Vec3::from_ints(3, 0, 0));
    assert_eq!(open_match(3).err(), Some(OpenError::FrameVelocity(CharacterId(0))));
}

#[test]
fn a_move_with_teleport_repositions_a_driven_collider() {
    let scenario = parse(&format!(
        "ticks = 1\ncommand = [{{ tick = 0, do = 'move', collider = 'floor', offset = [5, 0.5, 0], teleport = true }},\
                               {{ tick = 0, do = 'move', collider = 'floor', teleport = false }}]\n{FLOOR}driven = true"
    ));
    let pose = Pose::at(Vec3::from_ints(5, 0, 0));
    let expected = [Command::TeleportMover, Command::SetMoverPose].map(|command| command(ColliderId(0), pose));
    assert_eq!(scenario.rehearse()[0].commands, expected);
}

//! What the keys of a scenario become.

use crate::{PLAYGROUND, assert_near, number, parse};
use surefoot::math::{Direction, Pose, Scalar, Vec3};
use surefoot::scenario::Role;
use surefoot::{Collider, Form, Motion, SettingValue, Surface, Waypoint};

fn collider(keys: &str) -> Collider {
    parse(&format!("[[collider]]\nshape = 'sphere'\nradius = 1\n{keys}")).level().colliders()[0].clone()
}

#[test]
fn a_scenario_lasts_ten_seconds_at_60_hz_unless_it_says() {
    let scenario = parse("[controller]");
    assert_eq!((scenario.ticks(), scenario.stated_ticks(), scenario.start().tick_rate()), (600, None, 60));
}

#[test]
fn every_spelling_of_a_number_gives_the_same_bits() {
    for text in ["1000", "1_000", "+1000.0", "1e3", "1E+3", "10_000e-1", "0x3e8"] {
        assert_eq!(collider(&format!("position = [{text}, 0, 0]")).pose.position.x, Scalar::from_int(1000), "{text}");
        assert_eq!(parse(&format!("ticks = {text}")).ticks(), 1000, "{text}");
    }
}

#[test]
fn a_decimal_is_rounded_once_and_not_by_way_of_a_float() {
    // Just over half a step. As a float it is exactly half, which would round to the even step, zero.
    assert_eq!(collider("position = [0.00000047683715820312500000000001, 0, 0]").pose.position.x, Scalar::EPSILON);
}

#[test]
fn up_keeps_nine_decimals_at_any_length() {
    for up in ["[0.267261242, 0.534522484, 0.801783726]", "[1e-7, 2e-7, 3e-7]", "[1000000, 2000000, 3000000]"] {
        let scenario = parse(&format!("controller.up = {up}\ncharacter = [{{ position = [0, 0, 0] }}]"));
        let found = scenario.start().characters()[0].up().to_f64();
        assert!((0..3).all(|axis| (found[axis] - (axis + 1) as f64 / 14_f64.sqrt()).abs() < 3e-9), "{up}: {found:?}");
    }
}

#[test]
fn rotations_go_about_x_then_y_then_z() {
    let rotation = collider("rotation = [90, 90, -360]").pose.rotation;
    assert_eq!(rotation * Direction::Y, Direction::X);
    let [x, y, _] = (collider("rotation = [0, 0, 33.3333335]").pose.rotation * Direction::X).to_f64();
    assert!((y.atan2(x) - 33.333_333_5_f64.to_radians()).abs() < 2e-8);
}

#[test]
fn a_surface_takes_every_key() {
    let found = collider(
        "name = 'a'\nenabled = false\ndriven = true\nlayers = 0b110\ntag = 9\nsensor = true\none_way = true\n\
         conveyor = [1, 0, 0]\ngrip = 0.25\ndynamic_mass = 80\nvolume = 'ladder'\nplayer_clip = true",
    );
    let (conveyor, grip, dynamic_mass) = (Vec3::X, number("0.25"), Some(number("80")));
    let volume = Some(surefoot::Volume::Ladder);
    let expected = Surface {
        layers: 6,
        tag: 9,
        sensor: true,
        one_way: true,
        conveyor,
        grip,
        dynamic_mass,
        volume,
        player_clip: true,
    };
    assert_eq!(found.surface, expected);
    assert_eq!((found.name.as_str(), found.enabled, found.motion), ("a", false, Motion::Driven));
}

#[test]
fn zero_velocity_and_spin_make_no_mover() {
    assert_eq!(collider("velocity = [0, 0, 0]\nspin = [0, 0, 0]").motion, Motion::Fixed);
    assert_eq!(collider("spin = [0, 1, 0]").motion, Motion::Constant { velocity: Vec3::ZERO, spin: Vec3::Y });
}

#[test]
fn an_open_path_returns_at_its_mean_speed_and_pauses_do_not_count() {
    let path =
        "waypoints = [{ offset = [3, 0, 0], seconds = 1 }, { seconds = 9 }, { position = [4, 4, 0], seconds = 6 }]";
    let leg = |x, y, seconds| Waypoint { pose: Pose::at(Vec3::from_ints(x, y, 0)), seconds: Scalar::from_int(seconds) };
    let expected = vec![leg(4, 0, 1), leg(4, 0, 9), leg(4, 4, 6), leg(1, 0, 5)];
    assert_eq!(collider(&format!("position = [1, 0, 0]\n{path}")).motion, Motion::Waypoints(expected));
}

#[test]
fn a_path_that_only_turns_returns_at_its_rate_of_turning() {
    let path = "waypoints = [{ rotation = [0, 120, 0], seconds = 2 }, { rotation = [0, 240, 0], seconds = 2 }]";
    let Motion::Waypoints(path) = collider(path).motion else { panic!("it should follow a path") };
    assert_eq!(path[2..], [Waypoint { pose: Pose::default(), seconds: number("2") }]);
}

#[test]
fn a_heightfield_has_rows_along_z_and_may_have_holes_and_be_a_sheet() {
    let scenario = parse(
        "[[collider]]\nshape = 'heightfield'\ncell_size = [2, 3]\nheights = [[0, 1, 2], [3, 4, 5]]\n\
         holes = [[1, 0]]\nsheet = true",
    );
    let Form::Heightfield(field) = scenario.level().shapes()[0].form() else { panic!("it should be a heightfield") };
    assert_eq!(field.point(2, 1), Some(Vec3::from_ints(4, 5, 3)));
    assert_eq!((field.has_cell(0, 0), field.has_cell(1, 0), field.is_solid()), (true, false, false));
}

#[test]
fn own_settings_override_the_shared_ones_and_equal_settings_share_a_profile() {
    let own = "{ position = [0, 0, 0], controller = { max_speed = 9 } }";
    let scenario = parse(&format!(
        "controller = {{ max_speed = 2, gravity = 5 }}\ncharacter = [{own}, {{ position = [2, 0, 0] }}, {own}]"
    ));
    let profiles: Vec<_> = scenario.cast().iter().map(|member| usize::from(member.spawn.profile.0)).collect();
    assert_eq!(profiles, [1, 2, 1]);
    let setting = |profile: usize, name| scenario.start().settings()[profile].get(name);
    let expected = ["9", "5", "2"].map(|text| Some(SettingValue::Number(number(text))));
    assert_eq!([setting(1, "max_speed"), setting(1, "gravity"), setting(2, "max_speed")], expected);
}

#[test]
fn ids_count_through_characters_then_bots_then_props() {
    let scenario = parse(
        "prop = [{ shape = 'ball', radius = 1, position = [9, 0, 0] }]\nbots = [{ count = 2, position = [4, 0, 0] }]\n\
         character = [{ position = [0, 0, 0] }]",
    );
    let cast: Vec<_> = scenario.cast().iter().map(|member| (member.spawn.id.0, member.role)).collect();
    assert_eq!(cast, [(0, Role::Character), (1, Role::Bot), (2, Role::Bot), (3, Role::Prop)]);
}

#[test]
fn bots_start_on_a_grid_across_their_up() {
    let scenario = parse("controller.up = [0, 0, 1]\nbots = [{ count = 4, position = [10, 0, 5], spacing = 2 }]");
    let expected = [[9.0, 1.0, 5.0], [11.0, 1.0, 5.0], [9.0, -1.0, 5.0], [11.0, -1.0, 5.0]];
    scenario.cast().iter().zip(expected).for_each(|(bot, place)| assert_near(bot.spawn.position, place, 1e-5));
}

#[test]
fn bots_with_no_position_take_the_spawn_points_in_turn() {
    let scenario = parse("spawn_point = [{ position = [1, 0, 0] }, { position = [5, 0, 0] }]\nbots = [{ count = 3 }]");
    let places: Vec<_> = scenario.cast().iter().map(|bot| bot.spawn.position.x.round_to_int()).collect();
    assert_eq!(places, [1, 5, 1]);
}

#[test]
fn a_file_from_windows_is_the_same_scenario() {
    let saved = format!("\u{feff}{}", PLAYGROUND.replace('\n', "\r\n"));
    assert_eq!(parse(&saved).start(), parse(PLAYGROUND).start());
}

#[test]
fn the_guide_s_examples_load() {
    let guide = include_str!("../../docs/scenarios.md");
    let examples = guide.split("```toml").skip(1).map(|rest| rest.split("```").next().unwrap());
    assert_eq!(examples.filter(|text| !text.contains("\"file\"")).map(parse).count(), 5);
}

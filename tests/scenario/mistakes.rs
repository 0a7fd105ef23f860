//! Each mistake is refused with its line and its cause.

use surefoot::scenario::{MAX_TEXT_BYTES, MAX_VALUES, Scenario};

const SPHERE: &str = "[[collider]]\nname = 'moon'\nshape = 'sphere'\nradius = 1\n";
const ALICE: &str = "[[character]]\nname = 'alice'\nposition = [0, 0, 0]\n";

#[track_caller]
fn assert_refused(text: &str, line: usize, cause: &str) {
    let error = Scenario::parse(text).expect_err(text);
    assert!(error.cause.to_string().contains(cause), "{error}");
    assert_eq!(error.place.as_ref().map(|place| place.line), Some(line), "{error}");
}

#[test]
fn a_message_quotes_the_line_and_points_into_it() {
    let error = Scenario::parse("ticks = 1\ncontroller = { raduis = 1 }").unwrap_err();
    let expected = "scenario:2:16: unknown key `raduis`; did you mean `radius`?\n  \
                    | controller = { raduis = 1 }\n  |                ^";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn a_very_long_line_is_quoted_only_near_the_mistake() {
    let error = Scenario::parse(&format!("[[collider]]\nshape = 'hull'\npoints = [{}7]", "[0, 0, 0], ".repeat(999)));
    assert!(error.unwrap_err().to_string().len() < 250);
}

#[test]
fn a_misspelt_key_is_named_even_where_it_leaves_one_missing() {
    assert_refused("[[collider]]\nshape = 'box'\nsise = [1, 1, 1]", 3, "unknown key `sise`; did you mean `size`?");
    assert_refused("[[collider]]\nshap = 'box'", 2, "unknown key `shap`; did you mean `shape`?");
    assert_refused("\n[[characters]]", 2, "did you mean `character`?");
    assert_refused(&format!("{ALICE}input = [{{ tick = 0, Jump = true }}]"), 4, "did you mean `jump`?");
    assert_refused(&format!("{SPHERE}points = []"), 5, "unknown key `points`");
    assert_refused("[[spawn_point]]\nfacing = 1", 2, "expected one of: name, position, yaw");
}

#[test]
fn a_missing_key_is_blamed_on_its_table() {
    assert_refused("\n\n[[collider]]\nshape = 'box'", 3, "`size` is missing");
    assert_refused(&format!("{ALICE}input = [\n{{ jump = true }}]"), 5, "`tick` is missing");
}

#[test]
fn values_of_the_wrong_kind() {
    assert_refused("ticks = 1.5", 1, "`ticks` needs a whole number");
    assert_refused("ticks = -1", 1, "`ticks` needs a whole number");
    assert_refused("tick_rate = 0", 1, "from 1 to 1000");
    assert_refused(&format!("{SPHERE}position = [0, 0]"), 5, "a list of three numbers");
    assert_refused(&format!("{SPHERE}position = [0, 0,5, 0]"), 5, "a list of three numbers");
    assert_refused(&format!("{SPHERE}sensor = 'yes'"), 5, "`true` or `false`");
    assert_refused("[collider]\nshape = 'box'", 1, "double brackets");
    assert_refused("controller.up = [0, 0, 0]", 1, "not zero");
}

#[test]
fn numbers_that_are_not_finite_or_are_vast() {
    for number in ["nan", "inf", "-inf", "1e300", "9223372036854775807", "99999999999999999999999"] {
        assert_refused(&format!("{SPHERE}position = [0, {number}, 0]"), 5, "`position`");
    }
}

#[test]
fn values_beyond_a_limit_are_blamed_on_their_key() {
    assert_refused("[controller]\nmax_speed = 3\nradius = 99", 3, "`radius` is 99");
    assert_refused("[controller]\nsteep_slopes = 'stick'", 2, "steep_slopes");
    assert_refused(&format!("{SPHERE}grip = -1"), 5, "`grip` is -1");
    assert_refused(&format!("{SPHERE}velocity = [2000, 0, 0]"), 5, "`velocity` is 2000");
    assert_refused("[[collider]]\nshape = 'sphere'\nradius = 0", 3, "`radius` is 0");
    assert_refused("[[character]]\nposition = [3e6, 0, 0]", 2, "`position` is 3000000");
    assert_refused("[[character]]\nposition = [3e6, 0, 0]\nspawn_tick = 5", 2, "`position` is 3000000");
    assert_refused(&format!("{ALICE}input = [{{ tick = 0, velocity = [0, 5000, 0] }}]"), 4, "`velocity` is 5000");
    assert_refused("[[bots]]\nposition = [0, 0, 0]\ncount = 4000000000", 3, "from 0 to 65536");
}

#[test]
fn broken_geometry() {
    let field = "[[collider]]\nshape = 'heightfield'\ncell_size = 1\nheights = [\n[0, 0],\n[0],\n]";
    assert_refused(field, 6, "this row has 1 heights, but the first has 2");
    let mesh = "[[collider]]\nshape = 'mesh'\nvertices = [[0, 0, 0], [1, 0, 0], [0, 0, 1]]\ntriangles = [[1, 2, 3]]";
    assert_refused(mesh, 4, "uses vertex 3");
}

#[test]
fn keys_that_contradict_each_other() {
    assert_refused(&format!("{SPHERE}spin = [0, 1, 0]\ndriven = true"), 6, "`spin` and `driven` cannot");
    assert_refused(&format!("{ALICE}input = [{{ tick = 0, move = [1, 0, 0], right = 1 }}]"), 4, "`move` and `right`");
    assert_refused(&format!("{ALICE}input = [{{ tick = 9 }},\n{{ tick = 3 }}]"), 5, "tick 3 is listed after tick 9");
    assert_refused(&ALICE.repeat(2), 4, "already a character named `alice`");
}

#[test]
fn commands_for_things_that_are_not_there_or_cannot_obey() {
    let command = |keys| format!("{SPHERE}{ALICE}[[command]]\ntick = 0\n{keys}");
    assert_refused(&command("do = 'jupm'"), 10, "did you mean `jump`?");
    assert_refused(&command("do = 'jump'\ncharacter = 'alise'"), 11, "did you mean `alice`?");
    assert_refused(&command("do = 'jump'\ncharacter = 1"), 11, "there is no character 1");
    assert_refused(&command("do = 'switch'\ncollider = 'mon'\nenabled = false"), 11, "did you mean `moon`?");
    assert_refused(&command("do = 'move'\ncollider = 'moon'"), 11, "`driven = true`");
    assert_refused(&command("do = 'remove'\ncollider = 'moon'"), 11, "use `switch`");
}

#[test]
fn text_that_is_not_toml() {
    assert_refused("ticks = 1\nticks = 2", 2, "duplicate key");
    assert_refused("ticks = 1\n[[collider]]\nshape = box", 3, "quoted");
    assert_refused(&format!("ticks = {}", "[".repeat(100_000)), 1, "recurs");
}

#[test]
fn characters_that_only_look_right_are_named() {
    assert_refused("ticks =\u{a0}60", 1, "U+00A0");
    assert_refused("[[collider]]\nshape = “box”", 2, "U+201C");
    assert_refused(&format!("{SPHERE}position = [0, −1, 0]"), 5, "U+2212");
}

#[test]
fn an_empty_file_is_not_a_run_of_nothing() {
    assert_eq!(Scenario::parse("# to do\n").unwrap_err().to_string(), "scenario: the scenario is empty");
}

#[test]
fn text_past_the_limit_is_not_parsed() {
    for text in [" ".repeat(MAX_TEXT_BYTES + 1), "0,".repeat(MAX_VALUES + 1)] {
        assert!(Scenario::parse(&text).unwrap_err().to_string().contains("over 32 MiB or 3000000 values"));
    }
}

#[test]
fn a_string_cannot_reach_the_file_system() {
    assert_refused("[[collider]]\nshape = 'file'\npath = 'Cargo.toml'", 3, "cannot refer to one");
}

//! Scenarios that refer to level files.

use crate::assert_near;
use std::fs;
use std::path::{Path, PathBuf};
use surefoot::math::Vec3;
use surefoot::scenario::{Scenario, ScenarioError};
use surefoot::{Form, Motion};

const YARD: &str = "o floor\nv -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n\
                    o bush\nv 0 1 0\nf 1 2 5\n\
                    o door\nv 4 0 0\nv 6 0 0\nv 4 2 0\nv 4 0 2\nf 6 7 8\nf 6 8 9\n";

fn folder(test: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("scenario").join(test);
    fs::create_dir_all(folder.join("art")).unwrap();
    fs::write(folder.join("art/yard.obj"), YARD).unwrap();
    fs::write(folder.join("art/hill.r16"), [0, 0, 0, 0, 0, 0, 0, 0, 255, 255, 0, 0]).unwrap();
    folder
}

fn load(test: &str, keys: &str) -> Result<Scenario, ScenarioError> {
    let path = folder(test).join("scenario.toml");
    fs::write(&path, format!("[[collider]]\nshape = 'file'\n{keys}")).unwrap();
    Scenario::load(path)
}

#[test]
fn a_file_is_found_beside_the_scenario_then_scaled_turned_and_placed() {
    let scenario = load("placed", "path = 'art/yard.obj'\nscale = 0.01\nrotation = [180, 0, 0]\nposition = [0, 5, 0]");
    let scenario = scenario.unwrap();
    assert_near(scenario.level().bounds().unwrap().min, [-0.09, 4.98, -0.09], 1e-4);
    assert_eq!(scenario.files(), ["scenario.toml", "art/yard.obj"].map(|name| folder("placed").join(name)));
}

#[test]
fn parts_are_left_out_made_hulls_and_set_moving_by_name() {
    let parts =
        "part = [{ name = 'bush', leave_out = true }, { name = 'door', hull = true, spin = [0, 9, 0], tag = 2 }]";
    let scenario = load("parts", &format!("path = 'art/yard.obj'\nposition = [0, 0, 10]\ntag = 1\n{parts}")).unwrap();
    let [floor, door] = scenario.level().colliders() else { panic!("the bush should be gone") };
    assert_eq!((floor.surface.tag, &floor.motion, door.surface.tag), (1, &Motion::Fixed, 2));
    assert_eq!(door.motion, Motion::Constant { velocity: Vec3::ZERO, spin: Vec3::from_ints(0, 9, 0) });
    assert_eq!(door.pose.position, Vec3::from_ints(5, 1, 11));
    assert!(matches!(scenario.level().shape(door.shape).unwrap().form(), Form::Hull { .. }));
}

#[test]
fn a_whole_file_moves_in_world_axes_about_its_position() {
    let keys =
        "path = 'art/yard.obj'\nposition = [1, 2, 3]\nrotation = [0, 90, 0]\nvelocity = [1, 0, 0]\nspin = [0, 0, 1]";
    let scenario = load("moving", keys).unwrap();
    let found: Vec<_> =
        scenario.level().colliders().iter().map(|part| (part.pose.position, part.motion.clone())).collect();
    assert_eq!(found, vec![(Vec3::from_ints(1, 2, 3), Motion::Constant { velocity: Vec3::X, spin: Vec3::Z }); 3]);
}

#[test]
fn a_heightmap_takes_its_size_and_holes() {
    let keys = "path = 'art/hill.r16'\ncolumns = 3\ncell_size = [2, 3]\nmax_height = 7\nholes = [[0, 0]]";
    let scenario = load("heightmap", keys).unwrap();
    let [shape] = scenario.level().shapes() else { panic!("there should be one shape") };
    let Form::Heightfield(field) = shape.form() else { panic!("it should be a heightfield") };
    assert_eq!((field.point(1, 1), field.has_cell(0, 0)), (Some(Vec3::from_ints(2, 7, 3)), false));
    assert!(scenario.warnings().is_empty());
    assert_eq!(load("unsized", "path = 'art/hill.r16'\ncolumns = 3").unwrap().warnings().len(), 2);
}

#[test]
fn mistakes_name_the_scenario_s_line_and_the_level_file() {
    let error = load("missing", "path = 'art/yrad.obj'").unwrap_err().to_string();
    assert!(error.contains("scenario.toml:3:8: ") && error.contains("yrad.obj: "), "{error}");
    let error = load("misnamed", "path = 'art/yard.obj'\n[[collider.part]]\nname = 'dor'").unwrap_err().to_string();
    assert!(error.contains("scenario.toml:5:8: there is no part `dor`; did you mean `door`?"), "{error}");
}

#[test]
fn another_encoding_is_refused_at_its_first_strange_byte() {
    let path = folder("latin").join("scenario.toml");
    fs::write(&path, b"ticks = 1\n# 45\xb0\n").unwrap();
    assert!(Scenario::load(path).unwrap_err().to_string().contains(":2:5: the text is not UTF-8"));
}

#[test]
fn a_map_entity_turns_about_its_origin_brush_and_obeys_the_game_mode() {
    let map =
        include_str!("../../replays/sources/arch.map").replace("\"angles\"", "\"spawnflags\" \"2048\"\n\"angles\"");
    fs::write(folder("map").join("arch.map"), format!("// Game: Quake 2\n{map}")).unwrap();
    let keys = "path = 'arch.map'\ngame_mode = 'hard'\npart = [{ name = 'func_door', spin = [0, 9, 0] }]";
    let level = load("map", keys).unwrap().level().clone();
    assert_near(level.collider(level.movers()[0]).unwrap().pose.position, [64.15 / 32.0, 0.125, 1.0], 1e-5);
    assert_eq!((level.movers().len(), level.entities().len()), (1, 2));
    assert_eq!(load("map", "path = 'arch.map'\ngame_mode = 'deathmatch'").unwrap().level().movers(), []);
    let message = load("map", "path = 'arch.map'\ngame_mode = 'coop'").unwrap_err().to_string();
    assert!(message.contains(r#""easy" or "normal" or "hard" or "deathmatch""#), "{message}");
}

#[test]
fn composed_and_decomposed_collider_names_are_one_name() {
    let fingerprints = ["T\u{FC}r", "Tu\u{308}r"].map(|name| {
        let text = format!(
            "collider = [{{ name = '{name}', shape = 'compound', hulls = [[[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]] }}]\n\
             command = [{{ tick = 0, do = 'switch', collider = '{name}', enabled = false }}]"
        );
        Scenario::parse(&text).unwrap().level().fingerprint()
    });
    assert_eq!(fingerprints[0], fingerprints[1]);
}

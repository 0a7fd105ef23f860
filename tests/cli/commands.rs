//! What each command prints, and how it exits.

use crate::{Folder, WALK};
use serde_json::json;
use std::fs;
use surefoot::scenario::Scenario;

#[test]
fn run_prints_the_hash_that_the_library_gives_and_no_progress() {
    let folder = Folder::new("hash");
    let scenario = Scenario::load(folder.0.join("walk.toml")).unwrap();
    let mut simulation = scenario.simulation();
    for cues in scenario.rehearse() {
        simulation.step(&cues.inputs, &cues.commands);
    }
    let (stdout, stderr) = folder.exits(0, "run walk.toml --trace walk.csv --plot walk.svg");
    assert!(stdout.starts_with("60 ticks, 1 character\n"), "{stdout}");
    assert!(stdout.ends_with(&format!("final hash {}\n", simulation.hash())), "{stdout}");
    assert_eq!((stderr.as_str(), folder.read("walk.csv").lines().count()), ("", 62));
    assert!(folder.read("walk.svg").contains("<title>walk.toml</title>"));
}

#[test]
fn a_recording_verifies_without_its_level_file_and_inspect_describes_it() {
    let folder = Folder::new("record");
    let (summary, _) = folder.exits(0, "run walk.toml --record walk.replay");
    let fingerprint = folder.json("inspect yard.obj --json")["fingerprint"].take();
    fs::remove_file(folder.0.join("yard.obj")).unwrap();
    let hash = folder.json("verify walk.replay --json")["final_hash"].take();
    assert!(summary.ends_with(&format!("final hash {}\n", hash.as_str().unwrap())));

    let bytes = fs::read(folder.0.join("walk.replay")).unwrap();
    folder.write("renamed", &bytes);
    let replay = folder.json("inspect renamed --json");
    assert_eq!([&replay["ticks"], &replay["final_hash"], &replay["fingerprint"]], [&json!(60), &hash, &fingerprint]);
    folder.write("cut.replay", &bytes[..bytes.len() - 1]);
    assert!(folder.exits(4, "inspect cut.replay").1.contains("up to tick 60"));
    folder.write("damaged.replay", &bytes[1..]);
    assert!(folder.exits(2, "inspect damaged.replay").1.contains("replay"));
}

#[test]
fn a_refused_command_is_a_warning() {
    let folder = Folder::new("refused");
    let commands = "command = [{ tick = 3, do = 'despawn', character = 0 }, { tick = 7, do = 'jump', character = 0 }]";
    folder.write("walk.toml", format!("{WALK}{commands}"));
    let (_, stderr) = folder.exits(0, "run walk.toml");
    assert!(stderr.starts_with("warning: a command of tick 7 was refused: "), "{stderr}");
}

#[test]
fn wrong_usage_and_bad_files_exit_with_2() {
    let folder = Folder::new("usage");
    folder.write("bad.toml", "\nticks = 'many'");
    folder.write("empty.toml", "ticks = 1");
    for (arguments, cause) in [
        ("run", "<SCENARIO>"),
        ("bnech walk.toml", "'bench'"),
        ("run nowhere.toml", "error: nowhere.toml: "),
        ("run bad.toml", "error: bad.toml:2:9: `ticks` needs a whole number"),
        ("run walk.toml --plot walk.png", "SVG"),
        ("bench empty.toml", "nothing to time"),
        ("inspect walk.toml --scale 2", "only a level file takes import options"),
    ] {
        let (stdout, stderr) = folder.exits(2, arguments);
        assert!(stdout.is_empty() && stderr.contains(cause), "{arguments}: {stderr}");
    }
}

#[test]
fn text_from_a_file_cannot_drive_the_terminal() {
    let folder = Folder::new("escape");
    folder.write("bad.toml", r#""\u001b[2J" = 1"#);
    let (_, stderr) = folder.exits(2, "run bad.toml");
    assert!(stderr.contains(r"unknown key `\u{1b}[2J`") && !stderr.contains('\u{1b}'), "{stderr}");
}

#[test]
fn inspect_counts_a_level_as_read_and_says_what_was_dropped() {
    let folder = Folder::new("inspect");
    let level = folder.json("inspect yard.obj --json --scale 2");
    assert_eq!(level["bounds"], json!({ "min": [-18.0, 0.0, -18.0], "max": [18.0, 0.0, 18.0] }));
    assert_eq!((&level["triangles"], &level["dropped"]), (&json!(3), &json!({ "degenerate_triangles": 1 })));
    assert!(folder.exits(0, "inspect yard.obj --scale 0.01").0.contains("the scale looks wrong"));
}

#[test]
fn a_level_has_one_fingerprint_as_source_baked_and_in_a_scenario() {
    let folder = Folder::new("bake");
    let (summary, notes) = folder.exits(0, "bake yard.obj -o yard.level");
    assert_eq!(notes, "dropped degenerate triangles: 1\n");
    folder.exits(0, "bake walk.toml -o walk.level");
    folder.write("baked.toml", WALK.replace("yard.obj", "yard.level"));
    for name in ["yard.obj", "yard.level", "walk.toml", "walk.level", "baked.toml"] {
        let fingerprint = folder.json(&format!("inspect {name} --json"))["fingerprint"].take();
        assert!(summary.ends_with(&format!("fingerprint {}\n", fingerprint.as_str().unwrap())), "{name}");
    }
    assert_eq!(folder.exits(0, "run baked.toml"), folder.exits(0, "run walk.toml"));
}

#[test]
fn inspect_counts_the_entities_and_volumes_of_a_map_and_of_its_baked_level() {
    let folder = Folder::new("entities");
    folder.write("course.map", include_str!("../../examples/obstacle_course/course.map"));
    folder.exits(0, "bake course.map --game-mode deathmatch -o course.level");
    for name in ["course.map", "course.level"] {
        let report = folder.json(&format!("inspect {name} --json"));
        assert_eq!(["entities", "volumes", "movers", "brushes"].map(|key| &report[key]), [12, 2, 2, 10], "{name}");
    }
}

#[test]
fn bench_repeats_at_least_twice_and_gives_every_figure() {
    let report = Folder::new("bench").json("bench walk.toml --json --millis 0 --ticks 200");
    assert_eq!([&report["characters"], &report["ticks"], &report["repeats"]], [1, 200, 2]);
    for key in ["ns_per_character_tick", "ns_per_character_tick_with_hashing", "load_ms", "p999_tick_ns"] {
        assert!(report[key].is_number(), "{key}");
    }
}

#[test]
fn completions_know_the_options() {
    assert!(Folder::new("completions").exits(0, "completions bash").0.contains("--plot"));
}

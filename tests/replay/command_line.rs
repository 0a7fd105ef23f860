//! `verify`, `diff`, `trace` and `rerecord`, as a script sees them.

use crate::chunks::{edit, of_next_version, unfinished};
use crate::runs::{Run, push};
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use surefoot::scenario::Trace;

struct Folder(PathBuf);

struct Finished {
    code: i32,
    out: String,
    err: String,
}

impl Folder {
    /// A folder with one replay of each kind.
    fn new(test: &str) -> Self {
        let folder = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join("replay").join(test));
        let _ = fs::remove_dir_all(&folder.0);
        fs::create_dir_all(folder.0.join("all/deeper")).unwrap();
        let good = Run::of(130).replay();
        let mut damaged = good.clone();
        damaged[0] ^= 1;
        folder.put("all/cut.replay", &unfinished(&good));
        folder.put("all/damaged.replay", &damaged);
        folder.put("all/deeper/good", &good);
        folder.put("all/edited.replay", &edit(&good, b'T', 45, |body| body[0] ^= 1));
        folder.put("all/notes.txt", b"not a replay");
        folder.put("all/old.replay", &of_next_version(&good));
        folder.put("good.replay", &good);
        folder.put("client.dump", &Run { corruption: Some((117, push(2))), ..Run::of(125) }.record().dump);
        folder
    }

    fn put(&self, name: &str, bytes: &[u8]) {
        fs::write(self.0.join(name), bytes).unwrap();
    }

    fn run(&self, arguments: &str) -> Finished {
        let mut command = Command::new(env!("CARGO_BIN_EXE_surefoot"));
        let output = command.args(arguments.split(' ')).current_dir(&self.0).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Finished { code: output.status.code().unwrap(), out, err }
    }
}

#[test]
fn each_kind_of_replay_has_its_exit_code_and_the_lowest_wins() {
    let folder = Folder::new("codes");
    let cases = [
        ("good.replay", 0, "ok, 130 ticks"),
        ("all/edited.replay", 1, "first bad tick 41"),
        ("all/damaged.replay", 2, "not a Surefoot replay"),
        ("missing.replay", 2, "missing.replay"),
        ("all/old.replay", 3, "rerecord"),
        ("all/cut.replay", 4, "valid up to tick 130"),
        ("all/cut.replay good.replay all/old.replay", 3, "ok"),
        ("all/cut.replay all/damaged.replay all/edited.replay", 1, "cut short"),
    ];
    for (files, expected, text) in cases {
        let Finished { code, out, err } = folder.run(&format!("verify {files}"));
        assert_eq!(code, expected, "{files}");
        assert!(if code == 2 { &err } else { &out }.contains(text), "{files}: {out}{err}");
    }
}

#[test]
fn a_folder_gives_one_json_line_for_each_replay_in_order() {
    let Finished { code, out, .. } = Folder::new("json").run("verify all --json -j 3");
    let brief = |line: &str| {
        let line: Value = serde_json::from_str(line).unwrap();
        let name = Path::new(line["file"].as_str().unwrap()).file_stem().unwrap().to_str();
        json!([name, line["status"], line["ticks"], line["final_hash"], line["first_bad_tick"]])
    };
    let hash = Run::of(130).states()[130].hash().to_string();
    let expected = [
        json!(["cut", "cut_short", 130, hash, null]),
        json!(["damaged", "invalid", 0, null, null]),
        json!(["good", "ok", 130, hash, null]),
        json!(["edited", "mismatch", 40, null, 41]),
        json!(["old", "other_version", 0, null, null]),
    ];
    assert_eq!((code, out.lines().map(brief).collect::<Vec<_>>()), (1, expected.to_vec()));
}

#[test]
fn a_folder_with_no_replays_does_not_pass() {
    let folder = Folder::new("empty");
    fs::create_dir(folder.0.join("empty")).unwrap();
    let Finished { code, err, .. } = folder.run("verify empty");
    assert_eq!((code, err.trim()), (2, "error: empty: there are no replays in this folder"));
}

#[test]
fn diff_explains_a_desync_and_has_the_same_exit_codes() {
    let folder = Folder::new("diff");
    let Finished { code, out, .. } = folder.run("diff client.dump good.replay");
    assert!(code == 1 && ["tick 117", "character 2", "velocity"].iter().all(|part| out.contains(part)), "{out}");
    let report: Value = serde_json::from_str(&folder.run("diff client.dump good.replay --json").out).unwrap();
    assert_eq!(
        json!([report["first_bad_tick"], report["cause"], report["fields"]["movement"][0]["character"]]),
        json!([117, "state", 2])
    );
    for (other, code) in
        [("deeper/good", 0), ("edited.replay", 1), ("damaged.replay", 2), ("old.replay", 3), ("cut.replay", 4)]
    {
        assert_eq!(folder.run(&format!("diff good.replay all/{other}")).code, code, "{other}");
    }
}

#[test]
fn a_trace_from_a_replay_is_the_trace_of_the_run() {
    let folder = Folder::new("trace");
    let mut expected = Trace::new(Vec::new()).unwrap();
    Run::of(130).states()[98..=120].iter().for_each(|state| expected.write(state).unwrap());
    assert_eq!(folder.run("trace good.replay --from 98 --to 120").out.into_bytes(), expected.into_inner());
    for (arguments, code) in [("all/edited.replay", 1), ("good.replay --to 131", 2), ("all/old.replay", 3)] {
        assert_eq!(folder.run(&format!("trace {arguments} -o out.csv")).code, code, "{arguments}");
        assert!(!folder.0.join("out.csv").exists());
    }
    assert_eq!(folder.run("trace all/cut.replay -o out.csv").code, 4);
    assert_eq!(fs::read_to_string(folder.0.join("out.csv")).unwrap().lines().count(), 1 + 3 * 131);
}

#[test]
fn rerecord_makes_an_old_replay_verify_and_never_overwrites_it() {
    let folder = Folder::new("rerecord");
    assert_eq!(folder.run("rerecord all/old.replay -o all/old.replay").code, 2);
    assert!(folder.run("rerecord all/old.replay -o new.replay").out.contains("every keyframe is as it was"));
    assert!(fs::read(folder.0.join("new.replay")).unwrap() == Run::of(130).replay());
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_blamed_on_the_output() {
    let Finished { code, err, .. } = Folder::new("full").run("rerecord good.replay -o /dev/full");
    assert!(code == 2 && err.contains("/dev/full: No space left on device"), "{err}");
}

const SCENARIO: &str = "ticks = 700\n[[character]]\nposition = [0, 1, 0]\n";

#[test]
fn run_prints_the_history_hash_that_verify_gives_whether_or_not_it_records() {
    let folder = Folder::new("history");
    folder.put("fall.toml", SCENARIO.as_bytes());
    let summaries = ["run fall.toml", "run fall.toml --record fall.replay"].map(|command| folder.run(command).out);
    let verdict: Value = serde_json::from_str(&folder.run("verify fall.replay --json").out).unwrap();
    let expected = format!("history hash {}\n", verdict["history_hash"].as_str().unwrap());
    assert!(summaries.iter().all(|summary| summary.contains(&expected)), "{summaries:?}");
}

#[test]
fn only_a_replay_signed_with_the_key_passes_signed_by() {
    let folder = Folder::new("signing");
    folder.put("fall.toml", SCENARIO.as_bytes());
    let cases = [
        ("keygen --signing -o server", 0),
        ("keygen --signing -o other", 0),
        ("keygen --signing -o server", 2),
        ("run fall.toml --sign server", 2),
        ("run fall.toml --record server --sign server", 2),
        ("run fall.toml --record signed.replay --sign server.pub", 2),
        ("run fall.toml --record signed.replay --sign server", 0),
        ("verify signed.replay", 0),
        ("verify signed.replay --signed-by server.pub", 0),
        ("verify signed.replay --signed-by other.pub", 1),
        ("verify good.replay --signed-by server.pub", 1),
        ("verify signed.replay --signed-by server", 2),
    ];
    for (command, expected) in cases {
        let Finished { code, out, err } = folder.run(command);
        assert_eq!(code, expected, "{command}: {out}{err}");
    }
    folder.put("cut.replay", &unfinished(&fs::read(folder.0.join("signed.replay")).unwrap()));
    let Finished { code, out, .. } = folder.run("verify cut.replay --signed-by server.pub");
    assert!(code == 4 && out.contains("valid up to tick 600") && out.contains("signed by"), "{out}");
}

#[test]
fn a_later_format_version_is_an_unknown_version() {
    let folder = Folder::new("later_format");
    folder.put("later.replay", &crate::chunks::join_as_version(surefoot::replay::FORMAT_VERSION + 1, &[]));
    for command in ["verify", "trace", "inspect", "diff good.replay"] {
        assert_eq!(folder.run(&format!("{command} later.replay")).code, 3, "{command}");
    }
}

#[test]
fn events_lists_what_the_run_raised() {
    let (folder, run) = (Folder::new("events"), Run::of(130));
    let (mut simulation, mut expected) = (run.start(), Vec::new());
    run.play(|state, commands| {
        let inputs: Vec<_> = state.characters().iter().map(|character| (character.id(), character.input())).collect();
        simulation.step(&inputs, commands);
        let events = simulation.events().iter();
        expected.extend(events.map(|event| json!([event.tick, event.character.unwrap().0, event.kind.name()])));
    });
    let list_events = |options: &str| {
        let Finished { code, out, .. } = folder.run(&format!("events good.replay --json{options}"));
        assert_eq!(code, 0);
        out.lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Value>>()
    };
    let get_keys = |event: &Value| json!([event["tick"], event["character"], event["kind"]]);
    assert_eq!(list_events("").iter().map(get_keys).collect::<Vec<_>>(), expected);

    let landings = list_events(" --kind landed --character 1 --to 10");
    assert_eq!((landings.len(), &landings[0]["ground"]), (1, &json!({ "collider": 0 })));
    let (tick, speed) = (&landings[0]["tick"], landings[0]["speed"].as_f64().unwrap());
    let line = format!("tick {tick}, character 1: landed, ground collider 0, speed {speed:.3}\n");
    assert_eq!(folder.run(&format!("events good.replay --character 1 --from {tick} --to {tick}")).out, line);
    assert_eq!(folder.run("events all/cut.replay").code, 4);
}

#[test]
fn every_command_names_the_last_good_tick_of_a_damaged_replay() {
    let (folder, mut bytes) = (Folder::new("damage"), Run::of(130).replay());
    let offset = crate::chunks::join(&crate::chunks::split(&bytes)[..12]).len();
    bytes[offset + 30] ^= 1;
    folder.put("match-0042", &bytes);
    for command in ["verify", "inspect", "events", "trace", "diff good.replay", "rerecord -o new.replay"] {
        let Finished { code, err, .. } = folder.run(&format!("{command} match-0042"));
        assert!(code == 2 && err.contains("its last good tick is 45"), "{command}: {err}");
    }
    let verdict: Value = serde_json::from_str(&folder.run("verify --json match-0042").out).unwrap();
    assert_eq!([&verdict["status"], &verdict["last_good_tick"]], [&json!("damaged"), &json!(45)]);
    assert_eq!(folder.run("trace match-0042").out, folder.run("trace good.replay --to 45").out);
}

#[test]
fn files_are_recognised_by_content_whatever_their_names() {
    let (folder, run) = (Folder::new("content"), Run::of(1));
    let snapshot = run.start().state().to_snapshot();
    for (kind, bytes) in [("replay", run.replay()), ("snapshot", snapshot), ("level", run.level.to_bytes())] {
        for name in ["match-0042", "file.toml", "file.replay", "file.obj"] {
            folder.put(name, &bytes);
            let description: Value = serde_json::from_str(&folder.run(&format!("inspect --json {name}")).out).unwrap();
            assert_eq!(description["kind"], kind, "{name}");
        }
        assert!(folder.run("run file.toml").err.contains(&format!("{kind}, not a scenario")));
    }
}

//! An old file survives a restarted, duplicated, failing or interrupted command.

use crate::Folder;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

const SERVE: &str = "serve walk.toml --listen 127.0.0.1:0 --players 1";

/// A child process that is killed when the test ends.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Starts a server with `options`, and returns it with its address once it is listening.
fn start_server(directory: &Folder, options: &str) -> (Process, String) {
    let mut command = directory.command(&format!("{SERVE} {options}"));
    let mut server = Process(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let mut line = String::new();
    BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    (server, line.trim().strip_prefix("listening on ").expect("the server starts").to_owned())
}

fn read_bytes(directory: &Folder, name: &str) -> Vec<u8> {
    fs::read(directory.0.join(name)).unwrap()
}

#[test]
fn restarting_serve_keeps_each_old_replay_under_the_next_number() {
    let directory = Folder::new("restart");
    directory.exits(0, "run walk.toml --record match.replay");
    let first_match = read_bytes(&directory, "match.replay");
    drop(start_server(&directory, "--record match.replay"));
    assert_eq!(read_bytes(&directory, "match.1.replay"), first_match);

    // The number rises past a gap, so that the order of the names is the order of the matches.
    fs::rename(directory.0.join("match.1.replay"), directory.0.join("match.9.replay")).unwrap();
    let second_match = read_bytes(&directory, "match.replay");
    drop(start_server(&directory, "--record match.replay"));
    assert_eq!(read_bytes(&directory, "match.10.replay"), second_match);
    assert_eq!(directory.names(), ["match.10.replay", "match.9.replay", "match.replay", "walk.toml", "yard.obj"]);
}

#[test]
fn rejoining_keeps_the_old_replay() {
    let directory = Folder::new("rejoin");
    directory.exits(0, "run walk.toml --record client");
    let old_replay = read_bytes(&directory, "client");
    let (_server, address) = start_server(&directory, "--ticks 5");
    let (_, stderr) = directory.exits(0, &format!("join {address} --record client"));
    assert_eq!(read_bytes(&directory, "client.1"), old_replay);
    assert!(stderr.contains("client.1"), "{stderr}");
    assert_eq!(directory.json("verify --json client")["ticks"], 5);
}

#[test]
fn a_second_writer_of_a_live_replay_is_refused() {
    let directory = Folder::new("second");
    directory.exits(0, "run walk.toml --record other.replay");
    let _server = start_server(&directory, "--record match.replay");
    let recorded = read_bytes(&directory, "match.replay");
    for arguments in [
        "run walk.toml --record match.replay",
        "rerecord other.replay -o ./match.replay",
        &format!("{SERVE} --record match.replay"),
    ] {
        assert!(directory.exits(2, arguments).1.contains("is writing this file"), "{arguments}");
    }
    assert_eq!(read_bytes(&directory, "match.replay"), recorded);
    assert_eq!(directory.names(), ["match.replay", "other.replay", "walk.toml", "yard.obj"]);
}

#[test]
fn an_output_replaces_only_a_file_of_its_own_kind() {
    let directory = Folder::new("kinds");
    directory.exits(0, "run walk.toml --record source.replay");
    let producers = [
        ("replay", "run walk.toml --record"),
        ("replay", "rerecord source.replay -o"),
        ("trace", "run walk.toml --trace"),
        ("trace", "trace source.replay -o"),
        ("plot", "run walk.toml --plot"),
        ("level", "bake yard.obj -o"),
    ];
    directory.exits(0, "keygen -o key");
    directory.write("scenario", directory.read("walk.toml"));
    for (kind, command) in producers {
        directory.exits(0, &format!("{command} {kind}"));
    }
    for name in ["key", "scenario", "replay", "trace", "plot", "level"] {
        let contents = read_bytes(&directory, name);
        let others = producers.iter().filter(|(kind, _)| *kind != name).map(|(_, command)| command.to_string());
        for command in others.chain((name != "replay").then(|| format!("{SERVE} --record"))) {
            assert!(directory.exits(2, &format!("{command} {name}")).1.contains("is not a"), "{command} {name}");
        }
        directory.exits(2, &format!("keygen -o {name}"));
        assert_eq!(read_bytes(&directory, name), contents, "{name}");
    }
    for (kind, command) in producers {
        directory.exits(0, &format!("{command} {kind}"));
    }
    assert_eq!(directory.names().len(), 9);
}

#[cfg(unix)]
#[test]
fn a_recorder_that_cannot_write_leaves_the_old_replay() {
    let directory = Folder::new("unwritable");
    directory.exits(0, "run walk.toml --record match.replay");
    let old_replay = read_bytes(&directory, "match.replay");
    for command in ["run walk.toml", SERVE] {
        // With SIGXFSZ ignored, a file size limit of zero makes every write to a file fail, as on a full disk.
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {command} --record match.replay");
        let mut shell = std::process::Command::new("sh");
        let output =
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_surefoot")]).current_dir(&directory.0).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{output:?}");
        assert_eq!(directory.names(), ["match.replay", "walk.toml", "yard.obj"]);
        assert_eq!(read_bytes(&directory, "match.replay"), old_replay);
    }
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_no_temporary_file() {
    use signal_hook::consts::{SIGINT, SIGTERM};
    use std::os::unix::process::ExitStatusExt;

    let directory = Folder::new("signal");
    directory.exits(0, "run walk.toml --plot walk.svg");
    let old_plot = directory.read("walk.svg");
    for signal in [SIGINT, SIGTERM] {
        // The trace fills a pipe that is no longer read, so the run is still in progress when the signal arrives.
        let mut command = directory.command("run walk.toml --ticks 100000 --plot walk.svg --trace -");
        let mut run = Process(command.stdout(Stdio::piped()).spawn().unwrap());
        BufReader::new(run.0.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        assert!(directory.names().iter().any(|name| name.ends_with(".part")));

        let kill = format!("kill -{signal} {}", run.0.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(run.0.wait().unwrap().signal(), Some(signal));
        assert_eq!(directory.names(), ["walk.svg", "walk.toml", "yard.obj"]);
        assert_eq!(directory.read("walk.svg"), old_plot);
    }
}

#[test]
fn the_library_recorder_protects_old_files_too() {
    use surefoot::replay::Recorder;

    let directory = Folder::new("library");
    let scenario = surefoot::scenario::Scenario::load(directory.0.join("walk.toml")).unwrap();
    let create = |name| Recorder::create(directory.0.join(name), scenario.level(), scenario.start());
    assert!(create("yard.obj").err().unwrap().to_string().contains("is not a replay"));
    assert_eq!(directory.read("yard.obj"), crate::YARD);

    let first_recorder = create("match.replay").unwrap();
    assert!(create("match.replay").err().unwrap().to_string().contains("is writing this file"));
    drop(first_recorder.finish().unwrap());
    directory.exits(0, "verify match.replay");
}

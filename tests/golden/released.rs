//! The golden files of every released version, in `replays/vN`, through every command that reads them.
//!
//! The expected values were written by that version's own binary. None of these files is ever regenerated.

use serde_json::Value;
use sha2::{Digest as _, Sha256};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use surefoot::replay::{self, Player};
use surefoot::{Level, SIMULATION_VERSION, Simulation, SnapshotHeader, State};

/// `expected.txt` hashes the columns that every release has, from `tick` to `height`.
const HASHED_COLUMN_COUNT: usize = 11;

/// A line of `expected.txt`.
struct ReleasedReplay {
    version: u32,
    path: PathBuf,
    final_hash: String,
    trace_sha256: String,
}

fn get_directory(version: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("replays/v{version}"))
}

/// Every version before the current one, and the current one too once it is archived.
fn list_versions() -> impl Iterator<Item = u32> {
    (1..SIMULATION_VERSION).chain(Some(SIMULATION_VERSION).filter(|&version| get_directory(version).exists()))
}

fn list_replays() -> Vec<ReleasedReplay> {
    let mut replays = Vec::new();
    for version in list_versions() {
        for line in fs::read_to_string(get_directory(version).join("expected.txt")).unwrap().lines() {
            let [name, final_hash, trace_sha256] = line.split(' ').collect::<Vec<_>>().try_into().unwrap();
            let path = get_directory(version).join(name);
            replays.push(ReleasedReplay {
                version,
                path,
                final_hash: final_hash.into(),
                trace_sha256: trace_sha256.into(),
            });
        }
    }
    assert!(replays.len() >= 5, "version 1 has five replays");
    replays
}

/// Runs the binary, which must succeed, and returns its standard output.
#[track_caller]
fn run_command(name: &str, paths: &[&Path], options: &[&str]) -> Vec<u8> {
    let output = Command::new(env!("CARGO_BIN_EXE_surefoot")).arg(name).args(paths).args(options).output().unwrap();
    assert!(output.status.success(), "{name} {paths:?}: {output:?}");
    output.stdout
}

#[track_caller]
fn run_json_command(name: &str, paths: &[&Path]) -> Value {
    serde_json::from_slice(&run_command(name, paths, &["--json"])).unwrap()
}

#[test]
fn verify_and_inspect_give_the_final_hash_of_the_release() {
    for ReleasedReplay { version, path, final_hash, .. } in list_replays() {
        for command in ["verify", "inspect"] {
            let result = run_json_command(command, &[&path]);
            assert_eq!(result["final_hash"], final_hash, "{command} {path:?}");
            assert_eq!(result["simulation_version"], version, "{command} {path:?}");
        }
    }
}

#[test]
fn trace_gives_the_bytes_of_the_release_in_its_columns() {
    for ReleasedReplay { path, trace_sha256, .. } in list_replays() {
        let trace = String::from_utf8(run_command("trace", &[&path], &[])).unwrap();
        let rows =
            trace.lines().map(|row| row.split(',').take(HASHED_COLUMN_COUNT).collect::<Vec<_>>().join(",") + "\n");
        let digest = Sha256::digest(rows.collect::<String>());
        assert_eq!(digest.iter().map(|byte| format!("{byte:02x}")).collect::<String>(), trace_sha256, "{path:?}");
    }
}

#[test]
fn diff_compares_every_tick() {
    for ReleasedReplay { path, .. } in list_replays() {
        let last_tick = replay::summarize(fs::File::open(&path).unwrap()).unwrap().last_tick;
        assert_eq!(run_json_command("diff", &[&path, &path])["last_tick"], last_tick, "{path:?}");
    }
}

#[test]
fn rerecord_gives_a_current_replay_of_the_same_length_and_level() {
    for ReleasedReplay { path, .. } in list_replays() {
        let old = replay::summarize(fs::File::open(&path).unwrap()).unwrap();
        let verdict = replay::verify(&run_command("rerecord", &[&path], &["-o", "-"])[..]).unwrap();
        assert!(verdict.header.is_current() && verdict.outcome == replay::Outcome::Verified, "{path:?}: {verdict:?}");
        assert_eq!((verdict.last_good_tick(), verdict.header.level), (old.last_tick, old.header.level), "{path:?}");
    }
}

#[test]
fn a_baked_level_keeps_its_fingerprint_through_inspect_bake_and_run() {
    for version in list_versions() {
        let (directory, path) = (tempfile::tempdir().unwrap(), get_directory(version).join("shapes.level"));
        let expected = replay::summarize(fs::File::open(path.with_extension("replay")).unwrap()).unwrap().header.level;
        assert_eq!(run_json_command("inspect", &[&path])["fingerprint"], expected.to_string());
        let baked = run_command("bake", &[&path], &["-o", "-"]);
        assert_eq!(Level::from_bytes(&baked).unwrap().fingerprint(), expected);

        let scenario = directory.path().join("scenario.toml");
        fs::copy(&path, directory.path().join("shapes.level")).unwrap();
        fs::write(&scenario, "ticks = 1\n[[collider]]\nshape = 'file'\npath = 'shapes.level'\n").unwrap();
        let recorded = run_command("run", &[&scenario], &["--record", "-"]);
        let level = replay::Reader::open(&recorded[..]).unwrap().level().clone();
        assert_eq!(level.colliders().len(), Level::from_bytes(&baked).unwrap().colliders().len());
    }
}

#[test]
fn a_snapshot_opens_as_the_last_state_of_its_replay_and_can_be_stepped() {
    for version in list_versions() {
        let path = get_directory(version).join("movers.snapshot");
        let mut player = Player::open(fs::File::open(path.with_extension("replay")).unwrap()).unwrap();
        while player.step().unwrap() {}
        let (bytes, level) = (fs::read(&path).unwrap(), player.simulation().level());
        let state = State::from_snapshot(&bytes, level).unwrap();
        assert_eq!(&state, player.simulation().state());
        assert_eq!(State::from_snapshot(&state.to_snapshot(), level).unwrap(), state);
        assert!(State::from_snapshot(&bytes, &Level::builder().build()).is_err());

        let mut simulation = Simulation::from_state(level.clone(), &state).unwrap();
        simulation.step(&[], &[]);
        simulation.state().validate(level).unwrap();
        assert_eq!(run_json_command("inspect", &[&path])["simulation_version"], version);
        assert_eq!(SnapshotHeader::from_bytes(&state.to_snapshot()).unwrap().simulation_version, SIMULATION_VERSION);
    }
}

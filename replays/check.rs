//! Holds a build to the golden files. Everything is embedded, so it runs where there is no file system.

mod sources;

use surefoot::import::{self, Options};
use surefoot::replay::{self, Outcome, Reader};
use surefoot::{Digest, Level, SIMULATION_VERSION, State};

macro_rules! embedded {
    ($($name:literal),*) => { [$(($name, include_bytes!($name))),*] };
}

/// Each golden file's name and bytes.
pub const GOLDEN: [(&str, &[u8]); 9] = embedded![
    "shapes.replay",
    "movers.replay",
    "actions.replay",
    "imports.replay",
    "modes.replay",
    "modes.snapshot",
    "seats.dump",
    "shapes.level",
    "movers.snapshot"
];

const REGENERATE: &str = "run `cargo run --example regenerate_golden`";

fn golden(name: &str) -> &'static [u8] {
    GOLDEN.iter().find(|(golden, _)| *golden == name).expect("every file that the sources make is embedded").1
}

/// Reads each golden file, makes it again from its source, and gives a line of its hashes or of what is wrong.
pub fn check() -> impl Iterator<Item = Result<String, String>> {
    let golden_lines = sources::files().into_iter().map(|(name, fresh)| {
        let hashes = read(name, golden(name), &fresh).map_err(|error| format!("{name}: {error}"))?;
        if fresh == golden(name) {
            return Ok(format!("{name:<16} {hashes}"));
        }
        Err(format!("{name} is not what its source gives. If a format changed, raise its version. Then {REGENERATE}."))
    });
    golden_lines.chain([check_draco()])
}

/// Draco must give one fingerprint on every little-endian target, and an error on a big-endian one.
fn check_draco() -> Result<String, String> {
    let name = "mound_draco.glb";
    let imported = import::read_bytes(name, include_bytes!("sources/mound_draco.glb"), &Options::default());
    let fingerprint = imported.ok().and_then(|file| file.to_level().ok()).map(|level| level.fingerprint());
    let found = fingerprint.map(|digest| format!("{digest:.16}"));
    let expected = cfg!(target_endian = "little").then_some("a7a69d89d921ae7c");
    if found.as_deref() == expected {
        Ok(format!("{name:<16} as expected"))
    } else {
        Err(format!("{name} gives {found:?}, not {expected:?}"))
    }
}

type Hashes = Result<String, Box<dyn std::error::Error>>;

fn read(name: &str, golden: &[u8], fresh: &[u8]) -> Hashes {
    let line = |level: Digest, state: Digest| format!("level {level:.16}  state {state:.16}");
    if name.ends_with(".level") {
        return Ok(format!("level {:.16}", Level::from_bytes(golden)?.fingerprint()));
    }
    if let Some(scene) = name.strip_suffix(".snapshot") {
        let replay = Reader::open(self::golden(&format!("{scene}.replay")))?;
        return Ok(line(replay.level().fingerprint(), State::from_snapshot(golden, replay.level())?.hash()));
    }
    let verdict = replay::verify(golden)?;
    let (recorded, rebuilt) = (verdict.header.level, replay::summarize(fresh)?.header.level);
    Err(match (verdict.outcome, verdict.hash) {
        (Outcome::Verified, Some(hash)) if rebuilt == recorded => return Ok(line(rebuilt, hash)),
        (Outcome::Verified, _) => format!("its level was {recorded:.16}, but its source now gives {rebuilt:.16}"),
        (Outcome::Mismatch(mismatch), _) => format!(
            "hashes changed, but SIMULATION_VERSION is still {SIMULATION_VERSION}. If that is meant, raise it and \
             {REGENERATE}.\n{mismatch}"
        ),
        (outcome, _) => format!("{outcome:?}: {REGENERATE}"),
    }
    .into())
}

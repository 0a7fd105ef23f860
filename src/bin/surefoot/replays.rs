//! What the commands that read replays have in common.

use crate::failure::{Exit, Failure, InFile, Outcome};
use serde_json::{Value, json};
use std::fs::File;
use std::num::NonZero;
use std::path::Path;
use surefoot::replay::{FORMAT_VERSION, Fields, ReplayError, summarize_until_damage};
use surefoot::{Difference, SIMULATION_VERSION};

/// The option that raises the limits on simulating an untrusted replay.
#[derive(clap::Args)]
pub struct Limits {
    /// Multiply the limits on work and memory, for a trusted replay that exceeds them
    #[arg(long, value_name = "N", default_value = "1")]
    pub limit_scale: NonZero<u32>,
}

/// Says why this build cannot check a replay, and what to do about it.
pub fn other_version(version: u32) -> String {
    format!(
        "recorded by simulation version {version}, which this release (version {SIMULATION_VERSION}) does not know; \
         check it with the release that recorded it or a later one, or play its inputs with `surefoot rerecord`"
    )
}

/// Opens a replay for one of the commands that read them.
pub fn open(path: &Path) -> Outcome<File> {
    File::open(path).in_file(path)
}

/// The exit code that an error in a replay stands for.
pub fn get_exit_code(error: &ReplayError) -> Exit {
    match error {
        ReplayError::Desync { .. } | ReplayError::Edited { .. } => Exit::Differ,
        ReplayError::OtherFormat { found } if *found > FORMAT_VERSION => Exit::OtherVersion,
        _ => Exit::Invalid,
    }
}

/// The message of `error`, and what to do about it.
pub fn describe_error(error: &ReplayError) -> String {
    match error {
        ReplayError::LimitExceeded { .. } => {
            format!("{error}; if you trust the file, raise the limits with --limit-scale")
        }
        _ => error.to_string(),
    }
}

/// The message of `damage`, which follows `last_good_tick`.
pub fn describe_damage(damage: &ReplayError, last_good_tick: u32) -> String {
    format!("{damage}; its last good tick is {last_good_tick}")
}

/// The failure of a command that found `damage` after `last_good_tick` in the replay at `path`.
pub fn fail_at_damage(path: &Path, damage: &ReplayError, last_good_tick: u32) -> Failure {
    Failure::new(get_exit_code(damage), format_args!("{}: {}", path.display(), describe_damage(damage, last_good_tick)))
}

/// Fails with the exit code and the message of an error in the replay at `path`.
pub fn blame(path: &Path, error: &ReplayError) -> Failure {
    // The error has only an offset. A pipe cannot be read again to find the tick.
    if matches!(error, ReplayError::Damaged { .. })
        && path.is_file()
        && let Ok(file) = File::open(path)
        && let Ok((summary, _)) = summarize_until_damage(file)
    {
        return fail_at_damage(path, error, summary.last_tick);
    }
    Failure::new(get_exit_code(error), format_args!("{}: {}", path.display(), describe_error(error)))
}

/// The fields that differ, with each one's two values under the given names.
pub fn fields_as_json(fields: &Fields, [left, right]: [&str; 2]) -> Value {
    let list = |differences: &[Difference]| -> Value {
        let entry = |difference: &Difference| {
            let character = difference.character.map(|id| id.0);
            json!({ "character": character, "field": difference.field, left: difference.left, right: difference.right })
        };
        differences.iter().map(entry).collect()
    };
    json!({ "tick": fields.tick, "movement": list(&fields.movement), "game": list(&fields.game) })
}

/// The failure of a command that has done its work on all that a replay holds, short of an end marker.
pub fn cut_short(path: &Path, tick: u32) -> Failure {
    Failure::new(
        Exit::CutShort,
        format_args!("{}: the replay is cut short; it is valid up to tick {tick}", path.display()),
    )
}

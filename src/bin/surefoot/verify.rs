//! `surefoot verify`.

use crate::content::Content;
use crate::failure::{Exit, Outcome};
use crate::progress;
use crate::replays::{Limits, describe_damage, describe_error, fields_as_json, get_exit_code, other_version};
use crate::signing::read_public_key;
use crate::terminal::{counted, note, print_json, say};
use serde_json::{Value, json};
use std::fs;
use std::io;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use surefoot::replay::{Outcome as Finding, PublicKey, ReplayError, Verdict, Verifier};

/// Re-simulate replays and check every tick and keyframe
#[derive(clap::Args)]
pub struct Arguments {
    /// Replay files, folders to search for them, or `-` for standard input
    #[arg(required = true, value_name = "REPLAY")]
    replays: Vec<PathBuf>,
    /// Print one JSON object for each file
    #[arg(long)]
    json: bool,
    /// How many threads to use [default: one for each core]
    #[arg(long, short = 'j', value_name = "N")]
    threads: Option<NonZero<usize>>,
    /// Require each replay to be signed with this public key, from `surefoot keygen --signing`
    #[arg(long, value_name = "FILE.pub")]
    signed_by: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
}

pub fn execute(arguments: &Arguments) -> Outcome {
    let key = arguments.signed_by.as_deref().map(read_public_key).transpose()?;
    let verifier = Verifier::new().stop_at_damage().limit_scale(arguments.limits.limit_scale);
    let verifier = arguments.threads.map_or(verifier, |threads| verifier.threads(threads));
    let verifier = key.as_ref().map_or(verifier, |key| verifier.signed_by(key));
    let (piped, named): (Vec<_>, Vec<_>) = arguments.replays.iter().partition(|path| *path == Path::new("-"));
    let mut search = Search::default();
    named.into_iter().for_each(|path| search.add(path));

    let bar = progress::bar("verifying", search.files.len() as u64);
    let (mut worst, mut printed) = (None, Ok(()));
    let mut report = |path: &Path, result: Result<Verdict, ReplayError>| {
        worst = worst.into_iter().chain(status(&result).1).min();
        if printed.is_ok() {
            let key = key.as_ref();
            printed = bar.suspend(|| {
                if arguments.json { print_json(&as_json(path, &result, key)) } else { print(path, &result, key) }
            });
        }
        bar.inc(1);
    };
    search.failures.into_iter().for_each(|(path, error)| report(&path, Err(ReplayError::Io(error))));
    piped.first().into_iter().for_each(|path| report(path, verifier.verify(io::stdin())));
    verifier.verify_files(&search.files, |path, result| report(path, result));
    printed?;
    worst.map_or(Ok(()), |exit| Err(exit.into()))
}

/// The replays that some arguments name. A folder that cannot be read does not stop the rest.
#[derive(Default)]
struct Search {
    files: Vec<PathBuf>,
    failures: Vec<(PathBuf, io::Error)>,
}

impl Search {
    fn add(&mut self, path: &Path) {
        if !path.is_dir() {
            return self.files.push(path.to_owned());
        }
        let found_before = self.files.len() + self.failures.len();
        self.add_folder(path);
        if self.files.len() + self.failures.len() == found_before {
            self.failures.push((path.to_owned(), io::Error::other("there are no replays in this folder")));
        }
    }

    fn add_folder(&mut self, folder: &Path) {
        let mut entries = match fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
            Ok(entries) => entries,
            Err(error) => return self.failures.push((folder.to_owned(), error)),
        };
        entries.sort_by_cached_key(fs::DirEntry::file_name);
        for entry in entries {
            // Links to folders are not followed, so a loop of them cannot trap the search.
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                self.add_folder(&entry.path());
            } else if may_be_replay(&entry.path()) {
                self.files.push(entry.path());
            }
        }
    }
}

/// A file that is named like a replay, or cannot be read, must be reported and not passed over.
fn may_be_replay(path: &Path) -> bool {
    let named = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("replay"));
    let has_magic = || Content::identify(path).map_or(true, |content| content == Some(Content::Replay));
    if path.is_file() { named || has_magic() } else { named && !path.exists() }
}

/// The message for a replay that was verified as far as some damage.
fn find_damage(result: &Result<Verdict, ReplayError>) -> Option<String> {
    let verdict = result.as_ref().ok()?;
    Some(describe_damage(&ReplayError::Damaged { offset: verdict.damage_offset? }, verdict.last_good_tick()))
}

fn status(result: &Result<Verdict, ReplayError>) -> (&'static str, Option<Exit>) {
    match result.as_ref().map(|verdict| &verdict.outcome) {
        Ok(_) if find_damage(result).is_some() => ("damaged", Some(Exit::Invalid)),
        Ok(Finding::Verified) => ("ok", None),
        Ok(Finding::Mismatch(_)) => ("mismatch", Some(Exit::Differ)),
        Ok(Finding::OtherVersion) => ("other_version", Some(Exit::OtherVersion)),
        Ok(Finding::CutShort) => ("cut_short", Some(Exit::CutShort)),
        Err(ReplayError::Io(_)) => ("unreadable", Some(Exit::Invalid)),
        Err(ReplayError::Damaged { .. }) => ("damaged", Some(Exit::Invalid)),
        Err(ReplayError::LimitExceeded { .. }) => ("over_limit", Some(Exit::Invalid)),
        Err(error) if get_exit_code(error) == Exit::OtherVersion => ("other_version", Some(Exit::OtherVersion)),
        Err(_) => ("invalid", Some(Exit::Invalid)),
    }
}

fn print(path: &Path, result: &Result<Verdict, ReplayError>, key: Option<&PublicKey>) -> Outcome {
    let path = path.display();
    let checked_verdict = result.as_ref().map_err(describe_error);
    let verdict = match find_damage(result).map_or(checked_verdict, Err) {
        Ok(verdict) => verdict,
        Err(message) => {
            note!("error: {path}: {message}");
            return Ok(());
        }
    };
    // A line break in the name could pass for another file's verdict.
    let checked = match verdict.header.game.as_deref().map(str::escape_debug) {
        Some(game) if verdict.checked_game => format!("; checked movement and the rules of `{game}`"),
        Some(game) => format!("; checked movement only, not the rules of `{game}`"),
        None => String::new(),
    };
    let signed = key.map(|key| format!("; signed by {key:.16}")).unwrap_or_default();
    let (ticks, hash) = (counted(verdict.ticks, "tick"), verdict.hash.unwrap_or_default());
    match &verdict.outcome {
        Finding::Verified => say!("{path}: ok, {ticks}, final hash {hash}{checked}{signed}"),
        Finding::CutShort => {
            say!("{path}: cut short, valid up to tick {}, hash {hash}{checked}{signed}", verdict.last_good_tick())
        }
        Finding::OtherVersion => say!("{path}: {}", other_version(verdict.header.simulation_version)),
        Finding::Mismatch(mismatch) => say!("{path}: mismatch, {mismatch}"),
    }
}

fn as_json(path: &Path, result: &Result<Verdict, ReplayError>, key: Option<&PublicKey>) -> Value {
    let (status, exit) = status(result);
    let code = exit.map_or(0, |exit| exit as u8);
    let mut line =
        json!({ "file": path.to_string_lossy(), "status": status, "code": code, "ticks": 0, "final_hash": null });
    let verdict = match result {
        Ok(verdict) => verdict,
        Err(error) => {
            line["message"] = describe_error(error).into();
            return line;
        }
    };
    line["ticks"] = verdict.ticks.into();
    line["first_tick"] = verdict.first_tick.into();
    if verdict.outcome != Finding::OtherVersion {
        line["last_good_tick"] = verdict.last_good_tick().into();
    }
    if let Some(message) = find_damage(result) {
        line["message"] = message.into();
        return line;
    }
    line["final_hash"] = verdict.hash.map(|hash| hash.to_string()).into();
    line["history_hash"] = verdict.history_hash.map(|hash| hash.to_string()).into();
    line["signed_by"] = key.filter(|_| verdict.hash.is_some()).map(ToString::to_string).into();
    line["simulation_version"] = verdict.header.simulation_version.into();
    line["level"] = verdict.header.level.to_string().into();
    line["game"] = verdict.header.game.clone().into();
    line["checked"] = match verdict.outcome {
        Finding::OtherVersion => json!([]),
        _ if verdict.checked_game => json!(["movement", "game"]),
        _ => json!(["movement"]),
    };
    if let Finding::Mismatch(mismatch) = &verdict.outcome {
        line["first_bad_tick"] = mismatch.tick.into();
        line["message"] = mismatch.fault.to_string().into();
        line["fields"] =
            mismatch.fields.as_ref().map(|fields| fields_as_json(fields, ["recorded", "simulated"])).into();
    }
    line
}

//! `surefoot inspect`.

use crate::content::Content;
use crate::failure::{Exit, Failure, InFile, Outcome};
use crate::replays;
use crate::source::{ImportOptions, LevelSource};
use crate::terminal::{print_json, say};
use serde_json::{Map, Value, json};
use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use surefoot::import::{Counts, Imported, Part};
use surefoot::math::{Bounds, Vec3};
use surefoot::replay::{self, Header, Summary};
use surefoot::scenario::{Role, Scenario};
use surefoot::{Digest, Level, SnapshotHeader};

/// Describe a replay, a snapshot, a scenario or a level file
#[derive(clap::Args)]
pub struct Arguments {
    /// A replay, a snapshot, a scenario (.toml), or an OBJ, glTF, Quake map, heightmap or baked level
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: ImportOptions,
}

/// Past this many, names are only counted. JSON has them all.
const NAMES_SHOWN: usize = 12;

/// The same facts for a person and for a program.
#[derive(Default)]
struct Description {
    lines: Vec<(String, String)>,
    json: Map<String, Value>,
}

impl Description {
    fn line(&mut self, key: &str, text: impl Display) {
        self.lines.push((key.replace('_', " "), text.to_string().replace('\n', "\\n")));
    }

    fn data(&mut self, key: &str, value: impl Into<Value>) {
        self.json.insert(key.into(), value.into());
    }

    fn fact(&mut self, key: &str, value: impl Display + Into<Value>) {
        self.line(key, &value);
        self.data(key, value);
    }

    fn optional(&mut self, key: &str, text: Option<String>) {
        text.iter().for_each(|text| self.line(key, text));
        self.data(key, text);
    }

    fn print(self, as_json: bool) -> Outcome {
        if as_json {
            return print_json(&self.json.into());
        }
        let width = self.lines.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        self.lines.iter().try_for_each(|(label, text)| say!("{label:width$}  {text}"))
    }

    /// A person is not told of what there is none of.
    fn count(&mut self, key: &str, count: usize) {
        if count > 0 { self.fact(key, count) } else { self.data(key, count) }
    }
}

pub fn execute(Arguments { file: path, json, options }: &Arguments) -> Outcome {
    let mut description = Description::default();
    let content = Content::identify(path).in_file(path)?;
    // The name counts too, so that a replay whose first bytes are damaged is reported as one.
    let is_named_replay = path.extension().is_some_and(|extension| extension == "replay" || extension == "dump");
    if content.map_or(is_named_replay, |content| content == Content::Replay) {
        options.refuse_for(path)?;
        let (summary, damage) =
            replay::summarize_until_damage(replays::open(path)?).map_err(|error| replays::blame(path, &error))?;
        describe_replay(&mut description, &summary);
        description.print(*json)?;
        return match damage {
            Some(damage) => Err(replays::fail_at_damage(path, &damage, summary.last_tick)),
            None => judge(&summary, path),
        };
    }
    if content == Some(Content::Snapshot) {
        options.refuse_for(path)?;
        describe_snapshot(&mut description, &SnapshotHeader::from_bytes(&fs::read(path).in_file(path)?).in_file(path)?);
        return description.print(*json);
    }
    match options.load(path)? {
        LevelSource::Scenario(scenario) => describe_scenario(&mut description, &scenario),
        LevelSource::File(file) => describe_file(&mut description, &file, path)?,
    }
    description.print(*json)
}

fn describe_snapshot(description: &mut Description, header: &SnapshotHeader) {
    description.fact("kind", "snapshot");
    description.fact("format_version", header.format_version);
    description.fact("simulation_version", header.simulation_version);
    description.fact("tick_rate", header.tick_rate);
    description.fact("tick", header.tick);
    description.fact("fingerprint", header.level.to_string());
}

fn describe_replay(description: &mut Description, summary: &Summary) {
    let Header { format_version, simulation_version, tick_rate, level, dump, game, tuning, signer, .. } =
        &summary.header;
    description.fact("kind", if *dump { "dump" } else { "replay" });
    description.fact("format_version", *format_version);
    description.fact("simulation_version", *simulation_version);
    description.optional("game", game.clone());
    description.optional("tuning", tuning.map(|digest| digest.to_string()));
    description.optional("claimed_signer", signer.map(|key| Digest(key).to_string()));
    description.fact("tick_rate", *tick_rate);
    description.fact("ticks", summary.last_tick - summary.first_tick);
    description.fact("first_tick", summary.first_tick);
    description.fact("keyframes", summary.keyframes);
    description.fact("bytes", summary.bytes);
    description.fact("level_bytes", summary.level_bytes);
    description.fact("fingerprint", level.to_string());
    description.fact("complete", summary.final_hash.is_some());
    description.optional("final_hash", summary.final_hash.map(|hash| hash.to_string()));
}

fn judge(Summary { header, final_hash, last_tick, .. }: &Summary, path: &Path) -> Outcome {
    let (exit, cause) = match final_hash {
        _ if !header.is_supported() => (Exit::OtherVersion, replays::other_version(header.simulation_version)),
        None => (Exit::CutShort, format!("the replay is cut short; its checksums hold up to tick {last_tick}")),
        Some(_) => return Ok(()),
    };
    Err(Failure::new(exit, format_args!("{}: {cause}", path.display())))
}

fn describe_scenario(description: &mut Description, scenario: &Scenario) {
    description.fact("kind", "scenario");
    description.fact("tick_rate", scenario.start().tick_rate());
    description.fact("ticks", scenario.ticks());
    for (key, role) in [("characters", Role::Character), ("bots", Role::Bot), ("props", Role::Prop)] {
        description.count(key, scenario.cast().iter().filter(|member| member.role == role).count());
    }
    describe_level(description, scenario.level(), &Imported::from(scenario.level()));
}

fn describe_file(description: &mut Description, file: &Imported, path: &Path) -> Outcome {
    description.fact("kind", "level");
    description.fact("format", file.format.to_string());
    describe_level(description, &file.to_level().in_file(path)?, file);
    file.dropped.listed().for_each(|(what, count)| description.line("dropped", format_args!("{what}: {count}")));
    description.data(
        "dropped",
        Value::from_iter(file.dropped.listed().map(|(what, count)| (what.replace([' ', '-'], "_"), count))),
    );
    let warnings: Vec<String> = file.warnings().iter().map(ToString::to_string).collect();
    warnings.iter().for_each(|warning| description.line("warning", warning));
    description.data("warnings", warnings);
    Ok(())
}

fn describe_level(description: &mut Description, level: &Level, file: &Imported) {
    let bounds = file.bounds();
    if let Some(bounds @ Bounds { min, max }) = bounds {
        let (size, point) = (bounds.size(), |Vec3 { x, y, z }| format!("({x:.2}, {y:.2}, {z:.2})"));
        description.line("size", format_args!("{:.2} × {:.2} × {:.2} m (x, y, z; y is up)", size.x, size.y, size.z));
        description.line("bounds", format_args!("{} to {}", point(min), point(max)));
    }
    description.data("bounds", bounds.map(|Bounds { min, max }| json!({ "min": min.to_f64(), "max": max.to_f64() })));

    let Counts { triangles, brushes, sensors, samples, .. } = file.counts;
    description.fact("colliders", level.colliders().len());
    let counts = [
        ("triangles", triangles),
        ("brushes", brushes),
        ("samples", samples),
        ("sensors", sensors),
        ("volumes", level.colliders().iter().filter(|collider| collider.surface.volume.is_some()).count()),
        ("movers", level.movers().len()),
        ("spawn_points", level.spawn_points().len()),
        ("entities", level.entities().len()),
    ];
    counts.into_iter().for_each(|(key, count)| description.count(key, count));

    let mut names: Vec<&str> = file.parts.iter().flat_map(Part::names).collect();
    names.retain(|name| !name.is_empty());
    names.sort_unstable();
    names.dedup();
    match names.split_at(names.len().min(NAMES_SHOWN)) {
        ([], _) => {}
        (all, []) => description.line("names", all.join(", ")),
        (first, rest) => description.line("names", format_args!("{} and {} more", first.join(", "), rest.len())),
    }
    description.data("names", names);
    description.fact("fingerprint", level.fingerprint().to_string());
}

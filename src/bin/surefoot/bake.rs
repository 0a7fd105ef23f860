//! `surefoot bake`.

use crate::failure::{InFile, Outcome};
use crate::output::Outputs;
use crate::progress;
use crate::source::{ImportOptions, LevelSource};
use crate::terminal::{counted, note};
use std::path::PathBuf;

/// Turn a level file, or a scenario's colliders, into the exact integer level that peers share
#[derive(clap::Args)]
pub struct Arguments {
    /// An OBJ, glTF, Quake map, heightmap or scenario
    level: PathBuf,
    /// Where to write the baked level, usually NAME.level
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    options: ImportOptions,
}

pub fn execute(Arguments { level: path, output, options }: &Arguments) -> Outcome {
    let source = options.load(path)?;
    let mut outputs = Outputs::sparing(match &source {
        LevelSource::Scenario(scenario) => scenario.files(),
        LevelSource::File(file) => &file.files,
    });
    let output = outputs.create(output, crate::output::LEVEL)?;
    if let LevelSource::File(file) = &source {
        file.warnings().iter().for_each(|warning| note!("warning: {}: {warning}", path.display()));
        file.dropped.listed().for_each(|(what, count)| note!("dropped {what}: {count}"));
    }

    let spinner = progress::spinner("baking");
    let level = match source {
        LevelSource::Scenario(scenario) => scenario.level().clone(),
        LevelSource::File(file) => file.to_level().in_file(path)?,
    };
    let bytes = level.to_bytes();
    spinner.finish_and_clear();
    output.finish_with(&bytes)?;
    let (colliders, size) = (counted(level.colliders().len(), "collider"), counted(bytes.len(), "byte"));
    outputs.summarise(format_args!("{colliders}, {size}\nfingerprint {}", level.fingerprint()))
}

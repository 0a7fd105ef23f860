//! The arguments that name a scenario or a level file, shared by the commands that read one.

use crate::content::Content;
use crate::failure::{Failure, InFile, Outcome};
use crate::progress;
use crate::terminal::note;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::path::{Path, PathBuf};
use surefoot::import::{self, GameMode, Imported, Options};
use surefoot::scenario::Scenario;
use surefoot::schema::Choice;

#[derive(clap::Args, Clone)]
pub struct Source {
    /// The scenario's TOML file
    #[arg(value_name = "SCENARIO")]
    pub path: PathBuf,
    /// Simulate this many ticks, whatever the scenario says
    #[arg(long, value_name = "N")]
    pub ticks: Option<u32>,
}

impl Source {
    pub fn load(&self) -> Outcome<Scenario> {
        let mut scenario = load_scenario(&self.path)?;
        self.ticks.into_iter().for_each(|ticks| scenario.set_ticks(ticks));
        Ok(scenario)
    }
}

/// Loads a scenario, and prints its warnings.
pub fn load_scenario(path: &Path) -> Outcome<Scenario> {
    if let Ok(Some(content)) = Content::identify(path) {
        return Err(format!("this is a {content}, not a scenario")).in_file(path);
    }
    let spinner = progress::spinner("loading");
    let scenario = Scenario::load(path).map_err(Failure::invalid)?;
    spinner.finish_and_clear();
    scenario.warnings().iter().for_each(|(file, warning)| note!("warning: {}: {warning}", file.display()));
    Ok(scenario)
}

/// What a level file cannot say for itself.
#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
#[command(next_help_heading = "For a level file")]
pub struct ImportOptions {
    /// Metres to one of the file's units [default: 1, or 1/32 for a .map]
    #[arg(long, value_name = "METRES")]
    scale: Option<f64>,
    /// The distance between a heightmap's samples: one number, or X,Z
    #[arg(long, value_name = "METRES", value_parser = cell_size)]
    cell_size: Option<[f64; 2]>,
    /// The height of full white in a heightmap
    #[arg(long, value_name = "METRES")]
    max_height: Option<f64>,
    /// The samples in each row of a raw heightmap that is not square
    #[arg(long, value_name = "N")]
    columns: Option<usize>,
    /// Accept up to this many triangles from meshes and patches
    #[arg(long, value_name = "N")]
    max_triangles: Option<usize>,
    /// Import only the entities of a .map that exist in this mode
    #[arg(long, value_name = "MODE", value_parser = create_game_mode_parser())]
    game_mode: Option<GameMode>,
    /// Make every mesh of a glTF collide, even if the file marks its collision geometry
    #[arg(long)]
    all_meshes: bool,
}

fn create_game_mode_parser() -> impl TypedValueParser<Value = GameMode> {
    PossibleValuesParser::new(GameMode::NAMES).try_map(|name| GameMode::from_name(&name).ok_or("unknown mode"))
}

fn cell_size(text: &str) -> Result<[f64; 2], std::num::ParseFloatError> {
    let (x, z) = text.split_once(',').unwrap_or((text, text));
    Ok([x.trim().parse()?, z.trim().parse()?])
}

/// A file that holds a level.
pub enum LevelSource {
    Scenario(Box<Scenario>),
    File(Box<Imported>),
}

impl ImportOptions {
    /// Reads a baked level whatever its name, a `.toml` as a scenario, and anything else as a level file.
    pub fn load(&self, path: &Path) -> Outcome<LevelSource> {
        let content = Content::identify(path).unwrap_or_default();
        if let Some(content @ (Content::Replay | Content::Snapshot)) = content {
            return Err(format!("this is a {content}, not a scenario or a level file")).in_file(path);
        }
        if content.is_none() && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            self.refuse_for(path)?;
            return load_scenario(path).map(Box::new).map(LevelSource::Scenario);
        }
        let (Self { scale, cell_size, max_height, columns, max_triangles, game_mode, all_meshes }, _spinner) =
            (*self, progress::spinner("loading"));
        let file = import::read_file(
            path,
            &Options { scale, cell_size, max_height, columns, max_triangles, game_mode, all_meshes },
        );
        file.map(Box::new).map(LevelSource::File).map_err(Failure::invalid)
    }

    /// Fails if any option is set, as none applies to `path`.
    pub fn refuse_for(&self, path: &Path) -> Outcome {
        if *self == Self::default() { Ok(()) } else { Err("only a level file takes import options").in_file(path) }
    }
}

//! [`Scenario`], and how it is loaded from TOML.

use super::cast::Cast;
use super::controller::Controller;
use super::document::{Keys, Read, Table};
use super::error::Mistake;
use super::stage::Stage;
use super::{Cause, Cues, MAX_TEXT_BYTES, MAX_VALUES, Member, ScenarioError, Script, commands};
use crate::import::{DecodedText, ImportError, Imported, Options, Warning, decode_text};
use crate::limits::MAX_TICK_RATE;
use crate::math::{Direction, Vec3};
use crate::{Level, LevelBuilder, Settings, Simulation, State};
use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use std::fs::File;
use std::io::Read as _;
use std::path::{Path, PathBuf};
use toml::de::DeTable;

const DEFAULT_TICK_RATE: u32 = 60;
const DEFAULT_SECONDS: u32 = 10;
const KEYS: Keys =
    &["tick_rate", "ticks", "controller", "collider", "shape", "spawn_point", "character", "bots", "prop", "command"];

/// A level, a starting state, and what happens on each tick.
#[derive(Clone, Debug)]
pub struct Scenario {
    level: Level,
    start: State,
    stated_ticks: Option<u32>,
    controller: Controller,
    cast: Vec<Member>,
    script: Script,
    files: Vec<PathBuf>,
    warnings: Vec<(PathBuf, Warning)>,
}

impl Scenario {
    /// Reads a scenario from its text. It needs no file system, and so refuses `shape = "file"`.
    pub fn parse(text: &str) -> Result<Self, ScenarioError> {
        Self::from_text(text, Stage::default())
    }

    /// Like [`Self::parse`], from the contents of a file: UTF-8, or UTF-16 with a byte-order mark.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ScenarioError> {
        Self::decode(bytes, Stage::default())
    }

    /// Reads a scenario's file, and the level files that it refers to.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ScenarioError> {
        let path = path.as_ref();
        let scenario = read_bytes(path).and_then(|bytes| Self::decode(&bytes, Stage::beside(path)));
        scenario.map_err(|error| ScenarioError { file: Some(path.into()), ..error })
    }

    /// Like [`Self::from_bytes`], for level files that are not in a file system. `importer` reads the `path` of each
    /// `shape = "file"`. The scenario's colliders and spawn points are added after those already in `builder`.
    pub fn from_bytes_with_importer(
        bytes: &[u8],
        builder: LevelBuilder,
        importer: impl Fn(&Path, &Options) -> Result<Imported, ImportError> + 'static,
    ) -> Result<Self, ScenarioError> {
        Self::decode(bytes, Stage { builder, folder: Some((PathBuf::new(), Box::new(importer))), ..Stage::default() })
    }

    /// The `path` of each level file that the scenario in `bytes` refers to. It reads none of them.
    pub fn list_level_paths(bytes: &[u8]) -> Result<Vec<String>, ScenarioError> {
        read_document(&decode_source(bytes)?, |root| {
            root.tables("collider")?
                .into_iter()
                .filter_map(|table| table.node("path"))
                .map(|node| node.read::<&str>().map(String::from))
                .collect()
        })
    }

    fn decode(bytes: &[u8], stage: Stage) -> Result<Self, ScenarioError> {
        Self::from_text(&decode_source(bytes)?, stage)
    }

    fn from_text(text: &str, stage: Stage) -> Result<Self, ScenarioError> {
        read_document(text, |root| Self::read(root, stage))
    }

    fn read(root: Table<'_>, mut stage: Stage) -> Read<Self> {
        root.allow(&[KEYS])?;
        let tick_rate = match root.node("tick_rate") {
            Some(node) => node.whole(1..=MAX_TICK_RATE.into())? as u32,
            None => DEFAULT_TICK_RATE,
        };
        let stated_ticks = root.get("ticks")?;
        stage.read(root)?;
        let level = stage.builder.build();
        let simulation = Simulation::new(level.clone(), tick_rate).map_err(|error| root.mistake(error))?;
        let mut cast = Cast::new(simulation);
        let controller = Controller::default().overridden_in(root, tick_rate)?;
        cast.read(root, controller)?;
        commands::read(root, &stage.named_shapes, &mut cast)?;
        let Cast { simulation, members, timeline, .. } = cast;
        let (start, script) = (simulation.state().clone(), Script::new(timeline));
        let Stage { files, warnings, .. } = stage;
        Ok(Self { level, start, stated_ticks, controller, cast: members, script, files, warnings })
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The state at tick 0.
    pub fn start(&self) -> &State {
        &self.start
    }

    /// How many ticks it lasts: ten seconds' worth, unless it says.
    pub fn ticks(&self) -> u32 {
        self.stated_ticks.unwrap_or(DEFAULT_SECONDS * self.start.tick_rate())
    }

    /// How many ticks it says that it lasts, if it does.
    pub fn stated_ticks(&self) -> Option<u32> {
        self.stated_ticks
    }

    /// Makes it last another number of ticks. Past the last input, every character holds what it has and bots go on.
    pub fn set_ticks(&mut self, ticks: u32) {
        self.stated_ticks = Some(ticks);
    }

    /// The settings of its top-level `[controller]` table.
    pub fn settings(&self) -> &Settings {
        &self.controller.settings
    }

    /// The up direction that its `[controller]` gives a character at `position`, or `None` at the centre that up follows.
    pub fn compute_up(&self, position: Vec3) -> Option<Direction> {
        self.controller.compute_up(position)
    }

    /// Its characters, then its bots, then its props. Each one's index is its id.
    pub fn cast(&self) -> &[Member] {
        &self.cast
    }

    /// Every file that loading it read, its own first.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// What the author should check in the level files, each with its file.
    pub fn warnings(&self) -> &[(PathBuf, Warning)] {
        &self.warnings
    }

    /// A new simulation at tick 0.
    pub fn simulation(&self) -> Simulation {
        Simulation::from_state(self.level.clone(), &self.start).expect("the start was made on this level")
    }

    /// What gives each tick its inputs and commands.
    pub fn script(&self) -> Script {
        self.script.clone()
    }

    /// Plays the scenario through once, and keeps every tick's inputs and commands.
    pub fn rehearse(&self) -> Vec<Cues> {
        let (mut simulation, mut script) = (self.simulation(), self.script());
        let play = |_| {
            let cues = script.cues(simulation.state());
            simulation.step(&cues.inputs, &cues.commands);
            cues.clone()
        };
        (0..self.ticks()).map(play).collect()
    }
}

fn decode_source(bytes: &[u8]) -> Result<Cow<'_, str>, ScenarioError> {
    if bytes.len() > MAX_TEXT_BYTES {
        return Err(Cause::TooLong.into());
    }
    let DecodedText { text, is_lossy } = decode_text(bytes);
    if is_lossy {
        // Two names that differ only in the lost characters would become one.
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        return Err(Mistake::at(offset, Cause::NotUtf8).in_text(&text));
    }
    Ok(text)
}

/// Parses `text` as TOML, and passes its root table to `read`.
fn read_document<T>(text: &str, read: impl FnOnce(Table<'_>) -> Read<T>) -> Result<T, ScenarioError> {
    if text.len() > MAX_TEXT_BYTES || text.bytes().filter(|&byte| byte == b',').count() > MAX_VALUES {
        return Err(Cause::TooLong.into());
    }
    let root = DeTable::parse(text).map_err(|error| syntax_mistake(error, text).in_text(text))?.into_inner();
    if root.is_empty() {
        return Err(Cause::Empty.into());
    }
    read(Table::root(&root)).map_err(|mistake| mistake.in_text(text))
}

/// Text pasted from a page or a word processor has spaces, quotes and signs that only look right.
fn syntax_mistake(error: toml::de::Error, text: &str) -> Mistake {
    let offset = error.span().map_or(0, |span| span.start);
    match text.get(offset..).and_then(|rest| rest.chars().next()) {
        Some(found) if !found.is_ascii() && !found.is_alphanumeric() => Mistake::at(offset, Cause::Typographic(found)),
        _ => Mistake::at(offset, Cause::Syntax(error)),
    }
}

/// Reads at most one byte more than [`MAX_TEXT_BYTES`].
fn read_bytes(path: &Path) -> Result<Vec<u8>, ScenarioError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(Cause::from)?;
    Ok(bytes)
}

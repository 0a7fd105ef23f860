//! Mistakes in a scenario, and where they are.

use super::limits::{MAX_TEXT_BYTES, MAX_VALUES};
use crate::import::ImportError;
use crate::limits::OutOfRange;
use crate::schema::SchemaError;
use crate::{LevelError, Refusal, SettingsError, ShapeError};
use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use std::path::PathBuf;

/// What is wrong with a scenario.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Cause {
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    #[error("the scenario has over {} MiB or {MAX_VALUES} values; put large geometry in a level file", MAX_TEXT_BYTES >> 20)]
    TooLong,
    #[error("the text is not UTF-8; save the file with that encoding")]
    NotUtf8,
    #[error("the scenario is empty")]
    Empty,
    #[error("the character U+{:04X} cannot stand here; retype it as a plain space, quote or sign", u32::from(*.0))]
    Typographic(char),
    #[error("{}", .0.message())]
    Syntax(toml::de::Error),
    #[error("unknown key `{}`{}", .0.found, .0.hint())]
    UnknownKey(Unknown),
    #[error("there is no {what} `{}`{}", .name.found, .name.hint())]
    UnknownName { what: &'static str, name: Unknown },
    #[error("there is no {what} {index}: there are {count}, counted from 0")]
    UnknownIndex { what: &'static str, index: usize, count: usize },
    #[error("there is already a {what} named `{name}`")]
    RepeatedName { what: &'static str, name: String },
    #[error("`{0}` is missing")]
    Missing(&'static str),
    #[error("`{key}` needs {expected} here")]
    Expected { key: String, expected: &'static str },
    #[error("`{key}` needs a whole number from {min} to {max} here")]
    ExpectedWhole { key: String, min: u64, max: u64 },
    #[error("`{0}` and `{1}` cannot be used together")]
    Conflict(&'static str, &'static str),
    #[error("this row has {found} heights, but the first has {expected}")]
    RaggedRow { expected: usize, found: usize },
    #[error("tick {tick} is listed after tick {previous}; inputs must be in order")]
    InputOrder { tick: u32, previous: u32 },
    #[error("there are more than {} characters, bots and props", crate::limits::MAX_CHARACTERS)]
    TooManyCharacters,
    #[error("there are more than {} different sets of settings", crate::limits::MAX_PROFILES)]
    TooManyProfiles,
    #[error("a scenario that is not loaded from a file cannot refer to one")]
    NoFiles,
    #[error(transparent)]
    Import(#[from] ImportError),
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error(transparent)]
    Schema(#[from] SchemaError),
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error(transparent)]
    Level(#[from] LevelError),
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl Cause {
    /// The key that the cause is about, if it names one.
    pub(super) fn key(&self) -> Option<&'static str> {
        match self {
            Self::OutOfRange(error) | Self::Level(LevelError::OutOfRange(error)) => Some(error.field),
            Self::Shape(ShapeError::Dimension { name, .. }) => Some(name),
            Self::Shape(ShapeError::CellSize(_)) => Some("cell_size"),
            Self::Shape(ShapeError::IndexOutOfRange { .. }) => Some("triangles"),
            Self::Shape(ShapeError::HoleOutOfRange { .. }) => Some("holes"),
            _ => None,
        }
    }
}

/// A word that is not among those that could stand in its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unknown {
    /// What was written.
    pub found: String,
    /// What could have been.
    pub known: Vec<String>,
}

impl Unknown {
    pub(super) fn new<'a>(found: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let mut known: Vec<String> = known.into_iter().filter(|word| !word.is_empty()).map(String::from).collect();
        known.sort_unstable();
        known.dedup();
        Self { found: found.into(), known }
    }

    /// The known word that was probably meant.
    pub fn suggestion(&self) -> Option<&str> {
        let found: String = self.found.chars().take(100).flat_map(char::to_lowercase).collect();
        let scored = self.known.iter().map(|word| (strsim::jaro_winkler(&found, &word.to_lowercase()), word.as_str()));
        scored.filter(|(likeness, _)| *likeness > 0.8).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, word)| word)
    }

    fn hint(&self) -> String {
        match self.suggestion() {
            Some(word) => format!("; did you mean `{word}`?"),
            None if (1..=40).contains(&self.known.len()) => format!("; expected one of: {}", self.known.join(", ")),
            None => String::new(),
        }
    }
}

/// A cause, and the offset in the text that it points at.
pub(super) struct Mistake {
    pub offset: usize,
    pub cause: Box<Cause>,
}

impl Mistake {
    pub fn at(offset: usize, cause: impl Into<Cause>) -> Self {
        Self { offset, cause: Box::new(cause.into()) }
    }

    pub fn in_text(self, text: &str) -> ScenarioError {
        ScenarioError { file: None, place: Some(Place::of(self.offset, text)), cause: self.cause }
    }
}

/// A place in a scenario's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The text of the line just before the place, and from it on. A line may be a whole mesh long.
    context: [String; 2],
}

impl Place {
    const CONTEXT: usize = 50;

    fn of(offset: usize, text: &str) -> Self {
        let (before, after) = text.split_at(text.floor_char_boundary(offset));
        let start = before.rsplit('\n').next().unwrap_or_default().trim_start_matches('\u{feff}');
        let (rest, width) = (after.lines().next().unwrap_or_default(), start.chars().count());
        let shown = |text: &str, skipped| {
            text.chars().skip(skipped).take(Self::CONTEXT).map(|c| if c.is_control() { ' ' } else { c }).collect()
        };
        let context = [shown(start, width.saturating_sub(Self::CONTEXT)), shown(rest, 0)];
        Self { line: before.matches('\n').count() + 1, column: width + 1, context }
    }
}

/// Why a scenario was refused. It prints as `file:line:column: cause`, and then quotes the line.
#[derive(Debug)]
pub struct ScenarioError {
    /// The scenario's file, if it came from one.
    pub file: Option<PathBuf>,
    /// Where the mistake is, unless it is the file as a whole.
    pub place: Option<Place>,
    /// What the mistake is.
    pub cause: Box<Cause>,
}

impl From<Cause> for ScenarioError {
    fn from(cause: Cause) -> Self {
        Self { file: None, place: None, cause: Box::new(cause) }
    }
}

impl fmt::Display for ScenarioError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, cause) = (self.file.as_deref().unwrap_or("scenario".as_ref()).display(), &self.cause);
        let Some(Place { line, column, context: [before, after] }) = &self.place else {
            return write!(formatter, "{file}: {cause}");
        };
        let indent = before.chars().count();
        write!(formatter, "{file}:{line}:{column}: {cause}\n  | {before}{after}\n  | {:indent$}^", "")
    }
}

impl core::error::Error for ScenarioError {}

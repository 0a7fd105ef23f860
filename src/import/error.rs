//! Why a file was refused, and where.

use super::Format;
use crate::limits::WORLD_EXTENT;
use crate::{LevelError, ShapeError};
use alloc::boxed::Box;
use alloc::string::String;
use core::fmt;

/// Why a file was refused, and where. Text from the file is escaped in the message, so it is safe on a terminal.
#[derive(Debug)]
pub struct ImportError {
    /// The file's path or name.
    pub file: String,
    /// Where in the file, if the fault has a place.
    pub place: Option<Place>,
    /// What is wrong.
    pub cause: Box<Cause>,
}

impl fmt::Display for ImportError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some(place) => write!(formatter, "{}: {place}: {}", self.file, self.cause),
            None => write!(formatter, "{}: {}", self.file, self.cause),
        }
    }
}

impl core::error::Error for ImportError {}

/// A place in a level file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A line, from 1.
    Line(usize),
    /// A brush of a `.map`. Both numbers are from 0, as in the comments that editors write.
    Brush {
        /// Which entity of the map.
        entity: usize,
        /// Which brush of the entity.
        brush: usize,
    },
    /// An entry of a list, from 0: a `.map`'s entity, or a glTF's node, mesh, accessor or buffer.
    Item(&'static str, usize),
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(formatter, "line {line}"),
            Self::Brush { entity, brush } => write!(formatter, "entity {entity}, brush {brush}"),
            Self::Item(kind, index) => write!(formatter, "{kind} {index}"),
        }
    }
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Cause {
    #[error("cannot be read: {0}")]
    Io(#[from] std::io::Error),
    #[error("this is not a regular file")]
    NotAFile,
    #[error("the file is empty")]
    EmptyFile,
    #[error(
        "this is not a baked level, and its name does not end in .obj, .gltf, .glb, .map, .png, .tif, .tiff, .r16, .raw or .r32"
    )]
    UnknownFormat,
    #[error("`{option}` does not apply to this {format}")]
    MisplacedOption { option: &'static str, format: Format },
    #[error("`{option}` is {value:?}, but must be a finite number above 0")]
    OptionNotPositive { option: &'static str, value: f64 },
    #[error("there are more than {limit} {what}")]
    TooMany { what: &'static str, limit: usize },
    #[error("there are more than {limit} triangles, counting every instance; simplify it, or raise `max_triangles`")]
    TooManyTriangles { limit: usize },
    #[error("there is nothing to collide with: no face with an area, and no brush with a volume")]
    NoGeometry,
    #[error("the point {0:?} is not finite, or is beyond the world's {WORLD_EXTENT} m")]
    PointOutOfRange([f64; 3]),
    #[error("{what} is cut short")]
    Truncated { what: &'static str },

    #[error("{0:?} is not a finite number")]
    NotANumber(String),
    #[error("{0:?} has a comma; write decimals with a point, and put only spaces between numbers")]
    CommaInNumber(String),
    #[error("expected {needed} {what}, but found {found}")]
    TooFew { what: &'static str, needed: usize, found: usize },
    #[error("{0:?} is not an OBJ statement")]
    NotAStatement(String),
    #[error("{0:?} is not a vertex number")]
    NotAnIndex(String),
    #[error("vertex {index} is out of range: there are {vertices}, counted from {first}")]
    IndexOutOfRange { index: i64, vertices: usize, first: usize },

    #[error("this is not a valid Quake map: {}", .0.escape_debug())]
    MapSyntax(String),
    #[error("the brush is open: its faces do not enclose it")]
    OpenBrush,

    #[error("the glTF's JSON is invalid: {0}")]
    Json(#[from] serde_json::Error),
    #[error("this is glTF version {0:?}, but only version 2 is read")]
    GltfVersion(String),
    #[error("it needs the extension {0:?}, which is not supported; export it without that")]
    UnsupportedExtension(String),
    #[error("there is no {kind} {index}")]
    Missing { kind: &'static str, index: usize },
    #[error("its `{field}` is not valid here")]
    InvalidField { field: &'static str },
    #[error("it has two parents, or is its own ancestor")]
    NodeReachedTwice,
    #[error("it reaches past the end of its {0}")]
    Overrun(&'static str),
    #[error("the path {0:?} leaves the level's folder")]
    PathLeavesFolder(String),
    #[error("{path:?}: {cause}")]
    ExternalBuffer { path: String, cause: Box<Cause> },
    #[error("the file {0:?} was not given with the glTF")]
    BufferNotGiven(String),
    #[error("its {codec} data cannot be decoded: {}", .message.escape_debug())]
    Compression { codec: &'static str, message: String },
    #[error("the collision shape type {0:?} is not supported; replace it, or set `all_meshes`")]
    UnsupportedShape(String),

    #[error("the PNG is invalid or cut short: {0}")]
    Png(Box<dyn core::error::Error + Send + Sync>),
    #[error("the TIFF cannot be read: {}", .0.escape_debug())]
    Tiff(String),
    #[error("the sample at column {column}, row {row} has no data; fill the gaps before importing")]
    MissingSample { column: usize, row: usize },
    #[error("`max_height` does not apply: a sample is {sample}, so the samples are heights and not fractions")]
    AbsoluteHeights { sample: f32 },
    #[error("{bytes} bytes are not a square of samples: the file is cut short, or needs `columns`")]
    RawNotSquare { bytes: usize },
    #[error("{bytes} bytes are not whole rows of {columns} samples")]
    RawRows { bytes: usize, columns: usize },
    #[error("the samples are big-endian; export them little-endian, also called Windows or PC byte order")]
    RawBigEndian,

    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error(transparent)]
    Level(#[from] LevelError),
}

impl Cause {
    pub(super) fn at(self, place: Place) -> Fault {
        Fault::from(self).at(place)
    }
}

/// An [`ImportError`] that does not know its file yet.
pub(super) struct Fault {
    place: Option<Place>,
    cause: Box<Cause>,
}

impl Fault {
    /// Keeps the first place that it is given, which is the most exact.
    pub fn at(self, place: Place) -> Self {
        Self { place: self.place.or(Some(place)), ..self }
    }

    pub fn in_file(self, file: &str) -> ImportError {
        ImportError { file: file.into(), place: self.place, cause: self.cause }
    }
}

impl From<Cause> for Fault {
    fn from(cause: Cause) -> Self {
        Self { place: None, cause: Box::new(cause) }
    }
}

/// Enough of a file's text to recognise it in a message.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(80).collect()
}

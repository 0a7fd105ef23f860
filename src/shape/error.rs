//! Shape validation errors.

use crate::limits::{MAX_HEIGHTFIELD_SIDE, MAX_PIECE_SPAN, MIN_CELL_SIZE, WORLD_EXTENT};
use crate::math::{Scalar, Vec3};

/// The reason that a shape is invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum ShapeError {
    #[error("`{name}` is {value}, but must be above 0 and at most {limit}")]
    Dimension { name: &'static str, value: Scalar, limit: Scalar },
    #[error("`height` is {height}, but must be at least twice `radius`, {radius}: it includes the caps")]
    ShortCapsule { radius: Scalar, height: Scalar },
    #[error("point {index} is at {point}, beyond the world's {WORLD_EXTENT} m")]
    PointOutOfRange { index: usize, point: Vec3 },
    #[error("the hull's points lie in one plane and enclose nothing; use a mesh for a flat shape")]
    FlatHull,
    #[error("the hull is {span} m across, but may be at most {MAX_PIECE_SPAN} m")]
    WideHull { span: Scalar },
    #[error("there are more than {limit} {what}")]
    TooMany { what: &'static str, limit: usize },
    #[error("triangle {triangle} uses vertex {index}, but there are only {vertices} vertices, counted from 0")]
    IndexOutOfRange { triangle: usize, index: u32, vertices: usize },
    #[error("the mesh has no triangle with an area")]
    EmptyMesh,
    #[error("the compound has no hull; use a mesh for triangles alone")]
    EmptyCompound,
    #[error("the heightfield is {columns} × {rows} samples, but each side must be from 2 to {MAX_HEIGHTFIELD_SIDE}")]
    GridSize { columns: usize, rows: usize },
    #[error("the heightfield needs {expected} samples, but has {found}")]
    SampleCount { expected: usize, found: usize },
    #[error(
        "`cell_size` is {0}, but must be from {MIN_CELL_SIZE:.2} to {MAX_PIECE_SPAN} and keep the field in the world"
    )]
    CellSize(Scalar),
    #[error("the height at column {column}, row {row} is beyond the world's {WORLD_EXTENT} m")]
    HeightOutOfRange { column: usize, row: usize },
    #[error("the cell at column {column}, row {row} rises by more than 1,000 m")]
    SteepCell { column: usize, row: usize },
    #[error("there is no cell at column {column}, row {row} to make a hole of")]
    HoleOutOfRange { column: usize, row: usize },
}

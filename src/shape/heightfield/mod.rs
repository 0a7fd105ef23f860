//! Heightfields: the stored grid, its triangles and walls, and the data for resting a sphere on a cell.

mod address;
mod cell;
mod field;
mod grid;
mod primitives;
mod pyramid;

pub use cell::{Cell, CellEdge, GradientBounds};
pub use field::Heightfield;
pub use grid::Grid;

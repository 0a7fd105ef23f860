//! The stored form of a heightfield, its validation, and look-ups by column and row.

use crate::limits::{MAX_HEIGHTFIELD_SIDE, MAX_PIECE_SPAN, MIN_CELL_SIZE, WORLD_EXTENT};
use crate::math::{I64Vec3, METRE, Scalar};
use crate::shape::ShapeError;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// The maximum height difference within a cell, so that each of its surface and wall triangles fits one primitive.
pub const MAX_CELL_RISE: i64 = 1000 * METRE;
/// Dropping this many low bits makes any height within the world fit 32 bits.
pub const MAX_COARSENESS: u32 = 10;

/// One side of a cell, in `[column, row]` offsets from the cell.
pub struct CellSide {
    /// The samples at its two ends.
    pub corners: [[usize; 2]; 2],
    /// The cell on its other side.
    neighbour: [isize; 2],
}

/// The sides that face −Z, +Z, −X and +X.
pub const CELL_SIDES: [CellSide; 4] = [
    CellSide { corners: [[0, 0], [1, 0]], neighbour: [0, -1] },
    CellSide { corners: [[0, 1], [1, 1]], neighbour: [0, 1] },
    CellSide { corners: [[0, 0], [0, 1]], neighbour: [-1, 0] },
    CellSide { corners: [[1, 0], [1, 1]], neighbour: [1, 0] },
];

/// The minimum and the maximum of some samples.
pub type SampleRange = (i32, i32);

/// The data of a heightfield. Its look-ups require it to have passed [`Self::validate`].
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid {
    pub columns: u32,
    pub rows: u32,
    pub cell_size: [Scalar; 2],
    pub solid: bool,
    /// The quantisation shift: a height is its sample × 2^`coarseness` length units.
    pub coarseness: u32,
    /// In row-major order.
    pub samples: Vec<i32>,
    /// A bit for each sample, set if the cell that starts there is a hole. It is empty if there are no holes.
    pub holes: Vec<u8>,
}

impl Grid {
    pub(super) fn validate(&self) -> Result<(), ShapeError> {
        let (columns, rows) = (self.columns as usize, self.rows as usize);
        check_grid_size(columns, rows)?;
        if self.samples.len() != columns * rows {
            return Err(ShapeError::SampleCount { expected: columns * rows, found: self.samples.len() });
        }
        for (size, sample_count) in self.cell_size.into_iter().zip([columns, rows]) {
            if size < MIN_CELL_SIZE || size > MAX_PIECE_SPAN || size * (sample_count as i32 - 1) > WORLD_EXTENT * 2 {
                return Err(ShapeError::CellSize(size));
            }
        }
        if self.coarseness > MAX_COARSENESS {
            return Err(ShapeError::HeightOutOfRange { column: 0, row: 0 });
        }
        let sample_rows = || self.samples.chunks_exact(columns);
        let is_too_steep = |(near, far): (&[i32], &[i32])| {
            let (min, max) = compute_range([near[0], near[1], far[0], far[1]]);
            self.dequantize(max) - self.dequantize(min) > MAX_CELL_RISE
        };
        for (row, (near, far)) in sample_rows().zip(sample_rows().skip(1)).enumerate() {
            if let Some(column) = near.windows(2).zip(far.windows(2)).position(is_too_steep) {
                return Err(ShapeError::SteepCell { column, row });
            }
        }
        Ok(())
    }

    /// The height that `sample` represents.
    #[inline(always)]
    pub(super) fn dequantize(&self, sample: i32) -> i64 {
        i64::from(sample) << self.coarseness
    }

    #[inline(always)]
    pub(super) fn height(&self, column: usize, row: usize) -> i64 {
        self.dequantize(self.samples[row * self.columns as usize + column])
    }

    /// The point of the surface at a sample.
    #[inline(always)]
    pub(super) fn vertex(&self, column: usize, row: usize) -> I64Vec3 {
        self.position(column, self.height(column, row), row)
    }

    /// The point at `height` on the vertical line through a grid point, which may be outside the grid.
    #[inline(always)]
    pub(super) fn position(&self, column: usize, height: i64, row: usize) -> I64Vec3 {
        let [width, depth] = self.cell_size.map(Scalar::to_bits);
        I64Vec3::new(column as i64 * width, height, row as i64 * depth)
    }

    /// Whether the cell is within the grid and is not a hole. It accepts any `column` and `row`.
    #[inline]
    pub(super) fn has_cell(&self, column: usize, row: usize) -> bool {
        let (columns, rows) = (self.columns as usize, self.rows as usize);
        let is_hole = |index: usize| self.holes.get(index / 8).is_some_and(|bits| bits >> (index % 8) & 1 != 0);
        column < columns - 1 && row < rows - 1 && !is_hole(row * columns + column)
    }

    /// The range of the four samples of a cell.
    #[inline(always)]
    pub(super) fn cell_range(&self, column: usize, row: usize) -> SampleRange {
        let columns = self.columns as usize;
        let samples = &self.samples[row * columns + column..][..columns + 2];
        compute_range([samples[0], samples[1], samples[columns], samples[columns + 1]])
    }

    /// Whether the field is solid, and the cell borders a hole or the outside.
    #[inline(always)]
    pub(super) fn has_walls(&self, column: usize, row: usize) -> bool {
        let is_on_border =
            column == 0 || row == 0 || column + 2 == self.columns as usize || row + 2 == self.rows as usize;
        self.solid && (is_on_border || !self.holes.is_empty() && (0..4).any(|side| self.is_exposed(column, row, side)))
    }

    /// Whether no cell adjoins the side `CELL_SIDES[side]` of a cell.
    pub(super) fn is_exposed(&self, column: usize, row: usize, side: usize) -> bool {
        let [column_offset, row_offset] = CELL_SIDES[side].neighbour;
        !self.has_cell(column.wrapping_add_signed(column_offset), row.wrapping_add_signed(row_offset))
    }
}

pub fn check_grid_size(columns: usize, rows: usize) -> Result<(), ShapeError> {
    let is_valid = [columns, rows].iter().all(|count| (2..=MAX_HEIGHTFIELD_SIDE).contains(count));
    is_valid.then_some(()).ok_or(ShapeError::GridSize { columns, rows })
}

#[inline]
fn compute_range([a, b, c, d]: [i32; 4]) -> SampleRange {
    (a.min(b).min(c.min(d)), a.max(b).max(c.max(d)))
}

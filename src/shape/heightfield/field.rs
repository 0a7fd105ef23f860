//! The public heightfield type: its construction and its accessors.

use super::grid::{Grid, MAX_COARSENESS, check_grid_size};
use super::pyramid::Pyramid;
use crate::limits::WORLD_EXTENT;
use crate::math::{Direction, I64Vec3, Scalar, Vec3, divide_wide, shift};
use crate::shape::ShapeError;
use alloc::vec::Vec;
use core::fmt;
use serde::{Deserialize, Serialize, Serializer};

/// A grid of heights. The sample at (`column`, `row`) is at x = `column` × cell size, z = `row` × cell size, and each
/// cell's diagonal runs from (`column` + 1, `row`) to (`column`, `row` + 1).
///
/// It is solid below its surface, so its border and its holes have walls, unless it is a
/// [sheet](Heightfield::into_sheet). Heights within ±2,047 m are stored exactly; each doubling beyond that halves their
/// precision.
#[derive(Clone, Deserialize)]
#[serde(try_from = "Grid")]
pub struct Heightfield {
    pub(super) grid: Grid,
    pub(super) pyramid: Pyramid,
    /// The horizontal direction and length of every cell's diagonal.
    pub(super) diagonal: (Direction, i64),
}

impl Heightfield {
    /// A field of `columns` × `rows` samples, `cell_size` apart along X and Z, with heights from a function of
    /// (`column`, `row`).
    pub fn from_fn(
        columns: usize,
        rows: usize,
        cell_size: [Scalar; 2],
        height: impl Fn(usize, usize) -> Scalar,
    ) -> Result<Self, ShapeError> {
        check_grid_size(columns, rows)?;
        let indices = || (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
        let mut max_height = Scalar::ZERO;
        for (column, row) in indices() {
            max_height = max_height.max(height(column, row).abs());
            if max_height > WORLD_EXTENT {
                return Err(ShapeError::HeightOutOfRange { column, row });
            }
        }
        let quantize = |height: i64, coarseness| if coarseness == 0 { height } else { shift(height, coarseness) };
        let coarseness = (0..MAX_COARSENESS).find(|&bits| quantize(max_height.to_bits(), bits) >> 31 == 0);
        let coarseness = coarseness.unwrap_or(MAX_COARSENESS);
        let mut samples = Vec::with_capacity(columns * rows);
        indices().for_each(|(column, row)| samples.push(quantize(height(column, row).to_bits(), coarseness) as i32));
        let (columns, rows) = (columns as u32, rows as u32);
        Grid { columns, rows, cell_size, solid: true, coarseness, samples, holes: Vec::new() }.try_into()
    }

    /// A field from heights listed row by row, `columns` to a row.
    pub fn new(columns: usize, cell_size: [Scalar; 2], heights: &[Scalar]) -> Result<Self, ShapeError> {
        let rows = heights.len().div_ceil(columns.max(1));
        check_grid_size(columns, rows)?;
        if heights.len() != columns * rows {
            return Err(ShapeError::SampleCount { expected: columns * rows, found: heights.len() });
        }
        Self::from_fn(columns, rows, cell_size, |column, row| heights[row * columns + column])
    }

    /// Makes holes of `cells`, each identified by the `[column, row]` of its first sample.
    pub fn with_holes(self, cells: impl IntoIterator<Item = [usize; 2]>) -> Result<Self, ShapeError> {
        let (columns, rows, mut grid) = (self.columns(), self.rows(), self.grid);
        for [column, row] in cells {
            if column >= columns - 1 || row >= rows - 1 {
                return Err(ShapeError::HoleOutOfRange { column, row });
            }
            let index = row * columns + column;
            grid.holes.resize(grid.samples.len().div_ceil(8), 0);
            grid.holes[index / 8] |= 1 << (index % 8);
        }
        grid.try_into()
    }

    /// Makes the field a thin surface with empty space beneath it, for caves reached through its holes.
    pub fn into_sheet(self) -> Self {
        Self::from_valid_grid(Grid { solid: false, ..self.grid })
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    fn from_valid_grid(grid: Grid) -> Self {
        let [width, depth] = grid.cell_size.map(Scalar::to_bits);
        let diagonal = I64Vec3::new(-width, 0, depth).normalize_and_length().expect("a cell has a width and a depth");
        Self { pyramid: Pyramid::new(&grid), grid, diagonal }
    }

    /// The number of samples along X.
    #[inline]
    pub fn columns(&self) -> usize {
        self.grid.columns as usize
    }

    /// The number of samples along Z.
    #[inline]
    pub fn rows(&self) -> usize {
        self.grid.rows as usize
    }

    /// The distance between samples along X and along Z.
    #[inline]
    pub fn cell_size(&self) -> [Scalar; 2] {
        self.grid.cell_size
    }

    /// Whether the field is solid below its surface.
    pub fn is_solid(&self) -> bool {
        self.grid.solid
    }

    /// The sample at (`column`, `row`) as a point in the local frame, or `None` outside the grid.
    pub fn point(&self, column: usize, row: usize) -> Option<Vec3> {
        (column < self.columns() && row < self.rows()).then(|| self.grid.vertex(column, row).into())
    }

    /// Whether there is a cell that starts at (`column`, `row`) and it is not a hole.
    #[inline]
    pub fn has_cell(&self, column: usize, row: usize) -> bool {
        self.grid.has_cell(column, row)
    }

    /// The height of the surface at (`x`, `z`) in the local frame, or `None` outside the grid or over a hole.
    pub fn height_at(&self, x: Scalar, z: Scalar) -> Option<Scalar> {
        let [width, depth] = self.grid.cell_size.map(Scalar::to_bits);
        let locate = |position: i64, size: i64, sample_count: usize| {
            let cell_count = sample_count as i64 - 1;
            let cell = (0..=cell_count * size).contains(&position).then(|| (position / size).min(cell_count - 1))?;
            Some((cell as usize, i128::from(position - cell * size)))
        };
        let (column, offset_x) = locate(x.to_bits(), width, self.columns())?;
        let (row, offset_z) = locate(z.to_bits(), depth, self.rows())?;
        // Barycentric weights, times the area of the cell.
        let area = i128::from(width) * i128::from(depth);
        let (u, v) = (offset_x * i128::from(depth), offset_z * i128::from(width));
        let height = |column_offset: usize, row_offset: usize| {
            i128::from(self.grid.height(column + column_offset, row + row_offset))
        };
        let (corner, u, v) = if u + v <= area { (0, u, v) } else { (1, area - v, area - u) };
        let rise = (height(1, 0) - height(corner, corner)) * u + (height(0, 1) - height(corner, corner)) * v;
        self.has_cell(column, row).then(|| Scalar::saturating(height(corner, corner) + divide_wide(rise, area)))
    }

    /// As [`Self::height_at`], for the X and Z of a raw `point`.
    pub(crate) fn surface_height(&self, point: I64Vec3) -> Option<i64> {
        self.height_at(Scalar::from_bits(point.x), Scalar::from_bits(point.z)).map(Scalar::to_bits)
    }
}

impl TryFrom<Grid> for Heightfield {
    type Error = ShapeError;

    fn try_from(mut grid: Grid) -> Result<Self, ShapeError> {
        grid.validate()?;
        // A decoder grows its vectors by doubling, which leaves spare capacity.
        grid.samples.shrink_to_fit();
        Ok(Self::from_valid_grid(grid))
    }
}

impl Serialize for Heightfield {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.grid.serialize(serializer)
    }
}

impl PartialEq for Heightfield {
    fn eq(&self, other: &Self) -> bool {
        self.grid == other.grid
    }
}

impl Eq for Heightfield {}

impl fmt::Debug for Heightfield {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Grid { columns, rows, cell_size, .. } = &self.grid;
        write!(formatter, "Heightfield({columns} × {rows} samples, {cell_size:?} apart)")
    }
}

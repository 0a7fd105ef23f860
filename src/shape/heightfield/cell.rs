//! One cell of a heightfield, with the derived data for resting a sphere on it.

use super::Heightfield;
use crate::math::{Direction, I64Vec3, Scalar, UNIT, scale};

/// The number of fractional bits in a gradient.
const GRADIENT_BITS: u32 = 16;
/// Gradients saturate at 64, which is steeper than 89°. That keeps a squared gradient within 32 bits.
const MAX_GRADIENT: i64 = 64 << GRADIENT_BITS;

/// An edge of a cell, in the vertical plane that contains it.
#[derive(Clone, Copy)]
pub struct CellEdge {
    /// The edge's direction, with X horizontal and Y up.
    pub slope: Direction,
    /// The horizontal length.
    pub run: u32,
}

/// A cell owns its two triangles, three edges and its origin vertex. Its other edges and vertices belong to its
/// neighbours.
#[derive(Clone, Copy)]
pub struct Cell {
    /// The vertex with the minimum X and Z.
    pub origin: I64Vec3,
    /// The height above `origin` of the next vertex along X.
    pub rise_x: i32,
    /// The height above `origin` of the opposite vertex.
    pub rise_xz: i32,
    /// The normals of the triangle at `origin` and of the triangle at the opposite vertex.
    pub normals: [Direction; 2],
    /// From `origin` along X, from `origin` along Z, and the diagonal, which starts at the next vertex along X.
    pub edges: [CellEdge; 3],
    /// The horizontal direction of the diagonal.
    pub diagonal: Direction,
    /// `None` if one of the eight neighbours is a hole or is outside the grid.
    pub gradient_bounds: Option<GradientBounds>,
}

/// Upper bounds on the gradients of a cell and its eight neighbours, with [`GRADIENT_BITS`] fractional bits.
#[derive(Clone, Copy)]
pub struct GradientBounds {
    /// One plus the square of the steepest gradient.
    secant_squared: u32,
    /// For each of the cell's triangles, the largest difference between its gradient and any other.
    max_differences: [u32; 2],
}

impl GradientBounds {
    /// Whether the Y component of every normal is at least the fraction `min_normal_y`.
    #[inline(always)]
    pub fn is_walkable(&self, min_normal_y: i64) -> bool {
        scale(min_normal_y, min_normal_y) * i64::from(self.secant_squared) < UNIT << GRADIENT_BITS
    }

    /// The largest height by which the surface can leave the plane of one of the cell's triangles, over a horizontal
    /// `distance` of at most 8,192 m.
    #[inline(always)]
    pub fn max_deviation(&self, triangle_index: usize, distance: i64) -> i64 {
        (distance * i64::from(self.max_differences[triangle_index])) >> GRADIENT_BITS
    }
}

impl Cell {
    /// The width in X and the depth in Z. Y is zero.
    #[inline(always)]
    pub fn size(&self) -> I64Vec3 {
        I64Vec3::new(self.edges[0].run.into(), 0, self.edges[1].run.into())
    }
}

impl Heightfield {
    /// The column and the row of the cell under `point`, or `None` outside the grid.
    #[inline(always)]
    pub(crate) fn find_cell(&self, point: I64Vec3) -> Option<(usize, usize)> {
        let [width, depth] = self.grid.cell_size.map(|size| size.to_bits() as u64);
        // A negative coordinate wraps to an index beyond the grid.
        let (column, row) = (point.x as u64 / width, point.z as u64 / depth);
        let is_in_grid = column + 1 < u64::from(self.grid.columns) && row + 1 < u64::from(self.grid.rows);
        is_in_grid.then_some((column as usize, row as usize))
    }

    /// Computes the data of a cell. Returns `None` for a hole, or outside the grid.
    pub(crate) fn cell(&self, column: usize, row: usize) -> Option<Cell> {
        let origin = self.has_cell(column, row).then(|| self.grid.vertex(column, row))?;
        let rise_at = |x: usize, z: usize| self.grid.height(column + x, row + z) - origin.y;
        let (rise_x, rise_z, rise_xz) = (rise_at(1, 0), rise_at(0, 1), rise_at(1, 1));
        let ([width, depth], (diagonal, diagonal_run)) = (self.grid.cell_size.map(Scalar::to_bits), self.diagonal);
        let rises = [(rise_x, rise_z), (rise_xz - rise_z, rise_xz - rise_x)];
        // Each factor is at most `MAX_PIECE_SPAN`, so each product is below 2⁶².
        let compute_normal =
            |(x, z): (i64, i64)| Direction::from_i64_vector(I64Vec3::new(-x * depth, width * depth, -z * width));
        let build_edge =
            |run: i64, rise: i64| Some(CellEdge { slope: I64Vec3::new(run, rise, 0).direction()?, run: run as u32 });
        Some(Cell {
            origin,
            rise_x: rise_x as i32,
            rise_xz: rise_xz as i32,
            normals: [compute_normal(rises[0])?, compute_normal(rises[1])?],
            edges: [build_edge(width, rise_x)?, build_edge(depth, rise_z)?, build_edge(diagonal_run, rise_z - rise_x)?],
            diagonal,
            gradient_bounds: self.compute_gradient_bounds(column, row, rises),
        })
    }

    /// `rises` are the height changes of the cell's two triangles over one cell, along X and along Z.
    #[inline(always)]
    fn compute_gradient_bounds(&self, column: usize, row: usize, rises: [(i64, i64); 2]) -> Option<GradientBounds> {
        let (first_column, first_row) = (column.checked_sub(1)?, row.checked_sub(1)?);
        let has_no_hole = self.grid.holes.is_empty()
            || (0..9).all(|index| self.has_cell(first_column + index % 3, first_row + index / 3));
        if !has_no_hole || !self.has_cell(column + 1, row + 1) {
            return None;
        }
        let read_row = |offset: usize| {
            self.grid.samples[(first_row + offset) * self.columns() + first_column..].first_chunk::<4>().copied()
        };
        let samples = [read_row(0)?, read_row(1)?, read_row(2)?, read_row(3)?];
        // Adjacent samples differ by at most `MAX_CELL_RISE`, so their differences fit 32 bits.
        let (mut x_range, mut z_range) = ((i32::MAX, i32::MIN), (i32::MAX, i32::MIN));
        let extend_range = |range: &mut (i32, i32), rise: i32| *range = (range.0.min(rise), range.1.max(rise));
        for sample_row in &samples {
            sample_row.windows(2).for_each(|pair| extend_range(&mut x_range, pair[1] - pair[0]));
        }
        for rows in samples.windows(2) {
            rows[0].iter().zip(rows[1]).for_each(|(near, far)| extend_range(&mut z_range, far - near));
        }
        let [width, depth] = self.grid.cell_size.map(Scalar::to_bits);
        // The largest difference between `rise / run` and any gradient along one axis, rounded up.
        let axis_difference = |(min, max): (i32, i32), rise: i64, run: i64| {
            let [min, max] = [min, max].map(|sample| self.grid.dequantize(sample));
            (((max - rise).max(rise - min) << GRADIENT_BITS) / run + 1).min(MAX_GRADIENT)
        };
        let max_difference = |(x, z): (i64, i64)| {
            let (x, z) = (axis_difference(x_range, x, width), axis_difference(z_range, z, depth));
            // An upper bound on √(x² + z²).
            (x.max(z) + x.min(z) / 2 + 1) as u32
        };
        let gradient_squared = axis_difference(x_range, 0, width).pow(2) + axis_difference(z_range, 0, depth).pow(2);
        let secant_squared = ((gradient_squared >> GRADIENT_BITS) + (1 << GRADIENT_BITS) + 1) as u32;
        Some(GradientBounds { secant_squared, max_differences: [max_difference(rises[0]), max_difference(rises[1])] })
    }
}

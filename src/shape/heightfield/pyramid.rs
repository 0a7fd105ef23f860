//! A min-max mipmap of a heightfield, which lets a cast skip blocks of cells.

use super::grid::{Grid, SampleRange};
use alloc::vec::Vec;

/// The blocks of the finest level are 2^`BLOCK_BITS` cells wide.
pub const BLOCK_BITS: u32 = 2;
/// The minimum of a block that contains a wall, which extends down indefinitely.
pub const WALL_SAMPLE: i32 = i32::MIN;

/// The range of the samples in square blocks of cells. Each level's blocks are twice as wide as the previous level's.
#[derive(Clone)]
pub struct Pyramid {
    /// From the finest level to the one with a single block.
    pub levels: Vec<PyramidLevel>,
    /// The minimum of all samples, regardless of walls and holes.
    pub min_sample: i32,
}

#[derive(Clone)]
pub struct PyramidLevel {
    columns: usize,
    /// In row-major order. A block that has only holes has a minimum above its maximum.
    ranges: Vec<SampleRange>,
}

impl Pyramid {
    pub fn new(grid: &Grid) -> Self {
        let count_blocks = |sample_count: u32| (sample_count as usize - 1).div_ceil(1 << BLOCK_BITS);
        let mut level = PyramidLevel::from_fn(count_blocks(grid.columns), count_blocks(grid.rows), |column, row| {
            let cells = subdivide_block(column, row, BLOCK_BITS).filter(|&(column, row)| grid.has_cell(column, row));
            merge_ranges(cells.map(|(column, row)| {
                let (min, max) = grid.cell_range(column, row);
                (if grid.has_walls(column, row) { WALL_SAMPLE } else { min }, max)
            }))
        });
        let mut levels = Vec::new();
        while level.ranges.len() > 1 {
            let rows = level.ranges.len() / level.columns;
            let coarser = PyramidLevel::from_fn(level.columns.div_ceil(2), rows.div_ceil(2), |column, row| {
                merge_ranges(subdivide_block(column, row, 1).filter_map(|(column, row)| level.get(column, row)))
            });
            levels.push(core::mem::replace(&mut level, coarser));
        }
        levels.push(level);
        Self { levels, min_sample: grid.samples.iter().copied().min().unwrap_or(0) }
    }

    /// The maximum sample of the cells that are not holes, or `min_sample` if there are none.
    pub fn max_sample(&self) -> i32 {
        self.levels.last().map_or(0, |root| root.ranges[0].1).max(self.min_sample)
    }
}

impl PyramidLevel {
    fn from_fn(columns: usize, rows: usize, range: impl Fn(usize, usize) -> SampleRange) -> Self {
        Self { columns, ranges: (0..columns * rows).map(|index| range(index % columns, index / columns)).collect() }
    }

    /// The range of a block, or `None` outside the grid.
    #[inline]
    pub fn get(&self, column: usize, row: usize) -> Option<SampleRange> {
        self.ranges.get(row * self.columns + column).copied().filter(|_| column < self.columns)
    }
}

/// The columns and rows of the 2^`bits` × 2^`bits` parts of a block, in row-major order.
#[inline]
pub fn subdivide_block(column: usize, row: usize, bits: u32) -> impl Iterator<Item = (usize, usize)> {
    (0..1 << (2 * bits))
        .map(move |index| ((column << bits) + (index & ((1 << bits) - 1)), (row << bits) + (index >> bits)))
}

fn merge_ranges(ranges: impl Iterator<Item = SampleRange>) -> SampleRange {
    ranges.fold((i32::MAX, i32::MIN), |merged, range| (merged.0.min(range.0), merged.1.max(range.1)))
}

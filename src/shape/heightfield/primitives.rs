//! Enumerates a heightfield's primitives, and builds each triangle on demand.
//!
//! A cell has two surface triangles. In a solid field, a side that borders a hole or the outside also has a wall, which
//! extends down out of the world in sections of two triangles.

use super::Heightfield;
use super::address::TriangleAddress;
use super::grid::{CELL_SIDES, MAX_CELL_RISE, SampleRange};
use super::pyramid::{BLOCK_BITS, WALL_SAMPLE, subdivide_block};
use crate::limits::WORLD_EXTENT;
use crate::math::{Aabb, I64Vec3, Scalar, SweptAabb};
use crate::shape::{PrimitiveId, Triangle};

/// The local height of the bottom of a solid field. It is outside the world at any pose.
const SOLID_BOTTOM: i64 = -8 * WORLD_EXTENT.to_bits();
/// The height of one section of a wall. With the rise of its top edge, it fits one primitive.
const WALL_SECTION_HEIGHT: i64 = MAX_CELL_RISE;

impl Heightfield {
    /// The bounding box of the surface, without the walls.
    pub(crate) fn surface_aabb(&self) -> Aabb {
        let [min, max] =
            [self.pyramid.min_sample, self.pyramid.max_sample()].map(|sample| self.grid.dequantize(sample));
        Aabb { min: self.grid.position(0, min, 0), max: self.grid.position(self.columns() - 1, max, self.rows() - 1) }
    }

    /// The bounding box of every primitive.
    pub(crate) fn aabb(&self) -> Aabb {
        let mut aabb = self.surface_aabb();
        if self.grid.solid {
            aabb.min.y = SOLID_BOTTOM;
        }
        aabb
    }

    /// Calls `visit` with each primitive that may overlap `region`, and a box that contains the primitive.
    #[inline]
    pub(crate) fn visit_primitives(&self, region: &Aabb, mut visit: impl FnMut(PrimitiveId, Aabb)) {
        let [columns, rows] = self.find_cell_ranges(region);
        for row in rows.0..rows.1 + 1 {
            for column in columns.0..columns.1 + 1 {
                self.visit_cell(column, row, region, &mut visit);
            }
        }
    }

    /// Calls `visit` with each primitive that `swept` may hit, roughly nearest first. `visit` may lower `swept.limit`.
    pub(crate) fn cast_primitives(&self, swept: &mut SweptAabb, visit: &mut impl FnMut(PrimitiveId, &mut SweptAabb)) {
        // Start at the smallest block size at which 2 × 2 blocks cover the whole motion.
        let [columns, rows] = self.find_cell_ranges(&swept.aabb());
        let extent = (columns.1 - columns.0).max(rows.1 - rows.0);
        let bits = (usize::BITS - extent.leading_zeros()).min(BLOCK_BITS + self.pyramid.levels.len() as u32 - 1);
        self.cast_blocks(columns.0 >> bits, rows.0 >> bits, bits, swept, visit);
    }

    /// The vertices of surface triangle 0 or 1 of a cell, anticlockwise from above.
    #[inline]
    pub(crate) fn triangle_vertices(&self, column: usize, row: usize, triangle_index: u64) -> [I64Vec3; 3] {
        let (along_x, along_z) = (self.grid.vertex(column + 1, row), self.grid.vertex(column, row + 1));
        if triangle_index == 0 {
            [self.grid.vertex(column, row), along_z, along_x]
        } else {
            [self.grid.vertex(column + 1, row + 1), along_x, along_z]
        }
    }

    /// Builds the primitive `id`, which must come from a traversal of this field.
    pub(crate) fn triangle(&self, id: PrimitiveId) -> Triangle {
        let TriangleAddress { column, row, triangle_index, wall } = TriangleAddress::unpack(id);
        let vertices = match wall {
            None => self.triangle_vertices(column, row, triangle_index),
            Some((side, section)) => {
                let down = I64Vec3::new(0, -WALL_SECTION_HEIGHT, 0);
                let [a, b] = self.side_vertices(column, row, side).map(|vertex| vertex + down.mul_int(section));
                if triangle_index == 0 { [a, b, a + down] } else { [b, b + down, a + down] }
            }
        };
        Triangle::new(vertices).expect("a cell has a width and a depth")
    }

    /// The bounding box of a block that is 2^`bits` cells wide. `column` and `row` count blocks of that size.
    #[inline(always)]
    fn block_aabb(&self, column: usize, row: usize, bits: u32, (min, max): SampleRange) -> Aabb {
        let bottom = if min == WALL_SAMPLE { SOLID_BOTTOM } else { self.grid.dequantize(min) };
        Aabb {
            min: self.grid.position(column << bits, bottom, row << bits),
            max: self.grid.position((column + 1) << bits, self.grid.dequantize(max), (row + 1) << bits),
        }
    }

    /// The inclusive ranges of the columns and of the rows of the cells under `region`, clamped to the grid.
    #[inline]
    fn find_cell_ranges(&self, region: &Aabb) -> [(usize, usize); 2] {
        let find_range = |min: i64, max: i64, size: Scalar, sample_count: usize| {
            let cell_at = |position: i64| (position.max(0) / size.to_bits()).min(sample_count as i64 - 2) as usize;
            (cell_at(min - 1), cell_at(max))
        };
        let [width, depth] = self.grid.cell_size;
        [
            find_range(region.min.x, region.max.x, width, self.columns()),
            find_range(region.min.z, region.max.z, depth, self.rows()),
        ]
    }

    #[inline(always)]
    fn visit_cell(&self, column: usize, row: usize, region: &Aabb, visit: &mut impl FnMut(PrimitiveId, Aabb)) {
        if !self.has_cell(column, row) {
            return;
        }
        let aabb = self.block_aabb(column, row, 0, self.grid.cell_range(column, row));
        if aabb.overlaps(region) {
            for triangle_index in 0..2 {
                visit(TriangleAddress { column, row, triangle_index, wall: None }.pack(), aabb);
            }
        }
        if self.grid.has_walls(column, row) && region.min.y <= aabb.max.y {
            self.visit_walls(column, row, region, visit);
        }
    }

    #[cold]
    fn visit_walls(&self, column: usize, row: usize, region: &Aabb, visit: &mut dyn FnMut(PrimitiveId, Aabb)) {
        for side in (0..4).filter(|&side| self.grid.is_exposed(column, row, side)) {
            let top = Aabb::from_points(self.side_vertices(column, row, side));
            let section_at = |depth: i64| depth.clamp(0, -SOLID_BOTTOM) / WALL_SECTION_HEIGHT;
            for section in section_at(top.min.y - region.max.y - 1)..=section_at(top.max.y - region.min.y) {
                let down = I64Vec3::new(0, -WALL_SECTION_HEIGHT, 0);
                let aabb = top.translated(down.mul_int(section)).swept(down);
                for triangle_index in (0..2).filter(|_| aabb.overlaps(region)) {
                    visit(TriangleAddress { column, row, triangle_index, wall: Some((side, section)) }.pack(), aabb);
                }
            }
        }
    }

    fn side_vertices(&self, column: usize, row: usize, side: usize) -> [I64Vec3; 2] {
        CELL_SIDES[side]
            .corners
            .map(|[column_offset, row_offset]| self.grid.vertex(column + column_offset, row + row_offset))
    }

    /// Traverses the 2 × 2 blocks that start at `column` and `row`, nearest first. Each is 2^`bits` cells wide.
    fn cast_blocks(
        &self,
        column: usize,
        row: usize,
        bits: u32,
        swept: &mut SweptAabb,
        visit: &mut impl FnMut(PrimitiveId, &mut SweptAabb),
    ) {
        let [reverse_x, reverse_z] = [swept.motion().x, swept.motion().z].map(|component| usize::from(component < 0));
        for (column_offset, row_offset) in subdivide_block(0, 0, 1) {
            let (column, row) = (column + (column_offset ^ reverse_x), row + (row_offset ^ reverse_z));
            let range = match bits.checked_sub(BLOCK_BITS) {
                Some(level) => self.pyramid.levels[level as usize].get(column, row),
                None => self.pyramid.levels[0].get(column >> (BLOCK_BITS - bits), row >> (BLOCK_BITS - bits)),
            };
            if range.is_none_or(|range| swept.entry_fraction(&self.block_aabb(column, row, bits, range)).is_none()) {
                continue;
            }
            if bits > 0 {
                self.cast_blocks(2 * column, 2 * row, bits - 1, swept, visit);
            } else {
                self.visit_cell(column, row, &swept.aabb(), &mut |id, aabb| {
                    if swept.entry_fraction(&aabb).is_some() {
                        visit(id, swept);
                    }
                });
            }
        }
    }
}

//! The encoding of a heightfield's triangles as primitive ids.

use crate::shape::PrimitiveId;

/// One surface or wall triangle of a heightfield.
#[derive(Debug, PartialEq, Eq)]
pub struct TriangleAddress {
    /// The cell's column and row, each below 2¹⁴.
    pub column: usize,
    pub row: usize,
    /// 0 or 1: which triangle of the cell or of the wall section.
    pub triangle_index: u64,
    /// For a wall: the index into `CELL_SIDES`, and the section, counted down from the surface.
    pub wall: Option<(usize, i64)>,
}

impl TriangleAddress {
    /// The low five bits distinguish the surface triangles of any 4 × 4 cells, which suits a direct-mapped cache.
    #[inline(always)]
    pub fn pack(&self) -> PrimitiveId {
        let (column, row) = (self.column as u64, self.row as u64);
        debug_assert!((column | row) < 1 << 14, "column or row does not fit 14 bits");
        let wall = self.wall.map_or(0, |(side, section)| 1 | (side as u64) << 1 | (section as u64) << 3);
        self.triangle_index | (column & 3) << 1 | (row & 3) << 3 | (column >> 2) << 5 | (row >> 2) << 17 | wall << 29
    }

    pub fn unpack(id: PrimitiveId) -> Self {
        let bits = |offset: u32, count: u32| (id >> offset & ((1 << count) - 1)) as usize;
        let wall = (bits(29, 1) != 0).then(|| (bits(30, 2), (id >> 32) as i64));
        Self {
            column: bits(1, 2) | bits(5, 12) << 2,
            row: bits(3, 2) | bits(17, 12) << 2,
            triangle_index: id & 1,
            wall,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::MAX_HEIGHTFIELD_SIDE;

    #[test]
    fn addresses_round_trip_up_to_the_last_cell() {
        let last_cell = MAX_HEIGHTFIELD_SIDE - 2;
        for (column, row) in [(0, last_cell), (last_cell, 0), (5, 10)] {
            for (triangle_index, wall) in [(1, None), (0, Some((0, 0))), (1, Some((3, 8388)))] {
                let address = TriangleAddress { column, row, triangle_index, wall };
                assert_eq!(TriangleAddress::unpack(address.pack()), address);
            }
        }
    }
}

//! A cube map from a direction to a face that lies in about that direction, where a search of a large hull starts.

use crate::math::I64Vec3;
use alloc::vec::Vec;

/// The fractional bits of [`FaceIndex::scale`].
const SCALE_BITS: u32 = 20;
/// The mean number of faces in a cell.
const FACES_PER_CELL: usize = 2;

pub struct FaceIndex {
    /// Maps the hull's box to a cube, so that the faces of a long hull spread over the cells.
    scale: I64Vec3,
    /// The number of cells along an edge of the cube.
    side: usize,
    face_indices: Vec<u32>,
}

impl FaceIndex {
    /// `face_centres` are relative to the centre of the hull's box, whose edge lengths are `size`.
    pub fn new(face_centres: &[I64Vec3], size: I64Vec3) -> Self {
        let min_size = size.x.min(size.y).min(size.z);
        let scale = size.map(|length| ((min_size << SCALE_BITS) / length).max(1));
        let side = (face_centres.len() / (6 * FACES_PER_CELL)).isqrt().max(1);
        let mut index = Self { scale, side, face_indices: Vec::new() };
        let mut cells = alloc::vec![None; 6 * side * side];
        for (&centre, face_index) in face_centres.iter().zip(0..) {
            cells[index.find_cell(centre)].get_or_insert(face_index);
        }
        // An empty cell takes the face of the cell before it.
        let fill = |previous: &mut u32, cell: Option<u32>| {
            *previous = cell.unwrap_or(*previous);
            Some(*previous)
        };
        index.face_indices = cells.into_iter().scan(0, fill).collect();
        index
    }

    /// The index of a face that lies towards `point`, which is within 8,192 m of the hull's centre.
    #[inline]
    pub fn find_face_index(&self, point: I64Vec3) -> usize {
        self.face_indices[self.find_cell(point)] as usize
    }

    #[inline]
    fn find_cell(&self, point: I64Vec3) -> usize {
        let scaled = point.zip(self.scale, |length, scale| length * scale);
        let (I64Vec3 { x, y, z }, max_abs) = (scaled, scaled.max_abs());
        let (axis, major, minors) = match max_abs {
            _ if x.abs() == max_abs => (0, x, [y, z]),
            _ if y.abs() == max_abs => (1, y, [z, x]),
            _ => (2, z, [x, y]),
        };
        let [row, column] = minors.map(|minor| ((minor + max_abs) * self.side as i64 / (2 * max_abs + 1)) as usize);
        ((2 * axis + usize::from(major < 0)) * self.side + row) * self.side + column
    }
}

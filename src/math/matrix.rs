//! Rotation matrices.

use super::{Direction, I64Vec3, Vec3, cold_path};

/// A 3 × 3 rotation matrix, orthonormal to within rounding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Matrix {
    pub rows: [Direction; 3],
    /// True if the rotation is about Y, so that it preserves the Y component exactly.
    pub is_yaw: bool,
}

impl Matrix {
    /// Rotates a `vector` shorter than 8,192 m.
    #[inline(always)]
    pub fn apply(&self, vector: I64Vec3) -> I64Vec3 {
        let [x, y, z] = &self.rows;
        if self.is_yaw {
            let horizontal = I64Vec3 { y: 0, ..vector };
            return I64Vec3::new(x.project(horizontal), vector.y, z.project(horizontal));
        }
        cold_path();
        I64Vec3::new(x.project(vector), y.project(vector), z.project(vector))
    }

    /// Rotates a `vector` of any length, with the same rounding as [`Self::apply`].
    #[cold]
    pub fn apply_wide(&self, vector: Vec3) -> Vec3 {
        self.rows.map(|row| row.dot(vector)).into()
    }

    /// The inverse rotation.
    #[inline(always)]
    pub fn transposed(&self) -> Self {
        let [x, y, z] = self.rows.map(Direction::components);
        let columns = [I64Vec3::new(x.x, y.x, z.x), I64Vec3::new(x.y, y.y, z.y), I64Vec3::new(x.z, y.z, z.z)];
        Self { rows: columns.map(Direction::from_components), ..*self }
    }
}

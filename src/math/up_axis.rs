//! A direction with a fast path for +Y.

use super::{Direction, I64Vec3, cold_path};
use core::ops::Deref;

/// A [`Direction`] that records whether it is +Y, which is up in most games. Products with it then need no arithmetic.
///
/// Both paths give the same bits and have the same input range: vectors and lengths below 8,192 m.
#[derive(Clone, Copy, Debug)]
pub struct UpAxis {
    direction: Direction,
    is_y: bool,
}

impl UpAxis {
    #[inline(always)]
    pub fn new(direction: Direction) -> Self {
        Self { direction, is_y: direction == Direction::Y }
    }

    #[inline(always)]
    pub fn project(self, vector: I64Vec3) -> i64 {
        if self.is_y {
            vector.debug_assert_in_product_range();
            return vector.y;
        }
        cold_path();
        self.direction.project(vector)
    }

    #[inline(always)]
    pub fn with_length(self, length: i64) -> I64Vec3 {
        if self.is_y {
            return I64Vec3::new(0, length, 0);
        }
        cold_path();
        self.direction.with_length(length)
    }

    /// The component of `vector` that is perpendicular to the axis.
    #[inline(always)]
    pub fn reject(self, vector: I64Vec3) -> I64Vec3 {
        vector - self.with_length(self.project(vector))
    }
}

impl Deref for UpAxis {
    type Target = Direction;

    #[inline(always)]
    fn deref(&self) -> &Direction {
        &self.direction
    }
}

//! Compact storage for short vectors.

use super::I64Vec3;
use core::fmt;
use serde::{Deserialize, Serialize};

/// An [`I64Vec3`] stored in half the space. Each component is from −2,048 m up to but excluding 2,048 m.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct I32Vec3(i32, i32, i32);

impl I32Vec3 {
    pub const ZERO: Self = Self(0, 0, 0);

    #[inline(always)]
    pub fn new(vector: I64Vec3) -> Self {
        debug_assert!(vector.is_within(1 << 31), "a component of {vector:?} does not fit 32 bits");
        Self(vector.x as i32, vector.y as i32, vector.z as i32)
    }

    #[inline(always)]
    pub const fn get(self) -> I64Vec3 {
        I64Vec3::new(self.0 as i64, self.1 as i64, self.2 as i64)
    }
}

impl fmt::Debug for I32Vec3 {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(formatter)
    }
}

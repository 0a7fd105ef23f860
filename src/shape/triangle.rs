//! The primitive of meshes and heightfields.

use super::Edge;
use crate::math::{Direction, I64Vec3};

/// A two-sided triangle.
#[derive(Clone, Copy)]
pub struct Triangle {
    /// The first vertex. The edges are relative to it.
    pub origin: I64Vec3,
    pub normal: Direction,
    pub edges: [Edge; 3],
}

impl Triangle {
    /// Returns `None` if the vertices are collinear. They must span less than 2,048 m on each axis.
    #[inline]
    pub(super) fn new([origin, second, third]: [I64Vec3; 3]) -> Option<Self> {
        let (a, b, c) = (I64Vec3::ZERO, second - origin, third - origin);
        let normal = Direction::from_wide(b.cross_wide(c))?;
        Some(Self {
            origin,
            normal,
            edges: [Edge::new(a, b, normal), Edge::new(b, c, normal), Edge::new(c, a, normal)],
        })
    }
}

//! The result of a distance query.

use crate::math::{Direction, I64Vec3, Transform};

/// The point of a primitive that is closest to a segment. The order is total, and compares `distance` first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Separation {
    /// The distance from the primitive's surface to the segment. If the segment is inside, it is minus the translation
    /// along `normal` that separates them.
    pub distance: i64,
    /// True if `point` is on an edge or a vertex, where `normal` can differ from `surface_normal`.
    pub on_edge: bool,
    /// The direction from the primitive towards the segment.
    pub normal: Direction,
    /// The closest point on the primitive.
    pub point: I64Vec3,
    /// The normal of a face that contains `point`.
    pub surface_normal: Direction,
}

impl Separation {
    /// A separation along the surface's own normal.
    #[inline(always)]
    pub fn on_face(distance: i64, normal: Direction, point: I64Vec3) -> Self {
        Self { distance, on_edge: false, normal, point, surface_normal: normal }
    }

    /// For a triangle or a hull, the length of the offset that was normalised to give `normal`. It is zero for a face
    /// normal, which is baked.
    #[inline(always)]
    pub(in crate::collision) fn normal_baseline(&self) -> i64 {
        if self.on_edge { self.distance } else { 0 }
    }

    /// Converts from the local frame of `transform` to the world frame.
    #[inline(always)]
    pub fn to_world(self, transform: &Transform) -> Self {
        let normal = transform.direction_to_world(self.normal);
        let surface_normal = if self.on_edge { transform.direction_to_world(self.surface_normal) } else { normal };
        Self { normal, surface_normal, point: transform.point_to_world(self.point), ..self }
    }
}

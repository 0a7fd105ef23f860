//! The result of a shape cast or a ray cast.

use super::Separation;
use crate::math::{Direction, I64Vec3, Transform};

/// The first contact of a cast.
///
/// The order is total and compares `fraction` first, so the minimum of several impacts is independent of traversal
/// order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Impact {
    /// The fraction of the motion that precedes the contact.
    pub fraction: i64,
    /// True if `point` is on an edge or a vertex.
    pub on_edge: bool,
    /// The contact normal, from the primitive towards the capsule.
    pub normal: Direction,
    /// The contact point on the primitive.
    pub point: I64Vec3,
    /// The normal of a face that contains `point`.
    pub surface_normal: Direction,
    /// The distance between the surfaces at `fraction`. It is negative if the cast started in overlap.
    pub gap: i64,
}

impl Impact {
    #[inline(always)]
    pub fn new(fraction: i64, gap: i64, separation: Separation) -> Self {
        let Separation { on_edge, normal, point, surface_normal, .. } = separation;
        Self { fraction, on_edge, normal, point, surface_normal, gap }
    }

    /// The impact of a ray on a surface, at `start + motion × fraction`.
    #[inline(always)]
    pub fn from_ray_hit(fraction: i64, normal: Direction, start: I64Vec3, motion: I64Vec3) -> Self {
        Self::new(fraction, 0, Separation::on_face(0, normal, start + motion.scaled(fraction)))
    }

    /// The impact of a ray that starts inside a solid. There is no surface at `start`, so the normal opposes `motion`.
    pub fn from_ray_inside(start: I64Vec3, motion: I64Vec3) -> Self {
        Self::from_ray_hit(0, (-motion).direction().unwrap_or(Direction::Y), start, motion)
    }

    /// Converts from the local frame of `transform` to the world frame.
    #[inline(always)]
    pub fn to_world(self, transform: &Transform) -> Self {
        let Self { fraction, on_edge, normal, point, surface_normal, gap } = self;
        Self::new(fraction, gap, Separation { distance: 0, on_edge, normal, point, surface_normal }.to_world(transform))
    }
}

//! The common form of static colliders, movers and placed colliders.

use super::Placed;
use crate::collision::Impact;
use crate::collision::tolerance::{HEIGHT_TOLERANCE, ONE_WAY_COSINE};
use crate::level::{ColliderId, Level, ShapeId, Surface};
use crate::math::Transform;

/// A collider at its current transform, with the properties that a query reads.
#[derive(Clone, Copy)]
pub struct ColliderInstance {
    pub id: ColliderId,
    pub shape: ShapeId,
    pub transform: Transform,
    pub layers: u32,
    /// True for sensors and volumes: the negation of [`Surface::is_solid`].
    pub sensor: bool,
    pub one_way: bool,
    pub player_clip: bool,
}

impl ColliderInstance {
    #[inline]
    fn new(id: ColliderId, shape: ShapeId, transform: Transform, surface: &Surface) -> Self {
        let Surface { layers, one_way, player_clip, .. } = *surface;
        Self { id, shape, transform, layers, sensor: !surface.is_solid(), one_way, player_clip }
    }

    /// A collider at its initial pose. `id` must be one of the colliders of `level`.
    #[inline]
    pub(super) fn from_level(level: &Level, id: ColliderId) -> Self {
        let collider = &level.colliders()[id.0 as usize];
        Self::new(id, collider.shape, *level.transform(id), &collider.surface)
    }

    /// Whether `impact`, in the collider's local frame, stops a capsule whose radius includes `skin`.
    ///
    /// A one-way surface ignores a capsule that comes from below or from the side, or that already overlaps it.
    #[inline(always)]
    pub fn blocks(&self, impact: &Impact, skin: i64) -> bool {
        !self.one_way || impact.normal.components().y >= ONE_WAY_COSINE && impact.gap >= -skin - HEIGHT_TOLERANCE
    }
}

impl From<&Placed> for ColliderInstance {
    fn from(placed: &Placed) -> Self {
        Self::new(placed.id, placed.shape, Transform::new(&placed.pose), &placed.surface)
    }
}

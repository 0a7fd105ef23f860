//! The penetration depth in the solid part of a heightfield, which no primitive represents.

use super::Separation;
use crate::collision::Segment;
use crate::math::{Direction, I64Vec3};
use crate::shape::Heightfield;

impl Separation {
    /// The separation along local +Y of the deeper endpoint of `segment`, if `field` is solid and an endpoint is below
    /// its surface. `segment` may be anywhere in the world, so `distance` may exceed the range of a 64-bit product.
    pub fn below_heightfield(field: &Heightfield, segment: &Segment) -> Option<Self> {
        let find_penetration = |point: I64Vec3| {
            let height = field.surface_height(point)?;
            (point.y < height).then(|| Self::on_face(point.y - height, Direction::Y, I64Vec3 { y: height, ..point }))
        };
        [segment.start, segment.end()].into_iter().filter(|_| field.is_solid()).filter_map(find_penetration).min()
    }
}

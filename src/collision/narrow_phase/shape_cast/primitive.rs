//! Dispatches a shape cast by primitive type.

use super::{SeparatingPlane, Sweep, hull, triangle};
use crate::collision::{CapsuleGeometry, Impact};
use crate::math::UNIT;
use crate::shape::ConvexPrimitive;

impl ConvexPrimitive<'_> {
    /// The first contact of `sweep`, if it is no later than the fraction `limit`, which is at most one.
    ///
    /// On a hit or a miss, `separating_plane` receives the last plane that was found. It is unchanged if there was
    /// none.
    #[inline(always)]
    pub(crate) fn sweep(
        self,
        sweep: &Sweep,
        limit: i64,
        separating_plane: &mut Option<SeparatingPlane>,
    ) -> Option<Impact> {
        debug_assert!(limit <= UNIT, "limit {limit} is past the end of the motion");
        match self {
            Self::Triangle(triangle) => triangle::cast_capsule(triangle, sweep, limit, separating_plane),
            Self::Hull(hull, centre) => hull::cast_capsule(hull, centre, sweep, limit, separating_plane),
            Self::Capsule(capsule) => CapsuleGeometry::from(capsule).sweep(sweep, limit, separating_plane),
        }
    }
}

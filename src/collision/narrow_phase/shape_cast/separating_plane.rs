//! A by-product of a shape cast that a cache can use to skip later casts.

use crate::math::Direction;

/// A plane that a primitive lies entirely behind.
#[derive(Clone, Copy)]
pub struct SeparatingPlane {
    /// Points away from the primitive.
    pub normal: Direction,
    /// The distance from the plane to the capsule's surface at the start of the sweep.
    pub gap: i64,
    pub source: PlaneSource,
}

/// How a [`SeparatingPlane`] was derived, which determines the accuracy of its normal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PlaneSource {
    /// It is the plane of one of the primitive's faces.
    Face,
    /// Its normal is the sweep's `floor`.
    Floor,
    /// Its normal is the direction of an offset of this length from the primitive's closest point.
    ClosestPoint(i64),
}

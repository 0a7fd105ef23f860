//! The internal bounding box.

use super::{Bounds, I64Vec3};

/// An axis-aligned bounding box in raw lengths. Both corners are inclusive, and within about ±2⁶⁰.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aabb {
    pub min: I64Vec3,
    pub max: I64Vec3,
}

impl Aabb {
    /// The identity of [`Self::union`]. It overlaps nothing, and can be translated or expanded without overflow.
    pub const EMPTY: Self = Self { min: I64Vec3::splat(1 << 60), max: I64Vec3::splat(-1 << 60) };

    #[inline(always)]
    pub fn from_point(point: I64Vec3) -> Self {
        Self { min: point, max: point }
    }

    #[inline(always)]
    pub fn from_half_extents(centre: I64Vec3, half_extents: I64Vec3) -> Self {
        Self { min: centre - half_extents, max: centre + half_extents }
    }

    #[inline]
    pub fn from_points(points: impl IntoIterator<Item = I64Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |aabb, point| aabb.union(&Self::from_point(point)))
    }

    #[inline(always)]
    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The common part of two boxes. If they are disjoint, its `min` exceeds its `max` on some axis.
    #[inline(always)]
    pub fn intersection(&self, other: &Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    #[inline(always)]
    pub fn translated(&self, offset: I64Vec3) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    #[inline(always)]
    pub fn expanded(&self, margin: i64) -> Self {
        self.expanded_by(I64Vec3::splat(margin))
    }

    #[inline(always)]
    pub fn expanded_by(&self, margins: I64Vec3) -> Self {
        Self { min: self.min - margins, max: self.max + margins }
    }

    /// The bounding box of this box's path along `motion`.
    #[inline(always)]
    pub fn swept(&self, motion: I64Vec3) -> Self {
        Self { min: self.min + motion.min(I64Vec3::ZERO), max: self.max + motion.max(I64Vec3::ZERO) }
    }

    #[inline(always)]
    pub fn size(&self) -> I64Vec3 {
        self.max - self.min
    }

    /// The centre, rounded towards `min` so that it is invariant under translation.
    #[inline(always)]
    pub fn centre(&self) -> I64Vec3 {
        self.min + self.size().map(|length| length >> 1)
    }

    #[inline(always)]
    pub fn overlaps(&self, other: &Self) -> bool {
        are_non_negative(self.max - other.min, other.max - self.min)
    }

    #[inline(always)]
    pub fn contains(&self, other: &Self) -> bool {
        are_non_negative(other.min - self.min, self.max - other.max)
    }

    #[inline(always)]
    pub fn contains_point(&self, point: I64Vec3) -> bool {
        self.contains(&Self::from_point(point))
    }

    /// How many times `other`, which this box contains, can be moved by `translation` and remain contained. An axis
    /// without motion allows `u32::MAX`.
    #[inline(always)]
    pub fn count_translations_within(&self, other: &Self, translation: I64Vec3) -> i64 {
        let (slack_below, slack_above) = ((other.min - self.min).to_array(), (self.max - other.max).to_array());
        let count_on_axis = |axis: usize| match translation.to_array()[axis] {
            0 => i64::from(u32::MAX),
            length => (if length > 0 { slack_above[axis] } else { slack_below[axis] }) / length.abs(),
        };
        count_on_axis(0).min(count_on_axis(1)).min(count_on_axis(2))
    }
}

/// Tests the six sign bits with one comparison.
#[inline(always)]
fn are_non_negative(a: I64Vec3, b: I64Vec3) -> bool {
    a.x | a.y | a.z | b.x | b.y | b.z >= 0
}

impl Default for Aabb {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl From<Aabb> for Bounds {
    fn from(aabb: Aabb) -> Self {
        Self { min: aabb.min.into(), max: aabb.max.into() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cube(min: i64, max: i64) -> Aabb {
        Aabb { min: I64Vec3::splat(min), max: I64Vec3::splat(max) }
    }

    #[test]
    fn boundaries_are_inclusive() {
        assert!(cube(0, 4).overlaps(&cube(4, 8)));
        assert!(cube(0, 4).contains(&cube(0, 4)));
        for offset in [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map(I64Vec3::from) {
            assert!(!cube(0, 4).overlaps(&cube(4, 8).translated(offset)));
            assert!(!cube(0, 4).overlaps(&cube(-4, 0).translated(-offset)));
            assert!(!cube(0, 4).contains(&cube(0, 4).translated(offset)));
            assert!(!cube(0, 4).contains(&cube(0, 4).translated(-offset)));
        }
    }

    #[test]
    fn the_empty_box_overlaps_nothing() {
        let world = cube(-1 << 44, 1 << 44);
        assert_eq!(Aabb::EMPTY.union(&world), world);
        assert!(!Aabb::EMPTY.expanded(1 << 44).overlaps(&world));
        assert!(!Aabb::EMPTY.overlaps(&Aabb::EMPTY));
    }

    #[test]
    fn the_centre_is_invariant_under_translation() {
        let offset = I64Vec3::new(-7, 1, -2);
        assert_eq!(cube(0, 3).translated(offset).centre(), cube(0, 3).centre() + offset);
    }

    #[test]
    fn swept_extends_only_along_the_motion() {
        let expected = Aabb { min: I64Vec3::new(0, -3, 0), max: I64Vec3::new(3, 1, 1) };
        assert_eq!(cube(0, 1).swept(I64Vec3::new(2, -3, 0)), expected);
    }

    #[test]
    fn the_translation_count_is_the_last_that_stays_inside() {
        let (outer, inner, translation) = (cube(0, 100), cube(30, 40), I64Vec3::new(6, -7, 0));
        let count = outer.count_translations_within(&inner, translation);
        assert!(outer.contains(&inner.translated(translation.mul_int(count))));
        assert!(!outer.contains(&inner.translated(translation.mul_int(count + 1))));
    }
}

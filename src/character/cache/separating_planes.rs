//! Planes that separated a primitive from an earlier sweep.
//!
//! Invariant: while a capsule stays outside a valid cached plane, the primitive's own sweep test reports no hit.

use crate::collision::tolerance::{CONTACT_EPSILON, SLOP};
use crate::collision::{PlaneSource, SeparatingPlane, Sweep};
use crate::math::{Aabb, Direction, I64Vec3, UNIT_BITS};

/// The least gap to a face plane or floor plane at which a whole sweep still misses. The narrow phase tests those
/// planes first and tolerates `SLOP` of penetration, so the margin is negative.
const FACE_MARGIN: i64 = CONTACT_EPSILON * 3 / 2 - SLOP;
/// The extra gap required when only a prefix of the sweep is tested: the prefix must stay outside the slop.
const PREFIX_MARGIN: i64 = SLOP - FACE_MARGIN;

/// A cached plane is valid if `plane.generation >= sweep.generation`. The generation increments when the sweep's floor
/// normal changes, which invalidates the planes that were derived from the previous floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Generation(u32);

impl Generation {
    /// The generation of a sweep with no floor, and of a plane through an edge or a vertex.
    const ANY_FLOOR: Self = Self(u32::MAX - 1);
    /// The generation of a face's own plane.
    const FACE: Self = Self(u32::MAX);

    fn checked_next(self) -> Option<Self> {
        Some(Self(self.0 + 1)).filter(|&next| next < Self::ANY_FLOOR)
    }
}

/// What all the cached planes of one candidate list were computed for.
#[derive(Clone, Default)]
pub struct PlaneContext {
    /// From the start of the body's segment to its end. Plane offsets include it.
    segment_span: I64Vec3,
    floor: Option<Direction>,
    generation: Generation,
}

impl PlaneContext {
    /// Converts `sweep`, which must lie in `region`, for plane tests. Calls `clear_planes` if it invalidates them all.
    #[inline(always)]
    pub fn prepare(&mut self, sweep: &Sweep, region: &Aabb, mut clear_planes: impl FnMut()) -> PlaneQuery {
        if sweep.segment.length != 0 && sweep.segment.span != self.segment_span {
            self.segment_span = sweep.segment.span;
            clear_planes();
        }
        if sweep.floor.is_some() && sweep.floor != self.floor {
            self.floor = sweep.floor;
            self.generation = self.generation.checked_next().unwrap_or_else(|| {
                clear_planes();
                Generation::default()
            });
        }
        PlaneQuery {
            start: sweep.segment.start - region.min,
            motion: sweep.motion,
            radius: sweep.radius,
            generation: if sweep.floor.is_some() { self.generation } else { Generation::ANY_FLOOR },
        }
    }
}

/// A sweep in the form that cached planes are tested against.
#[derive(Clone, Copy)]
pub struct PlaneQuery {
    /// The start of the segment, relative to the minimum corner of the candidate region.
    start: I64Vec3,
    motion: I64Vec3,
    radius: i64,
    generation: Generation,
}

impl PlaneQuery {
    /// The query for planes that are known to be valid for the sweep's floor.
    #[inline(always)]
    pub fn for_valid_planes(start: I64Vec3, motion: I64Vec3, radius: i64) -> Self {
        Self { start, motion, radius, generation: Generation(0) }
    }

    /// The query for `count` of these sweeps, end to end.
    #[inline(always)]
    pub fn repeated(&self, count: i64) -> Self {
        Self { motion: self.motion.mul_int(count), ..*self }
    }
}

#[derive(Clone, Copy)]
pub struct CachedSeparatingPlane {
    normal: Direction,
    generation: Generation,
    /// The primitive is missed while `normal · start - radius >= offset`. In units of 2⁻⁵⁰ m: products are unrounded.
    offset: i64,
}

impl CachedSeparatingPlane {
    /// Separates nothing.
    pub const NONE: Self = Self { normal: Direction::Y, generation: Generation(0), offset: i64::MAX / 4 };

    /// The gap at the start of `query`, which is negative for an invalid plane, and how much of it the motion closes.
    #[inline(always)]
    fn measure_gap(&self, query: &PlaneQuery) -> (i64, i64) {
        let gap = self.normal.project_unrounded(query.start) - self.offset - (query.radius << UNIT_BITS);
        let approach = (-self.normal.project_unrounded(query.motion)).max(0);
        (if self.generation >= query.generation { gap } else { -1 }, approach)
    }

    #[inline(always)]
    pub fn separates(&self, query: &PlaneQuery) -> bool {
        let (gap, approach) = self.measure_gap(query);
        gap >= approach
    }

    /// Whether the plane separates a capsule of `radius` whose segment starts anywhere in `starts`.
    pub fn separates_box(&self, starts: &Aabb, radius: i64) -> bool {
        let offset = self.normal.components().zip(starts.size(), |part, side| if part < 0 { side } else { 0 });
        self.separates(&PlaneQuery::for_valid_planes(starts.min + offset, I64Vec3::ZERO, radius))
    }

    /// Makes this plane stand for `other` too, if the two have the same normal. Returns whether they do.
    pub fn try_merge(&mut self, other: &Self) -> bool {
        let is_parallel = self.normal == other.normal;
        if is_parallel {
            self.offset = self.offset.max(other.offset);
        }
        is_parallel
    }

    #[inline(always)]
    fn separates_until(&self, query: &PlaneQuery, max_fraction: i64) -> bool {
        let (gap, approach) = self.measure_gap(query);
        gap >= approach.min((approach >> UNIT_BITS) * max_fraction + (PREFIX_MARGIN << UNIT_BITS))
    }

    #[inline(always)]
    fn count_separated_sweeps(&self, query: &PlaneQuery, max_count: i64) -> i64 {
        let (gap, approach) = self.measure_gap(query);
        if gap >= approach * max_count { max_count } else { gap.max(0) / approach.max(1) }
    }
}

/// The cached planes of one primitive: at most one face plane, and one plane of any other source.
#[derive(Clone, Copy)]
pub struct SeparatingPlanePair {
    /// The plane that separated most recently.
    primary: CachedSeparatingPlane,
    secondary: CachedSeparatingPlane,
}

impl SeparatingPlanePair {
    pub const NONE: Self = Self { primary: CachedSeparatingPlane::NONE, secondary: CachedSeparatingPlane::NONE };

    /// Whether the primary plane separates the whole of `query`. This cheap test rejects most primitives.
    #[inline(always)]
    pub fn primary_separates(&self, query: &PlaneQuery) -> bool {
        self.primary.separates(query)
    }

    /// The valid plane that the start of `query` is farthest outside, if it is outside either.
    #[inline]
    pub fn find_farthest(&self, query: &PlaneQuery) -> Option<CachedSeparatingPlane> {
        let (primary_gap, secondary_gap) = (self.primary.measure_gap(query).0, self.secondary.measure_gap(query).0);
        let (plane, gap) =
            if primary_gap >= secondary_gap { (self.primary, primary_gap) } else { (self.secondary, secondary_gap) };
        (gap >= 0).then_some(plane)
    }

    /// Whether either plane separates `query` up to the Q30 `max_fraction` of its motion.
    #[inline(always)]
    pub fn separates_until(&mut self, query: &PlaneQuery, max_fraction: i64) -> bool {
        if self.primary.separates_until(query, max_fraction) {
            return true;
        }
        let is_separated = self.secondary.separates_until(query, max_fraction);
        if is_separated {
            core::mem::swap(&mut self.primary, &mut self.secondary);
        }
        is_separated
    }

    /// How many copies of `query`, end to end and at most `max_count`, the better plane separates.
    #[inline(always)]
    pub fn count_separated_sweeps(&mut self, query: &PlaneQuery, max_count: i64) -> i64 {
        let primary_count = self.primary.count_separated_sweeps(query, max_count);
        let secondary_count = self.secondary.count_separated_sweeps(query, max_count);
        if secondary_count > primary_count {
            core::mem::swap(&mut self.primary, &mut self.secondary);
        }
        primary_count.max(secondary_count)
    }

    /// Stores `plane`, which the narrow phase returned for `sweep`, with its normal in world axes. It must stay valid
    /// anywhere in a region whose sides add up to `region_size`.
    #[inline(always)]
    pub fn insert(
        &mut self,
        plane: &SeparatingPlane,
        sweep: &Sweep,
        query: &PlaneQuery,
        context: &PlaneContext,
        region_size: i64,
    ) {
        let SeparatingPlane { normal, gap, source } = *plane;
        let (margin, generation) = match source {
            PlaneSource::Face => (FACE_MARGIN, Generation::FACE),
            PlaneSource::Floor => (FACE_MARGIN, query.generation),
            // The normal was computed from a vector of length `baseline`, and its error grows across the region.
            PlaneSource::ClosestPoint(baseline) => {
                (SLOP + ((2 * CONTACT_EPSILON * region_size) >> baseline.max(1).ilog2()), Generation::ANY_FLOOR)
            }
        };
        // The gap of a sphere probe omits how far the body's segment extends towards the plane.
        let extent = if sweep.segment.length == 0 { normal.project_unrounded(context.segment_span).min(0) } else { 0 };
        let offset = normal.project_unrounded(query.start) - extent - ((query.radius + gap - margin - 1) << UNIT_BITS);
        if (generation == Generation::FACE) != (self.primary.generation == Generation::FACE) {
            self.secondary = self.primary;
        }
        self.primary = CachedSeparatingPlane { normal, generation, offset };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::collision::Segment;
    use crate::math::{METRE, UNIT};

    const REGION: Aabb = Aabb { min: I64Vec3::splat(-4 * METRE), max: I64Vec3::splat(4 * METRE) };

    fn sweep_along_x(distance: i64, floor: Option<Direction>) -> Sweep {
        let segment = Segment::new(I64Vec3::ZERO, Direction::Y, METRE);
        Sweep { floor, ..Sweep::new(segment, METRE / 4, I64Vec3::new(distance, 0, 0)) }
    }

    fn prepare(context: &mut PlaneContext, sweep: &Sweep) -> PlaneQuery {
        context.prepare(sweep, &REGION, || {})
    }

    /// Planes for a primitive that begins 1 m ahead of the capsule, along +X.
    fn cache_plane(context: &mut PlaneContext, source: PlaneSource, floor: Option<Direction>) -> SeparatingPlanePair {
        let (sweep, mut planes) = (sweep_along_x(0, floor), SeparatingPlanePair::NONE);
        let query = prepare(context, &sweep);
        let plane = SeparatingPlane { normal: -Direction::X, gap: METRE, source };
        planes.insert(&plane, &sweep, &query, context, REGION.size().sum_abs());
        planes
    }

    #[test]
    fn an_empty_pair_separates_nothing() {
        let query = prepare(&mut PlaneContext::default(), &sweep_along_x(0, None));
        assert!(!{ SeparatingPlanePair::NONE }.separates_until(&query, 0));
    }

    #[test]
    fn separates_only_the_part_of_a_sweep_before_the_plane() {
        let mut context = PlaneContext::default();
        let mut planes = cache_plane(&mut context, PlaneSource::Face, None);
        assert!(planes.primary_separates(&prepare(&mut context, &sweep_along_x(METRE, None))));
        assert!(!planes.primary_separates(&prepare(&mut context, &sweep_along_x(METRE + SLOP, None))));
        let long_query = prepare(&mut context, &sweep_along_x(2 * METRE, None));
        assert!(planes.separates_until(&long_query, UNIT / 3));
        assert!(!planes.separates_until(&long_query, UNIT / 2));
    }

    #[test]
    fn counts_the_sweeps_that_fit_before_the_plane() {
        let mut context = PlaneContext::default();
        let mut planes = cache_plane(&mut context, PlaneSource::Face, None);
        let query = prepare(&mut context, &sweep_along_x(METRE * 3 / 10, None));
        assert_eq!([planes.count_separated_sweeps(&query, 2), planes.count_separated_sweeps(&query, 9)], [2, 3]);
    }

    #[test]
    fn a_new_floor_invalidates_floor_planes_only() {
        for (source, stays_valid) in [(PlaneSource::Floor, false), (PlaneSource::Face, true)] {
            let mut context = PlaneContext::default();
            let planes = cache_plane(&mut context, source, Some(Direction::Y));
            assert!(planes.primary_separates(&prepare(&mut context, &sweep_along_x(1, Some(Direction::Y)))));
            let query = prepare(&mut context, &sweep_along_x(1, Some(Direction::Z)));
            assert_eq!(planes.primary_separates(&query), stays_valid);
        }
    }

    #[test]
    fn a_new_segment_clears_every_plane() {
        let (mut context, sweep, mut clear_count) = (PlaneContext::default(), sweep_along_x(0, None), 0);
        prepare(&mut context, &sweep);
        let crouched = Sweep { segment: Segment::new(I64Vec3::ZERO, Direction::Y, METRE / 2), ..sweep };
        for sweep in [sweep, crouched, crouched] {
            context.prepare(&sweep, &REGION, || clear_count += 1);
        }
        assert_eq!(clear_count, 1);
    }
}

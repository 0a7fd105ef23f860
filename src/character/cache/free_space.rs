//! A convex cell in which the body's capsule can walk without a test against any primitive.
//!
//! Invariant: for a sweep that the cell contains, each listed primitive is outside the sweep's box or behind a valid
//! separating plane, and the candidate region has no unlisted collider.

use super::separating_planes::{CachedSeparatingPlane, PlaneQuery};
use crate::collision::Sweep;
use crate::collision::tolerance::CULL_MARGIN;
use crate::math::{Aabb, Direction, I64Vec3, METRE, UNIT};

const MAX_PLANE_COUNT: usize = 4;
/// A cell's box extends this far around the body. That is halved after a failure, at most `MAX_SIZE_SHIFT` times, and
/// doubled after a cell with few planes.
const MAX_HALF_EXTENT: i64 = 4 * METRE;
const MAX_SIZE_SHIFT: u32 = 4;

/// The cost of building a cell is amortised over the hits of earlier cells, so builds are rare where cells are soon left.
/// The values are roughly proportional to instruction counts, apart from `MISS_CREDIT`, which allows a retry.
const HIT_CREDIT: i64 = 16;
const MISS_CREDIT: i64 = 1;
const BUILD_COST: i64 = 24;
const CANDIDATE_COST: i64 = 8;
const MAX_CREDIT: i64 = 128;

/// The positions of the segment's start that are inside `bounds` and outside every plane.
#[derive(Clone)]
pub struct Cell {
    /// The point that `bounds` and the planes are measured from.
    origin: I64Vec3,
    bounds: Aabb,
    /// The cell applies to sweeps with this segment span, radius and floor.
    span: I64Vec3,
    radius: i64,
    floor: Direction,
    plane_count: usize,
    planes: [CachedSeparatingPlane; MAX_PLANE_COUNT],
}

impl Cell {
    /// A box that overlaps every primitive that the capsule of `sweep` can hit from within the cell.
    pub fn compute_reach(&self, sweep: &Sweep) -> Aabb {
        let capsule = measure_capsule(sweep).translated(self.origin);
        Aabb { min: self.bounds.min + capsule.min, max: self.bounds.max + capsule.max }
    }

    /// Removes the part of the cell that is behind `plane`. Returns `None` if that takes too many planes.
    pub fn clip(&mut self, plane: CachedSeparatingPlane) -> Option<()> {
        if plane.separates_box(&self.bounds, self.radius) {
            return Some(());
        }
        if !self.planes[..self.plane_count].iter_mut().any(|other| other.try_merge(&plane)) {
            *self.planes.get_mut(self.plane_count)? = plane;
            self.plane_count += 1;
        }
        Some(())
    }

    #[inline(always)]
    fn contains(&self, sweep: &Sweep) -> bool {
        let (start, motion) = (sweep.segment.start - self.origin, sweep.motion);
        let is_in_bounds = |position: I64Vec3| self.bounds.contains_point(position);
        if !(is_in_bounds(start + motion) && is_in_bounds(start))
            || sweep.floor != Some(self.floor)
            || sweep.segment.span != self.span
            || sweep.radius != self.radius
        {
            return false;
        }
        let query = PlaneQuery::for_valid_planes(start, motion, self.radius);
        for plane in &self.planes[..self.plane_count] {
            if !plane.separates(&query) {
                return false;
            }
        }
        true
    }
}

/// The culling box of the capsule, relative to the start of its segment.
fn measure_capsule(sweep: &Sweep) -> Aabb {
    sweep.segment.aabb(sweep.radius + CULL_MARGIN).translated(-sweep.segment.start)
}

/// The current cell, and the record of earlier ones that decides when to build the next, and how large.
#[derive(Clone, Default)]
pub struct FreeSpace {
    cell: Option<Cell>,
    credit: i64,
    size_shift: u32,
}

impl FreeSpace {
    pub fn clear(&mut self) {
        self.cell = None;
    }

    #[inline(always)]
    pub fn has_cell(&self) -> bool {
        self.cell.is_some()
    }

    /// Whether `sweep` is known to hit nothing.
    #[inline(always)]
    pub fn contains(&mut self, sweep: &Sweep) -> bool {
        let is_hit = matches!(&self.cell, Some(cell) if sweep.floor.is_some() && cell.contains(sweep));
        if is_hit {
            self.credit += HIT_CREDIT;
        }
        is_hit
    }

    /// Records a sweep that hit nothing although the cell did not contain it. Returns whether to build a new cell.
    #[inline(always)]
    pub fn record_miss(&mut self) -> bool {
        self.credit += MISS_CREDIT;
        self.credit > 0
    }

    /// A cell with no planes around the start of `sweep`, in which the capsule stays inside `region`.
    pub fn begin_cell(&self, sweep: &Sweep, floor: Direction, region: &Aabb) -> Cell {
        // On a level floor the cell has no height, so the floor needs no plane.
        let half_extents =
            floor.components().map(|part| if part.abs() == UNIT { 0 } else { MAX_HALF_EXTENT >> self.size_shift });
        let capsule = measure_capsule(sweep);
        let limits = Aabb { min: region.min - capsule.min, max: region.max - capsule.max };
        Cell {
            origin: region.min,
            bounds: Aabb::from_half_extents(sweep.segment.start, half_extents)
                .intersection(&limits)
                .translated(-region.min),
            span: sweep.segment.span,
            radius: sweep.radius,
            floor,
            plane_count: 0,
            planes: [CachedSeparatingPlane::NONE; MAX_PLANE_COUNT],
        }
    }

    /// Stores the outcome of a build that visited `candidate_count` primitives.
    pub fn finish_cell(&mut self, cell: Option<Cell>, candidate_count: usize) {
        self.credit = self.credit.min(MAX_CREDIT) - BUILD_COST - CANDIDATE_COST * candidate_count as i64;
        self.size_shift = match &cell {
            Some(cell) if cell.plane_count <= 1 => self.size_shift.saturating_sub(1),
            Some(_) => self.size_shift,
            None => (self.size_shift + 1).min(MAX_SIZE_SHIFT),
        };
        self.cell = cell;
    }
}

//! Sweeps against listed primitives. The narrow phase runs only where no cached plane separates.

use super::aabb_list::QuantizedAabbList;
use super::candidates::{BroadPhaseCache, Candidate};
use super::free_space::Cell;
use super::heightfield::TriangleCache;
use super::scope::Scope;
use super::separating_planes::{PlaneContext, PlaneQuery, SeparatingPlanePair};
use crate::character::fast_paths::FastPaths;
use crate::collision::{Impact, PlaneSource, SeparatingPlane, Sweep};
use crate::level::Level;
use crate::math::{Aabb, UNIT};
use crate::world::ColliderInstance;

/// Receives each impact, in the collider's own frame. Returns the latest Q30 fraction that is still of interest.
pub type ImpactCallback<'a> = dyn FnMut(&ColliderInstance, &Impact) -> i64 + 'a;

/// One sweep, ready to be tested against the candidates of a region that contains it.
pub struct ListedSweep<'a> {
    candidates: &'a mut [Candidate],
    aabbs: &'a QuantizedAabbList,
    narrow_phase: NarrowPhase<'a>,
}

struct NarrowPhase<'a> {
    level: &'a Level,
    instances: &'a [ColliderInstance],
    triangles: &'a mut TriangleCache,
    region: &'a Aabb,
    plane_context: &'a PlaneContext,
    query: PlaneQuery,
    fast_paths: FastPaths,
}

#[cold]
fn clear_planes(candidates: &mut [Candidate]) {
    candidates.iter_mut().for_each(|candidate| candidate.planes = SeparatingPlanePair::NONE);
}

impl<'a> ListedSweep<'a> {
    #[inline(always)]
    pub fn new(
        level: &'a Level,
        broad_phase: &'a mut BroadPhaseCache,
        plane_context: &'a mut PlaneContext,
        triangles: &'a mut TriangleCache,
        fast_paths: FastPaths,
        sweep: &Sweep,
    ) -> Self {
        let BroadPhaseCache { region, instances, candidates, aabbs, .. } = broad_phase;
        debug_assert!(region.contains(&sweep.aabb()), "the sweep leaves the candidate region");
        let query = plane_context.prepare(sweep, region, || clear_planes(candidates));
        let narrow_phase = NarrowPhase { level, instances, triangles, region, plane_context, query, fast_paths };
        Self { candidates, aabbs, narrow_phase }
    }

    /// Reports the impacts of `sweep`, whose box is `aabb`. Returns the last value that `on_impact` returned, or one.
    #[inline(always)]
    pub fn find_impacts(&mut self, sweep: &Sweep, aabb: &Aabb, on_impact: &mut ImpactCallback) -> i64 {
        let Self { candidates, aabbs, narrow_phase } = self;
        let (query, mut max_fraction) = (narrow_phase.query, UNIT);
        for index in aabbs.find_overlapping(aabb) {
            let candidate = &mut candidates[index];
            if !candidate.planes.primary_separates(&query) && !candidate.planes.separates_until(&query, max_fraction) {
                max_fraction = narrow_phase.sweep(candidate, sweep, max_fraction, on_impact);
            }
        }
        max_fraction
    }

    /// A lower bound on how many copies of `sweep`, end to end and at most `max_count`, hit no candidate in `scope`.
    /// `aabb` must contain them all.
    #[inline(always)]
    pub fn count_clear_sweeps(&mut self, sweep: &Sweep, aabb: &Aabb, scope: Scope, max_count: i64) -> i64 {
        let Self { candidates, aabbs, narrow_phase, .. } = self;
        let (mut count, mut repeated_query) = (max_count, narrow_phase.query.repeated(max_count));
        for index in aabbs.find_overlapping(aabb) {
            let candidate = &mut candidates[index];
            if !candidate.planes.primary_separates(&repeated_query)
                && scope.includes_static(narrow_phase.instances[candidate.instance_index as usize].id)
            {
                count = narrow_phase.count_clear_sweeps(candidate, sweep, count);
                if count == 0 {
                    break;
                }
                repeated_query = narrow_phase.query.repeated(count);
            }
        }
        count
    }

    /// Clips `cell` by a plane for each candidate in its reach. `sweep` has no motion. Returns the cell, unless it has too
    /// many planes or no plane separates a candidate, and the number of candidates visited.
    pub fn clip_cell(&mut self, sweep: &Sweep, mut cell: Cell) -> (Option<Cell>, usize) {
        let Self { candidates, aabbs, narrow_phase } = self;
        let mut visit_count = 0;
        let outcome = aabbs.find_overlapping(&cell.compute_reach(sweep)).try_for_each(|index| {
            let candidate = &mut candidates[index];
            visit_count += 1;
            if candidate.planes.find_farthest(&narrow_phase.query).is_none() {
                narrow_phase.sweep(candidate, sweep, UNIT, &mut |_, _| UNIT);
            }
            cell.clip(candidate.planes.find_farthest(&narrow_phase.query)?)
        });
        (outcome.map(|()| cell), visit_count)
    }
}

impl NarrowPhase<'_> {
    #[inline(never)]
    fn count_clear_sweeps(&mut self, candidate: &mut Candidate, sweep: &Sweep, max_count: i64) -> i64 {
        let mut count = candidate.planes.count_separated_sweeps(&self.query, max_count);
        if count < max_count && max_count > 1 {
            // Sweeping the whole distance yields a plane that separates for longer.
            let repeated = Sweep { motion: sweep.motion.mul_int(max_count), ..*sweep };
            if self.sweep(candidate, &repeated, UNIT, &mut |_, impact| impact.fraction) * max_count < UNIT {
                return 0;
            }
            count = count.max(candidate.planes.count_separated_sweeps(&self.query, max_count));
        }
        if count > 0 { count } else { i64::from(self.sweep(candidate, sweep, UNIT, &mut |_, _| 0) == UNIT) }
    }

    /// Runs the primitive's own test and caches the plane that decided it. Returns the new `max_fraction`.
    #[inline(never)]
    fn sweep(
        &mut self,
        candidate: &mut Candidate,
        sweep: &Sweep,
        max_fraction: i64,
        on_impact: &mut ImpactCallback,
    ) -> i64 {
        let instance = &self.instances[candidate.instance_index as usize];
        let (transform, mut separating_plane) = (&instance.transform, None);
        let primitive = self.triangles.get_primitive(self.level, instance.shape, candidate.primitive);
        // Most meshes are modelled in world coordinates.
        let impact = if !transform.is_rotated() && transform.origin.is_zero() {
            primitive.sweep(sweep, max_fraction, &mut separating_plane)
        } else {
            primitive.sweep(&sweep.to_local(transform), max_fraction, &mut separating_plane)
        };
        if let Some(plane) = separating_plane.filter(|_| self.fast_paths.contains(FastPaths::SEPARATING_PLANES)) {
            let normal = match sweep.floor {
                Some(floor) if plane.source == PlaneSource::Floor => floor,
                _ => transform.direction_to_world(plane.normal),
            };
            let region_size = self.region.size().sum_abs();
            let plane = SeparatingPlane { normal, ..plane };
            candidate.planes.insert(&plane, sweep, &self.query, self.plane_context, region_size);
        }
        impact.as_ref().map_or(max_fraction, |impact| on_impact(instance, impact))
    }
}

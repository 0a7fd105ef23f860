//! The collision queries of one body, answered through its caches.

use super::candidates::{BroadPhaseCache, RegionId};
use super::ground_patch::GroundPatch;
use super::heightfield::{CellCache, TriangleCache};
use super::listed_sweep::{ImpactCallback, ListedSweep};
use super::scope::Scope;
use super::separating_planes::PlaneContext;
use crate::character::fast_paths::FastPaths;
use crate::collision::tolerance::{CULL_MARGIN, MAX_SWEEP_LENGTH};
use crate::collision::{FaceSupport, SupportSphere, Sweep};
use crate::level::ColliderId;
use crate::math::{Aabb, Direction, I64Vec3, UNIT, cold_path};
use crate::shape::ConvexPrimitive;
use crate::world::{ColliderInstance, KinematicBody, World};

/// Everything that one body's queries keep between ticks. Queries are made through [`Self::bind`].
#[derive(Clone)]
pub struct CollisionCache {
    fast_paths: FastPaths,
    /// The world that `broad_phase` and `ground_patch` are valid for, or `None` if they serve one binding only.
    world_key: Option<u64>,
    mask: u32,
    /// The level that `triangles` and `cells` are valid for.
    level_key: u64,
    broad_phase: BroadPhaseCache,
    plane_context: PlaneContext,
    ground_patch: Option<GroundPatch>,
    triangles: TriangleCache,
    cells: CellCache,
}

impl CollisionCache {
    pub fn new(fast_paths: FastPaths) -> Self {
        let caches_heightfields = fast_paths.contains(FastPaths::HEIGHTFIELD_CELLS);
        Self {
            fast_paths,
            world_key: None,
            mask: 0,
            level_key: 0,
            broad_phase: BroadPhaseCache::default(),
            plane_context: PlaneContext::default(),
            ground_patch: None,
            triangles: TriangleCache::new(caches_heightfields),
            cells: CellCache::new(caches_heightfields),
        }
    }

    /// Returns queries on the colliders of `world` whose layers match `mask`, after discarding any stale entries.
    #[inline(always)]
    pub fn bind<'a>(&'a mut self, world: &'a World<'a>, mask: u32) -> CachedWorld<'a> {
        let (world_key, mask) = (world.cache_key(), mask & world.filter.mask);
        if self.world_key != Some(world_key) || self.mask != mask || !world.filter.skip_colliders.is_empty() {
            cold_path();
            self.discard_stale_entries(world, mask);
        }
        CachedWorld { world, cache: self }
    }

    #[inline(never)]
    fn discard_stale_entries(&mut self, world: &World, mask: u32) {
        if self.level_key != world.level.stamp() {
            *self = Self { level_key: world.level.stamp(), ..Self::new(self.fast_paths) };
        }
        // The key does not cover the filter's skip list.
        let new_key = world.filter.skip_colliders.is_empty().then(|| world.cache_key());
        let old_key = core::mem::replace(&mut self.world_key, new_key).filter(|_| new_key.is_some());
        if self.mask != mask || !old_key.is_some_and(|key| self.is_unaffected_since(world, key)) {
            (self.mask, self.ground_patch) = (mask, None);
            self.broad_phase.invalidate();
        }
    }

    /// Whether no change to `world` since it had the cache key `key` touches the candidate region or the ground patch.
    pub fn is_unaffected_since(&self, world: &World, key: u64) -> bool {
        let patch_collider = self.ground_patch.as_ref().map(GroundPatch::collider);
        world.has_no_change_since(key, |id, aabb| aabb.overlaps(&self.broad_phase.region) || Some(id) == patch_collider)
    }

    /// Whether the candidate region contains `aabb`, and has not been replaced since it had `region_id`.
    pub fn has_covered_since(&self, region_id: RegionId, aabb: &Aabb) -> bool {
        self.region_id() == region_id && self.broad_phase.region.contains(aabb)
    }

    /// Identifies the current candidate region, for [`Self::is_static_since`].
    #[inline(always)]
    pub fn region_id(&self) -> RegionId {
        self.broad_phase.region_id()
    }

    /// Whether no mover or sensor can reach any query made since `region_id` was current, until the world's key changes.
    #[inline(always)]
    pub fn is_static_since(&self, region_id: RegionId) -> bool {
        self.broad_phase.is_static_since(region_id)
    }

    /// The current candidate region, if it holds one solid mover and nothing else.
    #[inline(always)]
    pub fn region_of_single_mover(&self) -> Option<&Aabb> {
        self.broad_phase.region_of_single_mover()
    }

    /// Whether the cached ground patch proves that `mover` supports `sphere`, which is in the world frame.
    #[inline(always)]
    pub fn is_on_mover_patch(&self, mover: &ColliderInstance, sphere: &SupportSphere) -> bool {
        self.is_on_patch(mover.id, &sphere.to_local(&mover.transform))
    }

    /// Whether there is free space, or the region holds only one mover.
    #[inline(always)]
    pub fn may_prove_walks(&self) -> bool {
        self.broad_phase.free_space.has_cell() || self.region_of_single_mover().is_some()
    }

    /// Whether the cached free space proves that `sweep` hits nothing.
    #[inline(always)]
    pub fn is_in_free_space(&mut self, sweep: &Sweep) -> bool {
        self.broad_phase.free_space.contains(sweep)
    }

    /// Whether the cached ground patch proves that `collider` supports `sphere`, which is in the patch's frame.
    #[inline(always)]
    pub fn is_on_patch(&self, collider: ColliderId, sphere: &SupportSphere) -> bool {
        matches!(&self.ground_patch, Some(patch) if patch.contains(collider, sphere))
    }

    /// Returns and resets the count of work done by queries.
    pub fn take_work(&mut self) -> u64 {
        core::mem::take(&mut self.broad_phase.work)
    }

    pub fn limit_list_memory(&mut self, max_bytes: usize) {
        self.broad_phase.limit_memory(max_bytes);
    }

    #[inline]
    pub fn prefetch(&self) {
        self.broad_phase.prefetch();
    }
}

/// A world and a cache that is valid for it. All arguments are in the world frame, and visits are in no fixed order.
pub struct CachedWorld<'a> {
    pub world: &'a World<'a>,
    cache: &'a mut CollisionCache,
}

impl<'a> CachedWorld<'a> {
    #[inline(always)]
    pub fn reborrow(&mut self) -> CachedWorld<'_> {
        CachedWorld { world: self.world, cache: self.cache }
    }

    #[inline(always)]
    pub fn cache(&self) -> &CollisionCache {
        self.cache
    }

    #[inline(always)]
    pub fn cells(&mut self) -> &mut CellCache {
        &mut self.cache.cells
    }

    /// Hints that the body moves by `displacement` in each tick.
    #[inline(always)]
    pub fn predict_motion(&mut self, displacement: I64Vec3) {
        self.cache.broad_phase.predicted_motion = displacement;
    }

    #[inline(always)]
    fn cover(&mut self, aabb: &Aabb) {
        let CollisionCache { broad_phase, mask, fast_paths, .. } = &mut *self.cache;
        if !broad_phase.region.contains(aabb) {
            broad_phase.gather(self.world, *mask, aabb, fast_paths.contains(FastPaths::CANDIDATE_LIST));
        }
    }

    /// Prepares for a query on the primitives in `scope`, and returns whether any of them are candidates.
    #[inline(always)]
    fn cover_primitives(&mut self, aabb: &Aabb, scope: Scope) -> bool {
        self.cover(aabb);
        self.cache.broad_phase.complete_for(self.world, scope);
        // Most candidates are rejected by their boxes, several at a time.
        self.cache.broad_phase.work += self.cache.broad_phase.candidates.len() as u64 / 8;
        scope.includes_any_static() && !self.cache.broad_phase.candidates.is_empty()
    }

    #[inline(always)]
    fn prepare_listed_sweep(&mut self, sweep: &Sweep) -> ListedSweep<'_> {
        let CollisionCache { broad_phase, plane_context, triangles, fast_paths, .. } = &mut *self.cache;
        ListedSweep::new(self.world.level, broad_phase, plane_context, triangles, *fast_paths, sweep)
    }

    /// Reports the impacts of `sweep`, whose motion is within `MAX_SWEEP_LENGTH`, with the solid colliders in `scope`.
    /// `scope` must include every static collider or none.
    #[inline(always)]
    pub fn sweep(&mut self, sweep: &Sweep, scope: Scope, on_impact: &mut ImpactCallback) {
        debug_assert!(!matches!(scope, Scope::AllExcept(_)), "candidates are not filtered by {scope:?}");
        if self.cache.is_in_free_space(sweep) {
            return;
        }
        let (aabb, mut max_fraction) = (sweep.aabb(), UNIT);
        if self.cover_primitives(&aabb, scope) {
            max_fraction = self.prepare_listed_sweep(sweep).find_impacts(sweep, &aabb, on_impact);
        }
        if self.cache.broad_phase.has_unlisted_colliders(self.world, scope) {
            self.sweep_unlisted(sweep, &aabb, scope, max_fraction, on_impact);
        } else if max_fraction == UNIT {
            self.record_clear_sweep(sweep, scope);
        }
    }

    /// Called after `sweep` has hit no candidate, if `scope` has no unlisted collider.
    #[inline(always)]
    fn record_clear_sweep(&mut self, sweep: &Sweep, scope: Scope) {
        if let Some(floor) = sweep.floor
            && scope == Scope::All
            && self.cache.fast_paths.contains(FastPaths::FREE_SPACE)
            && self.cache.broad_phase.free_space.record_miss()
        {
            let segment = sweep.segment.translated(sweep.motion);
            self.build_free_space(&Sweep { segment, motion: I64Vec3::ZERO, ..*sweep }, floor);
        }
    }

    #[inline(never)]
    fn build_free_space(&mut self, at_rest: &Sweep, floor: Direction) {
        let BroadPhaseCache { free_space, region, .. } = &self.cache.broad_phase;
        let cell = free_space.begin_cell(at_rest, floor, region);
        let (cell, candidate_count) = self.prepare_listed_sweep(at_rest).clip_cell(at_rest, cell);
        self.cache.broad_phase.work += candidate_count as u64;
        self.cache.broad_phase.free_space.finish_cell(cell, candidate_count);
    }

    #[inline(never)]
    fn sweep_unlisted(
        &mut self,
        sweep: &Sweep,
        aabb: &Aabb,
        scope: Scope,
        mut max_fraction: i64,
        on_impact: &mut ImpactCallback,
    ) {
        let (level, CollisionCache { broad_phase, triangles, mask, .. }) = (self.world.level, &mut *self.cache);
        let mut work = 0;
        broad_phase.visit_unlisted_colliders(self.world, *mask, aabb, scope, |instance| {
            work += 1;
            let (shape, sweep) = (level.shape_of(instance.shape), sweep.to_local(&instance.transform));
            let initial_limit = max_fraction;
            let mut test_primitive = |id| {
                work += 1;
                let primitive = triangles.get_primitive(level, instance.shape, id);
                if let Some(impact) = primitive.sweep(&sweep, max_fraction, &mut None) {
                    max_fraction = on_impact(instance, &impact);
                }
                max_fraction
            };
            match shape.mesh_tree() {
                Some(tree) => {
                    let (core, radius) = (sweep.segment.aabb(0), sweep.radius + CULL_MARGIN);
                    tree.visit_near_sweep(&core, radius, sweep.motion, initial_limit, |id| test_primitive(id.into()));
                }
                None => shape.visit_primitives_near(&instance.transform, aabb, |id| _ = test_primitive(id)),
            }
        });
        broad_phase.work += work;
    }

    /// A lower bound on how many copies of `sweep`, end to end and at most `max_count`, hit nothing in `scope`.
    #[inline(always)]
    pub fn count_clear_sweeps(&mut self, sweep: &Sweep, scope: Scope, max_count: i64) -> i64 {
        if max_count == 1 && self.cache.is_in_free_space(sweep) {
            return 1;
        }
        self.reborrow().search_clear_sweeps(sweep, scope, max_count)
    }

    #[inline(never)]
    fn search_clear_sweeps(mut self, sweep: &Sweep, scope: Scope, max_count: i64) -> i64 {
        let (mut aabb, mut count) = (sweep.aabb(), max_count);
        let has_candidates = self.cover_primitives(&aabb, scope);
        let has_unlisted_colliders = self.cache.broad_phase.has_unlisted_colliders(self.world, scope);
        if has_unlisted_colliders {
            count = 1;
            self.sweep_unlisted(sweep, &aabb, scope, UNIT, &mut |_, _| {
                count = 0;
                -1
            });
        }
        if count > 1 {
            count = count.min(1 + self.cache.broad_phase.region.count_translations_within(&aabb, sweep.motion));
            count = count.min(MAX_SWEEP_LENGTH / sweep.motion.max_abs().max(1)).max(1);
            aabb = aabb.swept(sweep.motion.mul_int(count - 1));
        }
        if count > 0 && has_candidates {
            count = self.prepare_listed_sweep(sweep).count_clear_sweeps(sweep, &aabb, scope, count);
        }
        if count > 0 && max_count == 1 && !has_unlisted_colliders {
            self.record_clear_sweep(sweep, scope);
        }
        count
    }

    /// Calls `visit` with a superset of the solid primitives in `scope` that overlap `aabb`.
    #[inline(always)]
    pub fn visit_primitives(
        &mut self,
        aabb: &Aabb,
        scope: Scope,
        mut visit: impl FnMut(&ColliderInstance, ConvexPrimitive),
    ) {
        if self.cover_primitives(aabb, scope) {
            let CollisionCache { broad_phase, triangles, .. } = &mut *self.cache;
            for index in broad_phase.aabbs.find_overlapping(aabb) {
                let candidate = &broad_phase.candidates[index];
                let instance = &broad_phase.instances[candidate.instance_index as usize];
                visit(instance, triangles.get_primitive(self.world.level, instance.shape, candidate.primitive));
            }
        }
        if self.cache.broad_phase.has_unlisted_colliders(self.world, scope) {
            self.visit_unlisted_primitives(aabb, scope, &mut visit);
        }
    }

    #[inline(never)]
    fn visit_unlisted_primitives(
        &mut self,
        aabb: &Aabb,
        scope: Scope,
        visit: &mut dyn FnMut(&ColliderInstance, ConvexPrimitive),
    ) {
        let (level, CollisionCache { broad_phase, triangles, mask, .. }) = (self.world.level, &mut *self.cache);
        let mut work = 0;
        broad_phase.visit_unlisted_colliders(self.world, *mask, aabb, scope, |instance| {
            work += 1;
            level.shape_of(instance.shape).visit_primitives_near(&instance.transform, aabb, |id| {
                work += 1;
                visit(instance, triangles.get_primitive(level, instance.shape, id));
            });
        });
        broad_phase.work += work;
    }

    /// Calls `visit` with a superset of the solid static colliders that overlap `aabb`.
    #[inline(always)]
    pub fn visit_static_colliders(&mut self, aabb: &Aabb, visit: impl FnMut(&ColliderInstance)) {
        self.cover(aabb);
        self.cache.broad_phase.visit_static(self.world, self.cache.mask, aabb, visit);
    }

    /// Calls `visit` with exactly the solid movers whose swept box overlaps `aabb`.
    #[inline(always)]
    pub fn visit_movers(&mut self, aabb: &Aabb, mut visit: impl FnMut(&'a KinematicBody)) {
        self.cover(aabb);
        self.cache.broad_phase.visit_movers(self.world, self.cache.mask, aabb, |mover| {
            if mover.swept.overlaps(aabb) {
                visit(mover);
            }
        });
    }

    /// Calls `visit` with a superset of the static sensors that overlap `aabb`, and with exactly the moving sensors
    /// whose swept box does. The path tested against a rotating sensor is a chord, which may leave that box, so a
    /// superset of those would change events.
    #[inline]
    pub fn visit_sensors(&mut self, aabb: &Aabb, mut visit: impl FnMut(ColliderId)) {
        self.cover(aabb);
        let mut work = 0;
        self.cache.broad_phase.visit_sensors(self.world, self.cache.mask, aabb, |id| {
            work += 1;
            if self.world.mover(id).is_none_or(|mover| mover.swept.overlaps(aabb)) {
                visit(id);
            }
        });
        self.cache.broad_phase.work += work;
    }

    /// False if the region of the last query is known to hold no solid static primitive.
    #[inline(always)]
    pub fn may_have_static_primitives(&self) -> bool {
        self.cache.broad_phase.may_have_static_primitives()
    }

    /// Whether a face of `collider` supports `sphere`.
    #[inline(always)]
    pub fn is_supported(&mut self, collider: ColliderId, sphere: &SupportSphere) -> bool {
        let is_on_patch = match self.world.mover(collider) {
            Some(mover) => self.cache.is_on_mover_patch(&mover.instance, sphere),
            None => self.cache.is_on_patch(collider, sphere),
        };
        is_on_patch || self.reborrow().find_support(collider, sphere, None).is_some()
    }

    /// Finds a face of `collider` that supports `sphere`, and caches a patch of it. With `stride`, the result also
    /// counts the later positions that the face supports.
    #[inline(never)]
    pub fn find_support(
        &mut self,
        collider: ColliderId,
        sphere: &SupportSphere,
        stride: Option<I64Vec3>,
    ) -> Option<FaceSupport> {
        let mover = self.world.mover(collider);
        let scope = if mover.is_some() { Scope::Mover(collider) } else { Scope::Static };
        let (aabb, mut support) = (Aabb::from_point(sphere.contact_point()).expanded(CULL_MARGIN), None);
        let mut is_exact_frame = false;
        self.visit_primitives(
            &aabb,
            scope,
            #[inline(always)]
            |ColliderInstance { id, transform, .. }, primitive| {
                if support.is_none() && *id == collider {
                    let stride = stride.map(|stride| transform.vector_to_local(stride));
                    support = primitive.find_support_face(&sphere.to_local(transform), stride);
                    // Otherwise a change of frame has rounded the normal, which is in the world frame for a static patch.
                    is_exact_frame = mover.is_some() || !transform.is_rotated();
                }
            },
        );
        if let Some(support) = support.as_ref().filter(|_| self.cache.fast_paths.contains(FastPaths::GROUND_PATCH)) {
            let sphere = mover.map_or(*sphere, |mover| sphere.to_local(&mover.instance.transform));
            self.cache.ground_patch = Some(GroundPatch::new(collider, sphere, support, is_exact_frame));
        }
        support
    }
}

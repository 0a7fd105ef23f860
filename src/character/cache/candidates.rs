//! The broad-phase cache: the colliders and static primitives in a padded region around one body.
//!
//! Invariant: a listed region holds every collider and static primitive whose box overlaps it, apart from the
//! triangles of its dense meshes. A region that is not listed holds nothing, and its queries traverse the world's trees.

use super::aabb_list::QuantizedAabbList;
use super::free_space::FreeSpace;
use super::scope::Scope;
use super::separating_planes::SeparatingPlanePair;
use crate::level::ColliderId;
use crate::math::{Aabb, I64Vec3, METRE, Transform, cold_path, prefetch};
use crate::shape::PrimitiveId;
use crate::world::{BvhQuery, ColliderInstance, KinematicBody, World};
use alloc::vec::Vec;

/// A region extends this far around the query that created it.
const PADDING: i64 = METRE * 3 / 4;
/// It also extends along the predicted motion, for this many ticks and at most `MAX_LOOKAHEAD` on each axis.
const LOOKAHEAD_TICKS: i64 = 32;
const MAX_LOOKAHEAD: i64 = 3 * METRE;

/// A mesh with this many triangles in a region is *dense*. Its own tree finds a contact faster than a list does.
pub(super) const MAX_MESH_TRIANGLES: usize = 384;

/// Among many other primitives a long list costs more than it saves, so padding and lookahead halve after a region with
/// `DENSE_COUNT` primitives, at most `MAX_PADDING_SHIFT` times, and double after one with fewer than `SPARSE_COUNT`.
const DENSE_COUNT: usize = 384;
const SPARSE_COUNT: usize = DENSE_COUNT / 6;
const MAX_PADDING_SHIFT: u32 = 3;

/// A region with more primitives or colliders than these is not listed. That bounds one cache at about 320 kB.
pub(super) const MAX_PRIMITIVES: usize = 4096;
pub(super) const MAX_COLLIDERS: usize = 256;
/// Nor is a region with a longer side than this. Cached planes measure positions from a corner of the region, and their
/// products would overflow.
const MAX_REGION_SIZE: i64 = 4096 * METRE;

/// Identifies one region of a cache. Later regions compare greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RegionId(u64);

/// A listed static primitive.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub planes: SeparatingPlanePair,
    pub primitive: PrimitiveId,
    /// An index into [`BroadPhaseCache::instances`].
    pub instance_index: u32,
}

#[derive(Clone, Default)]
pub struct BroadPhaseCache {
    pub(super) region: Aabb,
    is_listed: bool,
    /// The solid static colliders.
    pub(super) instances: Vec<ColliderInstance>,
    pub(super) candidates: Vec<Candidate>,
    /// The box of each candidate.
    pub(super) aabbs: QuantizedAabbList,
    pub(super) free_space: FreeSpace,
    /// The index in `instances` of a heightfield whose primitives are listed on first use. A terrain move needs none.
    deferred_heightfield: Option<usize>,
    /// The indices in `instances` of the dense meshes.
    dense_indices: Vec<u32>,
    /// Whether the previous region had any.
    was_dense: bool,
    /// The solid movers, as indices into the world's list.
    mover_indices: Vec<u32>,
    sensors: Vec<ColliderId>,
    /// The expected displacement per tick. It only shapes the next region.
    pub(super) predicted_motion: I64Vec3,
    padding_shift: u32,
    region_id: RegionId,
    /// The latest region that may have held a mover or a sensor.
    last_dynamic_region_id: RegionId,
    /// A rough count of the colliders and primitives visited, for `WorkMeter`.
    pub(super) work: u64,
}

/// Appends the primitives of one collider to a region's candidates.
struct PrimitiveList<'a> {
    region: &'a Aabb,
    aabbs: &'a mut QuantizedAabbList,
    candidates: &'a mut Vec<Candidate>,
    transform: &'a Transform,
    instance_index: u32,
    visit_count: usize,
}

impl PrimitiveList<'_> {
    #[inline(always)]
    fn push(&mut self, primitive: PrimitiveId, local_aabb: &Aabb) {
        let (aabb, instance_index) = (self.transform.aabb_to_world(local_aabb), self.instance_index);
        self.visit_count += 1;
        if aabb.overlaps(self.region) && self.candidates.len() < MAX_PRIMITIVES {
            self.aabbs.push(&aabb.intersection(self.region));
            self.candidates.push(Candidate { planes: SeparatingPlanePair::NONE, primitive, instance_index });
        }
    }
}

/// Whether a query with `mask` tests `instance`.
#[inline(always)]
fn passes_filter(world: &World, mask: u32, instance: &ColliderInstance) -> bool {
    instance.layers & mask != 0 && !world.filter.skip_colliders.contains(&instance.id)
}

#[inline(always)]
fn all_movers<'a>(world: &World<'a>) -> &'a [KinematicBody] {
    world.dynamic_colliders.map_or(&[], |colliders| colliders.movers())
}

/// Calls `visit` with each enabled static collider, sensors included, that passes the filter and may overlap `aabb`.
fn search_static(world: &World, mask: u32, aabb: &Aabb, visit: &mut dyn FnMut(&ColliderInstance)) {
    world.visit_static_colliders(&mut BvhQuery::Within(aabb), |instance, _| {
        if passes_filter(world, mask, instance) {
            visit(instance);
        }
    });
}

/// As [`search_static`], for movers. `visit` also receives the mover's index.
fn search_movers<'a>(world: &World<'a>, mask: u32, aabb: &Aabb, visit: &mut dyn FnMut(u32, &'a KinematicBody)) {
    let Some(colliders) = world.dynamic_colliders else { return };
    colliders.mover_tree().visit(aabb, |index, _| {
        let mover = &colliders.movers()[index as usize];
        if passes_filter(world, mask, &mover.instance) && world.is_enabled(mover.instance.id) {
            visit(index, mover);
        }
    });
}

impl BroadPhaseCache {
    /// Makes the next query gather a new region.
    pub fn invalidate(&mut self) {
        self.region = Aabb::EMPTY;
        self.free_space.clear();
        self.candidates.clear();
    }

    /// Replaces the region with one that contains `aabb`. It is listed if `should_list` and it is within the limits.
    #[inline(never)]
    pub fn gather(&mut self, world: &World, mask: u32, aabb: &Aabb, should_list: bool) {
        let has_overflowed = !self.is_listed && self.region_id != RegionId::default();
        self.padding_shift = match self.candidates.len() {
            ..SPARSE_COUNT if !has_overflowed => self.padding_shift.saturating_sub(1),
            SPARSE_COUNT..DENSE_COUNT => self.padding_shift,
            _ => (self.padding_shift + 1).min(MAX_PADDING_SHIFT),
        };
        let shift = self.padding_shift;
        let lookahead = |length: i64| (length * LOOKAHEAD_TICKS).clamp(-MAX_LOOKAHEAD, MAX_LOOKAHEAD) >> shift;
        let region = aabb.expanded(PADDING >> shift).swept(self.predicted_motion.map(lookahead));
        self.region = region;
        self.region_id.0 += 1;
        self.was_dense = !self.dense_indices.is_empty();
        self.clear_lists();
        self.is_listed = should_list && region.size().is_within(MAX_REGION_SIZE);
        if self.is_listed {
            search_static(world, mask, &region, &mut |instance| self.add_static(world, instance));
            search_movers(world, mask, &region, &mut |index, mover| self.add_mover(index, mover));
        }
        if !self.is_listed || !self.mover_indices.is_empty() || !self.sensors.is_empty() {
            self.last_dynamic_region_id = self.region_id;
        }
    }

    fn clear_lists(&mut self) {
        self.aabbs.reset(&self.region);
        self.free_space.clear();
        self.deferred_heightfield = None;
        self.instances.clear();
        self.candidates.clear();
        self.dense_indices.clear();
        self.mover_indices.clear();
        self.sensors.clear();
    }

    #[cold]
    fn stop_listing(&mut self) {
        self.clear_lists();
        (self.is_listed, self.last_dynamic_region_id) = (false, self.region_id);
    }

    /// Frees the lists if they take more than `max_bytes`. Queries in the region then traverse the world's trees.
    pub fn limit_memory(&mut self, max_bytes: usize) {
        let instance_bytes = self.instances.capacity() * size_of::<ColliderInstance>();
        if instance_bytes + self.candidates.capacity() * size_of::<Candidate>() > max_bytes {
            (self.instances, self.candidates, self.aabbs) = Default::default();
            self.stop_listing();
        }
    }

    /// Whether one more collider may be listed. At the limit, the region stops being listed.
    fn reserve_collider(&mut self) -> bool {
        self.work += 1;
        if self.instances.len() + self.mover_indices.len() + self.sensors.len() == MAX_COLLIDERS {
            self.stop_listing();
        }
        self.is_listed
    }

    fn add_static(&mut self, world: &World, instance: &ColliderInstance) {
        if !self.reserve_collider() {
            return;
        }
        if instance.sensor {
            return self.sensors.push(instance.id);
        }
        let index = self.instances.len();
        self.instances.push(*instance);
        if self.deferred_heightfield.is_none() && world.level.shape_of(instance.shape).as_heightfield().is_some() {
            self.deferred_heightfield = Some(index);
        } else {
            self.add_primitives(world, index);
        }
    }

    fn add_mover(&mut self, index: u32, mover: &KinematicBody) {
        match (self.reserve_collider(), mover.instance.sensor) {
            (true, true) => self.sensors.push(mover.instance.id),
            (true, false) => self.mover_indices.push(index),
            (false, _) => {}
        }
    }

    #[inline(never)]
    fn add_primitives(&mut self, world: &World, instance_index: usize) {
        let Self { region, aabbs, instances, candidates, work, .. } = self;
        let ColliderInstance { shape, transform, .. } = &instances[instance_index];
        let (instance_index, first_index) = (instance_index as u32, candidates.len());
        let (shape, local_region) = (world.level.shape_of(*shape), transform.aabb_to_local(region));
        let mut list = PrimitiveList { region, aabbs, candidates, transform, instance_index, visit_count: 0 };
        match shape.mesh_tree() {
            // Counting is several times faster than listing.
            Some(tree)
                if self.was_dense && tree.count_up_to(&local_region, MAX_MESH_TRIANGLES) == MAX_MESH_TRIANGLES =>
            {
                list.visit_count = MAX_MESH_TRIANGLES;
            }
            Some(tree) => tree.visit_while(
                &local_region,
                #[inline(always)]
                |index, aabb| {
                    list.push(index.into(), &aabb);
                    list.visit_count < MAX_MESH_TRIANGLES
                },
            ),
            None => shape.visit_primitives(
                &local_region,
                #[inline(always)]
                |id, aabb| list.push(id, &aabb),
            ),
        }
        *work += list.visit_count as u64;
        if shape.mesh_tree().is_some() && list.visit_count == MAX_MESH_TRIANGLES {
            candidates.truncate(first_index);
            aabbs.truncate(first_index);
            self.dense_indices.push(instance_index);
        }
        if self.candidates.len() == MAX_PRIMITIVES {
            self.stop_listing();
        }
    }

    /// Lists the deferred heightfield's primitives, if `scope` includes it.
    #[inline(always)]
    pub fn complete_for(&mut self, world: &World, scope: Scope) {
        if let Some(index) = self.deferred_heightfield
            && scope.includes_static(self.instances[index].id)
        {
            self.deferred_heightfield = None;
            self.add_primitives(world, index);
        }
    }

    /// Whether `scope` may include a collider in the region whose primitives are not candidates.
    #[inline(always)]
    pub fn has_unlisted_colliders(&self, world: &World, scope: Scope) -> bool {
        let is_in_scope = |&index: &u32| scope.includes_mover(all_movers(world)[index as usize].instance.id);
        let has_dense_mesh = !self.dense_indices.is_empty() && scope.includes_any_static();
        match self.mover_indices[..] {
            _ if !self.is_listed || has_dense_mesh => true,
            [] => false,
            [index] => is_in_scope(&index),
            _ => scope != Scope::Static,
        }
    }

    /// Calls `visit` with each solid collider in `scope` that may overlap `aabb` and has no candidates.
    #[inline(always)]
    pub fn visit_unlisted_colliders(
        &self,
        world: &World,
        mask: u32,
        aabb: &Aabb,
        scope: Scope,
        mut visit: impl FnMut(&ColliderInstance),
    ) {
        if !self.is_listed && scope.includes_any_static() {
            self.visit_static(world, mask, aabb, |instance| {
                if scope.includes_static(instance.id) {
                    visit(instance);
                }
            });
        }
        let dense_meshes = self.dense_indices.iter().map(|&index| &self.instances[index as usize]);
        dense_meshes.filter(|instance| scope.includes_static(instance.id)).for_each(&mut visit);
        self.visit_movers(
            world,
            mask,
            aabb,
            #[inline(always)]
            |mover| {
                if scope.includes_mover(mover.instance.id) && mover.aabb.overlaps(aabb) {
                    visit(&mover.instance);
                }
            },
        );
    }

    /// Calls `visit` with a superset of the solid static colliders that overlap `aabb`.
    #[inline(always)]
    pub fn visit_static(&self, world: &World, mask: u32, aabb: &Aabb, mut visit: impl FnMut(&ColliderInstance)) {
        if self.is_listed {
            return self.instances.iter().for_each(visit);
        }
        cold_path();
        search_static(world, mask, aabb, &mut |instance| {
            if !instance.sensor {
                visit(instance);
            }
        });
    }

    /// Calls `visit` with a superset of the solid movers whose swept box overlaps `aabb`.
    #[inline(always)]
    pub fn visit_movers<'a>(
        &self,
        world: &World<'a>,
        mask: u32,
        aabb: &Aabb,
        mut visit: impl FnMut(&'a KinematicBody),
    ) {
        if self.is_listed {
            for &index in &self.mover_indices {
                visit(&all_movers(world)[index as usize]);
            }
            return;
        }
        cold_path();
        search_movers(world, mask, aabb, &mut |_, mover| {
            if !mover.instance.sensor {
                visit(mover);
            }
        });
    }

    /// Calls `visit` with a superset of the sensors that overlap `aabb`, or whose swept box does.
    pub fn visit_sensors(&self, world: &World, mask: u32, aabb: &Aabb, mut visit: impl FnMut(ColliderId)) {
        if self.is_listed {
            return self.sensors.iter().copied().for_each(visit);
        }
        let mut visit_if_sensor = |instance: &ColliderInstance| {
            if instance.sensor {
                visit(instance.id);
            }
        };
        search_static(world, mask, aabb, &mut visit_if_sensor);
        search_movers(world, mask, aabb, &mut |_, mover| visit_if_sensor(&mover.instance));
    }

    /// False if the region is known to hold no solid static primitive.
    #[inline(always)]
    pub fn may_have_static_primitives(&self) -> bool {
        !self.is_listed
            || !self.candidates.is_empty()
            || self.deferred_heightfield.is_some()
            || !self.dense_indices.is_empty()
    }

    /// The region, if it is known to hold one solid mover and nothing else.
    #[inline(always)]
    pub fn region_of_single_mover(&self) -> Option<&Aabb> {
        let has_only_mover = self.mover_indices.len() == 1 && self.sensors.is_empty();
        (has_only_mover && !self.may_have_static_primitives()).then_some(&self.region)
    }

    #[inline(always)]
    pub fn region_id(&self) -> RegionId {
        self.region_id
    }

    /// Whether region `first` and every later one held no mover and no sensor.
    #[inline(always)]
    pub fn is_static_since(&self, first: RegionId) -> bool {
        self.last_dynamic_region_id < first
    }

    #[inline]
    pub fn prefetch(&self) {
        prefetch(&self.instances);
        prefetch(&self.candidates);
        prefetch(&self.mover_indices);
    }
}

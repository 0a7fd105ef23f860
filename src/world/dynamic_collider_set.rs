//! The movers and placed colliders, prepared for queries. It is a cache: all of it is derived from the state.

use super::change_log::ChangeLog;
use super::placed_tree::{PlacedProxy, PlacedTree};
use super::radix_tree::{Change, Entry};
use super::{Edits, KinematicBody, MoverPose};
use crate::collision::{DynamicTree, mix_cache_key};
use crate::level::{ColliderId, Level, Surface};
use crate::math::{Aabb, Bvh, Vec3};
use crate::parallel;
use alloc::vec::Vec;

/// How many surfaces need each optional phase of the tick.
#[derive(Clone, Copy, Default)]
struct SurfaceCounts {
    sensors: i32,
    volumes: i32,
    /// The surfaces with a conveyor or a dynamic mass.
    carriers: i32,
}

impl SurfaceCounts {
    fn record(&mut self, change: Change, surface: &Surface) {
        let sign = if change == Change::Added { 1 } else { -1 };
        self.sensors += sign * i32::from(!surface.is_solid());
        self.volumes += sign * i32::from(surface.volume.is_some());
        self.carriers += sign * i32::from(surface.conveyor != Vec3::ZERO || surface.dynamic_mass.is_some());
    }
}

/// The colliders that can differ from the immutable level, with a broad phase over them.
#[derive(Clone)]
pub struct DynamicColliderSet {
    /// Of the level's colliders and the placed ones.
    surface_counts: SurfaceCounts,
    /// In the order of [`Level::movers`].
    movers: Vec<KinematicBody>,
    mover_tree: DynamicTree,
    edits: Edits,
    placed_tree: PlacedTree,
    tick_rate: i64,
    cache_key: u64,
    change_log: ChangeLog,
}

impl DynamicColliderSet {
    /// Call [`Self::update`] before the first query.
    pub fn new(level: &Level) -> Self {
        let mut surface_counts = SurfaceCounts::default();
        level.colliders().iter().for_each(|collider| surface_counts.record(Change::Added, &collider.surface));
        Self {
            surface_counts,
            movers: level.movers().iter().map(|&id| KinematicBody::new(level, id)).collect(),
            mover_tree: DynamicTree::default(),
            edits: Edits::default(),
            placed_tree: PlacedTree::default(),
            tick_rate: 1,
            cache_key: 0,
            change_log: ChangeLog::new(),
        }
    }

    /// Synchronises the set with a state of `level`. `poses` has one entry for each mover.
    #[inline]
    pub fn update(&mut self, level: &Level, poses: &[MoverPose], edits: &Edits, tick_rate: u32) {
        debug_assert_eq!(poses.len(), self.movers.len(), "pose count differs from mover count");
        self.tick_rate = tick_rate.into();
        parallel::for_each(&mut self.movers, |index, mover| {
            if mover.pose != poses[index] {
                mover.set_pose(level, &poses[index]);
            }
        });
        let Self { movers, mover_tree, change_log, .. } = self;
        change_log.begin_update(self.cache_key);
        mover_tree.update_and_report(
            movers.len(),
            |index| movers[index].swept,
            |index| movers[index].compute_padded_aabb(),
            |index, aabb| change_log.push(movers[index].instance.id, aabb),
        );
        if self.edits != *edits {
            self.apply_edits(level, edits);
        }
        let geometry_key = mix_cache_key(level.stamp(), self.mover_tree.cache_key());
        self.cache_key = mix_cache_key(geometry_key, self.edits.digest().short());
    }

    /// Takes time proportional to the number of differences between the current edits and `edits`.
    #[inline(never)]
    fn apply_edits(&mut self, level: &Level, edits: &Edits) {
        let previous = core::mem::replace(&mut self.edits, edits.clone());
        previous.visit_placed_differences(edits, |change, placed| {
            let proxy = PlacedProxy::new(level, placed);
            self.change_log.push(placed.id, proxy.aabb);
            self.surface_counts.record(change, &placed.surface);
            match change {
                Change::Removed => self.placed_tree.remove(proxy.key()),
                Change::Added => self.placed_tree.insert(proxy),
            }
        });
        previous.visit_switch_differences(edits, |id| {
            if let Some(aabb) = self.find_broad_phase_aabb(level, id) {
                self.change_log.push(id, aabb);
            }
        });
    }

    /// The box by which queries find the collider `id`, if it exists.
    fn find_broad_phase_aabb(&self, level: &Level, id: ColliderId) -> Option<Aabb> {
        match (level.mover_index(id), level.collider(id)) {
            (Some(index), _) => Some(*self.mover_tree.padded_aabb(index)),
            (None, Some(collider)) => Some(level.transform(id).aabb_to_world(level.shape_of(collider.shape).aabb())),
            (None, None) => self.edits.placed(id).map(|placed| PlacedProxy::new(level, placed).aabb),
        }
    }

    #[inline]
    pub fn movers(&self) -> &[KinematicBody] {
        &self.movers
    }

    /// Whether there is any mover, conveyor or collider with a dynamic mass.
    pub fn has_carriers(&self) -> bool {
        !self.movers.is_empty() || self.surface_counts.carriers > 0
    }

    pub fn has_volumes(&self) -> bool {
        self.surface_counts.volumes > 0
    }

    pub fn has_sensors(&self) -> bool {
        self.surface_counts.sensors > 0
    }

    /// A tree over the movers' padded boxes. Its items are indices into [`Self::movers`].
    pub fn mover_tree(&self) -> &Bvh {
        self.mover_tree.bvh()
    }

    #[inline]
    pub fn edits(&self) -> &Edits {
        &self.edits
    }

    #[inline]
    pub(super) fn placed_tree(&self) -> &PlacedTree {
        &self.placed_tree
    }

    pub(super) fn change_log(&self) -> &ChangeLog {
        &self.change_log
    }

    #[inline]
    pub(super) fn tick_rate(&self) -> i64 {
        self.tick_rate
    }

    #[inline]
    pub(super) fn cache_key(&self) -> u64 {
        self.cache_key
    }
}

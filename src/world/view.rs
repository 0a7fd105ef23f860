//! The [`World`] type, and the look-up of colliders by id.

use super::{ColliderInstance, DynamicColliderSet, Filter, KinematicBody, OccupantTree, Occupants, Placed};
use crate::level::{ColliderId, Level, Surface};
use crate::math::{Aabb, Pose};
use crate::shape::Shape;
use core::fmt;

/// A level with its movers, switches, placed colliders and characters at one tick, restricted by a [`Filter`].
///
/// Get one from [`Simulation::world`](crate::Simulation::world), or from [`World::new`] for a level alone.
#[derive(Clone, Copy)]
pub struct World<'a> {
    pub(crate) level: &'a Level,
    /// `None` for a level alone, whose movers are at their initial poses.
    pub(crate) dynamic_colliders: Option<&'a DynamicColliderSet>,
    pub(super) occupants: Option<&'a dyn Occupants>,
    /// A cache over `occupants`.
    pub(super) occupant_tree: Option<&'a OccupantTree>,
    pub(crate) filter: Filter<'a>,
}

impl<'a> World<'a> {
    /// The world of `level` before the first tick, with no characters.
    pub fn new(level: &'a Level) -> Self {
        Self { level, dynamic_colliders: None, occupants: None, occupant_tree: None, filter: Filter::default() }
    }

    #[inline]
    pub(crate) fn with_dynamic_colliders(level: &'a Level, dynamic_colliders: &'a DynamicColliderSet) -> Self {
        Self { dynamic_colliders: Some(dynamic_colliders), ..Self::new(level) }
    }

    /// The same world with its characters replaced by `occupants`.
    pub fn with_occupants(self, occupants: &'a dyn Occupants) -> Self {
        Self { occupants: Some(occupants), occupant_tree: None, ..self }
    }

    /// `occupant_tree` must have been invalidated since the occupants last changed.
    pub(crate) fn with_occupant_tree(self, occupant_tree: Option<&'a OccupantTree>) -> Self {
        Self { occupant_tree, ..self }
    }

    /// The same world with its filter replaced by `filter`.
    pub fn with_filter(self, filter: Filter<'a>) -> Self {
        Self { filter, ..self }
    }

    /// The level.
    pub fn level(&self) -> &'a Level {
        self.level
    }

    /// The surface of the collider `id`, which includes its tag, or `None` if there is no such collider.
    #[inline(always)]
    pub fn surface(&self, id: ColliderId) -> Option<&'a Surface> {
        match self.level.collider(id) {
            Some(collider) => Some(&collider.surface),
            None => self.placed(id).map(|placed| &placed.surface),
        }
    }

    /// The shape of the collider `id`, or `None` if there is no such collider.
    pub fn shape(&self, id: ColliderId) -> Option<&'a Shape> {
        self.instance(id).map(|instance| self.level.shape_of(instance.shape))
    }

    /// The current pose of the collider `id`, or `None` if there is no such collider.
    pub fn pose(&self, id: ColliderId) -> Option<Pose> {
        let level_pose = || self.level.collider(id).map(|collider| collider.pose);
        let placed_pose = || self.placed(id).map(|placed| placed.pose);
        self.mover(id).map(|mover| mover.pose.now).or_else(level_pose).or_else(placed_pose)
    }

    /// Whether the collider `id` exists and is enabled.
    #[inline]
    pub fn is_enabled(&self, id: ColliderId) -> bool {
        let initially_enabled =
            self.level.collider(id).map(|collider| collider.enabled).or_else(|| self.placed(id).map(|_| true));
        initially_enabled.is_some_and(|enabled| {
            enabled != self.dynamic_colliders.is_some_and(|colliders| colliders.edits().is_switched(id))
        })
    }

    /// Whether a query can hit any character.
    pub(crate) fn has_occupants(&self) -> bool {
        self.occupants.is_some() && self.filter.characters
    }

    /// The collider `id` at its current transform, whether or not it is enabled or passes the filter.
    pub(crate) fn instance(&self, id: ColliderId) -> Option<ColliderInstance> {
        match self.mover(id) {
            Some(mover) => Some(mover.instance),
            None if id.is_placed() => self.placed(id).map(ColliderInstance::from),
            None => self.level.collider(id).map(|_| ColliderInstance::from_level(self.level, id)),
        }
    }

    #[inline]
    pub(crate) fn mover(&self, id: ColliderId) -> Option<&'a KinematicBody> {
        self.dynamic_colliders?.movers().get(self.level.mover_index(id)?)
    }

    /// Whether `id` is a mover whose pose changed in the last tick.
    #[inline]
    pub(crate) fn has_moved(&self, id: ColliderId) -> bool {
        self.mover(id).is_some_and(|mover| mover.moved)
    }

    /// A hash of the level, the edits and the movers' padded boxes. A list of candidates is valid while it is
    /// unchanged.
    #[inline]
    pub(crate) fn cache_key(&self) -> u64 {
        self.dynamic_colliders.map_or_else(|| self.level.stamp(), DynamicColliderSet::cache_key)
    }

    /// Whether the world had the [cache key](Self::cache_key) `key` recently, and no change since then passes `is_relevant`.
    /// That receives the collider that changed, and a box around it.
    pub(crate) fn has_no_change_since(&self, key: u64, is_relevant: impl Fn(ColliderId, &Aabb) -> bool) -> bool {
        self.dynamic_colliders.is_some_and(|colliders| colliders.change_log().has_no_change_since(key, is_relevant))
    }

    /// Ticks per second. It is `None` for a level alone, in which no surface carries a character.
    #[inline]
    pub(crate) fn tick_rate(&self) -> Option<i64> {
        self.dynamic_colliders.map(DynamicColliderSet::tick_rate)
    }

    #[inline(never)]
    fn placed(&self, id: ColliderId) -> Option<&'a Placed> {
        self.dynamic_colliders?.edits().placed(id)
    }
}

impl fmt::Debug for World<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("World").field("level", self.level).field("filter", &self.filter).finish_non_exhaustive()
    }
}

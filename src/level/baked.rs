//! A built level: its parts, and the search structures derived from them.

use super::{Collider, ColliderId, Entity, LevelBuilder, LevelParts, Motion, ShapeId, SpawnPoint};
use crate::codec::Digest;
use crate::math::{Aabb, Bounds, Bvh, Transform};
use crate::shape::Shape;
use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

/// Shapes, colliders, spawn points and entities. It is immutable, and a clone shares it, so one level serves any number
/// of matches.
#[derive(Clone)]
pub struct Level(Arc<Baked>);

struct Baked {
    parts: LevelParts,
    fingerprint: Digest,
    transforms: Vec<Transform>,
    movers: Vec<ColliderId>,
    /// For each collider up to the last mover, where it comes among them.
    mover_indices: Vec<Option<u32>>,
    /// The index of the entity that owns each owned collider.
    owners: BTreeMap<ColliderId, usize>,
    /// Over every collider, with movers where they start.
    tree: Bvh,
}

impl Level {
    /// Starts a level.
    pub fn builder() -> LevelBuilder {
        LevelBuilder::new()
    }

    /// [`LevelBuilder::build`] is in `format`, because the stored form of `parts` defines `fingerprint`.
    pub(crate) fn new(parts: LevelParts, fingerprint: Digest) -> Self {
        let transforms: Vec<Transform> =
            parts.colliders.iter().map(|collider| Transform::new(&collider.pose)).collect();
        let aabb = |(collider, transform): (&Collider, &Transform)| {
            transform.aabb_to_world(parts.shapes[collider.shape.0 as usize].aabb())
        };
        let tree = Bvh::new(parts.colliders.iter().zip(&transforms).map(aabb));
        let ids = parts.colliders.iter().zip((0..).map(ColliderId));
        let movers: Vec<ColliderId> =
            ids.filter(|(collider, _)| collider.motion != Motion::Fixed).map(|(_, id)| id).collect();
        let colliders = 0..movers.last().map_or(0, |last| last.0 + 1);
        let mover_indices =
            colliders.map(|id| movers.binary_search(&ColliderId(id)).ok().map(|index| index as u32)).collect();
        let entities = parts.entities.iter().enumerate();
        let owners = entities.flat_map(|(index, entity)| entity.colliders.iter().map(move |&id| (id, index))).collect();
        Self(Arc::new(Baked { parts, fingerprint, transforms, movers, mover_indices, owners, tree }))
    }

    pub(crate) fn parts(&self) -> &LevelParts {
        &self.0.parts
    }

    /// The hash of everything that the level stores. Peers with equal fingerprints have the same level, and a
    /// level keeps its fingerprint in every later release.
    pub fn fingerprint(&self) -> Digest {
        self.0.fingerprint
    }

    /// The shapes, indexed by [`ShapeId`].
    #[inline]
    pub fn shapes(&self) -> &[Shape] {
        &self.0.parts.shapes
    }

    /// A shape by its id.
    pub fn shape(&self, id: ShapeId) -> Option<&Shape> {
        self.shapes().get(id.0 as usize)
    }

    /// The colliders, indexed by [`ColliderId`].
    #[inline]
    pub fn colliders(&self) -> &[Collider] {
        &self.0.parts.colliders
    }

    /// One of the level's own colliders by its id.
    #[inline]
    pub fn collider(&self, id: ColliderId) -> Option<&Collider> {
        self.colliders().get(id.0 as usize)
    }

    /// The colliders that have this name or are in the group of this name, in ascending order.
    pub fn find<'a>(&'a self, name: &'a str) -> impl Iterator<Item = ColliderId> + 'a {
        let group = self.0.parts.groups.get(name);
        let colliders = self.colliders().iter().zip((0..).map(ColliderId));
        colliders
            .filter(move |(collider, id)| collider.name == name || group.is_some_and(|members| members.contains(id)))
            .map(|(_, id)| id)
    }

    /// The name and the members of each group of colliders, both in ascending order.
    pub fn groups(&self) -> impl Iterator<Item = (&str, impl Iterator<Item = ColliderId>)> {
        self.0.parts.groups.iter().map(|(name, members)| (name.as_str(), members.iter().copied()))
    }

    /// The entities, in the order in which they were added.
    pub fn entities(&self) -> &[Entity] {
        &self.0.parts.entities
    }

    /// The entities that have this name or this class.
    pub fn find_entities<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Entity> {
        self.entities().iter().filter(move |entity| entity.name == name || entity.class == name)
    }

    /// The index in [`Self::entities`] of the entity that owns the collider `id`, if any does.
    pub fn owner(&self, id: ColliderId) -> Option<usize> {
        self.0.owners.get(&id).copied()
    }

    /// The colliders that move, in order.
    #[inline]
    pub fn movers(&self) -> &[ColliderId] {
        &self.0.movers
    }

    /// The places marked for players to start.
    pub fn spawn_points(&self) -> &[SpawnPoint] {
        &self.0.parts.spawn_points
    }

    /// A box round every collider's surface, with movers where they start. `None` if there are no colliders.
    pub fn bounds(&self) -> Option<Bounds> {
        let aabb = |(collider, transform): (&Collider, &Transform)| -> Aabb {
            transform.aabb_to_world(&self.shape_of(collider.shape).surface_aabb())
        };
        self.colliders().iter().zip(&self.0.transforms).map(aabb).map(Bounds::from).reduce(Bounds::union)
    }

    /// A shape whose id is known to be good.
    #[inline(always)]
    pub(crate) fn shape_of(&self, id: ShapeId) -> &Shape {
        &self.shapes()[id.0 as usize]
    }

    #[inline]
    pub(crate) fn transform(&self, id: ColliderId) -> &Transform {
        &self.0.transforms[id.0 as usize]
    }

    #[inline]
    pub(crate) fn tree(&self) -> &Bvh {
        &self.0.tree
    }

    /// Where a collider comes among the movers.
    #[inline]
    pub(crate) fn mover_index(&self, id: ColliderId) -> Option<usize> {
        self.0.mover_indices.get(id.0 as usize).copied().flatten().map(|index| index as usize)
    }

    /// The first bytes of the fingerprint: enough for a cache to tell levels apart.
    #[inline]
    pub(crate) fn stamp(&self) -> u64 {
        self.0.fingerprint.short()
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Level({:.16}, {} colliders)", self.fingerprint(), self.colliders().len())
    }
}

//! Putting a level together, one validated part at a time.

use super::{Collider, ColliderId, Entity, LevelError, Motion, ShapeId, SpawnPoint};
use crate::limits::{
    MAX_COLLIDERS, MAX_GENERATED_FACES, MAX_GROUP_BYTES, MAX_TRIANGLES, WORLD_EXTENT, check, check_each,
};
use crate::math::{Pose, Scalar};
use crate::shape::Shape;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;

/// What a member of a group counts towards [`MAX_GROUP_BYTES`], in addition to the length of the group's name.
const GROUP_MEMBER_BYTES: usize = 64;

/// Everything that a level stores, validated. The rest is derived from it.
#[derive(Clone, Debug, Default)]
pub struct LevelParts {
    pub shapes: Vec<Shape>,
    pub colliders: Vec<Collider>,
    pub spawn_points: Vec<SpawnPoint>,
    pub entities: Vec<Entity>,
    /// The members of each group, by its name. No group is empty.
    pub groups: BTreeMap<String, BTreeSet<ColliderId>>,
}

/// Builds a [`Level`](crate::Level). Each part is checked as it is added, so an error belongs to the call that returns it.
#[derive(Clone, Debug, Default)]
pub struct LevelBuilder {
    parts: LevelParts,
    owned_colliders: BTreeSet<ColliderId>,
    group_bytes: usize,
    hulls: usize,
    triangles: usize,
    generated_faces: usize,
}

fn within(count: usize, limit: usize, what: &'static str) -> Result<usize, LevelError> {
    if count <= limit { Ok(count) } else { Err(LevelError::TooMany { what, limit }) }
}

impl LevelBuilder {
    /// An empty level.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a shape for colliders to use. One that none uses can still be placed by a command during a match.
    pub fn add_shape(&mut self, shape: Shape) -> Result<ShapeId, LevelError> {
        let generated = self.generated_faces + shape.generated_faces();
        let count = within(self.parts.shapes.len() + 1, MAX_COLLIDERS, "shapes")?;
        (self.hulls, self.triangles, self.generated_faces) = (
            within(self.hulls + shape.form().hull_count(), MAX_COLLIDERS, "hulls")?,
            within(self.triangles + shape.form().triangle_count(), MAX_TRIANGLES, "triangles")?,
            within(generated, MAX_GENERATED_FACES, "faces made for cylinders and huge triangles")?,
        );
        self.parts.shapes.push(shape);
        Ok(ShapeId(count as u32 - 1))
    }

    /// Adds a collider.
    pub fn add_collider(&mut self, collider: Collider) -> Result<ColliderId, LevelError> {
        let shape = self.parts.shapes.get(collider.shape.0 as usize).ok_or(LevelError::UnknownShape(collider.shape))?;
        check_each("position", collider.pose.position, WORLD_EXTENT)?;
        collider.surface.validate()?;
        if collider.surface.volume.is_some() && !shape.has_interior() {
            return Err(LevelError::HollowVolume);
        }
        if collider.motion != Motion::Fixed {
            collider.motion.validate(&collider.pose, lever(shape))?;
        }
        let count = within(self.parts.colliders.len() + 1, MAX_COLLIDERS, "colliders")?;
        self.parts.colliders.push(collider);
        Ok(ColliderId(count as u32 - 1))
    }

    /// Adds a shape, and a fixed, solid collider of it.
    pub fn add(&mut self, shape: Shape, pose: Pose) -> Result<ColliderId, LevelError> {
        let shape = self.add_shape(shape)?;
        self.add_collider(Collider::new(shape, pose))
    }

    /// Adds a spawn point.
    pub fn add_spawn_point(&mut self, point: SpawnPoint) -> Result<(), LevelError> {
        check_each("position", point.position, WORLD_EXTENT)?;
        within(self.parts.spawn_points.len() + 1, MAX_COLLIDERS, "spawn points")?;
        self.parts.spawn_points.push(point);
        Ok(())
    }

    /// Adds an entity. Its colliders must have been added, and must not belong to another entity.
    pub fn add_entity(&mut self, mut entity: Entity) -> Result<(), LevelError> {
        check_each("position", entity.pose.position, WORLD_EXTENT)?;
        check("unit_length", entity.unit_length, Scalar::ZERO, WORLD_EXTENT)?;
        within(self.parts.entities.len() + 1, MAX_COLLIDERS, "entities")?;
        entity.colliders.sort_unstable();
        for (index, &id) in entity.colliders.iter().enumerate() {
            self.check_collider(id)?;
            if self.owned_colliders.contains(&id) || entity.colliders.get(index + 1) == Some(&id) {
                return Err(LevelError::RepeatedOwner(id));
            }
        }
        self.owned_colliders.extend(&entity.colliders);
        self.parts.entities.push(entity);
        Ok(())
    }

    /// Adds `colliders` to the group called `name`, so that [`Level::find`](crate::Level::find) returns them for that
    /// name too. A collider can be in any number of groups.
    pub fn add_to_group(&mut self, name: &str, colliders: &[ColliderId]) -> Result<(), LevelError> {
        colliders.iter().try_for_each(|&id| self.check_collider(id))?;
        let added_bytes = colliders.len().saturating_mul(name.len() + GROUP_MEMBER_BYTES);
        self.group_bytes = within(self.group_bytes.saturating_add(added_bytes), MAX_GROUP_BYTES, "bytes of groups")?;
        if !colliders.is_empty() {
            self.parts.groups.entry(name.into()).or_default().extend(colliders);
        }
        Ok(())
    }

    fn check_collider(&self, id: ColliderId) -> Result<(), LevelError> {
        self.parts.colliders.get(id.0 as usize).map(drop).ok_or(LevelError::UnknownCollider(id))
    }

    pub(crate) fn into_parts(self) -> LevelParts {
        self.parts
    }
}

/// A bound on how far a shape's surface is from its own origin.
pub(crate) fn lever(shape: &Shape) -> Scalar {
    let bounds = shape.bounds();
    bounds.max.max(-bounds.min).length()
}

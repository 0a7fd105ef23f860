//! A file's contents as named parts, and the way from there into a level.

use super::welded_mesh::WeldedMesh;
use super::{Counts, Dropped, Format, Part, Warning, report};
use crate::math::{Angle, Bounds, Pose, Rotation, Vec3};
use crate::{
    Collider, ColliderId, Entity, Level, LevelBuilder, LevelError, Motion, Shape, ShapeError, SpawnPoint, Waypoint,
};
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use std::path::PathBuf;

/// What a level file holds, in metres with Y up.
#[derive(Clone, Debug)]
pub struct Imported {
    /// What kind of file it was.
    pub format: Format,
    /// The colliders to be, in the file's order.
    pub parts: Vec<Part>,
    /// The places marked for players to start.
    pub spawn_points: Vec<SpawnPoint>,
    /// The entities, in the file's order. Their `colliders` are empty: [`Part::entity`] names the owner of each part.
    pub entities: Vec<Entity>,
    /// What the file held, before anything was dropped.
    pub counts: Counts,
    /// What the file held that is in no part.
    pub dropped: Dropped,
    /// The files that were opened: the level, and then a glTF's buffers.
    pub files: Vec<PathBuf>,
    pub(super) noticed: Vec<Warning>,
    /// A baked level's shapes, in order. Some may be there only for commands to place.
    baked_shapes: Vec<Shape>,
}

impl Imported {
    pub(super) fn new(format: Format) -> Self {
        let (parts, spawn_points, entities, counts, dropped, files, noticed, baked_shapes) = Default::default();
        Self { format, parts, spawn_points, entities, counts, dropped, files, noticed, baked_shapes }
    }

    /// The box round every solid part, or `None` if there is no such part.
    pub fn bounds(&self) -> Option<Bounds> {
        self.parts.iter().filter(|part| part.surface.is_solid()).map(Part::bounds).reduce(Bounds::union)
    }

    /// What the author should check, such as a scale or up axis that looks wrong. This looks through the triangles.
    pub fn warnings(&self) -> Vec<Warning> {
        // A `.map` always has Z up, and the importer converts it.
        let is_applicable = |warning: &Warning| self.format != Format::Map || *warning != Warning::ZUp;
        let proportions = report::judge_proportions(&self.parts, self.bounds()).filter(is_applicable);
        self.noticed.iter().cloned().chain(proportions).collect()
    }

    /// The parts with this name or in this group.
    pub fn find<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Part> {
        self.parts.iter().filter(move |part| part.is_named(name))
    }

    /// The parts with this name or in this group, to change.
    pub fn find_mut<'a>(&'a mut self, name: &'a str) -> impl Iterator<Item = &'a mut Part> {
        self.parts.iter_mut().filter(move |part| part.is_named(name))
    }

    /// Removes the parts with this name or in this group, and says how many there were.
    pub fn leave_out(&mut self, name: &str) -> usize {
        self.parts.extract_if(.., |part| part.is_named(name)).count()
    }

    /// Calls [`Part::make_hull`] on the parts with this name or in this group, and says how many there were.
    pub fn make_hull(&mut self, name: &str) -> Result<usize, ShapeError> {
        self.find_mut(name).try_fold(0, |count, part| part.make_hull().map(|()| count + 1))
    }

    /// Joins the meshes that `choose` picks into one last part called `name`. Only fixed, enabled meshes with the
    /// default surface are offered. One mesh is quicker to search than many that overlap.
    pub fn merge(&mut self, name: &str, choose: impl Fn(&Part) -> bool) -> Result<(), ShapeError> {
        let chosen = |part: &Part| part.is_plain_mesh() && choose(part);
        let mut mesh = WeldedMesh::default();
        for part in self.parts.iter().filter(|part| chosen(part)) {
            part.shape.for_each_triangle(|corners| mesh.push(corners.map(|corner| part.pose.transform_point(corner))));
        }
        if let Some(shape) = mesh.into_shape()? {
            self.dropped.count_clean_up(&shape);
            self.parts.retain(|part| !chosen(part));
            self.parts.push(Part::new(name, "", shape));
        }
        Ok(())
    }

    /// Moves every part, motion, spawn point and entity as [`add_to`](Self::add_to) would, so that later changes can be made in
    /// the level's own coordinates.
    pub fn place(&mut self, pose: Pose) {
        for part in &mut self.parts {
            (part.pose, part.motion) = (place(&pose, &part.pose), place_motion(&pose, &part.motion));
        }
        self.spawn_points.iter_mut().for_each(|point| *point = place_spawn_point(&pose, point));
        self.entities.iter_mut().for_each(|entity| entity.pose = place(&pose, &entity.pose));
    }

    /// Adds every part, spawn point and entity to a level, with the file's origin at `pose`. Returns each part's collider.
    pub fn add_to(&self, builder: &mut LevelBuilder, pose: Pose) -> Result<Vec<ColliderId>, LevelError> {
        // Parts that share a shape still do in the level. Addresses are only looked up, so their order reaches nothing.
        let address = |shape: &Shape| core::ptr::from_ref(shape.form());
        let mut shape_ids = BTreeMap::new();
        for shape in &self.baked_shapes {
            shape_ids.insert(address(shape), builder.add_shape(shape.clone())?);
        }
        let mut colliders = Vec::with_capacity(self.parts.len());
        for part in &self.parts {
            let shape = match shape_ids.get(&address(&part.shape)) {
                Some(&id) => id,
                None => builder.add_shape(part.shape.clone())?,
            };
            shape_ids.insert(address(&part.shape), shape);
            colliders.push(builder.add_collider(Collider {
                shape,
                pose: place(&pose, &part.pose),
                motion: place_motion(&pose, &part.motion),
                surface: part.surface,
                enabled: part.enabled,
                name: part.name.clone(),
            })?);
        }
        self.spawn_points.iter().try_for_each(|point| builder.add_spawn_point(place_spawn_point(&pose, point)))?;
        self.add_groups_and_entities(builder, &pose, &colliders)?;
        Ok(colliders)
    }

    fn add_groups_and_entities(
        &self,
        builder: &mut LevelBuilder,
        pose: &Pose,
        colliders: &[ColliderId],
    ) -> Result<(), LevelError> {
        let mut owned_colliders = BTreeMap::<_, Vec<_>>::new();
        for (part, &id) in self.parts.iter().zip(colliders) {
            let group = Some(&part.group).filter(|&group| !group.is_empty() && *group != part.name);
            group.into_iter().chain(&part.other_groups).try_for_each(|name| builder.add_to_group(name, &[id]))?;
            part.entity.into_iter().for_each(|index| owned_colliders.entry(index).or_default().push(id));
        }
        self.entities.iter().enumerate().try_for_each(|(index, entity)| {
            let colliders = owned_colliders.remove(&index).unwrap_or_default();
            builder.add_entity(Entity { pose: place(pose, &entity.pose), colliders, ..entity.clone() })
        })
    }

    /// A level of this file alone.
    pub fn to_level(&self) -> Result<Level, LevelError> {
        let mut builder = Level::builder();
        self.add_to(&mut builder, Pose::default())?;
        Ok(builder.build())
    }
}

/// Takes a level apart. Left unchanged, the parts make a level with the same fingerprint.
impl From<&Level> for Imported {
    fn from(level: &Level) -> Self {
        let create_part = |(collider, id): (&Collider, _)| {
            let Collider { shape, pose, motion, surface, enabled, name } = collider.clone();
            let entity = level.owner(ColliderId(id));
            Part { entity, pose, surface, motion, enabled, ..Part::new(&name, "", level.shape_of(shape).clone()) }
        };
        let mut parts: Vec<Part> = level.colliders().iter().zip(0..).map(create_part).collect();
        for (name, members) in level.groups() {
            members.for_each(|id| parts[id.0 as usize].other_groups.push(name.into()));
        }
        Self {
            counts: Counts::of(&parts),
            parts,
            spawn_points: level.spawn_points().to_vec(),
            entities: level
                .entities()
                .iter()
                .map(|entity| Entity { colliders: Vec::new(), ..entity.clone() })
                .collect(),
            baked_shapes: level.shapes().to_vec(),
            ..Self::new(Format::Baked)
        }
    }
}

fn place(outer: &Pose, inner: &Pose) -> Pose {
    // A product is normalised again, which might change a last bit.
    let turned = outer.rotation != Rotation::IDENTITY;
    Pose::new(
        outer.transform_point(inner.position),
        if turned { outer.rotation * inner.rotation } else { inner.rotation },
    )
}

fn place_motion(outer: &Pose, motion: &Motion) -> Motion {
    match motion {
        Motion::Fixed | Motion::Driven => motion.clone(),
        &Motion::Constant { velocity, spin } => {
            Motion::Constant { velocity: outer.rotation * velocity, spin: outer.rotation * spin }
        }
        Motion::Waypoints(path) => {
            Motion::Waypoints(path.iter().map(|leg| Waypoint { pose: place(outer, &leg.pose), ..*leg }).collect())
        }
    }
}

fn place_spawn_point(outer: &Pose, point: &SpawnPoint) -> SpawnPoint {
    // A long vector keeps the angle's precision.
    let back = outer.rotation * Vec3::from_ints(0, 0, 1024);
    let yaw = Angle::from_bits(point.yaw.to_bits().wrapping_add(Angle::atan2(back.x, back.z).to_bits()));
    SpawnPoint { name: point.name.clone(), position: outer.transform_point(point.position), yaw }
}

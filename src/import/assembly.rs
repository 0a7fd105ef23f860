//! Where every format puts what it finds, so that all are counted and limited alike.

use super::error::excerpt;
use super::limits::{Budget, MAX_NAME_BYTES, MAX_PARTS, MAX_PROPERTY_BYTES, MAX_STEPS, within};
use super::text::normalize_name;
use super::union::compute_union;
use super::welded_mesh::WeldedMesh;
use super::{Cause, Format, Imported, Options, Part, Warning};
use crate::limits::MAX_GENERATED_FACES;
use crate::math::{Pose, Scalar, Vec3};
use crate::{Entity, Form, Shape, SpawnPoint};
use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;

/// An upper bound on the number of faces in the tessellation of a sphere or a capsule.
pub const ROUND_FACE_COUNT: usize = 1024;
/// The approximate memory that an entry in a list of strings takes, in addition to its text.
const STRING_OVERHEAD_BYTES: usize = 64;

pub struct Assembly {
    pub imported: Imported,
    /// Metres to one of the file's units.
    pub scale: f64,
    pub triangle_limit: usize,
    pub steps: Budget,
    pub name_bytes: Budget,
    pub generated_faces: Budget,
    property_bytes: Budget,
}

impl Assembly {
    pub fn new(format: Format, options: &Options) -> Self {
        Self {
            imported: Imported::new(format),
            scale: options.scale_for(format),
            triangle_limit: options.triangle_limit(),
            steps: Budget::new(
                MAX_STEPS,
                "steps of work in the file; simplify its most complex faces, brushes or meshes",
            ),
            name_bytes: Budget::new(MAX_NAME_BYTES, "bytes of names"),
            generated_faces: Budget::new(MAX_GENERATED_FACES, "faces made for collision shapes and huge triangles"),
            property_bytes: Budget::new(MAX_PROPERTY_BYTES, "bytes of entity properties"),
        }
    }

    /// Counts triangles before any memory is spent on them.
    pub fn count_triangles(&mut self, more: usize) -> Result<(), Cause> {
        let count = &mut self.imported.counts.triangles;
        *count = count.saturating_add(more);
        if *count <= self.triangle_limit { Ok(()) } else { Err(Cause::TooManyTriangles { limit: self.triangle_limit }) }
    }

    /// `None` if no triangle of `mesh` has an area.
    pub fn build_mesh(&mut self, mesh: WeldedMesh) -> Result<Option<Shape>, Cause> {
        let triangle_count = mesh.triangle_count();
        let Some(shape) = mesh.into_shape()? else {
            self.imported.dropped.degenerate_triangles += triangle_count;
            return Ok(None);
        };
        self.imported.dropped.count_clean_up(&shape);
        self.generated_faces.spend(shape.generated_faces())?;
        Ok(Some(shape))
    }

    /// One unrotated shape for all of `members`, relative to `origin`.
    pub fn build_union(&mut self, members: Vec<(Shape, Pose)>, origin: Vec3) -> Result<Shape, Cause> {
        if let [(shape, pose)] = &members[..]
            && *pose == Pose::at(origin)
        {
            return Ok(shape.clone());
        }
        let is_round = |(shape, _): &&(Shape, _)| matches!(shape.form(), Form::Sphere { .. } | Form::Capsule { .. });
        self.generated_faces.spend(members.iter().filter(is_round).count() * ROUND_FACE_COUNT)?;
        Ok(Shape::new(compute_union(members, origin))?)
    }

    pub fn add_part(&mut self, mut part: Part) -> Result<(), Cause> {
        within(self.imported.parts.len() + 1, MAX_PARTS, "parts")?;
        self.name_bytes.spend(part.other_groups.len() * STRING_OVERHEAD_BYTES)?;
        for name in [&mut part.name, &mut part.group].into_iter().chain(&mut part.other_groups) {
            self.accept_name(name)?;
        }
        self.imported.parts.push(part);
        Ok(())
    }

    pub fn add_spawn_point(&mut self, mut point: SpawnPoint) -> Result<(), Cause> {
        within(self.imported.spawn_points.len() + 1, MAX_PARTS, "spawn points")?;
        self.accept_name(&mut point.name)?;
        self.imported.spawn_points.push(point);
        Ok(())
    }

    /// Sets the entity's `unit_length`, and returns its index.
    pub fn add_entity(&mut self, mut entity: Entity) -> Result<usize, Cause> {
        within(self.imported.entities.len() + 1, MAX_PARTS, "entities")?;
        self.accept_name(&mut entity.name)?;
        self.accept_name(&mut entity.class)?;
        entity.unit_length = Scalar::from_f64(self.scale).unwrap_or(Scalar::MAX);
        self.imported.entities.push(entity);
        Ok(self.imported.entities.len() - 1)
    }

    /// A value is normalised as a name is, because it may refer to one.
    pub fn set_property(&mut self, entity: &mut Entity, key: &str, value: &str) -> Result<(), Cause> {
        self.property_bytes.spend(key.len() + value.len() + STRING_OVERHEAD_BYTES)?;
        entity.properties.insert(normalize_name(key).into(), normalize_name(value).into());
        Ok(())
    }

    /// Counts and normalises `name`.
    fn accept_name(&mut self, name: &mut String) -> Result<(), Cause> {
        self.name_bytes.spend(name.len())?;
        if name.contains(char::REPLACEMENT_CHARACTER) {
            self.warn(Warning::NameEncoding(excerpt(name)));
        }
        if let Cow::Owned(normalized) = normalize_name(name) {
            *name = normalized;
        }
        Ok(())
    }

    /// Keeps the first warning of each kind.
    pub fn warn(&mut self, warning: Warning) {
        let kind = core::mem::discriminant(&warning);
        if self.imported.noticed.iter().all(|earlier| core::mem::discriminant(earlier) != kind) {
            self.imported.noticed.push(warning);
        }
    }

    pub fn finish(self) -> Result<Imported, Cause> {
        if self.imported.parts.is_empty() { Err(Cause::NoGeometry) } else { Ok(self.imported) }
    }
}

//! The level of a scenario: colliders, shapes to place, and spawn points.

use super::collider_keys::{BEHAVIOUR_KEYS, Behaviour, pose};
use super::document::{Node, Read, Table};
use super::error::Cause;
use super::stage::Stage;
use super::{files, shapes};
use crate::import::normalize_name;
use crate::math::{Angle, Pose, Vec3};
use crate::{Collider, SpawnPoint};

impl Stage {
    pub fn read(&mut self, root: Table<'_>) -> Read<()> {
        root.tables("collider")?.into_iter().try_for_each(|table| self.read_collider(table))?;
        root.tables("shape")?.into_iter().try_for_each(|table| self.read_shape(table))?;
        root.tables("spawn_point")?.into_iter().try_for_each(|table| self.read_spawn_point(table))
    }

    fn read_collider(&mut self, table: Table<'_>) -> Read<()> {
        let keys = [&BEHAVIOUR_KEYS[..], &[&["position", "rotation"]]].concat();
        let Some(form) = table.kind("shape", shapes::KINDS, &keys)? else {
            return files::read(table, self);
        };
        let shape =
            self.builder.add_shape(shapes::build(table, form(table)?)?).map_err(|error| table.mistake(error))?;
        let mut collider = Collider::new(shape, pose(table, Pose::default(), Vec3::ZERO)?);
        let Collider { name, pose, surface, motion, enabled, .. } = &mut collider;
        Behaviour { name, surface, motion, enabled }.adjust(table, *pose)?;
        self.builder.add_collider(collider).map(drop).map_err(|error| table.mistake(error))
    }

    fn read_shape(&mut self, table: Table<'_>) -> Read<()> {
        let Some(form) = table.kind("shape", shapes::KINDS, &[&["name"]])? else {
            return Err(table.need::<Node<'_>>("shape")?.expected("a shape that is not a file"));
        };
        let name: &str = table.need("name")?;
        if self.named_shapes.contains_key(name) {
            return Err(table.mistake(Cause::RepeatedName { what: "shape", name: name.into() }));
        }
        let shape =
            self.builder.add_shape(shapes::build(table, form(table)?)?).map_err(|error| table.mistake(error))?;
        self.named_shapes.insert(name.into(), shape);
        Ok(())
    }

    fn read_spawn_point(&mut self, table: Table<'_>) -> Read<()> {
        table.allow(&[&["name", "position", "yaw"]])?;
        let (name, yaw) = (normalize_name(table.get_or("name", "")?).into(), table.get_or("yaw", Angle::ZERO)?);
        let point = SpawnPoint { name, position: table.need("position")?, yaw };
        self.builder.add_spawn_point(point).map_err(|error| table.mistake(error))
    }
}

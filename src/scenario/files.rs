//! `shape = "file"`: a level file, and changes to its parts by name.

#![allow(clippy::disallowed_types, reason = "the importers scale a file's floats before they round them")]

use super::collider_keys::{BEHAVIOUR_KEYS, Behaviour, pose, read_choice};
use super::document::{FromNode, Node, Read, Table};
use super::error::{Cause, Unknown};
use super::shapes;
use super::stage::Stage;
use crate::import::{Format, Imported, Options, Part, Warning};
use crate::math::{Bounds, Pose, Scalar, Vec3};
use crate::{Form, Motion};
use alloc::vec::Vec;

impl FromNode<'_> for f64 {
    fn from_node(node: Node<'_>) -> Read<Self> {
        let rounded: Scalar = node.read()?;
        Ok(node.value().as_float().and_then(|decimal| decimal.as_str().parse().ok()).unwrap_or(rounded.to_f64()))
    }
}

pub(super) fn read(table: Table<'_>, stage: &mut Stage) -> Read<()> {
    let (mut file, origin) = (import(table, stage)?, pose(table, Pose::default(), Vec3::ZERO)?);
    file.place(origin);
    carve(table, &mut file.parts)?;

    // Parts are chosen by the names in the file, so choose before any is renamed.
    let mut changes = Vec::new();
    for change in table.tables("part")? {
        change.allow(&[&BEHAVIOUR_KEYS[..], &[&["name", "leave_out", "hull", "pivot"]]].concat())?;
        changes.push((change, chosen(change, &file.parts)?));
    }
    let mut kept = Vec::from_iter(file.parts.iter().map(|_| true));
    adjust(table, file.parts.iter_mut().collect(), origin.position)?;
    for (change, chosen) in changes {
        if change.get_or("leave_out", false)? {
            kept.iter_mut().zip(&chosen).for_each(|(kept, chosen)| *kept &= !chosen);
        }
        let parts = file.parts.iter_mut().zip(chosen).filter_map(|(part, chosen)| chosen.then_some(part));
        change_parts(change, parts.collect(), file.format, origin.position)?;
    }
    let mut kept = kept.into_iter();
    file.parts.retain(|_| kept.next() == Some(true));
    file.add_to(&mut stage.builder, Pose::default()).map(drop).map_err(|error| table.mistake(error))
}

fn import(table: Table<'_>, stage: &mut Stage) -> Read<Imported> {
    let node: Node<'_> = table.need("path")?;
    let (folder, importer) = stage.folder.as_ref().ok_or_else(|| node.mistake(Cause::NoFiles))?;
    let path = folder.join(node.read::<&str>()?);
    let options = Options {
        scale: table.get("scale")?,
        cell_size: table.get("cell_size")?.map(shapes::cell_size).transpose()?,
        max_height: table.get("max_height")?,
        columns: table.get::<u32>("columns")?.map(|columns| columns as usize),
        max_triangles: table.get::<u32>("max_triangles")?.map(|limit| limit as usize),
        game_mode: table.node("game_mode").map(read_choice).transpose()?,
        all_meshes: table.get_or("all_meshes", false)?,
    };
    let file = importer(&path, &options).map_err(|error| node.mistake(error))?;
    // In a scenario a file may be one crate or one sky, so its proportions say nothing.
    let telling =
        |warning: &Warning| !matches!(warning, Warning::TooSmall { .. } | Warning::TooLarge { .. } | Warning::ZUp);
    stage.warnings.extend(file.warnings().into_iter().filter(telling).map(|warning| (path.clone(), warning)));
    stage.files.extend(file.files.iter().cloned());
    Ok(file)
}

fn carve(table: Table<'_>, parts: &mut [Part]) -> Read<()> {
    let Some(node) = table.node("holes").or(table.node("sheet")) else { return Ok(()) };
    parts.iter_mut().try_for_each(|part| {
        let Form::Heightfield(field) = part.shape.form() else { return Err(node.expected("a heightmap")) };
        shapes::build(table, shapes::carved(table, field.clone())?).map(|shape| part.shape = shape)
    })
}

/// For each part, whether the table names it or its group.
fn chosen(change: Table<'_>, parts: &[Part]) -> Read<Vec<bool>> {
    let node: Node<'_> = change.need("name")?;
    let name = node.read()?;
    let chosen: Vec<bool> = parts.iter().map(|part| part.is_named(name)).collect();
    if chosen.contains(&true) {
        return Ok(chosen);
    }
    let name = Unknown::new(name, parts.iter().flat_map(Part::names));
    Err(node.mistake(Cause::UnknownName { what: "part", name }))
}

fn change_parts(change: Table<'_>, mut parts: Vec<&mut Part>, format: Format, file_origin: Vec3) -> Read<()> {
    if change.get_or("hull", false)? {
        parts.iter_mut().try_for_each(|part| part.make_hull()).map_err(|error| change.mistake(error))?;
    }
    let pivot = match format {
        // The parts of a `.map` entity are at its origin brush, if it has one.
        Format::Obj | Format::Map if parts.iter().all(|part| part.pose.position == file_origin) => {
            parts.iter().map(|part| part.bounds()).reduce(Bounds::union).map(|bounds| (bounds.min + bounds.max) / 2)
        }
        _ => parts.first().map(|part| part.pose.position),
    };
    adjust(change, parts, change.get("pivot")?.or(pivot).unwrap_or_default())
}

/// Applies a table to parts that move as one, about `pivot`.
fn adjust(table: Table<'_>, parts: Vec<&mut Part>, pivot: Vec3) -> Read<()> {
    let turning = ["spin", "waypoints", "driven"].into_iter().find_map(|key| table.node(key));
    let mut shared_pose = None;
    for part in parts {
        if turning.is_some() {
            part.set_pivot(pivot).map_err(|error| table.mistake(error))?;
        }
        let Part { name, pose, surface, motion, enabled, .. } = part;
        Behaviour { name, surface, motion, enabled }.adjust(table, *pose)?;
        let apart = *shared_pose.get_or_insert(*pose) != *pose || pose.position != pivot;
        if let Some(node) = turning.filter(|_| apart && *motion != Motion::Fixed) {
            return Err(node.expected("parts that can share one origin, such as meshes and hulls,"));
        }
    }
    Ok(())
}

//! Builds the parts of a glTF from its selected colliders.

use super::buffers::{Buffers, split_container};
use super::collision::{Selection, Source, select_colliders};
use super::document::parse_document;
use super::scene::{CompoundRoot, SceneNode, read_scene};
use super::transform::Transform;
use crate::import::assembly::Assembly;
use crate::import::error::Fault;
use crate::import::files::Siblings;
use crate::import::text::decode_text;
use crate::import::vector::round;
use crate::import::welded_mesh::WeldedMesh;
use crate::import::{Cause, Part, Place};
use crate::math::Pose;
use crate::{Form, Motion, ShapeError};
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

pub fn read(bytes: &[u8], siblings: Siblings<'_>, all_meshes: bool, assembly: &mut Assembly) -> Result<(), Fault> {
    let (json, binary_chunk) = split_container(bytes)?;
    let json = decode_text(json).text;
    let document = parse_document(&json)?;
    let buffers = Buffers::new(&document, binary_chunk, siblings, assembly.triangle_limit);
    let scene = read_scene(&document, all_meshes, assembly)?;

    // Everything is counted before anything is built, so a file that multiplies out of bounds is refused at once.
    let mut compounds = BTreeMap::new();
    for selection in select_colliders(&scene, &buffers, assembly)? {
        let SceneNode { index, context, .. } = selection.scene_node;
        let mut add = || match (build_part(&selection, assembly)?, context.compound) {
            (None, _) => Ok(()),
            (Some(part), None) => assembly.add_part(part),
            (Some(part), Some(root)) => {
                assembly.name_bytes.spend(part.names().map(str::len).sum())?;
                compounds.entry((root.entity, selection.is_sensor)).or_insert((root, Vec::new())).1.push(part);
                Ok(())
            }
        };
        add().map_err(|cause| cause.at(Place::Item("node", index.0)))?;
    }
    Ok(compounds.into_values().try_for_each(|(root, members)| add_compound(root, members, assembly))?)
}

/// `None` if the geometry is empty.
fn build_part(
    Selection { scene_node, source, is_sensor }: &Selection<'_>,
    assembly: &mut Assembly,
) -> Result<Option<Part>, Cause> {
    let SceneNode { node, context, mesh_name, hint, .. } = scene_node;
    let (shape, pose) = match source {
        // `KHR_physics_rigid_bodies` disables a shape whose scale is zero on every axis.
        Source::Implicit(_) if context.to_world.is_collapsed() => return Ok(None),
        Source::Implicit(shape) => shape.build(&context.to_world, assembly)?,
        Source::Meshes { meshes, .. } => {
            let get_origin = |(_, to_world): &(_, Transform)| round(to_world.origin).ok();
            let origin = meshes.first().and_then(get_origin).unwrap_or_default();
            let mut mesh = WeldedMesh::default();
            meshes.iter().try_for_each(|(geometry, to_world)| geometry.weld(to_world, origin, &mut mesh))?;
            let Some(shape) = assembly.build_mesh(mesh)? else { return Ok(None) };
            (shape, Pose::at(origin))
        }
    };
    let names = [node.name(), context.group, mesh_name];
    let name = names.into_iter().find(|name| !name.is_empty()).unwrap_or_default();
    let mut part = Part { pose, entity: context.entity, ..Part::new(name, context.group, shape) };
    part.other_groups.extend(hint.map(|(_, base)| base.into()));
    part.surface.sensor = *is_sensor;
    assembly.imported.counts.sensors += usize::from(*is_sensor);
    if matches!(source, Source::Meshes { is_convex: true, .. }) {
        match part.make_hull() {
            // A planar mesh has no hull with a volume, and stays a mesh.
            Ok(()) | Err(ShapeError::FlatHull) => {}
            Err(error) => return Err(error.into()),
        }
        if let Form::Hull { points } = part.shape.form() {
            // A hull has fewer than twice as many faces as vertices.
            assembly.generated_faces.spend(2 * points.len())?;
        }
    }
    Ok(Some(part))
}

/// Adds one part for `members`, which have the same surface, at the origin of `root`.
fn add_compound(root: CompoundRoot<'_>, members: Vec<Part>, assembly: &mut Assembly) -> Result<(), Cause> {
    let entity = &assembly.imported.entities[root.entity];
    let (name, origin) = (entity.name.clone(), entity.pose.position);
    let (surface, mut shapes, mut other_groups) = (members[0].surface, Vec::new(), Vec::new());
    for member in members {
        shapes.push((member.shape, member.pose));
        other_groups.extend(member.other_groups.into_iter().chain([member.name]).filter(|group| *group != name));
    }
    let motion = if root.is_mover { Motion::Driven } else { Motion::Fixed };
    let part = Part::new(&name, root.group, assembly.build_union(shapes, origin)?);
    assembly.add_part(Part { pose: Pose::at(origin), entity: Some(root.entity), surface, motion, other_groups, ..part })
}

//! Selects the geometry that each node contributes: what the file marks for collision, or else every mesh.

use super::buffers::Buffers;
use super::geometry::{Geometry, OPENING_STEPS};
use super::hierarchy::traverse;
use super::implicit_shape::ImplicitShape;
use super::name_hint::Hint;
use super::physics_schema::{GeometryReference, Vendor};
use super::scene::{Scene, SceneNode};
use super::schema::Node;
use super::skin::compute_joint_transforms;
use super::transform::Transform;
use super::value::{Integer, get_entry};
use crate::import::assembly::Assembly;
use crate::import::error::Fault;
use crate::import::{Cause, Place, Warning};
use alloc::vec::Vec;

/// The geometry of one collider. It is validated and counted, but not built yet.
pub enum Source<'a> {
    Implicit(ImplicitShape),
    /// Each mesh has its own transform to the world.
    Meshes {
        meshes: Vec<(Geometry<'a>, Transform)>,
        is_convex: bool,
    },
}

pub struct Selection<'a> {
    pub scene_node: &'a SceneNode<'a>,
    pub source: Source<'a>,
    pub is_sensor: bool,
}

/// The colliders of `scene`, in the order of its nodes.
pub fn select_colliders<'a>(
    scene: &'a Scene<'a>,
    buffers: &'a Buffers<'a>,
    assembly: &mut Assembly,
) -> Result<Vec<Selection<'a>>, Fault> {
    let has_solid_mark =
        |node: &SceneNode<'_>| node.hint.is_some() || list_attachments(node).any(|(_, _, is_sensor)| !is_sensor);
    let is_marked = scene.nodes.iter().any(has_solid_mark);
    let mut selector = Selector { scene, buffers, is_marked, assembly, selections: Vec::new() };
    for node in &scene.nodes {
        selector.select(node).map_err(|fault| fault.at(Place::Item("node", node.index.0)))?;
    }
    Ok(selector.selections)
}

/// The geometry of the node's collider and trigger, and whether each is a sensor.
fn list_attachments(node: &SceneNode<'_>) -> impl Iterator<Item = (Vendor, GeometryReference, bool)> {
    node.body.into_iter().flat_map(|(vendor, body)| {
        let attachments = [(&body.collider, false), (&body.trigger, true)].into_iter();
        attachments
            .filter_map(move |(attachment, is_sensor)| Some((vendor, attachment.as_ref()?.geometry()?, is_sensor)))
    })
}

struct Selector<'a, 'b> {
    scene: &'a Scene<'a>,
    buffers: &'a Buffers<'a>,
    /// Whether the file marks any solid collision geometry.
    is_marked: bool,
    assembly: &'b mut Assembly,
    selections: Vec<Selection<'a>>,
}

impl<'a> Selector<'a, '_> {
    fn select(&mut self, scene_node: &'a SceneNode<'a>) -> Result<(), Fault> {
        let SceneNode { index, node, context, hint, .. } = scene_node;
        for (vendor, reference, is_sensor) in list_attachments(scene_node) {
            let source = self.open_reference(scene_node, vendor, reference)?;
            self.selections.push(Selection { scene_node, source, is_sensor });
        }
        if list_attachments(scene_node).next().is_some() {
            return Ok(());
        }
        if self.is_marked && hint.is_none() {
            self.assembly.imported.dropped.visual_meshes += usize::from(node.mesh.is_some());
        } else if let Some(mesh) = self.open_node(*index, node, &context.to_world)? {
            let source = Source::Meshes { meshes: alloc::vec![mesh], is_convex: matches!(hint, Some((Hint::Hull, _))) };
            self.selections.push(Selection { scene_node, source, is_sensor: false });
        }
        Ok(())
    }

    fn open_reference(
        &mut self,
        scene_node: &SceneNode<'_>,
        vendor: Vendor,
        reference: GeometryReference,
    ) -> Result<Source<'a>, Fault> {
        let (document, to_world) = (self.buffers.document, scene_node.context.to_world);
        let (mesh, is_convex) = match reference {
            GeometryReference { shape: Some(index), .. } => {
                let shape = get_entry(document.extensions.get_shapes(vendor), "shape", index)?;
                let parameters = shape.parameters.as_deref().copied().unwrap_or_default();
                match &*shape.kind {
                    kind @ ("convex" | "trimesh") => (parameters.mesh, kind == "convex"),
                    kind => return Ok(Source::Implicit(ImplicitShape::new(kind, &parameters, vendor)?)),
                }
            }
            GeometryReference { node: Some(root), convex_hull, .. } => {
                return Ok(Source::Meshes { meshes: self.open_subtree(root, to_world)?, is_convex: convex_hull });
            }
            GeometryReference { mesh, convex_hull, .. } => (mesh, convex_hull),
        };
        let mesh = get_entry(&document.meshes, "mesh", mesh.ok_or(Cause::InvalidField { field: "mesh" })?)?;
        let geometry = Geometry::open(&Node::default(), mesh, Vec::new(), self.buffers, self.assembly)?;
        Ok(Source::Meshes { meshes: alloc::vec![(geometry, to_world)], is_convex })
    }

    /// Opens the meshes of `root` and its descendants. `to_world` replaces the transform of `root`.
    fn open_subtree(&mut self, root: Integer, to_world: Transform) -> Result<Vec<(Geometry<'a>, Transform)>, Fault> {
        let mut meshes = Vec::new();
        traverse(self.buffers.document, &[root], to_world, |index, node, parent| {
            self.assembly.steps.spend(OPENING_STEPS)?;
            let to_world = if index == root { *parent } else { parent.after(&Transform::of_node(node)?) };
            meshes.extend(self.open_node(index, node, &to_world)?);
            Ok(Some(to_world))
        })?;
        Ok(meshes)
    }

    /// Opens the mesh of `node`, if it has one.
    fn open_node(
        &mut self,
        index: Integer,
        node: &Node<'_>,
        to_world: &Transform,
    ) -> Result<Option<(Geometry<'a>, Transform)>, Fault> {
        let Some(mesh) = node.mesh else { return Ok(None) };
        let mesh = get_entry(&self.buffers.document.meshes, "mesh", mesh)?;
        let (joints, to_world) = match node.skin {
            None => (Vec::new(), *to_world),
            Some(skin) => {
                self.assembly.warn(Warning::Skinned(Place::Item("node", index.0)));
                let joints = compute_joint_transforms(skin, &self.scene.joints, self.buffers, self.assembly)?;
                // The specification has a skinned mesh ignore its node's transform.
                (joints, Transform::scaling(self.assembly.scale))
            }
        };
        Ok(Some((Geometry::open(node, mesh, joints, self.buffers, self.assembly)?, to_world)))
    }
}

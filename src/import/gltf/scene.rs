//! The nodes of the default scene, with their transforms and the entities that they belong to.

use super::extras::read_extras;
use super::hierarchy::{find_roots, traverse};
use super::name_hint::{Hint, parse_hint};
use super::physics_schema::{Body, Vendor};
use super::schema::{Document, Node};
use super::transform::Transform;
use super::value::Integer;
use crate::Entity;
use crate::import::Cause;
use crate::import::assembly::Assembly;
use crate::import::error::Fault;
use crate::import::limits::{MAX_PARTS, within};
use crate::import::vector::round;
use crate::math::Pose;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

/// What a node inherits from its ancestors.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub to_world: Transform,
    /// The name of the nearest ancestor that has one.
    pub group: &'a str,
    /// The index of the nearest entity: the node's own, or an ancestor's.
    pub entity: Option<usize>,
    pub compound: Option<CompoundRoot<'a>>,
}

/// A moving body or a compound trigger, whose descendants merge into one collider.
#[derive(Clone, Copy)]
pub struct CompoundRoot<'a> {
    pub entity: usize,
    pub group: &'a str,
    pub is_mover: bool,
}

/// A node that has a mesh or a physics extension.
pub struct SceneNode<'a> {
    pub index: Integer,
    pub node: &'a Node<'a>,
    pub context: Context<'a>,
    /// The name of its mesh, which may be empty.
    pub mesh_name: &'a str,
    /// The collision hint in its own name or else in its mesh's, and that name without the hint.
    pub hint: Option<(Hint, &'a str)>,
    pub body: Option<(Vendor, &'a Body)>,
}

pub struct Scene<'a> {
    /// Parents come first.
    pub nodes: Vec<SceneNode<'a>>,
    /// The world transform of each joint of any skin, or `None` for a joint that is not in the scene.
    pub joints: BTreeMap<Integer, Option<Transform>>,
}

/// Traverses the scene, and adds its entities to `assembly`. With `all_meshes`, physics extensions and name hints are
/// ignored.
pub fn read_scene<'a>(
    document: &'a Document<'a>,
    all_meshes: bool,
    assembly: &mut Assembly,
) -> Result<Scene<'a>, Fault> {
    let mut scene = Scene { nodes: Vec::new(), joints: BTreeMap::new() };
    for &joint in document.skins.iter().flat_map(|skin| &skin.joints) {
        scene.joints.insert(joint, None);
        within(scene.joints.len(), MAX_PARTS, "joints")?;
    }
    let root = Context { to_world: Transform::scaling(assembly.scale), group: "", entity: None, compound: None };
    traverse(document, &find_roots(document)?, root, |index, node, parent| {
        if !all_meshes && matches!(parse_hint(node.name()), Some((Hint::NoImport, _))) {
            return Ok(None);
        }
        let mut context = Context { to_world: parent.to_world.after(&Transform::of_node(node)?), ..*parent };
        let is_joint = scene.joints.get_mut(&index).map(|joint| *joint = Some(context.to_world)).is_some();
        let body = node.extensions.get_body().filter(|_| !all_meshes);
        let motion = body.and_then(|(_, body)| body.motion.as_ref());
        let trigger = body.and_then(|(_, body)| body.trigger.as_ref());
        let has_geometry = node.mesh.is_some() || body.is_some();

        let is_mover = motion.is_some_and(|motion| !motion.is_static());
        let is_outer_trigger = trigger.is_some() && parent.compound.is_none();
        let is_marker = !has_geometry && !is_joint && node.children.is_empty() && !node.name().is_empty();
        let entity = add_entity(node, &context.to_world, is_mover || is_outer_trigger || is_marker, assembly)?;
        context.entity = entity.or(parent.entity);
        if motion.is_some() || (is_outer_trigger && trigger.is_some_and(|trigger| trigger.geometry().is_none())) {
            let entity = entity.filter(|_| is_mover || motion.is_none());
            context.compound = entity.map(|entity| CompoundRoot { entity, group: parent.group, is_mover });
        }
        if has_geometry {
            within(scene.nodes.len() + 1, MAX_PARTS, "nodes with a mesh or a collider")?;
            let mesh_name = node.mesh.and_then(|mesh| document.meshes.get(mesh.0)?.name.as_deref()).unwrap_or_default();
            // Many nodes can share one mesh, and each of them scans its name.
            assembly.steps.spend(mesh_name.len())?;
            let hint = [node.name(), mesh_name].into_iter().find_map(parse_hint);
            let hint = hint.filter(|&(hint, _)| hint != Hint::NoImport && node.mesh.is_some() && !all_meshes);
            scene.nodes.push(SceneNode { index, node, context, mesh_name, hint, body });
        }
        Ok(Some(Context { group: if node.name().is_empty() { parent.group } else { node.name() }, ..context }))
    })?;
    Ok(scene)
}

/// Adds an entity if `node` has properties or `is_required`, and returns its index.
fn add_entity(
    node: &Node<'_>,
    to_world: &Transform,
    is_required: bool,
    assembly: &mut Assembly,
) -> Result<Option<usize>, Cause> {
    let mut entity = Entity::new("", Pose::default());
    node.extras.iter().try_for_each(|extras| read_extras(extras, &mut entity, assembly))?;
    if entity.properties.is_empty() && !is_required {
        return Ok(None);
    }
    entity.class = entity.text("classname").or(entity.text("class")).unwrap_or_default().into();
    entity.name = node.name().into();
    entity.pose = Pose::new(round(to_world.origin)?, to_world.extract_rotation());
    assembly.add_entity(entity).map(Some)
}

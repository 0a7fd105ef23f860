//! Finds the collision shapes in a scene, and gives each a surface and a motion.

use super::annotations::{SurefootMotion, SurefootSurface};
use super::reflection::Reflect;
use super::shapes::{ShapeInstance, ShapeKey, merge_instances};
use crate::convert::ToFixed;
use crate::error::ScriptResult;
use godot::prelude::*;
use std::collections::HashMap;
use surefoot::math::{Pose, Rotation, Vec3};
use surefoot::{Collider, Level, LevelBuilder, Motion, ShapeId, Surface};

/// Bakes the descendants of `root` in tree order. Each collider is named by its node's path from `root`.
pub fn bake_scene(root: &Gd<Node>) -> ScriptResult<Level> {
    let mut baker = Baker { builder: Level::builder(), shape_ids: HashMap::new() };
    let mut stack: Vec<_> = root.get_children().iter_shared().collect();
    stack.reverse();
    while let Some(node) = stack.pop() {
        if ["SurefootCharacter3D", "SurefootWorld", "CharacterBody3D"].iter().any(|&class| node.is_class(class)) {
            continue;
        }
        let children: Vec<_> = node.get_children().iter_shared().collect();
        stack.extend(children.into_iter().rev());
        if let Ok(body) = node.try_cast::<Node3D>() {
            let name = root.get_path_to(&body).to_string();
            baker.add_body(&body, &name).map_err(|error| format!("cannot bake {name}: {error}"))?;
        }
    }
    Ok(baker.builder.build())
}

struct Baker {
    builder: LevelBuilder,
    /// The shapes that have been added, so that instances of one resource share one.
    shape_ids: HashMap<ShapeKey, ShapeId>,
}

impl Baker {
    fn add_body(&mut self, body: &Gd<Node3D>, name: &str) -> ScriptResult {
        let instances = list_instances(body);
        if instances.is_empty() {
            return Ok(());
        }
        let rotation = body.get_global_transform().to_fixed()?.rotation;
        let (surface, (motion, origin)) = (read_surface(body, rotation)?, read_motion(body)?);
        let make_collider = |shape, pose: Pose| {
            let mut surface = surface;
            if pose.rotation != rotation {
                surface.conveyor = pose.rotation.inverse() * (rotation * surface.conveyor);
            }
            Collider { surface, motion: motion.clone(), name: name.to_owned(), ..Collider::new(shape, pose) }
        };
        // A mover rotates about its collider's origin, and a sensor raises events for each collider, so each needs one.
        if motion != Motion::Fixed || !surface.is_solid() && instances.len() > 1 {
            let shape = self.builder.add_shape(merge_instances(&instances, origin)?)?;
            self.builder.add_collider(make_collider(shape, origin))?;
        } else {
            for instance in &instances {
                let shape = self.add_shape(instance)?;
                self.builder.add_collider(make_collider(shape, instance.get_pose()?))?;
            }
        }
        Ok(())
    }

    fn add_shape(&mut self, instance: &ShapeInstance) -> ScriptResult<ShapeId> {
        let key = instance.get_key()?;
        if let Some(&id) = self.shape_ids.get(&key) {
            return Ok(id);
        }
        let id = self.builder.add_shape(instance.convert_shape()?)?;
        self.shape_ids.insert(key, id);
        Ok(id)
    }
}

/// The enabled collision shapes of `body`. There are none if its class has no collision.
fn list_instances(body: &Gd<Node3D>) -> Vec<ShapeInstance> {
    let mut instances = Vec::new();
    let mut add_instance =
        |resource, local| instances.push(ShapeInstance { resource, transform: body.get_global_transform() * local });
    if ["StaticBody3D", "RigidBody3D", "Area3D"].iter().any(|&class| body.is_class(class)) {
        for &owner in body.invoke::<PackedInt32Array>("get_shape_owners", &[]).as_slice() {
            if !body.invoke::<bool>("is_shape_owner_disabled", vslice![owner]) {
                let local: Transform3D = body.invoke("shape_owner_get_transform", vslice![owner]);
                for index in 0..body.invoke::<i32>("shape_owner_get_shape_count", vslice![owner]) {
                    add_instance(body.invoke("shape_owner_get_shape", vslice![owner, index]), local);
                }
            }
        }
    } else if body.is_class("CSGShape3D") && body.invoke("is_root_shape", &[]) && body.read("use_collision") {
        // Godot defers this update, so the shape is empty in the frame in which the node enters the tree.
        body.invoke::<()>("_update_shape", &[]);
        let shape: Option<Gd<Resource>> = body.invoke("bake_collision_shape", &[]);
        if let Some(shape) = shape.filter(|shape| !shape.read::<PackedVector3Array>("data").is_empty()) {
            add_instance(shape, Transform3D::IDENTITY);
        }
    } else if body.is_class("GridMap") {
        for_each_cell_shape(body, add_instance);
    }
    instances
}

fn for_each_cell_shape(grid: &Gd<Node3D>, mut visit: impl FnMut(Gd<Resource>, Transform3D)) {
    let Some(library) = grid.read::<Option<Gd<Resource>>>("mesh_library") else { return };
    let items: PackedInt32Array = library.invoke("get_item_list", &[]);
    let scale = Vector3::splat(grid.read("cell_scale"));
    // Godot lists the cells in the order in which they were painted.
    let mut cells: Vec<_> = grid.invoke::<Array<Vector3i>>("get_used_cells", &[]).iter_shared().collect();
    cells.sort_unstable();
    for cell in cells {
        let item: i32 = grid.invoke("get_cell_item", vslice![cell]);
        if items.contains(item) {
            let basis = grid.invoke::<Basis>("get_cell_item_basis", vslice![cell]).scaled(scale);
            let transform = Transform3D::new(basis, grid.invoke("map_to_local", vslice![cell]));
            let pairs: Vec<_> = library.invoke::<VarArray>("get_item_shapes", vslice![item]).iter_shared().collect();
            for [shape, local] in pairs.as_chunks().0 {
                visit(shape.to(), transform * local.to::<Transform3D>());
            }
        }
    }
}

fn find_annotation<T: Inherits<Node>>(body: &Gd<Node3D>) -> Option<Gd<T>> {
    body.get_children().iter_shared().find_map(|child| child.try_cast().ok())
}

/// The surface of `body`, with the conveyor in the frame of its `rotation`.
fn read_surface(body: &Gd<Node3D>, rotation: Rotation) -> ScriptResult<Surface> {
    let mut surface = Surface { layers: body.read("collision_layer"), ..Surface::default() };
    if body.is_class("Area3D") {
        surface.sensor = true;
        // An area that only monitors is often on no layer.
        if surface.layers == 0 {
            surface.layers = body.read("collision_mask");
        }
    } else if body.is_class("RigidBody3D") {
        surface.dynamic_mass = Some(body.read::<f64>("mass").to_fixed()?);
    } else if body.is_class("StaticBody3D") {
        let velocity: Vec3 = body.read::<Vector3>("constant_linear_velocity").to_fixed()?;
        surface.conveyor = rotation.inverse() * velocity;
    }
    find_annotation::<SurefootSurface>(body).map_or(Ok(surface), |annotation| annotation.bind().apply(surface))
}

/// The nearest of `body` and its ancestors that moves. It carries `body`, as a lift carries a trigger.
pub fn find_carrier(body: &Gd<Node3D>) -> Option<Gd<Node3D>> {
    std::iter::successors(Some(body.clone()), |node| node.get_parent_node_3d()).find(|node| {
        node.is_class("AnimatableBody3D")
            || node.is_class("RigidBody3D")
            || find_annotation::<SurefootMotion>(node).is_some()
    })
}

/// The motion of `body`, and the pose that the motion starts from.
fn read_motion(body: &Gd<Node3D>) -> ScriptResult<(Motion, Pose)> {
    let Some(carrier) = find_carrier(body) else { return Ok((Motion::Fixed, body.get_global_transform().to_fixed()?)) };
    let origin = carrier.get_global_transform().to_fixed()?;
    let annotation = find_annotation::<SurefootMotion>(&carrier);
    Ok((annotation.map_or(Ok(Motion::Driven), |annotation| annotation.bind().to_motion(origin))?, origin))
}

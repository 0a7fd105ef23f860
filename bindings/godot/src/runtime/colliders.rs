//! Links a level's colliders to the nodes that they were baked from.

use crate::bake::find_carrier;
use crate::convert::{ToFixed, ToFloat, extract_stretch};
use crate::error::log_error;
use godot::prelude::*;
use std::collections::HashMap;
use surefoot::math::{Pose, Scalar};
use surefoot::{ColliderId, Command, Level, Motion, Simulation};

struct Mover {
    id: ColliderId,
    /// The node whose transform is the collider's pose.
    carrier: Gd<Node3D>,
    /// The scale of `carrier`, which a pose lacks.
    stretch: Basis,
    /// The local transform of `carrier` before it was first moved.
    initial_transform: Transform3D,
    /// The poses at the last two observed ticks.
    poses: Option<[Pose; 2]>,
    is_driven: bool,
}

#[derive(Default)]
pub struct ColliderNodes {
    /// Indexed by collider id.
    nodes: Vec<Option<Gd<Node3D>>>,
    movers: Vec<Mover>,
}

impl ColliderNodes {
    /// Finds each collider's node by its name, which is a path from `root`.
    pub fn new(root: &Gd<Node>, level: &Level) -> Self {
        let mut cache = HashMap::new();
        let mut find_node = |path| cache.entry(path).or_insert_with(|| root.try_get_node_as::<Node3D>(path)).clone();
        let nodes: Vec<_> = level.colliders().iter().map(|collider| find_node(collider.name.as_str())).collect();
        let link_mover = |&id: &ColliderId| {
            let mut carrier = find_carrier(nodes[id.0 as usize].as_ref()?)?;
            let is_driven = level.collider(id)?.motion == Motion::Driven;
            if !is_driven {
                // Either would override the transforms that are written on every frame.
                carrier.set("sync_to_physics", &false.to_variant());
                carrier.set_physics_interpolation_mode(godot::classes::node::PhysicsInterpolationMode::OFF);
            }
            let (stretch, initial_transform) = (extract_stretch(carrier.get_global_basis())?, carrier.get_transform());
            Some(Mover { id, carrier, stretch, initial_transform, poses: None, is_driven })
        };
        let movers = level.movers().iter().filter_map(link_mover).collect();
        Self { nodes, movers }
    }

    pub fn get_node(&self, id: ColliderId) -> Option<Gd<Node3D>> {
        self.nodes.get(id.0 as usize)?.clone().filter(Gd::is_instance_valid)
    }

    pub fn find_ids(&self, node: &Gd<Node3D>) -> impl Iterator<Item = ColliderId> {
        let is_node =
            move |entry: &Option<Gd<Node3D>>| entry.as_ref().map(Gd::instance_id_unchecked) == Some(node.instance_id());
        (0..).zip(&self.nodes).filter(move |(_, entry)| is_node(entry)).map(|(index, _)| ColliderId(index))
    }

    /// Appends a command for each driven mover whose node is not at its pose in `simulation`.
    pub fn collect_commands(&self, simulation: &Simulation, commands: &mut Vec<Command>) {
        for mover in self.movers.iter().filter(|mover| mover.is_driven && is_in_tree(&mover.carrier)) {
            match mover.carrier.get_global_transform().to_fixed() {
                Ok(pose) if Some(pose) == simulation.world().pose(mover.id) => {}
                Ok(pose) => commands.push(Command::SetMoverPose(mover.id, pose)),
                Err(error) => log_error(format_args!("{}: {error}", mover.carrier.get_path())),
            }
        }
    }

    /// Returns the nodes that follow a path to where the scene had them, until their transforms are next written.
    pub fn reset_transforms(&mut self) {
        for mover in self.movers.iter_mut().filter(|mover| !mover.is_driven && is_in_tree(&mover.carrier)) {
            mover.carrier.set_transform(mover.initial_transform);
        }
    }

    /// Records the latest tick as the end point of interpolation.
    pub fn observe(&mut self, simulation: &Simulation) {
        for mover in &mut self.movers {
            let current = simulation.world().pose(mover.id);
            mover.poses = current.map(|current| [mover.poses.map_or(current, |[_, previous]| previous), current]);
        }
    }

    /// Moves each mover's node to its pose at `fraction` between the last two observed ticks. With `nodes_drive_movers`,
    /// the nodes of driven movers are left alone.
    pub fn write_transforms(&mut self, fraction: Scalar, nodes_drive_movers: bool) {
        for mover in self
            .movers
            .iter_mut()
            .filter(|mover| !(mover.is_driven && nodes_drive_movers) && is_in_tree(&mover.carrier))
        {
            if let Some([previous, current]) = mover.poses {
                let Transform3D { basis, origin } = previous.lerp(&current, fraction).to_float();
                mover.carrier.set_global_transform(Transform3D::new(basis * mover.stretch, origin));
            }
        }
    }
}

fn is_in_tree(node: &Gd<Node3D>) -> bool {
    node.is_instance_valid() && node.is_inside_tree()
}

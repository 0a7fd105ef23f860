//! Linear blend skinning in the default pose of the joints, as in section 3.7.3 of the specification.
//!
//! The bind pose alone would not do: `KHR_mesh_quantization` puts the scale of a skinned mesh in its inverse bind matrices.

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::transform::Transform;
use super::value::{Integer, get_entry};
use crate::import::Cause;
use crate::import::assembly::Assembly;
use crate::import::error::Fault;
use crate::import::vector::{Vector, add, times};
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

/// The cost of one joint's transform, in time and memory.
const JOINT_STEPS: usize = 256;

/// The transform of each joint of the skin `index`, from the mesh's frame to the scene's, in the file's units.
pub fn compute_joint_transforms(
    index: Integer,
    world_transforms: &BTreeMap<Integer, Option<Transform>>,
    buffers: &Buffers<'_>,
    assembly: &mut Assembly,
) -> Result<Vec<Transform>, Fault> {
    let skin = get_entry(&buffers.document.skins, "skin", index)?;
    assembly.steps.spend(skin.joints.len() * JOINT_STEPS)?;
    let matrices = skin.inverse_bind_matrices.map(|index| Accessor::open(buffers, index, &mut assembly.steps));
    let matrices = matrices.transpose()?;
    if matrices.as_ref().is_some_and(|matrices| matrices.count < skin.joints.len()) {
        return Err(Cause::InvalidField { field: "inverseBindMatrices" }.into());
    }
    let to_file_units = Transform::scaling(1.0 / assembly.scale);
    let compute_transform = |(index, joint)| {
        let to_world = world_transforms[joint].ok_or(Cause::InvalidField { field: "skin.joints" })?;
        let to_scene = to_file_units.after(&to_world);
        Ok(matrices.as_ref().map_or(to_scene, |matrices| to_scene.after(&Transform::from_matrix(&matrices.get(index)))))
    };
    skin.joints.iter().enumerate().map(compute_transform).collect()
}

/// The first four joint indices of each vertex, and their weights.
pub struct Influences<'a> {
    pub joints: Accessor<'a, 4>,
    pub weights: Accessor<'a, 4>,
}

/// Deforms `position`, which belongs to the vertex `vertex`. One that no joint influences is unchanged.
pub fn apply_skin(
    position: Vector,
    vertex: usize,
    influences: &Influences<'_>,
    joint_transforms: &[Transform],
) -> Result<Vector, Cause> {
    let pairs = influences.joints.get(vertex).into_iter().zip(influences.weights.get(vertex));
    let (mut sum, mut total_weight) = ([0.0; 3], 0.0);
    for (joint, weight) in pairs.filter(|&(_, weight)| weight != 0.0) {
        let transform = get_entry(joint_transforms, "joint", Integer(joint as usize))?;
        (sum, total_weight) = (add(sum, times(transform.apply(position), weight)), total_weight + weight);
    }
    // The total is below 1 if the weights are quantised, or if the vertex has further joints.
    Ok(if total_weight == 0.0 { position } else { sum.map(|component| component / total_weight) })
}

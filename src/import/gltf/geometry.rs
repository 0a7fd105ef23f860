//! What one node draws: its mesh's triangles, once for each instance.

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::draco::DracoMesh;
use super::schema::{self, Attributes, InstanceAttributes, Node};
use super::skin::{Influences, apply_skin};
use super::transform::{NO_ROTATION, Transform};
use super::value::{Integer, get_entry};
use crate::import::Cause;
use crate::import::assembly::Assembly;
use crate::import::error::Fault;
use crate::import::limits::{Budget, MAX_MORPH_TARGETS, within};
use crate::import::vector::{Vector, add, round, times};
use crate::import::welded_mesh::WeldedMesh;
use crate::math::Vec3;
use alloc::boxed::Box;
use alloc::vec::Vec;

/// What an open primitive or morph target costs, in time and memory. Many nodes may share a mesh that has many of each.
pub const OPENING_STEPS: usize = 512;

#[derive(Clone, Copy, PartialEq)]
enum Topology {
    List,
    Strip,
    Fan,
}

struct Primitive<'a> {
    topology: Topology,
    positions: Accessor<'a, 3>,
    indices: Option<Accessor<'a, 1>>,
    /// Displacements, with the weights that they have by default.
    morphs: Vec<(Accessor<'a, 3>, f64)>,
    influences: Option<Box<Influences<'a>>>,
}

/// Opens the vertex attributes of one primitive, from their accessors or from its Draco stream.
struct AttributeReader<'a, 'b> {
    buffers: &'a Buffers<'a>,
    accessors: &'b Attributes,
    draco: Option<(&'a DracoMesh, &'b Attributes)>,
}

impl<'a> AttributeReader<'a, '_> {
    /// `None` if the primitive does not have the attribute that `select` returns.
    fn open<const N: usize>(
        &self,
        select: fn(&Attributes) -> Option<Integer>,
        steps: &mut Budget,
    ) -> Result<Option<Accessor<'a, N>>, Fault> {
        let Some(index) = select(self.accessors) else { return Ok(None) };
        Ok(Some(match self.draco.and_then(|(mesh, ids)| Some((mesh, select(ids)?))) {
            Some((mesh, id)) => Accessor::open_draco(self.buffers, index, mesh, id)?,
            None => Accessor::open(self.buffers, index, steps)?,
        }))
    }

    fn open_influences(&self, vertex_count: usize, steps: &mut Budget) -> Result<Option<Box<Influences<'a>>>, Fault> {
        steps.spend(OPENING_STEPS)?;
        match (self.open(|found| found.joints_0, steps)?, self.open(|found| found.weights_0, steps)?) {
            (Some(joints), Some(weights)) if [joints.count, weights.count] == [vertex_count; 2] => {
                Ok(Some(Box::new(Influences { joints, weights })))
            }
            (None, None) => Ok(None),
            _ => Err(Cause::InvalidField { field: "attributes.JOINTS_0" }.into()),
        }
    }
}

impl<'a> Primitive<'a> {
    /// `None` for points and lines, and for a primitive with no positions, which the specification says to skip.
    fn open(
        primitive: &schema::Primitive,
        weights: &[f64],
        is_skinned: bool,
        buffers: &'a Buffers<'a>,
        steps: &mut Budget,
    ) -> Result<Option<Self>, Fault> {
        steps.spend(OPENING_STEPS * (1 + primitive.targets.len().min(weights.len())))?;
        let mut topology = match primitive.mode.map(|mode| mode.0) {
            Some(0..=3) => return Ok(None),
            Some(4) | None => Topology::List,
            Some(5) => Topology::Strip,
            Some(6) => Topology::Fan,
            Some(_) => return Err(Cause::InvalidField { field: "mode" }.into()),
        };
        let Some(position_index) = primitive.attributes.position else { return Ok(None) };
        // A file may hold uncompressed data as well, which is then used.
        let has_plain_data = get_entry(&buffers.document.accessors, "accessor", position_index)?.buffer_view.is_some();
        let mut reader = AttributeReader { buffers, accessors: &primitive.attributes, draco: None };
        let indices = match primitive.extensions.draco.as_deref().filter(|_| !has_plain_data) {
            Some(draco) => {
                let mesh = buffers.get_draco_mesh(draco.buffer_view)?;
                (reader.draco, topology) = (Some((mesh, &draco.attributes)), Topology::List);
                Some(Accessor::from_draco_indices(mesh))
            }
            None => primitive.indices.map(|index| Accessor::open_indices(buffers, index, steps)).transpose()?,
        };
        let Some(positions) = reader.open(|found| found.position, steps)? else { return Ok(None) };
        let influences = if is_skinned { reader.open_influences(positions.count, steps)? } else { None };
        let mut morphs = Vec::new();
        for (target, &weight) in primitive.targets.iter().zip(weights).filter(|&(_, &weight)| weight != 0.0) {
            let Some(displacements) = target.position else { continue };
            within(morphs.len() + 1, MAX_MORPH_TARGETS, "morph targets in use")?;
            let displacements = Accessor::open(buffers, displacements, steps)?;
            if displacements.count != positions.count {
                return Err(Cause::InvalidField { field: "targets" }.into());
            }
            morphs.push((displacements, weight));
        }
        let primitive = Self { topology, positions, indices, morphs, influences };
        if topology == Topology::List && !primitive.corners().is_multiple_of(3) {
            return Err(Cause::Truncated { what: "its last triangle" }.into());
        }
        Ok(Some(primitive))
    }

    fn corners(&self) -> usize {
        self.indices.as_ref().map_or(self.positions.count, |indices| indices.count)
    }

    fn triangles(&self) -> usize {
        if self.topology == Topology::List { self.corners() / 3 } else { self.corners().saturating_sub(2) }
    }

    /// Meshes block from both sides, so winding is not kept.
    fn triangle(&self, index: usize) -> [usize; 3] {
        match self.topology {
            Topology::List => [3 * index, 3 * index + 1, 3 * index + 2],
            Topology::Strip => [index, index + 1, index + 2],
            Topology::Fan => [0, index + 1, index + 2],
        }
    }

    fn position(&self, corner: usize, joint_transforms: &[Transform]) -> Result<Vector, Cause> {
        let vertex = self.indices.as_ref().map_or(corner, |indices| indices.get(corner)[0] as usize);
        if vertex >= self.positions.count {
            return Err(Cause::IndexOutOfRange { index: vertex as i64, vertices: self.positions.count, first: 0 });
        }
        let morph =
            |position, (offsets, weight): &(Accessor<'_, 3>, f64)| add(position, times(offsets.get(vertex), *weight));
        let position = self.morphs.iter().fold(self.positions.get(vertex), morph);
        self.influences
            .as_ref()
            .map_or(Ok(position), |influences| apply_skin(position, vertex, influences, joint_transforms))
    }
}

/// The copies that `EXT_mesh_gpu_instancing` makes.
struct Instances<'a> {
    count: usize,
    translations: Option<Accessor<'a, 3>>,
    rotations: Option<Accessor<'a, 4>>,
    scales: Option<Accessor<'a, 3>>,
}

impl<'a> Instances<'a> {
    fn open(attributes: &InstanceAttributes, buffers: &'a Buffers<'_>, steps: &mut Budget) -> Result<Self, Fault> {
        let translations = attributes.translation.map(|index| Accessor::open(buffers, index, steps)).transpose()?;
        let rotations = attributes.rotation.map(|index| Accessor::open(buffers, index, steps)).transpose()?;
        let scales = attributes.scale.map(|index| Accessor::open(buffers, index, steps)).transpose()?;
        let counts = [
            translations.as_ref().map(|accessor| accessor.count),
            rotations.as_ref().map(|accessor| accessor.count),
            scales.as_ref().map(|accessor| accessor.count),
        ];
        let count = counts.into_iter().flatten().next().unwrap_or(1);
        if counts.into_iter().flatten().any(|other| other != count) {
            return Err(Cause::InvalidField { field: "EXT_mesh_gpu_instancing.attributes" }.into());
        }
        Ok(Self { count, translations, rotations, scales })
    }

    fn transform(&self, index: usize) -> Result<Transform, Cause> {
        Transform::new(
            self.translations.as_ref().map_or([0.0; 3], |accessor| accessor.get(index)),
            self.rotations.as_ref().map_or(NO_ROTATION, |accessor| accessor.get(index)),
            self.scales.as_ref().map_or([1.0; 3], |accessor| accessor.get(index)),
        )
    }
}

pub struct Geometry<'a> {
    /// Only those that have triangles.
    primitives: Vec<Primitive<'a>>,
    instances: Instances<'a>,
    /// It is empty unless the mesh is skinned.
    joint_transforms: Vec<Transform>,
}

impl<'a> Geometry<'a> {
    /// Checks and counts what the node draws, without reading it.
    pub fn open(
        node: &Node<'_>,
        mesh: &schema::Mesh,
        joint_transforms: Vec<Transform>,
        buffers: &'a Buffers<'a>,
        assembly: &mut Assembly,
    ) -> Result<Self, Fault> {
        let single = InstanceAttributes { translation: None, rotation: None, scale: None };
        let attributes = node.extensions.instancing.as_ref().map_or(&single, |instancing| &instancing.attributes);
        let instances = Instances::open(attributes, buffers, &mut assembly.steps)?;
        let weights = node.weights.as_ref().unwrap_or(&mesh.weights);
        let mut primitives = Vec::new();
        for primitive in &mesh.primitives {
            let Some(primitive) =
                Primitive::open(primitive, weights, node.skin.is_some(), buffers, &mut assembly.steps)?
            else {
                assembly.imported.dropped.points_and_lines += 1;
                continue;
            };
            let triangles = primitive.triangles().saturating_mul(instances.count);
            assembly.count_triangles(triangles)?;
            assembly.steps.spend(triangles.saturating_mul(3 * primitive.morphs.len()))?;
            if triangles > 0 {
                primitives.push(primitive);
            }
        }
        primitives.shrink_to_fit();
        Ok(Self { primitives, instances, joint_transforms })
    }

    /// Adds the triangles to `mesh`, relative to `origin`. Each corner is rounded where it stands in the world, so that the edges of
    /// neighbouring nodes still meet.
    pub fn weld(&self, to_world: &Transform, origin: Vec3, mesh: &mut WeldedMesh) -> Result<(), Cause> {
        for primitive in &self.primitives {
            for instance in 0..self.instances.count {
                let to_world = to_world.after(&self.instances.transform(instance)?);
                let place = |corner| {
                    round(to_world.apply(primitive.position(corner, &self.joint_transforms)?))
                        .map(|point| point - origin)
                };
                for triangle in 0..primitive.triangles() {
                    let [a, b, c] = primitive.triangle(triangle);
                    mesh.push([place(a)?, place(b)?, place(c)?]);
                }
            }
        }
        Ok(())
    }
}

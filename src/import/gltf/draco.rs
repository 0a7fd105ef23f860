//! `KHR_draco_mesh_compression`: decodes a stream into plain little-endian arrays.

use crate::import::Cause;
use crate::import::limits::Budget;
use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};

pub struct DracoMesh {
    pub point_count: usize,
    /// Three `u32` point indices for each triangle.
    pub indices: Vec<u8>,
    /// The `f32` components of each point, by the attribute's unique id.
    pub attributes: BTreeMap<usize, Vec<u8>>,
}

fn report_failure(message: String) -> Cause {
    Cause::Compression { codec: "Draco", message }
}

pub fn decode_draco(stream: &[u8], triangle_limit: usize, decoded_bytes: &mut Budget) -> Result<DracoMesh, Cause> {
    // `draco-core` reads some fields in the host's byte order, and would return wrong coordinates without an error.
    if cfg!(target_endian = "big") {
        return Err(report_failure("the decoder needs a little-endian host; bake the level on one".into()));
    }
    let limits = DecodeLimits::default()
        .with_max_faces(triangle_limit as u64)
        .with_max_decoded_bytes(decoded_bytes.remaining() as u64);
    let mut mesh = Mesh::new();
    let result = MeshDecoder::new().decode(&mut DecoderBuffer::new(stream).with_limits(limits), &mut mesh);
    result.map_err(|error| report_failure(error.to_string()))?;

    decoded_bytes.spend(size_of_val(mesh.faces()))?;
    let indices = mesh.faces().iter().flatten().flat_map(|index| index.0.to_le_bytes()).collect();
    let (point_count, mut attributes) = (mesh.num_points(), BTreeMap::new());
    for attribute in (0..mesh.num_attributes()).map(|index| mesh.attribute(index)) {
        let component_count = usize::from(attribute.num_components());
        decoded_bytes.spend(point_count.saturating_mul(component_count * size_of::<f32>()))?;
        let values = attribute.read_f32s(point_count, component_count);
        attributes.insert(attribute.unique_id() as usize, values.into_iter().flat_map(f32::to_le_bytes).collect());
    }
    Ok(DracoMesh { point_count, indices, attributes })
}

//! Draco and meshopt. The files were written by the reference encoders: Draco, through DracoPy 2.2, and gltfpack 1.3.

use crate::samples::Gltf;
use crate::{fingerprint, read, refusal};
use serde_json::json;
use surefoot::import::{self, Imported, Options};
use surefoot::math::{Pose, Rotation, Vec3};

pub const DRACO: &[u8] = include_bytes!("../../replays/sources/mound_draco.glb");
pub const MESHOPT: &[u8] = include_bytes!("../../replays/sources/mound_meshopt.glb");

/// Asserts that `imported` is, for each of `poses`, the 72 triangles of a 7 × 7 grid on y = −(x² + 2z² + x) / 64.
#[track_caller]
fn assert_mounds(imported: &Imported, poses: &[Pose], tolerance: f64) {
    let mut triangle_counts = vec![0; poses.len()];
    imported.parts[0].shape.for_each_triangle(|corners| {
        let is_on_grid = |pose: &Pose, corner| {
            let [x, y, z] = pose.inverse_transform_point(corner).to_f64();
            let errors =
                [x - (x / 2.0).round() * 2.0, y + (x * x + 2.0 * z * z + x) / 64.0, z - (z / 2.0).round() * 2.0];
            errors.iter().all(|error| error.abs() <= tolerance)
        };
        let index = poses.iter().position(|pose| corners.iter().all(|&corner| is_on_grid(pose, corner)));
        triangle_counts[index.unwrap_or_else(|| panic!("{corners:?} is on no mound"))] += 1;
    });
    assert_eq!(triangle_counts, vec![72; poses.len()]);
}

#[test]
#[cfg(target_endian = "little")]
fn a_draco_mesh_is_decoded() {
    let imported = read("a.glb", DRACO);
    assert_mounds(&imported, &[Pose::default()], 0.001);
    let options = Options { max_triangles: Some(71), ..Options::default() };
    assert!(import::read_bytes("a.glb", DRACO, &options).unwrap_err().to_string().contains("72 faces"));
}

#[test]
fn meshopt_positions_indices_and_instance_rotations_are_decoded() {
    let rotation = Rotation::from_f64([0.1, -0.5, -0.1, 0.73_f64.sqrt()]).unwrap();
    assert_mounds(&read("a.glb", MESHOPT), &[Pose::default(), Pose::new(Vec3::from_ints(0, -5, 0), rotation)], 0.01);
}

/// The triangle, with indices that are the meshopt index sequence `stream`.
fn create_with_index_sequence(stream: &[u8], count: usize) -> String {
    let mut gltf = Gltf::triangle();
    let (offset, indices) = (gltf.buffer.len(), gltf.accessor(stream, 5123, "SCALAR", 3));
    let compression = json!({
        "buffer": 0, "byteOffset": offset, "byteLength": stream.len(), "byteStride": 2, "count": count, "mode": "INDICES",
    });
    gltf.json["bufferViews"][indices]["extensions"] = json!({ "KHR_meshopt_compression": compression });
    gltf.primitive()["indices"] = json!(indices);
    gltf.embedded()
}

#[test]
fn a_meshopt_index_sequence_is_decoded_or_refused() {
    let valid = [0xD1, 0, 4, 4, 0, 0, 0, 0];
    let expected = fingerprint(&read("a.gltf", Gltf::triangle().embedded()));
    assert_eq!(fingerprint(&read("a.gltf", create_with_index_sequence(&valid, 3))), expected);
    let unterminated = create_with_index_sequence(&[0xD1, 255, 255, 255, 255, 255, 255, 255], 3);
    assert_eq!(
        refusal("a.gltf", unterminated),
        "a.gltf: buffer view 1: its meshopt data cannot be decoded: UnexpectedEof"
    );
    let oversized = refusal("a.gltf", create_with_index_sequence(&valid, 1 << 30));
    assert_eq!(oversized, "a.gltf: buffer view 1: there are more than 268435456 bytes of decompressed data");
}

use crate::refusal;
use crate::samples::{Gltf, floats};
use serde_json::json;

/// Why the triangle is refused after an edit.
#[track_caller]
fn after(edit: impl FnOnce(&mut Gltf)) -> String {
    let mut gltf = Gltf::triangle();
    edit(&mut gltf);
    refusal("a.gltf", gltf.embedded()).strip_prefix("a.gltf: ").unwrap().to_owned()
}

#[test]
fn an_unknown_required_extension_is_refused_by_name() {
    assert_eq!(
        after(|gltf| gltf.json["extensionsRequired"] = json!(["KHR_gaussian_splatting"])),
        "it needs the extension \"KHR_gaussian_splatting\", which is not supported; export it without that"
    );
}

#[test]
fn version_one_is_refused_by_name() {
    let text = r#"{ "nodes": { "a": {} }, "asset": { "version": "1.0" } }"#;
    assert_eq!(refusal("a.gltf", text), "a.gltf: this is glTF version \"1.0\", but only version 2 is read");
}

#[test]
fn nodes_must_form_a_tree() {
    let cycle = after(|gltf| gltf.json["nodes"] = json!([{ "children": [1] }, { "children": [0] }]));
    assert_eq!(cycle, "node 0: it has two parents, or is its own ancestor");
    let doubling = after(|gltf| gltf.json["nodes"] = json!([{ "children": [1, 1] }, { "mesh": 0 }]));
    assert_eq!(doubling, "node 1: it has two parents, or is its own ancestor");
}

#[test]
fn references_must_lead_somewhere() {
    assert_eq!(after(|gltf| gltf.json["scene"] = json!(3)), "there is no scene 3");
    assert_eq!(after(|gltf| gltf.json["nodes"][0]["mesh"] = json!(3)), "node 0: there is no mesh 3");
    assert_eq!(after(|gltf| gltf.primitive()["indices"] = json!(3)), "node 0: there is no accessor 3");
    let index = after(|gltf| gltf.primitive()["indices"] = json!(gltf.accessor(&[0, 1, 3], 5121, "SCALAR", 3)));
    assert_eq!(index, "node 0: vertex 3 is out of range: there are 3, counted from 0");
}

#[test]
fn data_must_lie_within_its_buffer() {
    for (field, value) in [("count", 6), ("count", usize::MAX), ("byteOffset", 4), ("byteOffset", usize::MAX)] {
        let cause = after(|gltf| gltf.json["accessors"][0][field] = json!(value));
        assert_eq!(cause, "accessor 0: it reaches past the end of its buffer view");
    }
    assert_eq!(after(|gltf| gltf.buffer.truncate(35)), "buffer view 0: it reaches past the end of its buffer");
}

#[test]
fn coordinates_must_be_finite_and_in_the_world() {
    let outside = "is not finite, or is beyond the world's 1048576 m";
    let nan = after(|gltf| gltf.buffer[..4].copy_from_slice(&floats(&[f32::NAN])));
    assert_eq!(nan, format!("node 0: the point [NaN, NaN, NaN] {outside}"));
    let far = after(|gltf| gltf.json["nodes"][0]["translation"] = json!([0, 1e300, 0]));
    assert_eq!(far, format!("node 0: the point [0.0, 1e300, 0.0] {outside}"));
    assert_eq!(
        after(|gltf| gltf.json["nodes"][0]["rotation"] = json!([0, 0, 0, 0])),
        "node 0: its `rotation` is not valid here"
    );
}

#[test]
fn a_small_file_that_claims_vast_geometry_is_refused_before_it_is_built() {
    let zeros = json!({ "componentType": 5126, "type": "VEC3", "count": 3_000_000_000_u32 });
    let memory = allocation_counter::measure(|| {
        let vertices = after(|gltf| gltf.json["accessors"][0] = zeros.clone());
        let instances = after(|gltf| {
            gltf.json["accessors"].as_array_mut().unwrap().push(zeros.clone());
            gltf.json["nodes"][0]["extensions"] =
                json!({ "EXT_mesh_gpu_instancing": { "attributes": { "SCALE": 1 } } });
        });
        assert!(vertices.starts_with("node 0: there are more than 2000000 triangles"), "{vertices}");
        assert_eq!(instances, vertices);
    });
    assert!(memory.bytes_max < 100_000, "{memory:?}");
}

#[test]
fn a_buffer_that_was_not_given_is_named() {
    let text = Gltf::triangle().with_uri(Some("mesh.bin"));
    assert_eq!(refusal("a.gltf", text), "a.gltf: buffer 0: the file \"mesh.bin\" was not given with the glTF");
}

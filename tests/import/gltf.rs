use crate::samples::{Gltf, floats};
use crate::{area, bounds, fingerprint, names, read};
use serde_json::json;
use std::f32::consts::FRAC_1_SQRT_2;
use surefoot::import::{self, Imported, Options, Place, Warning};
use surefoot::math::{Pose, Vec3};

fn load(gltf: &Gltf) -> Imported {
    read("a.gltf", gltf.embedded())
}

#[test]
fn embedded_binary_and_external_buffers_give_one_level() {
    let gltf = Gltf::triangle();
    let text = gltf.with_uri(Some("./data/my%20mesh.bin"));
    let buffers = [("data/my mesh.bin", &gltf.buffer[..])];
    let external = import::read_bytes_with_buffers("a.gltf", text.as_bytes(), &buffers, &Options::default()).unwrap();
    assert_eq!(bounds(&external), [[0.0; 3], [4.0, 0.0, 2.0]]);
    assert_eq!([fingerprint(&load(&gltf)), fingerprint(&read("a.GLB", gltf.glb()))], [fingerprint(&external); 2]);
}

#[test]
fn a_hierarchy_is_baked_into_unrotated_parts_about_their_own_origins() {
    let mut gltf = Gltf::triangle();
    let quarter_turn = [0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2];
    gltf.json["nodes"] = json!([
        { "name": "lift", "children": [1], "translation": [100_000.25, 0, 0], "rotation": quarter_turn },
        { "children": [2], "matrix": [-2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 3, 0.75, 1] },
        { "name": "deck", "mesh": 0 },
    ]);
    let imported = load(&gltf);
    assert_eq!(bounds(&imported), [[100_001.0, 3.0, 0.0], [100_003.0, 3.0, 8.0]]);
    assert_eq!(imported.parts[0].pose, Pose::at(Vec3::from_ints(100_001, 3, 0)));
    assert_eq!(names(&imported), [("deck", "lift")]);
}

#[test]
fn only_the_default_scene_is_read() {
    let mut gltf = Gltf::triangle();
    gltf.json["nodes"] = json!([{ "name": "menu", "mesh": 0 }, { "name": "arena", "children": [2] }, { "mesh": 0 }]);
    gltf.json["scenes"] = json!([{ "nodes": [0] }, { "nodes": [1] }]);
    assert_eq!(names(&load(&gltf)), [("menu", "")]);
    gltf.json["scene"] = json!(1);
    assert_eq!(names(&load(&gltf)), [("arena", "arena")]);
    (gltf.json["scene"], gltf.json["scenes"]) = (json!(null), json!([]));
    assert_eq!(names(&load(&gltf)), [("menu", ""), ("arena", "arena")]);
}

#[test]
fn a_hierarchy_may_be_deeper_than_the_stack() {
    let mut gltf = Gltf::triangle();
    let links = (1..=50_000).map(|child| json!({ "children": [child], "translation": [0, 1, 0] }));
    gltf.json["nodes"] = links.chain([json!({ "mesh": 0 })]).collect();
    assert_eq!(bounds(&load(&gltf))[0], [0.0, 50_000.0, 0.0]);
}

#[test]
fn strips_and_fans_are_triangles_and_points_and_lines_are_counted() {
    let mut gltf = Gltf::triangle();
    let square = gltf.accessor(&floats(&[0., 0., 0., 4., 0., 0., 4., 0., 4., 0., 0., 4.]), 5126, "VEC3", 4);
    let strip = gltf.accessor(&[0, 1, 3, 2], 5121, "SCALAR", 4);
    let list = gltf.accessor(&[0_u32, 1, 2, 0, 2, 3].map(u32::to_le_bytes).concat(), 5125, "SCALAR", 6);
    for (mode, indices) in [(4, Some(list)), (5, Some(strip)), (6, None)] {
        let primitive = |mode| json!({ "attributes": { "POSITION": square }, "indices": indices, "mode": mode });
        gltf.json["meshes"][0]["primitives"] = [0, 1, 2, 3, mode].map(primitive).into();
        let imported = load(&gltf);
        assert_eq!((imported.counts.triangles, area(&imported), imported.dropped.points_and_lines), (2, 16.0, 4));
    }
}

#[test]
fn quantised_and_interleaved_positions_are_read() {
    let mut gltf = Gltf::triangle();
    let rows: [[i16; 4]; 3] = [[9, -32768, 0, 0], [9, 32767, 0, 0], [9, 0, 0, 32767]];
    let bytes: Vec<u8> = rows.as_flattened().iter().flat_map(|value| value.to_le_bytes()).collect();
    let positions = gltf.accessor(&bytes, 5122, "VEC3", 3);
    gltf.json["bufferViews"][positions]["byteStride"] = json!(8);
    gltf.json["accessors"][positions]["byteOffset"] = json!(2);
    gltf.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    gltf.primitive()["attributes"]["POSITION"] = json!(positions);
    assert_eq!(bounds(&load(&gltf)), [[-32768.0, 0.0, 0.0], [32767.0, 0.0, 32767.0]]);
    gltf.json["accessors"][positions]["normalized"] = json!(true);
    assert_eq!(bounds(&load(&gltf)), [[-1.0, 0.0, 0.0], [1.0, 0.0, 1.0]]);
}

#[test]
fn a_sparse_accessor_replaces_some_elements() {
    let mut gltf = Gltf::triangle();
    let (indices, values) = (gltf.view(&[0, 2]), gltf.view(&floats(&[0.0, 7.0, 0.0, 0.0, 0.0, 9.0])));
    gltf.json["accessors"][0]["sparse"] = json!({
        "count": 2,
        "indices": { "bufferView": indices, "componentType": 5121 },
        "values": { "bufferView": values },
    });
    assert_eq!(bounds(&load(&gltf)), [[0.0; 3], [4.0, 7.0, 9.0]]);
    gltf.json["accessors"][0]["bufferView"] = json!(null);
    assert_eq!(bounds(&load(&gltf)), [[0.0; 3], [0.0, 7.0, 9.0]]);
}

#[test]
fn instances_are_placed_within_their_node() {
    let mut gltf = Gltf::triangle();
    let translation = gltf.accessor(&floats(&[0.0, 0.0, 0.0, 0.0, 5.0, 0.0]), 5126, "VEC3", 2);
    let rotation = gltf.accessor(&[0, 0, 0, 127, 0, 127, 0, 0], 5120, "VEC4", 2);
    let scale = gltf.accessor(&floats(&[1.0, 1.0, 1.0, 3.0, 1.0, 1.0]), 5126, "VEC3", 2);
    gltf.json["accessors"][rotation]["normalized"] = json!(true);
    let attributes = json!({ "TRANSLATION": translation, "ROTATION": rotation, "SCALE": scale });
    gltf.json["nodes"][0] = json!({
        "mesh": 0,
        "scale": [2, 2, 2],
        "extensions": { "EXT_mesh_gpu_instancing": { "attributes": attributes } },
    });
    let imported = load(&gltf);
    assert_eq!((imported.counts.triangles, bounds(&imported)), (2, [[-24.0, 0.0, -4.0], [8.0, 10.0, 4.0]]));
}

#[test]
fn a_mesh_is_morphed_by_its_default_weights() {
    let mut gltf = Gltf::triangle();
    gltf.primitive()["targets"] = json!([{ "POSITION": 0 }]);
    gltf.json["meshes"][0]["weights"] = json!([0.5]);
    assert_eq!(bounds(&load(&gltf))[1], [6.0, 0.0, 3.0]);
    gltf.json["nodes"][0]["weights"] = json!([1]);
    assert_eq!(bounds(&load(&gltf))[1], [8.0, 0.0, 4.0]);
}

#[test]
fn a_skinned_mesh_follows_its_joints_and_not_its_node() {
    let mut gltf = Gltf::triangle();
    let joints = gltf.accessor(&[[0, 0, 0, 0], [0, 1, 0, 0], [1, 0, 0, 0]].concat(), 5121, "VEC4", 3);
    let weights = gltf.accessor(&[[255, 0, 0, 0], [127, 127, 0, 0], [255, 0, 0, 0]].concat(), 5121, "VEC4", 3);
    let halving = [0.5, 0., 0., 0., 0., 0.5, 0., 0., 0., 0., 0.5, 0., 0., 0., 0., 1.];
    let matrices = gltf.accessor(&floats(&halving.repeat(2)), 5126, "MAT4", 2);
    gltf.json["accessors"][weights]["normalized"] = json!(true);
    gltf.primitive()["attributes"] = json!({ "POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights });
    gltf.json["skins"] = json!([{ "joints": [1, 2], "inverseBindMatrices": matrices }]);
    gltf.json["nodes"] =
        json!([{ "mesh": 0, "skin": 0, "translation": [9, 9, 9] }, { "children": [2] }, { "translation": [0, 6, 0] }]);
    gltf.json["scenes"][0]["nodes"] = json!([0, 1]);
    let imported = load(&gltf);
    let mut corners = Vec::new();
    imported.parts[0].shape.for_each_triangle(|triangle| corners.extend(triangle.map(Vec3::to_f64)));
    assert_eq!(corners, [[0.0; 3], [2.0, 3.0, 0.0], [0.0, 6.0, 1.0]]);
    assert_eq!(imported.warnings()[0], Warning::Skinned(Place::Item("node", 0)));
}

#[test]
fn valid_but_unusual_json_gives_the_same_level() {
    let mut gltf = Gltf::triangle();
    (gltf.json["accessors"][0]["count"], gltf.json["nodes"][0]["mesh"]) = (json!(3.0), json!(0.0));
    gltf.json["extensionsRequired"] = json!(["KHR_interactivity", "KHR_node_selectability"]);
    gltf.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(json!({ "attributes": { "COLOR_0": 0 } }));
    let percent_encoded: String = gltf.buffer.iter().map(|byte| format!("%{byte:02x}")).collect();
    for text in [gltf.embedded(), gltf.with_uri(Some(&format!("DATA:,{percent_encoded}")))] {
        assert_eq!(fingerprint(&read("a.gltf", text)), fingerprint(&load(&Gltf::triangle())));
    }
}

#[test]
fn textures_and_their_extensions_are_ignored() {
    let mut gltf = Gltf::triangle();
    gltf.json["extensionsRequired"] = json!(["KHR_texture_basisu", "KHR_materials_unlit", "KHR_lights_punctual"]);
    gltf.json["images"] = json!([{ "uri": "../gone.png" }]);
    gltf.primitive()["material"] = json!(99);
    assert_eq!(fingerprint(&load(&gltf)), fingerprint(&load(&Gltf::triangle())));
}

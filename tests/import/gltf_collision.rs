//! The collision geometry and the entities that a glTF marks.

use crate::samples::{Gltf, floats};
use crate::{bounds, fingerprint, read, refusal};
use serde_json::{Value, json};
use std::f64::consts::FRAC_1_SQRT_2;
use surefoot::import::{self, Imported, Options};
use surefoot::math::{Direction, Pose, Scalar, Vec3};
use surefoot::{Form, Motion};

/// Mesh 0 is a triangle, and mesh 1 is two triangles that span the unit tetrahedron. `roots` indexes `nodes`.
fn create_gltf(roots: &[usize], nodes: Value) -> Gltf {
    let mut gltf = Gltf::triangle();
    let strip = gltf.accessor(&floats(&[0., 0., 0., 1., 0., 0., 0., 1., 0., 0., 0., 1.]), 5126, "VEC3", 4);
    let mesh = json!({ "primitives": [{ "attributes": { "POSITION": strip }, "mode": 5 }] });
    gltf.json["meshes"].as_array_mut().unwrap().push(mesh);
    (gltf.json["scenes"][0]["nodes"], gltf.json["nodes"]) = (json!(roots), nodes);
    gltf
}

fn load(gltf: &Gltf) -> Imported {
    read("a.gltf", gltf.embedded())
}

fn describe_forms(imported: &Imported) -> Vec<String> {
    let get_variant = |form: &Form| format!("{form:?}").split(' ').next().unwrap().to_owned();
    imported.parts.iter().map(|part| get_variant(part.shape.form())).collect()
}

#[test]
fn a_name_hint_makes_only_the_marked_meshes_collide() {
    let cases = [
        (&["rock-col", "rock-colonly", "rock_COL", "rock-col.001", "rock_collider"][..], "Mesh"),
        (&["rock-convcol", "rock-convcolonly", "rock-rigid", "UCX_rock", "UBX_rock", "USP_rock", "UCP_rock"], "Hull"),
    ];
    for (names, form) in cases {
        for name in names {
            let imported =
                load(&create_gltf(&[0, 1], json!([{ "name": "grass", "mesh": 0 }, { "name": name, "mesh": 1 }])));
            assert_eq!(
                (describe_forms(&imported), imported.dropped.visual_meshes),
                (vec![form.to_owned()], 1),
                "{name}"
            );
            assert_eq!((imported.find(name).count(), imported.find("rock").count()), (1, 1), "{name}");
        }
    }
}

#[test]
fn every_mesh_collides_without_a_hint_or_with_the_option() {
    let create = |name| create_gltf(&[0, 1], json!([{ "mesh": 0 }, { "name": name, "mesh": 1 }]));
    for name in ["protocol", "wall-color", "col", "my_UCX_rock"] {
        assert_eq!(describe_forms(&load(&create(name))), ["Mesh", "Mesh"], "{name}");
    }
    assert_eq!(load(&create("sketch-noimp")).parts.len(), 1);
    let options = Options { all_meshes: true, ..Options::default() };
    let imported = import::read_bytes("a.gltf", create("UCX_rock").embedded().as_bytes(), &options).unwrap();
    assert_eq!(describe_forms(&imported), ["Mesh", "Mesh"]);
}

#[test]
fn a_planar_mesh_that_is_marked_convex_stays_a_mesh() {
    assert_eq!(describe_forms(&load(&create_gltf(&[0], json!([{ "name": "UCX_floor", "mesh": 0 }])))), ["Mesh"]);
}

const OMI: [&str; 2] = ["OMI_physics_shape", "OMI_physics_body"];
const KHR: [&str; 2] = ["KHR_implicit_shapes", "KHR_physics_rigid_bodies"];

/// A drawn triangle, and `node` with a collider of `shape`.
fn create_with_shape(extensions: [&str; 2], shape: Value, mut node: Value) -> Gltf {
    let collider = if extensions == OMI { json!({ "shape": 0 }) } else { json!({ "geometry": { "shape": 0 } }) };
    node["extensions"] = json!({ extensions[1]: { "collider": collider } });
    let mut gltf = create_gltf(&[0, 1], json!([{ "mesh": 0 }, node]));
    gltf.json["extensions"] = json!({ extensions[0]: { "shapes": [shape] } });
    gltf.json["extensionsRequired"] = json!(extensions);
    gltf
}

#[test]
fn physics_shapes_have_the_size_that_their_schema_gives() {
    let cases = [
        (OMI, "box", json!({ "size": [4000, 2, 6] }), "Cuboid", [2000.0, 1.0, 3.0]),
        (KHR, "box", json!({}), "Cuboid", [0.5; 3]),
        (KHR, "sphere", json!({ "radius": 2 }), "Sphere", [2.0; 3]),
        (OMI, "capsule", json!({}), "Capsule", [0.5, 1.0, 0.5]),
        (KHR, "capsule", json!({}), "Capsule", [0.25, 0.5, 0.25]),
        (OMI, "capsule", json!({ "radius": 1, "height": 6 }), "Capsule", [1.0, 3.0, 1.0]),
        (OMI, "capsule", json!({ "radiusBottom": 1, "radiusTop": 1, "height": 6 }), "Capsule", [1.0, 4.0, 1.0]),
        (KHR, "capsule", json!({ "radiusBottom": 2, "radiusTop": 1, "height": 6 }), "Hull", [2.0, 4.0, 2.0]),
        (OMI, "cylinder", json!({}), "Cylinder", [0.5, 1.0, 0.5]),
        (KHR, "cylinder", json!({ "radiusBottom": 2, "radiusTop": 0, "height": 6 }), "Hull", [2.0, 3.0, 2.0]),
        (OMI, "convex", json!({ "mesh": 1 }), "Hull", [1.0; 3]),
        (OMI, "trimesh", json!({ "mesh": 1 }), "Mesh", [1.0; 3]),
    ];
    for (extensions, kind, parameters, form, max) in cases {
        let imported = load(&create_with_shape(extensions, json!({ "type": kind, kind: parameters }), json!({})));
        assert_eq!(
            (describe_forms(&imported), bounds(&imported)[1]),
            (vec![form.to_owned()], max),
            "{kind} {parameters}"
        );
    }
    let unknown = create_with_shape(KHR, json!({ "type": "torus" }), json!({})).embedded();
    assert!(
        refusal("a.gltf", unknown).starts_with("a.gltf: node 1: the collision shape type \"torus\" is not supported")
    );
}

#[test]
fn a_physics_shape_follows_the_transform_of_its_node() {
    let quarter_turn = [FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2];
    let sheared = [1, 0, 0, 0, 2, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
    let cases = [
        (
            "box",
            json!({ "scale": [2, -4, 6], "rotation": quarter_turn, "translation": [0, 1, 0] }),
            "Cuboid",
            [1.0, 4.0, 2.0],
        ),
        ("box", json!({ "matrix": sheared }), "Hull", [1.5, 0.5, 0.5]),
        ("cylinder", json!({ "scale": [2, 3, 2], "rotation": quarter_turn }), "Cylinder", [1.0, 1.0, 3.0]),
        ("sphere", json!({ "scale": [2, 4, 6] }), "Hull", [1.0, 2.0, 3.0]),
    ];
    for (kind, node, form, expected_max) in cases {
        let imported = load(&create_with_shape(OMI, json!({ "type": kind }), node));
        assert_eq!(describe_forms(&imported), [form]);
        let max = bounds(&imported)[1];
        assert!(
            max.iter().zip(expected_max).all(|(found, expected)| (found - expected).abs() < 1e-4),
            "{kind}: {max:?}"
        );
    }
}

#[test]
fn a_khronos_collider_can_take_the_meshes_of_another_node() {
    let collider = json!({ "collider": { "geometry": { "node": 1, "convexHull": true } } });
    let imported = load(&create_gltf(
        &[0],
        json!([
            { "mesh": 0, "translation": [10, 0, 0], "extensions": { KHR[1]: collider } },
            { "mesh": 1, "translation": [0, 99, 0], "children": [2] },
            { "mesh": 1, "translation": [0, 2, 0] },
        ]),
    ));
    assert_eq!(
        (describe_forms(&imported), bounds(&imported)),
        (vec!["Hull".to_owned()], [[10.0, 0.0, 0.0], [11.0, 3.0, 1.0]])
    );
}

#[test]
fn the_colliders_of_a_moving_body_are_one_mover() {
    let create_child = |name, role: &str, shape| json!({ "name": name, "translation": [0, 2, 0], "extensions": { OMI[1]: { role: { "shape": shape } } } });
    let mut gltf = create_gltf(
        &[0],
        json!([
            { "name": "lift", "translation": [5, 0, 0], "children": [1, 2, 3, 4], "extensions": { OMI[1]: { "motion": { "type": "kinematic" } } } },
            create_child("deck", "collider", 0),
            create_child("lamp", "collider", 1),
            create_child("rail", "collider", 2),
            create_child("call", "trigger", 0),
        ]),
    );
    let shapes = json!([{ "type": "box" }, { "type": "sphere" }, { "type": "trimesh", "trimesh": { "mesh": 0 } }]);
    gltf.json["extensions"] = json!({ OMI[0]: { "shapes": shapes } });
    let imported = load(&gltf);
    assert_eq!(
        (describe_forms(&imported), bounds(&imported)),
        (vec!["Compound".into(), "Hull".into()], [[4.5, 1.5, -0.5], [9.0, 2.5, 2.0]])
    );
    for (part, is_sensor) in imported.parts.iter().zip([false, true]) {
        let expected = ("lift", Pose::at(Vec3::from_ints(5, 0, 0)), &Motion::Driven, is_sensor, Some(0));
        assert_eq!((&*part.name, part.pose, &part.motion, part.surface.sensor, part.entity), expected);
    }
    assert_eq!(imported.to_level().unwrap().find("rail").count(), 1);
}

#[test]
fn a_small_file_cannot_ask_for_unbounded_hull_faces() {
    let mut gltf = create_with_shape(OMI, json!({ "type": "sphere" }), json!({}));
    let body = json!({ "children": Vec::from_iter(1..=1025), "extensions": { OMI[1]: { "motion": {} } } });
    gltf.json["nodes"] = [body].into_iter().chain(vec![gltf.json["nodes"][1].clone(); 1025]).collect();
    gltf.json["scenes"][0]["nodes"] = json!([0]);
    assert!(refusal("a.gltf", gltf.embedded()).contains("more than 1048576 faces made for collision shapes"));
}

#[test]
fn a_trigger_alone_leaves_the_other_meshes_solid() {
    let trigger = json!({ KHR[1]: { "trigger": { "geometry": { "mesh": 1, "convexHull": true } } } });
    let imported =
        load(&create_gltf(&[0, 1], json!([{ "mesh": 0 }, { "name": "goal", "mesh": 1, "extensions": trigger }])));
    let parts: Vec<_> = imported.parts.iter().map(|part| (part.surface.sensor, part.entity)).collect();
    assert_eq!(parts, [(false, None), (true, Some(0))]);
}

#[test]
fn extras_and_empty_nodes_are_entities() {
    let extras = json!({ "class": "door", "speed": 2.0, "axis": [0, 1.5, 0], "lock": { "keys": ["red"], "on": true }, "no": null });
    let gltf = create_gltf(
        &[0, 2, 3],
        json!([
            { "name": "gate", "extras": extras, "children": [1] },
            { "mesh": 0 },
            { "name": "start", "translation": [1, 2, 3], "rotation": [0, 1, 0, 0], "scale": [2, 3, 4] },
            { "name": "floor", "mesh": 0, "extras": {} },
        ]),
    );
    let level = load(&gltf).to_level().unwrap();
    let [gate, start] = level.entities() else { panic!("expected two entities, found {:?}", level.entities()) };
    let properties: Vec<_> = gate.properties.iter().map(|(key, value)| format!("{key}={value}")).collect();
    assert_eq!(properties, ["axis=0 1.5 0", "class=door", "lock.keys.0=red", "lock.on=true", "speed=2"]);
    assert_eq!((&*gate.class, gate.number("speed"), gate.colliders.len()), ("door", Ok(Some(Scalar::from_int(2))), 1));
    assert_eq!((start.pose.position, start.pose.rotation * Direction::X), (Vec3::from_ints(1, 2, 3), -Direction::X));

    let pretty = serde_json::to_string_pretty(&serde_json::from_str::<Value>(&gltf.embedded()).unwrap()).unwrap();
    assert_eq!(fingerprint(&read("a.gltf", pretty.replace("\"speed\": 2.0", "\"speed\": 2"))), level.fingerprint());
}

//! The entities of a `.map`, and the colliders that they own.

use crate::samples::{STANDARD, box_faces, brush, cube_brush, entity, world};
use crate::{bounds, fingerprint, read, refusal};
use surefoot::import::Imported;
use surefoot::math::{Direction, Pose, Scalar, Vec3};
use surefoot::{ColliderId, Form, Level, Motion};

fn create_door(keys: &[(&str, &str)], extra_brushes: &str) -> String {
    let leaves = [0.0, 64.0, 128.0].map(|z| brush(&box_faces([64.0, 0.0, z], [128.0, 8.0, z + 64.0]), STANDARD));
    world(&cube_brush(STANDARD)) + &entity(keys, &(leaves.concat() + extra_brushes))
}

fn bake(imported: &Imported) -> Level {
    Level::from_bytes(&imported.to_level().unwrap().to_bytes()).unwrap()
}

#[test]
fn a_door_is_one_mover_with_its_properties_after_baking() {
    let keys =
        [("classname", "func_door"), ("targetname", "gate"), ("speed", "1"), ("speed", "80"), ("_tb_group", "7")];
    let imported = read("a.map", create_door(&keys, ""));
    let level = bake(&imported);
    let door = &level.entities()[level.owner(ColliderId(1)).unwrap()];
    assert_eq!((&*door.class, &*door.name, &door.colliders[..]), ("func_door", "gate", level.movers()));
    assert_eq!(door.properties.keys().collect::<Vec<_>>(), ["classname", "speed", "targetname"]);
    assert_eq!(door.number("speed").unwrap().unwrap() * door.unit_length, Scalar::from_ratio(5, 2));
    assert_eq!(level.colliders()[1].motion, Motion::Driven);
    assert!(matches!(level.shapes()[1].form(), Form::Compound { hulls, .. } if hulls.len() == 3));
    assert_eq!(["gate", "func_door"].map(|name| (imported.find(name).count(), level.find(name).count())), [(1, 1); 2]);

    let reopened = read("a.level", level.to_bytes());
    assert_eq!((reopened.counts.brushes, reopened.find("func_door").count()), (4, 1));
    assert_eq!(fingerprint(&reopened), level.fingerprint());
}

#[test]
fn an_origin_brush_or_key_is_the_pivot_and_moves_no_surface() {
    let plain = read("a.map", create_door(&[("classname", "func_wall")], ""));
    let origin_brush = brush(&box_faces([56.0, -8.0, 24.0], [72.0, 8.0, 40.0]), "origin 0 0 0 1 1");
    let with_brush = read("a.map", create_door(&[("classname", "spinner")], &origin_brush));
    let with_key = read("a.map", create_door(&[("classname", "func_rotating"), ("origin", "64 0 32")], ""));
    assert_eq!((plain.parts[1].pose, &plain.parts[1].motion), (Pose::default(), &Motion::Fixed));
    for imported in [with_brush, with_key] {
        let (part, pivot) = (&imported.parts[1], Vec3::from_ints(2, 1, 0));
        assert_eq!(
            (part.pose, imported.entities[1].pose.position, &part.motion),
            (Pose::at(pivot), pivot, &Motion::Driven)
        );
        assert_eq!(bounds(&imported), bounds(&plain));
    }
}

#[test]
fn an_entity_has_one_collider_for_each_kind_of_surface() {
    let level =
        bake(&read("a.map", create_door(&[("classname", "func_plat")], &cube_brush("clip 0 0 0 1 1").repeat(2))));
    let colliders = level.entities()[1].colliders.iter().map(|&id| level.collider(id).unwrap());
    assert_eq!(colliders.map(|collider| collider.surface.player_clip).collect::<Vec<_>>(), [false, true]);
    assert_eq!(level.movers().len(), 2);
}

#[test]
fn the_world_owns_its_groups_and_keeps_no_path_from_the_editor() {
    let keys =
        [("classname", "worldspawn"), ("wad", "C:/Users/me/a.wad"), ("_tb_def", "a.fgd"), ("message", r#"\"Hi\""#)];
    let cube = cube_brush(STANDARD);
    let level = bake(&read("a.map", entity(&keys, &cube) + &entity(&[("classname", "func_detail")], &cube.repeat(2))));
    let [world] = level.entities() else { panic!("expected one entity, found {:?}", level.entities()) };
    assert_eq!((world.colliders.len(), world.properties.len(), world.text("message")), (3, 2, Some(r#""Hi""#)));
}

#[test]
fn an_entity_faces_along_its_angles() {
    let (x, y, z) = (Direction::X, Direction::Y, Direction::Z);
    let cases = [
        (("angle", ""), x, y),
        (("angle", "90"), -z, y),
        (("angle", "-1"), y, -x),
        (("angle", "-2"), -y, x),
        (("angles", "90 180 0"), -y, -x),
        (("angles", "0 0 90"), x, z),
    ];
    for (key, expected_forward, expected_up) in cases {
        let item = entity(&[("classname", "item"), ("origin", "32 64 96"), key], "");
        let pose = read("a.map", world(&cube_brush(STANDARD)) + &item).entities[1].pose;
        let axes = [-z, y].map(|axis| (pose.rotation * axis).to_vec3());
        assert_eq!(
            (pose.position, axes),
            (Vec3::from_ints(1, 3, -2), [expected_forward, expected_up].map(Direction::to_vec3)),
            "{key:?}"
        );
    }
}

#[test]
fn placing_a_file_moves_its_entities_and_renumbers_their_colliders() {
    let mut imported = read("a.map", create_door(&[("classname", "func_door")], ""));
    imported.leave_out("worldspawn");
    let mut builder = Level::builder();
    for x in [0, 50] {
        imported.add_to(&mut builder, Pose::at(Vec3::from_ints(x, 0, 0))).unwrap();
    }
    let level = builder.build();
    let doors: Vec<_> =
        level.find_entities("func_door").map(|door| (door.pose.position.x, door.colliders.clone())).collect();
    assert_eq!(doors, [(Scalar::ZERO, vec![ColliderId(0)]), (Scalar::from_int(50), vec![ColliderId(1)])]);
}

#[test]
fn an_invalid_pose_is_refused_with_its_entity() {
    let text = world(&cube_brush(STANDARD)) + &entity(&[("classname", "item"), ("origin", "1 2")], "");
    assert_eq!(refusal("a.map", text), "a.map: entity 1: expected 3 numbers, but found 2");
}

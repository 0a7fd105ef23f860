use crate::samples::{FLOOR_OBJ, STANDARD, cube_brush, entity, world};
use crate::{area, bounds, names, read};
use surefoot::import::{self, Imported, Options, Warning};
use surefoot::math::{Pose, Rotation, Scalar, Vec3};
use surefoot::{Collider, ColliderId, Form, Level, Motion, Shape, ShapeError, SpawnPoint};

fn yard() -> Imported {
    read("yard.obj", format!("{FLOOR_OBJ}v 1 3 1\no rock\nf 1 2 5\nf 2 4 5\no bush\nf 1 3 5\n"))
}

#[test]
fn a_game_leaves_parts_out_and_makes_movers_and_hulls() {
    let mut yard = yard();
    assert_eq!((yard.leave_out("bush"), yard.leave_out("bush"), yard.make_hull("rock")), (1, 0, Ok(1)));
    assert_eq!(yard.make_hull("floor"), Err(ShapeError::FlatHull));
    yard.find_mut("rock").for_each(|rock| rock.motion = Motion::Driven);
    let level = yard.to_level().unwrap();
    assert_eq!((level.find("rock").collect(), level.movers()), (vec![ColliderId(1)], &[ColliderId(1)][..]));
    assert!(matches!(level.shapes()[1].form(), Form::Hull { points } if points.len() == 4));
}

#[test]
fn a_new_pivot_leaves_the_surface_where_it_was() {
    let mut part = yard().parts.remove(1);
    let (before, pivot) = (part.bounds(), Vec3::from_ints(2, 1, 2));
    part.set_pivot(pivot).unwrap();
    assert_eq!((part.pose.position, part.bounds(), part.shape.bounds().min), (pivot, before, -pivot));
}

#[test]
fn merging_joins_fixed_meshes_and_spares_movers() {
    let mut yard = yard();
    let before = (area(&yard), bounds(&yard));
    yard.parts[0].set_pivot(Vec3::X).unwrap();
    yard.parts[1].motion = Motion::Driven;
    yard.merge("scenery", |_| true).unwrap();
    assert_eq!(names(&yard), [("rock", "rock"), ("scenery", "")]);
    assert_eq!((area(&yard), bounds(&yard)), before);
}

#[test]
fn a_pose_carries_colliders_motions_and_spawn_points() {
    let start = entity(&[("classname", "info_player_start"), ("origin", "32 0 24"), ("angle", "90")], "");
    let mut imported = read("a.map", world(&cube_brush(STANDARD)) + &start);
    imported.parts[0].motion = Motion::Constant { velocity: Vec3::X, spin: Vec3::ZERO };
    let pose = Pose::new(Vec3::from_ints(0, 10, 0), Rotation::from_euler_degrees(Vec3::from_ints(0, 90, 0)));
    let mut builder = Level::builder();
    builder.add(Shape::sphere(Scalar::ONE).unwrap(), Pose::default()).unwrap();
    assert_eq!(imported.add_to(&mut builder, pose), Ok(vec![ColliderId(1)]));
    let level = builder.build();
    let (collider, SpawnPoint { position, yaw, .. }) = (&level.colliders()[1], &level.spawn_points()[0]);
    assert_eq!((collider.pose, &collider.motion), (pose, &Motion::Constant { velocity: -Vec3::Z, spin: Vec3::ZERO }));
    assert_eq!((*position, yaw.to_degrees()), (Vec3::from_ints(0, 10, -1), Scalar::from_int(90)));

    imported.place(pose);
    assert_eq!((imported.parts[0].pose, &imported.parts[0].motion), (pose, &collider.motion));
    assert_eq!(imported.spawn_points, level.spawn_points());
}

#[test]
fn a_baked_level_is_known_by_its_bytes_and_keeps_its_fingerprint() {
    let mut builder = Level::builder();
    let _only_for_placing = builder.add_shape(Shape::sphere(Scalar::ONE).unwrap()).unwrap();
    let shared = builder.add_shape(yard().parts.remove(0).shape).unwrap();
    let pose = Pose::new(Vec3::X, Rotation::from_euler_degrees(Vec3::from_ints(11, 22, 33)));
    let motion = Motion::Constant { velocity: Vec3::Y, spin: Vec3::Z };
    builder.add_collider(Collider { motion, name: "lift".into(), ..Collider::new(shared, pose) }).unwrap();
    builder.add_collider(Collider { enabled: false, ..Collider::new(shared, Pose::default()) }).unwrap();
    builder.add_spawn_point(SpawnPoint { name: "start".into(), position: Vec3::Y, yaw: Default::default() }).unwrap();
    let level = builder.build();
    let imported = read("renamed.obj", level.to_bytes());
    assert_eq!((imported.counts.triangles, imported.to_level().unwrap().fingerprint()), (4, level.fingerprint()));
}

#[test]
fn a_wrong_scale_or_up_axis_is_pointed_out() {
    let room = "v 0 0 0\nv 32 0 0\nv 32 0 32\nv 0 0 32\nv 0 3 0\nv 32 3 0\nf 1 2 3 4\nf 1 2 6 5\n";
    let warnings = |text: &str, scale| {
        let options = Options { scale: Some(scale), ..Options::default() };
        import::read_bytes("a.obj", text.as_bytes(), &options).unwrap().warnings()
    };
    assert_eq!(warnings(room, 1.0), []);
    assert_eq!(warnings(room, 100.0), [Warning::TooLarge { across: Scalar::from_int(3200) }]);
    assert_eq!(warnings(room, 1.0 / 32.0), [Warning::TooSmall { across: Scalar::ONE }]);
    let z_up = "v 0 0 0\nv 32 0 0\nv 32 32 0\nv 0 32 0\nv 0 0 3\nv 32 0 3\nf 1 2 3 4\nf 1 2 6 5\n";
    assert_eq!(warnings(z_up, 1.0), [Warning::ZUp]);
    let with_as_much_wall_as_floor = format!("{z_up}v 0 0 16\nv 32 0 16\nf 1 2 8 7\nv 32 0 15\nf 1 2 9\n");
    assert_eq!(warnings(&with_as_much_wall_as_floor, 1.0), [Warning::ZUp]);
    let on_a_wide_plain = format!("{room}v -2000 0 0\nv 2000 0 0\nv 0 0 2000\nf 7 8 9\n");
    assert_eq!(warnings(&on_a_wide_plain, 1.0), []);
}

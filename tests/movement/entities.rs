//! The entities and groups that a level stores for a game's rules.

use crate::prelude::*;

fn create_builder() -> LevelBuilder {
    let mut builder = Level::builder();
    (0..3).for_each(|x| _ = builder.add(Shape::sphere(n(1)).unwrap(), Pose::at(v(x, 0, 0))).unwrap());
    builder
}

fn create_door(colliders: &[u32]) -> Entity {
    let properties = [("speed", " 1.5e2"), ("offset", "1 -0.25 3"), ("wait", ""), ("lip", "1,5")];
    Entity {
        name: "gate".into(),
        properties: properties.map(|(key, value)| (key.into(), value.into())).into(),
        colliders: colliders.iter().copied().map(ColliderId).collect(),
        ..Entity::new("door", Pose::at(Vec3::X))
    }
}

#[test]
fn entities_and_groups_survive_baking_and_change_the_fingerprint() {
    let mut builder = create_builder();
    builder.add_entity(create_door(&[2, 0])).unwrap();
    let fingerprint_without_group = builder.clone().build().fingerprint();
    builder.add_to_group("east", &[ColliderId(2), ColliderId(1)]).unwrap();
    let level = Level::from_bytes(&builder.build().to_bytes()).unwrap();

    assert_eq!(level.entities(), [create_door(&[0, 2])]);
    assert_eq!(["gate", "door", "east"].map(|name| level.find_entities(name).count()), [1, 1, 0]);
    assert_eq!([0, 1, 2].map(|id| level.owner(ColliderId(id))), [Some(0), None, Some(0)]);
    assert_eq!(level.find("east").collect::<Vec<_>>(), [ColliderId(1), ColliderId(2)]);
    assert_ne!(level.fingerprint(), fingerprint_without_group);
    assert_ne!(fingerprint_without_group, create_builder().build().fingerprint());
}

#[test]
fn properties_parse_to_fixed_point_or_name_the_invalid_value() {
    let door = create_door(&[]);
    assert_eq!((door.number("speed"), door.vector("offset")), (Ok(Some(n(150))), Ok(Some(v(1, -0.25, 3)))));
    assert_eq!((door.number("wait"), door.number("missing")), (Ok(None), Ok(None)));
    assert!(door.number("offset").is_err() && door.vector("speed").is_err());
    let message = door.number("lip").unwrap_err().to_string();
    assert!(message.contains(r#""lip" of the "door" entity"#) && message.ends_with(r#""1,5", but must be a number"#));
}

#[test]
fn a_collider_must_exist_and_have_at_most_one_owner() {
    let mut builder = create_builder();
    assert_eq!(builder.add_entity(create_door(&[0, 3])), Err(LevelError::UnknownCollider(ColliderId(3))));
    assert_eq!(builder.add_to_group("east", &[ColliderId(3)]), Err(LevelError::UnknownCollider(ColliderId(3))));
    assert_eq!(builder.add_entity(create_door(&[1, 1])), Err(LevelError::RepeatedOwner(ColliderId(1))));
    assert_eq!(builder.add_entity(create_door(&[0, 1])), Ok(()));
    assert_eq!(builder.add_entity(create_door(&[1, 2])), Err(LevelError::RepeatedOwner(ColliderId(1))));
}

#[test]
fn a_volume_needs_a_shape_with_an_interior() {
    let mut builder = create_builder();
    let mesh = builder.add_shape(Shape::mesh(vec![Vec3::ZERO, Vec3::X, Vec3::Z], vec![[0, 1, 2]]).unwrap()).unwrap();
    let surface = Surface { volume: Some(Volume::Water), ..Surface::default() };
    let results = [ShapeId(0), mesh]
        .map(|shape| builder.add_collider(Collider { surface, ..Collider::new(shape, Pose::default()) }));
    assert_eq!(results, [Ok(ColliderId(3)), Err(LevelError::HollowVolume)]);
}

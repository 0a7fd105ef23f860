//! The scenario reader accepts every declared command and setting, with no list of its own.

use crate::{FLOOR, parse};
use std::collections::BTreeSet;
use surefoot::math::{Pose, Scalar, Vec3};
use surefoot::scenario::Scenario;
use surefoot::schema::{Field, FieldType, Presence, SchemaError, Value};
use surefoot::{
    Action, CharacterId, ColliderId, Command, EventKind, Hitbox, HitboxShape, ProfileId, SettingValue, Settings,
    ShapeId, Surface,
};

/// The commands that `spawn_tick`, `configure`, `move`, `place` and `remove` issue.
const INDIRECT_COMMANDS: [&str; 8] =
    ["spawn", "set_settings", "set_profile", "set_mover_pose", "teleport_mover", "move_placed", "place", "remove"];
const PRELUDE: &str = "ticks = 1\n\
    shape = [{ name = 'crate', shape = 'sphere', radius = 1 }]\n\
    character = [{ position = [0, 0, 0] }, { name = 'bob', position = [5, 0, 0] }]\n";

/// TOML for the field at `index` of a command, and the value that it stands for.
fn make_sample(field: &Field, index: i32) -> (String, Value) {
    let (name, number) = (field.name, index + 2);
    let vector = Vec3::from_ints(number, 0, 0);
    let (text, value) = match field.field_type {
        FieldType::Boolean => ("true".into(), Value::Boolean(true)),
        FieldType::Integer { max } => (max.to_string(), Value::Integer(max)),
        FieldType::Number => (number.to_string(), Value::Number(Scalar::from_int(number))),
        FieldType::Vector => (format!("[{number}, 0, 0]"), Value::Vector(vector)),
        FieldType::Direction => ("[0, 0, 3]".into(), Value::Vector(Vec3::from_ints(0, 0, 1024))),
        FieldType::Choice { names: [.., last], .. } => (format!("'{last}'"), Value::Choice(last)),
        FieldType::Character => ("'bob'".into(), Value::Character(CharacterId(1))),
        FieldType::Collider => ("'floor'".into(), Value::Collider(ColliderId(0))),
        FieldType::Shape => ("'crate'".into(), Value::Shape(ShapeId(1))),
        FieldType::Profile => ("0".into(), Value::Profile(ProfileId(0))),
        FieldType::Settings => ("{}".into(), Value::Settings(Box::default())),
        FieldType::Pose => return (format!("position = [{number}, 0, 0]\n"), Value::Pose(Pose::at(vector))),
        FieldType::Surface => return ("tag = 9\n".into(), Value::Surface(Surface { tag: 9, ..Surface::default() })),
        other => panic!("a scenario cannot express `{name}`, of type {other:?}"),
    };
    (format!("{name} = {text}\n"), value)
}

/// Reads each direct command with the fields that `is_given` selects, and compares it with the declaration's own result.
fn assert_commands_are_read(is_given: impl Fn(&Field) -> bool) {
    for variant in Command::variants().iter().filter(|variant| !INDIRECT_COMMANDS.contains(&variant.name)) {
        // A hitbox has either a `size`, or a `radius` with an optional `height`.
        let is_given = |field: &Field| match (variant.name, field.name) {
            ("set_hitbox", "radius") => true,
            ("set_hitbox", "size") => false,
            _ => is_given(field),
        };
        let samples =
            variant.fields.iter().zip(0..).map(|(field, index)| is_given(field).then(|| make_sample(field, index)));
        let (keys, values): (Vec<_>, Vec<_>) = samples.map(Option::unzip).unzip();
        let keys: String = keys.into_iter().flatten().collect();
        let scenario = parse(&format!("{PRELUDE}{FLOOR}[[command]]\ntick = 0\ndo = '{}'\n{keys}", variant.name));
        let expected = Command::from_values(variant.name, values).unwrap();
        assert_eq!(scenario.script().cues(scenario.start()).commands, [expected], "{}", variant.name);
    }
}

#[test]
fn every_command_is_read_with_all_fields() {
    assert_commands_are_read(|_| true);
}

#[test]
fn every_command_is_read_with_only_required_fields() {
    assert_commands_are_read(|field| field.presence == Presence::Required);
}

#[test]
fn a_missing_required_field_is_named() {
    let error = Scenario::parse(&format!("{PRELUDE}[[command]]\ntick = 0\ndo = 'freeze'\ncharacter = 0")).unwrap_err();
    assert_eq!(error.cause.to_string(), "`ticks` is missing");
}

#[test]
fn a_hitbox_takes_its_shape_from_the_dimensions_that_are_given() {
    let read_command = |keys: &str| {
        let command = "[[command]]\ntick = 0\ndo = 'set_hitbox'\ncharacter = 0\ntag = 3\nposition = [0, 1, 0]";
        let scenario =
            Scenario::parse(&format!("{PRELUDE}{command}\n{keys}")).map_err(|error| error.cause.to_string())?;
        Ok::<_, String>(scenario.script().cues(scenario.start()).commands.to_vec())
    };
    let make_command =
        |shape| Ok(vec![Command::Act(CharacterId(0), Action::SetHitbox(Hitbox::new(3, shape, Vec3::Y)))]);
    let (radius, height, size) = (Scalar::ONE, Scalar::from_int(3), Vec3::from_ints(1, 2, 3));
    assert_eq!(read_command("radius = 1"), make_command(HitboxShape::Sphere { radius }));
    assert_eq!(read_command("radius = 1\nheight = 3"), make_command(HitboxShape::Capsule { radius, height }));
    assert_eq!(read_command("size = [1, 2, 3]"), make_command(HitboxShape::Cuboid { size }));
    assert_eq!(read_command("height = 3"), Err("missing field `radius`".into()));
    assert_eq!(
        read_command("radius = 1\nsize = [1, 2, 3]"),
        Err("fields `radius` and `size` cannot both be given".into())
    );
}

#[test]
fn every_setting_is_read_by_name() {
    for &name in Settings::NAMES {
        let text = match Settings::default().get(name).unwrap() {
            SettingValue::Word(word) => format!("'{word}'"),
            value => value.to_string(),
        };
        let scenario = parse(&format!("controller.{name} = {text}\n{PRELUDE}"));
        assert_eq!(scenario.start().settings(), [Settings::default()], "{name}");
    }
}

#[test]
fn declared_names_are_unique() {
    let get_names = |variants: Vec<surefoot::schema::Variant>| variants.iter().map(|variant| variant.name).collect();
    for names in [get_names(Command::variants()), get_names(EventKind::variants()), Settings::NAMES.to_vec()] {
        assert_eq!(BTreeSet::from_iter(&names).len(), names.len(), "{names:?}");
    }
}

#[test]
fn from_values_rejects_unknown_names_and_invalid_values() {
    let character = || Some(Value::Character(CharacterId(0)));
    assert_eq!(Command::from_values("jmup", [character()]), Err(SchemaError::UnknownName));
    assert_eq!(Command::from_values("act", [character()]), Err(SchemaError::UnknownName));
    assert_eq!(Command::from_values("freeze", [character()]), Err(SchemaError::MissingField("ticks")));
    for value in [Value::Integer(65_536), Value::Boolean(true)] {
        assert_eq!(Command::from_values("freeze", [character(), Some(value)]), Err(SchemaError::InvalidValue("ticks")));
    }
}

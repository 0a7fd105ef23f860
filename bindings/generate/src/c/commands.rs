//! `SfCommandKind`, `SfCommand` and its conversion. Commands share a member if their fields have the same name.

use super::layout::{Item, Layout, format_kind_comment, select_integer_type};
use crate::comments::to_plain_text;
use heck::ToUpperCamelCase;
use surefoot::math::{Pose, Scalar, Vec3};
use surefoot::schema::{Field, FieldType, Presence, Value, Variant};
use surefoot::{Command, ProfileId};

const RELEASED_KINDS: &str = "Spawn Despawn Jump Impulse SetVelocity Override Freeze Teleport Translate \
    DeclareGrounded Stop SetUp SetGravity Resize SetProfile Activate Deactivate DropThrough SetSettings SetMoverPose \
    SwitchOn SwitchOff Place MovePlaced Remove";
const RELEASED_MEMBERS: &str =
    "kind character collider shape profile ticks position velocity direction height pose surface settings";

/// Fields that are held in a member of another name.
const RENAMED_FIELDS: [(&str, &str); 2] = [("offset", "position"), ("up", "direction")];
/// Commands whose boolean field is expressed by two kinds: the first for true and the second for false.
const SPLIT_COMMANDS: [(&str, [&str; 2]); 2] =
    [("set_active", ["Activate", "Deactivate"]), ("switch", ["SwitchOn", "SwitchOff"])];
/// Optional numbers and vectors, by command and field, for which zero can stand for none.
const NONZERO_FIELDS: [(&str, &str); 4] =
    [("resize", "height"), ("set_hitbox", "radius"), ("set_hitbox", "height"), ("set_hitbox", "size")];

pub fn generate() -> Result<String, String> {
    let mut members = Layout::new(RELEASED_MEMBERS, [Item::member("kind", "MaybeUninit<SfCommandKind>", "")]);
    let (mut kinds, mut arms) = (Vec::new(), String::new());
    for variant in Command::variants() {
        let names = match SPLIT_COMMANDS.iter().find(|(name, _)| *name == variant.name) {
            Some((_, [if_true, if_false])) => {
                vec![(if_true.to_string(), Some(true)), (if_false.to_string(), Some(false))]
            }
            None => vec![(variant.name.to_upper_camel_case(), None)],
        };
        for (name, fixed_boolean) in names {
            let (comment, values) = describe_kind(&variant, fixed_boolean, &mut members)?;
            kinds.push(Item::enumerator(&name, &comment));
            arms += &format!("SfCommandKind::{name} => Command::from_values({:?}, [{values}]),\n", variant.name);
        }
    }
    let kinds = Layout::new(RELEASED_KINDS, kinds).format_enum("SfCommandKind");
    let members = members.format_struct("SfCommand");
    Ok(format!(
        "/// What a command does, and which members of `SfCommand` it reads.
        {kinds}
        /// A change to the state. Start from zeros, and fill in the members that its kind names.
        #[repr(C)]
        {members}
        impl SfCommand {{
            pub(crate) unsafe fn get(&self) -> Result<Command> {{
                let command = match SfCommandKind::checked(\"kind\", self.kind)? {{ {arms} }};
                Ok(command?)
            }}
        }}
        "
    ))
}

/// Adds the members that `variant` needs. Returns its comment, and the Rust expressions for its values.
fn describe_kind(
    variant: &Variant,
    fixed_boolean: Option<bool>,
    members: &mut Layout,
) -> Result<(String, String), String> {
    let (mut summary, mut notes, mut values) = (to_plain_text(variant.documentation), Vec::new(), Vec::new());
    for field in &variant.fields {
        if let (FieldType::Boolean, Some(boolean)) = (field.field_type, fixed_boolean) {
            summary += &format!(" This kind sets `{}` to {boolean}.", field.name);
            values.push(format!("Some(Value::Boolean({boolean}))"));
            continue;
        }
        let name = RENAMED_FIELDS.iter().find(|(name, _)| *name == field.name).map_or(field.name, |renamed| renamed.1);
        summary = summary.replace(&format!("`{}`", field.name), &format!("`{name}`"));
        let (member, value) = describe_member(name, field.field_type)?;
        members.add_member(member)?;

        let mut note = to_plain_text(field.documentation);
        if name != field.name && field.presence != Presence::Required {
            note = format!("The {}. {note}", field.name);
        }
        values.push(match describe_absence(variant, field, name, members)? {
            Some((condition, absence_note)) => {
                note = format!("{} {absence_note}", note.trim_end());
                format!("if {condition} {{ Some({value}) }} else {{ None }}")
            }
            None => format!("Some({value})"),
        });
        notes.push((name, note.trim().to_owned()));
    }
    Ok((format_kind_comment(&summary, "Reads", &notes), values.join(", ")))
}

/// The member `name`, and the Rust expression that reads it as a `Value`.
fn describe_member(name: &str, field_type: FieldType) -> Result<(Item, String), String> {
    let member = |rust_type: &str| Item::member(name, rust_type, "");
    Ok(match field_type {
        FieldType::Boolean => {
            (Item::member(name, "u32", "0 or 1."), format!("Value::Boolean(read_flag({name:?}, self.{name})?)"))
        }
        FieldType::Integer { max } => {
            let rust_type = select_integer_type(max);
            let conversion = if rust_type == "u32" { "" } else { ".into()" };
            (member(rust_type), format!("Value::Integer(self.{name}{conversion})"))
        }
        FieldType::Number => (member("SfScalar"), format!("Value::Number(scalar(self.{name}))")),
        FieldType::Vector | FieldType::Direction => (member("SfVec3"), format!("Value::Vector(self.{name}.get())")),
        FieldType::Choice { type_name, names } => (
            member(&format!("MaybeUninit<Sf{type_name}>")),
            format!("Value::Choice({names:?}[Sf{type_name}::checked({name:?}, self.{name})? as usize])"),
        ),
        FieldType::Character => (member("u32"), format!("Value::Character(CharacterId(self.{name}))")),
        FieldType::Collider => (
            Item::member(name, "u32", "The id of a placed collider includes `SF_PLACED`."),
            format!("Value::Collider(ColliderId(self.{name}))"),
        ),
        FieldType::Shape => (member("u32"), format!("Value::Shape(ShapeId(self.{name}))")),
        FieldType::Profile => (
            Item::member(name, "u16", "An index into the table of settings. A new match has one entry, the defaults."),
            format!("Value::Profile(ProfileId(self.{name}))"),
        ),
        FieldType::Pose => (member("SfPose"), format!("Value::Pose(self.{name}.get()?)")),
        FieldType::Surface => {
            (member("*const SfSurface"), format!("Value::Surface(unsafe {{ surface_or_default(self.{name}) }}?)"))
        }
        FieldType::Settings => (
            member("*const SfSettings"),
            format!("Value::Settings(unsafe {{ copy_settings({name:?}, self.{name}) }}?)"),
        ),
        FieldType::Obstacle | FieldType::Refusal => {
            return Err(format!("command field `{name}` has type {field_type:?}, which only events can have"));
        }
    })
}

/// How the caller omits `field`, so that a zeroed struct omits it: the Rust condition for a value being present, and a
/// note for the header. Returns `None` if the member is always read.
fn describe_absence(
    variant: &Variant,
    field: &Field,
    name: &str,
    members: &mut Layout,
) -> Result<Option<(String, String)>, String> {
    let meaning = match &field.presence {
        Presence::Required => return Ok(None),
        Presence::Default(value) if is_zero(value, field.field_type) => return Ok(None),
        Presence::Default(Value::Vector(vector)) => format!("the default, {vector}"),
        Presence::Default(Value::Number(number)) => format!("the default, {number}"),
        Presence::Default(_) => "the default".into(),
        Presence::Optional => "none".into(),
    };
    let is_nonzero = field.field_type == FieldType::Direction || NONZERO_FIELDS.contains(&(variant.name, field.name));
    let (condition, marker) = match field.field_type {
        FieldType::Vector | FieldType::Direction if is_nonzero => {
            (format!("self.{name}.nonzero().is_some()"), "Zero".into())
        }
        FieldType::Surface | FieldType::Settings => (format!("!self.{name}.is_null()"), "NULL".into()),
        _ if is_nonzero => (format!("self.{name} != 0"), "Zero".into()),
        _ => {
            let flag = format!("has_{name}");
            members.add_member(Item::member(&flag, "u32", &format!("1 if an optional `{name}` is given.")))?;
            (format!("read_flag({flag:?}, self.{flag})?"), format!("Ignored unless `{flag}` is 1. Omitting it"))
        }
    };
    Ok(Some((condition, format!("{marker} means {meaning}."))))
}

/// Whether a zeroed member is read as `value`.
fn is_zero(value: &Value, field_type: FieldType) -> bool {
    match (value, field_type) {
        (Value::Choice(name), FieldType::Choice { names, .. }) => *name == names[0],
        _ => [
            Value::Boolean(false),
            Value::Integer(0),
            Value::Number(Scalar::ZERO),
            Value::Vector(Vec3::ZERO),
            Value::Profile(ProfileId(0)),
            Value::Pose(Pose::default()),
        ]
        .contains(value),
    }
}

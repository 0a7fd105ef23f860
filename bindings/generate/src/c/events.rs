//! `SfEventKind`, `SfRefusal`, `SfEvent` and their conversions.
//!
//! An event's first obstacle, number and vector go into the shared members `obstacle`, `amount` and `vector`. Any other
//! field has a member of its own name.

use super::layout::{Item, Layout, format_kind_comment, select_integer_type};
use crate::comments::to_plain_text;
use heck::ToUpperCamelCase;
use surefoot::schema::{Field, FieldType, Presence, Variant};
use surefoot::{EventKind, Refusal};

const RELEASED_KINDS: &str = "Other Jumped Landed Stepped Hit Entered Left Crushed Pushed Overlapping ReachedEdge \
    Refused Game";
const RELEASED_REFUSALS: &str = "None OutOfRange UnknownCharacter UnknownCollider UnknownShape UnknownProfile IdInUse \
    Full ZeroDirection NotDriven NotPlaced Occupied CannotJump NoRoomToTurn Other";
const RELEASED_MEMBERS: &str = "kind tick character has_character obstacle command refusal amount vector point";

pub fn generate() -> Result<String, String> {
    let common_members = [
        Item::member("kind", "SfEventKind", ""),
        Item::member("tick", "u32", "The tick that the step produced."),
        Item::member("character", "u32", "The character that it happened to, if `has_character` is 1."),
        Item::member(
            "has_character",
            "u32",
            "0 only for a game's event, or a refused command that names no character.",
        ),
    ];
    let mut members = Layout::new(RELEASED_MEMBERS, common_members);
    let mut kinds = vec![
        Item::enumerator("Other", "An event that this header has no name for. `sf_world_describe_event` describes it."),
        Item::enumerator("Game", "A history's rules emitted `amount`."),
    ];
    let mut arms = String::new();
    for variant in EventKind::variants() {
        let (comment, arm) = describe_kind(&variant, &mut members)?;
        kinds.push(Item::enumerator(&variant.name.to_upper_camel_case(), &comment));
        arms += &arm;
    }
    let kinds = Layout::new(RELEASED_KINDS, kinds).format_enum("SfEventKind");
    let (members, refusals) = (members.format_struct("SfEvent"), generate_refusals());
    Ok(format!(
        "/// What happened, and which members of `SfEvent` describe it.
        {kinds}
        {refusals}
        /// Something that happened in a tick. The members that its kind does not name are zero.
        #[repr(C)]
        #[derive(Clone, Copy, Default)]
        {members}
        impl From<EventKind> for SfEvent {{
            fn from(kind: EventKind) -> Self {{
                match kind {{ {arms} _ => Self::default(), }}
            }}
        }}
        "
    ))
}

fn generate_refusals() -> String {
    let names: Vec<String> = Refusal::NAMES.iter().map(|name| name.to_upper_camel_case()).collect();
    let enumerators = names.iter().map(String::as_str).chain(["None", "Other"]).map(|name| Item::enumerator(name, ""));
    let refusals = Layout::new(RELEASED_REFUSALS, enumerators).format_enum("SfRefusal");
    let arms: String = names.iter().map(|name| format!("Refusal::{name} {{ .. }} => Self::{name},\n")).collect();
    format!(
        "/// Why a command was refused. `sf_world_describe_event` gives the message. With `SF_REFUSAL_OCCUPIED`, the
        /// event's `obstacle` is the character that is in the way.
        {refusals}
        #[allow(clippy::unneeded_struct_pattern, reason = \"the pattern fits every form of variant\")]
        impl From<Refusal> for SfRefusal {{
            fn from(refusal: Refusal) -> Self {{
                match refusal {{ {arms} _ => Self::Other, }}
            }}
        }}
        "
    )
}

/// Adds the members that `variant` needs. Returns its comment, and the match arm that converts it.
fn describe_kind(variant: &Variant, members: &mut Layout) -> Result<(String, String), String> {
    let kind = variant.name.to_upper_camel_case();
    let (mut notes, mut initializers) = (Vec::<(&str, String)>::new(), String::new());
    for field in &variant.fields {
        let is_free = |name: &&str| notes.iter().all(|(used, _)| used != name);
        let name = find_shared_member(field).filter(is_free).unwrap_or(field.name);
        let (rust_type, mut value) = describe_member(field)?;
        members.add_member(Item::member(name, &rust_type, ""))?;

        let mut note = to_plain_text(field.documentation);
        if field.presence == Presence::Optional {
            let (flag, binding) = (format!("has_{name}"), field.name);
            members.add_member(Item::member(&flag, "u32", &format!("1 if an optional `{name}` is present.")))?;
            initializers += &format!("{flag}: {binding}.is_some().into(), ");
            value = format!("if let Some({binding}) = {binding} {{ {value} }} else {{ Default::default() }}");
            note += &format!(" Valid if `{flag}` is 1.");
        }
        initializers += &if value == name { format!("{name}, ") } else { format!("{name}: {value}, ") };
        notes.push((name, note));
    }
    let bindings: Vec<&str> = variant.fields.iter().map(|field| field.name).collect();
    let pattern = if bindings.is_empty() { String::new() } else { format!("{{ {} }}", bindings.join(", ")) };
    let arm = format!(
        "EventKind::{kind} {pattern} => Self {{ kind: SfEventKind::{kind}, {initializers} ..Self::default() }},\n"
    );
    Ok((format_kind_comment(&to_plain_text(variant.documentation), "Sets", &notes), arm))
}

fn find_shared_member(field: &Field) -> Option<&'static str> {
    match field.field_type {
        FieldType::Obstacle | FieldType::Collider | FieldType::Character => Some("obstacle"),
        FieldType::Number => Some("amount"),
        FieldType::Vector | FieldType::Direction if field.name != "point" => Some("vector"),
        FieldType::Refusal => Some("refusal"),
        _ => None,
    }
}

/// The Rust type of the member for `field`, and the expression that converts the binding of the field's name to it.
fn describe_member(field: &Field) -> Result<(String, String), String> {
    let name = field.name;
    let (rust_type, value) = match field.field_type {
        FieldType::Boolean => ("u32", format!("{name}.into()")),
        FieldType::Integer { max } => (select_integer_type(max), name.into()),
        FieldType::Number => ("SfScalar", format!("{name}.to_bits()")),
        FieldType::Vector | FieldType::Direction => ("SfVec3", format!("{name}.into()")),
        FieldType::Choice { type_name, .. } => return Ok((format!("Sf{type_name}"), format!("{name}.into()"))),
        FieldType::Character => ("SfObstacle", format!("Obstacle::Character({name}).into()")),
        FieldType::Collider => ("SfObstacle", format!("Obstacle::Collider({name}).into()")),
        FieldType::Obstacle => ("SfObstacle", format!("{name}.into()")),
        FieldType::Shape => ("u32", format!("{name}.0")),
        FieldType::Profile => ("u16", format!("{name}.0")),
        FieldType::Pose => ("SfPose", format!("{name}.into()")),
        FieldType::Refusal => ("SfRefusal", format!("{name}.into()")),
        field_type @ (FieldType::Surface | FieldType::Settings) => {
            return Err(format!("event field `{name}` has type {field_type:?}, which only commands can have"));
        }
    };
    Ok((rust_type.into(), value))
}

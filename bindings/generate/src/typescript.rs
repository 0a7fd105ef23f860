//! The TypeScript types of commands, events and settings. `bindings/wasm/src` converts values by the same rules.

use crate::comments::{GENERATED_NOTICE, to_plain_text, wrap_lines};
use heck::ToLowerCamelCase;
use std::collections::BTreeSet;
use surefoot::schema::{Choice as _, Field, FieldType, Presence, Setting, Variant};
use surefoot::{Command, EventKind, Mode, Preset, SettingKey, Settings};

/// Whether JavaScript writes an object or reads it. An absent value is omitted in a command, and `null` in an event.
#[derive(Clone, Copy, PartialEq)]
enum Usage {
    Command,
    Event,
}

/// The text of `wasm/js/declarations.ts`.
pub fn generate_declarations() -> Result<String, String> {
    let (mut actions, mut commands, mut events) = (String::new(), String::new(), String::new());
    for variant in Command::variants() {
        match &variant.fields[..] {
            [Field { name: "character", presence: Presence::Required, .. }, fields @ ..] => {
                actions += &format_variant(&variant, fields, &["character"], Usage::Command)?;
            }
            fields => commands += &format_variant(&variant, fields, &[], Usage::Command)?,
        }
    }
    for variant in EventKind::variants() {
        events += &format_variant(&variant, &variant.fields, &["tick", "character"], Usage::Event)?;
    }
    let settings: String = Settings::DECLARATIONS.iter().map(format_setting).collect();
    let (modes, presets) = (format_union(Mode::NAMES), format_union(Preset::NAMES));
    let (actions, commands) = (actions.trim_end(), commands.trim_end());
    Ok(format!(
        r#"// {GENERATED_NOTICE}

import type {{ Obstacle, Rotation, Vec3 }} from "./geometry.js";
import type {{ Surface }} from "./level.js";

/** How a character is moving. */
export type Mode = {modes};

/** The name of a complete set of settings. */
export type Preset = {presets};

/** A command for one character, without the `character` field. */
export type Action =
{actions};

/** A change to the state from outside. Settings and surface properties that are omitted take their defaults. */
export type Command =
  | ({{ character: number }} & Action)
{commands};

/** Something that happened in a tick. `character` is `null` only for a refused command that names no character. */
export type TickEvent = {{ tick: number; character: number | null }} & (
{events}  /** Not raised by this version, which has a type for every event. */
  | {{ type: "other"; description: string }}
);

/** Everything that can be tuned about a character or a prop, by the names that scenario files use. */
export interface Settings {{
{settings}}}
"#
    ))
}

/// One member of a union. `outer_keys` are the properties that the enclosing type adds.
fn format_variant(variant: &Variant, fields: &[Field], outer_keys: &[&str], usage: Usage) -> Result<String, String> {
    let mut text = format_comment(variant.documentation, "  ");
    text += &format!("  | {{\n      type: \"{}\";\n", variant.name.to_lower_camel_case());
    let mut keys: BTreeSet<String> = outer_keys.iter().chain(&["type"]).map(|key| key.to_string()).collect();
    for field in fields {
        text += &format_comment(field.documentation, "      ");
        for (key, is_optional, type_name) in list_properties(variant, field, usage) {
            text += &match (is_optional, usage) {
                (false, _) => format!("      {key}: {type_name};\n"),
                (true, Usage::Command) => format!("      {key}?: {type_name};\n"),
                (true, Usage::Event) => format!("      {key}: {type_name} | null;\n"),
            };
            if let Some(key) = keys.replace(key) {
                return Err(format!("`{}` would have two properties named `{key}`; rename a field", variant.name));
            }
        }
    }
    Ok(text + "    }\n")
}

/// The key, optionality and type of each property that holds `field`. A pose in a command is flattened into two.
fn list_properties(variant: &Variant, field: &Field, usage: Usage) -> Vec<(String, bool, String)> {
    let is_optional = match field.presence {
        Presence::Required => false,
        Presence::Optional => true,
        Presence::Default(_) => usage == Usage::Command,
    };
    if field.field_type == FieldType::Pose && usage == Usage::Command {
        vec![("position".into(), is_optional, "Vec3".into()), ("rotation".into(), true, "Rotation".into())]
    } else if (variant.name, field.name) == ("set_setting", "value") {
        vec![("value".into(), is_optional, "Settings[keyof Settings]".into())]
    } else {
        vec![(field.name.to_lower_camel_case(), is_optional, format_type(field.field_type))]
    }
}

fn format_setting(setting: &Setting) -> String {
    let (comment, type_name) = (format_comment(setting.documentation, "  "), format_type(setting.field_type));
    let none = if setting.is_optional { " | \"none\"" } else { "" };
    format!("{comment}  {}: {type_name}{none};\n", setting.name)
}

fn format_type(field_type: FieldType) -> String {
    use FieldType::*;
    match field_type {
        Boolean => "boolean".into(),
        Integer { .. } | Number | Character | Collider | Shape | Profile => "number".into(),
        Vector | Direction => "Vec3".into(),
        Choice { type_name: SettingKey::TYPE_NAME, .. } => "keyof Settings".into(),
        Choice { names, .. } => format_union(names),
        Pose => "{ position: Vec3; rotation: Rotation }".into(),
        Surface => "Partial<Surface>".into(),
        Settings => "Partial<Settings>".into(),
        Obstacle => "Obstacle".into(),
        Refusal => "string".into(),
    }
}

fn format_union(names: &[&str]) -> String {
    names.iter().map(|name| format!("\"{name}\"")).collect::<Vec<_>>().join(" | ")
}

fn format_comment(documentation: &str, indent: &str) -> String {
    let text = to_plain_text(documentation).replace("*/", "* /");
    let lines = wrap_lines(&text, &format!("{indent} * "));
    match lines.lines().count() {
        0 => String::new(),
        1 => format!("{indent}/** {text} */\n"),
        _ => format!("{indent}/**\n{lines}{indent} */\n"),
    }
}

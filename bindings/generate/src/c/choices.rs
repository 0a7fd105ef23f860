//! A C enum for each choice that a command or an event holds, and its conversion from the Rust type.

use super::layout::{Item, Layout};
use heck::ToUpperCamelCase;
use std::collections::BTreeMap;
use surefoot::schema::FieldType;
use surefoot::{Command, EventKind};

pub fn generate() -> String {
    let fields = Command::variants().into_iter().chain(EventKind::variants()).flat_map(|variant| variant.fields);
    let choices: BTreeMap<_, _> = fields
        .filter_map(|field| match field.field_type {
            FieldType::Choice { type_name, names } => Some((type_name, names)),
            _ => None,
        })
        .collect();
    let format_choice = |(type_name, names): (&str, &[&str])| {
        let layout = Layout::new("", names.iter().map(|name| Item::enumerator(&name.to_upper_camel_case(), "")));
        let enumerators: String = names.iter().map(|name| format!("Self::{}, ", name.to_upper_camel_case())).collect();
        format!(
            "/// The values of `{type_name}`.
            {}
            impl From<surefoot::{type_name}> for Sf{type_name} {{
                fn from(choice: surefoot::{type_name}) -> Self {{ [{enumerators}][schema::Choice::index(choice)] }}
            }}

            ",
            layout.format_enum(&format!("Sf{type_name}"))
        )
    };
    choices.into_iter().map(format_choice).collect()
}

//! The class reference of `SurefootSettings`, from the settings' own doc comments.

use crate::settings::PRESET_PROPERTY;
use godot::prelude::*;
use surefoot::Settings;

/// Adds the page to the editor's help.
pub fn register_reference() {
    let preset_description = "The starting point for every other setting. Only those that differ from it are saved.";
    // Godot ignores the reference of a dynamic property, so the settings are listed in the class's description.
    let mut entries = format_entry(PRESET_PROPERTY, preset_description);
    entries.extend(Settings::DECLARATIONS.iter().map(|setting| format_entry(setting.name, setting.documentation)));
    let xml = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?><class name="SurefootSettings" inherits="Resource">
<brief_description>The size of a character, and how it moves.</brief_description>
<description>Characters that share one follow its changes. Angles are in degrees, and none is [code]null[/code].
{entries}</description></class>"#
    );
    // SAFETY: the editor is initialised, and the pointer and the length describe `xml`, which Godot copies.
    unsafe {
        godot::sys::interface_fn!(editor_help_load_xml_from_utf8_chars_and_len)(xml.as_ptr().cast(), xml.len() as i64);
    }
}

fn format_entry(name: &str, markdown: &str) -> String {
    let format_span = |(index, span): (usize, &str)| match index % 2 {
        0 => span.replace('\n', " "),
        _ => format!("[code]{span}[/code]"),
    };
    let description: String = markdown.trim().split('`').enumerate().map(format_span).collect();
    let description = GString::from(&description).xml_escape();
    format!("[b]{name}[/b]: {description}\n")
}

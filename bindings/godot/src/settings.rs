//! `SurefootSettings`, whose properties come from the declarations of the settings.

use crate::convert::ToFixed;
use crate::error::{ScriptResult, log_error};
use godot::classes::Engine;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};
use std::collections::BTreeMap;
use surefoot::schema::{Choice, FieldType, Setting};
use surefoot::{Preset, SettingValue, Settings};

pub const PRESET_PROPERTY: &str = "preset";
const DEFAULT_PRESET: &str = "default";
/// The word for an optional setting that is absent.
const NONE: SettingValue<'static> = SettingValue::Word("none");

/// The inspector's groups. A setting is in the last group that lists a word of its name, or else in the second.
const GROUPS: &[(&str, &[&str])] = &[
    ("Body", &["radius", "height", "skin", "foot"]),
    ("Movement", &[]),
    ("Slopes and Steps", &["slope", "slopes", "step", "snap", "slide", "ledges"]),
    ("Jumping and Air", &["jump", "air", "coyote", "gravity", "fall"]),
    ("Crouching", &["crouch"]),
    ("Swimming and Flying", &["swim", "buoyancy", "fly"]),
    ("Climbing and Wall Runs", &["climb", "mantle", "wall"]),
    ("Collision", &["mask", "layers", "characters", "mass", "push", "stood", "budget", "min"]),
    ("Prop", &["prop", "restitution"]),
    ("Up Direction", &["up"]),
];

// `settings_reference` documents this class, because its properties are dynamic.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct SurefootSettings {
    preset: Option<Preset>,
    /// The settings that differ from the preset. Only these are saved.
    overrides: BTreeMap<&'static str, SettingValue<'static>>,
    /// Increments on every change.
    pub revision: u64,
    base: Base<Resource>,
}

impl SurefootSettings {
    /// The preset at `tick_rate`, with the overrides applied. Ranges are not checked.
    pub fn resolve(&self, tick_rate: u32) -> Settings {
        let mut settings = self.resolve_preset(tick_rate);
        for (name, &value) in &self.overrides {
            settings.set(name, value).expect("the type was checked when the override was set");
        }
        settings
    }

    fn resolve_preset(&self, tick_rate: u32) -> Settings {
        self.preset.map_or_else(Settings::default, |preset| preset.settings(tick_rate))
    }

    fn get_preset_value(&self, setting: &Setting) -> SettingValue<'static> {
        self.resolve_preset(get_tick_rate()).get(setting.name).expect("the setting is declared")
    }

    fn set_preset(&mut self, value: &Variant) -> ScriptResult {
        let name = value.to_string();
        let preset = Preset::from_name(&name);
        if preset.is_none() && name != DEFAULT_PRESET {
            func_bail!("unknown preset `{name}`: expected {DEFAULT_PRESET}, {}", Preset::NAMES.join(", "));
        }
        self.preset = preset;
        self.base_mut().notify_property_list_changed();
        Ok(())
    }

    fn set_override(&mut self, setting: &Setting, value: &Variant) -> ScriptResult {
        let value = read_setting(setting, value)?;
        if value == self.get_preset_value(setting) {
            self.overrides.remove(setting.name);
        } else {
            self.overrides.insert(setting.name, value);
        }
        Ok(())
    }

    fn describe_setting(&self, setting: &Setting) -> PropertyInfo {
        let (info, hint, hint_string) = match setting.field_type {
            FieldType::Boolean => (PropertyInfo::new_export::<bool>(setting.name), PropertyHint::NONE, String::new()),
            FieldType::Integer { max: u32::MAX } => {
                (PropertyInfo::new_export::<i64>(setting.name), PropertyHint::LAYERS_3D_PHYSICS, String::new())
            }
            FieldType::Integer { max } => {
                (PropertyInfo::new_export::<i64>(setting.name), PropertyHint::RANGE, format!("0,{max},1"))
            }
            FieldType::Choice { names, .. } => {
                (PropertyInfo::new_export::<GString>(setting.name), PropertyHint::ENUM, names.join(","))
            }
            _ => (PropertyInfo::new_export::<f64>(setting.name), PropertyHint::NONE, String::new()),
        };
        let mut usage = PropertyUsageFlags::EDITOR;
        if self.overrides.contains_key(setting.name) {
            usage |= PropertyUsageFlags::STORAGE;
        }
        if setting.is_optional {
            usage |= PropertyUsageFlags::CHECKABLE;
        }
        PropertyInfo { usage, hint_info: PropertyHintInfo { hint, hint_string: (&hint_string).into() }, ..info }
    }
}

#[godot_api]
impl IResource for SurefootSettings {
    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        let hint_string = format!("{DEFAULT_PRESET},{}", Preset::NAMES.join(","));
        let hint_info = PropertyHintInfo { hint: PropertyHint::ENUM, hint_string: (&hint_string).into() };
        let mut properties = vec![PropertyInfo::new_export::<GString>(PRESET_PROPERTY).with_hint_info(hint_info)];
        for (index, (title, _)) in GROUPS.iter().enumerate() {
            properties.push(PropertyInfo::new_group(title, ""));
            let members = Settings::DECLARATIONS.iter().filter(|setting| find_group(setting) == index);
            properties.extend(members.map(|setting| self.describe_setting(setting)));
        }
        properties
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        let name = property.to_string();
        if name == PRESET_PROPERTY {
            return Some(self.preset.map_or(DEFAULT_PRESET, Choice::name).to_variant());
        }
        let setting = find_setting(&name).ok()?;
        let value = self.overrides.get(setting.name).copied().unwrap_or_else(|| self.get_preset_value(setting));
        Some(write_setting(setting, value))
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        let name = property.to_string();
        let result = match find_setting(&name) {
            Ok(setting) => self.set_override(setting, &value),
            Err(_) if name == PRESET_PROPERTY => self.set_preset(&value),
            Err(_) => return false,
        };
        result.unwrap_or_else(log_error);
        self.revision += 1;
        self.base_mut().emit_changed();
        true
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        let name = property.to_string();
        if name == PRESET_PROPERTY {
            return Some(DEFAULT_PRESET.to_variant());
        }
        find_setting(&name).ok().map(|setting| write_setting(setting, self.get_preset_value(setting)))
    }
}

/// The project's physics rate, which is the tick rate of every world that it starts.
pub fn get_tick_rate() -> u32 {
    Engine::singleton().get_physics_ticks_per_second().cast_unsigned()
}

fn find_group(setting: &Setting) -> usize {
    GROUPS.iter().rposition(|(_, words)| setting.name.split('_').any(|word| words.contains(&word))).unwrap_or(1)
}

pub fn find_setting(name: &str) -> ScriptResult<&'static Setting> {
    let setting = Settings::DECLARATIONS.iter().find(|setting| setting.name == name);
    Ok(setting.ok_or_else(|| format!("unknown setting `{name}`"))?)
}

/// Converts a script's `value` for `setting`. `null` is an absent optional setting.
pub fn read_setting(setting: &Setting, value: &Variant) -> ScriptResult<SettingValue<'static>> {
    let converted = match (value.get_type(), setting.field_type) {
        (VariantType::NIL, _) => NONE,
        (VariantType::BOOL, _) => SettingValue::Flag(value.to()),
        (VariantType::INT | VariantType::FLOAT, _) => {
            SettingValue::Number(value.try_to_relaxed::<f64>().map_err(|error| error.to_string())?.to_fixed()?)
        }
        (_, FieldType::Choice { names, .. }) => match names.iter().find(|&&name| name == value.to_string()) {
            Some(name) => SettingValue::Word(name),
            None => func_bail!("`{}` is {value}: expected {}", setting.name, names.join(", ")),
        },
        _ => func_bail!("`{}` cannot be {value}", setting.name),
    };
    Settings::default().set(setting.name, converted).map_err(|error| format!("`{}`: {error}", setting.name))?;
    Ok(converted)
}

/// The inverse of [`read_setting`].
pub fn write_setting(setting: &Setting, value: SettingValue<'_>) -> Variant {
    match (value, setting.field_type) {
        (SettingValue::Flag(flag), _) => flag.to_variant(),
        (SettingValue::Number(number), FieldType::Integer { .. }) => number.floor_to_int().to_variant(),
        // The shortest decimal that rounds to `number`, so that a scene file holds 0.3 and not 0.30000019.
        (SettingValue::Number(number), _) => number.to_string().parse().unwrap_or(number.to_f64()).to_variant(),
        (SettingValue::Word(word), FieldType::Choice { .. }) => word.to_variant(),
        (SettingValue::Word(_), _) => Variant::nil(),
    }
}

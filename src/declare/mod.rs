//! Macros that declare a choice or a setting once, and derive its name, type, default and range from the declaration.
//!
//! Commands and events hold values of higher layers, so their macro is in `simulation::variants`.

mod choice;
mod field_type;
mod setting_value;
mod settings;

pub use choice::Choice;
pub use field_type::FieldType;
pub use setting_value::{SettingValue, SettingsError};
pub use settings::Setting;

pub(crate) use choice::{declare_choice, snake_case};
pub(crate) use setting_value::SettingType;
pub(crate) use settings::{assign_setting, check_setting, concatenate, declare_setting_groups, declare_settings};

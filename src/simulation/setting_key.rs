//! One setting as a value, so that a command can name it.

use super::settings::Settings;
use crate::declare::{Choice, FieldType, SettingValue, SettingsError};
use crate::math::Scalar;
use core::fmt;
use serde::{Deserialize, Serialize};

const SETTING_COUNT: usize = Settings::NAMES.len();
const _: () = assert!(SETTING_COUNT <= u8::MAX as usize);

/// Identifies one field of [`Settings`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub struct SettingKey(u8);

impl SettingKey {
    /// The key of the setting called `name`.
    pub fn new(name: &str) -> Result<Self, SettingsError> {
        Self::from_name(name).ok_or(SettingsError::UnknownName)
    }

    /// The number that stands for `value` in a command, if `value` has this setting's type.
    pub(super) fn encode_value(self, value: SettingValue<'_>) -> Result<Option<Scalar>, SettingsError> {
        Settings::default().set(self.name(), value)?;
        Ok(match (value, Settings::DECLARATIONS[self.index()].field_type) {
            (SettingValue::Number(number), _) => Some(number),
            (SettingValue::Flag(flag), _) => Some(Scalar::from_int(flag.into())),
            (SettingValue::Word(word), FieldType::Choice { names, .. }) => {
                names.iter().position(|&name| name == word).map(|index| Scalar::from_int(index as i32))
            }
            (SettingValue::Word(_), _) => None,
        })
    }

    /// The inverse of [`Self::encode_value`]. `None` if `number` stands for no value.
    pub(super) fn decode_value(self, number: Option<Scalar>) -> Option<SettingValue<'static>> {
        let Some(number) = number else { return Some(SettingValue::Word("none")) };
        let index =
            usize::try_from(number.floor_to_int()).ok().filter(|_| number.to_bits() % Scalar::ONE.to_bits() == 0);
        match Settings::DECLARATIONS[self.index()].field_type {
            FieldType::Boolean => [false, true].get(index?).copied().map(SettingValue::Flag),
            FieldType::Choice { names, .. } => names.get(index?).copied().map(SettingValue::Word),
            _ => Some(SettingValue::Number(number)),
        }
    }
}

impl Choice for SettingKey {
    const TYPE_NAME: &'static str = "SettingKey";
    const NAMES: &'static [&'static str] = Settings::NAMES;
    const VARIANTS: &'static [Self] = &{
        let (mut keys, mut index) = ([Self(0); SETTING_COUNT], 0);
        while index < SETTING_COUNT {
            keys[index] = Self(index as u8);
            index += 1;
        }
        keys
    };

    fn index(self) -> usize {
        self.0.into()
    }
}

impl From<SettingKey> for u8 {
    fn from(key: SettingKey) -> u8 {
        key.0
    }
}

impl TryFrom<u8> for SettingKey {
    type Error = SettingsError;

    fn try_from(index: u8) -> Result<Self, SettingsError> {
        Self::VARIANTS.get(usize::from(index)).copied().ok_or(SettingsError::UnknownName)
    }
}

impl fmt::Debug for SettingKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

//! The dynamically typed value of a setting.

use super::field_type::FieldType;
use crate::math::Scalar;
use core::fmt;

/// The value of a setting that is read or written by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingValue<'a> {
    /// An integer or a fixed-point number.
    Number(Scalar),
    /// True or false.
    Flag(bool),
    /// The name of a choice, or `none` for an optional setting that is absent.
    Word(&'a str),
}

impl fmt::Display for SettingValue<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Flag(flag) => flag.fmt(formatter),
            Self::Word(word) => word.fmt(formatter),
        }
    }
}

/// Why a setting could not be written by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum SettingsError {
    #[error("there is no setting of that name")]
    UnknownName,
    #[error("`{field}` must be {expected}")]
    WrongKind { field: &'static str, expected: &'static str },
}

/// A Rust type that a setting can have.
pub trait SettingType: Sized {
    const TYPE: FieldType;
    const IS_OPTIONAL: bool = false;
    /// Describes the accepted values, for [`SettingsError::WrongKind`].
    const EXPECTED: &'static str;

    fn to_setting_value(self) -> SettingValue<'static>;
    fn from_setting_value(value: SettingValue<'_>) -> Option<Self>;
}

impl SettingType for bool {
    const TYPE: FieldType = FieldType::Boolean;
    const EXPECTED: &'static str = "true or false";

    fn to_setting_value(self) -> SettingValue<'static> {
        SettingValue::Flag(self)
    }

    fn from_setting_value(value: SettingValue<'_>) -> Option<Self> {
        let SettingValue::Flag(flag) = value else { return None };
        Some(flag)
    }
}

impl SettingType for Scalar {
    const TYPE: FieldType = FieldType::Number;
    const EXPECTED: &'static str = "a number";

    fn to_setting_value(self) -> SettingValue<'static> {
        SettingValue::Number(self)
    }

    fn from_setting_value(value: SettingValue<'_>) -> Option<Self> {
        let SettingValue::Number(number) = value else { return None };
        Some(number)
    }
}

impl SettingType for Option<Scalar> {
    const TYPE: FieldType = FieldType::Number;
    const IS_OPTIONAL: bool = true;
    const EXPECTED: &'static str = "a number or \"none\"";

    fn to_setting_value(self) -> SettingValue<'static> {
        self.map_or(SettingValue::Word("none"), SettingValue::Number)
    }

    fn from_setting_value(value: SettingValue<'_>) -> Option<Self> {
        match value {
            SettingValue::Word("none") => Some(None),
            _ => Scalar::from_setting_value(value).map(Some),
        }
    }
}

macro_rules! impl_integer_setting {
    ($($Integer:ty),+) => {$(
        impl SettingType for $Integer {
            const TYPE: FieldType = FieldType::Integer { max: Self::MAX as u32 };
            const EXPECTED: &'static str = const_str::concat!("a whole number from 0 to ", <$Integer>::MAX);

            fn to_setting_value(self) -> SettingValue<'static> {
                SettingValue::Number(Scalar::from_ratio(self.into(), 1))
            }

            fn from_setting_value(value: SettingValue<'_>) -> Option<Self> {
                let integer = Self::try_from(Scalar::from_setting_value(value)?.floor_to_int()).ok()?;
                (integer.to_setting_value() == value).then_some(integer)
            }
        }
    )+};
}

impl_integer_setting!(u8, u16, u32);

//! Structs of settings, in which one line gives a field's type, default and range.

use super::field_type::FieldType;
use super::setting_value::{SettingType, SettingValue, SettingsError};
use crate::limits::{OutOfRange, check};
use crate::math::Scalar;

/// The declaration of one setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    /// The name of the Rust field, which scenarios and bindings use too.
    pub name: &'static str,
    /// The doc comment, in Markdown.
    pub documentation: &'static str,
    /// A boolean, an integer, a number or a choice.
    pub field_type: FieldType,
    /// Whether the word `none` is accepted in place of a value.
    pub is_optional: bool,
}

/// Converts `value` to the type of `setting`, and stores it there.
pub fn assign_setting<T: SettingType>(
    setting: &mut T,
    field: &'static str,
    value: SettingValue<'_>,
) -> Result<(), SettingsError> {
    *setting = T::from_setting_value(value).ok_or(SettingsError::WrongKind { field, expected: T::EXPECTED })?;
    Ok(())
}

/// Checks that a numeric setting is from `min` to `max`. An optional setting that is absent passes.
pub fn check_setting(
    field: &'static str,
    value: impl SettingType,
    min: impl Into<Scalar>,
    max: impl Into<Scalar>,
) -> Result<(), OutOfRange> {
    match value.to_setting_value() {
        SettingValue::Number(number) => check(field, number, min.into(), max.into()),
        SettingValue::Flag(_) | SettingValue::Word(_) => Ok(()),
    }
}

/// Concatenates `slices` at compile time. `N` must be their total length, and the first must not be empty.
pub const fn concatenate<T: Copy, const N: usize>(slices: &[&[T]]) -> [T; N] {
    let mut items = [slices[0][0]; N];
    let (mut remaining, mut slice_index) = (items.as_mut_slice(), 0);
    while slice_index < slices.len() {
        let (destination, rest) = remaining.split_at_mut(slices[slice_index].len());
        destination.copy_from_slice(slices[slice_index]);
        (remaining, slice_index) = (rest, slice_index + 1);
    }
    items
}

/// Defines a struct of settings, with its `Default`, its `validate` method and access by name.
///
/// Each field is written `pub name: Type = default`. An optional `#[range(min, max)]` after its doc comment gives
/// inclusive bounds, each an `i32` or a `Scalar`. A bound may use other fields by name. Fields are checked in order.
macro_rules! declare_settings {
    (
        $(#[$attribute:meta])*
        pub struct $Struct:ident {
            $(
                $(#[doc = $doc:literal])+
                $(#[range($min:expr, $max:expr)])?
                pub $field:ident: $Type:ty = $default:expr,
            )+
        }
    ) => {
        $(#[$attribute])*
        pub struct $Struct {
            $($(#[doc = $doc])+ pub $field: $Type,)+
        }

        impl Default for $Struct {
            fn default() -> Self {
                Self { $($field: $default),+ }
            }
        }

        const _: () = {
            use $crate::declare::{Setting, SettingType, SettingValue, SettingsError, assign_setting, check_setting};

            impl $Struct {
                pub(crate) const NAMES: &'static [&'static str] = &[$(stringify!($field)),+];
                pub(crate) const DECLARATIONS: &'static [Setting] = &[$(Setting {
                    name: stringify!($field),
                    documentation: concat!($($doc, "\n"),+),
                    field_type: <$Type as SettingType>::TYPE,
                    is_optional: <$Type as SettingType>::IS_OPTIONAL,
                }),+];

                /// Checks every field against its range.
                pub fn validate(&self) -> Result<(), $crate::limits::OutOfRange> {
                    #[allow(unused_variables, reason = "some fields have no range")]
                    let Self { $($field),+ } = *self;
                    $($(check_setting(stringify!($field), $field, $min, $max)?;)?)+
                    Ok(())
                }

                pub(crate) fn get_by_name(&self, name: &str) -> Option<SettingValue<'static>> {
                    match name {
                        $(stringify!($field) => Some(self.$field.to_setting_value()),)+
                        _ => None,
                    }
                }

                pub(crate) fn set_by_name(&mut self, name: &str, value: SettingValue<'_>) -> Result<(), SettingsError> {
                    match name {
                        $(stringify!($field) => assign_setting(&mut self.$field, stringify!($field), value),)+
                        _ => Err(SettingsError::UnknownName),
                    }
                }
            }
        };
    };
}

/// Defines a struct whose fields are [`declare_settings`] structs, and puts all of their settings in one namespace.
macro_rules! declare_setting_groups {
    (
        $(#[$attribute:meta])*
        pub struct $Struct:ident {
            $($(#[$group_attribute:meta])* pub $group:ident: $Group:ty,)+
        }
    ) => {
        $(#[$attribute])*
        pub struct $Struct {
            $($(#[$group_attribute])* pub $group: $Group,)+
        }

        const _: () = {
            use $crate::declare::{Setting, SettingValue, SettingsError, concatenate};

            const SETTING_COUNT: usize = 0 $(+ <$Group>::NAMES.len())+;

            impl $Struct {
                /// The name of every setting, which is the name of its field.
                pub const NAMES: &'static [&'static str] = &concatenate::<_, SETTING_COUNT>(&[$(<$Group>::NAMES),+]);
                /// The declaration of every setting, in the order of [`Self::NAMES`].
                pub const DECLARATIONS: &'static [Setting] =
                    &concatenate::<_, SETTING_COUNT>(&[$(<$Group>::DECLARATIONS),+]);

                /// Checks every field against its range.
                pub fn validate(&self) -> Result<(), $crate::limits::OutOfRange> {
                    $(self.$group.validate()?;)+
                    Ok(())
                }

                /// Reads the setting called `name`.
                pub fn get(&self, name: &str) -> Option<SettingValue<'static>> {
                    None$(.or_else(|| self.$group.get_by_name(name)))+
                }

                /// Writes the setting called `name`. Ranges depend on each other, so call [`Self::validate`] afterwards.
                pub fn set(&mut self, name: &str, value: SettingValue<'_>) -> Result<(), SettingsError> {
                    $(if <$Group>::NAMES.contains(&name) {
                        return self.$group.set_by_name(name, value);
                    })+
                    Err(SettingsError::UnknownName)
                }
            }
        };
    };
}

pub(crate) use {declare_setting_groups, declare_settings};

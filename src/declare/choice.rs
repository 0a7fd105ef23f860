//! Enums without fields, which scenarios and bindings refer to by name.

/// An enum without fields whose variants have `snake_case` names.
pub trait Choice: Copy + 'static {
    /// The name of the Rust enum.
    const TYPE_NAME: &'static str;
    /// The name of each variant, in declaration order.
    const NAMES: &'static [&'static str];
    /// Every variant, in declaration order.
    const VARIANTS: &'static [Self];

    /// The index of this variant in [`Self::VARIANTS`].
    fn index(self) -> usize;

    /// The name of this variant.
    fn name(self) -> &'static str {
        Self::NAMES[self.index()]
    }

    /// The variant called `name`, if there is one.
    fn from_name(name: &str) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|variant| variant.name() == name)
    }
}

/// Converts an identifier to a `snake_case` string constant.
macro_rules! snake_case {
    ($identifier:ident) => {
        const_str::convert_ascii_case!(snake, stringify!($identifier))
    };
}

/// Defines an enum and implements [`Choice`] for it, so that settings, commands and events can hold it.
macro_rules! declare_choice {
    (
        $(#[$attribute:meta])*
        pub enum $Enum:ident {
            $($(#[$variant_attribute:meta])* $Variant:ident,)+
        }
    ) => {
        $(#[$attribute])*
        pub enum $Enum {
            $($(#[$variant_attribute])* $Variant,)+
        }

        const _: () = {
            use $crate::declare::{Choice, FieldType, SettingType, SettingValue, snake_case};

            const NAMES: &[&str] = &[$(snake_case!($Variant)),+];

            impl Choice for $Enum {
                const TYPE_NAME: &'static str = stringify!($Enum);
                const NAMES: &'static [&'static str] = NAMES;
                const VARIANTS: &'static [Self] = &[$(Self::$Variant),+];

                fn index(self) -> usize {
                    self as usize
                }
            }

            impl SettingType for $Enum {
                const TYPE: FieldType = FieldType::Choice { type_name: Self::TYPE_NAME, names: NAMES };
                const EXPECTED: &'static str = const_str::concat!('"', const_str::join!(NAMES, "\" or \""), '"');

                fn to_setting_value(self) -> SettingValue<'static> {
                    SettingValue::Word(Choice::name(self))
                }

                fn from_setting_value(value: SettingValue<'_>) -> Option<Self> {
                    let SettingValue::Word(name) = value else { return None };
                    Choice::from_name(name)
                }
            }
        };
    };
}

pub(crate) use {declare_choice, snake_case};

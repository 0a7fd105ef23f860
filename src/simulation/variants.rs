//! The macros that declare a command, an action or an event once, and the descriptions that they derive.

use super::field_value::{FieldValue, Value};
use crate::declare::FieldType;
use alloc::vec::Vec;

/// The declaration of one command or event.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variant {
    /// The name of the Rust variant, in `snake_case`.
    pub name: &'static str,
    /// The doc comment, in Markdown.
    pub documentation: &'static str,
    /// The fields, in declaration order.
    pub fields: Vec<Field>,
}

/// The declaration of one field of a command or an event.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// The name, in `snake_case`.
    pub name: &'static str,
    /// The doc comment, in Markdown. It may be empty.
    pub documentation: &'static str,
    /// The type of the value.
    pub field_type: FieldType,
    /// Whether the value may be omitted.
    pub presence: Presence,
}

/// Whether the value of a [`Field`] may be omitted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Presence {
    /// The value must be given.
    Required,
    /// The Rust type is an `Option`, which is `None` if the value is omitted.
    Optional,
    /// An omitted value is replaced by this one.
    Default(Value),
}

/// Why [`Command::from_values`](crate::Command::from_values) failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum SchemaError {
    #[error("there is no command of that name")]
    UnknownName,
    #[error("missing field `{0}`")]
    MissingField(&'static str),
    #[error("the value of field `{0}` has the wrong type or is out of range")]
    InvalidValue(&'static str),
    #[error("fields `{0}` and `{1}` cannot both be given")]
    ConflictingFields(&'static str, &'static str),
}

/// The name and value of each field of a variant. `None` is an optional field that is absent.
pub type NamedValues = Vec<(&'static str, Option<Value>)>;

/// The values from which a variant is being built, in the order of its fields.
pub struct ValueReader<'a> {
    /// The name that the caller asked for. It selects the variant of a nested enum.
    pub variant_name: &'a str,
    pub values: &'a mut dyn Iterator<Item = Option<Value>>,
}

/// An enum that [`declare_variants`] has defined, or a struct that [`declare_fields`] describes as a single variant.
pub trait Declared: Sized {
    /// The name of each variant, in declaration order.
    const NAMES: &'static [&'static str];

    fn describe_variants() -> Vec<Variant>;
    fn read_variant(name: &str, reader: &mut ValueReader<'_>) -> Result<Self, SchemaError>;
    /// Appends the value of each field to `values`.
    fn write_variant(&self, values: &mut NamedValues);
    fn variant_name(&self) -> &'static str;
}

/// A Rust type that a variant can hold. It contributes one field, or for a struct, each of the struct's fields.
pub trait Member: Sized {
    fn describe(name: &'static str, documentation: &'static str, default: Option<Self>, fields: &mut Vec<Field>);
    fn read(name: &'static str, default: Option<Self>, reader: &mut ValueReader<'_>) -> Result<Self, SchemaError>;
    fn write(&self, name: &'static str, values: &mut NamedValues);
}

impl<T: FieldValue> Member for T {
    fn describe(name: &'static str, documentation: &'static str, default: Option<Self>, fields: &mut Vec<Field>) {
        let presence = default.map_or(Presence::Required, |default| Presence::Default(default.to_value()));
        fields.push(Field { name, documentation, field_type: T::TYPE, presence });
    }

    fn read(name: &'static str, default: Option<Self>, reader: &mut ValueReader<'_>) -> Result<Self, SchemaError> {
        Option::read(name, None, reader)?.or(default).ok_or(SchemaError::MissingField(name))
    }

    fn write(&self, name: &'static str, values: &mut NamedValues) {
        values.push((name, Some(self.to_value())));
    }
}

impl<T: FieldValue> Member for Option<T> {
    fn describe(name: &'static str, documentation: &'static str, _: Option<Self>, fields: &mut Vec<Field>) {
        fields.push(Field { name, documentation, field_type: T::TYPE, presence: Presence::Optional });
    }

    fn read(name: &'static str, _: Option<Self>, reader: &mut ValueReader<'_>) -> Result<Self, SchemaError> {
        let value = reader.values.next().flatten();
        value.map(|value| T::from_value(value).ok_or(SchemaError::InvalidValue(name))).transpose()
    }

    fn write(&self, name: &'static str, values: &mut NamedValues) {
        values.push((name, self.as_ref().map(T::to_value)));
    }
}

/// Defines an enum, and implements [`Declared`] for it.
///
/// The syntax is Rust's, except that the fields of a tuple variant have names too. A field is written
/// `name: Type`, `name: Option<Type>` or `name: Type = default`. Add `as Direction` after the type of a `Vec3` whose
/// length is ignored.
macro_rules! declare_variants {
    (
        $(#[$attribute:meta])*
        pub enum $Enum:ident {
            $(
                $(#[doc = $doc:literal])+
                $Variant:ident
                $((
                    $($item:ident: $Item:ty $(as $ItemKind:ident)? $(= $item_default:expr)?),+
                ))?
                $({
                    $(
                        $(#[doc = $field_doc:literal])+
                        $field:ident: $Field:ty $(as $FieldKind:ident)? $(= $field_default:expr)?,
                    )+
                })?,
            )+
        }
    ) => {
        $(#[$attribute])*
        pub enum $Enum {
            $(
                $(#[doc = $doc])+
                $Variant $(($($Item),+))? $({ $($(#[doc = $field_doc])+ $field: $Field,)+ })?,
            )+
        }

        $crate::simulation::variants::impl_declared! {
            $Enum;
            $(
                $(#[doc = $doc])+
                $Variant [Self::$Variant $(($($item),+))? $({ $($field),+ })?] {
                    $($($item: $Item $(as $ItemKind)? $(= $item_default)?,)+)?
                    $($($(#[doc = $field_doc])+ $field: $Field $(as $FieldKind)? $(= $field_default)?,)+)?
                }
            )+
        }
    };
}

/// Lets a variant hold an existing struct, whose fields then count as the variant's own.
///
/// The first braces bind every field of the struct to a name, so omitting one does not compile. The second declare
/// those names as [`declare_variants`] does.
macro_rules! declare_fields {
    ($Struct:ident { $($bindings:tt)+ } { $($fields:tt)+ }) => {
        $crate::simulation::variants::impl_declared! {
            $Struct;
            $Struct [Self { $($bindings)+ }] { $($fields)+ }
        }

        const _: () = {
            use alloc::vec::Vec;
            use $crate::simulation::variants::{Declared, Field, Member, NamedValues, SchemaError, ValueReader};

            impl Member for $Struct {
                fn describe(_: &'static str, _: &'static str, _: Option<Self>, fields: &mut Vec<Field>) {
                    fields.extend(Self::describe_variants().into_iter().flat_map(|variant| variant.fields));
                }

                fn read(_: &'static str, _: Option<Self>, reader: &mut ValueReader<'_>) -> Result<Self, SchemaError> {
                    Self::read_variant(Self::NAMES[0], reader)
                }

                fn write(&self, _: &'static str, values: &mut NamedValues) {
                    self.write_variant(values);
                }
            }
        };
    };
}

/// Implements [`Declared`]. Each `shape` is used both as a pattern and as an expression, over the variant's field names.
macro_rules! impl_declared {
    (
        $Type:ident;
        $(
            $(#[doc = $doc:literal])*
            $Variant:ident [$($shape:tt)+] {
                $(
                    $(#[doc = $field_doc:literal])*
                    $field:ident: $Field:ty $(as $Kind:ident)? $(= $default:expr)?,
                )*
            }
        )+
    ) => {
        const _: () = {
            use alloc::vec::Vec;
            use $crate::declare::snake_case;
            use $crate::simulation::variants::{Declared, Member, NamedValues, SchemaError, ValueReader, Variant};

            #[allow(unused_mut, unused_variables, reason = "a variant may have no fields")]
            impl Declared for $Type {
                const NAMES: &'static [&'static str] = &[$(snake_case!($Variant)),+];

                fn describe_variants() -> Vec<Variant> {
                    Vec::from([$({
                        let mut fields = Vec::new();
                        $(
                            let (documentation, default) = (concat!($($field_doc, "\n"),*), None$(.or(Some($default)))?);
                            <$Field as Member>::describe(stringify!($field), documentation, default, &mut fields);
                            $(fields.last_mut().expect("just described").field_type = $crate::declare::FieldType::$Kind;)?
                        )*
                        Variant { name: snake_case!($Variant), documentation: concat!($($doc, "\n"),*), fields }
                    }),+])
                }

                fn read_variant(name: &str, reader: &mut ValueReader<'_>) -> Result<Self, SchemaError> {
                    $(if name == snake_case!($Variant) {
                        $(let $field = <$Field as Member>::read(stringify!($field), None$(.or(Some($default)))?, reader)?;)*
                        return Ok($($shape)+);
                    })+
                    Err(SchemaError::UnknownName)
                }

                fn write_variant(&self, values: &mut NamedValues) {
                    match self {
                        $($($shape)+ => {
                            $(<$Field as Member>::write($field, stringify!($field), values);)*
                        })+
                    }
                }

                fn variant_name(&self) -> &'static str {
                    match self {
                        $($($shape)+ => snake_case!($Variant),)+
                    }
                }
            }
        };
    };
}

pub(crate) use {declare_fields, declare_variants, impl_declared};

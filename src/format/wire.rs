//! Conversion between live types and the wire structs of the current format version.
//!
//! The macros match exhaustively, so a live field or variant that has no wire form is a compile error.

use crate::codec::DecodeError;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

/// A live type that is stored as the wire type `W`.
pub trait Wire<W>: Sized {
    fn to_wire(&self) -> W;

    /// Fails if `wire` breaks an invariant of the type, such as unit length. Ranges are validated by the caller.
    fn from_wire(wire: W) -> Result<Self, DecodeError>;
}

macro_rules! impl_identity {
    ($($Type:ty),+) => {$(
        impl Wire<$Type> for $Type {
            #[inline]
            fn to_wire(&self) -> $Type {
                Clone::clone(self)
            }

            #[inline]
            fn from_wire(wire: $Type) -> Result<Self, DecodeError> {
                Ok(wire)
            }
        }
    )+};
}

impl_identity!(bool, u8, u16, u32, u64, i8, i16, i32, i64, [i16; 3], [[i8; 3]; 3], String);

impl<W, L: Wire<W>> Wire<Option<W>> for Option<L> {
    fn to_wire(&self) -> Option<W> {
        self.as_ref().map(L::to_wire)
    }

    fn from_wire(wire: Option<W>) -> Result<Self, DecodeError> {
        wire.map(L::from_wire).transpose()
    }
}

impl<W, L: Wire<W>> Wire<Box<W>> for Box<L> {
    fn to_wire(&self) -> Box<W> {
        Box::new(L::to_wire(self))
    }

    fn from_wire(wire: Box<W>) -> Result<Self, DecodeError> {
        L::from_wire(*wire).map(Box::new)
    }
}

impl<W, L: Wire<W>> Wire<Vec<W>> for Vec<L> {
    fn to_wire(&self) -> Vec<W> {
        self.iter().map(L::to_wire).collect()
    }

    fn from_wire(wire: Vec<W>) -> Result<Self, DecodeError> {
        let mut values = Vec::with_capacity(wire.len());
        for value in wire {
            values.push(L::from_wire(value)?);
        }
        Ok(values)
    }
}

impl<W0, W1, L0: Wire<W0>, L1: Wire<W1>> Wire<(W0, W1)> for (L0, L1) {
    fn to_wire(&self) -> (W0, W1) {
        (self.0.to_wire(), self.1.to_wire())
    }

    fn from_wire(wire: (W0, W1)) -> Result<Self, DecodeError> {
        Ok((L0::from_wire(wire.0)?, L1::from_wire(wire.1)?))
    }
}

/// Implements [`Wire`] for a single value: `Live as WireType, |live| to_wire, |wire| from_wire;`.
macro_rules! map_values {
    ($($Live:ty as $Wire:ty, |$live:pat_param| $to_wire:expr, |$wire:pat_param| $from_wire:expr;)+) => {$(
        impl $crate::format::wire::Wire<$Wire> for $Live {
            #[inline]
            fn to_wire(&self) -> $Wire {
                let $live = self;
                $to_wire
            }

            #[inline]
            fn from_wire($wire: $Wire) -> Result<Self, $crate::codec::DecodeError> {
                $from_wire
            }
        }
    )+};
}

/// Implements [`Wire`] between two structs that have the same field names.
macro_rules! map_struct {
    ($Wire:ident for $Live:ty { $($field:ident),+ $(,)? }) => {
        impl $crate::format::wire::Wire<$Wire> for $Live {
            #[inline]
            fn to_wire(&self) -> $Wire {
                let Self { $($field),+ } = self;
                $Wire { $($field: $crate::format::wire::Wire::to_wire($field)),+ }
            }

            #[inline]
            fn from_wire(wire: $Wire) -> Result<Self, $crate::codec::DecodeError> {
                Ok(Self { $($field: $crate::format::wire::Wire::from_wire(wire.$field)?),+ })
            }
        }
    };
}

/// Implements [`Wire`] between two enums that have the same variants. Tuple fields are given names to bind.
macro_rules! map_enum {
    ($Wire:ident for $Live:ty {
        $($Variant:ident $(($($item:ident),+))? $({ $($field:ident),+ })?),+ $(,)?
    }) => {
        impl $crate::format::wire::Wire<$Wire> for $Live {
            fn to_wire(&self) -> $Wire {
                match self {
                    $(Self::$Variant $(($($item),+))? $({ $($field),+ })? => $Wire::$Variant
                        $(($($crate::format::wire::Wire::to_wire($item)),+))?
                        $({ $($field: $crate::format::wire::Wire::to_wire($field)),+ })?,)+
                }
            }

            fn from_wire(wire: $Wire) -> Result<Self, $crate::codec::DecodeError> {
                Ok(match wire {
                    $($Wire::$Variant $(($($item),+))? $({ $($field),+ })? => Self::$Variant
                        $(($($crate::format::wire::Wire::from_wire($item)?),+))?
                        $({ $($field: $crate::format::wire::Wire::from_wire($field)?),+ })?,)+
                })
            }
        }
    };
}

/// Stores an enum without fields as one byte, with the given value for each variant.
macro_rules! map_byte_enum {
    ($Live:ty { $($Variant:ident = $byte:literal),+ $(,)? }) => {
        $crate::format::wire::map_values! {
            $Live as u8,
            |live| match live {
                $(Self::$Variant => $byte,)+
            },
            |byte| match byte {
                $($byte => Ok(Self::$Variant),)+
                _ => Err($crate::codec::DecodeError::Malformed(
                    alloc::format!("{byte} is not a valid {}", stringify!($Live)),
                )),
            };
        }
    };
}

/// Declares wire structs, each with the conversion to and from its live struct. Fields are encoded in the order given.
macro_rules! wire_structs {
    ($($Wire:ident for $Live:ty { $($field:ident: $Type:ty),+ $(,)? })+) => {$(
        #[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct $Wire {
            $(pub $field: $Type,)+
        }

        $crate::format::wire::map_struct!($Wire for $Live { $($field),+ });
    )+};
}

/// Declares wire enums, each with the conversion to and from its live enum. A variant's index is its stored tag.
macro_rules! wire_enums {
    ($($Wire:ident for $Live:ty {
        $($Variant:ident $(($($item:ident: $Item:ty),+))? $({ $($field:ident: $Field:ty),+ $(,)? })?),+ $(,)?
    })+) => {$(
        #[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
        pub enum $Wire {
            $($Variant $(($($Item),+))? $({ $($field: $Field),+ })?,)+
        }

        $crate::format::wire::map_enum!($Wire for $Live { $($Variant $(($($item),+))? $({ $($field),+ })?),+ });
    )+};
}

pub(super) use {map_byte_enum, map_enum, map_struct, map_values, wire_enums, wire_structs};

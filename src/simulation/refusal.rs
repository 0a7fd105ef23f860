//! Why a command was refused.

use super::settings::ProfileId;
use crate::declare::snake_case;
use crate::level::{ColliderId, ShapeId};
use crate::limits::OutOfRange;
use crate::world::CharacterId;
use serde::Serialize;

/// Defines an enum in plain Rust syntax, and lists the names of its variants for the bindings.
macro_rules! declare_refusals {
    (
        $(#[$($attribute:tt)+])*
        pub enum $Enum:ident {
            $($(#[$($variant_attribute:tt)+])* $Variant:ident $(($($items:tt)+))? $({ $($fields:tt)+ })?,)+
        }
    ) => {
        $(#[$($attribute)+])*
        pub enum $Enum {
            $($(#[$($variant_attribute)+])* $Variant $(($($items)+))? $({ $($fields)+ })?,)+
        }

        impl $Enum {
            /// The `snake_case` name of each variant, in declaration order.
            pub const NAMES: &'static [&'static str] = &[$(snake_case!($Variant)),+];
        }
    };
}

declare_refusals! {
    /// Why a command was refused. A refused command changes nothing.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, thiserror::Error)]
    #[non_exhaustive]
    #[allow(missing_docs, reason = "each message says what its variant means")]
    pub enum Refusal {
        #[error(transparent)]
        OutOfRange(#[from] OutOfRange),
        #[error("there is no {0:?}")]
        UnknownCharacter(CharacterId),
        #[error("there is no {0:?}")]
        UnknownCollider(ColliderId),
        #[error("there is no shape {}", .0.0)]
        UnknownShape(ShapeId),
        #[error("there is no entry {} in the table of settings", .0.0)]
        UnknownProfile(ProfileId),
        #[error("the id is already in use")]
        IdInUse,
        #[error("cannot add another: the count is at its limit")]
        Full,
        #[error("a direction cannot be zero")]
        ZeroDirection,
        #[error("{0:?} is not a driven mover")]
        NotDriven(ColliderId),
        #[error("{0:?} is not an id for a placed collider")]
        NotPlaced(ColliderId),
        #[error("{0:?} is in the way")]
        Occupied(CharacterId),
        #[error("the character cannot jump now")]
        CannotJump,
        #[error("there is no room to turn")]
        NoRoomToTurn,
        #[error("the command needs a move, so it cannot run between ticks or after movement")]
        NeedsTick,
        #[error("a later command of the same kind replaced it in this tick")]
        Superseded,
        #[error("the character is inactive, or does not move in this tick")]
        NotMoving,
        #[error("`mode` must be walk or fly: a character enters the others by itself")]
        AutomaticMode,
        #[error("`value` does not have the type of the setting")]
        InvalidValue,
        #[error("shape {} has no interior, so it cannot be a `volume`", .0.0)]
        HollowVolume(ShapeId),
        #[error("the character has no hitbox with the tag {0}")]
        UnknownHitbox(u32),
    }
}

//! The subset of colliders that one query tests.

use crate::level::ColliderId;

/// The solid colliders that a query tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    All,
    /// Every collider that is not a mover.
    Static,
    /// Every mover.
    Movers,
    /// One mover.
    Mover(ColliderId),
    /// Every collider but one.
    AllExcept(ColliderId),
}

impl Scope {
    #[inline(always)]
    pub fn includes_any_static(self) -> bool {
        matches!(self, Self::All | Self::Static | Self::AllExcept(_))
    }

    #[inline(always)]
    pub(super) fn includes_static(self, id: ColliderId) -> bool {
        self.includes_any_static() && self != Self::AllExcept(id)
    }

    #[inline(always)]
    pub fn includes_mover(self, id: ColliderId) -> bool {
        match self {
            Self::All | Self::Movers => true,
            Self::Static => false,
            Self::Mover(included) => id == included,
            Self::AllExcept(excluded) => id != excluded,
        }
    }
}

//! Switches for the caches and shortcuts.

use core::ops::BitOr;

/// A set of caches and shortcuts. They change speed and never a result, so peers need not agree on the set.
///
/// [`FastPaths::NONE`] selects the *reference path*, which defines the behaviour. Use it to rule a cache out as the
/// cause of a desync, and [`FastPaths::EACH`] to measure what each one saves.
///
/// ```
/// use surefoot::{FastPaths, Level, Simulation};
///
/// let mut simulation = Simulation::new(Level::builder().build(), 60)?;
/// simulation.set_fast_paths(FastPaths::ALL.without(FastPaths::TICK_CACHE));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FastPaths(u16);

macro_rules! fast_paths {
    ($($(#[$doc:meta])+ $constant:ident = $bit:literal, $name:literal;)+) => {
        impl FastPaths {
            $($(#[$doc])+ pub const $constant: Self = Self(1 << $bit);)+
            /// Every fast path. This is the default.
            pub const ALL: Self = Self($(1 << $bit)|+);
            /// Each fast path alone, with its name.
            pub const EACH: &'static [(&'static str, Self)] = &[$(($name, Self::$constant)),+];
        }
    };
}

fast_paths! {
    /// Lists the primitives near a character once for many queries.
    CANDIDATE_LIST = 0, "candidate_list";
    /// Skips a listed primitive while a plane still separates it from the capsule. Requires the candidate list.
    SEPARATING_PLANES = 1, "separating_planes";
    /// Keeps a disc of the face under a character, within which the face is not searched for again.
    GROUND_PATCH = 2, "ground_patch";
    /// Keeps the normals and edges of recently used heightfield cells.
    HEIGHTFIELD_CELLS = 3, "heightfield_cells";
    /// Finds a character's neighbours through a tree and a list, instead of testing every other character.
    NEIGHBOUR_LIST = 4, "neighbour_list";
    /// Moves a character without the move solver when the move hits nothing.
    UNOBSTRUCTED_MOVE = 5, "unobstructed_move";
    /// Repeats a character's last tick, with new steering, while its buttons are unchanged and its path is clear. Requires the
    /// candidate list.
    TICK_CACHE = 6, "tick_cache";
    /// Re-simulates only the characters that a change can reach. Requires `Simulation::set_rollback_window`.
    INCREMENTAL_RESIMULATION = 7, "incremental_resimulation";
    /// Keeps a convex cell around a walking character, within which its sweeps hit nothing. Requires the separating planes.
    FREE_SPACE = 8, "free_space";
}

impl FastPaths {
    /// The reference path: no cache and no shortcut.
    pub const NONE: Self = Self(0);

    /// Whether every fast path in `other` is in this set.
    #[inline(always)]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// This set with the fast paths in `other` removed.
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Default for FastPaths {
    fn default() -> Self {
        Self::ALL
    }
}

impl BitOr for FastPaths {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

//! The public description of a move. None of it is state.

use super::body::Flags;
use crate::math::{Direction, Scalar, Vec3};
use crate::world::Obstacle;
use alloc::vec::Vec;

/// The most contacts that one report lists.
pub const MAX_CONTACTS: usize = 16;

/// A surface that a move touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Contact {
    /// The collider or character that the surface belongs to.
    pub obstacle: Obstacle,
    /// The point on the obstacle, in the world frame.
    pub point: Vec3,
    /// From the obstacle towards the body. On an edge or a corner it differs from every face normal.
    pub normal: Direction,
    /// The normal of a face that contains `point`.
    pub surface_normal: Direction,
    /// Which part of the body touched the surface.
    pub side: Flags,
    /// The relative speed along `normal`: in m/s, or in metres per move for a bare [`Controller`](crate::Controller).
    pub closing_speed: Scalar,
}

/// How much work a move took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Counters {
    /// Surfaces that deflected the move.
    pub slides: u32,
    /// Steps that the move accepted.
    pub steps: u32,
    /// Times that the move stopped short because a budget, such as `slide_budget`, ran out.
    pub exhausted_budgets: u32,
    /// Moves that were refused, and so changed nothing.
    pub refused_moves: u32,
}

/// What happened in one move, or in one tick of a character.
#[derive(Debug)]
pub struct Report {
    pub(crate) contacts: Vec<Contact>,
    pub(crate) is_truncated: bool,
    pub(crate) flags: Flags,
    pub(crate) counters: Counters,
    pub(crate) step_rise: Option<i64>,
    /// The vertical displacement from step-ups and ground snapping, which a camera smooths out.
    pub(crate) snap_height: i64,
}

impl Default for Report {
    fn default() -> Self {
        Self {
            contacts: Vec::with_capacity(MAX_CONTACTS),
            is_truncated: false,
            flags: Flags::NONE,
            counters: Counters::default(),
            step_rise: None,
            snap_height: 0,
        }
    }
}

impl Clone for Report {
    fn clone(&self) -> Self {
        Self { contacts: self.contacts.clone(), ..*self }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        let mut contacts = core::mem::take(&mut self.contacts);
        contacts.clone_from(&source.contacts);
        *self = Self { contacts, ..*source };
    }
}

impl Report {
    /// An empty report with capacity for the contacts of nearly every move, for storing many copies.
    pub(crate) fn compact() -> Self {
        Self { contacts: Vec::with_capacity(MAX_CONTACTS / 4), ..Self::default() }
    }

    /// The report of a tick that an archived simulation ran.
    #[cfg(feature = "std")]
    pub(crate) fn from_parts(
        contacts: Vec<Contact>,
        flags: Flags,
        counters: Counters,
        step_rise: Option<i64>,
        camera_offset: i64,
    ) -> Self {
        Self { contacts, flags, counters, step_rise, snap_height: camera_offset, ..Self::default() }
    }

    /// Which parts of the body were touched.
    pub fn flags(&self) -> Flags {
        self.flags
    }

    /// The surfaces touched, in order, ground included. A character at rest makes no query, so it lists none.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }

    /// Whether the move touched more than the 16 surfaces that [`Self::contacts`] can list. The flags cover them all.
    pub fn is_truncated(&self) -> bool {
        self.is_truncated
    }

    /// How much work the move took.
    pub fn counters(&self) -> Counters {
        self.counters
    }

    /// The height of the step that the body was climbing, above the contact that it stood on.
    pub fn step_rise(&self) -> Option<Scalar> {
        self.step_rise.map(Scalar::from_bits)
    }

    /// Appends `contact`, unless one with the same obstacle and normal is listed.
    #[inline(always)]
    pub(crate) fn add_contact(&mut self, contact: Contact) {
        self.flags = self.flags | contact.side;
        for other in &self.contacts {
            if other.obstacle == contact.obstacle && other.normal == contact.normal {
                return;
            }
        }
        if self.contacts.len() < MAX_CONTACTS { self.contacts.push(contact) } else { self.is_truncated = true }
    }
}

//! The characters of a state, and what is known about how they differ from those of other states.
//!
//! A re-simulated tick usually changes a few characters of its previous result. Revisions let a save copy only those, and
//! let the next tick compare only those. They affect only speed: equality, hashes and encodings ignore them.

use super::character::Character;
use crate::movement::Input;
use alloc::vec::Vec;
use core::fmt;
use core::ops::{Deref, DerefMut};
use serde::{Deserialize, Serialize};
use spin::RwLock;

/// Identifies one value of a table, in the whole process.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Revision(u64);

impl Revision {
    fn allocate() -> Self {
        // Some targets have no 64-bit atomics.
        static COUNTER: RwLock<u64> = RwLock::new(0);
        let mut counter = COUNTER.write();
        *counter += 1;
        Self(*counter)
    }
}

#[derive(Clone, Copy)]
struct Lineage {
    revision: Revision,
    /// An earlier revision, which differs from `revision` only at [`CharacterTable::changed_indices`].
    base: Option<Revision>,
    /// If true, the table equals `revision` only apart from its inputs.
    has_new_inputs: bool,
}

/// The characters in order of id. Any mutable access to them discards the lineage, so that cannot become stale.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CharacterTable {
    characters: Vec<Character>,
    #[serde(skip)]
    lineage: Option<Lineage>,
    #[serde(skip)]
    changed_indices: Vec<usize>,
    /// The pass through the movement phases that produced the characters, if only inputs have changed since.
    #[serde(skip)]
    source_pass: Option<u64>,
}

impl CharacterTable {
    #[inline(always)]
    pub fn set_input(&mut self, index: usize, input: Input) {
        self.characters[index].input = input;
        if let Some(lineage) = &mut self.lineage {
            lineage.has_new_inputs = true;
        }
    }

    /// Records that the characters are as their own movement phases left them in the pass numbered `pass`.
    #[inline(always)]
    pub fn mark_result_of(&mut self, pass: u64) {
        self.source_pass = Some(pass);
    }

    #[inline(always)]
    pub fn is_result_of(&self, pass: u64) -> bool {
        self.source_pass == Some(pass)
    }

    /// Gives the current characters a new revision.
    pub fn assign_revision(&mut self) -> Revision {
        let revision = Revision::allocate();
        self.lineage = Some(Lineage { revision, base: None, has_new_inputs: false });
        revision
    }

    /// Replaces the characters with `characters`, which differ from the revision `base` only at `changed_indices`.
    pub fn assign_patch(
        &mut self,
        characters: &[Character],
        base: Option<Revision>,
        changed_indices: &[usize],
    ) -> Revision {
        let revision = Revision::allocate();
        self.copy_from_slice(characters);
        self.changed_indices.clear();
        self.changed_indices.reserve(characters.len());
        self.changed_indices.extend_from_slice(changed_indices);
        self.lineage = Some(Lineage { revision, base, has_new_inputs: false });
        revision
    }

    /// The revision that this table equals apart from its inputs, if one is known.
    pub fn revision_without_inputs(&self) -> Option<Revision> {
        self.lineage.map(|lineage| lineage.revision)
    }

    /// The only indices at which this table may differ from `revision` in more than an input, if they are known.
    pub fn find_changes_since(&self, revision: Revision) -> Option<&[usize]> {
        match self.lineage? {
            lineage if lineage.revision == revision => Some(&[]),
            lineage => (lineage.base == Some(revision)).then_some(&self.changed_indices),
        }
    }

    fn exact_revision(&self) -> Option<Revision> {
        self.lineage.filter(|lineage| !lineage.has_new_inputs).map(|lineage| lineage.revision)
    }

    /// The lineage of a copy, which does not have `changed_indices`.
    fn copy_lineage(&self) -> Option<Lineage> {
        self.lineage.map(|lineage| Lineage { base: None, ..lineage })
    }
}

impl From<Vec<Character>> for CharacterTable {
    fn from(characters: Vec<Character>) -> Self {
        Self { characters, ..Self::default() }
    }
}

impl Deref for CharacterTable {
    type Target = Vec<Character>;

    #[inline(always)]
    fn deref(&self) -> &Vec<Character> {
        &self.characters
    }
}

impl DerefMut for CharacterTable {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Vec<Character> {
        (self.lineage, self.source_pass) = (None, None);
        &mut self.characters
    }
}

impl Clone for CharacterTable {
    fn clone(&self) -> Self {
        Self { lineage: self.copy_lineage(), ..self.characters.clone().into() }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        match source.exact_revision().and(self.exact_revision()).and_then(|own| source.find_changes_since(own)) {
            Some(indices) => indices.iter().for_each(|&index| self.characters[index] = source.characters[index]),
            None => self.characters.clone_from(&source.characters),
        }
        debug_assert!(self == source, "a revision does not identify its characters");
        (self.lineage, self.source_pass) = (source.copy_lineage(), None);
    }
}

impl PartialEq for CharacterTable {
    fn eq(&self, other: &Self) -> bool {
        self.characters == other.characters
    }
}

impl fmt::Debug for CharacterTable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.characters.fmt(formatter)
    }
}

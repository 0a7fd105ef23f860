//! State that only some characters have. It is kept in sparse tables, so the others pay nothing for it.

use super::hitbox_table::HitboxTable;
use super::own_settings::OwnSettings;
use crate::codec;
use crate::limits::{MAX_MASS, MAX_SPEED, OutOfRange, check, check_length};
use crate::math::{Scalar, Velocity};
use crate::movement::Modifiers;
use crate::world::{CharacterId, Shared};
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// Entries in order of id, at most one for each character.
pub type Table<T> = Vec<(CharacterId, T)>;

#[inline]
pub fn find_entry<T>(table: &[(CharacterId, T)], id: CharacterId) -> Option<&T> {
    table.binary_search_by_key(&id, |&(id, _)| id).ok().map(|index| &table[index].1)
}

/// Inserts or replaces the entry for `id`, or with `None`, removes it.
pub fn set_entry<T>(table: &mut Table<T>, id: CharacterId, entry: Option<T>) {
    match (table.binary_search_by_key(&id, |&(id, _)| id), entry) {
        (Ok(index), Some(entry)) => table[index].1 = entry,
        (Ok(index), None) => _ = table.remove(index),
        (Err(index), Some(entry)) => table.insert(index, (id, entry)),
        (Err(_), None) => {}
    }
}

/// A push from other characters, which takes effect in the next tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CharacterPush {
    /// The pushed character moves at least this fast in this direction.
    pub velocity: Velocity,
    /// The mass behind the push, in kilograms, up to [`MAX_MASS`].
    pub mass: Scalar,
    /// If the push clears a jam, the number of ticks for which it replaces the character's horizontal motion.
    pub retreat_ticks: u8,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CharacterExtras {
    /// No entry is empty.
    pub modifiers: Table<Modifiers>,
    pub pushes: Table<CharacterPush>,
    /// Has an entry for exactly the characters with `Character::has_own_settings`.
    pub own_settings: Shared<Table<OwnSettings>>,
    pub hitboxes: HitboxTable,
}

impl CharacterExtras {
    pub fn new() -> Self {
        Self {
            modifiers: Vec::new(),
            pushes: Vec::new(),
            own_settings: Shared::new(Vec::new()),
            hitboxes: HitboxTable::default(),
        }
    }

    pub fn get_modifiers(&self, id: CharacterId) -> Modifiers {
        find_entry(&self.modifiers, id).copied().unwrap_or_default()
    }

    pub fn set_modifiers(&mut self, id: CharacterId, modifiers: Modifiers) {
        set_entry(&mut self.modifiers, id, (!modifiers.is_empty()).then_some(modifiers));
    }

    /// Removes the layered moves, the tether and the push of the character `id`.
    pub fn clear_motion(&mut self, id: CharacterId) {
        set_entry(&mut self.modifiers, id, None);
        set_entry(&mut self.pushes, id, None);
    }

    /// Appends the bytes that the state's hash covers.
    pub fn encode_for_hash(&self, buffer: &mut Vec<u8>) {
        let Self { modifiers, pushes, own_settings, hitboxes } = self;
        buffer.extend_from_slice(&own_settings.digest().0);
        codec::encode_into(&(modifiers, pushes), buffer);
        hitboxes.encode_digests(buffer);
    }

    /// Whether every table is in order, and has only ids for which `exists` holds.
    pub fn has_valid_ids(&self, exists: impl Fn(CharacterId) -> bool) -> bool {
        fn is_valid<T>(table: &[(CharacterId, T)], exists: impl Fn(CharacterId) -> bool) -> bool {
            table.is_sorted_by(|a, b| a.0 < b.0) && table.iter().all(|&(id, _)| exists(id))
        }
        is_valid(&self.modifiers, &exists) && is_valid(&self.pushes, &exists) && is_valid(&self.own_settings, &exists)
    }

    pub fn validate(&self) -> Result<(), OutOfRange> {
        self.modifiers.iter().try_for_each(|(_, modifiers)| modifiers.validate())?;
        self.own_settings.iter().try_for_each(|(_, own)| own.settings.validate())?;
        self.pushes.iter().try_for_each(|(_, push)| {
            check_length("velocity", push.velocity.get().into(), MAX_SPEED + Scalar::ONE)?;
            check("mass", push.mass, Scalar::ZERO, MAX_MASS)
        })
    }
}

impl Clone for CharacterExtras {
    fn clone(&self) -> Self {
        Self {
            modifiers: self.modifiers.clone(),
            pushes: self.pushes.clone(),
            own_settings: self.own_settings.clone(),
            hitboxes: self.hitboxes.clone(),
        }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        let Self { modifiers, pushes, own_settings, hitboxes } = source;
        self.modifiers.clone_from(modifiers);
        self.pushes.clone_from(pushes);
        self.own_settings.copy_from(own_settings);
        self.hitboxes.copy_from(hitboxes);
    }
}

//! The hitboxes in a state.

use super::refusal::Refusal;
use crate::codec;
use crate::limits::MAX_HITBOXES;
use crate::math::{Pose, Scalar};
use crate::world::{CharacterId, Hitbox, Shared};
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// The hitboxes of each character that has any, sorted by id and then by tag.
///
/// Each character's list is shared between saved states and has a cached digest, so it is copied and hashed only in a
/// tick that edits it. A character without hitboxes has no entry.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HitboxTable(pub Vec<(CharacterId, Shared<Vec<Hitbox>>)>);

fn search_tag(hitboxes: &[Hitbox], tag: u32) -> Result<usize, usize> {
    hitboxes.binary_search_by_key(&tag, |hitbox| hitbox.tag)
}

impl HitboxTable {
    #[inline]
    fn search(&self, id: CharacterId) -> Result<usize, usize> {
        self.0.binary_search_by_key(&id, |&(character, _)| character)
    }

    /// The hitboxes of the character `id`.
    #[inline]
    pub fn get(&self, id: CharacterId) -> &[Hitbox] {
        self.search(id).map_or(&[], |index| &self.0[index].1)
    }

    /// Adds `hitbox` to the character `id`, or replaces the one that has its tag.
    pub fn insert(&mut self, id: CharacterId, hitbox: Hitbox) -> Result<(), Refusal> {
        hitbox.validate()?;
        let index = self.search(id).unwrap_or_else(|index| {
            self.0.insert(index, (id, Shared::new(Vec::new())));
            index
        });
        let hitboxes = &mut self.0[index].1;
        match search_tag(hitboxes, hitbox.tag) {
            Ok(position) if hitboxes[position] == hitbox => {}
            Ok(position) => hitboxes.edit()[position] = hitbox,
            Err(_) if hitboxes.len() == MAX_HITBOXES => return Err(Refusal::Full),
            Err(position) => hitboxes.edit().insert(position, hitbox),
        }
        Ok(())
    }

    pub fn set_pose(&mut self, id: CharacterId, tag: u32, pose: Pose) -> Result<(), Refusal> {
        let (index, position) = self.find(id, tag)?;
        self.insert(id, Hitbox { pose, ..self.0[index].1[position] })
    }

    pub fn remove(&mut self, id: CharacterId, tag: u32) -> Result<(), Refusal> {
        let (index, position) = self.find(id, tag)?;
        self.0[index].1.edit().remove(position);
        if self.0[index].1.is_empty() {
            self.0.remove(index);
        }
        Ok(())
    }

    pub fn remove_all(&mut self, id: CharacterId) {
        if let Ok(index) = self.search(id) {
            self.0.remove(index);
        }
    }

    /// The index of the entry of the character `id`, and the index of `tag` within it.
    fn find(&self, id: CharacterId, tag: u32) -> Result<(usize, usize), Refusal> {
        let found = self.search(id).and_then(|index| Ok((index, search_tag(&self.0[index].1, tag)?)));
        found.map_err(|_| Refusal::UnknownHitbox(tag))
    }

    /// Recomputes the digests of the lists that have been edited.
    #[inline]
    pub fn finish_editing(&mut self) {
        self.0.iter_mut().for_each(|(_, hitboxes)| hitboxes.finish_editing());
    }

    /// Appends the bytes that stand for the table in the state's hash.
    #[inline]
    pub fn encode_digests(&self, buffer: &mut Vec<u8>) {
        for (id, hitboxes) in &self.0 {
            codec::encode_into(id, buffer);
            buffer.extend_from_slice(&hitboxes.digest().0);
        }
    }

    /// As `clone_from`, but without reference-count updates for the lists that both tables already share.
    #[inline]
    pub fn copy_from(&mut self, source: &Self) {
        self.0.truncate(source.0.len());
        for (entry, (id, hitboxes)) in self.0.iter_mut().zip(&source.0) {
            entry.0 = *id;
            entry.1.copy_from(hitboxes);
        }
        self.0.extend_from_slice(&source.0[self.0.len()..]);
    }

    /// Whether the table is sorted and within its limits, and `exists` is true for each of its characters.
    pub fn is_valid(&self, exists: impl Fn(CharacterId) -> bool) -> bool {
        let is_valid_list = |hitboxes: &[Hitbox]| {
            (1..=MAX_HITBOXES).contains(&hitboxes.len())
                && hitboxes.is_sorted_by(|a, b| a.tag < b.tag)
                && hitboxes.iter().all(|hitbox| hitbox.validate().is_ok())
        };
        self.0.is_sorted_by(|a, b| a.0 < b.0) && self.0.iter().all(|(id, list)| exists(*id) && is_valid_list(list))
    }

    /// Moves each hitbox by `fraction` towards its pose in `next`, if it has the same attachment there.
    pub fn interpolate_towards(&mut self, next: &Self, fraction: Scalar) {
        for (id, hitboxes) in &mut self.0 {
            let next_hitboxes = next.get(*id);
            if next_hitboxes == &hitboxes[..] {
                continue;
            }
            for hitbox in hitboxes.edit() {
                let next_hitbox = search_tag(next_hitboxes, hitbox.tag).ok().map(|position| &next_hitboxes[position]);
                if let Some(next_hitbox) = next_hitbox.filter(|next| next.attachment == hitbox.attachment) {
                    hitbox.pose = hitbox.pose.lerp(&next_hitbox.pose, fraction);
                }
            }
            hitboxes.finish_editing();
        }
    }
}

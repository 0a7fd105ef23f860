//! The changes that commands have made to the level's colliders.

use super::radix_tree::{Change, Entry, Node, RadixTree};
use crate::codec::Digest;
use crate::level::{ColliderId, ShapeId, Surface};
use crate::math::Pose;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use serde::{Deserialize, Serialize};
use spin::Once;

/// A collider that a command added during a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Placed {
    /// An id from [`ColliderId::placed`].
    pub id: ColliderId,
    /// One of the level's shapes.
    pub shape: ShapeId,
    /// The pose in the world frame.
    pub pose: Pose,
    /// The collision layers and the contact properties.
    pub surface: Surface,
}

/// Makes a tree of `$Type`, keyed by collider id, a Merkle tree.
macro_rules! impl_hashed_entry {
    ($Type:ty, |$entry:ident| $id:expr) => {
        impl Entry for $Type {
            type Summary = Digest;

            #[inline]
            fn key(&self) -> u128 {
                let $entry = self;
                $id.0.into()
            }

            fn summarize(&self) -> Digest {
                Digest::of(self)
            }

            fn combine(left: &Digest, right: &Digest) -> Digest {
                Digest::of_pair(left, right)
            }
        }
    };
}

impl_hashed_entry!(ColliderId, |id| id);
impl_hashed_entry!(Placed, |placed| placed.id);

/// The plain form of [`Edits`]. Both lists are sorted by id.
#[derive(Debug, Serialize, Deserialize)]
pub struct EditLists {
    pub switched: Vec<ColliderId>,
    pub placed: Vec<Placed>,
}

struct Content {
    /// The colliders whose enabled flag is the opposite of its initial value.
    switched: RadixTree<ColliderId>,
    placed: RadixTree<Placed>,
    digest: Digest,
    /// The entries of `placed`, listed on first use.
    placed_list: Once<Vec<Placed>>,
}

/// The difference between the level and the current colliders, movers' poses aside.
///
/// Saving it takes constant time. Editing and hashing it take time logarithmic in its size, and saved copies share all that
/// an edit leaves unchanged.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "EditLists", try_from = "EditLists")]
pub struct Edits(Arc<Content>);

fn list_entries<T: Entry + Copy>(tree: &RadixTree<T>) -> Vec<T> {
    let mut entries = Vec::with_capacity(tree.len());
    tree.visit(|&entry| entries.push(entry));
    entries
}

impl Edits {
    fn new(switched: RadixTree<ColliderId>, placed: RadixTree<Placed>) -> Self {
        let roots = [switched.root().map(Node::summary), placed.root().map(Node::summary)];
        let [left, right] = roots.map(|digest| digest.copied().unwrap_or_default());
        Self(Arc::new(Content { switched, placed, digest: Digest::of_pair(&left, &right), placed_list: Once::new() }))
    }

    fn edit(&mut self, edit: impl FnOnce(&mut RadixTree<ColliderId>, &mut RadixTree<Placed>)) {
        let (mut switched, mut placed) = (self.0.switched.clone(), self.0.placed.clone());
        edit(&mut switched, &mut placed);
        *self = Self::new(switched, placed);
    }

    #[inline]
    pub fn digest(&self) -> &Digest {
        &self.0.digest
    }

    /// As `clone_from`, but without atomic reference-count updates if both already share their content.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        if !Arc::ptr_eq(&self.0, &other.0) {
            *self = other.clone();
        }
    }

    #[inline]
    pub fn is_switched(&self, id: ColliderId) -> bool {
        self.0.switched.get(id.key()).is_some()
    }

    /// The switched colliders, in order of id.
    pub fn list_switched(&self) -> Vec<ColliderId> {
        list_entries(&self.0.switched)
    }

    pub fn set_switched(&mut self, id: ColliderId, is_switched: bool) {
        self.edit(|switched, _| if is_switched { switched.insert(id) } else { switched.remove(id.key()) });
    }

    pub fn placed(&self, id: ColliderId) -> Option<&Placed> {
        self.0.placed.get(id.key())
    }

    pub fn placed_count(&self) -> usize {
        self.0.placed.len()
    }

    /// The placed colliders, in order of id. The first call after an edit copies them all.
    pub fn placed_slice(&self) -> &[Placed] {
        self.0.placed_list.call_once(|| list_entries(&self.0.placed))
    }

    /// The placed colliders, in order of id, in a copy that is not kept.
    pub fn list_placed(&self) -> Vec<Placed> {
        list_entries(&self.0.placed)
    }

    /// Adds `collider`, in place of any with its id.
    pub fn place(&mut self, collider: Placed) {
        self.edit(|_, placed| placed.insert(collider));
    }

    /// Removes the placed collider `id`, and its switch.
    pub fn remove(&mut self, id: ColliderId) {
        self.edit(|switched, placed| {
            switched.remove(id.key());
            placed.remove(id.key());
        });
    }

    /// Calls `visit` with each id that is switched in only one of `self` and `other`.
    pub fn visit_switch_differences(&self, other: &Self, mut visit: impl FnMut(ColliderId)) {
        self.0.switched.visit_differences(&other.0.switched, |_, &id| visit(id));
    }

    /// Calls `visit` with the changes that turn these placed colliders into those of `new`.
    pub fn visit_placed_differences(&self, new: &Self, visit: impl FnMut(Change, &Placed)) {
        self.0.placed.visit_differences(&new.0.placed, visit);
    }
}

impl Default for Edits {
    fn default() -> Self {
        Self::new(RadixTree::default(), RadixTree::default())
    }
}

impl PartialEq for Edits {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.digest() == other.digest()
    }
}

impl From<Edits> for EditLists {
    fn from(edits: Edits) -> Self {
        Self { switched: edits.list_switched(), placed: edits.list_placed() }
    }
}

impl TryFrom<EditLists> for Edits {
    type Error = &'static str;

    fn try_from(lists: EditLists) -> Result<Self, Self::Error> {
        let switched =
            RadixTree::from_sorted(&lists.switched).ok_or("the switches are not in ascending order of id")?;
        let placed =
            RadixTree::from_sorted(&lists.placed).ok_or("the placed colliders are not in ascending order of id")?;
        Ok(Self::new(switched, placed))
    }
}

impl fmt::Debug for Edits {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        EditLists::from(self.clone()).fmt(formatter)
    }
}

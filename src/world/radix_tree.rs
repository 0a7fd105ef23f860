//! An immutable map whose nodes summarise their entries. An edit copies one path, and shares the rest with the original.
//!
//! It is a binary PATRICIA trie (Morrison, "PATRICIA: Practical Algorithm To Retrieve Information Coded in Alphanumeric",
//! 1968). Its structure depends only on the set of keys, so a summary does not depend on the order of the edits. Its depth
//! is at most the number of bits in a key.

use alloc::sync::Arc;

/// An entry of a [`RadixTree`].
pub trait Entry {
    /// What a node stores about all the entries below it.
    type Summary;

    fn key(&self) -> u128;

    fn summarize(&self) -> Self::Summary;

    /// `left` summarises the lower keys.
    fn combine(left: &Self::Summary, right: &Self::Summary) -> Self::Summary;
}

pub struct Leaf<T: Entry> {
    summary: T::Summary,
    pub entry: T,
}

pub struct Branch<T: Entry> {
    summary: T::Summary,
    /// The key of any entry below. All of them agree above `bit`.
    key: u128,
    /// The index of the bit that selects a child.
    bit: u32,
    pub children: [Node<T>; 2],
}

pub enum Node<T: Entry> {
    Leaf(Arc<Leaf<T>>),
    Branch(Arc<Branch<T>>),
}

fn get_side(key: u128, bit: u32) -> usize {
    (key >> bit) as usize & 1
}

/// The highest bit in which two keys differ.
fn find_split_bit(left: u128, right: u128) -> Option<u32> {
    (left ^ right).checked_ilog2()
}

impl<T: Entry> Node<T> {
    fn leaf(entry: T) -> Self {
        Self::Leaf(Arc::new(Leaf { summary: entry.summarize(), entry }))
    }

    fn branch(bit: u32, children: [Self; 2]) -> Self {
        let summary = T::combine(children[0].summary(), children[1].summary());
        Self::Branch(Arc::new(Branch { summary, key: children[0].key(), bit, children }))
    }

    #[inline]
    pub fn summary(&self) -> &T::Summary {
        match self {
            Self::Leaf(leaf) => &leaf.summary,
            Self::Branch(branch) => &branch.summary,
        }
    }

    fn key(&self) -> u128 {
        match self {
            Self::Leaf(leaf) => leaf.entry.key(),
            Self::Branch(branch) => branch.key,
        }
    }

    fn bit(&self) -> Option<u32> {
        if let Self::Branch(branch) = self { Some(branch.bit) } else { None }
    }

    /// The parts of `node` whose keys have `bit` clear, and set. Its keys must agree above `bit`.
    fn split(node: Option<&Self>, bit: u32) -> [Option<&Self>; 2] {
        match node {
            Some(Self::Branch(branch)) if branch.bit == bit => branch.children.each_ref().map(Some),
            _ => [0, 1].map(|side| node.filter(|node| get_side(node.key(), bit) == side)),
        }
    }

    /// `node` with the entry for `key` replaced by `leaf`, or removed.
    fn replace(node: Option<&Self>, key: u128, leaf: Option<Self>) -> Option<Self> {
        let Some(bit) = node.and_then(|node| node.bit().max(find_split_bit(node.key(), key))) else { return leaf };
        let (parts, side) = (Self::split(node, bit), get_side(key, bit));
        match (Self::replace(parts[side], key, leaf), parts[1 - side].cloned()) {
            (Some(own), Some(other)) => Some(Self::branch(bit, if side == 0 { [own, other] } else { [other, own] })),
            (own, other) => own.or(other),
        }
    }

    fn visit(&self, visit: &mut impl FnMut(&T)) {
        match self {
            Self::Leaf(leaf) => visit(&leaf.entry),
            Self::Branch(branch) => branch.children.iter().for_each(|child| child.visit(visit)),
        }
    }
}

impl<T: Entry + Clone> Node<T> {
    /// `entries` must not be empty, and must be in strictly ascending order of key.
    fn from_sorted(entries: &[T]) -> Self {
        let Some(bit) = find_split_bit(entries[0].key(), entries[entries.len() - 1].key()) else {
            return Self::leaf(entries[0].clone());
        };
        let (left, right) = entries.split_at(entries.partition_point(|entry| get_side(entry.key(), bit) == 0));
        Self::branch(bit, [left, right].map(Self::from_sorted))
    }
}

impl<T: Entry<Summary: PartialEq>> Node<T> {
    fn visit_differences(old: Option<&Self>, new: Option<&Self>, visit: &mut impl FnMut(Change, &T)) {
        if let (Some(left), Some(right)) = (old, new) {
            if left.summary() == right.summary() {
                return;
            }
            if let Some(bit) = left.bit().max(right.bit()).max(find_split_bit(left.key(), right.key())) {
                let pairs = Self::split(old, bit).into_iter().zip(Self::split(new, bit));
                return pairs.for_each(|(old, new)| Self::visit_differences(old, new, visit));
            }
        }
        for (change, node) in [(Change::Removed, old), (Change::Added, new)] {
            node.into_iter().for_each(|node| node.visit(&mut |entry| visit(change, entry)));
        }
    }
}

impl<T: Entry> Clone for Node<T> {
    fn clone(&self) -> Self {
        match self {
            Self::Leaf(leaf) => Self::Leaf(leaf.clone()),
            Self::Branch(branch) => Self::Branch(branch.clone()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Removed,
    Added,
}

/// Cloning it takes constant time.
pub struct RadixTree<T: Entry> {
    root: Option<Node<T>>,
    len: usize,
}

impl<T: Entry> RadixTree<T> {
    /// Returns `None` unless `entries` are in strictly ascending order of key.
    pub fn from_sorted(entries: &[T]) -> Option<Self>
    where
        T: Clone,
    {
        let build = || Self { root: (!entries.is_empty()).then(|| Node::from_sorted(entries)), len: entries.len() };
        entries.is_sorted_by(|left, right| left.key() < right.key()).then(build)
    }

    #[inline]
    pub fn root(&self) -> Option<&Node<T>> {
        self.root.as_ref()
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn get(&self, key: u128) -> Option<&T> {
        let mut node = self.root.as_ref()?;
        loop {
            match node {
                Node::Leaf(leaf) => return Some(&leaf.entry).filter(|entry| entry.key() == key),
                Node::Branch(branch) => node = &branch.children[get_side(key, branch.bit)],
            }
        }
    }

    /// Adds `entry`, in place of any entry with its key.
    pub fn insert(&mut self, entry: T) {
        let key = entry.key();
        self.len += usize::from(self.get(key).is_none());
        self.root = Node::replace(self.root(), key, Some(Node::leaf(entry)));
    }

    pub fn remove(&mut self, key: u128) {
        if self.get(key).is_some() {
            (self.root, self.len) = (Node::replace(self.root(), key, None), self.len - 1);
        }
    }

    /// Calls `visit` with each entry, in ascending order of key.
    pub fn visit(&self, mut visit: impl FnMut(&T)) {
        self.root.iter().for_each(|root| root.visit(&mut visit));
    }

    /// Calls `visit` with the changes that turn this tree into `new`. A replaced entry is removed and then added. Subtrees
    /// with equal summaries are skipped, so a summary must identify its entries.
    pub fn visit_differences(&self, new: &Self, mut visit: impl FnMut(Change, &T))
    where
        T::Summary: PartialEq,
    {
        Node::visit_differences(self.root(), new.root(), &mut visit);
    }
}

impl<T: Entry> Clone for RadixTree<T> {
    fn clone(&self) -> Self {
        Self { root: self.root.clone(), len: self.len }
    }
}

impl<T: Entry> Default for RadixTree<T> {
    fn default() -> Self {
        Self { root: None, len: 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Random;
    use alloc::collections::BTreeMap;
    use alloc::format;
    use alloc::string::String;
    use alloc::vec::Vec;

    /// A key and a value. The summary spells out the structure of the tree.
    impl Entry for (u128, u32) {
        type Summary = String;

        fn key(&self) -> u128 {
            self.0
        }

        fn summarize(&self) -> String {
            format!("{self:?}")
        }

        fn combine(left: &String, right: &String) -> String {
            format!("[{left}{right}]")
        }
    }

    type Map = BTreeMap<u128, u32>;

    /// Makes a few random edits to both `tree` and `expected`.
    fn edit(random: &mut Random, tree: &mut RadixTree<(u128, u32)>, expected: &mut Map) {
        for _ in 0..random.next_u32() % 4 {
            let key = u128::from(random.next_u32() % 16) << [0, 3, 124][random.next_u32() as usize % 3];
            match random.next_u32() % 3 {
                0 => _ = (tree.remove(key), expected.remove(&key)),
                value => _ = (tree.insert((key, value)), expected.insert(key, value)),
            }
        }
    }

    #[test]
    fn any_order_of_edits_gives_the_tree_of_the_sorted_entries() {
        let (mut random, mut tree, mut expected) = (Random::new(1), RadixTree::default(), Map::new());
        for _ in 0..500 {
            edit(&mut random, &mut tree, &mut expected);
            let (entries, mut visited): (Vec<_>, _) = (expected.clone().into_iter().collect(), Vec::new());
            tree.visit(|&entry| visited.push(entry));
            assert_eq!((&visited, tree.len()), (&entries, entries.len()));
            assert!((0..16).all(|key| tree.get(key).map(|entry| &entry.1) == expected.get(&key)));
            let built = RadixTree::from_sorted(&entries).unwrap();
            assert_eq!(tree.root().map(Node::summary), built.root().map(Node::summary));
        }
    }

    #[test]
    fn the_differences_are_exactly_the_changed_entries() {
        let (mut random, mut tree, mut expected) = (Random::new(2), RadixTree::default(), Map::new());
        for _ in 0..500 {
            let (old_tree, old) = (tree.clone(), expected.clone());
            edit(&mut random, &mut tree, &mut expected);
            let mut patched = old.clone();
            old_tree.visit_differences(&tree, |change, &(key, value)| {
                assert_ne!(old.get(&key), expected.get(&key), "key {key} is unchanged");
                match change {
                    Change::Removed => assert_eq!(patched.remove(&key), Some(value)),
                    Change::Added => assert_eq!(patched.insert(key, value), None),
                }
            });
            assert_eq!(patched, expected);
        }
    }

    #[test]
    fn unsorted_or_repeated_keys_are_refused() {
        assert!(RadixTree::from_sorted(&[(2, 0), (1, 0)]).is_none());
        assert!(RadixTree::from_sorted(&[(1, 0), (1, 1)]).is_none());
    }
}

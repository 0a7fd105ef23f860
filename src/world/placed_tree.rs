//! The broad phase of the placed colliders. Adding or removing one takes logarithmic time.
//!
//! It is a radix tree over Morton codes, whose nodes hold the boxes of their subtrees (Karras, "Maximizing Parallelism in
//! the Construction of BVHs, Octrees, and k-d Trees", 2012).

use super::radix_tree::{Entry, Node, RadixTree};
use super::{ColliderInstance, Placed};
use crate::collision::BvhQuery;
use crate::level::Level;
use crate::math::Aabb;

/// The bits of each coordinate in a Morton code, and the low bits that are dropped. They cover 8 times the world's extent.
const MORTON_BITS: u32 = 28;
const DROPPED_BITS: u32 = 16;

/// A placed collider and its box.
pub struct PlacedProxy {
    /// From the highest bits down: the size class, the Morton code of the centre, and the id.
    key: u128,
    pub aabb: Aabb,
    instance: ColliderInstance,
}

impl PlacedProxy {
    pub fn new(level: &Level, placed: &Placed) -> Self {
        let instance = ColliderInstance::from(placed);
        let aabb = instance.transform.aabb_to_world(level.shape_of(instance.shape).aabb());
        // Each size class has its own subtree, so that a large collider does not inflate the boxes of small ones.
        let size_class = u128::from(aabb.size().max_abs().max(1).ilog2() / 3);
        let cell = aabb.centre().to_array().map(|length| (length >> DROPPED_BITS) + (1 << (MORTON_BITS - 1)));
        let append_bits = |code: u128, bit: u32| cell.iter().fold(code, |code, &x| code << 1 | (x >> bit & 1) as u128);
        let key = (0..MORTON_BITS).rev().fold(size_class, append_bits) << u32::BITS | u128::from(placed.id.0);
        Self { key, aabb, instance }
    }
}

impl Entry for PlacedProxy {
    type Summary = Aabb;

    fn key(&self) -> u128 {
        self.key
    }

    fn summarize(&self) -> Aabb {
        self.aabb
    }

    fn combine(left: &Aabb, right: &Aabb) -> Aabb {
        left.union(right)
    }
}

pub type PlacedTree = RadixTree<PlacedProxy>;

impl PlacedTree {
    /// Calls `visit` with each collider that may intersect `query`, roughly nearest first.
    #[inline]
    pub fn traverse(&self, query: &mut BvhQuery, mut visit: impl FnMut(&ColliderInstance, &mut BvhQuery)) {
        if let Some(root) = self.root().filter(|root| query.may_intersect(root.summary())) {
            traverse_node(root, query, &mut visit);
        }
    }
}

fn traverse_node(
    node: &Node<PlacedProxy>,
    query: &mut BvhQuery,
    visit: &mut dyn FnMut(&ColliderInstance, &mut BvhQuery),
) {
    let children = match node {
        Node::Leaf(leaf) => return visit(&leaf.entry.instance, query),
        Node::Branch(branch) => &branch.children,
    };
    let entries = children.each_ref().map(|child| query.find_entry_fraction(child.summary()));
    for side in if entries[1] < entries[0] { [1, 0] } else { [0, 1] } {
        if entries[side].is_some_and(|fraction| fraction <= query.limit()) {
            traverse_node(&children[side], query, visit);
        }
    }
}

//! Top-down construction by median split.

use super::node::{LEAF_BIT, Node, QuantizedAabb, WIDTH};
use alloc::vec::Vec;

/// An item's box and index.
pub type Item = (QuantizedAabb, u32);

/// Appends the subtree for `items` to `nodes`, root first. Returns the root's index and its box.
pub fn build_subtree(nodes: &mut Vec<Node>, items: &mut [Item]) -> (u32, QuantizedAabb) {
    let index = nodes.len();
    nodes.push(Node::EMPTY);
    let fits_one_node = items.len() <= WIDTH;
    let (left, right) = split_items(items);
    // A half that fits one node is not split again, which would give two half-empty nodes.
    let [(first, second), (third, fourth)] = [left, right]
        .map(|half| if half.len() <= WIDTH && !fits_one_node { half.split_at_mut(0) } else { split_items(half) });
    let mut subtree_aabb = QuantizedAabb::EMPTY;
    for (lane, group) in [first, second, third, fourth].into_iter().enumerate() {
        let (child, aabb) = match group {
            [] => continue,
            [(aabb, item)] => (*item | LEAF_BIT, *aabb),
            _ => build_subtree(nodes, group),
        };
        let node = &mut nodes[index];
        node.children[lane] = child;
        for axis in 0..3 {
            (node.min[axis][lane], node.max[axis][lane]) = (aabb.min[axis], aabb.max[axis]);
        }
        subtree_aabb = subtree_aabb.union(aabb);
    }
    (index as u32, subtree_aabb)
}

/// Splits near the median of whichever of the six box coordinates has the widest range. Unlike a split by centres, this
/// separates a few very large boxes from many small ones.
fn split_items(items: &mut [Item]) -> (&mut [Item], &mut [Item]) {
    if items.len() <= WIDTH {
        return items.split_at_mut(items.len() / 2);
    }
    let coordinates =
        |aabb: &QuantizedAabb| [aabb.min[0], aabb.min[1], aabb.min[2], aabb.max[0], aabb.max[1], aabb.max[2]];
    let (mut min, mut max) = ([i32::MAX; 6], [i32::MIN; 6]);
    for (aabb, _) in items.iter() {
        for (index, value) in coordinates(aabb).into_iter().enumerate() {
            (min[index], max[index]) = (min[index].min(value), max[index].max(value));
        }
    }
    let widest = (0..6).max_by_key(|&index| max[index] - min[index]).unwrap_or(0);
    // Splitting at a multiple of `WIDTH` fills the lowest nodes.
    let split_index = (items.len() / 2).next_multiple_of(WIDTH);
    items.select_nth_unstable_by_key(split_index, |(aabb, _)| coordinates(aabb)[widest]);
    items.split_at_mut(split_index)
}

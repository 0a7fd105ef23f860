//! Traversal of the node hierarchy.

use super::schema::{Document, Node};
use super::value::{Integer, get_entry};
use crate::import::error::Fault;
use crate::import::{Cause, Place};
use alloc::collections::BTreeSet;
use alloc::vec::Vec;

/// The nodes of the default scene, or of the first. A file with no scene gives every node that has no parent.
pub fn find_roots(document: &Document<'_>) -> Result<Vec<Integer>, Cause> {
    if document.scene.is_some() || !document.scenes.is_empty() {
        return Ok(get_entry(&document.scenes, "scene", document.scene.unwrap_or_default())?.nodes.clone());
    }
    let mut is_root = alloc::vec![true; document.nodes.len()];
    for &Integer(index) in document.nodes.iter().flat_map(|node| &node.children) {
        *is_root.get_mut(index).ok_or(Cause::Missing { kind: "node", index })? = false;
    }
    Ok((0..is_root.len()).filter(|&index| is_root[index]).map(Integer).collect())
}

/// Visits `roots` and their descendants, parents first. `visit` receives the state that it returned for the parent, or
/// `initial_state` for a root, and returns `None` to skip the node's children.
///
/// The stack is on the heap, because a hierarchy may have any depth.
pub fn traverse<'a, State>(
    document: &'a Document<'a>,
    roots: &[Integer],
    initial_state: State,
    mut visit: impl FnMut(Integer, &'a Node<'a>, &State) -> Result<Option<State>, Fault>,
) -> Result<(), Fault> {
    let mut visited = BTreeSet::new();
    let mut stack = alloc::vec![(roots.iter(), initial_state)];
    while let Some((siblings, parent_state)) = stack.last_mut() {
        let Some(&index) = siblings.next() else {
            stack.pop();
            continue;
        };
        let (node, place) = (get_entry(&document.nodes, "node", index)?, Place::Item("node", index.0));
        if !visited.insert(index) {
            return Err(Cause::NodeReachedTwice.at(place));
        }
        if let Some(state) = visit(index, node, parent_state).map_err(|fault| fault.at(place))? {
            stack.push((node.children.iter(), state));
        }
    }
    Ok(())
}

//! TrenchBroom's layers and groups.
//!
//! A layer or a group is a `func_group` with a `_tb_id`, and a member names its parent in `_tb_layer` or `_tb_group`.
//! `worldspawn` holds the settings of the default layer, which contains everything that names no parent.

use super::class::Role;
use super::parser::MapEntity;
use crate::import::Cause;
use crate::import::limits::{MAX_GROUP_DEPTH, within};
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

/// The properties of one entity that concern layers. They are read once, because many members may share a parent.
#[derive(Clone, Copy)]
struct Node<'a> {
    name: Option<&'a str>,
    parent_id: Option<u64>,
    is_layer: bool,
    is_omitted: bool,
}

impl<'a> Node<'a> {
    fn new(entity: &'a MapEntity<'_>) -> Self {
        Self {
            name: entity.get("_tb_name"),
            parent_id: entity.get("_tb_layer").or(entity.get("_tb_group")).and_then(|id| id.parse().ok()),
            is_layer: entity.get("_tb_type") == Some("_tb_layer"),
            is_omitted: entity.get("_tb_layer_omit_from_export") == Some("1"),
        }
    }
}

pub struct Layers<'a> {
    /// The layers and groups, by id.
    containers: BTreeMap<u64, Node<'a>>,
    is_default_layer_omitted: bool,
}

/// The position of an entity among the layers and groups.
pub struct Membership<'a> {
    /// The names of the groups and the layer that contain it, from the innermost.
    pub container_names: Vec<&'a str>,
    /// Whether its layer is omitted from export.
    pub is_omitted: bool,
}

impl<'a> Layers<'a> {
    pub fn new(entities: &'a [MapEntity<'_>]) -> Self {
        let read_container = |entity: &'a MapEntity<'_>| Some((entity.get("_tb_id")?.parse().ok()?, Node::new(entity)));
        let world = entities.iter().find(|entity| Role::from_class(entity.class()) == Role::World);
        Self {
            containers: entities.iter().filter_map(read_container).collect(),
            is_default_layer_omitted: world.is_some_and(|world| Node::new(world).is_omitted),
        }
    }

    pub fn find_membership(&self, entity: &'a MapEntity<'_>) -> Result<Membership<'a>, Cause> {
        let (mut node, mut container_names, mut depth) = (Node::new(entity), Vec::new(), 0);
        while let Some(&parent) = node.parent_id.and_then(|id| self.containers.get(&id)) {
            depth += 1;
            within(depth, MAX_GROUP_DEPTH, "nested TrenchBroom groups")?;
            container_names.extend(parent.name);
            node = parent;
        }
        let is_omitted = node.is_omitted || (!node.is_layer && self.is_default_layer_omitted);
        Ok(Membership { container_names, is_omitted })
    }
}
